"""Say which rubric item is which, through the instructor's edits and the markers'.

Two items are the same only if they have the same text, or the same id in the lesson, or if a marker
has said that one is the other reworded. Marks name items by an id that the folder gives once.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from autograder.edition import Handout, Question, RetiredItem, RubricItem
from autograder.files import digest
from autograder.records.mark_records import RubricEdit


def with_item_ids(
    questions: list[Question], earlier: list[Question], history: Sequence[Handout] = ()
) -> list[Question]:
    """The course's questions, with the ids that the folder gave their items in `earlier`.

    The editions in `history` may link two wordings by an id, though the folder never saw it.
    """
    known = {question.name: every_item(question) for question in earlier}
    named: dict[str, dict[str, str]] = defaultdict(dict)  # by question, the id of each wording
    for question in (question for handout in history for question in handout.questions):
        named[question.name] |= {item.text: item.id for item in question.rubric if item.id}
    return [_with_ids(q, known.get(q.name, []), named[q.name]) for q in questions]


def every_item(question: Question) -> list[RubricItem]:
    """Today's items, and then those that the rubric once had."""
    return [*question.rubric, *(retired.item for retired in question.retired)]


def _with_ids(question: Question, known: list[RubricItem], named: dict[str, str]) -> Question:
    def had_same_id(new: RubricItem, old: RubricItem) -> bool:
        return (new.author_id or named.get(new.text)) == named.get(old.text, old.id)

    # An item that comes straight from the lesson has its author's id, if any, in `id`.
    items = [
        item if item in known else replace(item, author_id=item.id) for item in question.rubric
    ]
    ids: dict[int, str] = {}  # by place in the rubric
    for is_same in (_has_same_id, _has_same_text, had_same_id):
        for place, item in enumerate(items):
            for old in known:
                if place not in ids and old.id not in ids.values() and is_same(item, old):
                    ids[place] = old.id
    taken = {old.id for old in known}
    rubric = []
    for place, item in enumerate(items):
        given = ids.get(place) or _new_id(item.text, taken)
        taken.add(given)
        rubric.append(replace(item, id=given))
    retired = [RetiredItem(old) for old in known if old.id not in ids.values()]
    return replace(question, rubric=rubric, retired=retired)


def _has_same_id(new: RubricItem, old: RubricItem) -> bool:
    """An author may also name an item by the id that a folder gave it."""
    return new.author_id == (old.author_id or old.id)


def _has_same_text(new: RubricItem, old: RubricItem) -> bool:
    return new.text.split() == old.text.split()


def _new_id(text: str, taken: set[str]) -> str:
    """It follows from the text, so that two copies of a folder give a new item the same id."""
    made = digest(text)[:8]
    while made in taken:
        made = digest(made)[:8]
    return made


def with_edits(question: Question, edits: list[RubricEdit]) -> Question:
    """A question with the markers' edits to its rubric. They never change what it is worth."""
    own = [edit for edit in edits if edit.question == question.name]
    return _EditedRubric(question, own).question() if own else question


def changes_in(edit: RubricEdit) -> dict[str, Any]:
    """The fields that a `change` sets, with their new values."""
    seen = asdict(edit.seen) if edit.seen else {}
    return {key: new for key, new in asdict(edit.item).items() if new != seen.get(key)}


class _EditedRubric:
    """Plays the markers' edits over the course's rubric, oldest first."""

    def __init__(self, question: Question, edits: list[RubricEdit]) -> None:
        self._question = question
        self._items = {item.id: item for item in every_item(question)}
        self._from_course = [item.id for item in question.rubric]
        self._in_use = list(self._from_course)
        # Only the latest word on what became of an item holds.
        fates = {edit.item.id: edit for edit in edits if edit.kind != "change"}
        self._removed = {item for item, edit in fates.items() if edit.kind == "remove"}
        self._same = [
            {item, edit.successor} for item, edit in fates.items() if edit.kind == "reword"
        ]
        for edit in edits:
            if edit.kind == "change":
                self._change(edit)
                self._join_twins()

    def question(self) -> Question:
        retired = [
            RetiredItem(item, self._successor(item.id), item.id in self._removed)
            for item in self._items.values()
            if item.id not in self._in_use
        ]
        rubric = [self._items[item] for item in self._in_use]
        return replace(self._question, rubric=rubric, retired=retired)

    def _change(self, edit: RubricEdit) -> None:
        edited = edit.item.id
        if edit.seen is None and edited not in self._items:
            self._items[edited] = edit.item
            if edited not in self._removed:
                self._in_use.append(edited)
        elif edit.seen and (there := self._items.get(self._successor(edited) or edited)):
            # What the instructor has changed since is no longer as the marker saw it, and stays.
            changes = {
                key: new
                for key, new in changes_in(edit).items()
                if getattr(there, key) == getattr(edit.seen, key)
            }
            self._items[there.id] = replace(there, **changes)

    def _join_twins(self) -> None:
        """An item that a marker added or reworded may have the very text of one that is in use."""
        for item in self._items.values():
            twins = [one for one in self._in_use if _has_same_text(item, self._items[one])]
            if item.id not in self._from_course and twins and twins[0] != item.id:
                self._same.append({item.id, twins[0]})
                self._in_use = [one for one in self._in_use if one != item.id]

    def _successor(self, item: str) -> str:
        """The item in use that is the same as this one, through any number of rewordings."""
        reached = [item]
        for one in reached:
            if one in self._in_use:
                return one
            for pair in self._same:
                if one in pair:
                    reached += pair.difference(reached)
        return ""
