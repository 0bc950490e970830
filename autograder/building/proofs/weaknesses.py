"""Find where an exercise's checks are sound but weak. The build warns of these, and goes on."""

import itertools
from collections.abc import Iterator
from numbers import Number

import numpy as np

from autograder.building.keys.callbacks import calling_swapped
from autograder.building.keys.exercise_key import try_variant, trying, variables_for
from autograder.building.keys.rounding import (
    attempt_quietly,
    nudged,
    rests_on_rounding,
    unsteady_calls,
)
from autograder.building.workbench import Workbench
from autograder.checking.calling.call_plan import Call, Outcome
from autograder.checking.judging.verdict import judge
from autograder.checking.key import Key
from autograder.checking.values.compare import alike, is_right
from autograder.checking.values.plain import decode
from autograder.errors import Fault
from autograder.wording import plural

Finding = tuple[str, str]  # what is weak, and the name of the definition that it is about
TELL_APART = "Add a public case that tells them apart."


def find_weaknesses(bench: Workbench, key: Key) -> list[Fault]:
    public = key.public()
    in_public_cases = _placed(
        bench,
        key,
        _public_cases_tell_slips_apart(public),
        _no_mistake_rests_on_rounding(public),
        _toys_tell_their_arguments_apart(bench, public),
    )
    return in_public_cases + weaknesses_of_the_seed(bench, key)


def weaknesses_of_the_seed(bench: Workbench, key: Key) -> list[Fault]:
    """The weaknesses that hidden cases take part in."""
    return _placed(
        bench,
        key,
        _each_kind_of_hidden_case_has_a_public_twin(key),
        _no_hint_needs_a_doubt(key),
        _no_alternative_rests_on_rounding(bench, key),
    )


def _placed(bench: Workbench, key: Key, *searches: Iterator[Finding]) -> list[Fault]:
    source = bench.sources[key.plan.name]
    with trying(bench, key.plan.name):
        return [source.fault(text, about) for search in searches for text, about in search]


def _each_kind_of_hidden_case_has_a_public_twin(key: Key) -> Iterator[Finding]:
    """Otherwise an answer passes its check, and then loses points for what it never met."""
    public = {trait for call in key.plan.calls if not call.hidden for trait in _traits(call)}
    hidden = (trait for call in key.plan.calls if call.hidden for trait in _traits(call))
    if lone := [trait for trait in dict.fromkeys(hidden) if trait not in public]:
        yield f"only hidden cases have {'; '.join(lone)}. Add a public case of each kind.", ""


def _traits(call: Call) -> Iterator[str]:
    """What makes a case one of a kind, in words that follow "have"."""
    yield f"the driver `{call.driver}`" if call.driver else "no driver"
    if call.edge:
        yield f"the edge {call.edge!r}"
    if call.float64:
        yield "`float64=True`"
    for name, data in call.arguments.items():
        yield f"{_form_of(decode(data))} for `{name}`"


def _form_of(value: object) -> str:
    if isinstance(value, np.ndarray) and not value.size:
        return "an empty array"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array with {plural(value.ndim, 'dimension')}"
    if isinstance(value, Number | np.ndarray):
        return "a number"
    return "None" if value is None else f"a {type(value).__name__}"


def _public_cases_tell_slips_apart(public: Key) -> Iterator[Finding]:
    """Otherwise a student's check may give the hint for a slip that they did not make."""
    for one, other in itertools.combinations(public.mistakes, 2):
        pairs = zip(one.outcomes, other.outcomes, strict=True)
        if all(_look_the_same(ours, theirs) for ours, theirs in pairs if ours and theirs):
            text = f"the mistakes `{one.id}` and `{other.id}` agree on every public case."
            yield f"{text} {TELL_APART}", other.id


def _no_hint_needs_a_doubt(key: Key) -> Iterator[Finding]:
    for name, doubt in key.public_doubts().items():
        yield f"the hint of the mistake `{name}` has to add {doubt.strip()!r} {TELL_APART}", name


def _look_the_same(one: Outcome, other: Outcome) -> bool:
    """The check tells two exceptions apart by their types and their words."""
    return alike(one, other) and (one.error, one.text) == (other.error, other.text)


def _no_mistake_rests_on_rounding(public: Key) -> Iterator[Finding]:
    for mistake in public.mistakes:
        if rests_on_rounding(mistake, public):
            text = (
                f"the mistake `{mistake.id}` fails only where rounding decides its result, so "
                "another processor may pass it. Add a public case that it fails outright."
            )
            yield text, mistake.id


def _no_alternative_rests_on_rounding(bench: Workbench, key: Key) -> Iterator[Finding]:
    # Exact ties are meant to come apart when the inputs are nudged.
    exact = unsteady_calls(key.plan, variables_for(bench, key.plan))
    plan = nudged(key.plan, 1)
    for variant in bench.exercises[key.plan.name].alternatives:
        name = variant.function.__name__
        for index, outcome in enumerate(try_variant(bench, plan, variant).outcomes):
            if index not in exact and not is_right(outcome, key.expected[index]):
                text = (
                    f"the alternative `{name}` passes case {index + 1} only by luck of rounding. "
                    "Make the case better conditioned."
                )
                yield text, name


def _toys_tell_their_arguments_apart(bench: Workbench, public: Key) -> Iterator[Finding]:
    for name, callbacks in public.plan.callbacks.items():
        for toy, callback in callbacks.items():
            for pair in itertools.combinations(callback["parameters"], 2):
                variables = variables_for(bench, public.plan)
                variables[name] = calling_swapped(variables[name], {toy: callback}, *pair)
                if judge(public, attempt_quietly(public.plan, variables)).credit == 1:
                    text = (
                        f"an answer that swaps `{pair[0]}` and `{pair[1]}` when it calls `{toy}` "
                        "passes. Make the toy treat them differently."
                    )
                    yield text, name
