"""All that a graded folder knows: its edition, the students' work, the results and the marks."""

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from isal import isal_zlib
from msgspec.json import encode
from msgspec.structs import replace

from autograder.edition import Edition, editions_named_in
from autograder.files import content_digest
from autograder.records.lms_records import Offered, Posted, TimedWork, UploadWritten
from autograder.records.mark_records import Mark, NotebookChoice, RubricEdit
from autograder.records.results import Result
from autograder.records.runs import LastRun, Settings
from autograder.records.work import Picture, Student, Submission, Work
from autograder.store.connection import FILE_NAME, damaged
from autograder.store.handed_in import HandedInFiles
from autograder.store.logged_connection import LoggedConnection

Scores = dict[str, dict[str, str]]
# Each with its stamp, by the digest of the work and the question.
StoredResults = Mapping[tuple[str, str], tuple[str, Result]]


class PackedWork(NamedTuple):
    outline: Work  # with its digest, and without the big parts
    big: bytes
    pictures: dict[str, Picture]


def pack(work: Work) -> PackedWork:
    # The same cells may be answers to two editions, which have other keys.
    more = [*work.witnesses, *editions_named_in(work.setup), *filter(None, [work.otter])]
    own = [(cell.kind, cell.source) for cell in work.cells], work.files, *more
    digest = content_digest(encode(own, order="deterministic"))
    big = encode(Work(cells=work.cells, setup=work.setup, files=work.files))
    answers = "".join(filter(None, work.written.values()))
    loose = sorted(key for key in work.pictures if key not in answers)
    outline = replace(
        work, digest=digest, loose_pictures=loose, cells=[], setup="", files={}, pictures={}
    )
    return PackedWork(outline, isal_zlib.compress(big, 1), work.pictures)


