"""Put a class's grades together with the gradebook and the late policy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from autograder.edition import Handout
from autograder.lms.matching import Pairing, check_matches, pair
from autograder.lms.plain_folders import doubts_about_names
from autograder.lms.roster import Roster, find_roster
from autograder.lms.upload import Upload, export_of, why_kept
from autograder.records.grade_records import Grade, Problem
from autograder.records.lms_records import (
    Differing,
    Export,
    LmsClass,
    Offered,
    Posted,
    TimedWork,
    UploadHold,
)
from autograder.records.runs import LastRun, Settings
from autograder.records.work import Hold, Submission
from autograder.scoring.attempt_times import AttemptTimes
from autograder.scoring.lateness import Lateness
from autograder.scoring.policy import read_policy
from autograder.scoring.scores import share_of
from autograder.statuses import Status
from autograder.wording import label, notice

DRAFT = Hold(Status.DRAFT, "The LMS says that this work was never submitted for grading.")
UNCLEAR_REPLACEMENT = Hold(Status.UNCLEAR_REPLACEMENT, Status.UNCLEAR_REPLACEMENT.cause)


@dataclass(slots=True)
class RosterGrades:
    grades: list[Grade]
    notices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    upload: bytes | None = None
    upload_hold: UploadHold | None = None
    is_export_old: bool = False
    differing: list[Differing] = field(default_factory=list)
    about_upload: list[str] = field(default_factory=list)  # these are among the notices
    uploaded: dict[str, float] = field(default_factory=dict)  # by student
    offered: dict[str, Offered] = field(default_factory=dict)  # for the store to remember
    timed_work: dict[str, TimedWork] = field(default_factory=dict)  # likewise
    row_keys: dict[str, list[str]] = field(default_factory=dict)  # by student


def check_settings(settings: Settings, handout: Handout, lms_class: LmsClass | None = None) -> None:
    """Refuse bad settings before any notebook is run."""
    read_policy(settings, lms_class)
    if roster := find_roster(settings, handout, lms_class):
        check_matches(roster, settings.matches)


def with_roster(
    grades: list[Grade],
    submissions: dict[str, Submission],
    settings: Settings,
    handout: Handout,
    run: LastRun,
    offered: Mapping[str, Offered],
    posted: Iterable[Posted] = (),
    exports: Iterable[Export] = (),
    timed: Mapping[str, TimedWork] | None = None,
) -> RosterGrades:
    roster = find_roster(settings, handout, run.lms_class)
    pairing = pair(roster, run.lms, submissions, settings.matches) if roster else Pairing()
    unsettled = [one for student, one in submissions.items() if student not in settings.matches]
    problems = doubts_about_names(unsettled, handout.name) + pairing.problems
    outcome = RosterGrades([_named(grade, pairing) for grade in grades], pairing.notices, problems)
    holds = {one.student: DRAFT for one in grades if _is_draft(one, pairing, settings)}
    outcome.row_keys = {who: [one.key for one in rows] for who, rows in pairing.rows.items()}
    times = AttemptTimes(timed or {})
    for student, submission in submissions.items():
        if time := pairing.terms[student].submitted:
            times.see_in_worksheet(submission, time, outcome.row_keys[student])
    if policy := read_policy(settings, run.lms_class):
        lateness = Lateness(policy, submissions, pairing, times)
        outcome.grades = [lateness.charge(grade) for grade in outcome.grades]
        outcome.notices += lateness.notices(outcome.grades)
        outcome.problems += lateness.problems()
        holds |= lateness.holds(outcome.grades)
    for student in times.only_files_changed:
        if submissions[student].has_dropped_replacement:
            holds[student] = UNCLEAR_REPLACEMENT
    holds |= pairing.holds
    outcome.timed_work = times.to_remember
    outcome.grades = [_held(grade, holds.get(grade.student)) for grade in outcome.grades]
    if roster:
        if roster.enrolled:
            outcome.problems += _excused(roster, pairing)
        else:
            upload = Upload(roster, export_of(settings.gradebook), [*exports], offered, posted)
            _fill_in(outcome, roster, pairing, upload)
        _add_absentees(outcome, roster, pairing)
    elif settings.column or settings.matches:
        outcome.notices.append("--column and --match do nothing without --gradebook FILE.")
    return outcome


def _is_draft(grade: Grade, pairing: Pairing, settings: Settings) -> bool:
    """A person settles a draft with --match, or by setting its total."""
    has_total = grade.whole is not None and grade.whole.score is not None
    is_settled = has_total or grade.student in settings.matches
    return pairing.terms[grade.student].draft and not is_settled


def _named(grade: Grade, pairing: Pairing) -> Grade:
    names = [one.name for one in pairing.rows.get(grade.student, []) if one.name]
    return replace(grade, name=" & ".join(names) or grade.name)


def _held(grade: Grade, hold: Hold | None) -> Grade:
    if hold is None:
        return grade
    return replace(grade, status=hold.status, reason=hold.reason, raw=None, total=None)


def _excused(roster: Roster, pairing: Pairing) -> list[Problem]:
    step = "If the work should count, clear that in the LMS."
    return [
        Problem(student, f"{label(one.key, one.name)} will get no grade. {why}", step)
        for student, rows in pairing.rows.items()
        for one in rows
        if (why := why_kept(roster, one))
    ]


def _fill_in(outcome: RosterGrades, roster: Roster, pairing: Pairing, upload: Upload) -> None:
    waiting, maximum = [], roster.column.points
    for grade in outcome.grades:
        value = None if grade.total is None else scaled(grade.total, grade.possible, maximum)
        for one in pairing.rows.get(grade.student, []):
            if why := why_kept(roster, one):
                what = f"The row of {one.key} is not in upload.csv. {why}"
                step = "If the work should count, clear that in the LMS and export it again."
                outcome.problems.append(Problem(grade.student, what, step))
            elif value is None:
                waiting.append(label(one.key, one.name))
                upload.wait_for(one)
            else:
                outcome.uploaded[grade.student] = value
                upload.offer(one, value, grade.student)
    for one in pairing.absent:
        if upload.student_of(one) in pairing.rows:  # That work has turned out to be another's.
            upload.wait_for(one)
    outcome.offered, outcome.differing = upload.offered, upload.differing
    if upload.is_on_hold:
        outcome.upload_hold, outcome.is_export_old = upload.why_on_hold(), upload.is_export_old
    else:
        outcome.upload, outcome.about_upload = upload.content(), upload.notices()
    outcome.about_upload += upload.about_earlier_grades()
    outcome.notices += roster.table.notices + outcome.about_upload
    outcome.notices += notice("No final grade yet, so not in upload.csv", waiting)


def scaled(total: float, possible: float, maximum: float | None) -> float:
    """A total on the scale of the gradebook's column."""
    if maximum and possible not in (0, maximum):
        return share_of(maximum, total / possible)
    return total


def _add_absentees(outcome: RosterGrades, roster: Roster, pairing: Pairing) -> None:
    possible = max((grade.possible for grade in outcome.grades), default=0.0)
    lead = "Handed in nothing under their own name" if pairing.problems else "Handed in nothing"
    absent = []
    for one in pairing.absent:
        # A group's number, or a key that --match gave away, can equal an absentee's key.
        student = one.key_with_line if one.key in pairing.rows else one.key
        if roster.hand_in_details([one]).has_work:
            status, cause = Status.NOT_DOWNLOADED, Status.NOT_DOWNLOADED.cause
        else:
            status, cause = Status.ABSENT, f"{lead}."
            absent.append(label(one.key, one.name))
        reason = f"{cause} {why_kept(roster, one)}".strip()
        outcome.grades.append(Grade(student, one.name, status, reason, {}, possible, None, None))
    outcome.notices += notice(lead, absent)
