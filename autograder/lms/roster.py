"""Who is in the class, by a gradebook export, a plain roster or the LMS's API."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime, timezone
from pathlib import Path

from autograder.edition import Handout
from autograder.errors import UserError
from autograder.lms.columns import Column, choose_column, roster_column
from autograder.lms.interface import HandInDetails, Lms
from autograder.lms.systems import SYSTEMS
from autograder.records.lms_records import Enrolled, LmsClass
from autograder.records.runs import SavedFile, Settings
from autograder.tables.identity import PERSON_HEADINGS, RosterRow
from autograder.tables.sheets import Row, Table, parse_table, read_table

NEVER = datetime(2999, 1, 1, tzinfo=timezone.utc)


@dataclass(frozen=True, slots=True)
class Roster:
    lms: Lms
    table: Table
    column: Column
    rows: list[RosterRow]
    enrolled: dict[RosterRow, Enrolled] = field(default_factory=dict)  # only from an API

    def cell(self, one: RosterRow) -> str:
        """What our column holds for this student now."""
        is_new = self.column.index >= len(self.table.headings)
        return "" if is_new else one.row.cells[self.column.index]

    def hand_in_details(self, rows: list[RosterRow]) -> HandInDetails:
        """For the authors of one submission. A group has the latest of its members' deadlines."""
        details = [self._details(one) for one in rows]
        dues = [one.due for one in details if one.due]
        handed_in = next((one for one in details if one.has_work), details[0])
        return replace(handed_in, due=max(dues, default=None))

    def _details(self, one: RosterRow) -> HandInDetails:
        if not self.enrolled:
            return self.lms.hand_in_details(self.table, one.row)
        student = self.enrolled[one]
        if student.due:
            return HandInDetails(due=datetime.fromisoformat(student.due), draft=student.draft)
        # Where the others have a deadline, this student's was lifted.
        is_lifted = student.work and any(other.due for other in self.enrolled.values())
        return HandInDetails(due=NEVER if is_lifted else None, draft=student.draft)


def find_roster(settings: Settings, handout: Handout, lms_class: LmsClass | None) -> Roster | None:
    if lms_class:
        return _listed_by_api(lms_class)
    if settings.gradebook:
        return _read_roster(settings.gradebook, settings.column, handout)
    return None


def _listed_by_api(lms_class: LmsClass) -> Roster:
    blank, title = Row(0, []), lms_class.title
    enrolled = {
        RosterRow(one.key, one.name, [one.login, one.email, one.number], [], blank): one
        for one in lms_class.students
    }
    table = Table(f"the class in {lms_class.lms.title()}", blank, [], [], ",", "utf_8")
    column = Column(0, title, title, str(lms_class.points))
    return Roster(SYSTEMS[lms_class.lms], table, column, list(enrolled), enrolled)


def _read_roster(gradebook: SavedFile, wanted: str, handout: Handout) -> Roster:
    table = parse_table(gradebook.name, gradebook.content, PERSON_HEADINGS)
    lms, columns = _system_of(table)
    if columns is None:
        column = roster_column(table, wanted, handout)
    else:
        column = choose_column(table, columns, wanted, handout)
    return Roster(lms, table, column, _with_unique_keys(_listed(lms, table, column)))


def read_students(path: Path) -> tuple[list[RosterRow], list[str]]:
    """Who is in a gradebook or a roster, each once, and any notices about how it was read."""
    table = read_table(path, PERSON_HEADINGS)
    lms, columns = _system_of(table)
    any_column = columns[0] if columns else Column(len(table.headings), "", "", None)
    students: list[RosterRow] = []
    first_rows: dict[str, RosterRow] = {}
    notices = list(table.notices)
    for one in _listed(lms, table, any_column):
        if (first := first_rows.setdefault(one.key, one)) is one:
            students.append(one)
            continue
        both = f"{path}: lines {first.row.line} and {one.row.line} both have {one.key}."
        # Without an id, two rows with one name may be namesakes.
        if one.key != one.name and (one.name, one.ids) == (first.name, first.ids):
            notices.append(f"{both} They count as one student.")
        else:
            students.append(one)
            notices.append(f"{both} They count as two students. If they are one, delete a line.")
    return _with_unique_keys(students), notices


def _system_of(table: Table) -> tuple[Lms, list[Column] | None]:
    """The LMS that exported the table, with its assignment columns. A plain roster has None."""
    # Moodle comes last, since its worksheet is known only by its shape.
    for lms in sorted(SYSTEMS.values(), key=lambda lms: lms.name == "moodle"):
        if (columns := lms.columns(table)) is not None:
            return lms, columns
    return Lms(), None


def _listed(lms: Lms, table: Table, column: Column) -> list[RosterRow]:
    rows = lms.roster_rows(table, column)
    if not rows:
        raise UserError(f"{table.path} lists no students. Export the whole class.")
    return rows


def _with_unique_keys(rows: list[RosterRow]) -> list[RosterRow]:
    uses = Counter(one.key for one in rows)
    return [one if uses[one.key] == 1 else replace(one, key=one.key_with_line) for one in rows]
