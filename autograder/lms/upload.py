"""Make upload.csv. It has our column, and only the rows that the gradebook's export still lacks.

An export serves one upload. After that it is out of date: a second file that was made from it would
undo what others have changed in the LMS, and Moodle would skip its rows. So if an earlier file may
have been uploaded, and the export does not show that, there is soon no new file.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from autograder.lms.columns import parse_maximum
from autograder.lms.roster import Roster
from autograder.records.lms_records import Offered, Posted
from autograder.tables.identity import RosterRow, name_form
from autograder.tables.sheets import heading, parse_number
from autograder.wording import label, notice, number

# Any other word may be an excusal in some language, so it stays.
UNGRADED = re.compile(r"'?-?|(needs (grading|marking)|in progress|ready to post)\b.*", re.I)
DECIMAL = re.compile(r"\d+([.,])\d\d?")
# Every upload comes some minutes after its export. For as long, a TA may look at the file and run
# again without being asked.
TRUSTED_SECONDS = 15 * 60
MAY_BE_UPLOADED = (
    "If you have uploaded an earlier upload.csv since that export, do not upload this one. "
    "Export the gradebook again, and grade again."
)


def why_kept(roster: Roster, one: RosterRow) -> str:
    """A sentence if the student's cell must stay as it is, as for an excusal."""
    if roster.enrolled:
        return "The LMS has them as excused." if roster.enrolled[one].excused else ""
    cell, locks = roster.cell(one), roster.table.columns({"gradecanbechanged"})
    if parse_maximum(cell) is None and not UNGRADED.fullmatch(cell):
        return f"The gradebook says {cell}."
    is_locked = any(heading(one.row.cells[lock]) == "no" for lock in locks)
    return "The gradebook says that the grade is locked." if is_locked else ""


def same_points(one: float | None, other: float | None) -> bool:
    """To the two decimals that an LMS shows. None is no grade."""
    if one is None or other is None:
        return one is other
    return abs(one - other) < 0.00501


def _is_among(held: float | None, grades: Iterable[float | None]) -> bool:
    return any(same_points(held, one) for one in grades)


