"""Work out what `post` would change, for the whole class."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from autograder.errors import UserError
from autograder.files import digest
from autograder.lms.online.lms_api import FeedbackPage, LiveGrade, LmsApi, PostingRules
from autograder.lms.upload import same_points
from autograder.posting.comment_html import comment_html
from autograder.posting.decisions import FinalGrade, Obstacle, Step, decide, in_view_of
from autograder.records.grade_records import Grade
from autograder.records.lms_records import Enrolled, LmsClass, Posted
from autograder.reports.feedback.content import Feedback, class_feedback
from autograder.reports.feedback.feedback_notebook import feedback_markdown
from autograder.reports.filenames import page_names
from autograder.scoring.grades import ClassGrades
from autograder.scoring.roster_grades import scaled
from autograder.store.database import Store
from autograder.wording import label, number

GRADE_AGAIN = "Run `autograder grade` with the address again."
NOT_FINAL = Obstacle("they have no final grade yet", "report.html says what each one needs.")
NO_ROW = Obstacle("the work is nobody's in this class", "Say whose it is with --match.")
GONE = Obstacle("the LMS no longer lists them for you")
NEW_WORK = Obstacle("their work has changed since it was graded", GRADE_AGAIN)
NEW_DEADLINE = Obstacle("their deadline has changed since they were graded", GRADE_AGAIN)
PENALTY_TWICE = Obstacle(
    "the LMS has a late penalty of its own, which would come on top of ours",
    "Grade again with `--penalty none`, or turn the LMS's penalty off.",
)
SHARED_GRADE = Obstacle(
    "the grade would also replace a teammate's different one",
    "Have the LMS grade the group's members individually, or enter the grades there.",
)


@dataclass(slots=True)
class Plan:
    lms_class: LmsClass
    rules: PostingRules
    steps: list[Step] = field(default_factory=list)
    # Those who are left out whatever grade the LMS holds.
    left_out: dict[Obstacle, list[str]] = field(default_factory=lambda: defaultdict(list))
    # Those who are left out, and still have a grade that we sent earlier.
    earlier_grades: list[str] = field(default_factory=list)


def make_plan(api: LmsApi, store: Store, graded: ClassGrades, then: LmsClass) -> Plan:
    """`then` is the class as `grade` found it. The folder notes whose each grade in the LMS is."""
    has_deadlines = graded.settings.has_late_policy
    now, _ = api.read_class(with_deadlines=has_deadlines)
    if now.points <= 0:
        raise UserError(f"{now.title!r} is worth no points. Give it points in the LMS.")
    plan, live = Plan(now, api.posting_rules()), api.grades()
    grades = _FinalGrades(store, graded, now, live)
    store.put_posted(now.address, grades.posted)
    before, today = ({one.key: one for one in found.students} for found in (then, now))
    # A group has the latest of its members' deadlines, so one member's new one is new for all.
    moved = {key for key in before.keys() & today.keys() if before[key].due != today[key].due}
    for grade in graded.present:
        keys = graded.row_keys[grade.student]
        if not keys and grade.student not in graded.settings.matches:
            plan.left_out[NO_ROW].append(label(grade.student, grade.name))
        for key in keys:
            obstacle = _obstacle(grade, before[key], today.get(key), plan.rules)
            if obstacle is None and has_deadlines and moved.intersection(keys):
                obstacle = NEW_DEADLINE
            if obstacle:
                plan.left_out[obstacle].append(label(grade.student, before[key].name))
            else:
                plan.steps.append(decide(grades.of(grade, today[key]), live[today[key].user]))
    graded_keys = {key for keys in graded.row_keys.values() for key in keys}
    for key, one in today.items():
        if key not in graded_keys and one.version != getattr(before.get(key), "version", ""):
            plan.left_out[NEW_WORK].append(label(key, one.name))
    _spare_teammates(plan, live)
    plan.earlier_grades = _earlier_grades(plan, grades.posted)
    return plan


def _earlier_grades(plan: Plan, posted: dict[str, Posted]) -> list[str]:
    settled = {
        step.grade.user
        for step in plan.steps
        if not step.obstacle or same_points(step.live.points, step.grade.points)
    }
    return [
        f"{label(one.student, one.name)}: {number(one.points)}"
        for user, one in posted.items()
        if user not in settled and one.points is not None and not one.is_anothers
    ]


def _obstacle(
    grade: Grade, then: Enrolled, now: Enrolled | None, rules: PostingRules
) -> Obstacle | None:
    if now is None:
        return GONE
    if (then.work, then.version, then.draft) != (now.work, now.version, now.draft):
        return NEW_WORK
    if grade.total is None:
        return NOT_FINAL
    if grade.penalty and rules.has_late_penalty:
        return PENALTY_TWICE
    return None


def _spare_teammates(plan: Plan, live: dict[str, LiveGrade]) -> None:
    """Where a grade for one member goes to the whole group, it must be right for all of them."""
    steps = {step.grade.user: step for step in plan.steps}
    has_work = {one.user for one in plan.lms_class.students if one.work}

    def may_get(user: str, step: Step) -> bool:
        if user not in live or live[user].why_fixed:  # The LMS passes over those who are excused.
            return True
        if own := steps.get(user):
            return not own.obstacle and same_points(own.grade.points, step.grade.points)
        harmless = None, step.live.points, step.grade.points
        return user not in has_work and any(same_points(live[user].points, one) for one in harmless)

    teams = {user: team for team in plan.rules.teams for user in team}
    plan.steps = [
        replace(step, sends_points=False, sends_feedback=False, obstacle=SHARED_GRADE)
        if step.sends and not all(may_get(mate, step) for mate in teams.get(user, []))
        else step
        for user, step in steps.items()
    ]


class _FinalGrades:
    def __init__(
        self, store: Store, graded: ClassGrades, lms_class: LmsClass, live: dict[str, LiveGrade]
    ) -> None:
        self._maximum, self._feedback = lms_class.points, class_feedback(graded)
        names = page_names(graded.students)
        self._pages = {who: store.folder / "feedback" / name for who, name in names.items()}
        self._uploaded: dict[str, list[float]] = defaultdict(list)
        for offered in store.offered().values():
            self._uploaded[offered.student] += offered.values
        ids = {key: student for student, keys in graded.row_keys.items() for key in keys}
        earlier = store.posted(lms_class.address)
        self.posted: dict[str, Posted] = {}  # by user, for the whole class
        for one in lms_class.students:
            posted = earlier.get(one.user, Posted(student=one.key))
            posted = structs.replace(
                posted, student=ids.get(one.key, posted.student), name=one.name
            )
            uploaded = self._uploaded[posted.student]
            self.posted[one.user] = in_view_of(live[one.user], posted, uploaded)

    def of(self, grade: Grade, student: Enrolled) -> FinalGrade:
        assert grade.total is not None
        return FinalGrade(
            label(grade.student, student.name),
            student.user,
            scaled(grade.total, grade.possible, self._maximum),
            _feedback_page(self._feedback[grade.student], self._pages[grade.student]),
            self.posted[student.user],
            self._uploaded[grade.student],
        )


def _feedback_page(feedback: Feedback, page: Path) -> FeedbackPage:
    """The stamp is of the words, so that a page that only looks different is not sent again."""
    text = feedback_markdown(feedback)
    return FeedbackPage(digest(text)[:10], page.read_bytes, lambda: comment_html(text))
