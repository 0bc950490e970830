"""Carry a plan out. Each grade is read just before it is sent, and read back after."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field, replace

from msgspec import structs

from autograder.lms.online.lms_api import LiveGrade, LmsApi
from autograder.lms.online.web import TRIES_IF_THROTTLED, Refused, Throttled, Unanswered
from autograder.lms.upload import same_points
from autograder.posting.decisions import Obstacle, Step, decide, in_view_of
from autograder.posting.planning import Plan
from autograder.records.lms_records import Posted
from autograder.store.database import Store

ROUNDS = 3  # A save that got no answer is looked for, and perhaps sent again, in the next round.
NOT_KEPT = Obstacle(
    "the LMS answered as if it had saved the grade and the feedback, and has not",
    "See whether the grade is locked there, or must be given with a rubric.",
)
NO_ANSWER = Obstacle("the LMS did not answer when it was sent", "Post again later.")


@dataclass(frozen=True, slots=True)
class Sent:
    """How one step ended."""

    step: Step
    failure: Obstacle | None = None
    read_back: LiveGrade | None = None  # if the LMS now has our grade
    replaced: float | None = None  # a grade that somebody saved between our read and our save


@dataclass(slots=True)
class Outcome:
    steps: list[Step] = field(default_factory=list)  # as they were really taken
    failures: dict[Obstacle, list[str]] = field(default_factory=lambda: defaultdict(list))
    overwritten: list[tuple[Step, float]] = field(default_factory=list)  # with the lost grade


def send(api: LmsApi, store: Store, plan: Plan) -> Outcome:
    address = plan.lms_class.address
    waiting = [step for step in plan.steps if step.sends]
    idle = [step for step in plan.steps if not step.sends]
    # After a kill, the next run must know these grades for ours, whether or not they arrived.
    store.put_posted(
        address,
        {step.grade.user: _confirmed(step, step.live) for step in idle if not step.obstacle}
        | {step.grade.user: _unconfirmed(step) for step in waiting},
    )
    ended: dict[str, Sent] = {}
    for tries in range(ROUNDS):
        if tries and waiting:
            api.web.pause(tries + 1)  # The LMS may still be at work on the lost request.
        batches = _in_batches(waiting, plan.rules.teams)
        for batch in api.web.each(
            lambda steps: _send_all(api, steps), batches, "Posting", "grades"
        ):
            ended |= {sent.step.grade.user: sent for sent in batch}
            confirmed = {
                sent.step.grade.user: _confirmed(sent.step, sent.read_back)
                for sent in batch
                if sent.read_back
            }
            # A grade that was held back at the first try was never sent, so it is not ours.
            held_back = {
                step.grade.user: in_view_of(step.live, step.grade.posted, step.grade.uploaded)
                for step in (sent.step for sent in batch)
                if step.obstacle and not tries
            }
            store.put_posted(address, confirmed | held_back)
        waiting = [step for step in waiting if ended[step.grade.user].failure == NO_ANSWER]
    outcome = Outcome(idle)
    for _, sent in sorted(ended.items()):
        if sent.replaced is not None:
            outcome.overwritten.append((sent.step, sent.replaced))
        if sent.failure:
            outcome.failures[sent.failure].append(sent.step.grade.who)
        else:
            outcome.steps.append(sent.step)
    return outcome


def _unconfirmed(step: Step) -> Posted:
    grade, posted = step.grade, step.grade.posted
    if step.sends_points:
        posted = structs.replace(posted, unconfirmed=sorted({*posted.unconfirmed, grade.points}))
    stamps = sorted({*posted.own_feedback, grade.feedback.stamp})
    return structs.replace(posted, own_feedback=stamps)


def _confirmed(step: Step, live: LiveGrade) -> Posted:
    posted = in_view_of(live, _unconfirmed(step), step.grade.uploaded)
    return structs.replace(posted, unconfirmed=[], old_uploads=step.grade.uploaded)


def _in_batches(steps: list[Step], teams: list[list[str]]) -> list[list[Step]]:
    """The members of a group that shares a grade go one after another, and not at once."""
    leaders = {user: team[0] for team in teams for user in team}
    batches = defaultdict(list)
    for step in steps:
        batches[leaders.get(step.grade.user, step.grade.user)].append(step)
    return list(batches.values())


def _send_all(api: LmsApi, steps: list[Step]) -> list[Sent]:
    sent = []
    for step in steps:
        try:
            sent.append(_send(api, step))
        except Refused as refusal:
            sent.append(Sent(step, Obstacle("the LMS refused", str(refusal))))
    return sent


def _send(api: LmsApi, planned: Step) -> Sent:
    """Nothing slow may come between the look and the save, so after any delay it looks again."""
    grade, user = planned.grade, planned.grade.user
    uploaded = api.upload(user, grade.feedback) if planned.sends_feedback else None
    throttlings = itertools.count(1)
    while True:
        step = decide(grade, api.grade_of(user))
        if step.obstacle:
            return Sent(step)
        if not step.sends:  # as after a save whose answer was lost, or a teammate's
            return Sent(planned if planned.sends_points else step, read_back=step.live)
        if step.sends_feedback and uploaded is None:
            uploaded = api.upload(user, grade.feedback)
            continue
        if step.sends_feedback and uploaded and api.keep_others_files(user, uploaded):
            continue
        feedback = grade.feedback if step.sends_feedback else None
        try:
            api.save(user, grade.points, feedback, uploaded or "")
        except Unanswered:
            return Sent(step, NO_ANSWER)
        except Throttled as throttled:
            if (tries := next(throttlings)) == TRIES_IF_THROTTLED:
                raise
            api.web.pause(tries, throttled.retry_after)
        else:
            return _read_back(api, planned, step)


def _read_back(api: LmsApi, planned: Step, step: Step) -> Sent:
    grade, after = step.grade, api.grade_of(step.grade.user)
    if not same_points(after.points, grade.points):
        return Sent(step, NOT_KEPT)
    others = (
        points
        for points in api.saved_meanwhile(grade.user, step.live)
        if not (same_points(points, grade.points) or same_points(points, step.live.points))
    )
    taken = replace(step, live=planned.live, sends_points=planned.sends_points)
    is_lost = step.sends_feedback and after.feedback != grade.feedback.stamp
    return Sent(taken, NOT_KEPT if is_lost else None, after, next(others, None))
