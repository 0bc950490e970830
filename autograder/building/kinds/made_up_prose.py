"""Make up a written answer. It has the model answer's terms and formulas, and none of its wording.

The result looks like an answer and draws like one, but need not make sense.
"""

import random
import re

_LEADS = (
    "I think that", "It seems that", "From the figure,", "As in the lesson,", "My guess is that",
    "Clearly", "We saw that", "Note that", "If I read it right,", "In short,", "Here",
    "The point is that", "I found that", "Roughly,", "As far as I can tell,", "On paper,",
)  # fmt: skip
_LINKS = (
    "depends on", "goes with", "is set by", "tells us about", "matters more than",
    "works against", "explains", "follows from", "limits", "changes with", "is tied to",
    "accounts for",
)  # fmt: skip
_RESULTS = (
    "so", "which gives", "and I get", "hence", "and that leaves", "so we need", "and so I used",
    "because of",
)  # fmt: skip
# A singular noun, as far as a pattern can tell: a word after an article that ends its phrase.
_TERM = re.compile(
    r"\b(?:[Tt]he|an?|its|each|this) (?!same)([a-z]{3,}(?:ss|[a-rt-z]))"
    r"(?=[.,:]| (?:of|is|and|to|that|which|at|in|does|has|[a-z]+s)\b)"
)
_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")


def made_up_prose(model_answer: str, skill: float, rng: random.Random) -> str:
    """A student with more `skill`, from 0 to 1, covers more of the model answer's sentences."""
    terms = list(dict.fromkeys([*_TERM.findall(model_answer), "result", "method"]))
    sentences = re.split(r"(?<=\.)\s+(?=[A-Z(])", model_answer)
    covered = [_sentence(one, terms, rng) for one in sentences if rng.random() < skill]
    return " ".join(covered) or "I am not sure about this one."


def _sentence(model: str, terms: list[str], rng: random.Random) -> str:
    subject, thing = rng.sample(terms, 2)
    clauses = [f"{rng.choice(_LEADS)} the {subject} {rng.choice(_LINKS)} the {thing}"]
    clauses += [f"{rng.choice(_RESULTS)} {formula}" for formula in _FORMULA.findall(model)]
    return ", ".join(clauses) + "."
