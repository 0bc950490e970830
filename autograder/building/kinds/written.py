"""A question that a person marks with a rubric. Its answer is words, or code and its output."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

import msgspec

from autograder.building.kinds.base import BaseQuestion, new_cell
from autograder.building.kinds.made_up_prose import made_up_prose
from autograder.building.source.blocks import QuestionSettings, Settings
from autograder.building.source.student_text import without_notes
from autograder.building.source.yaml_settings import Positive, Text, read_settings
from autograder.building.workbench import Workbench
from autograder.edition import ANSWER_LABEL, ANSWER_PLACEHOLDER, HandoutCell, Question, RubricItem
from autograder.errors import UserError
from autograder.wording import fenced, plural

PLOT_PLACEHOLDER = "# Your code here. Run it before you save: its output is what is marked."


class _Item(Settings, kw_only=True):
    points: Positive
    text: Text
    hint: str = ""
    id: str = ""
    note: str = ""


class _Settings(QuestionSettings, kw_only=True):
    answer: Text
    rubric: Annotated[list[_Item], msgspec.Meta(min_length=1)]
    cell: str = "markdown"
    starter: str = ""
    optional: bool = False


@dataclass(frozen=True, kw_only=True)
class Written(BaseQuestion):
    BLOCK = "question"
    HAS_KEY = False
    COUNTED_AS = "written question"
    ADVICE = "written"

    answer: str  # the model answer
    rubric: list[RubricItem]
    is_code: bool
    starter: str

    @classmethod
    def read(cls, block: str) -> "Written":
        given = read_settings(block, _Settings)
        if given.cell not in ("markdown", "code") or (given.starter and given.cell != "code"):
            raise UserError("`cell` is `markdown` or `code`, and only a code cell has a `starter`.")
        written = cls(
            name=given.name,
            title=given.title,
            prompt=given.prompt,
            minutes=given.minutes,
            points=round(sum(item.points for item in given.rubric), 6),
            optional=given.optional,
            answer=given.answer.strip(),
            rubric=_rubric(given.rubric),
            is_code=given.cell == "code",
            starter=given.starter.strip(),
        )
        return written.worth(0.0) if given.optional else written

    def worth(self, points: float) -> "Written":
        """The question with its rubric scaled to `points`."""
        total = sum(item.points for item in self.rubric)
        shares = [item.points / total if total else 1 / len(self.rubric) for item in self.rubric]
        scaled = [round(points * share, 4) for share in shares]
        scaled[-1] = round(points - sum(scaled[:-1]), 4)
        rubric = [
            msgspec.structs.replace(item, points=new)
            for item, new in zip(self.rubric, scaled, strict=True)
        ]
        return replace(self, points=points, rubric=rubric)

    @property
    def model_answer(self) -> str:
        """The model answer as Markdown."""
        return fenced(self.answer, "python") if self.is_code else self.answer

    def gradebook_entry(self) -> Question:
        return Question(
            self.name, self.title, self.points, True, self.prompt, self.model_answer, self.rubric
        )

    def stub(self, bench: Workbench) -> str:
        if self.is_code:
            return self.starter or PLOT_PLACEHOLDER
        return ANSWER_LABEL + ANSWER_PLACEHOLDER

    def cells(self, bench: Workbench) -> list[HandoutCell]:
        return [
            new_cell("markdown", self.prompt_text(bench), "prompt", self.name),
            new_cell("code" if self.is_code else "markdown", self.stub(bench), "answer", self.name),
        ]

    def solved_cells(self, bench: Workbench) -> dict[str, str]:
        rubric = list(map(_rubric_line, self.rubric))
        if self.is_code:
            comments = "\n".join(["Rubric", *rubric]).splitlines()
            lines = [*(f"# {comment}" for comment in comments), self.answer]
        else:
            lines = [ANSWER_LABEL + self.answer, "", "**Rubric**", "", *rubric]
        return {f"answer-{self.name}": "\n".join(lines)}

    @property
    def shows_output(self) -> bool:
        return self.is_code

    def made_up_answer(self, bench: Workbench, skill: float, rng: Random) -> str:
        if self.is_code:
            return re.sub(r"\A(#.*\n)+", "", self.answer)
        return ANSWER_LABEL + made_up_prose(self.answer, skill, rng)

    def private_texts(self) -> list[str]:
        return [self.model_answer]

    def public_texts(self) -> list[str]:
        return [self.prompt, self.starter]


def _rubric(items: list[_Item]) -> list[RubricItem]:
    ids = [item.id.strip() for item in items if item.id.strip()]
    for one in ids:
        if ids.count(one) > 1:
            raise UserError(f"two rubric items have the id {one!r}. Give each its own.")
    return [
        RubricItem(
            points=item.points,
            text=without_notes(item.text),
            hint=without_notes(item.hint),
            id=item.id.strip(),
            note=item.note.strip(),
        )
        for item in items
    ]


def _rubric_line(item: RubricItem) -> str:
    line = f"- {plural(item.points, 'point')}: {item.text}"
    return f"{line} *For markers:* {item.note}" if item.note else line


KIND = Written
