"""Notice when a worksheet's time may be that of another attempt than the download has.

Moodle gives the files in one download, and their times in another. A new attempt changes both. So
if only one has changed, the other may be out of date.
"""

from collections.abc import Mapping
from datetime import datetime

from autograder.lms.matching import Pairing
from autograder.records.lms_records import TimedWork
from autograder.records.work import Submission


class WorksheetTimes:
    def __init__(
        self, submissions: dict[str, Submission], pairing: Pairing, seen: Mapping[str, TimedWork]
    ) -> None:
        self.to_remember: dict[str, TimedWork] = {}
        self.only_files_changed: set[str] = set()
        self.earlier_times: dict[str, datetime] = {}  # where only the time has changed
        for student, submission in submissions.items():
            if time := pairing.terms[student].submitted:
                now = TimedWork(submission.original_digest, time.isoformat())
                self._compare(student, seen.get(student), now)

    def _compare(self, student: str, before: TimedWork | None, now: TimedWork) -> None:
        if before is None or (before.files != now.files and before.time != now.time):
            self.to_remember[student] = now
        elif before.files != now.files:
            self.only_files_changed.add(student)
        elif before.time != now.time:
            self.earlier_times[student] = datetime.fromisoformat(before.time)
