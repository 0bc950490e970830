"""Run what has no up-to-date result on all cores, storing results as they come."""

import contextlib
import importlib.util
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TYPE_CHECKING, Protocol

from autograder.forks import ITEMS_A_TRIP, can_fork, in_workers
from autograder.records.results import Result
from autograder.records.work import Task, Work
from autograder.statuses import Status
from autograder.store.database import Store

if TYPE_CHECKING:
    from autograder.sandbox.host.supervisor import Sandbox

_Graded = Generator[list[tuple[Work, dict[str, Result]]], None, None]  # some notebooks at a time
FEWEST_FOR_FORKS = 8


class Grader(Protocol):
    sandbox: "Sandbox"

    def grade(self, work: Work, questions: list[str]) -> dict[str, Result]: ...

    def grade_each(self, tasks: Sequence[Task]) -> list[dict[str, Result]]: ...


def plan(works: list[Work], store: Store, checks: Mapping[str, str]) -> list[Task]:
    results = store.results()

    def is_done(work: Work, question: str) -> bool:
        stamp, result = results.get((work.digest, question), ("", None))
        return result is not None and stamp == checks[question] and not _worth_another_try(result)

    distinct = {work.digest: work for work in works}.values()
    tasks = [(work, [name for name in checks if not is_done(work, name)]) for work in distinct]
    return [(work, questions) for work, questions in tasks if questions]


def _worth_another_try(result: Result) -> bool:
    """The cause of these holds may have been the machine, which may have changed."""
    if result.hold is None:
        return False
    library = result.module.partition(".")[0]
    installed = library.isidentifier() and importlib.util.find_spec(library) is not None
    return installed or result.hold.status == Status.NOT_RUN


def run_tasks(
    tasks: list[Task], store: Store, grader: Grader, checks: Mapping[str, str], jobs: int
) -> None:
    """All the work on a notebook is a worker's. This process only fetches it and stores results."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its own thread would rule out forking, now and for the reports.
    share_out = _in_forks if len(tasks) >= FEWEST_FOR_FORKS and can_fork() else _in_threads
    with (
        contextlib.closing(share_out(tasks, store, grader, jobs)) as finished,
        tqdm(desc="Grading", total=len(tasks), unit=" notebooks", disable=None) as progress,
    ):
        for trip in finished:
            with store.transaction():
                for work, results in trip:
                    store.put_results(work.digest, results, checks)
            progress.update(len(trip))


def _in_forks(tasks: list[Task], store: Store, grader: Grader, jobs: int) -> _Graded:
    def grade(trip: dict[int, bytes]) -> dict[int, dict[str, Result]]:
        whole = [(store.unpack(tasks[at][0], parts), tasks[at][1]) for at, parts in trip.items()]
        return dict(zip(trip, grader.grade_each(whole), strict=True))

    trips = (
        {number: store.packed_parts(tasks[number][0]) for number in numbers}
        for numbers in _trips(len(tasks), jobs)
    )
    # A worker and its children take turns. Left to itself, Linux often has two wait for one core.
    for _, graded in in_workers(grade, trips, jobs, pinned=True):
        yield [(tasks[number][0], results) for number, results in graded.items()]


def _trips(count: int, jobs: int) -> Iterator[range]:
    """Several notebooks at a time, and fewer towards the end, so that workers finish together."""
    start = 0
    while start < count:
        size = min(ITEMS_A_TRIP, max(1, (count - start) // (8 * jobs)))
        yield range(start, start + size)
        start += size


def _in_threads(tasks: list[Task], store: Store, grader: Grader, jobs: int) -> _Graded:
    """For a few notebooks, and where starting each one's new Python takes most of the time."""

    def grade(work: Work, questions: list[str]) -> tuple[Work, dict[str, Result]]:
        return work, grader.grade(store.whole_work(work), questions)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            for future in as_completed([pool.submit(grade, *task) for task in tasks]):
                yield [future.result()]
        except BaseException:
            grader.sandbox.cancel()
            pool.shutdown(cancel_futures=True)
            raise
