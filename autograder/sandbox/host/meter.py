"""The parent's side of the limits: what a child has spent, and on which step."""

import os
import sys
import time
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

import psutil

from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import PROGRESS_BYTES, START, Job
from autograder.statuses import Status

TICK_SECONDS = 0.05
ENTRY_BYTES = 64 * 1024  # what a file or folder is charged, so that many empty ones count too
MOST_THREADS = 256  # past this they could use up the machine's process ids
NOTEBOOK_DISKS = 4  # a whole notebook may write this many times the limit of one step


class GaveUp(Exception):
    """The notebook could not be run to its end, and no one step is to blame."""

    status = Status.NOT_RUN


class OverLimit(GaveUp):
    """The notebook as a whole broke a limit, as it would again."""

    status = Status.OVER_LIMIT


class TooMuchCode(OverLimit):
    """The notebook is not run at all, whatever limits the TA sets."""

    status = Status.UNREAD_CODE


class Position(NamedTuple):
    """What the child says that it is doing."""

    step: str
    restarts: str = ""  # a new count makes a new position, which gets its time afresh
    limit: str = ""  # the one that it broke


class Spent(NamedTuple):
    seconds: float
    disk: int
    threads: int


class Meter:
    """Counts CPU time and time spent blocked. Time spent waiting for a busy core is free."""

    def __init__(
        self,
        pid: int,
        scratch: str,
        progress: BinaryIO,
        limits: Limits,
        job: Job,
        cold: bool = False,
        given: Iterable[bytes] = (),
    ) -> None:
        """`given` has the files that were put into `scratch`, which are not the child's doing."""
        self._given_bytes = sum(ENTRY_BYTES + len(content) for content in given)
        self._job, self._cold, self._library_bytes = job, cold, 0
        self.seconds = 0.0
        self._pid, self._scratch, self._progress, self._limits = pid, scratch, progress, limits
        self._last_tick = time.monotonic()
        self._cpu = 0.0
        self._position, self._before = Position(START), Spent(0.0, 0, 0)

    def position(self) -> Position:
        self._progress.seek(0)
        text = self._progress.read(PROGRESS_BYTES).decode(errors="replace")
        step, _, rest = text.strip().partition("|")
        restarts, _, limit = rest.partition("|")
        return Position(step, restarts, limit)

    @property
    def step_seconds(self) -> float:
        return self.seconds - self._before.seconds

    def is_alive(self) -> bool:
        try:
            return psutil.Process(self._pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def broken_limit(self) -> tuple[str, str] | None:
        """A step answers only for what was spent after it was first seen."""
        if time.monotonic() - self._last_tick < TICK_SECONDS:
            return None
        self._last_tick, limits = time.monotonic(), self._limits
        position = self.position()
        step = position.step
        threads = self._count_time_and_threads(free=step == START)  # loading libraries is ours
        is_over_memory = self._cold and self._is_over_memory(loading=step == START)
        now, before = Spent(self.seconds, self._disk(), threads), self._before
        if position != self._position or position != self.position():
            if min(now.disk, before.disk) - self._given_bytes > NOTEBOOK_DISKS * limits.disk_bytes:
                raise OverLimit("The notebook wrote more to disk than the limit allows.")
            self._position, self._before = position, now
            return None
        seconds = self._job.seconds_for(step, limits)
        for limit, broken in (
            ("disk", now.disk - before.disk > limits.disk_bytes),
            ("memory", now.threads - before.threads > MOST_THREADS),
            ("memory", is_over_memory),
            ("timeout", now.seconds - before.seconds > seconds),
        ):
            if broken:
                return step, limit
        return None

    def _count_time_and_threads(self, free: bool) -> int:
        try:
            now = psutil.Process(self._pid).as_dict(["cpu_times", "num_threads"])
        except psutil.NoSuchProcess:
            return 0  # the end of the channel will say so
        cpu = sum(now["cpu_times"][:2]) if now["cpu_times"] else self._cpu
        if not free:
            is_blocked = cpu == self._cpu and self._is_blocked()
            self.seconds += TICK_SECONDS if is_blocked else cpu - self._cpu
        self._cpu = cpu
        return now["num_threads"] or 0

    def _is_blocked(self) -> bool:
        """A thread that waits for another, which waits for a core, is not blocked."""
        try:
            ids = [self._pid]
            if sys.platform == "linux":
                ids = [thread.id for thread in psutil.Process(self._pid).threads()]
            return all(psutil.Process(one).status() == psutil.STATUS_SLEEPING for one in ids)
        except psutil.Error:
            return False

    def _is_over_memory(self, loading: bool) -> bool:
        """For a child whose system sets it no limit. Its libraries' memory is not counted."""
        try:
            used = psutil.Process(self._pid).memory_info().rss
        except psutil.Error:
            return False
        if loading or not self._library_bytes:
            self._library_bytes = used
        return used - self._library_bytes > self._limits.memory_bytes

    def _disk(self) -> int:
        used, folders = 0, [self._scratch]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        used += max(ENTRY_BYTES, entry.stat(follow_symlinks=False).st_size)
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except FileNotFoundError:
                continue
            except OSError:  # unreadable, or nested too deep to name: it could hide any amount
                used += self._limits.disk_bytes + 1
        return used
