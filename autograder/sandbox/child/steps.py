"""The child's side of the limits: say which step is running, and give up when one is broken."""

import builtins
import io
import mmap
from collections.abc import Callable
from os import _exit
from typing import NoReturn

from autograder.checking.calling.call_plan import Outcome
from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import PROGRESS_BYTES, Job

SPARE_BYTES = 64 * 2**20


class Steps:
    def __init__(self, progress: mmap.mmap, limits: Limits, job: Job) -> None:
        self.output = _Output(self)
        self._progress, self._limits, self._stops = progress, limits, job.stops
        self.current, self._printed, self._restarts = "", 0, 0
        self._builtins = vars(builtins)
        self._sound_builtins = {} if job.is_sealed else dict(self._builtins)

    def announce(self, step: str, limit: str = "") -> None:
        self.current, self._printed = step, 0
        text = f"{step}|{self._restarts}|{limit}".encode(errors="replace")
        self._progress[:] = text[:PROGRESS_BYTES].ljust(PROGRESS_BYTES)

    def restart_the_clock(self) -> None:
        """A library that loads inside a call can take seconds, and that is no runaway."""
        self._restarts += 1
        self.announce(self.current)

    def run(self, step: str, work: Callable[[], Outcome]) -> Outcome:
        if step in self._stops:
            return Outcome(stop=self._stops[step])
        self.announce(step)
        try:
            outcome = work()
        except BaseException as error:  # what no notebook would catch, such as KeyboardInterrupt
            outcome = Outcome(error=type(error).__name__)
        self._builtins.update(self._sound_builtins)  # this code needs them too
        if outcome.stop:
            self.give_up(outcome.stop)
        return outcome

    def require_spare_memory(self) -> None:
        """A statement that fills memory and swallows the error must not starve later answers."""
        try:
            mmap.mmap(-1, SPARE_BYTES, access=mmap.ACCESS_COPY).close()
        except (OSError, MemoryError):
            self.give_up("memory")

    def count_output(self, size: int) -> None:
        self._printed += size
        if self._printed > self._limits.output_bytes:
            self.give_up("output")

    def give_up(self, limit: str) -> NoReturn:
        """Exit, since a bare `except` would catch anything else. The parent replays the rest."""
        self.announce(self.current, limit)
        _exit(1)


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, steps: Steps) -> None:
        self._count = steps.count_output

    def write(self, text: str) -> int:
        self._count(len(text))
        return len(text)
