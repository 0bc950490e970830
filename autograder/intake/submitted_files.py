"""Look through one submission's files, and the archives among them, for notebooks and scripts."""

import mimetypes
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from autograder.intake import clutter
from autograder.intake.archives import MAX_ENTRIES, ZIP_MAGIC, inner_entries
from autograder.intake.entries import MEGABYTE, Entry, Unusable
from autograder.intake.handout import Handouts
from autograder.intake.notebooks import (
    NOTEBOOK_KIND,
    NotebookFile,
    check_cell_count,
    decode,
    opens_like_notebook,
    read_notebook,
)
from autograder.intake.text_files import markdown_files
from autograder.intake.text_files.marimo_files import marimo_cells
from autograder.intake.text_files.scripts import script_cells
from autograder.lms.blackboard import is_receipt
from autograder.records.work import Document, Work
from autograder.statuses import Status

Keep = Callable[[bytes], str]  # stores a file, and gives the digest of its content

MAX_TOTAL_BYTES = 500 * MEGABYTE
MAX_SCRIPT_BYTES = 10 * MEGABYTE
MAX_ZIP_DEPTH = 4
MAX_HELPERS, MAX_HELPER_BYTES = 100, 5 * MEGABYTE
# A file with one of these faults may hold anything.
UNOPENED = (Status.DAMAGED, Status.ENCRYPTED, Status.TOO_LARGE, Status.UNREADABLE, Status.ARCHIVE)
_TAR = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$|\.tar-\d+\.gz$")
# These are zips or gzip streams inside, but nobody packs a notebook in one.
_DATA_SUFFIXES = (".npz", ".pt", ".pth", ".whl", ".docx", ".xlsx", ".pptx", ".odt", ".csv.gz")
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|meta|div|p\b|\?xml|!--)", re.IGNORECASE)


