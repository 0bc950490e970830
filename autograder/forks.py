"""Share work that is all Python between the cores, where threads would only take turns."""

import contextlib
import functools
import gc
import itertools
import os
import pickle
import selectors
import signal
import socket
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from autograder.machine import cores, keep_to, own_cores

Item = TypeVar("Item")
Made = TypeVar("Made")
ITEMS_A_FORK = 25  # for fewer, a fork costs more than it saves
ITEMS_A_TRIP = 8  # a worker idles while it waits for more
_PR_SET_PDEATHSIG = 1
_LOST = EOFError, ConnectionError, pickle.UnpicklingError  # The fork died before it answered.


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def forked_map(
    make: Callable[[Item], Made], items: Sequence[Item], fewest: int = ITEMS_A_FORK
) -> Iterator[Made]:
    """As `on_every_core`, for many quick items. A fork is made only for `fewest` or more."""

    def make_some(start: int) -> list[Made]:
        return [make(item) for item in items[start : start + ITEMS_A_TRIP]]

    starts = range(0, len(items), ITEMS_A_TRIP)
    for made in on_every_core(make_some, starts, most=len(items) // fewest):
        yield from made


def on_every_core(
    make: Callable[[Item], Made], items: Sequence[Item], most: int = sys.maxsize
) -> Generator[Made, None, None]:
    """As `map`, in at `most` so many forks.

    What `make` changes may be lost, and what it gives must be fit to pickle. It must share no
    database or file position.
    """
    workers = min(cores(), len(items), most)
    if workers < 2 or not can_fork():
        yield from map(make, items)
        return
    early: dict[int, Made] = {}
    wanted = 0
    for place, made in in_workers(lambda place: make(items[place]), range(len(items)), workers):
        early[place] = made
        while wanted in early:
            yield early.pop(wanted)
            wanted += 1


def in_workers(
    make: Callable[[Item], Made], items: Iterable[Item], count: int, pinned: bool = False
) -> Iterator[tuple[Item, Made]]:
    """Give each item to the next idle one of `count` forks, and yield the pairs as they finish.

    What a fork fails to deliver is made here, so an error is raised just as it is without forks.
    If they are `pinned`, and as many as the cores, each fork keeps to a core of its own.
    """
    waiting = iter(items)
    with contextlib.ExitStack() as on_exit:
        workers = [on_exit.enter_context(contextlib.closing(_Worker(make))) for _ in range(count)]
        if pinned and count == len(own_cores()):
            for worker, core in zip(workers, own_cores(), strict=True):
                keep_to([core], worker.pid)
        busy = on_exit.enter_context(selectors.DefaultSelector())

        def employ(worker: _Worker) -> None:
            for item in itertools.islice(waiting, 1):
                worker.send(item)
                busy.register(worker.line, selectors.EVENT_READ, (worker, item))

        for worker in workers:
            employ(worker)
        while busy.get_map():
            for ready, _ in busy.select():
                worker, item = busy.unregister(ready.fileobj).data
                try:
                    made = worker.receive()
                except _LOST:
                    made = make(item)
                else:
                    employ(worker)
                yield item, made
    for item in waiting:  # Some are left only if every fork has died.
        yield item, make(item)


@contextlib.contextmanager
def meanwhile(job: Callable[[], None]) -> Iterator[None]:
    """Have a fork do `job` while the block runs. It may write files, but not use the store."""
    if cores() < 2 or not can_fork():
        job()
        yield
        return
    with contextlib.closing(_Worker(lambda nothing: job())) as worker:
        worker.send(None)
        yield
        try:
            worker.receive()
        except _LOST:
            job()


class _Worker:
    """A fork that answers each item that it is sent with what `make` gives for it."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        parent = os.getpid()
        ours, theirs = socket.socketpair()
        self.pid = os.fork()
        self.line = ours if self.pid else theirs
        (theirs if self.pid else ours).close()
        self._incoming = self.line.makefile("rb")
        if not self.pid:
            try:
                die_with(parent)  # Otherwise it would keep the graded folder locked.
                gc.freeze()  # or its first full collection would copy every page
                while True:
                    self.send(make(self.receive()))
            finally:
                os._exit(0)

    def send(self, value: object) -> None:
        with contextlib.suppress(ConnectionError):  # The next `receive` will fail.
            self.line.sendall(pickle.dumps(value))

    def receive(self) -> Any:
        return pickle.load(self._incoming)

    def close(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        self._incoming.close()
        self.line.close()


def die_with(parent: int) -> None:
    """Have Linux kill this process when its parent ends."""
    _libc().prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


@functools.cache
def _libc() -> Any:
    import ctypes  # A regrade with nothing to run never needs it.

    return ctypes.CDLL(None)


class OwnFile:
    """A file that each fork opens afresh, since forks share the position of an open one."""

    def __init__(self, opener: Callable[[], Any]) -> None:
        self._opener, self._pid, self._file = opener, os.getpid(), opener()

    def __getattr__(self, name: str) -> Any:
        if self._pid != os.getpid():
            # Closing the inherited file could move its position, so it is kept.
            self._inherited, self._file, self._pid = self._file, self._opener(), os.getpid()
        return getattr(self._file, name)
