"""Run some statements of a notebook in the sandbox, and judge the answers that come back."""

import functools
import io
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from autograder.checking.key import Key
from autograder.checking.own_data import FOLDER, LOADER
from autograder.edition import Edition
from autograder.grading.running.evidence import Evidence, Judged, RunPlan, judged
from autograder.records.work import Work
from autograder.sandbox.child import preloading, stand_ins
from autograder.sandbox.host.meter import GaveUp
from autograder.sandbox.host.supervisor import Sandbox, Spending
from autograder.sandbox.planning import known_safe
from autograder.sandbox.planning.needs import Needs
from autograder.sandbox.planning.statements import Statement, statements_in
from autograder.sandbox.protocol import Ask, Job, Report

# The checks and figures of a handout define nothing, and Otter takes seconds to import.
STAND_INS: dict[str, list[str]] = {"otter": [], "coursekit": [], "coursekit.notebook": []}
MOST_REMEMBERED_BYTES = 100_000


@dataclass
class Trial:
    """One run of a notebook's statements."""

    needs: Mapping[str, Needs]  # by the questions that it asks
    plan: RunPlan
    job: Job
    files: dict[str, bytes]
    ending: bytes | GaveUp = b""  # the child's report, or why there is none


class AnswerRunner:
    """Holds what a whole class shares: the keys out here, and the cases' inputs in the sandbox."""

    def __init__(self, sandbox: Sandbox, edition: Edition) -> None:
        self.keys = {name: Key.from_json(json.loads(key)) for name, key in edition.keys.items()}
        self._sandbox, self._data = sandbox, edition.data
        # Many answers give the same values to the last bit, and so have the same verdict.
        self._remembered = functools.lru_cache(1024)(self._judged)
        plans = [key.plan for key in self.keys.values()]
        drawn = re.findall(r"figures\.(\w+)", "\n".join(cell.source for cell in edition.cells))
        self._stand_ins = STAND_INS | {"figures": drawn}
        self._inputs = sandbox.share(plans, _pools(edition.data))
        sources = {source for plan in plans for source in plan.drivers.values()}
        drivers = [statement for source in sources for statement in statements_in(source)]
        self._drivers_words = _words_of(drivers)
        # The set-up's function for Colab reads files, but is never called here.
        setup = [one for one in statements_in(edition.setup) if not one.usage.defines]
        self._always_needs_files = self._needs_files([*drivers, *setup])

    def _needs_files(self, statements: list[Statement]) -> bool:
        files = {
            name.removesuffix(".py").partition("/")[0] for name in self._data if name != LOADER
        }
        modules = files - self._stand_ins.keys()
        usages = [statement.usage for statement in statements]
        return any(usage.modules & modules or known_safe.reads_files(usage) for usage in usages)

    def trial(self, work: Work, needs: Mapping[str, Needs], plan: RunPlan) -> Trial:
        """Get ready to try the answers in `needs` in one process."""
        return Trial(needs, plan, *self._job(work, needs, plan))

    def carry_out(self, trial: Trial, spending: Spending) -> None:
        try:
            trial.ending = self._sandbox.run(trial.job, trial.files, spending)
        except GaveUp as reason:
            trial.ending = reason

    def evidence_from(self, trial: Trial) -> dict[str, Evidence]:
        """By question. Raises GaveUp if the trial did not come to its end."""
        if isinstance(trial.ending, GaveUp):
            raise trial.ending
        needs, plan, files = trial.needs, trial.plan, trial.files
        try:
            report = Report.from_bytes(trial.ending)
            return {
                name: Evidence(
                    self.keys[name], needs[name], plan, report, self._judge(name, report), files
                )
                for name in needs
            }
        except Exception as error:  # the child may send anything, and our own bug is no zero
            raise GaveUp(f"Its results could not be judged ({type(error).__name__}).") from error

    def _judge(self, name: str, report: Report) -> Judged:
        sent = report.attempts[name]
        return (self._remembered if len(sent) <= MOST_REMEMBERED_BYTES else self._judged)(
            name, sent
        )

    def _judged(self, name: str, sent: bytes) -> Judged:
        return judged(self.keys[name], sent)

    def _job(
        self, work: Work, needs: Mapping[str, Needs], plan: RunPlan
    ) -> tuple[Job, dict[str, bytes]]:
        notebook = next(iter(needs.values())).notebook
        statements = [notebook.statement(at) for at in plan.selection]
        words = self._drivers_words | _words_of(statements)
        is_sealed = all(map(notebook.is_sealed, plan.selection - notebook.setup))
        files = {} if is_sealed and not self._always_needs_files else work.files | self._data
        # The loader of a student's own data imports torch only if the set-up has done so.
        for name in (name for name in files if name.endswith(".py") and name != LOADER):
            if name.removesuffix(".py") not in self._stand_ins:
                words |= preloading.words_in(files[name].decode(errors="replace"))
        job = Job(
            [*notebook.steps(plan.selection, plan.faithful), *map(Ask, needs)],
            self._inputs,
            preloading.imported_by(words),
            self._stand_ins,
            frozenset(words & stand_ins.ON_DEMAND.keys()),
            plan.errors_end_cells,
            is_sealed=is_sealed and not files,
        )
        return job, files


def _words_of(statements: Iterable[Statement]) -> set[str]:
    """What tells the sandbox which libraries and stand-ins to prepare."""
    words: set[str] = set()
    for usage in (statement.usage for statement in statements):
        words.update(usage.words, (f"import {module}" for module in usage.modules))
        if usage.magics:
            words.add("import IPython")
        if "pylab" in usage.magics:
            words.add("import pylab")
    return words


def _pools(data: Mapping[str, bytes]) -> dict[str, dict[str, np.ndarray]]:
    return {
        PurePosixPath(name).stem: dict(np.load(io.BytesIO(content)))
        for name, content in data.items()
        if name.startswith(f"{FOLDER}/")
    }
