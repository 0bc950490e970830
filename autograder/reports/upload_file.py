"""Write upload.csv, and find out whether anybody may have uploaded it.

No LMS tells us of an upload. But a file that nobody has read was not uploaded, and most disks note
when a file is read. Where that is in any doubt, the file counts as taken.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from autograder.files import content_digest, replace_file
from autograder.records.lms_records import Offered, UploadWritten
from autograder.scoring.grades import ClassGrades, read_grades
from autograder.store.database import Store

UPLOAD = "upload.csv"
ON_HOLD = "upload-on-hold.txt"  # lies where the TA looks for upload.csv, and says what to do
# The access time is set back by this much. Many disks note only a read after an older access.
SET_BACK_NS = 24 * 3600 * 10**9


def write_upload(store: Store, graded: ClassGrades) -> None:
    upload, on_hold = store.folder / UPLOAD, store.folder / ON_HOLD
    store.put_offered(graded.offered)
    if graded.upload is None:
        upload.unlink(missing_ok=True)
    else:
        if (digest := content_digest(graded.upload)) != store.upload_written().digest:
            store.put_upload_written(UploadWritten(digest, time.time()))
        replace_file(upload, graded.upload)
        with suppress(OSError):  # as for another user's file, which then counts as taken
            written = upload.stat().st_mtime_ns
            os.utime(upload, ns=(written - SET_BACK_NS, written))
    if graded.why_on_hold:
        replace_file(on_hold, graded.why_on_hold.encode())
    else:
        on_hold.unlink(missing_ok=True)


def record_earlier_upload(store: Store) -> None:
    """A folder of an earlier format has no record of its upload.csv. Call before grades change."""
    upload = store.folder / UPLOAD
    if upload.exists() and not store.offered() and store.last_run().students:
        store.put_upload_written(UploadWritten(time=upload.stat().st_mtime))
        store.put_offered(read_grades(store).offered)


def note_whether_taken(store: Store, not_uploaded: bool) -> None:
    """Call just before the file is written again. `not_uploaded` is the TA's own word."""
    record_earlier_upload(store)
    if not_uploaded:
        store.put_offered({name: _not_taken(row) for name, row in store.offered().items()})
    elif not _is_unread(store.folder / UPLOAD):
        written = store.upload_written().time
        store.put_offered({name: _taken(row, written) for name, row in store.offered().items()})


def _taken(row: Offered, written: float) -> Offered:
    if row.in_file is None:
        return row
    taken = [*(value for value in row.taken if value != row.in_file), row.in_file]
    return replace(row, in_file=None, taken=taken, taken_at=row.taken_at if row.taken else written)


def _not_taken(row: Offered) -> Offered:
    return replace(row, in_file=row.unconfirmed[-1], taken=[]) if row.taken else row


def _is_unread(file: Path) -> bool:
    """An access time proves nothing on a disk that notes no reads, so we try one of our own."""
    try:
        before = file.stat()
        file.read_bytes()
        notes_reads = file.stat().st_atime_ns != before.st_atime_ns
    except OSError:
        return False
    return notes_reads and before.st_atime_ns == before.st_mtime_ns - SET_BACK_NS
