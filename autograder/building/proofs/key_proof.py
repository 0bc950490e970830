"""Prove that an exercise's checks are sound: right answers pass, and wrong ones are named."""

import ast
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring import Variant
from autograder.building.keys.callbacks import calling_by_name
from autograder.building.keys.exercise_key import (
    bare_plan,
    has_enough_cases,
    try_cells,
    try_variant,
    trying,
    variables_for,
)
from autograder.building.keys.lent_results import one_slip_costs_once
from autograder.building.keys.rounding import (
    attempt_quietly,
    rests_on_rounding,
    with_floats_changed,
)
from autograder.building.source.source_file import definitions, meaning
from autograder.building.workbench import Workbench
from autograder.checking.calling.call_plan import Attempt, Outcome
from autograder.checking.diagnosis.hints import RESERVED
from autograder.checking.judging.verdict import judge
from autograder.checking.key import Key, Mistake
from autograder.checking.values.compare import RELATIVE, arrays_in
from autograder.checking.values.labelled import Labelled
from autograder.checking.values.plain import decode, encode, to_plain
from autograder.errors import CourseError, Faults


class ExerciseProof:
    """Each method below `_note` tests one thing, and yields what is wrong in words."""

    def __init__(self, bench: Workbench, key: Key, seed: str) -> None:
        self.bench, self.key, self.seed = bench, key, seed
        self.plan, self.name = key.plan, key.plan.name
        self.public = key.public()
        self.faults = Faults()

    def run(self, public_is_proven: bool = False) -> Faults:
        """With `public_is_proven`, the tests that no hidden case takes part in are left out."""
        self._note(self._reference_is_steady(), about=self.name)
        if self.faults:
            return self.faults  # every other test would fail at random
        exercise = self.bench.exercises[self.name]
        views = {"hidden": self.key}
        if not public_is_proven:
            views = {"public": self.public} | views
            self._note(self._rules_name_real_routines())
            self._note(self._helpers_have_their_own_names(), about=self.name)
        self._note(self._stub_earns_nothing(), about=self.key.starter)
        for variant in exercise.alternatives:
            self._note(self._alternative_passes(variant), about=variant.function.__name__)
        self._note(self._callbacks_take_the_docstrings_names(), about=self.name)
        variants = {variant.function.__name__: variant for variant in exercise.mistakes}
        for mistake in self.key.mistakes:
            test = self._mistake_is_named(variants[mistake.id], mistake, views)
            self._note(test, about=mistake.id)
        self._note(self._tolerance_fits())
        self._note(one_slip_costs_once(self.bench, self.key))
        if has_enough_cases(self.plan, hidden=True):
            self._note(self._hidden_cases_follow_the_seed())
            self._note(self._guesses_earn_little())
        return self.faults

    def _note(self, texts: Iterator[str], about: str = "") -> None:
        """Run one test, and place what it finds at the definition that it is `about`."""
        with self.faults.noting(), trying(self.bench, self.name, about):
            self.faults += [self.bench.sources[self.name].fault(text, about) for text in texts]

    def _reference_is_steady(self) -> Iterator[str]:
        if judge(self.key, try_cells(self.bench, self.plan)).credit < 1:
            yield (
                f"the reference `{self.name}` gives other results when it is run again. If it is "
                "random, pass it a generator in each case, and draw from that alone."
            )

    def _rules_name_real_routines(self) -> Iterator[str]:
        for rule in self.plan.rules_out + self.plan.allows:
            if rule in self.bench.exercises:
                continue
            try:
                pkgutil.resolve_name(rule)
            except (ImportError, AttributeError, ValueError):
                yield f"a rule names `{rule}`, which does not exist. Give the full dotted name."

    def _helpers_have_their_own_names(self) -> Iterator[str]:
        """All the references share one solution notebook."""
        if self.name not in self.plan.functions:
            return
        ours = _meanings(self.bench.reference(self.name))
        for other, exercise in self.bench.exercises.items():
            if other == self.name or other not in exercise.functions:
                continue
            theirs = _meanings(self.bench.reference(other))
            if other in ours:
                yield f'the reference calls the exercise {other}. Add `uses=["{other}"]`.'
            elif clashes := [name for name in ours if theirs.get(name, ours[name]) != ours[name]]:
                yield f"{other}.py has another `{clashes[0]}`. Rename one, or share it in a module."

    def _hidden_cases_follow_the_seed(self) -> Iterator[str]:
        again = bare_plan(self.bench, self.name, self.seed).calls
        other = bare_plan(self.bench, self.name, f"not {self.seed}").calls
        if again != [replace(call, lent={}) for call in self.plan.calls]:
            yield "its cases differ from run to run. Draw every random number from `rng`."
        elif all(call in other for call in again):
            yield "its hidden cases do not change with the seed. Draw them from `rng`."

    def _stub_earns_nothing(self) -> Iterator[str]:
        if self.name not in self.plan.functions:
            return
        # A student has the earlier exercises, but none of this reference's helpers.
        earlier = self.bench.references(*self.plan.helpers)
        stub = self.bench.stub(self.name)
        try:
            variables = self.bench.notebook_variables(*earlier, stub)
        except CourseError as error:
            yield (
                f"its stub fails with {error}. Students get none of this file's other names, so "
                "put what the stub needs in the first code block of the lesson."
            )
            return
        attempt, starter = attempt_quietly(self.plan, variables), self.key.starter
        verdict = judge(self.key, attempt)
        if not starter and verdict.mistake != "not_written":
            yield "the untouched stub is not seen as unwritten."
        elif verdict.credit or verdict.mistake not in (starter, "not_written"):
            yield (
                f"the starter `{starter}` must fail a public case, as it stands in the handout. "
                "Give it the reference's parameters, and let it use nothing else of this file."
            )

    def _alternative_passes(self, variant: Variant) -> Iterator[str]:
        verdict = judge(self.key, try_variant(self.bench, self.plan, variant))
        if verdict.credit < 1:
            yield f"the alternative `{variant.function.__name__}` fails.\n{verdict.message}"

    def _callbacks_take_the_docstrings_names(self) -> Iterator[str]:
        for name, callbacks in self.plan.callbacks.items():
            if not callbacks:
                continue
            variables = variables_for(self.bench, self.plan)
            variables[name] = calling_by_name(variables[name], callbacks)
            verdict = judge(self.key, attempt_quietly(self.plan, variables))
            if verdict.credit < 1:
                yield f"it fails if it calls callbacks by the docstring's names.\n{verdict.message}"

    def _mistake_is_named(
        self, variant: Variant, mistake: Mistake, views: dict[str, Key]
    ) -> Iterator[str]:
        name = mistake.id
        if rests_on_rounding(mistake, self.public):
            return
        if name in RESERVED or not variant.hint:
            yield f"the mistake `{name}` needs a hint, and a name that the grader does not use."
            return
        for cases, view in views.items():
            verdict = judge(view, try_variant(self.bench, view.plan, variant))
            if verdict.credit == 1:
                yield f"the mistake `{name}` passes every {cases} case. Add one that it fails."
                return
            if verdict.mistake != name:
                yield (
                    f"on the {cases} cases, the mistake `{name}` is taken for "
                    f"`{verdict.mistake}`. Add a case that tells them apart."
                )
                return

    def _tolerance_fits(self) -> Iterator[str]:
        key, tolerance = self.key, self.key.tolerance or RELATIVE
        calls = [
            call if call.float64 else with_floats_changed(call, lambda a: a.astype(np.float32))
            for call in self.plan.calls
        ]
        single = try_cells(self.bench, replace(self.plan, calls=calls))
        if tolerance >= RELATIVE and judge(key, single).credit < 1:
            yield (
                "a case is ill conditioned: rounding its inputs to float32 changes the answer. "
                "Choose other inputs."
            )
        error = max(0.01, 3 * tolerance)
        inflated = each_array(key.expected, lambda array: array * (1 + error))
        if encode(inflated) != encode(key.expected) and self._credit_for(inflated) == 1:
            yield f"an error of {error:.0%} passes. Choose cases with results further from zero."

    def _guesses_earn_little(self) -> Iterator[str]:
        calls, expected = self.plan.calls, self.key.expected
        zeros = [each_array(one, np.zeros_like) if arrays_in(one) else None for one in expected]
        table = [zeros[i] if call.hidden else expected[i] for i, call in enumerate(calls)]
        guesses = {"zeros": zeros, "a table of the public cases": table}
        for name in dict.fromkeys(name for call in calls for name in call.arguments):
            given = [to_plain(decode(call.arguments.get(name))) for call in calls]
            guesses[f"`{name}` unchanged"] = given
        for guess, values in guesses.items():
            if self._credit_for(values) > 0.25:
                yield (
                    f"returning {guess} earns more than a quarter of the points. Vary the cases "
                    "more."
                )

    def _credit_for(self, values: list[Any]) -> float:
        return judge(self.key, Attempt([Outcome(value) for value in values])).credit


def _meanings(cell: str) -> dict[str, str]:
    """What each name that the cell defines stands for."""
    bound = (pair for statement in ast.parse(cell).body for pair in definitions(statement))
    return {name: meaning(definition) for name, definition in bound}


def each_array(value: Any, change: Callable[[np.ndarray], Any]) -> Any:
    if isinstance(value, Labelled):
        return value.map(lambda item: each_array(item, change))
    if isinstance(value, list):
        return [each_array(item, change) for item in value]
    return np.asarray(change(value)) if isinstance(value, np.ndarray) else value
