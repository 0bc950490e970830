"""The rows of a marks file: what can be marked, and the `ref` that ties a row to it."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from autograder.files import answer_digest, digest
from autograder.records.grade_records import Grade, Score
from autograder.records.mark_records import WHOLE, WHOLE_NAME, Mark, RubricEdit
from autograder.scoring.grades import ClassGrades, scores_of
from autograder.tables.sheets import format_number

HEADER = [
    "student",
    "question",
    "score",
    "possible",
    "comment",
    "reason",
    "answer",
    "ref",
    "marker",
]
# No spreadsheet takes this for a number or a date.
_REF = re.compile(
    r"ref_(?P<place>[0-9a-f]{12})_(?P<answer>[0-9a-f]{8})_(?P<mark>[0-9a-f]{8})"
    r"_(?P<ids>[0-9a-f.]*)_(?P<items>[0-9a-f.]*)(?:_(?P<rubric>[0-9a-f]{6}))?"
)


@dataclass(frozen=True, slots=True)
class Ref:
    """What a row was exported with. It tells what a marker has typed since, and what they saw."""

    place: str  # a code for the student and the question
    answer: str  # a code for the answer and its points
    mark: str  # a code for the score, the comment and the reason
    earlier_ids: list[str]  # of the marks that this row's mark replaced, or that do not count
    mark_id: str  # empty if the row had no mark of its own that counted
    items: list[str]
    rubric: str  # a code for the latest edit to the rubric; empty in a file of format 2

    @property
    def lineage(self) -> list[str]:
        return [*self.earlier_ids, self.mark_id] if self.mark_id else self.earlier_ids

    def __str__(self) -> str:
        ids, items = ".".join([*self.earlier_ids, self.mark_id]), ".".join(self.items)
        return f"ref_{self.place}_{self.answer}_{self.mark}_{ids}_{items}_{self.rubric}"


def parse_ref(text: str) -> Ref | None:
    if not (found := _REF.fullmatch(text)):
        return None
    *earlier_ids, mark_id = found["ids"].split(".")
    return Ref(
        place=found["place"],
        answer=found["answer"],
        mark=found["mark"],
        earlier_ids=earlier_ids,
        mark_id=mark_id,
        items=list(filter(None, found["items"].split("."))),
        rubric=found["rubric"] or "",
    )


@dataclass(frozen=True, slots=True)
class Slot:
    """Something that can be marked: one answer, or a whole submission."""

    grade: Grade
    question: str
    score: Score

    @property
    def name(self) -> str:
        return f"{self.grade.student} on {self.question or WHOLE_NAME}"

    @property
    def mark(self) -> Mark:
        """The one that counts, with today's points, or else an empty one."""
        mark = self.score.counted_mark or Mark(self.grade.student, self.question, self.score.basis)
        return mark if mark.score is None else replace(mark, score=self.score.score)

    def answer_code(self) -> str:
        return self._code_for(self.score.basis.answer)

    def is_answer_of(self, ref: Ref) -> bool:
        """Whether a row showed this answer. Format 2 knew a written one by its text alone."""
        if ref.answer == self.answer_code():
            return True
        is_written = self.score.result is None
        by_text = self._code_for(answer_digest(self.score.answer or ""))
        return not ref.rubric and is_written and ref.answer == by_text

    def _code_for(self, answer: str) -> str:
        return digest(answer, float(self.score.possible))[:8]


def slots_of(graded: ClassGrades) -> dict[str, Slot]:
    """By the code of their place, a question at a time across the class, as marking is done."""
    slots = [Slot(one, name, score) for one in graded.present for name, score in scores_of(one)]
    order = [*(question.name for question in graded.questions), WHOLE]
    slots.sort(key=lambda slot: order.index(slot.question))
    return {place_code(graded, slot.grade.student, slot.question): slot for slot in slots}


def place_code(graded: ClassGrades, student: str, question: str) -> str:
    return digest(graded.edition.name, student, question)[:12]


def mark_code(mark: Mark) -> str:
    """Equal for marks that look the same in a spreadsheet."""
    return digest(format_number(mark.score), mark.comment.split(), mark.reason.split())[:8]


def dispute_in_words(score: Score) -> str:
    """Each of the marks that differ, with its marker."""
    told = []
    for mark in filter(None, [score.mark, *score.rivals]):
        told.append(f"{format_number(mark.score) or 'no score'} by {mark.marker or '?'}")
    return "; ".join(told)


def rubric_codes(edits: list[RubricEdit], question: str) -> list[str]:
    """A code for each state that markers' edits have given a question's rubric, oldest first."""
    ids = ["", *(edit.id for edit in edits if edit.question == question)]
    return [digest(one)[:6] for one in ids]
