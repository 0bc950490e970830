"""Record what two of an exercise's mistakes give when one answer makes both.

Each mistake is a change to the reference. One that calls the reference is made to call the other
mistake instead. Two that change different places are merged, as git merges two edits of a file.
"""

import ast
import copy
import functools
import itertools
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from autograder.building.keys.rounding import nudged, outcomes_of
from autograder.building.workbench import Workbench
from autograder.checking.calling.time_limit import OutOfTime
from autograder.checking.key import Key, Variation, distinct
from autograder.checking.values.compare import alike, flat_or_nan, flattened, matching_rows


class _Clash(Exception):
    """Two mistakes change the same place."""


def record_pairs(bench: Workbench, key: Key) -> list[Variation]:
    """The pairs whose public results are not those of the reference, or of any one slip."""
    plan, typical = key.plan, key.plan.typical_calls()
    singles = [one.values for one in (*key.mistakes_as_variations(), *key.variations)]
    table = np.stack([flattened([key.expected[index] for index in typical]), *singles])
    public = sum(not plan.calls[index].hidden for index in typical)
    # The last call repeats the first with other rounding.
    calls = [*(plan.calls[index] for index in typical), nudged(plan, 1).calls[typical[0]]]
    pairs = []
    for slips, variables in _answers_with_two(bench, key):
        try:
            *found, again = outcomes_of(plan, calls, variables, plan.seconds)
        except OutOfTime:
            continue
        results = [flat_or_nan(one, key.expected[i]) for one, i in zip(found, typical, strict=True)]
        is_steady = alike(again, found[0]) and not np.isnan(np.concatenate(results[:public])).any()
        if is_steady and not len(matching_rows(table, results[:public])):
            pairs.append(Variation("two_slips", "", np.concatenate(results), slips))
    return distinct(pairs, key.typical_sizes())


def _answers_with_two(bench: Workbench, key: Key) -> Iterator[tuple[list[str], dict[str, Any]]]:
    """The ids of two mistakes, and the variables of a notebook whose answer makes both."""
    plan, recorded = key.plan, [mistake.id for mistake in key.mistakes]
    if plan.name not in plan.functions:
        return
    exercise = bench.exercises[plan.name]
    reference = bench.sources[plan.name].definition(plan.name)
    cells = {
        slip.function.__name__: ast.parse(bench.variant(plan.name, slip)).body
        for slip in exercise.mistakes
        if slip.replaces == plan.name and slip is not exercise.starter_code
        if slip.function.__name__ in recorded
    }
    notebook = bench.notebook_variables(*bench.references(plan.name))

    def after(statements: list[ast.stmt]) -> dict[str, Any]:
        variables = dict(notebook)
        for statement in statements:
            exec(_compiled(statement), variables)
        return variables

    called = f"plain_{plan.name}"  # the reference's name in a mistake that calls it
    for pair in itertools.combinations(cells, 2):
        outer, inner = sorted(pair, key=lambda slip: not _calls(cells[slip][-1], called))
        (*helpers, first), (*more_helpers, second) = cells[outer], cells[inner]
        if _calls(first, called):
            variables = after(cells[outer])
            variables[called] = after(cells[inner])[plan.name]
        else:
            try:
                variables = after([*helpers, *more_helpers, _with_both(reference, first, second)])
            except _Clash:
                continue
        yield list(pair), variables


# Each mistake is in many pairs, so what follows from one node alone is remembered.


@functools.lru_cache(1024)
def _compiled(statement: ast.stmt) -> CodeType:
    return compile(ast.Module([statement], []), "<two mistakes>", "exec")


@functools.lru_cache(1024)
def _dumped(node: ast.AST) -> str:
    return ast.dump(node)


@functools.lru_cache(1024)
def _calls(definition: ast.stmt, name: str) -> bool:
    calls = (node for node in ast.walk(definition) if isinstance(node, ast.Call))
    return any(getattr(call.func, "id", "") == name for call in calls)


def _with_both(reference: ast.stmt | None, first: ast.stmt, second: ast.stmt) -> ast.stmt:
    both = copy.copy(first)
    match both, second, reference:
        case ast.FunctionDef(), ast.FunctionDef(), ast.FunctionDef():
            body = reference.body[1:] if ast.get_docstring(reference) else reference.body
            both.body = _merged(body, both.body, second.body)
        case ast.ClassDef(), ast.ClassDef(), _ if _dump(both.bases) == _dump(second.bases):
            # Each of these replaces some members of the same right class.
            both.body = both.body + second.body
            names = [getattr(member, "name", None) or _dump(member) for member in both.body]
            if len(set(names)) < len(names):
                raise _Clash
        case _:
            raise _Clash
    return both


def _merged(base: Any, one: Any, other: Any) -> Any:
    """A node, a list of nodes or a plain value, with both changes to `base`."""
    if _dump(one) == _dump(base):
        return other
    if _dump(other) in (_dump(base), _dump(one)):
        return one
    if isinstance(base, list) and len(base) == len(one) == len(other):
        return list(map(_merged, base, one, other))
    if isinstance(base, ast.AST) and type(base) is type(one) is type(other):
        both = copy.copy(one)
        for name, part in ast.iter_fields(base):
            setattr(both, name, _merged(part, getattr(one, name), getattr(other, name)))
        return both
    raise _Clash


def _dump(part: Any) -> object:
    if isinstance(part, list):
        return [_dump(item) for item in part]
    return _dumped(part) if isinstance(part, ast.AST) else part
