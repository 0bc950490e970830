"""Judge a function or a class by what its calls gave."""

import json

from ..calling.call_plan import Attempt
from ..diagnosis.diagnose import diagnose
from ..diagnosis.hints import general, quoted
from ..key import Key
from ..values.compare import is_right, tolerating
from .credit import is_like_starter, partial_credit
from .rulings import Verdict
from .showing import show_case, show_hidden_error


def judge_function(key: Key, attempt: Attempt) -> Verdict:
    with tolerating(key.tolerance):
        verdict = _judge_calls(key, attempt)
        if verdict.credit == 1 or not attempt.helped:
            return verdict
        helped = _judge_calls(key, attempt.helped)
    if helped.credit > verdict.credit:
        earlier = quoted(list(key.plan.helpers))
        return helped.with_notes(
            f"This is with right results in place of those of your {earlier}. Look at that too."
        )
    # The earlier function's slips would blur the diagnosis of this one's.
    return helped if helped.credit == verdict.credit and helped.mistake else verdict


def _judge_calls(key: Key, attempt: Attempt) -> Verdict:
    name = key.plan.name
    if attempt.shortcuts:
        return _shortcut(key, attempt.shortcuts)
    failed = [
        index
        for index, (outcome, right) in enumerate(zip(attempt.outcomes, key.expected, strict=True))
        if not is_right(outcome, right)
    ]
    if not failed:
        return Verdict(1.0, None, f"{name}: all checks passed.", notes=_notes_if_right(attempt))
    if broken := _broken_rule(key, attempt, failed):
        return broken
    diagnosis = diagnose(key, attempt, failed)
    mistake = diagnosis.id if diagnosis else None
    credit, credit_rule = partial_credit(key, attempt.outcomes, failed, mistake)
    return Verdict(
        credit,
        mistake,
        f"{name}: not right yet.",
        _evidence(key, attempt, failed),
        diagnosis.hint if diagnosis else _unnamed_hint(attempt),
        _notes_if_wrong(attempt),
        credit_rule,
        untouched=is_like_starter(key, attempt.outcomes),
        knock_on=name not in key.plan.functions,
    )


def _shortcut(key: Key, routines: list[str]) -> Verdict:
    headline = f"{key.plan.name}: calls {quoted(routines)}."
    if key.plan.rules_for:
        headline = f"{key.plan.name}: {quoted(key.plan.rules_for)} calls {quoted(routines)}."
    verdict = Verdict(0.0, "shortcut", headline, hint=general("shortcut").hint)
    inside = (one for one in key.plan.allows for rule in routines if one.startswith(f"{rule}."))
    if allowed := dict.fromkeys(one.rpartition(".")[2] for one in inside):
        return verdict.with_notes(f"From there you may use only: {', '.join(allowed)}.")
    return verdict


def _broken_rule(key: Key, attempt: Attempt, failed: list[int]) -> Verdict | None:
    """Only an answer that passes the ordinary cases, and none that tests a rule, has broken it."""
    calls = key.plan.calls
    broken = [index for index, call in enumerate(calls) if call.rule]
    if not broken or not set(broken) <= set(failed) or not all(calls[i].edge for i in failed):
        return None
    headline = f"{key.plan.name}: it does not go the way that the exercise asks."
    evidence = _evidence(key, attempt, broken)
    return Verdict(0.0, "shortcut", headline, evidence, calls[broken[0]].rule)


def _evidence(key: Key, attempt: Attempt, failed: list[int]) -> tuple[str, ...]:
    """The simplest public case that fails, or else a count of the hidden ones."""
    calls = key.plan.calls

    def bulk(index: int) -> tuple[bool, bool, bool, bool, int]:
        call = calls[index]
        size = len(json.dumps(call.arguments))
        returned = attempt.outcomes[index].returned
        return bool(call.rule), bool(call.edge), bool(call.driver), returned, size

    if public := [index for index in failed if not calls[index].hidden]:
        smallest = min(public, key=bulk)
        return tuple(show_case(key, smallest, attempt.outcomes[smallest]))
    hidden = sum(call.hidden for call in calls)
    summary = f"It passes the public cases, but fails {len(failed)} of the {hidden} hidden ones."
    return summary, *show_hidden_error(attempt.outcomes[failed[0]])


def _unnamed_hint(attempt: Attempt) -> str:
    hint = "This is not a slip that the check knows. Work a small case by hand from the docstring."
    if attempt.outside_variables:
        outside = quoted(attempt.outside_variables)
        hint += f" Your function reads the notebook's {outside}: should it?"
    return hint


def _notes_if_wrong(attempt: Attempt) -> tuple[str, ...]:
    if not attempt.changed_arguments:
        return ()
    changed = quoted(attempt.changed_arguments)
    return (f"It changes {changed} in place. Does a later line need the old values?",)


def _notes_if_right(attempt: Attempt) -> tuple[str, ...]:
    if not attempt.changed_arguments:
        return ()
    return (
        f"Note: your function changes {quoted(attempt.changed_arguments)} in place. That costs "
        "nothing here, but it would surprise a caller who still needs the old values.",
    )
