"""Gather a download's files into one submission for each student: their latest attempt in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from autograder.files import digest
from autograder.intake.entries import Entry
from autograder.intake.owners.known_students import KnownStudents
from autograder.lms.interface import OwnedFile
from autograder.lms.plain_folders import StudentFiles
from autograder.records.work import Submission, UnusedFile


class Students:
    def __init__(self, known: KnownStudents) -> None:
        self._known = known
        self.superseded: list[UnusedFile] = []

    def submissions(self, owned: list[OwnedFile]) -> Iterator[tuple[Submission, list[Entry]]]:
        by_owner = defaultdict(list)
        for one in owned:
            by_owner[one.key, one.alias].append(one)
        students = [self._latest(files) for _, files in sorted(by_owner.items())]
        for student, files in zip(self._known.ids(students), students, strict=True):
            earlier = self._known.by_id.get(student)
            kept = self._known.under_earlier_names(files, earlier)
            named = kept or _named(files)
            has_fetched_names = earlier.has_fetched_names if earlier and kept else files[0].fetched
            entries = [self._entry(name, one) for name, one in sorted(named.items())]
            yield self._submission(student, files, named, has_fetched_names), entries

    def _entry(self, name: str, owned: OwnedFile) -> Entry:
        own_name = owned.own_name or owned.short_name
        return replace(self._known.entries[owned.file], name=name, own_name=own_name)

    def _submission(
        self,
        student: str,
        files: StudentFiles,
        named: dict[str, OwnedFile],
        has_fetched_names: bool,
    ) -> Submission:
        first, parts = files[0], self._by_folder(files)
        digests = {at: self._known.digest(_named(part)) for at, part in parts.items()}
        time = first.time if len({one.time for one in files}) == 1 else None
        return Submission(
            student,
            first.name,
            sorted(named),
            self._known.digest(named),
            submitted=time.isoformat() if time else "",
            flagged_late=any(one.late for one in files),
            members=list(first.members),
            key=first.key,
            origin=self._known.origin(files),
            guessed=first.guessed,
            fetched=first.fetched,
            has_fetched_names=has_fetched_names,
            folder=" and ".join(sorted(parts)),
            zipped=self._zipped(files),
            earlier=[sighting(at, self._zipped(part), digests[at]) for at, part in parts.items()],
            earlier_files=list(digests.values()),
        )

    def _zipped(self, files: StudentFiles) -> tuple[int, ...]:
        """Moodle dates a file by its upload or by the download. A person's zip has any dates."""
        named_by_lms = (one.file for one in files if one.file and not one.guessed)
        return max((self._known.entries[file].zipped for file in named_by_lms), default=())

    def _by_folder(self, files: StudentFiles) -> dict[str, StudentFiles]:
        """A student's files by the download that they came in."""
        parts = defaultdict(list)
        for one in files:
            folder = f"{self._known.root}/{one.file.removesuffix(one.short_name)}"
            parts[folder.lstrip("/")].append(one)
        return parts

    def _latest(self, files: StudentFiles) -> StudentFiles:
        """The files of the latest attempt. If any file has no time or number, all are kept."""
        turns = [one.time.timestamp() if one.time else one.attempt for one in files]
        latest = None if None in turns else max(filter(None, turns))
        kept = {}
        for one, turn in zip(files, turns, strict=True):
            content = one.short_name, one.file and self._known.checksum(one.file)
            is_earlier = latest and turn != latest
            if not is_earlier and content not in kept:
                kept[content] = one
            elif one.file:
                why = "A later attempt counts." if is_earlier else "The download holds it twice."
                self.superseded.append(UnusedFile(one.file, why, superseded=True))
        return list(kept.values())


def sighting(folder: str, zipped: tuple[int, ...], files_digest: str) -> str:
    """Names one set of files in one download."""
    return digest(folder, zipped, files_digest)


def _named(files: StudentFiles) -> dict[str, OwnedFile]:
    """Each file by its short name or, if two share that, by its whole path."""
    uses = Counter(one.short_name for one in files)
    names = [one.short_name if uses[one.short_name] == 1 else one.file for one in files]
    return {name: one for name, one in zip(names, files, strict=True) if one.file}
