"""A choice among lettered options, which is marked after it is handed in."""

import re
import textwrap
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from autograder.building.kinds.base import BaseQuestion
from autograder.building.source.blocks import QuestionSettings, Settings
from autograder.building.source.student_text import without_notes
from autograder.building.source.yaml_settings import Points, Text, read_settings
from autograder.building.workbench import Workbench
from autograder.checking.calling.call_plan import CallPlan
from autograder.checking.judging.choices import INCOMPLETE, LETTERS, chose
from autograder.checking.key import Key, Mistake
from autograder.edition import Check
from autograder.errors import Faults, UserError

INCOMPLETE_HINT = "What you chose is right, but another option is right too."
TELLING_WORDS = 12  # a shorter explanation could be about any option


class Option(Settings, kw_only=True):
    text: Text
    right: bool = False
    why: str = ""

    def __post_init__(self) -> None:
        self.text, self.why = without_notes(self.text), without_notes(self.why)


class OptionSettings(QuestionSettings, kw_only=True):
    options: Annotated[list[Option], msgspec.Meta(min_length=2, max_length=26)]
    several: bool = False


class _Settings(OptionSettings, kw_only=True):
    points: Points = 0.0
    optional: bool = False
    dropped: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(BaseQuestion):
    BLOCK = "choice"
    JUDGED_AS = "choice"

    options: dict[str, Option]  # by letter
    several: bool

    @classmethod
    def read(cls, block: str) -> "Choice":
        given = read_settings(block, _Settings)
        if not (given.points or given.optional):
            raise UserError("give it `points` above 0, or `optional: true`.")
        choice = cls.offering(given, explained=[one for one in given.options if not one.right])
        return replace(choice, points=given.points, optional=given.optional, dropped=given.dropped)

    @classmethod
    def offering(cls, given: OptionSettings, explained: list[Option]) -> Any:
        """The question with these options, of which those in `explained` need a `why`."""
        right = sum(option.right for option in given.options)
        if not right or (right > 1 and not given.several):
            raise UserError("give one option `right: true`, or several and add `several: true`.")
        if len({option.text for option in given.options}) < len(given.options):
            raise UserError("two options have the same text. Reword one.")
        if silent := [repr(option.text) for option in explained if not option.why]:
            raise UserError(f"the option {' and '.join(silent)} needs a `why` that explains it.")
        options = dict(zip(LETTERS, given.options, strict=False))
        listed = [
            f"- **({letter})** {textwrap.indent(option.text, '  ').lstrip()}"
            for letter, option in options.items()
        ]
        return cls(
            name=given.name,
            title=given.title,
            prompt="\n".join([given.prompt, "", *listed]),
            minutes=given.minutes,
            options=options,
            several=given.several,
        )

    @property
    def right_letters(self) -> str:
        return "".join(letter for letter, option in self.options.items() if option.right)

    @property
    def typed_answer(self) -> str:
        """The right letters as a student types them. A bare letter may be an option's text too."""
        texts = [option.text.strip("$`").lower() for option in self.options.values()]
        letters = self.right_letters
        return f'"({letters})"' if letters in texts else f'"{letters}"'

    @property
    def advice(self) -> str:
        return "every right letter, together in quotes" if self.several else "one letter, in quotes"

    def stub(self, bench: Workbench) -> str:
        return f"{self.name} = ...  # {self.advice}"

    def solution(self, bench: Workbench) -> dict[str, str]:
        return {self.name: f"{self.name} = {self.typed_answer}"}

    def guesses(self, bench: Workbench) -> list[str]:
        return [f'{self.name} = "{letter}"' for letter in self.options]

    def record(self, bench: Workbench, seed: str, faults: Faults) -> Key:
        return self.key()

    def key(self) -> Key:
        options = self.options.items()
        mistakes = [Mistake(chose(letter), one.why, []) for letter, one in options if not one.right]
        if self.several:
            mistakes.append(Mistake(INCOMPLETE, INCOMPLETE_HINT, []))
        return Key(
            plan=CallPlan.of_variables(self.JUDGED_AS, [self.name]),
            expected=[],
            mistakes=mistakes,
            fields=[],
            form={"options": [option.text for _, option in options], "several": self.several},
            secret={"right": self.right_letters, "why": {k: one.why for k, one in options}},
        )

    @classmethod
    def frozen_check(cls, key: Key, stored_as: str, shown: str) -> Check:
        options = [re.sub(r"[\s.]", "", text.casefold()) for text in key.form["options"]]
        return Check(key=stored_as, shown=shown, is_value=True, options=options)

    def private_texts(self) -> list[str]:
        """An explanation tells which option it is about."""
        return [one.why for one in self.options.values() if len(one.why.split()) >= TELLING_WORDS]


KIND = Choice
