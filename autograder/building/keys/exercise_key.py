"""Run an exercise's reference and its mistakes, and record what they give as the answer key."""

import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Case, Exercise, Variant
from autograder.building.keys.callbacks import callbacks_of
from autograder.building.keys.earning_fields import earning_fields
from autograder.building.keys.lent_results import with_lent_results
from autograder.building.keys.paired_mistakes import record_pairs
from autograder.building.keys.rounding import SteadyRecorder, attempt_quietly, outcomes_of
from autograder.building.keys.varied_references import record_variations
from autograder.building.source.loading import SECONDS, running, within
from autograder.building.source.source_file import SourceFile
from autograder.building.source.student_text import without_notes
from autograder.building.workbench import Workbench
from autograder.checking.calling.call_plan import Attempt, Call, CallPlan, Outcome
from autograder.checking.calling.inspection import is_unwritten
from autograder.checking.judging.showing import show, show_error
from autograder.checking.key import Key, Mistake
from autograder.checking.values.compare import is_finite, same, tolerating
from autograder.checking.values.labelled import Labelled
from autograder.checking.values.plain import Opaque, Plain, encode
from autograder.errors import Fault, Faults, UserError, refuse
from autograder.files import digest
from autograder.wording import plural

LEAST_CASES = {"public": 1, "hidden": 3}  # that are not edge cases
MOST_CASES = 1000  # of one generator


@contextmanager
def trying(bench: Workbench, name: str, about: str = "") -> Iterator[None]:
    """Run an exercise's code with its data and tolerance. Faults go to the definition `about`."""
    source = bench.sources[name]
    with (
        bench.beside_data(),
        running(source.file, source.line_of(about)),
        tolerating(bench.exercises[name].tolerance),
    ):
        yield


def record_exercise(bench: Workbench, name: str, seed: str, faults: Faults) -> Key:
    """The whole key, with the variations that word the hints for slips that nobody listed."""
    key = record_listed(bench, name, seed, faults)
    if not has_enough_cases(key.plan, hidden=False):
        return key
    with trying(bench, name, about=name):
        key = replace(key, variations=record_variations(bench, key.plan, key.expected))
    with trying(bench, name):
        return replace(key, variations=key.variations + record_pairs(bench, key))


def record_listed(
    bench: Workbench, name: str, seed: str, faults: Faults, public: Key | None = None
) -> Key:
    """The key without variations, which can neither pass an answer nor name a listed mistake.

    `public` is the public part of the key for another seed, if there is one to save work.
    """
    exercise, plan = bench.exercises[name], bare_plan(bench, name, seed)
    faults += _what_the_cases_lack(bench.sources[name], plan)
    with trying(bench, name, about=name):
        plan = with_lent_results(bench, adapted_if_possible(bench, plan))
        reference = try_cells(bench, replace(plan, helpers={}))
        refuse(_faults_in_reference(bench, plan, reference))
        expected = [outcome.value for outcome in reference.outcomes]
        recorder = SteadyRecorder(plan, variables_for(bench, plan))
    known = {mistake.id: mistake.outcomes for mistake in public.mistakes} if public else {}
    mistakes = []
    for slip in exercise.mistakes:
        with faults.noting(), trying(bench, name, about=slip.function.__name__):
            mistakes.append(_mistake(bench, plan, slip, recorder, known))
    starters = [slip for slip in exercise.mistakes if slip is exercise.starter_code]
    key = Key(
        plan=plan,
        expected=expected,
        mistakes=mistakes,
        fields=list(exercise.fields),
        clues_in_reference=reference.unused_arguments + reference.suspect_routines,
        tolerance=exercise.tolerance,
        starter=starters[0].function.__name__ if starters else "",
    )
    with trying(bench, name):
        return replace(key, earning_fields=earning_fields(key, variables_for(bench, plan)))


def _mistake(
    bench: Workbench,
    plan: CallPlan,
    slip: Variant,
    recorder: SteadyRecorder,
    known: dict[str, list[Outcome | None]],
) -> Mistake:
    name = slip.function.__name__
    variables = variables_for(bench, plan, bench.variant(plan.name, slip))
    if is_unwritten(variables[slip.replaces]):
        raise UserError(
            f"the mistake `{name}` does nothing, so it reads as an answer that is not written. "
            "Give it some code, or remove it."
        )
    hint = without_notes(slip.hint)
    return Mistake(name, hint, recorder.outcomes(variables, known.get(name, ())), share=slip.share)