class SubmittedFiles:
    """Each file ends up in `notebooks` or in `rejected`, and each archive as its members."""

    def __init__(self, handouts: Handouts) -> None:
        self._handouts = handouts
        self._bytes_read = 0
        self.entries: dict[str, Entry] = {}
        self.notebooks: dict[str, NotebookFile] = {}
        self.rejected: dict[str, Unusable] = {}

    def add(self, entries: list[Entry], depth: int = 0) -> None:
        entries = [replace(one, own_name=one.own_name or one.name) for one in entries]
        self.entries |= {entry.name: entry for entry in entries}
        for entry in entries:
            try:
                self._add_file(entry, depth)
            except Unusable as error:
                # A fresh one, since a traceback would keep the file's bytes alive.
                self.rejected[entry.name] = Unusable(error.status, error.cause)

    def forget(self, name: str) -> None:
        """Go on as if this file had not been handed in."""
        for table in (self.entries, self.notebooks, self.rejected):
            table.pop(name, None)

    def own_files(self, work: Work) -> list[str]:
        """What the student handed in beside `work`, less empty files and what tools made."""
        return [
            name
            for name in (self.notebooks | self.rejected)
            if name != work.file
            and not (clutter.why_not_work(name) or is_receipt(name))
            and not (name in self.rejected and self.rejected[name].status == Status.EMPTY)
            and not clutter.is_otter_export(name, self.entries)
        ]

    def beside(self, work: Work) -> dict[str, tuple[str, bytes]]:
        """The helper files in and below a notebook's folder: the path from there, and the bytes."""
        folder = posixpath.join(posixpath.dirname(self.entries[work.file].own_name), "")
        helpers: dict[str, tuple[str, bytes]] = {}
        room = MAX_HELPER_BYTES
        for one in sorted(self.entries.values(), key=lambda one: one.size):
            fits = one.size <= room and len(helpers) < MAX_HELPERS
            if fits and one.own_name.startswith(folder) and self._may_help(work, one.name):
                room -= one.size
                with suppress(Unusable):
                    helpers[one.name] = one.own_name.removeprefix(folder), one.read()
        return helpers

    def _may_help(self, work: Work, name: str) -> bool:
        if name == work.file or (name in self.notebooks and not self.notebooks[name].is_script):
            return False
        if clutter.may_help(name):
            return True
        return not clutter.why_not_work(name) and self.is_named_by(work, name)

    def is_named_by(self, work: Work, name: str) -> bool:
        """Whether the student's code imports this file, or has its name in a string."""
        file = posixpath.basename(self.entries[name].own_name)
        pattern = rf"""["'/\\]{re.escape(file)}["']"""
        if file.endswith(".py"):
            pattern += rf"|^[ \t]*(from|import|%run) .*\b{re.escape(file.removesuffix('.py'))}\b"
        own = (cell.source for cell in work.cells if cell.kind == "code" and not cell.given)
        return bool(re.search(pattern, "\n".join(own), re.MULTILINE))

    def file_beside(self, notebook: str, path: str) -> bytes:
        """The file at `path` from the notebook. An LMS may have put all files in one folder."""
        folder = posixpath.dirname(self.entries[notebook].own_name)
        for relative in (path, posixpath.basename(path)):
            wanted = posixpath.normpath(posixpath.join(folder, relative))
            for entry in (one for one in self.entries.values() if one.own_name == wanted):
                with suppress(Unusable):
                    return self._read(entry)
        return b""

    def documents(self) -> list[str]:
        """The files that are no work, and may hold written answers: PDFs, photos and prose."""
        return [name for name in self.rejected if self._is_document(name)]

    def _is_document(self, name: str) -> bool:
        status = self.rejected[name].status
        if status == Status.UNRELATED:
            return any(cell.source.strip() for cell in self.notebooks[name].cells)
        if status in (Status.PDF, Status.WEB_PAGE):  # whatever the file is called
            return not is_receipt(name)
        return status != Status.EMPTY and clutter.is_for_people(name)

    def as_document(self, name: str, keep: Keep) -> Document:
        entry, key = self.entries[name], ""
        with suppress(Unusable):
            key = keep(self._read(entry))
        is_export = clutter.is_otter_export(name, self.entries)
        return Document(name, self._media_type(name), entry.size, key, is_export)

    def _media_type(self, name: str) -> str:
        if name in self.notebooks:
            return "text/plain" if self.notebooks[name].is_script else NOTEBOOK_KIND
        if self.rejected[name].status == Status.PDF:
            return "application/pdf"
        return mimetypes.guess_type(name)[0] or "application/octet-stream"

    def _add_file(self, entry: Entry, depth: int) -> None:
        name = entry.name.lower()
        if cause := clutter.why_not_work(entry.name):
            raise Unusable(Status.NO_NOTEBOOK, cause)
        if name.endswith(_DATA_SUFFIXES):
            raise Unusable(Status.NO_NOTEBOOK, "is not a notebook")
        head = entry.head()
        text = decode(head).lstrip()
        if head.startswith(ZIP_MAGIC) or head.startswith(b"ustar", 257) or _TAR.search(name):
            self._add_archive(entry, depth)
        elif text.startswith("{") and (".ipynb" in name or opens_like_notebook(head)):
            notebook = read_notebook(self._read(entry))
            if notebook is None:
                raise Unusable(Status.NO_NOTEBOOK, "is JSON, but not a notebook")
            self.notebooks[entry.name] = notebook
        else:
            if not (text and name.endswith(markdown_files.SUFFIXES)):  # which may begin with HTML
                _refuse_known_kinds(head, text, entry.size)
            self._add_script(entry)

    def _add_archive(self, entry: Entry, depth: int) -> None:
        if depth >= MAX_ZIP_DEPTH:
            raise Unusable(Status.TOO_LARGE, f"lies inside {MAX_ZIP_DEPTH} other archives")
        if len(self.entries) > MAX_ENTRIES:
            raise Unusable(Status.TOO_LARGE, f"takes the submission past {MAX_ENTRIES:,} files")
        members = inner_entries(entry.name, self._read(entry))
        if not members:
            raise Unusable(Status.EMPTY, "is an empty archive")
        own = entry.own_name
        members = [replace(one, own_name=own + one.name[len(entry.name) :]) for one in members]
        self.add(members, depth + 1)

    def _add_script(self, entry: Entry) -> None:
        name = entry.name.lower()
        if not name.endswith((".py", ".py.txt", ".ipynb", ".zip", *markdown_files.SUFFIXES)):
            raise Unusable(Status.NO_NOTEBOOK, "is not a notebook")
        data = self._read(entry)
        if name.endswith(".zip") or (name.endswith(".ipynb") and b"\ndef " not in b"\n" + data):
            raise Unusable(Status.DAMAGED, "is damaged, or is not what its name says")
        if len(data) > MAX_SCRIPT_BYTES:
            cause = f"is a text file of more than {MAX_SCRIPT_BYTES // MEGABYTE} MB"
            raise Unusable(Status.TOO_LARGE, cause)
        text = re.sub(r"\r\n?", "\n", decode(data))
        if name.endswith(markdown_files.SUFFIXES):
            cells = markdown_files.markdown_cells(text)
            if all(cell.kind != "code" for cell in cells):
                raise Unusable(Status.NO_NOTEBOOK, "has no fenced block of Python")
        else:
            cells = marimo_cells(text) or script_cells(text, self._handouts.original)
        check_cell_count(len(cells))
        self.notebooks[entry.name] = NotebookFile(cells, is_script=True, records=[])

    def _read(self, entry: Entry) -> bytes:
        if self._bytes_read > MAX_TOTAL_BYTES:
            raise Unusable(Status.TOO_LARGE, f"comes after {MAX_TOTAL_BYTES >> 20} MB of others")
        data = entry.read()
        self._bytes_read += len(data)
        return data


def _refuse_known_kinds(head: bytes, text: str, size: int) -> None:
    if not text and size <= len(head):
        raise Unusable(Status.EMPTY, "is empty")
    if head.startswith(b"%PDF"):
        raise Unusable(Status.PDF, "is a PDF, not a notebook")
    if _WEB_PAGE.match(text):
        raise Unusable(Status.WEB_PAGE, "is a web page, not a notebook")
    if head.startswith(_OTHER_ARCHIVES):
        raise Unusable(Status.ARCHIVE, "is an archive, but neither a zip nor a tar archive")
