"""Moodle: a folder for each student, and a worksheet. That may be translated, so we go by shape."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.errors import UserError
from autograder.lms.columns import Column, parse_maximum
from autograder.lms.interface import FEEDBACK_PAGE, HandInDetails, Listing, Lms, OwnedFile
from autograder.records.work import Submission
from autograder.tables.identity import PersonColumns, RosterRow, name_form
from autograder.tables.sheets import Row, Table, parse_number

PREFIX = re.compile(r"[^/]*?_\d+_assignsubmission_(?:file|onlinetext)(?:_?/|_)")
PARTICIPANT = re.compile(r"\D{3,}(\d+)")
MODIFIED = re.compile(r"'?-$|(?=.*\d{4}).*\d[:.]\d\d")
EXTENSION = re.compile(r"extension granted until:? *(.*?\d:\d\d(?:\s*[ap]m)?|)", re.I)
TIME_FORMATS = [
    f"%A, {day}, {clock}" for day in ("%d %B %Y", "%B %d, %Y") for clock in ("%I:%M %p", "%H:%M")
]


class Moodle(Lms):
    name = "moodle"
    pattern = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z].*")
    keys_are_ids = False
    takes_feedback = True
    about_uploading = (
        "Upload upload.csv before feedback.zip. Before any later upload, download the worksheet "
        "again and grade again."
    )

    def owned_files(self, listing: Listing) -> list[OwnedFile]:
        owned = []
        for path, short_name, match in self.matches(listing.names):
            name, own = match["name"], PREFIX.sub("", short_name, count=1)
            key = match["number"] or name  # the default group has no number
            owned.append(OwnedFile(path, short_name, key, f"{name}_{key}", name, own))
        return owned

    def columns(self, table: Table) -> list[Column] | None:
        """The column before "Maximum Grade", which is the last that repeats one number."""
        rows = [row for _, row in _participants(table)]
        if len(rows) * 2 < len(table.rows) or not rows:
            return None
        if table.columns({"gradecanbechanged"}) and table.columns({"scale"}):
            raise UserError(
                f"{table.path} is graded on a scale. Set the grade type to Point in Moodle."
            )
        grade, maximum = table.column("grade"), table.column("maximumgrade")
        if grade is None or maximum is None or not table.columns({"identifier"}):
            shaped = [i for i in range(3, len(table.headings) - 2) if _is_maximum(rows, i)]
            if not shaped:
                return None
            grade, maximum = shaped[-1] - 1, shaped[-1]
        if len({parse_maximum(row.cells[maximum]) for row in rows}) > 1:
            raise UserError(f"The rows of {table.path} differ in their maximum. Download it again.")
        header = table.header.cells[grade]
        return [Column(grade, header, header, rows[0].cells[maximum])]

    def roster_rows(self, table: Table, column: Column) -> list[RosterRow]:
        if table.columns({"maximumgrade"}):
            person = PersonColumns.of(table)
        else:
            # In translation, the name and ids lie before the status (blind marking has neither),
            # and a group lies before the grade or before its marker.
            status = min(table.columns({"status"}), default=column.index - 1)
            groups = list(range(max(2, column.index - 2), column.index))
            person = PersonColumns([0, *range(2, status)], [1] if status > 1 else [], groups)
        return [person.roster_row(row, number) for number, row in _participants(table)]

    def rows_of(self, submission: Submission, by_key: list[RosterRow]) -> list[RosterRow]:
        """A group's number is no participant's, though older Moodles add the member to its name."""
        name = name_form(submission.name)
        return [one for one in by_key if one.name and name.endswith(name_form(one.name))]

    def hand_in_details(self, table: Table, row: Row) -> HandInDetails:
        """From an English worksheet only."""
        cells = dict(zip(table.headings, row.cells, strict=False))
        status = cells.get("status", "").lower()
        extension = EXTENSION.search(status)
        own_due = extension[1] if extension else cells.get("duedate", "")
        submitted, due = _time(cells.get("lastmodifiedsubmission", "")), _time(own_due)
        has_work = _has_work(status, submitted)
        if due is None and (extension or re.search(r"\d", own_due)):
            submitted = None  # nobody is penalised against a deadline that we cannot read
        return HandInDetails(submitted, due, status.startswith("draft"), has_work)

    def upload_columns(self, table: Table, column: Column) -> list[int]:
        """Up to "Last modified (grade)". Feedback comes after it, and would undo live comments."""
        last = table.column("lastmodifiedgrade")
        if last is None:  # In translation, it is the second column of dates after the grade.
            rows = [row for _, row in _participants(table)]
            after = range(column.index + 2, len(table.headings))
            dates = [i for i in after if all(MODIFIED.match(row.cells[i]) for row in rows)]
            last = dates[1] if len(dates) > 1 else after[-1]
        return list(range(last + 1))

    def feedback_name(self, submission: Submission, graded_file: str) -> str | None:
        prefixes = (PREFIX.search(file) for file in submission.files)
        return next((prefix[0] + FEEDBACK_PAGE for prefix in prefixes if prefix), None)


def _participants(table: Table) -> list[tuple[str, Row]]:
    """Each participant's number and row. A row that a spreadsheet added has no number."""
    column = table.column("identifier") or 0
    found = ((PARTICIPANT.fullmatch(row.cells[column]), row) for row in table.rows)
    return [(match[1], row) for match, row in found if match]


def _is_maximum(rows: list[Row], index: int) -> bool:
    first = rows[0].cells[index]
    return (
        parse_maximum(first) is not None
        and all(
            row.cells[index] == first
            and (not row.cells[index - 1] or parse_number(row.cells[index - 1]) is not None)
            and row.cells[index + 1][:1].isalpha()  # a workflow state, or whether it can be changed
            and any(MODIFIED.match(cell) for cell in row.cells[index + 2 :])
            for row in rows
        )
    )


def _has_work(status: str, submitted: datetime | None) -> bool | None:
    """A draft or a reopened attempt may have files or not."""
    if status.startswith("no submission"):
        return False
    return True if submitted and status.startswith("submitted") else None


def _time(text: str) -> datetime | None:
    for spelling in TIME_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, spelling)
    return None
