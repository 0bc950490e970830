"""What people decided: marks, changes to rubrics, and choices of notebook."""

from typing import Literal

from msgspec import Struct

from autograder.edition import RubricItem

WHOLE = ""  # in place of a question's name: the whole submission
WHOLE_NAME = "(total)"  # what a spreadsheet shows in place of WHOLE
Place = tuple[str, str]  # a student and a question


class NotebookChoice(Struct, frozen=True):
    """A person's choice of notebook. It covers only the files that it was made among."""

    file: str
    among: str  # the submission's digest


class MarkedOn(Struct, frozen=True):
    """What a marker had in front of them. A mark stands until this changes."""

    answer: str  # a digest of the answer, or of the submission where there is no answer to show
    possible: float
    work: str = ""  # a digest of the notebook's cells or, for a written answer, of all the files
    credit: float | None = None  # the automatic verdict
    rubric: list[str] = []  # the ids of its items
    cases: str = ""  # a digest of the Otter cases that failed


class Mark(Struct, frozen=True):
    """A person's word on one answer, or on a whole submission."""

    student: str
    question: str
    basis: MarkedOn
    score: float | None = None  # in points; None leaves the score alone, as for a bare comment
    items: list[str] = []  # ids of rubric items; with any, the score follows their points
    comment: str = ""  # for the student
    reason: str = ""  # for the staff: why a score was overridden
    group: str = ""  # a `Result.slip`, if it is meant for everyone who makes that slip
    marker: str = ""
    time: str = ""  # ISO 8601
    id: str = ""
    replaces: list[str] = []  # the ids of the earlier marks that its marker knew of
    base: float = 0.0  # a typed score, from which `items` then took points off
    taken_by: str = ""  # who kept this mark, or chose it over a rival, without changing it
    draft: str = ""  # the id of this same mark as it was saved at a pause in typing
    # Format 2 let the earlier of two rival marks count. The later one names it here.
    yields_to: str = ""

    @property
    def place(self) -> Place:
        return self.student, self.question

    @property
    def lineage(self) -> list[str]:
        return [*self.replaces, self.id]

    @property
    def is_empty(self) -> bool:
        return self.score is None and not self.comment


class RubricEdit(Struct, frozen=True):
    """A marker's decision about a rubric item.

    `change` sets what differs from `seen`, or without `seen` adds the item. `remove` says that the
    item is gone, `reword` that it lives on as the item `successor`, and `reopen` takes either back.
    """

    id: str
    question: str
    item: RubricItem
    seen: RubricItem | None = None
    kind: Literal["change", "remove", "reword", "reopen"] = "change"
    successor: str = ""
