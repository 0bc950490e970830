"""Make upload.csv. It has our column, and only the rows that the gradebook's export still lacks.

An export serves one upload. After that it is out of date: a second file that was made from it would
undo what others have changed in the LMS, and Moodle would skip its rows. So if an earlier file may
have been uploaded, and the export does not show all its grades, the TA is asked. We never guess.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from autograder.files import content_digest
from autograder.lms.columns import parse_maximum
from autograder.lms.roster import Roster
from autograder.records.lms_records import Differing, Export, Offered, Posted, UploadHold
from autograder.records.runs import SavedFile
from autograder.tables.identity import RosterRow, name_form
from autograder.tables.sheets import heading, parse_number
from autograder.wording import label, listing, notice, number

# Any other word may be an excusal in some language, so it stays.
UNGRADED = re.compile(r"'?-?|(needs (grading|marking)|in progress|ready to post)\b.*", re.I)
DECIMAL = re.compile(r"\d+([.,])\d\d?")
# A script cannot be asked, so for this long it gets a new file and a reminder.
TRUSTED_SECONDS = 15 * 60
WAS_IT_UPLOADED = "Have you uploaded the last upload.csv that you opened or copied?"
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


def export_of(gradebook: SavedFile | None) -> Export:
    return Export(content_digest(gradebook.content), gradebook.modified) if gradebook else Export()


def _is_among(held: float | None, grades: Iterable[float | None]) -> bool:
    return any(same_points(held, one) for one in grades)


class Upload:
    """`offer` each final grade. `offered` is then what the folder must remember."""

    def __init__(
        self,
        roster: Roster,
        export: Export,
        earlier_exports: list[Export],
        offered: Mapping[str, Offered],
        posted: Iterable[Posted],
    ) -> None:
        self._roster = roster
        self._posted: dict[str, list[Posted]] = defaultdict(list)  # by student
        for record in posted:
            self._posted[record.student].append(record)
        self._points: dict[RosterRow, float] = {}
        self._there_already = 0
        self._changed_by_others: list[str] = []
        self._earlier_grades: list[str] = []
        self.differing: list[Differing] = []
        self._column = f"{roster.column.id or roster.column.title} for "
        self._is_first_export = not any(name.startswith(self._column) for name in offered)
        self._rows = {one: offered.get(self._name(one)) or self._new(one) for one in roster.rows}
        digests = [one.digest for one in earlier_exports]
        self.is_export_old = (
            export.digest in digests
            and export.digest != digests[-1]
            and not all(same_points(self._held(o), row.shown) for o, row in self._rows.items())
        )
        if self.is_export_old:
            self._rows = {one: replace(row, in_file=None) for one, row in self._rows.items()}
        else:
            self._rows = self._rows_in_view_of_export()
        self._in_doubt = {one: row for one, row in self._rows.items() if row.taken}
        self._is_export_used = any(row.taken_from == export for row in self._in_doubt.values())
        self.is_on_hold = self.is_export_old or any(
            abs(time.time() - row.taken_at) > TRUSTED_SECONDS for row in self._in_doubt.values()
        )

    @property
    def offered(self) -> dict[str, Offered]:
        return {self._name(one): row for one, row in self._rows.items()}

    def _name(self, one: RosterRow) -> str:
        return self._column + one.key

    def _held(self, one: RosterRow) -> float | None:
        return parse_maximum(self._roster.cell(one))

    def _new(self, one: RosterRow) -> Offered:
        """A grade that first shows in a later export may have been entered since the first."""
        return Offered(self._held(one) if self._is_first_export else None, shown=self._held(one))

    def _rows_in_view_of_export(self) -> dict[RosterRow, Offered]:
        """Some of a file's grades are no proof of an upload: they may have been entered by hand."""
        rows = {one: self._in_view_of_export(one) for one in self._rows}
        if set_back := [one for one in self._set_back() if rows[one].taken]:
            since = min(self._rows[one].taken_at for one in set_back)
            for one, row in self._rows.items():
                if row.taken_at >= since and _is_among(self._held(one), row.taken):
                    rows[one] = replace(row, shown=self._held(one), in_file=None)
            rows |= {one: rows[one].without_grace() for one in set_back}
        return rows

    def _set_back(self) -> list[RosterRow]:
        """The rows that lack their grade from a file of which other rows have theirs."""
        taken = {one: row for one, row in self._rows.items() if row.taken}
        lacking = {one for one, row in taken.items() if not _is_among(self._held(one), row.taken)}
        arrived = [
            row.taken_at
            for one, row in taken.items()
            if one not in lacking and not same_points(self._held(one), row.expected)
        ]
        return [one for one in lacking if arrived and taken[one].taken_at <= max(arrived)]

    def _in_view_of_export(self, one: RosterRow) -> Offered:
        """A row stays in doubt while it shows a grade from before the last file that was read.

        That file may not have been uploaded, or somebody may have set the grade back since.
        """
        held, before = self._held(one), self._rows[one]
        row = replace(before, shown=held, in_file=None)
        latest = [value for value in (*row.taken[-1:], before.in_file) if value is not None]
        if _is_among(held, latest) and not same_points(held, row.expected):
            return row.after_upload(held)
        is_in_doubt = _is_among(held, [row.expected, *row.taken]) and not why_kept(
            self._roster, one
        )
        return row.after_upload(row.taken[-1]) if row.taken and not is_in_doubt else row

    def offer(self, one: RosterRow, points: float, student: str) -> None:
        """`points` are on the column's own scale."""
        row = self._rows[one]
        is_anothers = _is_anothers(row, _own_records(one, self._posted[student]))
        # The export may be older than an upload of another value, so that counts as a difference.
        if same_points(row.shown, points) and (is_anothers or set(row.taken) <= {points}):
            self._there_already += 1
        elif is_anothers:
            theirs = "no grade in this export" if row.shown is None else self._roster.cell(one)
            told = f"{label(one.key, one.name)} has {theirs}, and ours is {number(points)}"
            self._changed_by_others.append(told)
            self.differing.append(Differing(self._name(one), one.key, student))
        elif not self.is_on_hold:
            self._points[one] = points
            expected = row.expected if row.taken else row.shown
            self._rows[one] = replace(row, expected=expected, in_file=points, student=student)

    def student_of(self, one: RosterRow) -> str:
        """The one whose grade from an upload.csv this row may hold, if any."""
        row = self._rows[one]
        return row.student if row.taken or _is_among(row.shown, row.values) else ""

    def wait_for(self, one: RosterRow) -> None:
        """The student has no final grade now. An upload takes no earlier one out of the LMS."""
        row, who = self._rows[one], label(one.key, one.name)
        if row.taken:
            self._earlier_grades.append(f"{who} has {number(row.taken[-1])}, if you uploaded it")
        elif row.shown is not None:
            self._earlier_grades.append(f"{who} has {number(row.shown)}")

    def about_earlier_grades(self) -> list[str]:
        advice = "It stays until a final grade is uploaded, or you change it there."
        return notice("The LMS still shows an earlier grade", self._earlier_grades, advice, True)

    def why_on_hold(self) -> UploadHold:
        table, column = self._roster.table, self._roster.column
        newer = "export the gradebook again, and grade again with that as --gradebook"
        if column.index >= len(table.headings):
            newer = f'give the roster a column "{column.header}" with the grades as they are now'
        if self.is_export_old:
            reasons = [
                f"There is no new upload.csv yet. {table.path} is an old export: this folder has "
                "had the same one before, and a newer one since.",
                f"To go on, {newer}.",
                "If you did export it just now, answer yes, or give --uploaded.",
            ]
            return UploadHold(reasons, [f"Did you export {table.path} just now?"])
        rows = self._in_doubt.items()
        lacking = [one for one, row in rows if not same_points(row.shown, row.taken[-1])]
        names = listing([label(one.key, one.name) for one in lacking or self._in_doubt])
        reasons = [
            "There is no new upload.csv yet. The last one may have been uploaded, and "
            f"{table.path} does not show its grades for {names}. Another upload could undo what "
            "was changed in the LMS since.",
            "If you have not uploaded it, answer no, or give --not-uploaded to `grade`, `review` "
            "or `marks`.",
            f"If you have uploaded it since that export, {newer}.",
        ]
        if self._is_export_used:
            return UploadHold(reasons, [WAS_IT_UPLOADED])
        reasons.append(
            "If you uploaded it before that export, somebody has set those grades back. "
            "Answer yes, or give --uploaded, and they stay as they are."
        )
        questions = [WAS_IT_UPLOADED, f"Did you export {table.path} after that upload?"]
        return UploadHold(reasons, questions)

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
            *([MAY_BE_UPLOADED] if self._points and self._in_doubt else []),
            *([roster.lms.about_uploading] if self._points else []),
            *notice("Grades that upload.csv changes", changed),
            *notice(
                "Changed in the LMS by somebody else, so not in upload.csv",
                self._changed_by_others,
                "To have ours count, enter it there. Or give `--overwrite` with their ids, as in "
                "`--overwrite ID,ID`, or with `empty` for the empty cells, or with `all`.",
                whole=True,
            ),
        ]


def _own_records(row: RosterRow, of_group: list[Posted]) -> list[Posted]:
    """What `post` noted for this member of a group or, if no name fits, for all of them."""
    return [one for one in of_group if name_form(one.name) == name_form(row.name)] or of_group


def _is_anothers(row: Offered, posted: list[Posted]) -> bool:
    """`post` has seen the LMS itself, so what it noted outweighs any upload from before it."""
    held = row.shown
    if row.is_overruled:
        return not _is_among(held, [row.expected, *row.taken])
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
