"""What we ask of an LMS. The defaults are those of a plain roster."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from autograder.lms.columns import Column
from autograder.records.work import Person, Submission
from autograder.tables.identity import PersonColumns, RosterRow
from autograder.tables.sheets import Row, Table

FEEDBACK_PAGE = "feedback.html"
OUR_STAMP = b"<!-- autograder "  # begins the stamp that ends each page of ours


@dataclass(frozen=True, slots=True)
class Listing:
    """The files of a download."""

    names: list[str]
    read: Callable[[str], bytes]  # gives nothing for a file that cannot be read
    seen: set[str]  # the files that an LMS named in earlier runs
    forced: bool  # --layout names this LMS


@dataclass(frozen=True, slots=True)
class OwnedFile:
    """Whose one file is."""

    file: str  # empty for a student who is listed but has no file
    short_name: str  # without the folders and zips that wrap the download
    key: str  # what the gradebook may know the student by
    alias: str  # tells apart students with one key
    name: str = ""
    own_name: str = ""  # what the student called the file, if the LMS has changed that
    time: datetime | None = None
    attempt: float | None = None  # greater for a later attempt
    late: bool = False
    members: tuple[Person, ...] = ()
    origin: str = ""  # as in `Submission`, if that is not the alias
    guessed: bool = False
    fetched: bool = False


@dataclass(frozen=True, slots=True)
class HandInDetails:
    """What a roster says of the handing in. The times of an exported file have no zone."""

    submitted: datetime | None = None
    due: datetime | None = None
    draft: bool = False
    has_work: bool | None = None  # None if the roster does not say


class Lms:
    name = "plain"
    pattern: re.Pattern[str]  # of the file or folder that names the student
    key_headings: tuple[str, ...] = ()  # the importer knows students by any of these columns
    other_headings: tuple[str, ...] = ()  # of the columns that the importer needs besides
    keys_are_ids = True  # whether a download's keys mean anything outside this LMS
    keys_are_rows = True  # whether its own gradebook has them
    takes_feedback = False
    about_uploading = "Before any later upload, export the gradebook again and grade again."

    def owned_files(self, listing: Listing) -> list[OwnedFile]:
        """Nothing, if the download is not from this LMS."""
        return []

    def matches(self, names: list[str]) -> Iterator[tuple[str, str, re.Match[str]]]:
        """Each path with a part that fits `pattern`, and the path from that part on."""
        for name in names:
            parts = name.split("/")
            for depth, part in enumerate(parts):
                if match := self.pattern.fullmatch(part):
                    yield name, "/".join(parts[depth:]), match
                    break

    def attempt_order(self, submission: Submission) -> float | None:
        """Greater for a student's later attempt. None if the download does not say."""
        time = submission.submitted
        return datetime.fromisoformat(time).timestamp() if time else None

    def columns(self, table: Table) -> list[Column] | None:
        """The assignment columns, or None if the table is not this LMS's gradebook."""
        return None

    def roster_rows(self, table: Table, column: Column) -> list[RosterRow]:
        columns = (index for name in self.key_headings for index in table.columns({name}))
        key = next((i for i in columns if any(row.cells[i] for row in table.rows)), None)
        if key is None and self.key_headings and table.rows:
            problem = "the importer needs each student's Username. Export it again with that"
            raise table.error(table.header, problem)
        return PersonColumns.of(table).roster_rows(table, key)

    def rows_of(self, submission: Submission, by_key: list[RosterRow]) -> list[RosterRow]:
        """Of the rows of its own gradebook that have the submission's key, those that are its."""
        return by_key

    def advice(self, submission: Submission, rows: list[RosterRow], has_names: bool) -> str:
        """What the TA must do if the gradebook cannot say whose work this is."""
        return ""

    def hand_in_details(self, table: Table, row: Row) -> HandInDetails:
        return HandInDetails()

    def upload(self, table: Table, column: Column, rows: list[list[str]]) -> bytes:
        """The header and the filled rows, cut down to who each student is and our column."""
        return table.write(rows, self.upload_columns(table, column))

    def upload_columns(self, table: Table, column: Column) -> list[int]:
        person = PersonColumns.of(table)
        return sorted(
            {*person.ids, *person.names, *table.columns(self.other_headings), column.index}
        )

    def feedback_name(self, submission: Submission, graded_file: str) -> str | None:
        return None