class Store(LoggedConnection):
    """`store.opening.open_store` gives one that is checked and migrated."""

    def __init__(self, folder: Path, name: str = FILE_NAME) -> None:
        super().__init__(folder / name)
        self.files = HandedInFiles(folder)
        # What was last read, each after a sign by which a change can be told.
        self._edition: tuple[object, Edition | None] = None, None
        self._results: tuple[object, StoredResults] = None, {}

    def _by_student(self, table: str, kind: Any) -> dict[str, Any]:
        rows = self.rows(f"SELECT student, value FROM {table}")
        values = self.decode_each([value for _, value in rows], kind)
        return {row[0]: value for row, value in zip(rows, values, strict=True)}

    def changes_elsewhere(self) -> int:
        """Changes whenever another connection, such as a regrade's, has written."""
        return self.rows("PRAGMA data_version")[0][0]

    def edition(self) -> Edition | None:
        """It is large, and a run asks four times, so it is decoded only if it has changed."""
        with self.access():
            stored = self.rows("SELECT value FROM facts WHERE name = 'edition'")
            if stored != self._edition[0]:
                self._edition = stored, self._get("edition", Edition)
            return self._edition[1]

    def settings(self) -> Settings:
        return self._get("settings", Settings) or Settings()

    def latest_settings(self) -> Settings:
        """What the next run starts from. The log has these, so they outlive every backup."""
        return self._get("latest settings", Settings) or self.settings()

    def known_submissions(self) -> dict[str, Submission]:
        """By id, all that is needed to know each student again. The log has these too."""
        return self._get_each("submission of ", Submission)

    def last_run(self) -> LastRun:
        return self._get("run", LastRun) or LastRun()

    def students(self) -> dict[str, Student]:
        return self._by_student("students", Student)

    def put_run(
        self, run: LastRun, edition: Edition, settings: Settings, students: Iterable[Student]
    ) -> None:
        """These change together, so that a run that is killed leaves the old state or the new."""
        with self.transaction():
            self._put_each("", {"run": run, "edition": edition, "settings": settings})
            self._put_each("latest ", {"settings": settings})
            known = self.students()
            for one in students:
                old = known.get(who := one.submission.student)
                if one == old:
                    continue
                if old and old.submission.digest != one.submission.digest:
                    self._put(f"earlier work of {who}", [*self.earlier_work(who), old])
                self.rows(
                    "REPLACE INTO students VALUES (?, ?)", one.submission.student, encode(one)
                )
                self._put_each("submission of ", {who: one.submission})

    def earlier_work(self, student: str) -> list[Student]:
        """The submissions that later ones replaced, oldest first. Marks may have been for them."""
        return self._get(f"earlier work of {student}", list[Student]) or []

    def alias_key(self) -> str:
        """A secret that keeps packets' aliases from being worked out from a roster."""
        with self.transaction():
            if not self._get("alias key", str):
                self._put("alias key", secrets.token_hex(16))
            return self._get("alias key", str)

    def posted(self, address: str) -> dict[str, Posted]:
        """By the LMS's user."""
        return self._get_each(f"posted to {address} for ", Posted)

    def all_posted(self) -> list[Posted]:
        return list(self._get_each("posted to ", Posted).values())

    def put_posted(self, address: str, posted: Mapping[str, Posted]) -> None:
        self._put_each(f"posted to {address} for ", posted)

    def offered(self) -> dict[str, Offered]:
        """By the gradebook's column and row."""
        return self._get_each("offered in ", Offered)

    def put_offered(self, offered: Mapping[str, Offered]) -> None:
        self._put_each("offered in ", offered)

    def timed_work(self) -> dict[str, TimedWork]:
        """By the student and the source of the time."""
        return self._get_each("timed work of ", TimedWork)

    def put_timed_work(self, timed: Mapping[str, TimedWork]) -> None:
        self._put_each("timed work of ", timed)

    def upload_written(self) -> UploadWritten:
        return self._get("upload written", UploadWritten) or UploadWritten()

    def put_upload_written(self, written: UploadWritten) -> None:
        self._put("upload written", written)

    def scores_before_run(self) -> Scores | None:
        """Kept from the start of a run to its end, through any interruptions."""
        return self._get("before", Scores | None)

    def put_scores_before_run(self, scores: Scores | None) -> None:
        self._put("before", scores)

    def put_work(self, work: PackedWork) -> Work:
        """Store the big parts, and give back the rest."""
        with self.transaction():
            self.rows("REPLACE INTO notebooks VALUES (?, ?)", work.outline.digest, work.big)
            for key, one in work.pictures.items():
                file = self.files.keep(one.content)
                self.rows("REPLACE INTO pictures VALUES (?, ?, ?)", key, one.kind, file)
        return work.outline

    def whole_work(self, outline: Work) -> Work:
        """With its cells and files. A folder restored from a backup has none until it is graded."""
        return self.unpack(outline, self.packed_parts(outline))

    def packed_parts(self, outline: Work) -> bytes:
        rows = self.rows("SELECT value FROM notebooks WHERE digest = ?", outline.digest)
        return rows[0][0] if rows else b""

    def unpack(self, outline: Work, packed: bytes) -> Work:
        """Does not read the database, so a fork may do it."""
        if not packed:
            return outline
        try:
            big = self.decode(isal_zlib.decompress(packed), Work)
        except (isal_zlib.error, TypeError) as error:  # type: ignore[misc]
            raise damaged(self.folder, str(error)) from error
        return replace(outline, cells=big.cells, setup=big.setup, files=big.files)

    def picture(self, key: str) -> Picture | None:
        rows = self.rows("SELECT kind, file FROM pictures WHERE key = ?", key)
        content = self.files.read(rows[0][1]) if rows else None
        return Picture(rows[0][0], content) if content else None

    def put_results(
        self, work: str, results: Mapping[str, Result], stamps: Mapping[str, str]
    ) -> None:
        with self.transaction():
            for question, result in results.items():
                row = work, question, stamps[question], encode(result)
                self.rows("REPLACE INTO results VALUES (?, ?, ?, ?)", *row)

    def results(self) -> StoredResults:
        """A run asks three times, so they are read again only if any has been stored since."""
        with self.access():
            # Each result that is stored, by any process, gets a greater rowid.
            state = self.rows("SELECT count(*), max(rowid) FROM results")
            if state != self._results[0]:
                self._results = state, self._read_results()
            return self._results[1]

    def _read_results(self) -> StoredResults:
        rows = self.rows("SELECT work, question, stamp, value FROM results")
        results = self.decode_each([row[3] for row in rows], Result)
        return {row[:2]: (row[2], result) for row, result in zip(rows, results, strict=True)}

    def choices(self) -> dict[str, NotebookChoice]:
        return self._by_student("choices", NotebookChoice)

    def put_choice(self, student: str, choice: NotebookChoice | None) -> None:
        with self.transaction():
            self._choices_changed = True
            if choice is None:
                self.rows("DELETE FROM choices WHERE student = ?", student)
            else:
                self.rows("REPLACE INTO choices VALUES (?, ?)", student, encode(choice))

    def mark_history(self) -> list[Mark]:
        """Oldest first."""
        return self.decode_each(self.stored_marks(), Mark)

    def add_marks(self, marks: Iterable[Mark]) -> None:
        with self.transaction():
            for mark in map(encode, marks):
                self.rows("INSERT INTO marks (value) VALUES (?)", mark)
                self._new_marks.append(mark)

    def rubric_edits(self) -> list[RubricEdit]:
        """Oldest first."""
        return self._get("rubric edits", list[RubricEdit]) or []

    def add_rubric_edit(self, edit: RubricEdit) -> None:
        with self.transaction():
            self._put("rubric edits", [*self.rubric_edits(), edit])
