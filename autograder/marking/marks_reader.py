"""Read a marks file back.

A row holds a mark in one of two ways. Either a marker has typed into it, or it is as it was
exported, from a copy of the folder in which somebody marked. Its `ref` tells which.
"""

from pathlib import Path

from msgspec.structs import replace

from autograder.files import digest
from autograder.marking.marks_rows import (
    HEADER,
    Ref,
    Slot,
    mark_code,
    parse_ref,
    place_code,
    rubric_codes,
    slots_of,
)
from autograder.marking.saving import Changes
from autograder.records.mark_records import WHOLE, WHOLE_NAME, Mark
from autograder.scoring.grades import ClassGrades
from autograder.scoring.mark_rules import points_of, with_todays_items
from autograder.scoring.merging import lineage_of, now
from autograder.store.database import Store
from autograder.store.format_1 import upgraded_ref
from autograder.tables.identity import id_form
from autograder.tables.sheets import Row, Table, format_number, from_text, parse_number, read_table
from autograder.wording import notice

Cells = dict[str, str]  # by the name of their column


def read_marks_file(path: Path, store: Store, graded: ClassGrades) -> tuple[Changes, list[str]]:
    """The marks that this folder has not seen, and a warning for each kind that cannot be saved."""
    table = read_table(path, HEADER)
    columns = {name: index for name in HEADER if (index := table.column(name)) is not None}
    if not {"ref", "score"} <= columns.keys():
        problem = "the columns ref and score are needed. Start from an exported marks file"
        raise table.error(table.header, problem)
    reader = _RowReader(table, store, graded, path.stem)
    for row in table.rows:
        reader.read(row, {name: from_text(row.cells[index]) for name, index in columns.items()})
    return Changes(list(reader.marks.values())), reader.warnings()


