"""What `post` tells the TA. No list is cut short, as no file repeats it."""

from collections import defaultdict
from collections.abc import Mapping

from autograder.posting.decisions import CHANGED_BY_ANOTHER, Obstacle, Step
from autograder.posting.planning import Plan
from autograder.wording import number, plural


def opening(plan: Plan) -> list[str]:
    found = plan.lms_class
    where = f"{found.title}, out of {number(found.points)}, at {found.address}"
    return [where, plan.rules.visibility]


def totals(steps: list[Step], lead: str) -> str:
    grades = plural(sum(step.sends_points for step in steps), "grade")
    pages = plural(sum(step.sends_feedback for step in steps), "feedback page")
    same = sum(not (step.sends or step.obstacle) for step in steps)
    return f"{lead}: {grades} and {pages}. Up to date already: {same}."


def about_steps(steps: list[Step]) -> list[str]:
    graded = [step for step in steps if step.sends_points]
    first = [step for step in graded if step.live.points is None]
    changed = [step for step in graded if step.live.points is not None]
    lines = _section("New grades", [f"{s.grade.who}: {number(s.grade.points)}" for s in first])
    lines += _section("Changed grades", [step.change for step in changed])
    lines += _section("Only new feedback", [s.grade.who for s in steps if _is_only_feedback(s)])
    unheard = [s.grade.who for s in steps if not (s.live.takes_feedback or s.obstacle)]
    advice = "Release their grades, or turn on a feedback type in its settings, and post again."
    return lines + _section("No feedback can be sent yet", unheard, advice)


def _is_only_feedback(step: Step) -> bool:
    return step.sends_feedback and not step.sends_points


def about_obstacles(steps: list[Step], *others: Mapping[Obstacle, list[str]]) -> list[str]:
    people = defaultdict(list)
    for step in steps:
        if step.obstacle == CHANGED_BY_ANOTHER:
            theirs = "no grade" if step.live.points is None else number(step.live.points)
            told = f"{step.grade.who} has {theirs}, and ours is {number(step.grade.points)}"
            people[step.obstacle].append(told)
        elif step.obstacle:
            people[step.obstacle].append(step.grade.who)
    for other in others:
        for obstacle, names in other.items():
            people[obstacle] += names
    return [
        line
        for obstacle, names in people.items()
        for line in _section(f"Not posted, as {obstacle.cause}", names, obstacle.advice)
    ]


def about_earlier_grades(plan: Plan) -> list[str]:
    lead = "The LMS still shows our earlier grade"
    return _section(
        lead, plan.earlier_grades, "It stays until a final grade is posted, or you change it there."
    )


def about_overwritten(overwritten: list[tuple[Step, float]]) -> list[str]:
    lead = "Ours replaced a grade that somebody saved in the same moment"
    told = [
        f"{step.grade.who} had {number(theirs)}, and now has {number(step.grade.points)}"
        for step, theirs in overwritten
    ]
    return _section(lead, told, "If theirs should count, enter it again in the LMS.")


def _section(lead: str, items: list[str], advice: str = "") -> list[str]:
    if not items:
        return []
    return ["", f"{lead} ({len(items)}). {advice}".rstrip(), *(f"  {item}" for item in items)]
