"""Pose a question on one set of values: its text, its right option and all its wrong ones."""

import ast
import copy
import functools
import inspect
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from autograder.authoring import Variant
from autograder.errors import UserError
from autograder.quiz.numerals import Tidy, tidy
from autograder.quiz.paper_hints import backwards_hint, paper_hint
from autograder.quiz.quiz_files import QuizQuestion
from autograder.quiz.quiz_kinds import Backwards, ByHand, FindTheSlip, Generated, Predict, Values
from autograder.wording import fenced, words

WRONG_OPTIONS = 3
LEAST_CLAIMS, MOST_CLAIMS = 3, 5
_PLACEHOLDER = re.compile(r"@([A-Za-z]\w*)")


class Unfit(Exception):
    """These values make no sound question, and others are drawn. The message says why."""


@dataclass(frozen=True)
class Outcome:
    """What may become an option: a value or a sentence, with the slip that leads to it."""

    answer: Tidy | str
    slip: str = ""  # in words
    hint: str = ""


@dataclass(frozen=True)
class Posed:
    right: Outcome
    wrong: list[Outcome]
    offered: int = WRONG_OPTIONS  # how many of the wrong ones to offer


def draw_values(question: QuizQuestion, rng: Random) -> Values:
    declared = question.declared
    if not isinstance(declared, Generated):
        return {"slip": rng.choice(question.slips)}
    assert declared.generator
    if isinstance(declared, Predict):
        values = declared.generator(rng, question.call_reference)
    else:
        values = declared.generator(rng)
    if not isinstance(values, dict):
        raise UserError("the generator must return its values by name, as in `dict(alpha=2)`.")
    if isinstance(declared, Backwards):
        values |= {"result": declared.ask(question.call_reference(**values))}
    return values


def printed_values(question: QuizQuestion, values: Values) -> dict[str, str]:
    """What tells one variant of the question from another, in the form that a student reads."""
    if isinstance(question.declared, FindTheSlip):
        return {"code": _code_of(question, values["slip"])}
    names = _PLACEHOLDER.findall(question.declared.sentence)
    if missing := [name for name in names if name not in values]:
        raise UserError(f"the sentence has @{missing[0]}, which the generator does not return.")
    return {name: _printed(name, values[name]) for name in sorted(set(names))}


def _printed(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if exact := tidy(value):
        return exact.latex(exact.is_decimal)
    raise Unfit(f"@{name} is not tidy")


def stem_of(question: QuizQuestion, printed: dict[str, str]) -> str:
    sentence = inspect.cleandoc(question.declared.sentence)
    if isinstance(question.declared, FindTheSlip):
        return f"{sentence}\n\n{fenced(printed['code'], 'python')}"
    return _PLACEHOLDER.sub(lambda found: printed[found[1]], sentence)


def pose(question: QuizQuestion, values: Values) -> Posed:
    declared = question.declared
    if isinstance(declared, Backwards):
        return _backwards(question, declared, values)
    if isinstance(declared, ByHand):
        return _by_hand(question, declared, values)
    if isinstance(declared, FindTheSlip):
        return _find_the_slip(question, declared, values["slip"])
    return _predict(values)


def _by_hand(question: QuizQuestion, declared: ByHand, values: Values) -> Posed:
    right = tidy(declared.ask(question.call_reference(**values)))
    if right is None:
        raise Unfit("the answer is not tidy")
    wrong = [
        _outcome(result, slip, paper_hint(slip, question.called.name))
        for slip in question.slips
        if (result := _tried(question, declared, slip.function, values))
    ]
    return _with_slips(right, wrong)


def _backwards(question: QuizQuestion, declared: Backwards, values: Values) -> Posed:
    unknown, result = declared.unknown, tidy(values["result"])
    if result is None or (right := tidy(values[unknown])) is None:
        raise Unfit("the result or the answer is not tidy")

    def gives_result(function: Callable[..., Any], value: float) -> bool:
        return _tried(question, declared, function, values | {unknown: value}) == result

    wrong = []
    for slip in question.slips:
        found = next((one for one in declared.among if gives_result(slip.function, one)), None)
        if found is not None and (exact := tidy(found)):
            if exact != right and gives_result(question.reference, found):
                raise Unfit(f"two values of `{unknown}` are right")
            wrong.append(_outcome(exact, slip, backwards_hint(slip, question.called.name)))
    return _with_slips(right, wrong)


def _tried(
    question: QuizQuestion, declared: ByHand, function: Callable[..., Any], values: Values
) -> Tidy | None:
    """A mistake may well fail on these values. Then it gives no option."""
    arguments = question.arguments(values)
    try:
        return tidy(declared.ask(function(*arguments)))
    except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError):
        return None


