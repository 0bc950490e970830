"""The values that make a variant what it is, and the proof that its sentence prints them."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

from autograder.errors import UserError
from autograder.files import digest
from autograder.quiz.posing import Unfit, draw_values, printed_values
from autograder.quiz.quiz_files import QuizQuestion
from autograder.quiz.quiz_kinds import Backwards, ByHand, Generated, Values

DRAWS_COMPARED = 12
MOST_CHOICES = 60  # of one draw that are changed in turn


def givens_digest(question: QuizQuestion, values: Values) -> str:
    """It rests on no name and no wording, so it outlasts any edit of the sentence."""
    return digest(sorted(_givens(question, values).values()))


def _givens(question: QuizQuestion, values: Values) -> dict[str, str]:
    """The reference's arguments or, of a prediction, all that the generator returns."""
    if isinstance(question.declared, ByHand):
        return dict(zip(question.parameters, map(_spelt, question.arguments(values)), strict=True))
    return {name: _spelt(value) for name, value in values.items() if name != "claims"}


def _spelt(value: Any) -> str:
    """One spelling for 2 and 2.0, and for a list, a tuple and an array."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return _spelt(list(value.items()))
    if isinstance(value, list | tuple | range):
        return f"[{', '.join(map(_spelt, value))}]"
    if isinstance(value, Real):
        return f"{float(value) + 0.0:.9g}"  # the sum turns -0 into 0
    return value if isinstance(value, str) else getattr(value, "__name__", type(value).__name__)


class _OneChoiceChanged(Random):
    """It makes the choices that its seed gives, except for the one with the number `changed`."""

    # In Python 3.10, a subclass of Random can take only one argument by position.
    def __init__(self, seed: int, *, changed: int = 0) -> None:
        super().__init__(seed)
        self.other, self.changed, self.choices_made = Random(f"{seed} {changed}"), changed, 0

    def _is_changed(self) -> bool:
        self.choices_made += 1
        return self.choices_made == self.changed

    def random(self) -> float:
        usual = super().random()
        return self.other.random() if self._is_changed() else usual

    def getrandbits(self, k: int, /) -> int:
        usual = super().getrandbits(k)
        return self.other.getrandbits(k) if self._is_changed() else usual


@dataclass(frozen=True)
class _Draw:
    printed: str  # a digest of all that a student has to go on
    givens: dict[str, str]
    true_claims: set[str]


@functools.cache
def require_printed(question: QuizQuestion) -> None:
    """Refuse a question in which two draws read alike and yet differ.

    An argument need not be printed itself, as when it is put together from printed values.
    """
    if not isinstance(question.declared, Generated):
        return
    seen: dict[str, _Draw] = {}
    for draw in _close_draws(question):
        alike = seen.setdefault(draw.printed, draw)
        for name in draw.givens:
            if draw.givens[name] != alike.givens.get(name):
                raise UserError(
                    f"{question.name} varies `{name}`, but a student cannot read it from the "
                    f"sentence. Print it with @{name}, or keep it fixed."
                )
        if draw.true_claims != alike.true_claims:
            raise UserError(
                f"in {question.name}, which claim holds depends on a value that the sentence does "
                "not print. Print it, or keep it fixed."
            )


def _close_draws(question: QuizQuestion) -> Iterator[_Draw]:
    """Draws that differ in one random choice. Among many values, others seldom read alike."""
    for seed in range(DRAWS_COMPARED):
        first = _OneChoiceChanged(seed)
        yield from _drawn(question, first)
        for changed in range(1, min(first.choices_made, MOST_CHOICES) + 1):
            yield from _drawn(question, _OneChoiceChanged(seed, changed=changed))


def _drawn(question: QuizQuestion, rng: Random) -> Iterator[_Draw]:
    """The draw, unless it cannot be printed."""
    values = draw_values(question, rng)
    try:
        printed = printed_values(question, values)
    except Unfit:
        return
    givens, claims = _givens(question, values), values.get("claims", ())
    if isinstance(question.declared, Backwards):
        # The result changes with a hidden argument too, but it can tell only the unknown.
        printed.pop("result", None)
        givens.pop(question.declared.unknown, None)
    texts = sorted(one.text for one in claims)
    yield _Draw(digest(printed, texts), givens, {one.text for one in claims if one.holds})
