"""Notice when a time of handing in may be that of another attempt than the download has.

Moodle gives the files in one download and their times in another, and a TA may type a time. A new
attempt changes both the files and the time. So if only one has changed, the other may be out of
date.
"""

from collections.abc import Mapping
from datetime import datetime

from autograder.records.lms_records import TimedWork
from autograder.records.work import Submission


class AttemptTimes:
    """`seen` is what the folder remembers, and `to_remember` is what this run adds to that."""

    def __init__(self, seen: Mapping[str, TimedWork]) -> None:
        self._seen = seen
        self.to_remember: dict[str, TimedWork] = {}
        self.only_files_changed: set[str] = set()
        self.earlier_times: dict[str, datetime] = {}  # where only the worksheet's time has changed
        self.typed_for_other_files: set[str] = set()

    def see_in_worksheet(self, submission: Submission, time: datetime, rows: list[str]) -> None:
        """`rows` are those that give the time. A corrected --match is no new attempt."""
        student = submission.student
        name = f"{student} in the worksheet as {','.join(rows)}"
        before, now = self._seen.get(name), _timed(submission, time)
        # Files that the download lacked are no news, unless they displace one from --replace.
        if before and not before.files and not submission.has_dropped_replacement:
            before = None
        if before is None or (before.files != now.files and before.time != now.time):
            self.to_remember[name] = now
        elif before.files != now.files:
            self.only_files_changed.add(student)
        elif before.time != now.time:
            self.earlier_times[student] = datetime.fromisoformat(before.time)

    def see_typed(self, submission: Submission, time: datetime, typed_name: str) -> None:
        """The TA's word is taken for the files that were there when they gave it.

        It is known by the name beside it, since a group's next attempt may have another id.
        """
        name = f"{typed_name} as typed"
        before, now = self._seen.get(name), _timed(submission, time)
        if before is None or before.time != now.time:
            self.to_remember[name] = now
        elif before.files != now.files:
            self.typed_for_other_files.add(submission.student)


def _timed(submission: Submission, time: datetime) -> TimedWork:
    return TimedWork(submission.original_digest, time.isoformat())
