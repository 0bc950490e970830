"""The late policy: when work is due, and what each day after that costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from msgspec.structs import replace

from autograder.errors import UserError
from autograder.records.grade_records import Grade
from autograder.records.lms_records import LmsClass
from autograder.records.runs import Settings
from autograder.scoring.extensions import MAX_DAYS, Extension, read_extensions
from autograder.scoring.scores import share_of
from autograder.tables.times import EXAMPLE, BadTime, parse_time

# With no --due, each student's own deadline counts, since it is later than this.
LONG_AGO = datetime(2000, 1, 1, tzinfo=timezone.utc)


@dataclass(frozen=True, slots=True)
class Policy:
    due: datetime
    grace: timedelta
    daily_share: float
    extensions: Sequence[Extension] = ()
    notices: Sequence[str] = ()  # about the extensions file

    def days_late(self, submitted: datetime, due: datetime) -> int:
        """Days begun since the grace ran out. A day ends at the same time on the local clock."""
        zone = self.due.tzinfo
        handed_in = submitted.replace(tzinfo=submitted.tzinfo or zone).timestamp()
        limit = due.timestamp() + self.grace.total_seconds()
        if handed_in <= limit:
            return 0
        on_the_clock = datetime.fromtimestamp(handed_in, zone) - datetime.fromtimestamp(limit, zone)
        return max(1, math.ceil(on_the_clock / timedelta(days=1)))

    def charge(self, grade: Grade, days: int) -> Grade:
        if days == 0:
            return grade
        penalty = min(1.0, round(days * self.daily_share, 6))
        total = None if grade.raw is None else share_of(grade.raw, 1 - penalty)
        return replace(grade, days_late=days, penalty=penalty, total=total)


def read_policy(settings: Settings, lms_class: LmsClass | None = None) -> Policy | None:
    if not 0 <= settings.penalty_percent <= 100:
        raise UserError("--penalty is a percentage for each day late, from 0 to 100.")
    if not 0 <= settings.grace_minutes <= MAX_DAYS * 24 * 60:
        raise UserError("--grace is a number of minutes, from 0 to half a year's.")
    grace, daily_share = timedelta(minutes=settings.grace_minutes), settings.penalty_percent / 100
    if not settings.due:
        has_deadlines = lms_class and any(one.due for one in lms_class.students)
        if has_deadlines and settings.has_late_policy and not settings.extensions:
            return Policy(LONG_AGO, grace, daily_share)
        _refuse_without_due(settings)
        return None
    try:
        due = parse_time(settings.due)
    except BadTime as error:
        raise UserError(f'--due "{settings.due}" {error}.') from error
    if str(due.year) not in settings.due:
        raise UserError(f'--due "{settings.due}" needs its year in full. Write it as {EXAMPLE}.')
    if not settings.extensions:
        return Policy(due, grace, daily_share)
    extensions, notices = read_extensions(settings.extensions, due)
    return Policy(due, grace, daily_share, extensions, notices)


def _refuse_without_due(settings: Settings) -> None:
    flags = {
        "--extensions": settings.extensions,
        "--penalty": settings.penalty_percent,
        "--grace": settings.grace_minutes,
    }
    for flag, value in flags.items():
        if value:
            raise UserError(f'{flag} needs a due time. Add --due "{EXAMPLE}", or give {flag} none.')
