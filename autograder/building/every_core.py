"""Share a few long jobs, such as recording keys, between forks of a process that has its course."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from autograder.forks import can_fork, in_workers
from autograder.machine import cores

Job = TypeVar("Job")
Made = TypeVar("Made")


def on_every_core(make: Callable[[Job], Made], jobs: Sequence[Job]) -> Generator[Made, None, None]:
    """As `map`. What `make` changes may be lost, and what it gives must be fit to pickle."""
    workers = min(cores(), len(jobs))
    if workers < 2 or not can_fork():
        yield from map(make, jobs)
        return
    finished = in_workers(lambda place: make(jobs[place]), range(len(jobs)), workers)
    early: dict[int, Made] = {}
    for wanted in range(len(jobs)):
        while wanted not in early:
            place, made = next(finished)
            early[place] = made
        yield early.pop(wanted)
