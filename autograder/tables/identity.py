"""Who a row of a table is about, and when two spellings mean the same person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from autograder.tables.sheets import Row, Table, from_text, heading, heading_set

T = TypeVar("T")

# Headings as `sheets.heading` gives them.
ID_HEADINGS = heading_set(
    """id sid uid identifier studentid studentidnumber studentnumber studentno idnumber userid
    sisuserid sisloginid sisid canvasid canvasuserid orgdefinedid integrationid username user login
    loginid netid email emailaddress studentemail mail matriculationnumber rollno rollnumber
    candidatenumber matrikelnummer emailadresse benutzername anmeldename courriel
    githubusername"""
)
NAME_HEADINGS = heading_set("student name fullname studentname participant")
FIRST_HEADINGS = heading_set("firstname first givenname forename vorname prenom")
LAST_HEADINGS = heading_set("lastname last surname familyname nachname nom")
PERSON_HEADINGS = ID_HEADINGS | NAME_HEADINGS | FIRST_HEADINGS | LAST_HEADINGS

# Brightspace puts # before an id; spreadsheets add .0, or keep zeros with ' or ="007".
DRESSED_NUMBER = re.compile(r"""(?:'|=")?0*(\d+?)(?:[.,]0+)?"?""")
# An LMS drops these characters from the names that it puts in file names.
DROPPED = re.compile(r"""[&<>"`|'’.:\\/]""")


def id_form(text: str) -> str:
    """Equal for ids that differ only in case, accents' normal form or leading zeros."""
    text = unicodedata.normalize("NFKC", text).casefold().strip().removeprefix("#")
    number = DRESSED_NUMBER.fullmatch(text)
    return number[1] if number else text


def name_form(text: str) -> str:
    """As `id_form`, and equal for "Quill, Marta", "Marta Quill" and "marta_quill"."""
    last, comma, first = id_form(text).partition(",")
    return " ".join(DROPPED.sub("", f"{first} {last}" if comma else last).replace("_", " ").split())


class Index(Generic[T]):
    """Things by their ids and names."""

    def __init__(self) -> None:
        self._ids: dict[str, dict[T, None]] = defaultdict(dict)
        self._names: dict[str, dict[T, None]] = defaultdict(dict)

    def add(self, thing: T, ids: Iterable[str], name: str = "") -> None:
        for text in filter(None, ids):
            self._ids[id_form(text)][thing] = None
        if form := name_form(name):
            self._names[form][thing] = None

    def find(self, ids: Iterable[str] = (), name: str = "") -> list[T]:
        """Everything that has any of these ids, or this name."""
        found = [thing for text in ids if text for thing in self._ids.get(id_form(text), ())]
        if name:
            found += self._names.get(name_form(name), ())
        return list(dict.fromkeys(found))


@dataclass(frozen=True, slots=True, eq=False)
class RosterRow:
    """One student in a gradebook."""

    key: str  # unique in the file; what --match takes
    name: str
    ids: list[str]  # those that are known outside the LMS too: logins, emails, student numbers
    groups: list[str]  # the cells that may name the student's group
    row: Row

    @property
    def key_with_line(self) -> str:
        return f"{self.key}@{self.row.line}"


@dataclass(frozen=True, slots=True)
class PersonColumns:
    ids: list[int]
    names: list[int]  # the parts of one name, given name first
    groups: list[int]

    @classmethod
    def of(cls, table: Table) -> "PersonColumns":
        first, last = table.columns(FIRST_HEADINGS)[:1], table.columns(LAST_HEADINGS)[:1]
        full = table.columns(NAME_HEADINGS - {"student"}) + table.columns({"student"})
        # Beside a given name, "Name" is the surname. "Student" may hold a name or an id.
        names = first + (last or full[:1]) if first else full[:1] or last
        ids = table.columns(ID_HEADINGS) + table.columns({"student"})
        ids.sort(key=lambda index: (index in names, index))
        if not ids and not names:
            problem = "no column says who the student is. Head one student, id, email or name"
            raise table.error(table.header, problem)
        return cls(ids, names, table.columns({"group", "groupname"}))

    def ids_in(self, row: Row) -> list[str]:
        return [from_text(row.cells[index]) for index in self.ids if row.cells[index]]

    def name_in(self, row: Row) -> str:
        return " ".join(from_text(row.cells[index]) for index in self.names).strip()

    def roster_row(self, row: Row, key: str) -> RosterRow:
        name, ids = self.name_in(row), self.ids_in(row)
        key = (key or next(iter(ids), name)).removeprefix("#")
        return RosterRow(key, name, ids, [row.cells[index] for index in self.groups], row)

    def roster_rows(self, table: Table, key: int | None) -> list[RosterRow]:
        rows = (self.roster_row(row, "" if key is None else row.cells[key]) for row in table.rows)
        return [one for one in rows if heading(one.key)]
