"""One SQLite file, shared between threads, with the faults of the disk in plain words."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from autograder.errors import UserError
from autograder.store.marks_log import BACKUPS, MarksLog
from autograder.wording import quoted_path

FILE_NAME = "gradebook.sqlite"
FORMAT_VERSION = 3
TABLES = {
    "facts": "name TEXT PRIMARY KEY, value BLOB",
    "students": "student TEXT PRIMARY KEY, value BLOB",
    "choices": "student TEXT PRIMARY KEY, value BLOB",
    "marks": "number INTEGER PRIMARY KEY, value BLOB",  # every mark ever saved, in order
    "notebooks": "digest TEXT PRIMARY KEY, value BLOB",
    "pictures": "key TEXT PRIMARY KEY, kind TEXT, file TEXT",  # the file is in handed_in/
    "results": "work TEXT, question TEXT, stamp TEXT, value BLOB, PRIMARY KEY (work, question)",
}
_BACKUP_NAME = re.compile(r"marks-\d{5}-[0-9a-f]{8}\.sqlite")


class DamagedStore(UserError):
    """The gradebook is lost, or cannot be read."""


class Connection:
    def __init__(self, file: Path) -> None:
        self.file, self.folder = file, file.parent
        self._lock = threading.RLock()
        if not file.exists():
            file.touch()  # SQLite would create it unwritable for a group, whatever the umask.
        with self.access():
            self._db = sqlite3.connect(
                file, timeout=60, isolation_level=None, check_same_thread=False
            )

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def access(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.OperationalError as error:
            if str(error).startswith(("no such", "Could not decode", "unsupported file format")):
                raise damaged(self.folder, str(error)) from error
            raise UserError(
                f"Cannot use {self.file}: {error}. See that you may write in that folder and that "
                "the disk has room, then run the same command again."
            ) from error
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
                raise  # these are faults of ours
            raise damaged(self.folder, str(error)) from error

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.access():
            return self._db.execute(query, values).fetchall()

    def decode(self, value: bytes, kind: Any) -> Any:
        return self.decode_each([value], kind)[0]

    def decode_each(self, values: list[bytes], kind: Any) -> list[Any]:
        with self.access():
            return [msgspec.json.decode(value or b"", type=kind) for value in values]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the writes inside one step. Also keeps out other writers, in any process."""
        with self.access():
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                self._begin()
                yield
                self._before_commit()

    def _begin(self) -> None:
        """For a subclass that follows what each transaction writes."""

    def _before_commit(self) -> None:
        """For a subclass. If it raises, the transaction is undone."""

    def version(self) -> int:
        return self.rows("PRAGMA user_version")[0][0]

    def create_table(self, name: str) -> None:
        self.rows(f"CREATE TABLE {name} ({TABLES[name]})")

    def create_tables(self) -> None:
        with self.transaction():
            for name in TABLES:
                self.create_table(name)
            self.rows(f"PRAGMA user_version = {FORMAT_VERSION}")


def backups_in(folder: Path) -> list[Path]:
    """Oldest first. A copy that somebody keeps there under another name is none of ours."""
    return sorted(one for one in (folder / BACKUPS).glob("*") if _BACKUP_NAME.fullmatch(one.name))


def has_backups(folder: Path) -> bool:
    return bool(backups_in(folder)) or MarksLog(folder).path.is_file()


def damaged(folder: Path, cause: str) -> DamagedStore:
    if has_backups(folder):
        cure = f"To get the marks back, run `autograder restore {quoted_path(folder)}`"
    else:
        cure = "Restore it from a copy, or grade into another folder with -o"
    return DamagedStore(f"{folder / FILE_NAME} is damaged or is no gradebook ({cause}). {cure}.")