def _outcome(answer: Tidy, slip: Variant, hint: str) -> Outcome:
    return Outcome(answer, words(slip.function.__name__), hint)


def _with_slips(right: Tidy, wrong: list[Outcome]) -> Posed:
    """A value that two slips lead to is not offered, since its hint might be the wrong one."""
    counts = Counter([right, *(one.answer for one in wrong)])
    telling = [one for one in wrong if counts[one.answer] == 1]
    if len(telling) < WRONG_OPTIONS:
        raise Unfit(f"fewer than {WRONG_OPTIONS} slips give a tidy, wrong value of their own")
    return Posed(Outcome(right), telling)


def _predict(values: Values) -> Posed:
    claims = values.get("claims", ())
    if not LEAST_CLAIMS <= len(claims) <= MOST_CLAIMS:
        raise UserError(f"the generator must return {LEAST_CLAIMS} to {MOST_CLAIMS} `claims`.")
    if not all(claim.why for claim in claims):
        raise UserError("every claim needs a `why` that explains it.")
    true = [Outcome(one.text, hint=one.why) for one in claims if one.holds]
    false = [Outcome(one.text, "wrong prediction", one.why) for one in claims if not one.holds]
    if len(true) != 1:
        raise Unfit("it is not so that exactly one claim holds")
    return Posed(true[0], false, offered=len(false))


def _find_the_slip(question: QuizQuestion, declared: FindTheSlip, shown: Variant) -> Posed:
    """A cause is offered as wrong only if its code really behaves otherwise."""
    others = [one for one in question.slips if _differ(question, one.function, shown.function)]
    if not _differ(question, question.reference, shown.function):
        raise UserError(f"{shown.function.__name__} is right on every public case. Leave it out.")
    if len(others) < WRONG_OPTIONS:
        raise UserError(f"give {WRONG_OPTIONS + 1} or more `causes`, of mistakes that differ.")
    causes = {one.function: declared.causes[one.function.__name__] for one in question.slips}
    wrong = [Outcome(causes[one.function], "wrong cause", causes[one.function]) for one in others]
    return Posed(Outcome(causes[shown.function]), wrong)


@functools.cache
def _differ(question: QuizQuestion, one: Callable[..., Any], other: Callable[..., Any]) -> bool:
    cases = (case for cases in question.called.public_cases for case in cases())
    for case in (case for case in cases if not (case.edge or case.driver)):
        first, second = (np.asarray(f(*copy.deepcopy(case.arguments))) for f in (one, other))
        if first.shape != second.shape or not np.allclose(first, second, equal_nan=True):
            return True
    return False


@functools.cache
def _code_of(question: QuizQuestion, slip: Variant) -> str:
    """The mistake under the exercise's name, without the comments that might name its fault."""
    name, source = slip.function.__name__, question.source
    node = source.definition(name)
    helpers = [one for one in source.needed_by(name) - {name} if source.definition(one)]
    if not isinstance(node, ast.FunctionDef) or helpers:
        raise UserError(f"{name} calls another function of its file, so it cannot be shown alone.")
    body = node.body[1:] if ast.get_docstring(node) else node.body
    head = f"def {question.called.name}({', '.join(one.arg for one in node.args.args)}):"
    return "\n    ".join([head, *(line for one in body for line in ast.unparse(one).split("\n"))])
