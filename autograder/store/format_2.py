"""Bring a gradebook of format 2 to the present format, inside the caller's transaction."""

from typing import Any

from msgspec import convert
from msgspec.json import encode
from msgspec.structs import replace

from autograder.records.mark_records import Mark
from autograder.records.work import Contents, Hold, Student
from autograder.statuses import Status
from autograder.store.connection import FORMAT_VERSION
from autograder.store.database import Store
from autograder.store.format_1 import with_key

LOST = Hold(Status.PENDING, "The backup lacks the notebook. Grade the download that has it again.")


def migrate_from_2(store: Store) -> None:
    _move_pictures_out(store)
    _keep_refused_marks(store)
    _complete_students(store)
    store.rows(f"PRAGMA user_version = {FORMAT_VERSION}")


def _complete_students(store: Store) -> None:
    """A backup of format 2 has no notebooks, and what is not there must not be graded as empty."""
    stored = {digest for [digest] in store.rows("SELECT digest FROM notebooks")}
    for who, student in store.students().items():
        student = replace(student, submission=with_key(student.submission))
        if any(work.digest not in stored for work in student.contents.notebooks):
            student = Student(student.submission, Contents(hold=LOST))
        store.rows("REPLACE INTO students VALUES (?, ?)", who, encode(student))


def _move_pictures_out(store: Store) -> None:
    """Format 2 kept the pictures themselves in the database."""
    store.rows("ALTER TABLE pictures RENAME TO old_pictures")
    store.create_table("pictures")
    for key, kind in store.rows("SELECT digest, kind FROM old_pictures"):
        [[content]] = store.rows("SELECT content FROM old_pictures WHERE digest = ?", key)
        store.rows("INSERT INTO pictures VALUES (?, ?, ?)", key, kind, store.files.keep(content))
    store.rows("DROP TABLE old_pictures")


def _keep_refused_marks(store: Store) -> None:
    """Format 2 kept a mark that lost a conflict out of the history, and let the other one count."""
    for [value] in store.rows("SELECT value FROM facts WHERE name = 'conflicts'"):
        refused = [
            convert(conflict["refused"] | {"yields_to": conflict["kept"]}, Mark)
            for conflict in store.decode(value, Any)
        ]
        saved = {(mark.place, mark.id) for mark in store.mark_history()}
        latest = {(mark.place, mark.id): mark for mark in refused}
        store.add_marks(mark for key, mark in latest.items() if key not in saved)
    store.rows("DELETE FROM facts WHERE name = 'conflicts'")
