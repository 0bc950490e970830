"""Decide when a mark on wrong code is for everyone who makes that slip, now or later.

The page asks for that whenever it marks wrong code. It is granted only where it changes the score
of nobody whom the marker did not have on show.
"""

from functools import cache

from msgspec.structs import replace

from autograder.records.grade_records import Score
from autograder.records.mark_records import Mark
from autograder.scoring.grades import ClassGrades
from autograder.scoring.mark_rules import says_the_same


def with_group_rules(graded: ClassGrades, marks: list[Mark]) -> list[Mark]:
    """`graded` must be up to date if any of these marks names a group."""
    grades = {grade.student: grade for grade in graded.present}
    named = {mark.place for mark in marks}

    @cache
    def names_whole_group(question: str, slip: str) -> bool:
        shared = graded.scorer.group_mark(question, slip)
        return all(
            (student, question) in named
            for student, grade in grades.items()
            if _goes_with_group(grade.scores[question], slip, shared)
        )

    def ruled(mark: Mark) -> Mark:
        score = grades[mark.student].scores.get(mark.question) if mark.student in grades else None
        if score is None or not set(score.lineage) <= set(mark.replaces):
            return replace(mark, group="")
        was_override = score.mark is not None and bool(score.mark.reason)
        if not was_override and names_whole_group(mark.question, mark.group):
            return mark
        return _on_its_own(mark, graded.scorer.group_mark(mark.question, mark.group))

    return [ruled(mark) if mark.group else mark for mark in marks]


def _goes_with_group(score: Score, slip: str, shared: Mark | None) -> bool:
    """Whether the page shows this student among those who have just what the slip gets."""
    if score.result is None or score.result.slip != slip or score.rivals:
        return False
    if score.mark is None or not score.mark.id:  # they have no mark of their own
        return True
    if shared is None:
        return score.mark.is_empty
    return not score.stale and says_the_same(score.mark, shared)


def _on_its_own(mark: Mark, shared: Mark | None) -> Mark:
    """A mark for one student alone. Clearing such a mark gives them their group's again."""
    if not mark.is_empty or shared is None or shared.is_empty:
        return replace(mark, group="")
    return replace(
        mark,
        group="",
        basis=replace(mark.basis, possible=shared.basis.possible),
        score=shared.score,
        comment=shared.comment,
        marker=shared.marker,
        taken_by=mark.marker,
    )
