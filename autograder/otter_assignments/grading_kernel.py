"""In the sandbox: run a notebook's cells as Otter's kernel does, with each test at its check.

The warm process imports this module, and so has loaded Otter before any child is forked.
"""

import functools
import importlib
import io
import random
import sys
import time
import warnings
from collections import defaultdict
from typing import Any

import matplotlib.pyplot as plt
import msgspec
import numpy as np
import otter
import pandas as pd
import pandas.io.formats.console
from msgspec.structs import replace

from autograder.checking.calling.call_plan import Outcome
from autograder.checking.calling.calls import failure
from autograder.otter_assignments.case_runs import run_test
from autograder.otter_assignments.otter_keys import (
    CaseRun,
    CheckRun,
    KernelCell,
    KernelOrders,
    check_step,
)
from autograder.sandbox.child.ipython_shell import get_ipython
from autograder.sandbox.child.job_runner import execute
from autograder.sandbox.child.stand_ins import Inert
from autograder.sandbox.child.steps import Steps
from autograder.sandbox.failures import is_of_our_making
from autograder.sandbox.protocol import Job, Step, Taken

_sleep = time.sleep  # The sandbox replaces it, but a test may time a function.
_REFUSED = Outcome(error="PermissionError", text="the grader has no network")


def run_notebook(orders: KernelOrders, job: Job, variables: dict[str, Any], steps: Steps) -> Taken:
    """Gives a `CheckRun` for each question, and the outcome of each statement that failed."""
    kernel = _Kernel(orders, variables, steps)
    _behave_as_jupyter()
    sys.addaudithook(kernel.note_the_network)
    otter.Notebook = otter.check.notebook.Notebook = _notebook_class(kernel)
    statements = defaultdict(list)
    for step in job.steps:
        assert isinstance(step, Step)
        statements[step.cell].append(step)
    for cell in orders.cells:
        kernel.run_cell(cell, statements[cell.number])
    kernel.check_the_rest()
    if orders.checks_again:
        kernel.check_failures_again()
    return {name: msgspec.json.encode(run) for name, run in kernel.checks.items()}, kernel.failures


def _behave_as_jupyter() -> None:
    """A doctest compares printed text, and a test may look at warnings, figures or the clock."""
    time.sleep = _sleep
    warnings.simplefilter("default")
    sys.setrecursionlimit(3000)
    get_ipython().ask_exit = lambda: None  # In a kernel, `exit()` does not end its cell either.
    pd.set_option("display.max_columns", 20)
    pandas.io.formats.console.in_ipython_frontend = lambda: True
    vars(plt)["show"] = lambda *arguments, **options: plt.close("all")


def _notebook_class(kernel: "_Kernel") -> type:
    class Notebook(Inert):
        """While Otter grades, its other methods do nothing to a score."""

        _grading_mode = True

        def __init__(self, *arguments: Any, **options: Any) -> None:
            """The notebook's file is not opened, so it may have any name."""

        def check(self, question: str, global_env: dict[str, Any] | None = None) -> Any:
            return kernel.check(question, global_env)

    return Notebook


class _Kernel:
    def __init__(self, orders: KernelOrders, variables: dict[str, Any], steps: Steps) -> None:
        self._orders, self._variables, self._steps = orders, variables, steps
        self._places = {test.file: place for place, test in enumerate(orders.tests)}
        self._seeders = np.random.seed, random.seed
        self._cell, self._at_end, self._refusals = 0, False, 0
        self.checks: dict[str, CheckRun] = {}
        self.failures: dict[str, Outcome] = {}

    def run_cell(self, cell: KernelCell, statements: list[Step]) -> None:
        self._cell = cell.number
        if cell.is_seeded:
            self._seed()
        self._run_statements(statements)
        plt.close("all")
        if cell.checks:
            self._seed()
        for file in cell.checks:
            self.check(file)

    def _run_statements(self, statements: list[Step]) -> None:
        """An error ends its cell, unless the cell met one that the student's machine may not."""
        goes_on = False
        for step in statements:
            work = functools.partial(execute, step, self._variables, self._steps)
            refusals = self._refusals
            outcome = self._steps.run(step.name, work)
            if self._refusals > refusals:
                outcome = _REFUSED
            if not outcome.returned:
                self.failures[step.name] = outcome
                goes_on = goes_on or is_of_our_making(outcome)
                if not goes_on:
                    return

    def _seed(self) -> None:
        seed, variable = self._orders.seed, self._orders.seed_variable
        if seed is not None and variable:
            self._variables[variable] = seed
        elif seed is not None:
            for seeder in self._seeders:
                seeder(seed)

    def check_the_rest(self) -> None:
        self._at_end = True
        for test in self._orders.tests:
            if test.name not in self.checks:
                self.check(test.file)

    def check_failures_again(self) -> None:
        for test in self._orders.tests:
            first = self.checks[test.name]
            passed = sum(case.passed for case in first.cases)
            if passed < len(first.cases) and not first.at_end:
                self.check(test.file)
                is_better = sum(case.passed for case in self.checks[test.name].cases) > passed
                self.checks[test.name] = replace(first, is_mended_later=is_better)

    def note_the_network(self, event: str, arguments: object) -> None:
        """An audit hook. Code may catch the sandbox's refusal, and go on with other values."""
        if event in ("socket.getaddrinfo", "socket.connect"):
            self._refusals += 1

    def check(self, file: str, variables: dict[str, Any] | None = None) -> Any:
        """The last check of a question counts. It is a step of its own, inside its statement."""
        if file not in self._places:
            return Inert()
        test, outer = self._orders.tests[self._places[file]], self._steps.current
        result: Any = Inert()
        cases: list[CaseRun] = []

        def run() -> Outcome:
            nonlocal result, cases
            try:
                result, cases = run_test(test, self._variables if variables is None else variables)
            except Exception as error:
                return failure(error, self._variables)
            result._repr_html_()  # Showing a pass draws a random number, which moves later ones.
            return Outcome()

        refusals = self._refusals
        outcome = self._steps.run(check_step(self._places[file]), run)
        self._steps.announce(outer)
        if self._refusals > refusals:
            cases = [replace(case, error=_REFUSED.error) for case in cases]
        self.checks[test.name] = CheckRun(self._cell, self._at_end, cases, outcome.stop)
        return result


def _warm_up() -> None:
    """Load once, in the warm process, what each child would load on first use."""
    for part in ("application", "completerlib", "oinspect"):
        importlib.import_module(f"IPython.core.{part}")
    table = pd.read_csv(io.StringIO("key,value\na,1"))
    repr(table.pivot_table("value", "key", "key"))
    repr(table.groupby("key")["value"].mean())


_warm_up()
