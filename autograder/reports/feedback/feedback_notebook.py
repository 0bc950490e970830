"""Feedback as a notebook of Markdown cells, as one Markdown text, or as a script of comments."""

import msgspec

from autograder.reports.feedback.content import Feedback, QuestionFeedback
from autograder.wording import fenced


def feedback_notebook(feedback: Feedback) -> bytes:
    cells = [
        {"cell_type": "markdown", "id": f"feedback-{at}", "metadata": {}, "source": source}
        for at, source in enumerate(feedback_sections(feedback))
    ]
    return msgspec.json.encode({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def feedback_markdown(feedback: Feedback) -> str:
    return "\n\n".join(feedback_sections(feedback))


def feedback_script(feedback: Feedback) -> bytes:
    lines = feedback_markdown(feedback).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def feedback_sections(feedback: Feedback) -> list[str]:
    opening = [f"# Feedback on {feedback.title}", _harmless(f"For {feedback.name}")]
    opening += [f"**{feedback.headline}**", *feedback.lines]
    sections = [opening + _with_prose("From your marker", feedback.comment)]
    for part in feedback.parts:
        # An answer ends its cell, so that a fence that it leaves open takes in nothing else.
        sections += [_question_and_answer(part), _outcome(part)]
    return ["\n\n".join(filter(None, blocks)) for blocks in sections if any(blocks)]


def _question_and_answer(part: QuestionFeedback) -> list[str]:
    blocks = [f"## {part.title}: {part.points}", part.prompt]
    if part.written:
        return blocks + _with_prose("Your answer", part.answer)
    blocks += _with_code("The cell that you were given", part.starter, "python")
    return blocks + _with_code("Your code", part.answer, "python")


def _outcome(part: QuestionFeedback) -> list[str]:
    show_diagnosis = _with_prose if part.is_markdown else _with_code
    blocks = show_diagnosis("What the checks found", part.diagnosis)
    blocks += [f"- **{line.points}** {line.text}" for line in part.earned]
    blocks += [f"- **{line.points or 'Hint:'}** {line.text}" for line in part.missed]
    return [*blocks, part.rule, *_with_prose("From your marker", part.comment)]


def _with_prose(label: str, markdown: str) -> list[str]:
    return [f"**{label}**", _harmless(markdown)] if markdown else []


def _with_code(label: str, text: str, language: str = "text") -> list[str]:
    return [f"**{label}**", fenced(text, language)] if text else []


def _harmless(markdown: str) -> str:
    from autograder.reports.prose import harmless_markdown  # slow to import

    return harmless_markdown(markdown)
