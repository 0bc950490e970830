"""Hold and group the answers that fail an Otter case which nobody is known to pass.

A master's solution shows which cases work here, and its grader holds those who fail the others. A
zip has no solution, so the class stands in for one. A case that everybody fails more likely needs
other versions of the libraries than shows that everybody is wrong, so a person decides.
"""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from autograder.records.mark_records import Mark
from autograder.records.results import Result
from autograder.records.work import Hold
from autograder.scoring.own_results import Results
from autograder.statuses import Status

FEWEST_ANSWERS = 5  # Fewer than this may well all be wrong.


def held_if_nobody_passes(results: Results, checks: Mapping[str, str]) -> Results:
    """A result is up to date if its stamp is the one in `checks`."""
    if not any(result.failed_cases for _, result in results.values()):
        return results
    attempts: dict[str, dict[str, Result]] = defaultdict(dict)
    for (work, question), (stamp, result) in results.items():
        is_evidence = not (result.hold or result.untouched or result.has_solution)
        if is_evidence and stamp == checks.get(question):
            attempts[question][work] = result
    held: Results = {}
    for question, by_work in attempts.items():
        unpassed = set.intersection(*(set(one.failed_cases) for one in by_work.values()))
        if unpassed and len(by_work) >= FEWEST_ANSWERS:
            reason = (
                f"{question}: nobody in the class passes test {min(unpassed) + 1}, "
                "which may need other versions of the libraries."
            )
            hold = Hold(Status.PARTLY_RUN, reason)
            for work, result in by_work.items():
                held[work, question] = checks[question], replace(result, hold=hold)
    return results | held


def is_held_for_a_case(result: Result) -> bool:
    """Whether the answer ran to its end, and is held only because a case may be at fault."""
    return bool(result.failed_cases and result.hold and result.hold.status == Status.PARTLY_RUN)


def grouped_by_cases(results: Results, marks: list[Mark]) -> Results:
    """Give one slip to the answers that are held for the same cases, so that one mark fits all.

    A group that was marked outlasts its hold, and takes in whoever fails those cases later.
    """
    shared = {(mark.group, mark.question): mark for mark in marks if mark.group}

    def joins_group(result: Result, question: str) -> bool:
        for_its_code = shared.get((result.slip, question))
        if for_its_code and not for_its_code.is_empty:
            return False
        if result.hold:
            return is_held_for_a_case(result)
        return (result.cases_digest, question) in shared

    return results | {
        (work, question): (stamp, replace(result, slip=result.cases_digest))
        for (work, question), (stamp, result) in results.items()
        if result.cases_digest and joins_group(result, question)
    }
