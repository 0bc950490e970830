"""Draw a question's variants, and prove each one.

Every variant belongs to one use, which follows from its values alone. So no seed and no rewording
can put a paper's variant on the practice page, or in a bank.
"""

import enum
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import partial
from random import Random

from autograder.building.source.loading import SECONDS, running, within
from autograder.errors import Faults, UserError, refuse
from autograder.files import digest
from autograder.forks import on_every_core
from autograder.quiz.giveaways import Guessers, gains, stands_out
from autograder.quiz.givens import givens_digest, require_printed
from autograder.quiz.numerals import Tidy
from autograder.quiz.posing import Outcome, Posed, Unfit, draw_values, pose, printed_values, stem_of
from autograder.quiz.quiz_files import QuizQuestion
from autograder.quiz.quiz_kinds import FindTheSlip, Values

PUBLIC_SEED = "public"  # of the proof and the practice page
LEAST_VARIANTS = 4  # for each use
PATIENCE = 400  # draws in a row that give no new variant
OFFERS_TRIED = 4  # sets of wrong options, of which the one that tells a guesser least is used


class Use(enum.Enum):
    PAPERS = "papers"
    BANKS = "banks"
    PRACTICE = "practice"


_SHARES = (Use.PAPERS, Use.PAPERS, Use.BANKS, Use.PRACTICE)


@dataclass(frozen=True)
class QuizOption:
    text: str  # Markdown, as are the hint and a variant's stem
    slip: str  # empty for the right option
    hint: str

    @property
    def is_right(self) -> bool:
        return not self.slip

    @property
    def feedback(self) -> str:
        return f"Right. {self.hint}".strip() if self.is_right else self.hint


@dataclass(frozen=True)
class QuizVariant:
    stem: str
    options: tuple[QuizOption, ...]

    def shuffled(self, rng: Random) -> "QuizVariant":
        """The order never rests on which option is right, so a corrected key fits old papers."""
        by_text = sorted(self.options, key=lambda option: option.text)
        return QuizVariant(self.stem, tuple(rng.sample(by_text, len(by_text))))


Pools = dict[QuizQuestion, list[QuizVariant]]


def draw_pools(questions: list[QuizQuestion], use: Use, seed: str, count: int) -> Pools:
    """Up to `count` different variants of each question that has this use.

    A larger `count` only adds to the end of each list.
    """

    def draw(question: QuizQuestion) -> tuple[list[QuizVariant], Faults]:
        pool, faults = [], Faults()
        with faults.noting(), running(question.file, question.line), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # mistakes divide by zero
            pool = within(SECONDS, partial(_pool, question, use, seed, count))
        return pool, faults

    if use is not Use.PAPERS:
        questions = [one for one in questions if not isinstance(one.declared, FindTheSlip)]
    drawn = list(on_every_core(draw, questions))
    refuse(fault for _, faults in drawn for fault in faults)
    return {question: pool for question, (pool, _) in zip(questions, drawn, strict=True)}


def _pool(question: QuizQuestion, use: Use, seed: str, count: int) -> list[QuizVariant]:
    """With few values, an unlucky seed can find too few variants. Then the proof's are used."""
    require_printed(question)
    for tried in dict.fromkeys([seed, PUBLIC_SEED]):
        drawing = _Drawing(question, use, tried)
        if len(found := drawing.variants(max(count, LEAST_VARIANTS))) >= LEAST_VARIANTS:
            return found[:count]
    why = "".join(f" Mostly, {text}." for text, _ in drawing.troubles.most_common(1))
    raise UserError(
        f"{question.name} gives too few sound variants for {use.value} ({len(found)}).{why} "
        "Give it more values to draw from, or more slips."
    )


class _Drawing:
    def __init__(self, question: QuizQuestion, use: Use, seed: str) -> None:
        self.question, self.use = question, use
        self.rng = Random(digest(seed, use.value, question.id))
        self.guessers = Guessers()
        self.settled: set[str] = set()  # variants that are drawn already, or can never be
        self.troubles: Counter[str] = Counter()

    def variants(self, count: int) -> list[QuizVariant]:
        found: list[QuizVariant] = []
        misses = 0
        while len(found) < count and misses < PATIENCE:
            misses += 1
            try:
                if variant := self._next():
                    found.append(variant.shuffled(self.rng))
                    misses = 0
            except Unfit as trouble:
                self.troubles[str(trouble)] += 1
        return found

    def _next(self) -> QuizVariant | None:
        values = draw_values(self.question, self.rng)
        printed = printed_values(self.question, values)
        name = digest(printed)
        if name in self.settled or self._use_of(values) is not self.use:
            return None
        self.settled.add(name)
        posed = pose(self.question, values)
        self.settled.remove(name)  # what would help a guesser now may be harmless later
        options = self._options(posed)
        self.settled.add(name)
        return QuizVariant(stem_of(self.question, printed), options)

    def _use_of(self, values: Values) -> Use:
        if isinstance(self.question.declared, FindTheSlip):
            return Use.PAPERS  # its code all but gives the exercise away
        return _SHARES[int(givens_digest(self.question, values), 16) % len(_SHARES)]

    def _options(self, posed: Posed) -> tuple[QuizOption, ...]:
        offers = []
        for _ in range(OFFERS_TRIED if len(posed.wrong) > posed.offered else 1):
            outcomes = [posed.right, *self.rng.sample(posed.wrong, posed.offered)]
            answers, options = [one.answer for one in outcomes], _printed(outcomes)
            if not stands_out(answers):
                offers.append((gains(answers, [one.text for one in options]), options))
        if not offers:
            raise Unfit("the right option is the only one in whole numbers")
        gained, options = min(offers, key=lambda offer: self.guessers.best_after(offer[0]))
        lead, tell = self.guessers.best_after(gained)
        if not self.guessers.admits(lead):
            raise Unfit(f"the right option gives itself away by {tell}")
        self.guessers.add(gained)
        return options


def _printed(outcomes: list[Outcome]) -> tuple[QuizOption, ...]:
    """All of a variant's numbers are decimals, or else none is, so that no form stands out."""
    as_decimals = all(one.answer.is_decimal for one in outcomes if isinstance(one.answer, Tidy))
    options = []
    for one in outcomes:
        text = one.answer if isinstance(one.answer, str) else f"${one.answer.latex(as_decimals)}$"
        options.append(QuizOption(" ".join(text.split()), one.slip, " ".join(one.hint.split())))
    if len({one.text for one in options}) < len(options):
        raise UserError("two options have the same text. Reword one.")
    return tuple(options)
