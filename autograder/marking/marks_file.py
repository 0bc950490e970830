"""Write the marks file: a CSV for markers who prefer a spreadsheet. marks_reader.py reads it."""

import re
from pathlib import Path

from autograder.errors import UserError
from autograder.files import replace_file
from autograder.marking.marks_reader import read_marks_file
from autograder.marking.marks_rows import (
    HEADER,
    Ref,
    Slot,
    dispute_in_words,
    mark_code,
    rubric_codes,
    slots_of,
)
from autograder.records.mark_records import WHOLE, WHOLE_NAME
from autograder.records.work import PICTURE_LINK
from autograder.scoring.grades import ClassGrades, read_grades
from autograder.store.database import Store
from autograder.tables.sheets import csv_text

LONGEST_ANSWER = 30_000  # a spreadsheet's cell holds 32,767 characters


def export_marks(store: Store, path: Path) -> int:
    """Write a row for each answer that needs a person or has a mark. Returns how many."""
    graded, edits = read_grades(store), store.rubric_edits()
    _refuse_to_lose(path, store, graded)
    rows = [
        _row(graded, slot, _ref(place, slot, rubric_codes(edits, slot.question)[-1]))
        for place, slot in slots_of(graded).items()
        if slot.score.mark or _needs_person(graded, slot)
    ]
    try:
        replace_file(path, csv_text([HEADER, *rows]).encode("utf-8-sig"))  # Excel needs the BOM
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Name another file.") from error
    return len(rows)


def _needs_person(graded: ClassGrades, slot: Slot) -> bool:
    if slot.grade.student not in graded.works:
        return slot.question == WHOLE
    return slot.question != WHOLE and slot.score.score is None


def _ref(place: str, slot: Slot, rubric: str) -> Ref:
    score, mark = slot.score, slot.mark
    mark_id = score.mark.id if score.mark and not (score.stale or score.disputed) else ""
    return Ref(
        place=place,
        answer=slot.answer_code(),
        mark=mark_code(mark),
        earlier_ids=[one for one in score.lineage if one != mark_id],
        mark_id=mark_id,
        items=[] if mark.base else mark.items,  # items say nothing without the score below them
        rubric=rubric,
    )


def _row(graded: ClassGrades, slot: Slot, ref: Ref) -> list[str | float | None]:
    mark = slot.mark
    answer = "\n".join([*_remarks(graded, slot), _answer(graded, slot)])
    return [
        mark.student,
        mark.question or WHOLE_NAME,
        mark.score,
        slot.score.possible,
        mark.comment,
        mark.reason,
        answer[:LONGEST_ANSWER],
        str(ref),
        mark.marker,
    ]


def _answer(graded: ClassGrades, slot: Slot) -> str:
    if slot.question == WHOLE:
        return "" if slot.grade.student in graded.works else slot.grade.reason
    if slot.score.answer is None:
        return "(Not found. Open the notebook.)"
    return re.sub(PICTURE_LINK, "(A picture: see `autograder review`.)", slot.score.answer)


def _remarks(graded: ClassGrades, slot: Slot) -> list[str]:
    """What a marker must know beside the answer, and that no column holds."""
    score, remarks = slot.score, []
    if score.disputed:
        remarks.append(f"(Disputed: {dispute_in_words(score)}. A score here settles it.)")
    if score.result is None and graded.students[slot.grade.student].contents.own_documents:
        remarks.append("(Other files were handed in too: see `autograder review`.)")
    return remarks


def _refuse_to_lose(path: Path, store: Store, graded: ClassGrades) -> None:
    if not path.is_file() or path.stat().st_size == 0:
        return
    try:
        changes, warnings = read_marks_file(path, store, graded)
    except UserError as error:
        raise UserError(
            f"{path} is there already, and holds something else. Name a new file."
        ) from error
    if changes.marks or warnings:
        raise UserError(f"{path} holds marks that are not saved. Import it, or name a new file.")
