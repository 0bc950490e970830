"""Run an author's code within a time limit, and report its slips by file and line."""

import faulthandler
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from autograder.building.source.course_modules import importing_beside, is_beside
from autograder.checking.calling.time_limit import Allowance, OutOfTime, run_until
from autograder.errors import CourseError, Fault, UserError, located
from autograder.wording import plural

T = TypeVar("T")
SECONDS = 60  # for code that has no limit of its own, such as the top level of a file
LONG_SECONDS = 600  # for prepare.py, a figure or a notebook's cell, which may train a network
GRACE_SECONDS = 120  # imports are free, and the machine may be busy
_STDERR = 2


def within(seconds: float, call: Callable[[], T]) -> T:
    """Give the result of `call`, or raise `OutOfTime`."""
    return TimeLimit(seconds).run(call)


class TimeLimit:
    """Stops an author's code that runs too long.

    Some code cannot be interrupted, such as one endless call of a compiled routine. Then Python
    prints where it is stuck, and this process ends.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._allowance = self._last_seen = Allowance(seconds)

    def run(self, call: Callable[[], T]) -> T:
        """Give the result of `call`, or raise `OutOfTime`."""
        self._end_if_stuck()
        try:
            return run_until(self._is_spent, call)
        except OutOfTime as error:
            text = f"it ran for more than {plural(self._seconds, 'second')}"
            raise OutOfTime(text) from error.__cause__
        finally:
            faulthandler.cancel_dump_traceback_later()

    def renew(self) -> None:
        """Give the next step of the call the whole limit. Unlike `run`, this starts no thread."""
        self._allowance = Allowance(self._seconds)

    def _is_spent(self) -> bool:
        if self._allowance is not self._last_seen:
            self._last_seen = self._allowance
            self._end_if_stuck()
        return self._allowance.is_spent()

    def _end_if_stuck(self) -> None:
        patience = 3 * self._seconds + GRACE_SECONDS
        faulthandler.dump_traceback_later(patience, file=_STDERR, exit=True)


@contextmanager
def running(file: Path | None, line: int = 0) -> Iterator[None]:
    """Turn whatever goes wrong inside into a fault: at its own line, or else at this one."""
    with located(file, line):
        try:
            yield
        except UserError:
            raise
        except (Exception, SystemExit) as error:
            raise CourseError(_fault_for(error, file)) from None


def _fault_for(error: BaseException, file: Path | None) -> Fault:
    is_late = isinstance(error, OutOfTime)
    stopped = error.__cause__ if is_late and error.__cause__ else error
    frames = traceback.extract_tb(stopped.__traceback__)
    places = [(Path(frame.filename), frame.lineno) for frame in frames]
    text = f"{type(error).__name__}: {error}"
    if is_late:
        text = f"{error}, and was stopped. Look for a loop that never ends."
    elif isinstance(error, SyntaxError):
        places.append((Path(error.filename or ""), error.lineno))
        text = f"{type(error).__name__}: {error.msg}"
        if "unicodeescape" in error.msg:
            text += '. If this is a formula, put an `r` before the string, as in r"...".'
    elif isinstance(error, ModuleNotFoundError):
        text += (
            ". Check its name. If it is a library, install it with pip. A module that students "
            "import belongs in data/."
        )
    for path, line in reversed(places):
        if file and is_beside(path, file):
            return Fault(path, line or 0, text)
    return Fault(None, 0, text)


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def run_file(
    file: Path, as_if_in: Path | None = None, start_in: Path | None = None
) -> dict[str, Any]:
    """Run one of the course's Python files, and give its variables."""
    folder = as_if_in or file.parent
    scope = {"__name__": f"course_{file.stem}", "__file__": str(folder / file.name)}
    with running(file, 1):
        code = compile(file.read_bytes(), str(file), "exec")
        with working_in(start_in or folder), importing_beside(file):
            within(SECONDS, lambda: exec(code, scope))
    return scope
