"""Feedback as a notebook of Markdown cells, as a script of comments, or as plain text."""

import textwrap

import msgspec

from autograder.reports.feedback.content import Feedback, QuestionFeedback
from autograder.wording import fenced


def feedback_notebook(feedback: Feedback) -> bytes:
    cells = [
        {"cell_type": "markdown", "id": f"feedback-{at}", "metadata": {}, "source": source}
        for at, source in enumerate(_Markdown().sections(feedback))
    ]
    return msgspec.json.encode({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def feedback_markdown(feedback: Feedback) -> str:
    return "\n\n".join(_Markdown().sections(feedback))


def feedback_text(feedback: Feedback) -> str:
    return "\n\n".join(_PlainText().sections(feedback))


def feedback_script(feedback: Feedback) -> bytes:
    lines = feedback_markdown(feedback).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


class _PlainText:
    """Lays the feedback out. The last five methods give each kind of text its form."""

    def sections(self, feedback: Feedback) -> list[str]:
        opening = [self.heading(1, f"Feedback on {feedback.title}"), self.bold(feedback.headline)]
        opening += [*feedback.lines, *self._with_prose("From your marker", feedback.comment)]
        sections = [opening]
        for part in feedback.parts:
            # An answer ends its cell, so that a fence that it leaves open takes in nothing else.
            sections += [self._question_and_answer(part), self._outcome(part)]
        return ["\n\n".join(filter(None, blocks)) for blocks in sections if any(blocks)]

    def _question_and_answer(self, part: QuestionFeedback) -> list[str]:
        blocks = [self.heading(2, f"{part.title}: {part.points}"), self.prompt(part.prompt)]
        if part.written:
            return blocks + self._with_prose("Your answer", part.answer)
        blocks += self._with_code("The cell that you were given", part.starter, "python")
        return blocks + self._with_code("Your code", part.answer, "python")

    def _outcome(self, part: QuestionFeedback) -> list[str]:
        show_diagnosis = self._with_prose if part.is_markdown else self._with_code
        blocks = show_diagnosis("What the checks found", part.diagnosis)
        blocks += [f"- {self.bold(line.points)} {line.text}" for line in part.earned]
        blocks += [f"- {self.bold(line.points or 'Hint:')} {line.text}" for line in part.missed]
        return [*blocks, part.rule, *self._with_prose("From your marker", part.comment)]

    def _with_prose(self, label: str, markdown: str) -> list[str]:
        return [self.bold(label), self.prose(markdown)] if markdown else []

    def _with_code(self, label: str, text: str, language: str = "text") -> list[str]:
        return [self.bold(label), self.code(text, language)] if text else []

    def heading(self, level: int, text: str) -> str:
        return f"{text}\n{('=' if level == 1 else '-') * len(text)}"

    def bold(self, text: str) -> str:
        return text

    def prompt(self, markdown: str) -> str:
        return self.prose(markdown)

    def prose(self, markdown: str) -> str:
        from autograder.reports.prose import without_pictures  # slow to import

        return without_pictures(markdown)

    def code(self, text: str, language: str) -> str:
        return textwrap.indent(text, "    ")


class _Markdown(_PlainText):
    def heading(self, level: int, text: str) -> str:
        return f"{'#' * level} {text}"

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def prompt(self, markdown: str) -> str:
        return markdown

    def prose(self, markdown: str) -> str:
        from autograder.reports.prose import harmless_markdown  # slow to import

        return harmless_markdown(markdown)

    def code(self, text: str, language: str) -> str:
        return fenced(text, language)
