"""The question that the marking page asks when a rubric has lost one item and gained another."""

from difflib import SequenceMatcher

from msgspec import Struct

from autograder.edition import Question, RetiredItem, RubricItem
from autograder.records.grade_records import Score
from autograder.scoring.mark_rules import unseen_items


class Rewording(Struct):
    """An item that the course's rubric has lost, and what may have become of it."""

    retired: RetiredItem
    candidates: list[RubricItem]  # the most alike first; none once the matter is decided
    waiting: int  # answers whose marks have the item


def rewordings(question: Question, in_course: Question, scores: list[Score]) -> list[Rewording]:
    """`in_course` is the question before the markers' edits."""
    lost = {retired.item.id for retired in in_course.retired}
    found = [_about(one, question, scores) for one in question.retired if one.item.id in lost]
    return [one for one in found if one.candidates or not one.retired.is_undecided]


def _about(retired: RetiredItem, question: Question, scores: list[Score]) -> Rewording:
    old = retired.item
    marks = [
        mark
        for score in scores
        for mark in [score.mark, *score.rivals]
        if retired.is_undecided and mark and old.id in [*mark.basis.rubric, *mark.items]
    ]
    unseen = {item.id: item for mark in marks for item in unseen_items(mark, question)}
    candidates = sorted(
        unseen.values(), key=lambda new: -SequenceMatcher(None, old.text, new.text).ratio()
    )
    return Rewording(retired, candidates, len({m.student for m in marks if old.id in m.items}))
