"""Keep the database and the log of marks in step, so that either can make up for the other."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from autograder.records.mark_records import Mark
from autograder.store.connection import Connection
from autograder.store.marks_log import LogEntry, MarksLog

LAST_LOGGED = "last logged"  # the number of the last entry of the log that the database has
# A run makes these facts again, and each run's backup has them. All other facts are logged.
FACTS_OF_A_RUN = ("run", "edition", "settings", "before", LAST_LOGGED)


class LoggedConnection(Connection):
    """Writes what people decide to the log, just before the transaction commits."""

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.log = MarksLog(self.folder)
        self._begin()

    def _begin(self) -> None:
        self._new_marks: list[bytes] = []
        self._new_facts: dict[str, bytes] = {}
        self._choices_changed = False

    def _before_commit(self) -> None:
        if not (self._new_marks or self._new_facts or self._choices_changed):
            return
        choices = self._raw_rows("choices") if self._choices_changed else None
        facts = {name: Raw(value) for name, value in self._new_facts.items()}
        number = self._last_logged() + 1
        self._put(LAST_LOGGED, number)
        self.log.append(LogEntry(number, [Raw(one) for one in self._new_marks], choices, facts))

    def _get(self, name: str, kind: Any) -> Any:
        rows = self.rows("SELECT value FROM facts WHERE name = ?", name)
        return self.decode(rows[0][0], kind) if rows else None

    def _put(self, name: str, value: object) -> None:
        encoded = encode(value)
        with self.transaction():
            self.rows("REPLACE INTO facts VALUES (?, ?)", name, encoded)
            if name not in FACTS_OF_A_RUN:
                self._new_facts[name] = encoded

    def _get_each(self, prefix: str, kind: Any) -> dict[str, Any]:
        """The facts whose names begin with `prefix`, by the rest of their names."""
        query = "SELECT name, value FROM facts WHERE name >= ? AND name < ?"
        rows = self.rows(query, prefix, prefix + "\U0010ffff")
        values = self.decode_each([value for _, value in rows], kind)
        return {row[0].removeprefix(prefix): one for row, one in zip(rows, values, strict=True)}

    def _put_each(self, prefix: str, values: Mapping[str, object]) -> None:
        """A fact apiece, so that the log gains only those that have changed."""
        with self.transaction():
            for name, value in values.items():
                query = "SELECT 1 FROM facts WHERE name = ? AND value = ?"
                if not self.rows(query, prefix + name, encode(value)):
                    self._put(prefix + name, value)

    def _last_logged(self) -> int:
        return self._get(LAST_LOGGED, int) or 0

    def _raw_rows(self, table: str) -> dict[str, Raw]:
        rows = self.rows(f"SELECT * FROM {table}")
        self.decode_each([value for _, value in rows], Raw)  # Damage must not reach the log.
        return {name: Raw(value) for name, value in rows}

    def stored_marks(self) -> list[bytes]:
        """Every mark as JSON, oldest first."""
        return [value for [value] in self.rows("SELECT value FROM marks ORDER BY number")]

    def catch_up(self) -> None:
        """Give the database what only the log has, and the log what only the database has.

        The first follows a crash or a restore. The second follows an upgrade, or a lost log.
        """
        with self.transaction():
            entries, applied = self.log.entries(), self._last_logged()
            for entry in entries:
                if entry.number > applied:
                    self._apply(entry)
            logged = dict.fromkeys(bytes(mark) for entry in entries for mark in entry.marks)
            stored = dict.fromkeys(self.stored_marks())
            lost = [mark for mark in logged if mark not in stored]
            unlogged = [mark for mark in stored if mark not in logged]
            self.decode_each(lost + unlogged, Mark)  # Damage must not pass from one to the other.
            for mark in lost:
                self.rows("INSERT INTO marks (value) VALUES (?)", mark)
            if unlogged or applied > max((entry.number for entry in entries), default=0):
                self._log_everything(unlogged)

    def _apply(self, entry: LogEntry) -> None:
        for name, value in entry.facts.items():
            self.rows("REPLACE INTO facts VALUES (?, ?)", name, bytes(value))
        if entry.choices is not None:
            self.rows("DELETE FROM choices")
            for student, value in entry.choices.items():
                self.rows("INSERT INTO choices VALUES (?, ?)", student, bytes(value))
        self._put(LAST_LOGGED, entry.number)

    def _log_everything(self, marks: list[bytes]) -> None:
        facts = self._raw_rows("facts")
        self._new_facts = {name: bytes(facts[name]) for name in facts if name not in FACTS_OF_A_RUN}
        self._new_marks, self._choices_changed = marks, True
