"""Write upload.csv, and find out whether anybody may have uploaded it.

No LMS tells us of an upload. But a file that nobody has read was not uploaded, and most disks note
when a file is read. Where that is in any doubt, the file counts as taken.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from autograder.errors import UserError
from autograder.files import content_digest, replace_file
from autograder.lms.upload import export_of, same_points
from autograder.records.lms_records import Differing, Export, Offered, UploadWritten
from autograder.scoring.grades import ClassGrades, read_grades
from autograder.store.database import Store

UPLOAD = "upload.csv"
ON_HOLD = "upload-on-hold.txt"  # lies where the TA looks for upload.csv, and says what to do
# The access time is set back by this much. Many disks note only a read after an older access.
SET_BACK_NS = 24 * 3600 * 10**9


@dataclass(frozen=True)
class Answer:
    """The TA's own word on upload.csv."""

    uploaded: bool | None = None  # whether the last file that was read was uploaded
    overwrite: str | None = None  # the cells to fill, whoever changed them: "empty", "all" or ids


NO_ANSWER = Answer()


def is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def update_upload(store: Store, answer: Answer = NO_ANSWER) -> ClassGrades:
    """Write upload.csv, or put it on hold. Gives the grades that it was made from."""
    record_earlier_upload(store)
    written = store.upload_written()
    if not _is_unread(store.folder / UPLOAD):
        _change_rows(store, lambda row: _taken(row, written))
    if answer.uploaded is not None:
        _take_answer(store, answer.uploaded)
    if answer.overwrite:
        _overrule_others(store, answer.overwrite)
    graded = read_grades(store)
    if is_at_terminal() and _needs_asking(graded, written):
        _change_rows(store, Offered.without_grace)
        graded = read_grades(store)
    _write(store, graded)
    return graded


def _needs_asking(graded: ClassGrades, written: UploadWritten) -> bool:
    """The same file again, from the same export, is nothing new to upload."""
    in_doubt = [row for row in graded.offered.values() if row.taken]
    if graded.upload is None or not in_doubt:
        return False
    export = export_of(graded.settings.gradebook)
    return content_digest(graded.upload) != written.digest or any(
        row.taken_from != export or row.in_file != row.taken[-1] for row in in_doubt
    )


def _take_answer(store: Store, was_uploaded: bool) -> None:
    export = export_of(store.settings().gradebook)
    if was_uploaded and export not in store.upload_written().exports:
        _note_export(store, export)  # It is new, even if an old one had the same content.
    graded = read_grades(store)
    if not graded.is_export_old:
        rows = graded.offered.items()
        store.put_offered({name: _answered(row, was_uploaded, export) for name, row in rows})


def _overrule_others(store: Store, which: str) -> None:
    graded = read_grades(store)
    for one in _chosen(graded, which):
        row = graded.offered[one.name]
        overruled = replace(row, expected=row.shown, is_ours=False, is_overruled=True)
        store.put_offered({one.name: overruled})


def _chosen(graded: ClassGrades, which: str) -> list[Differing]:
    if which.lower() == "all":
        return graded.differing
    if which.lower() == "empty":
        return [one for one in graded.differing if graded.offered[one.name].shown is None]
    keys = set(map(str.strip, which.split(",")))
    if unknown := keys.difference(*graded.row_keys.values()):
        raise UserError(
            f"--overwrite: no graded student has the id {min(unknown)!r} in the gradebook. "
            "Give `empty`, `all`, or ids as the run lists them, with commas between."
        )
    return [one for one in graded.differing if one.key in keys]


def _note_export(store: Store, export: Export) -> None:
    written = store.upload_written()
    if written.exports[-1:] != [export]:
        store.put_upload_written(replace(written, exports=[*written.exports, export]))


def _write(store: Store, graded: ClassGrades) -> None:
    upload, on_hold = store.folder / UPLOAD, store.folder / ON_HOLD
    store.put_offered(graded.offered)
    store.put_timed_work(graded.timed_work)
    if graded.offered and not graded.is_export_old:
        _note_export(store, export_of(graded.settings.gradebook))
    if graded.upload is None:
        upload.unlink(missing_ok=True)
    else:
        written = store.upload_written()
        if (digest := content_digest(graded.upload)) != written.digest:
            store.put_upload_written(replace(written, digest=digest, time=time.time()))
        replace_file(upload, graded.upload)
        with suppress(OSError):  # as for another user's file, which then counts as taken
            modified = upload.stat().st_mtime_ns
            os.utime(upload, ns=(modified - SET_BACK_NS, modified))
    if graded.upload_hold:
        replace_file(on_hold, graded.upload_hold.text.encode())
    else:
        on_hold.unlink(missing_ok=True)


def record_earlier_upload(store: Store) -> None:
    """A folder of an earlier format has no record of its upload.csv. Call before grades change."""
    upload = store.folder / UPLOAD
    if upload.exists() and not store.offered() and store.last_run().students:
        exports = [export_of(store.settings().gradebook)]
        store.put_upload_written(UploadWritten(time=upload.stat().st_mtime, exports=exports))
        store.put_offered(read_grades(store).offered)


def _change_rows(store: Store, change: Callable[[Offered], Offered]) -> None:
    store.put_offered({name: change(row) for name, row in store.offered().items()})


def _taken(row: Offered, written: UploadWritten) -> Offered:
    if row.in_file is None:
        return row
    return replace(
        row,
        in_file=None,
        taken=[*(value for value in row.taken if value != row.in_file), row.in_file],
        taken_at=row.taken_at if row.taken else written.time,
        taken_from=written.exports[-1] if written.exports else Export(),
    )


def _answered(row: Offered, was_uploaded: bool, export: Export) -> Offered:
    if not row.taken:
        return row
    if was_uploaded:
        # The export that the file was made from cannot show what happened after its upload.
        return row.without_grace() if row.taken_from == export else row.after_upload(row.taken[-1])
    if same_points(row.shown, row.expected) or same_points(row.shown, row.taken[-1]):
        return replace(row, taken=[])
    return row.after_upload(row.shown)  # which came from a file before the last


def _is_unread(file: Path) -> bool:
    """An access time proves nothing on a disk that notes no reads, so we try one of our own."""
    try:
        before = file.stat()
        file.read_bytes()
        notes_reads = file.stat().st_atime_ns != before.st_atime_ns
    except OSError:
        return False
    return notes_reads and before.st_atime_ns == before.st_mtime_ns - SET_BACK_NS
