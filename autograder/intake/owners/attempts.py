"""Decide what counts for each student, given what the graded folder has seen before.

That is the newest attempt that the folder has seen, or a file that --replace put in its place.
"""

import io
import posixpath
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from autograder.edition import Handout
from autograder.errors import UserError
from autograder.files import content_digest, digest
from autograder.intake.entries import Entry, clean_name
from autograder.intake.owners.students import sighting
from autograder.lms.interface import Lms
from autograder.lms.matching import pair
from autograder.lms.roster import find_roster
from autograder.records.runs import LastRun, SavedFile, Settings
from autograder.records.work import Replacement, Submission, UnusedFile
from autograder.wording import label, notice

REPLACED = "--replace/"  # what a replacement's name begins with


class Attempts:
    """`add` each student of the download, and then `add_absent`."""

    def __init__(
        self, lms: Lms, known: Mapping[str, Submission], replacements: Mapping[str, SavedFile]
    ) -> None:
        self._lms, self._known, self._replacements = lms, known, replacements
        self.submissions: dict[str, Submission] = {}
        self.entries: dict[str, list[Entry]] = {}  # only for those who can be read again
        self._outdated: list[Submission] = []  # as the download has them

    def add(self, found: Submission, entries: list[Entry]) -> None:
        stored = self._known.get(found.student)
        if stored and self._is_older(found, stored):
            self._outdated.append(found)
            self._count(stored, None)
        else:
            self._count(_with_history(found, stored), entries)

    def add_absent(self) -> None:
        """Those who have a replacement, and nothing in the download."""
        for student in self._replacements.keys() - self.submissions.keys():
            nothing = Submission(student, "", [], "", key=student, origin=student, guessed=True)
            self._count(self._known.get(student, nothing), None)

    def _is_older(self, found: Submission, stored: Submission) -> bool:
        if found.fetched or found.digest == stored.original_digest:
            return False
        now, before = self._lms.attempt_order(found), self._lms.attempt_order(stored)
        if now is not None and before is not None and now != before:
            return now < before
        # With no times, only files that the folder has seen before can be old. A student may
        # have handed them in again, so their date or their download must be an old one too.
        if found.digest not in stored.earlier_files:
            return False
        has_fewer_files = set(found.files) < set(stored.files)  # Deleting one leaves no date.
        if found.zipped and found.zipped < stored.zipped and not has_fewer_files:
            return True
        return _sighting(found) in stored.earlier and found.folder != stored.folder

    def _count(self, submission: Submission, entries: list[Entry] | None) -> None:
        """With no `entries`, the folder's own reading stays, unless the replacement has changed."""
        student, original = submission.student, submission.original_digest
        replacement = self._replacement(submission)
        if entries is None and replacement != submission.replacement:
            entries = []
        submission = replace(submission, digest=original, replacement=replacement)
        if replacement and replacement.counts:
            submission = replace(submission, digest=digest(original, replacement.digest))
            if entries is not None:
                entries = _with_file(entries, replacement.file, self._replacements[student].content)
        self.submissions[student] = submission
        if entries is not None:
            self.entries[student] = entries

    def _replacement(self, submission: Submission) -> Replacement | None:
        """A file stays tied to the attempt that it was first given for, even if given again."""
        student, original = submission.student, submission.original_digest
        if (file := self._replacements.get(student)) is None:
            return None
        stored, content = self._known.get(student), content_digest(file.content)
        if not (stored and stored.replacement and stored.replacement.digest == content):
            return Replacement(REPLACED + clean_name(file.name), content, original)
        if stored.replacement.counts and self._is_same_attempt(submission, stored):
            return replace(stored.replacement, given_for=original)
        return replace(stored.replacement, counts=stored.replacement.given_for == original)

    def _is_same_attempt(self, found: Submission, stored: Submission) -> bool:
        """Canvas names the same files anew when anonymity ends, or after another group member."""
        order = self._lms.attempt_order(found)
        return order is not None and order == self._lms.attempt_order(stored)

    def superseded(self) -> list[UnusedFile]:
        files = (file for one in self._outdated for file in one.files)
        return [UnusedFile(file, "A later attempt counts.", superseded=True) for file in files]

    def notices(self) -> list[str]:
        replaced: list[str] = []
        overtaken: list[str] = []
        for student, one in sorted(self.submissions.items()):
            if one.replacement:
                told = f"{label(student, one.name)}, {one.replacement.file.removeprefix(REPLACED)}"
                (replaced if one.replacement.counts else overtaken).append(told)
        gone = [
            label(who, one.name) for who, one in self._known.items() if who not in self.submissions
        ]
        return [
            *notice(
                "Graded earlier, but not in this download",
                gone,
                "Their marks are kept. To grade them, name their download too.",
            ),
            *notice(
                "This download has an older attempt than the folder has seen",
                [label(one.student, one.name) for one in self._outdated],
                "The newer one still counts. To grade another file, give --replace STUDENT=FILE.",
            ),
            *notice("Graded from the file that --replace gave", replaced),
            *notice(
                "The file from --replace no longer counts, as their own files have changed",
                overtaken,
                "`--replace STUDENT=none` forgets the file. After that, you can give it again.",
            ),
        ]


def check_replacements(
    submissions: list[Submission], run: LastRun, settings: Settings, handout: Handout
) -> None:
    """Refuse a replacement for a student who is in neither the download nor the gradebook."""
    unlisted = [one.student for one in submissions if one.replacement and not one.original_digest]
    absent = set()
    if unlisted and (roster := find_roster(settings, handout, run.lms_class)):
        listed = {one.student: one for one in submissions if one.student not in unlisted}
        absent = {row.key for row in pair(roster, run.lms, listed, settings.matches).absent}
    if unknown := set(unlisted) - absent:
        student = min(unknown)
        raise UserError(
            f"--replace: there is no student {student!r}. Name them as the `student` column of "
            "grades.csv does. For somebody who handed in nothing, give --gradebook too. "
            f"`--replace {student}=none` forgets the file."
        )


def _sighting(submission: Submission) -> str:
    return sighting(submission.folder, submission.zipped, submission.original_digest)


def _with_history(found: Submission, stored: Submission | None) -> Submission:
    sightings, files = {*found.earlier}, {*found.earlier_files}
    if stored:
        sightings.update(stored.earlier)
        files.update(stored.earlier_files, [stored.original_digest])
        # Files that come back may be a slip of the TA's, which the right download must undo.
        if found.digest not in stored.earlier_files:
            sightings.add(_sighting(stored))
    return replace(
        found,
        earlier=sorted(sightings - {_sighting(found)}),
        earlier_files=sorted(files - {found.digest}),
    )


def _with_file(entries: list[Entry], name: str, content: bytes) -> list[Entry]:
    """The file goes into the student's own folder, so that it finds the helper files there."""
    folder = posixpath.commonpath([posixpath.dirname(one.own_name) for one in entries] or [""])
    own_name = posixpath.join(folder, posixpath.basename(name))
    others = [one for one in entries if one.own_name != own_name]
    return [*others, Entry(name, len(content), partial(io.BytesIO, content), own_name=own_name)]
