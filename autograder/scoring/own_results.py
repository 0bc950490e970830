"""Put the results of students who have another handout than most on the class's footing."""

from autograder.as_shown import held_for_doubt
from autograder.records.results import Result
from autograder.records.runs import LastRun
from autograder.store.database import StoredResults

Results = dict[tuple[str, str], tuple[str, Result]]


def class_results(stored: StoredResults, run: LastRun) -> Results:
    """A result that is up to date for its own handout gets the stamp of `run.checks`."""
    results = dict(stored)
    for (work, question), (stamp, result) in stored.items():
        if work in run.own_checks:
            is_current = stamp == run.own_checks[work].get(question)
            stamp = run.checks.get(question, "") if is_current else ""
        if work in run.doubts:
            result = held_for_doubt(result, question, run.doubts[work])
        results[work, question] = stamp, result
    return results
