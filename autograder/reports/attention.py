"""What keeps a grade from the LMS and, apart from that, what is only advice."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from autograder.records.grade_records import Grade, Problem, Score
from autograder.scoring.grades import ClassGrades, scores_of
from autograder.statuses import Status

REVIEW = "in `autograder review`."


class Attention(NamedTuple):
    """Both are by student, or by rubric. Following each next step of `blocking` empties it."""

    blocking: dict[str, list[Problem]]
    advice: dict[str, list[Problem]]


def attention_for(graded: ClassGrades) -> Attention:
    found = Attention(defaultdict(list), defaultdict(list))
    own = (problem for grade in graded.grades for problem in _problems(grade))
    for problem in dict.fromkeys([*own, *graded.problems]):
        (found.blocking if problem.blocks else found.advice)[problem.student].append(problem)
    return Attention(dict(found.blocking), dict(found.advice))


def _problems(grade: Grade) -> Iterator[Problem]:
    """An answer that only waits for a marker is no problem, even if it has to be looked for."""
    student, has_no_total = grade.student, grade.total is None
    if grade.status.is_held and grade.status not in (Status.STALE, Status.DISPUTED):
        # The reason for this status has its own advice, with the very option to give.
        step = "" if grade.status == Status.AMBIGUOUS else grade.status.next_step
        yield Problem(student, grade.reason, step, blocks=True)
    for name, score in scores_of(grade):
        if score.awaits_rubric:
            # One answer settles this for the whole class, so it is listed once.
            cause = "Some marks have an item that is no longer in it, and may have been reworded."
            step = f"Say once whether it was, {REVIEW}"
            yield Problem(f"The rubric of {name}", cause, step, blocks=True)
        elif score.stale:
            what = f"The mark on {name}" if name else "The total"
            cause = f"{what} no longer counts, as the work, its rubric or its points changed."
            blocks = has_no_total and _lacks_points(score)
            yield Problem(student, cause, f"Keep or replace it {REVIEW}", blocks)
        elif score.disputed:
            what = f"{name or 'The total'} has marks that differ."
            yield Problem(student, what, Status.DISPUTED.next_step, has_no_total)
        elif score.rivals:
            what = f"{name or 'The total'} has another mark, which does not count."
            yield Problem(student, what, f"Keep the present mark, or take the other, {REVIEW}")
        elif has_no_total and _lacks_points(score) and score.result and score.result.hold:
            hold = score.result.hold
            yield Problem(student, hold.reason, hold.status.next_step, blocks=True)


def _lacks_points(score: Score) -> bool:
    return score.score is None and bool(score.possible)
