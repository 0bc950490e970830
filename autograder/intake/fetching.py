"""Fetch a class's work from its LMS into the graded folder, and open that as a download."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from autograder.errors import UserError
from autograder.files import digest, replace_file
from autograder.intake import clutter
from autograder.intake.download import Download, gather
from autograder.intake.entries import Entry, Unusable, check_file_size, clean_name
from autograder.intake.owners.known_students import KnownStudents
from autograder.lms.interface import OwnedFile
from autograder.lms.online.lms_api import HandedIn, LmsApi, RemoteFile
from autograder.lms.online.web import Refused
from autograder.records.lms_records import LmsClass
from autograder.records.runs import SavedFile
from autograder.records.work import Person, Submission
from autograder.statuses import Status
from autograder.wording import harmless, plural

FETCHED = "fetched"
TRIES = 2  # for a file that arrives with the wrong size


class Fetched(NamedTuple):
    lms_class: LmsClass
    download: Download
    told: str  # a line for the TA


def fetch_download(
    api: LmsApi,
    graded_folder: Path,
    with_deadlines: bool,
    known: Iterable[Submission],
    replacements: Mapping[str, SavedFile],
) -> Fetched:
    lms_class, works = api.read_class(with_deadlines)
    if not works:
        raise UserError(f"Nobody whom you may grade has handed in work for {lms_class.title!r}.")
    copies = _Copies(api, graded_folder / FETCHED)
    count = copies.update([file for work in works for file in work.files])
    entries = {entry.name: entry for work in works for entry in map(copies.entry, work.files)}
    owned = [one for work in works for one in _owned_files(work, lms_class)]
    download = gather(lms_class.lms, owned, KnownStudents(entries, "", known), replacements, [])
    told = f"Fetched {plural(count, 'new file')} of {harmless(lms_class.title)}."
    return Fetched(lms_class, download, told)


def _owned_files(work: HandedIn, lms_class: LmsClass) -> list[OwnedFile]:
    """Work with no file, such as typed text, is listed too, so that a person looks at it."""
    members = [one for one in lms_class.students if one.work == work.key]
    return [
        OwnedFile(
            file=name,
            short_name=name,
            key=work.key,
            alias=f"{lms_class.lms}_{work.key}",
            name=work.name,
            own_name=own_name,
            time=work.time,
            members=tuple(Person(one.name, one.email, one.login) for one in members),
            fetched=True,
        )
        for name, own_name in _names(work) or [("", "")]
    ]


def _names(work: HandedIn) -> list[tuple[str, str]]:
    names = [(clean_name(file.name), clean_name(file.own_name)) for file in work.files]
    return [(name, own_name) for name, own_name in names if not clutter.is_litter(name)]


class _Copies:
    """The folder's copy of each file, so that a later run fetches only what is new."""

    def __init__(self, api: LmsApi, folder: Path) -> None:
        self._api, self._folder = api, folder
        self._failures: dict[Path, Unusable] = {}

    def _path(self, file: RemoteFile) -> Path:
        return self._folder / digest(str(self._api.web.address), file.version)

    def update(self, files: list[RemoteFile]) -> int:
        """Gives how many were fetched. Copies of work that was handed in again are removed."""
        wanted = {self._path(file): file for file in files}
        new = [file for path, file in wanted.items() if not _has_size(path, file.size)]
        count = sum(self._api.web.each(self._fetch, new, "Fetching", "files"))
        for path in set(self._folder.glob("[0-9a-f]" * 24)) - wanted.keys():
            path.unlink()
        return count

    def _fetch(self, file: RemoteFile) -> bool:
        try:
            replace_file(self._path(file), self._content(file))
        except Unusable as failure:
            self._failures[self._path(file)] = failure
        return self._path(file) not in self._failures

    def _content(self, file: RemoteFile) -> bytes:
        check_file_size(file.size)
        try:
            for _ in range(TRIES):
                if len(content := self._api.download(file.url)) == file.size:
                    return content
            cause = "it came with the wrong size"
        except Refused as refusal:
            cause = str(refusal).rstrip(".")
        raise Unusable(
            Status.UNREADABLE, f"could not be fetched ({cause}). The next run tries again"
        )

    def entry(self, file: RemoteFile) -> Entry:
        return Entry(clean_name(file.name), file.size, partial(self._open, self._path(file)))

    def _open(self, path: Path) -> IO[bytes]:
        if path in self._failures:
            raise self._failures[path]
        return path.open("rb")


def _has_size(path: Path, size: int) -> bool:
    return path.is_file() and path.stat().st_size == size
