"""Check and save what markers send, from the page or from a file."""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import asdict

from autograder.edition import Question
from autograder.errors import UserError
from autograder.marking.group_marks import with_group_rules
from autograder.records.mark_records import Mark, RubricEdit
from autograder.scoring.grades import ClassGrades
from autograder.scoring.mark_rules import adds_nothing
from autograder.scoring.merging import standing_marks
from autograder.store.database import Store
from autograder.store.rubrics import changes_in, with_edits
from autograder.wording import number

MAX_TEXT = 20_000  # characters in a comment, a reason or a rubric item


class Changes(Struct, frozen=True):
    marks: list[Mark] = []
    items: list[RubricEdit] = []


@dataclass(frozen=True)
class Saved:
    marks: list[Mark]  # those that the folder did not have
    items: list[RubricEdit]  # the same, for edits to rubrics
    refused_items: list[RubricEdit]


def save_changes(store: Store, graded: ClassGrades, changes: Changes) -> Saved:
    """Add every new mark to the history. Call it in the transaction in which `graded` was read."""
    for mark in changes.marks:
        _check(mark)
    known_edits = {edit.id for edit in store.rubric_edits()}
    edits = [edit for edit in changes.items if edit.id not in known_edits]
    refused = [edit for edit in edits if not _save_item(store, graded, edit)]
    known = {(mark.place, mark.id) for mark in store.mark_history()}
    sent = {(mark.place, mark.id): mark for mark in changes.marks}
    marks = with_group_rules(graded, [mark for key, mark in sent.items() if key not in known])
    store.add_marks(marks)
    return Saved(marks, [edit for edit in edits if edit not in refused], refused)


def clashes_with(store: Store, marks: list[Mark]) -> list[Mark]:
    """The marks that others gave to the same answers, unseen by whoever gave these."""
    places = {mark.place for mark in marks}
    standing = standing_marks(mark for mark in store.mark_history() if mark.place in places)
    return [
        other
        for mark in marks
        if mark.id in [one.id for one in standing[mark.place]]
        for other in standing[mark.place]
        if other.basis.answer == mark.basis.answer
        and not (adds_nothing(other, mark) or adds_nothing(mark, other))
    ]


def _check(mark: Mark) -> None:
    in_range = all(0 <= points <= mark.basis.possible for points in (mark.score or 0, mark.base))
    if not mark.id or mark.id in mark.replaces or not in_range:
        raise UserError(f"A mark needs an id, and a score from 0 to {number(mark.basis.possible)}.")
    if max(len(mark.comment), len(mark.reason)) > MAX_TEXT:
        raise UserError(f"A comment or a reason holds at most {MAX_TEXT:,} characters.")


def _save_item(store: Store, graded: ClassGrades, edit: RubricEdit) -> bool:
    """Save an edit, unless another has changed the same item since its marker saw it."""
    item = edit.item
    question = next((q for q in graded.edition.questions if q.name == edit.question), None)
    if question is None or not question.written:
        raise UserError(f"There is no written question called {edit.question!r} here.")
    size = len(item.text + item.hint + item.note)
    if not (item.id and 0 < size <= MAX_TEXT and abs(item.points) < 1e6):
        raise UserError(f"A rubric item needs points, and up to {MAX_TEXT:,} characters of text.")
    if takes_effect := _shows_in(with_edits(question, [*store.rubric_edits(), edit]), edit):
        store.add_rubric_edit(edit)
    return takes_effect


def _shows_in(edited: Question, edit: RubricEdit) -> bool:
    retired = {one.item.id: one for one in edited.retired}.get(edit.item.id)
    if edit.kind != "change":
        return retired is not None and (edit.kind != "reword" or bool(retired.successor))
    in_use = retired.successor if retired else edit.item.id
    item = next((item for item in edited.rubric if item.id == in_use), None)
    if item is None:
        return False
    if edit.seen is None:  # somebody may have added an item with the same text already
        return item.points == edit.item.points
    return changes_in(edit).items() <= asdict(item).items()
