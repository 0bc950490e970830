"""Files on disk and in archives behind one interface."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from isal import isal_zlib

from autograder.statuses import Status

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    isal_zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
)


class Unusable(Exception):
    """A file that cannot be graded. `cause` completes a sentence that begins with its name."""

    def __init__(self, status: Status, cause: str) -> None:
        super().__init__(cause)
        self.status = status
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # relative, with forward slashes, in NFC
    size: int
    opener: Callable[[], IO[bytes]]
    crc: int | None = None  # a zip's directory has it; a file on disk must be read
    own_name: str = ""  # as the student had it, if that is not `name`
    zipped: tuple[int, ...] = ()  # the date and time that a zip gives it

    def head(self) -> bytes:
        """Enough of the file to tell what kind it is."""
        with reading(), self.opener() as stream:
            return stream.read(1024)

    def read(self) -> bytes:
        check_file_size(self.size)
        with reading(), self.opener() as stream:
            return stream.read(self.size + 1)  # bounded, in case a zip understates the size

    def checksum(self) -> tuple[int, int]:
        if self.size > MAX_FILE_BYTES:  # never read, so its content cannot matter
            return 0, self.size
        try:
            return zlib.crc32(self.read()) if self.crc is None else self.crc, self.size
        except Unusable:
            return -1, self.size


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unusable(Status.TOO_LARGE, f"is larger than {MAX_FILE_BYTES // MEGABYTE} MB")


@contextmanager
def reading() -> Iterator[None]:
    """Turn the failures of files and zips into causes that a TA can act on."""
    try:
        yield
    except OSError as error:
        raise Unusable(Status.UNREADABLE, f"cannot be read ({error.strerror or error})") from error
    except _ZIP_ERRORS as error:  # type: ignore[misc]
        raise Unusable(Status.DAMAGED, "is cut short or damaged, and cannot be unzipped") from error


def clean_name(name: str) -> str:
    """One spelling for a path, whichever system wrote it. It cannot point upwards."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    parts = name.replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "unnamed"


def with_unique_names(entries: Iterable[Entry]) -> list[Entry]:
    """Number the repeats: a zip can hold a name twice, and cleaning can make two names one."""
    unique: dict[str, Entry] = {}
    repeats: dict[str, int] = {}
    for entry in entries:
        name = entry.name
        while name in unique:
            repeats[entry.name] = repeats.get(entry.name, 1) + 1
            stem, suffix = os.path.splitext(entry.name)
            name = f"{stem} ({repeats[entry.name]}){suffix}"
        unique[name] = entry if name == entry.name else replace(entry, name=name)
    return list(unique.values())


def disk_entry(path: Path, name: str) -> Entry:
    try:
        if path.is_file():
            return Entry(clean_name(name), path.stat().st_size, lambda: path.open("rb"))
    except OSError as error:
        return _refused(name, f"cannot be read ({error.strerror})")
    return _refused(name, "is not an ordinary file")


def folder_entries(folder: Path, prefix: str = "", skip: Path | None = None) -> list[Entry]:
    """Every file below `folder`, less those in `skip`. Both paths must be resolved."""
    entries = []
    pending = [(str(folder), prefix)]
    while pending:
        directory, above = pending.pop()
        try:
            children = list(os.scandir(directory))
        except OSError as error:
            entries.append(_refused(above, f"cannot be read ({error.strerror})"))
            continue
        for child in children:
            name = f"{above}/{child.name}"
            if child.is_symlink():
                entries.append(_link_entry(child.path, name, folder, skip))
            elif not child.is_dir():
                entries.append(disk_entry(Path(child.path), name))
            elif Path(child.path) != skip:
                pending.append((child.path, name))
    return with_unique_names(sorted(entries, key=lambda entry: entry.name))


def _link_entry(link: str, name: str, folder: Path, skip: Path | None) -> Entry:
    target = Path(os.path.realpath(link))
    above = target.parents
    if folder in above and not (skip in above and skip not in folder.parents):
        return disk_entry(target, name)
    return _refused(name, "is a link that leads out of the download, and was not followed")


def _refused(name: str, cause: str) -> Entry:
    """An entry that is listed, so that its owner is held and not forgotten, but never read."""

    def refuse() -> IO[bytes]:
        raise Unusable(Status.UNREADABLE, cause)

    return Entry(clean_name(name), 0, refuse)
