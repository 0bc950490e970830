"""Hold the answers that fail an Otter zip's test case, if nobody in the class passes it.

A zip has no solution that could prove its tests here. A case that everybody fails more likely needs
other versions of the libraries than shows that everybody is wrong, so a person decides.
"""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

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
        if stamp == checks.get(question) and not (result.hold or result.untouched):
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


def held_group_of(result: Result) -> str:
    """Equal for answers that are held here and fail the same cases. Empty for any other."""
    is_held_here = result.failed_cases and result.hold and result.hold.status == Status.PARTLY_RUN
    return f"cases:{result.failed_cases}" if is_held_here else ""
