"""Choose a paper's questions, deal out their variants, and write the papers and the key."""

import math
from dataclasses import dataclass
from functools import cached_property
from random import Random
from string import ascii_uppercase

from autograder.errors import UserError
from autograder.files import digest
from autograder.quiz.drawn_variants import QuizVariant, Use, draw_pools
from autograder.quiz.quiz_files import QuizQuestion
from autograder.quiz.quiz_kinds import FindTheSlip
from autograder.quiz.typesetting import fill_in
from autograder.tables.sheets import csv_text
from autograder.wording import plural

MOST_VARIANTS = 100  # of a question; a larger class meets them again, in other company
CODE_LETTERS = "GHKLMNPRSTUVWXYZ"


@dataclass(frozen=True)
class Sitter:
    """Whom a paper is for."""

    label: str  # their key in the roster, or else the paper's number
    name: str = ""


@dataclass(frozen=True)
class Paper:
    sitter: Sitter
    variants: list[QuizVariant]

    @cached_property
    def code(self) -> str:
        """The paper and the key both print it, so that no paper is marked by another run's key."""
        shown = [(one.stem, [option.text for option in one.options]) for one in self.variants]
        # It starts with a letter, or a spreadsheet would take 0042 and 12E3 for numbers.
        number = int(digest(shown), 16)
        return f"{CODE_LETTERS[number % len(CODE_LETTERS)]}{number >> 84:03X}"

    @property
    def answers(self) -> list[str]:
        places = ([option.is_right for option in one.options].index(True) for one in self.variants)
        return [ascii_uppercase[place] for place in places]


def choose_questions(
    questions: list[QuizQuestion], minutes: float | None, seed: str
) -> list[QuizQuestion]:
    """As many as fit the time, spread over the exercises and then over the kinds."""
    if minutes is None:
        return _all_that_give_nothing_away(questions)
    waiting = sorted(questions, key=lambda one: digest(seed, one.id))
    chosen: list[QuizQuestion] = []
    while waiting := [one for one in waiting if _fits(one, chosen, minutes)]:
        best = min(waiting, key=lambda one: _repeats(one, chosen))
        chosen.append(best)
        waiting.remove(best)
    if not chosen:
        least = plural(min(one.declared.minutes for one in questions), "minute")
        raise UserError(f"The shortest question takes {least}. Raise --minutes.")
    return [one for one in questions if one in chosen]


def _all_that_give_nothing_away(questions: list[QuizQuestion]) -> list[QuizQuestion]:
    """A question that shows code makes way for the others on its function."""
    chosen: list[QuizQuestion] = []
    for question in sorted(questions, key=lambda one: isinstance(one.declared, FindTheSlip)):
        if _fits(question, chosen, math.inf):
            chosen.append(question)
    return [one for one in questions if one in chosen]


def _repeats(question: QuizQuestion, chosen: list[QuizQuestion]) -> tuple[int, int, int]:
    """How many chosen questions share its exercise, its function and kind, and its kind alone."""
    same_kind = [one for one in chosen if type(one.declared) is type(question.declared)]
    return (
        sum(one.about.file == question.about.file for one in chosen),
        sum(one.called.name == question.called.name for one in same_kind),
        len(same_kind),
    )


def _fits(question: QuizQuestion, chosen: list[QuizQuestion], minutes: float) -> bool:
    """Code with a slip all but shows the formula, so it shares a paper with no other on that."""
    alike = [question, *(one for one in chosen if one.called.name == question.called.name)]
    tells = len(alike) > 1 and any(isinstance(one.declared, FindTheSlip) for one in alike)
    return not tells and sum(one.declared.minutes for one in [*chosen, question]) <= minutes


def deal_papers(questions: list[QuizQuestion], sitters: list[Sitter], seed: str) -> list[Paper]:
    """A paper follows from its place in the list, so adding students at the end changes none."""
    pools = draw_pools(questions, Use.PAPERS, seed, min(len(sitters), MOST_VARIANTS))
    columns = [
        _dealt(pool, len(sitters), Random(digest(seed, question.id)))
        for question, pool in pools.items()
    ]
    return [Paper(sitter, [one[at] for one in columns]) for at, sitter in enumerate(sitters)]


def _dealt(pool: list[QuizVariant], count: int, rng: Random) -> list[QuizVariant]:
    """Every variant is used before any is used again, and never twice running."""
    dealt = [one.shuffled(rng) for one in pool]
    while len(dealt) < count:
        again = rng.sample(pool, len(pool))
        if again[0].stem == dealt[-1].stem:
            again.reverse()
        dealt += [one.shuffled(rng) for one in again]
    return dealt


def paper_files(
    title: str, questions: list[QuizQuestion], papers: list[Paper], minutes: float | None
) -> dict[str, bytes]:
    values = {
        "title": title,
        "questions": questions,
        "papers": papers,
        "letters": ascii_uppercase,
        "minutes": minutes or sum(one.declared.minutes for one in questions),
        "points": sum(one.declared.points for one in questions),
    }
    slips = [_numbered_slips(papers, at) for at in range(len(questions))]
    rows: list[list[str | float]] = [
        [paper.sitter.label, at + 1, answer, questions[at].declared.points]
        for paper in papers
        for at, answer in enumerate(paper.answers)
    ]
    return {
        "papers.html": fill_in("papers.html", **values),
        "key.html": fill_in("key.html", slips=slips, **values),
        "key.csv": csv_text([["paper", "question", "answer", "points"], *rows]).encode(),
    }


def _numbered_slips(papers: list[Paper], at: int) -> dict[tuple[str, str], int]:
    """A number for each slip, with its hint, that question `at` offers on any paper."""
    options = (option for paper in papers for option in paper.variants[at].options)
    slips = sorted({(one.slip, one.hint) for one in options if not one.is_right})
    return {slip: number for number, slip in enumerate(slips, 1)}
