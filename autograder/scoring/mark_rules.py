"""When a mark still counts, and for how many points. page/marks.js repeats a few of these rules."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from autograder.edition import Question, RubricItem
from autograder.records.mark_records import Mark, MarkedOn
from autograder.records.results import Result


def add_up(points: Iterable[float]) -> float:
    return round(sum(points, 0.0), 6)


def is_for_same_work(mark: Mark, now: MarkedOn, automatic: float | None) -> bool:
    then = mark.basis
    if (then.answer, then.credit, then.cases) == (now.answer, now.credit, now.cases):
        return True
    # The notebook is the same, so our checks changed. That matters if they now give it more.
    better = (now.credit or 0) > (then.credit or 0) and (automatic or 0) > (mark.score or 0)
    return bool(then.work) and then.work == now.work and not better


def points_of(mark: Mark, question: Question) -> float | None:
    """What a mark's score is worth today, or None if the question has changed under it."""
    worth = {item.id: item.points for item in question.rubric}
    typed = mark.base if mark.items else mark.score
    if typed is None or not worth.keys() >= set(mark.items):
        return None
    # New rubric items add points of their own, and leave the meaning of a typed score alone.
    seen = add_up(worth.get(item, math.nan) for item in mark.basis.rubric)
    same_scale = mark.basis.possible in (question.points, seen)
    if typed and not (same_scale and 0 <= typed <= question.points):
        return None
    earned = add_up([typed, *(worth[item] for item in mark.items)])
    return min(max(earned, 0.0), question.points)


def with_todays_items(mark: Mark, question: Question) -> Mark:
    """A mark that names each reworded item by the id of its successor."""
    successors = {one.item.id: one.successor for one in question.retired if one.successor}
    if not successors:
        return mark

    def renamed(items: list[str]) -> list[str]:
        return list(dict.fromkeys(successors.get(item, item) for item in items))

    basis = replace(mark.basis, rubric=renamed(mark.basis.rubric))
    return replace(mark, items=renamed(mark.items), basis=basis)


def unseen_items(mark: Mark, question: Question) -> list[RubricItem]:
    """The items that came into the rubric after this mark. Any may be an older one reworded."""
    return [item for item in question.rubric if item.id not in mark.basis.rubric]


def awaits_rubric(mark: Mark, question: Question) -> bool:
    """Whether a mark has an item that is gone, and that may live on under other words."""
    undecided = {one.item.id for one in question.retired if one.is_undecided}
    return bool(undecided.intersection(mark.items)) and bool(unseen_items(mark, question))


def says_the_same(one: Mark, other: Mark) -> bool:
    """Marks with the same items agree, whatever those items were worth to each marker."""
    return _verdict(one) == _verdict(other) and one.comment.split() == other.comment.split()


def adds_nothing(one: Mark, to: Mark) -> bool:
    """Whether `to` says all that `one` does."""
    return one.is_empty or says_the_same(one, to if one.comment else replace(to, comment=""))


def _verdict(mark: Mark) -> tuple[float | None, set[str], str]:
    return mark.base if mark.items else mark.score, set(mark.items), mark.reason


def group_of(result: Result | None) -> str:
    """Equal for answers that are wrong in the same way. Empty for those that are not wrong."""
    if result is None or result.hold or result.credit >= 1:
        return ""
    if result.cases_digest and result.slip == result.cases_digest:
        return f"cases:{result.slip}"
    if result.mistake:
        return f"mistake:{result.mistake}"
    return f"outputs:{result.outputs or result.code}"