class Upload:
    """`offer` each final grade. `offered` is then what the folder must remember."""

    def __init__(
        self, roster: Roster, offered: Mapping[str, Offered], posted: Iterable[Posted]
    ) -> None:
        self._roster = roster
        self._posted: dict[str, list[Posted]] = defaultdict(list)  # by student
        for record in posted:
            self._posted[record.student].append(record)
        self._points: dict[RosterRow, float] = {}
        self._there_already = 0
        self._changed_by_others: list[str] = []
        self._rows = {
            one: offered.get(self._name(one), Offered(self._held(one))) for one in roster.rows
        }
        by_file = defaultdict(list)
        for one, row in self._rows.items():
            if row.unconfirmed:
                by_file[row.taken_at if row.taken else None].append(one)
        for rows in by_file.values():
            self._compare_with_export(rows)
        self._taken_at = {row.taken_at for row in self._rows.values() if row.taken}
        self.is_on_hold = any(abs(time.time() - then) > TRUSTED_SECONDS for then in self._taken_at)

    @property
    def offered(self) -> dict[str, Offered]:
        return {self._name(one): row for one, row in self._rows.items()}

    def _name(self, one: RosterRow) -> str:
        column = self._roster.column
        return f"{column.id or column.title} for {one.key}"

    def _held(self, one: RosterRow) -> float | None:
        return parse_maximum(self._roster.cell(one))

    def _compare_with_export(self, of_one_file: list[RosterRow]) -> None:
        """Once the export shows that a file was uploaded, any difference from it is another's."""
        was_uploaded = self._shows_upload(of_one_file)
        for one in of_one_file:
            row, held = self._rows[one], self._held(one)
            has_arrived = _is_among(held, row.unconfirmed)
            if was_uploaded or (has_arrived and not row.taken):
                uploaded = held if has_arrived else (row.taken or row.unconfirmed)[-1]
                self._rows[one] = Offered(uploaded, is_ours=True, student=row.student)
            else:
                self._rows[one] = replace(row, in_file=None)

    def _shows_upload(self, of_one_file: list[RosterRow]) -> bool:
        """Most of the rows decide, since a colleague may have typed or taken back a few grades."""
        arrived = unmoved = 0
        for one in of_one_file:
            row, held = self._rows[one], self._held(one)
            if _is_among(held, row.unconfirmed) and not same_points(held, row.expected):
                arrived += 1
            elif same_points(held, row.expected) and not why_kept(self._roster, one):
                unmoved += 1
        is_taken = bool(self._rows[of_one_file[0]].taken)
        return arrived >= unmoved if is_taken else arrived > unmoved

    def offer(self, one: RosterRow, points: float, student: str) -> None:
        """`points` are on the column's own scale."""
        if self.is_on_hold:
            return
        held, row = self._held(one), self._rows[one]
        is_anothers = _is_anothers(held, row, _own_records(one, self._posted[student]))
        # The export may be older than an upload of another value, so that counts as a difference.
        if same_points(held, points) and (is_anothers or set(row.taken) <= {points}):
            self._there_already += 1
        elif is_anothers:
            theirs = "no grade in this export" if held is None else self._roster.cell(one)
            told = f"{label(one.key, one.name)} has {theirs}, and ours is {number(points)}"
            self._changed_by_others.append(told)
        else:
            self._points[one] = points
            expected = row.expected if row.taken else held
            self._rows[one] = replace(row, expected=expected, in_file=points, student=student)

    def why_on_hold(self) -> str:
        table, column = self._roster.table, self._roster.column
        if column.index < len(table.headings):
            newer = "export the gradebook again"
        else:
            newer = f'give the roster a column "{column.header}" with the grades as they are now'
        return (
            f"There is no new upload.csv yet. An earlier one may have been uploaded, and "
            f"{table.path} does not show its grades. Another upload could undo what was changed "
            "in the LMS since.\n"
            f"If you have uploaded it, {newer}, and grade again with that as --gradebook.\n"
            "If you have not, run `grade`, `review` or `marks` with --not-uploaded.\n"
        )

    def content(self) -> bytes:
        table, column = self._roster.table, self._roster.column
        filled = [(table.header, column.header), *((o.row, c) for o, c in self._cells().items())]
        rows = [
            [*row.cells[: column.index], new, *row.cells[column.index + 1 :]] for row, new in filled
        ]
        return self._roster.lms.upload(table, column, rows)

    def _cells(self) -> dict[RosterRow, str]:
        mark = _decimal_mark(self._roster)
        filled = (one for one in self._roster.rows if one in self._points)
        return {one: number(self._points[one]).replace(".", mark) for one in filled}

    def notices(self) -> list[str]:
        roster, column = self._roster, self._roster.column
        changed = [
            f"{label(one.key, one.name)} from {roster.cell(one)} to {cell}"
            for one, cell in self._cells().items()
            if parse_number(roster.cell(one)) not in (None, self._points[one])
        ]
        scale = f", scaled to {number(column.points)} points" if column.points else ""
        there = (
            f" {self._there_already} more have our grade already." if self._there_already else ""
        )
        return [
            f'upload.csv fills the column "{column.header}" of your {roster.lms.name.title()} '
            f"gradebook for {len(self._points)} of {len(roster.rows)} students{scale}.{there}",
            *([MAY_BE_UPLOADED] if self._points and self._taken_at else []),
            *([roster.lms.about_uploading] if self._points else []),
            *notice("Grades that upload.csv changes", changed),
            *notice(
                "Changed in the LMS by somebody else, so not in upload.csv",
                self._changed_by_others,
                "To have ours count, enter it there.",
                whole=True,
            ),
        ]


def _own_records(row: RosterRow, of_group: list[Posted]) -> list[Posted]:
    """What `post` noted for this member of a group or, if no name fits, for all of them."""
    return [one for one in of_group if name_form(one.name) == name_form(row.name)] or of_group


def _is_anothers(held: float | None, row: Offered, posted: list[Posted]) -> bool:
    """`post` has seen the LMS itself, so what it noted outweighs any upload from before it."""
    if any(one.is_anothers for one in posted):
        return True
    is_uploaded_since = row.is_ours and not any(row.expected in one.old_uploads for one in posted)
    if not posted or is_uploaded_since:
        return not _is_among(held, [row.expected, *row.taken])
    sent = [points for one in posted for points in (one.points, *one.unconfirmed)]
    return not _is_among(held, [*sent, *row.taken])


def _decimal_mark(roster: Roster) -> str:
    """That of the column's maximum, or of the file's numbers, or that goes with its delimiter."""
    table = roster.table
    samples = [roster.column.maximum or "", *map(roster.cell, roster.rows)]
    samples += [cell for row in table.rows[:50] for cell in row.cells]
    found = next(filter(None, map(DECIMAL.fullmatch, samples)), None)
    return found[1] if found else "," if table.delimiter == ";" else "."
