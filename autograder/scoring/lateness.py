"""Apply the late policy to a class, and say what it could not decide."""

from collections import defaultdict
from datetime import datetime

from autograder.lms.matching import Pairing
from autograder.records.grade_records import Grade, Problem
from autograder.records.work import Hold, Submission
from autograder.scoring.attempt_times import AttemptTimes
from autograder.scoring.extensions import Extension
from autograder.scoring.policy import LONG_AGO, Policy
from autograder.statuses import Status
from autograder.tables.identity import Index, RosterRow
from autograder.wording import label, notice

ADD_TIMES = "To charge for lateness, give the times in a `submitted` column of --extensions FILE."


class Lateness:
    def __init__(
        self,
        policy: Policy,
        submissions: dict[str, Submission],
        pairing: Pairing,
        attempts: AttemptTimes,
    ) -> None:
        self._attempts = attempts
        self._policy, self._submissions, self._terms = policy, submissions, pairing.terms
        self._extensions: dict[str, list[Extension]] = defaultdict(list)
        self._doubts: dict[str, Hold] = {}
        self._strangers: list[str] = []
        self._assign_extensions(pairing)
        self._typed: dict[str, datetime] = {}
        self._take_typed_times()
        self._times = {who: self._typed.get(who) or self._lms_time(who) for who in submissions}

    def _assign_extensions(self, pairing: Pairing) -> None:
        index = _index(self._submissions if self._policy.extensions else {}, pairing)
        for row in self._policy.extensions:
            found = index.find(row.ids) or index.find([row.name], row.name)
            students = [student for student in found if isinstance(student, str)]
            if not found:
                self._strangers.append(row.who)
            elif len(found) > 1:
                reason = f"The extension of {row.who} fits several students. Put an id in that row."
                self._doubts |= dict.fromkeys(students, Hold(Status.AMBIGUOUS, reason))
            elif students:
                self._extensions[students[0]].append(row)

    def _take_typed_times(self) -> None:
        """Of several for one submission, the last in the file counts."""
        for student, rows in self._extensions.items():
            timed = [(row.submitted, [*row.ids, row.name][0]) for row in rows if row.submitted]
            for time, typed_name in timed[-1:]:
                self._typed[student] = time
                self._attempts.see_typed(self._submissions[student], time, typed_name)

    def _lms_time(self, student: str) -> datetime | None:
        """The one that came with the files, or else the worksheet's."""
        with_files = self._submissions[student].submitted
        return datetime.fromisoformat(with_files) if with_files else self._terms[student].submitted

    def charge(self, grade: Grade) -> Grade:
        days = self._days_late(grade.student, self._times[grade.student])
        return self._policy.charge(grade, days)

    def _days_late(self, student: str, when: datetime | None) -> int:
        policy = self._policy
        dues = [policy.due, *(row.due for row in self._extensions[student] if row.due)]
        if own := self._terms[student].due:
            dues.append(own.replace(tzinfo=own.tzinfo or policy.due.tzinfo))
        if max(dues) == LONG_AGO:  # Neither the TA nor the LMS gave this work a deadline.
            return 0
        return policy.days_late(when, max(dues)) if when else 0

    def holds(self, grades: list[Grade]) -> dict[str, Hold]:
        """A doubtful extension matters only to someone who may be late."""
        maybe_late = {
            one.student for one in grades if one.days_late or not self._times[one.student]
        }
        holds = {student: hold for student, hold in self._doubts.items() if student in maybe_late}
        for one in grades:
            if reason := self._doubt_about_the_time(one):
                holds[one.student] = Hold(Status.UNCLEAR_TIME, reason)
        return holds

    def _doubt_about_the_time(self, grade: Grade) -> str:
        student = grade.student
        if not self._policy.daily_share:
            return ""
        if student in self._attempts.typed_for_other_files:
            return self._doubt_about_the_typed_time(grade) or self._doubt_about_the_worksheet(grade)
        return "" if student in self._typed else self._doubt_about_the_worksheet(grade)

    def _doubt_about_the_typed_time(self, grade: Grade) -> str:
        student, time = grade.student, self._lms_time(grade.student)
        is_late_by_a_flag = time is None and self._submissions[student].flagged_late
        if self._days_late(student, time) == grade.days_late and not is_late_by_a_flag:
            return ""
        return (
            "Their files, or the names of those, have changed since --extensions gave "
            f"{self._typed[student]:%Y-%m-%d %H:%M} as their time. Correct or remove that time. "
            "If it is still right, move it by a minute to say so."
        )

    def _doubt_about_the_worksheet(self, grade: Grade) -> str:
        student, submission = grade.student, self._submissions[grade.student]
        if submission.submitted:
            return ""
        if self._terms[student].has_work is False and submission.original_digest:
            return "The download has their files, and the worksheet says that they handed in none."
        if student in self._attempts.only_files_changed:
            return "Their files have changed, and their time in the worksheet has not."
        earlier = self._attempts.earlier_times.get(student)
        if earlier and self._days_late(student, earlier) != grade.days_late:
            return (
                f"The worksheet's time has moved from {earlier:%Y-%m-%d %H:%M} to "
                f"{self._lms_time(student):%Y-%m-%d %H:%M}, and their files are the same."
            )
        return ""

    def problems(self) -> list[Problem]:
        step = f"{ADD_TIMES} Or leave it to the LMS's own late policy."
        return [
            Problem(student, "Flagged LATE by the LMS, with no time and so no penalty.", step)
            for student, when in self._times.items()
            if when is None and self._submissions[student].flagged_late
        ]

    def notices(self, grades: list[Grade]) -> list[str]:
        policy = self._policy
        untimed = [label(one.student, one.name) for one in grades if not self._times[one.student]]
        late = [label(one.student, one.name) for one in grades if one.days_late]
        early = [row.who for row in policy.extensions if row.due and row.due < policy.due]
        several = [student for student, rows in self._extensions.items() if len(rows) > 1]
        notices = notice("No submission time, so no penalty", untimed, ADD_TIMES)
        if untimed and len(untimed) == len(grades):
            notices = [
                f"This download has no submission times, so nobody is penalised. {ADD_TIMES}"
            ]
        if any(when and when.tzinfo is None for when in self._times.values()):
            notices.append(f"The LMS's times have no zone, and are read as {policy.due.tzinfo}.")
        advice = "Use the `student` of grades.csv."
        return [
            *notices,
            *notice("Late", late, "" if policy.daily_share else "No --penalty is set."),
            *notice("Extension rows that match nobody", self._strangers, advice, whole=True),
            *notice("Extensions that end before the due time, and so change nothing", early),
            *notice("Given several extension rows", several, "The latest due time counts."),
            *policy.notices,
        ]


def _index(submissions: dict[str, Submission], pairing: Pairing) -> Index[str | RosterRow]:
    """Submissions by all that their authors are called, and absentees too."""
    index = Index[str | RosterRow]()
    for student, submission in submissions.items():
        index.add(student, [student], submission.name or student)
        for member in submission.members:
            index.add(student, [member.sid, member.email], member.name)
        for row in pairing.rows.get(student, []):
            index.add(student, [row.key, *row.ids], row.name)
    for row in pairing.absent:
        index.add(row, [row.key, *row.ids], row.name)
    return index
