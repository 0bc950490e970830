"""Find the outcomes that rounding decides, and that another processor would not repeat.

Scaling every array of a case by a factor very near 1 keeps its ties, zeros and rank, and changes
all of its rounding errors. An outcome that moves under such a nudge is noise.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.building.source.loading import TimeLimit, within
from autograder.checking.calling.call_plan import Attempt, Call, CallPlan, Outcome
from autograder.checking.calling.calls import attempt
from autograder.checking.key import Key, Mistake
from autograder.checking.values.compare import alike, is_broken, is_right
from autograder.checking.values.plain import decode, encode

NUDGES = 6
NUDGE = 1e-10 * np.pi


def attempt_quietly(plan: CallPlan, variables: dict[str, Any]) -> Attempt:
    """Try an author's answer. A call that outlasts the exercise's limit raises `OutOfTime`."""
    limit = TimeLimit(plan.seconds)

    def guard(label: str, call: Callable[[], Outcome]) -> Outcome:
        limit.renew()
        return call()

    return limit.run(lambda: attempt(plan, variables, guard))


def outcomes_of(
    plan: CallPlan, calls: list[Call], variables: dict[str, Any], seconds: float | None = None
) -> list[Outcome]:
    """What `calls` give. With `seconds`, all of them share that limit.

    The watch for ruled-out routines is slow, and is left off.
    """
    if not calls:
        return []
    plan = replace(plan, calls=calls, rules_out=[], helpers={})
    if seconds:
        return within(seconds, lambda: attempt(plan, variables)).outcomes
    return attempt_quietly(plan, variables).outcomes


def _is_float_array(data: Any) -> bool:
    return isinstance(data, dict) and data.get("dtype") == "<f8"


def with_floats_changed(call: Call, change: Callable[[np.ndarray], Any]) -> Call:
    """The call, with `change` applied to each argument that is an array of floats."""
    arguments = {
        name: data | encode(np.asarray(change(decode(data)))) if _is_float_array(data) else data
        for name, data in call.arguments.items()
    }
    return replace(call, arguments=arguments)


def nudged(plan: CallPlan, step: int) -> CallPlan:
    factor = 1 + NUDGE * step**1.5
    calls = [with_floats_changed(call, lambda array: array * factor) for call in plan.calls]
    return replace(plan, calls=calls)


def unsteady_calls(plan: CallPlan, variables: dict[str, Any]) -> set[int]:
    """The indices of the calls whose outcome some nudge changes."""
    runs = [outcomes_of(plan, nudged(plan, step).calls, variables) for step in range(NUDGES + 1)]
    return {i for i, first in enumerate(runs[0]) if not all(alike(run[i], first) for run in runs)}


def rests_on_rounding(mistake: Mistake, public: Key) -> bool:
    """Whether a mistake fails no public case for certain, though rounding decides some."""
    pairs = list(zip(mistake.outcomes, public.expected, strict=False))
    fails = any(outcome and not is_right(outcome, right) for outcome, right in pairs)
    return not fails and not all(outcome for outcome, _ in pairs)


def _is_tidy(call: Call) -> bool:
    """Whether its arrays hold only short binary numbers, whose sums and products are exact."""
    arrays = [decode(data) for data in call.arguments.values() if _is_float_array(data)]
    return all((np.frexp(array)[0] * 2**12 % 1 == 0).all() for array in arrays)


class SteadyRecorder:
    """Records what wrong answers do on one call plan, leaving out what rounding decides."""

    def __init__(self, plan: CallPlan, reference: dict[str, Any]) -> None:
        self._plan = plan
        self._nudged = [nudged(plan, step).calls for step in range(1, NUDGES + 1)]
        self._tidy = [_is_tidy(call) for call in plan.calls]
        # Where a nudge changes even the right answer, the case is about an exact tie.
        self._exact = unsteady_calls(plan, reference)

    def outcomes(
        self, variables: dict[str, Any], known: Sequence[Outcome | None] = ()
    ) -> list[Outcome | None]:
        """`known` is an earlier record of the first calls, which says whether those are steady."""
        calls = self._plan.calls
        found = outcomes_of(self._plan, calls, variables)
        repeats = outcomes_of(self._plan, self._nudged[0][len(known) :], variables)
        steady = [outcome is not None for outcome in known]
        for index, again in enumerate(repeats, len(known)):
            first = found[index]
            is_plain = not calls[index].edge and not is_broken(first) and alike(again, first)
            steady.append(is_plain or self._is_steady(index, first, variables))
        # A line of a mistake's code is too near to a line of the answer to hand out.
        return [
            replace(one, line="") if ok else None for one, ok in zip(found, steady, strict=True)
        ]

    def _is_steady(self, index: int, found: Outcome, variables: dict[str, Any]) -> bool:
        tidy = self._tidy[index]
        if index in self._exact or (tidy and found.error):
            return True
        others = outcomes_of(self._plan, [calls[index] for calls in self._nudged], variables)
        # A slip may hinge on a tidy value, such as an entry of exactly 1, which all nudges lose.
        return all(alike(other, others[0] if tidy else found) for other in others)