def variables_for(bench: Workbench, plan: CallPlan, *cells: str) -> dict[str, Any]:
    """What a notebook holds after the call plan's references and then `cells`."""
    return bench.notebook_variables(*bench.references(*plan.functions), *cells)


def try_cells(bench: Workbench, plan: CallPlan, *cells: str) -> Attempt:
    """Try a notebook that has the references and then `cells`."""
    return attempt_quietly(plan, variables_for(bench, plan, *cells))


def try_variant(bench: Workbench, plan: CallPlan, variant: Variant) -> Attempt:
    return try_cells(bench, plan, bench.variant(plan.name, variant))


def adapted_if_possible(bench: Workbench, plan: CallPlan) -> CallPlan:
    """Drivers and figures get adapted functions, unless that changes what the reference gives."""
    variables = variables_for(bench, plan)
    if any(isinstance(variables[used], type) for used in plan.functions):
        return plan
    direct = [call for call in plan.calls if not call.driver][:1]
    if any(_has_labels(outcome.value) for outcome in outcomes_of(plan, direct, variables)):
        return plan
    driven, adapted = [call for call in plan.calls if call.driver], replace(plan, unadapted=False)
    real, plain = (outcomes_of(one, driven, variables) for one in (plan, adapted))
    return adapted if all(map(_adapts, real, plain)) else plan


def _adapts(real: Outcome, adapted: Outcome) -> bool:
    return not real.returned or (adapted.returned and same(adapted.value, real.value))


def _has_labels(value: Plain) -> bool:
    return any(map(_has_labels, value)) if isinstance(value, list) else isinstance(value, Labelled)


def bare_plan(bench: Workbench, name: str, seed: str) -> CallPlan:
    """The cases as they are declared. No reference runs to make it."""
    exercise, source = bench.exercises[name], bench.sources[name]
    functions = {used: _parameters(bench.exercises[used].reference) for used in exercise.functions}
    # Each exercise has its own stream, so that editing one leaves the others' cases alone.
    rng = np.random.default_rng(int(digest(seed, name), 16))
    calls, drivers, faults = [], {}, Faults()
    for hidden, generators in ((False, exercise.public_cases), (True, exercise.hidden_cases)):
        for make in generators:
            with faults.noting(), trying(bench, name, about=getattr(make, "__name__", "")):
                for case in _cases(make, [rng] if hidden else []):
                    with faults.noting(), source.placing(getattr(make, "__name__", "")):
                        calls.append(_call(case, hidden, functions, exercise))
    for driver in dict.fromkeys(call.driver for call in calls if call.driver):
        with faults.noting():
            drivers[driver] = source.standalone(driver)
    refuse(faults)
    callbacks = {used: callbacks_of(bench, used) for used in functions}
    helpers = {used: _parameters(bench.exercises[used].reference) for used in exercise.helpers}
    return CallPlan(
        name=name,
        functions=functions,
        calls=calls,
        drivers=drivers,
        rules_out=list(exercise.rules_out),
        allows=list(exercise.allows),
        rules_for=list(exercise.rules_for),
        callbacks=callbacks,
        seconds=exercise.seconds,
        unadapted=True,
        helpers=helpers,
    )


def _cases(make: Callable[..., Iterable[Case]], arguments: list[Any]) -> list[Case]:
    if len(inspect.signature(make).parameters) != len(arguments):
        wanted = "one argument, rng" if arguments else "no argument"
        raise UserError(f"`{make.__name__}` must take {wanted}.")

    def draw() -> list[Any]:
        made = make(*arguments)
        return (
            list(itertools.islice(made, MOST_CASES + 1)) if isinstance(made, Iterable) else [made]
        )

    cases = within(SECONDS, draw)
    if not all(isinstance(case, Case) for case in cases):
        raise UserError(f"in `{make.__name__}`, each case must be yielded as `Case(...)`.")
    if len(cases) > MOST_CASES:
        raise UserError(f"`{make.__name__}` yields over {MOST_CASES} cases. A dozen will do.")
    return cases