class _RowReader:
    def __init__(self, table: Table, store: Store, graded: ClassGrades, marker: str) -> None:
        """`marker` signs the rows that name nobody."""
        self._table, self._marker = table, marker
        self._slots, self._edits = slots_of(graded), store.rubric_edits()
        self._known = {(mark.place, mark.id) for mark in store.mark_history()}
        self._marked = {place for place, slot in self._slots.items() if slot.score.lineage}
        self._questions = {question.name: question for question in graded.questions}
        self._students = {id_form(student) for student in graded.students}
        self._not_graded = {
            place: student
            for student in [*graded.students, *graded.departed]
            for name in [WHOLE, *(question.name for question in graded.edition.questions)]
            if (place := place_code(graded, student, name)) not in self._slots
        }
        self._departed = graded.departed
        self.marks: dict[str, Mark] = {}  # by the code of their place
        self._skipped: dict[tuple[str, str], list[str]] = {}  # by cause and advice

    def warnings(self) -> list[str]:
        return [
            line
            for (cause, advice), rows in self._skipped.items()
            for line in notice(f"Not saved, as {cause}", rows, advice, whole=True)
        ]

    def read(self, row: Row, cells: Cells) -> None:
        ref = parse_ref(upgraded_ref(cells["ref"].lower(), self._marked))
        is_blank = not (cells["score"] or cells.get("comment") or cells.get("reason"))
        may_clear_a_mark = ref is not None and ref.earlier_ids and ref.place in self._slots
        if is_blank and not may_clear_a_mark:
            return
        if ref and ref.place in self._not_graded:
            self._skip_not_graded(row, self._not_graded[ref.place])
        elif ref and ref.place in self._slots:
            self._check_place(row, cells, self._slots[ref.place])
            self._read_mark(row, cells, ref, self._slots[ref.place])
        else:
            problem = "its ref names no answer in this folder. Delete the row, or export again"
            raise self._table.error(row, problem)

    def _skip(self, row: Row, whose: str, cause: str, advice: str = "") -> None:
        self._skipped.setdefault((cause, advice), []).append(f"line {row.line}, {whose}")

    def _skip_not_graded(self, row: Row, student: str) -> None:
        if student in self._departed:
            advice = "Grade with their download too, and import this file again."
            self._skip(row, student, "the student is not in the download", advice)
        else:
            self._skip(row, student, "the question is left out of the total")

    def _check_place(self, row: Row, cells: Cells, slot: Slot) -> None:
        """A spreadsheet may mangle an id, so only another student's is a contradiction."""
        student, question = id_form(cells.get("student", "")), slot.question or WHOLE_NAME
        other_student = student in self._students and student != id_form(slot.grade.student)
        if other_student or (cells.get("question") or question).lower() != question.lower():
            raise self._table.error(row, f"its ref is for {slot.name}. Sort whole rows only")

    def _read_mark(self, row: Row, cells: Cells, ref: Ref, slot: Slot) -> None:
        mark = self._as_written(row, cells, slot)
        is_typed = mark_code(mark) != ref.mark
        if is_typed:
            # The id follows from the row, so that a second import of it finds nothing new.
            own_id = digest(mark_code(mark), cells["ref"].lower())[:8]
            mark = self._typed(replace(mark, id=own_id), ref, slot)
        else:
            mark = self._from_copy(mark, ref, slot)
        is_known = not mark.id or mark.id in slot.score.lineage
        is_as_here = slot.is_answer_of(ref) and mark_code(mark) == mark_code(slot.mark)
        if is_known or is_as_here or (mark.place, mark.id) in self._known:
            return
        if is_typed and mark.score is None:
            if mark.comment or mark.reason:
                self._skip(row, slot.name, "the score is blank")
        elif not slot.is_answer_of(ref):
            advice = "Export to a new file, and mark them there."
            self._skip(row, slot.name, "the answer or its points changed", advice)
        elif not 0 <= (mark.score or 0) <= slot.score.possible:
            limit = format_number(slot.score.possible)
            raise self._table.error(row, f"the score must be from 0 to {limit}")
        elif self.marks.setdefault(ref.place, mark).id != mark.id:
            raise self._table.error(row, f"there is another mark for {slot.name} above. Keep one")

    def _as_written(self, row: Row, cells: Cells, slot: Slot) -> Mark:
        """What the row's cells say. A column that was deleted changes nothing."""
        score = parse_number(cells["score"])
        if cells["score"] and score is None:
            raise self._table.error(row, f'the score "{cells["score"]}" is not a number')
        return Mark(
            slot.grade.student,
            slot.question,
            slot.score.basis,
            score,
            comment=cells.get("comment", slot.mark.comment),
            reason=cells.get("reason", slot.mark.reason),
            marker=cells.get("marker") or self._marker,
            time=now(),
        )

    def _from_copy(self, mark: Mark, ref: Ref, slot: Slot) -> Mark:
        """The mark that a row was exported with. It keeps its items if they mean the same here."""
        mark = replace(mark, id=ref.mark_id, replaces=ref.earlier_ids)
        if not ref.items or slot.question not in self._questions:
            return mark
        question = self._questions[slot.question]
        with_items = with_todays_items(replace(mark, items=ref.items), question)
        points = points_of(with_items, question)
        # If this folder has every edit that the copy had, other points are this folder's decision.
        has_its_edits = ref.rubric in rubric_codes(self._edits, slot.question)
        fits = points is not None and (points == mark.score or has_its_edits)
        return with_items if fits else mark

    def _typed(self, mark: Mark, ref: Ref, slot: Slot) -> Mark:
        """A mark that was typed into a row. It replaces only the marks that the row showed."""
        mark = replace(mark, replaces=ref.lineage)
        here = slot.mark
        # The score that was exported may be another than today's, if a rubric item has changed.
        keeps_score = mark_code(replace(here, score=mark.score)) == ref.mark
        showed_it = mark_code(here) == ref.mark or (keeps_score and ref.mark_id == here.id)
        if here.is_empty or not showed_it:
            return mark
        unlisted = [one for one in lineage_of([here]) if one not in ref.lineage]
        mark = replace(mark, replaces=[*ref.lineage, *unlisted])
        if mark.marker == here.marker:  # that name came with the export
            mark = replace(mark, marker=self._marker)
        return replace(mark, items=here.items, base=here.base) if keeps_score else mark
