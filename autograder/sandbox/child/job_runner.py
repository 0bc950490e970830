"""One submission's process: run the notebook, answer the calls, report, and exit."""

import functools
import importlib
import inspect
import linecache
import marshal
import mmap
import os
import pkgutil
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from importlib.abc import MetaPathFinder
from typing import Any, NoReturn

from autograder.checking.calling.call_plan import CallPlan, Outcome
from autograder.checking.calling.calls import attempt, failure
from autograder.sandbox.child import preloading, randomness, stand_ins
from autograder.sandbox.child.steps import Steps
from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import (
    FINISH,
    START,
    Ask,
    Job,
    Report,
    Step,
    Taken,
    call_step,
    frame,
    json_line,
    progress_file,
    receive_job,
)


def live(
    channel: socket.socket, scratch: str, limits: Limits, confine: Callable[[str], None]
) -> NoReturn:
    try:
        with open(progress_file(scratch), "r+b", buffering=0) as file:
            progress = mmap.mmap(file.fileno(), 0)
        job = receive_job(channel)
        steps = Steps(progress, limits, job)
        try:
            preloading.preload(job.libraries)  # before a student's files can stand in for any
            _move_into(scratch)
            confine(scratch)
        except Exception as error:
            steps.announce(START, str(error))
            raise
        channel.sendall(frame(_work(job, steps).to_bytes()))
    finally:
        os._exit(0)


def live_cold(channel: socket.socket, scratch: str, limits: Limits) -> None:
    """For Windows: a new interpreter, with nothing to confine it."""
    os.environ["MPLBACKEND"] = "agg"
    live(channel, scratch, limits, lambda scratch: None)


def _move_into(scratch: str) -> None:
    if sys.platform != "win32":
        os.setsid()  # so that the parent can kill all that it starts
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = scratch
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = scratch
    sys.path.insert(0, scratch)
    sys.dont_write_bytecode = True  # nothing would ever read it
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)


class _ImportWatch(MetaPathFinder):
    """Finds nothing. It notes each module that is asked for, and calls `on_new` once for each."""

    def __init__(self, on_new: Callable[[], None] = lambda: None) -> None:
        self.modules: dict[str, None] = {}
        self._on_new = on_new

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name not in self.modules:
            self.modules[name] = None
            self._on_new()


def _work(job: Job, steps: Steps) -> Report:
    steps.announce(FINISH)
    variables = stand_ins.install(job.stand_ins, job.words)
    if job.inputs.pools:
        stand_ins.install_own_data(job.inputs.pools)
    absent = _ImportWatch()  # asked last, so it learns what we lack even if a `try` hides that
    sys.meta_path[:] = [_ImportWatch(steps.restart_the_clock), *sys.meta_path, absent]
    sys.stdout = sys.stderr = steps.output
    sys.setswitchinterval(1e-4)  # or a thread left spinning would make every call crawl
    if sys.platform != "win32":  # a library may report a write that was cut short in any words
        signal.signal(signal.SIGXFSZ, lambda *details: steps.give_up("disk"))
    warnings.simplefilter("ignore")
    randomness.replace_entropy()
    randomness.start_afresh()
    if job.script:
        take_steps = pkgutil.resolve_name(job.script.function)
        sent, failures = take_steps(job.script.orders, job, variables, steps)
    else:
        sent, failures = _take_steps(job, variables, steps)
    steps.announce(FINISH)
    return Report(sent, failures, list(absent.modules))


def _take_steps(job: Job, variables: dict[str, Any], steps: Steps) -> Taken:
    """Gives the attempt at each question, and the outcome of each statement that failed."""
    attempts, failures, ended_cell = {}, {}, None
    for step in job.steps:
        if isinstance(step, Ask):
            plan = job.inputs.plans[step.question]
            steps.announce(FINISH)
            randomness.start_afresh()
            guard, prepared = functools.partial(_guard, steps, plan), job.inputs.prepared[plan.name]
            attempts[plan.name] = attempt(plan, variables, guard, prepared)
        elif step.cell != ended_cell:
            outcome = steps.run(step.name, functools.partial(execute, step, variables, steps))
            if not outcome.returned:
                failures[step.name] = outcome
                ended_cell = step.cell if job.errors_end_cells else None
    steps.announce(FINISH)
    return {name: json_line(one.to_json()) for name, one in attempts.items()}, failures


def execute(statement: Step, variables: dict[str, Any], steps: Steps) -> Outcome:
    file, cell = statement.file, statement.cell_text
    if file not in linecache.cache:
        linecache.cache[file] = len(cell), None, [f"{line}\n" for line in cell.split("\n")], file
    randomness.restart_entropy(statement.text)
    sys.path_importer_cache.pop(os.getcwd(), None)  # A module may just have been written there.
    try:
        code = marshal.loads(statement.code)
        value = eval(code, variables)
        if code.co_flags & inspect.CO_COROUTINE:  # IPython allows `await` outside a function.
            value = importlib.import_module("asyncio").run(value)
        if value is not None:
            variables["_"] = value  # as in IPython
    except (Exception, SystemExit) as error:
        return failure(error, variables)
    steps.require_spare_memory()
    return Outcome()


def _guard(steps: Steps, plan: CallPlan, label: str, call: Callable[[], Outcome]) -> Outcome:
    return steps.run(call_step(plan.name, label), call)