def _parameters(function: object) -> list[str]:
    if not callable(function):
        raise UserError("`uses` may name only exercises that have a function.")
    parameters = inspect.signature(function).parameters.values()
    is_class = isinstance(function, type)
    return [one.name for one in parameters if not is_class or one.kind == one.POSITIONAL_OR_KEYWORD]


def _call(case: Case, hidden: bool, functions: dict[str, list[str]], exercise: Exercise) -> Call:
    name = exercise.name
    if case.driver:
        driver, summary = case.driver.__name__, " ".join((case.driver.__doc__ or "").split())
        parameters = _parameters(case.driver)[len(functions) :]
    elif isinstance(exercise.reference, type):
        raise UserError("each case of a class needs a `driver=`, which makes it and calls it.")
    elif name in functions:
        driver, summary, parameters = "", "", functions[name]
    else:
        raise UserError("it has no function of its own, so each case needs a driver.")
    if len(case.arguments) != len(parameters):
        raise UserError(
            f"`{driver or name}` takes {', '.join(parameters) or 'nothing more'}, but a case has "
            f"{len(case.arguments)} arguments. Give one for each."
        )
    try:
        arguments = dict(zip(parameters, map(encode, case.arguments), strict=True))
    except TypeError as error:
        raise UserError(f"{error}.") from None
    raises = case.raises.__name__ if case.raises else ""
    return Call(
        arguments, driver, summary, case.edge, hidden, case.float64, raises=raises, rule=case.rule
    )


def has_enough_cases(plan: CallPlan, hidden: bool) -> bool:
    ordinary = sum(call.hidden == hidden and not call.edge for call in plan.calls)
    return ordinary >= LEAST_CASES["hidden" if hidden else "public"]


def _what_the_cases_lack(source: SourceFile, plan: CallPlan) -> Iterator[Fault]:
    for kind, least in LEAST_CASES.items():
        if not has_enough_cases(plan, hidden=kind == "hidden"):
            cases = plural(least, f"{kind} case")
            yield source.fault(f"it needs at least {cases}, not counting edge cases.")
    for call in plan.calls:
        if call.driver and not call.about:
            text = f"the driver `{call.driver}` needs a docstring, which students are shown."
            yield source.fault(text, call.driver)


def _faults_in_reference(bench: Workbench, plan: CallPlan, reference: Attempt) -> list[Fault]:
    """Cases that fail in one way are one fault."""
    source = bench.sources[plan.name]
    if reference.unwritten or reference.shortcuts or not plan.calls:
        text = (
            "the reference is empty, has no case, or calls a routine that the exercise rules out."
        )
        return [source.fault(text, plan.name)]
    first_cases: dict[str, int] = {}
    for number, (call, outcome) in enumerate(zip(plan.calls, reference.outcomes, strict=True), 1):
        if call.raises and not same(outcome.value, f"raises {call.raises}"):
            first_cases.setdefault(f"does not raise {call.raises}. Mend it, or the case.", number)
        elif text := _fault_in(outcome, list(bench.exercises)):
            first_cases.setdefault(text, number)
    return [
        source.fault(f"on case {number}, the reference `{plan.name}` {text}", plan.name)
        for text, number in first_cases.items()
    ]


def _fault_in(outcome: Outcome, exercises: list[str]) -> str:
    value, error = outcome.value, " ".join(show_error(outcome)[:1])
    if outcome.error == "NameError" and outcome.name in exercises:
        return f'calls the exercise {outcome.name}. Add `uses=["{outcome.name}"]`.'
    if outcome.error == "NameError":
        return f"{error}. Define it in this file, or in the first code block of the lesson."
    if not outcome.returned:
        return f"{error or 'ran out of memory'}. Mend it, or the case."
    if value is None or _has_opaque(value):
        return f"gave {show(value)}. Return numbers, text or tables, or add a driver that does."
    return "" if is_finite(value) else f"gave {show(value)}. Choose a case with a finite result."


def _has_opaque(value: Plain) -> bool:
    items = value.by_label() if isinstance(value, Labelled) else value
    return any(map(_has_opaque, items)) if isinstance(items, list) else isinstance(value, Opaque)
