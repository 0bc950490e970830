"""Rebuild a lost or damaged gradebook from the newest sound backup and the log of marks."""

import itertools
import os
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.errors import UserError
from autograder.records.mark_records import Mark
from autograder.store.connection import (
    FILE_NAME,
    FORMAT_VERSION,
    Connection,
    DamagedStore,
    backups_in,
)
from autograder.store.database import Store
from autograder.store.marks_log import BACKUPS, MarksLog
from autograder.store.opening import open_store

# A stale `-wal` would damage any gradebook that took the old one's place, so it goes with it.
_DATABASE_FILES = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", f"{FILE_NAME}-journal", FILE_NAME)
HISTORY = "history.csv"


@dataclass(frozen=True)
class Restored:
    backup: Path | None  # None if no backup was sound, so that only the marks came back
    set_aside: Path  # the folder with what was left of the gradebook, and its history.csv


def restore(folder: Path) -> Restored | None:
    """Gives None if the gradebook is sound. Nothing is deleted. The caller holds the run's lock."""
    gradebook = folder / FILE_NAME
    if _is_sound(gradebook):
        return None
    backup = next(filter(_is_sound, reversed(backups_in(folder))), None)
    if backup is None and not MarksLog(folder).entries():
        raise UserError(
            f"{folder / BACKUPS} holds no backup that can be read. Take the folder from a copy, "
            "or grade into another folder with -o."
        )
    draft = folder / BACKUPS / ".restoring"
    _copy_or_start(backup, draft)
    set_aside = _set_aside(folder)
    os.replace(draft, gradebook)
    with open_store(folder) as store:  # Opening it takes in the log.
        known = store.mark_history()
        ids = {(mark.student, mark.question, mark.id) for mark in known}
        left = _marks_left_in(set_aside / FILE_NAME)
        store.add_marks(one for one in left if (one.student, one.question, one.id) not in ids)
    return Restored(backup, set_aside)


def _is_sound(file: Path) -> bool:
    if not (file.is_file() and file.stat().st_size):
        return False
    with suppress(DamagedStore), closing(Store(file.parent, file.name)) as store:
        if store.version() == 0 or store.rows("PRAGMA integrity_check") != [("ok",)]:
            return False
        if 2 <= store.version() <= FORMAT_VERSION:  # Other formats have other tables.
            _read_everything(store)
        return True
    return False


def _read_everything(store: Store) -> None:
    """SQLite checks its own structure, but not what is in the rows."""
    for read in (store.edition, store.settings, store.last_run, store.scores_before_run):
        read()
    for read_all in (store.results, store.choices, store.mark_history, store.rubric_edits):
        read_all()
    store.decode_each([value for [value] in store.rows("SELECT value FROM facts")], Any)
    for who, student in store.students().items():
        store.earlier_work(who)
        for work in student.contents.notebooks:
            store.whole_work(work)


def _copy_or_start(backup: Path | None, draft: Path) -> None:
    draft.unlink(missing_ok=True)
    if backup:
        shutil.copyfile(backup, draft)
    else:
        with closing(Connection(draft)) as database:
            database.create_tables()


def _set_aside(folder: Path) -> Path:
    places = (folder / BACKUPS / f"before-restore-{number}" for number in itertools.count(1))
    place = next(place for place in places if not place.exists())
    place.mkdir()
    if (folder / HISTORY).is_file():
        shutil.copyfile(folder / HISTORY, place / HISTORY)
    for name in _DATABASE_FILES:
        if (folder / name).exists():
            os.replace(folder / name, place / name)
    return place


def _marks_left_in(damaged: Path) -> list[Mark]:
    """Those that can still be read. They matter if the log is lost too, or was never begun."""
    marks = []
    if damaged.is_file():
        with suppress(DamagedStore), closing(Connection(damaged)) as database:
            for [value] in database.rows("SELECT value FROM marks ORDER BY number"):
                with suppress(DamagedStore):
                    marks.append(database.decode(value, Mark))
    return marks
