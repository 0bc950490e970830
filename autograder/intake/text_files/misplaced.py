"""Answers that were typed into a Markdown or raw cell, which Jupyter does not run."""

import re
import textwrap
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from autograder.checking.definitions import assigned_in, defined_in
from autograder.records.results import Result
from autograder.records.work import Cell, Hold
from autograder.sandbox.planning.statements import read_cell, statements_in
from autograder.statuses import Status

_FENCED = re.compile(r"^[ \t]*(?:```|~~~).*\n((?:.*\n)*?)[ \t]*(?:```|~~~)", re.MULTILINE)
_START = re.compile(r"^[ \t]*(?:import |from \S+ import |@|def |class |\w+ *=)", re.MULTILINE)


def code_in_text(
    cells: list[Cell], names: Collection[str], variables: Collection[str]
) -> dict[int, str]:
    """By cell number, the code of each text cell that answers one of `names`.

    Only those that are `variables` are answered by an assignment, which may else be a formula.
    """
    found = {}
    for number, cell in enumerate(cells, 1):
        if cell.kind != "code" and not cell.given:
            answered = defined_in(cell.source).intersection(names)
            answered |= assigned_in(cell.source).intersection(variables)
            if answered and (code := _code_of(cell.source, answered)):
                found[number] = code
    return found


def _code_of(text: str, names: Collection[str]) -> str:
    for code in (text, "\n".join(map(textwrap.dedent, _FENCED.findall(text))), _among_prose(text)):
        statements = statements_in(textwrap.dedent(code))
        if any(not one.is_stub and not one.replaces.isdisjoint(names) for one in statements):
            return textwrap.dedent(code)
    return ""


def _among_prose(text: str) -> str:
    """From the first line that starts like code, up to the first that cannot be read."""
    start = _START.search(text)
    code = text[start.start() :] if start else ""
    read = read_cell(textwrap.dedent(code))
    return code if isinstance(read, list) else "\n".join(code.split("\n")[: read.line - 1])


def held_for_acceptance(
    question: str, as_it_is: Result, as_code: Result, misplaced: Mapping[int, str]
) -> Result:
    """The TA decides, if running those cells makes an answer of it or a better one."""
    cells = [number for number, code in misplaced.items() if _shares_a_line(code, as_code.code)]
    appears = as_it_is.mistake == "not_written" and as_code.mistake != "not_written"
    if not cells or as_it_is.hold or not (appears or as_code.credit > as_it_is.credit):
        return as_it_is
    where = f"{question} has code in cell {cells[-1]}, a Markdown or raw cell, which does not run."
    worth = f"Run as code, it earns {as_code.credit:.0%} of its points, if you accept it."
    reason = f"{where} {as_code.hold.reason if as_code.hold else worth}"
    message = f"{where} As code, it would get this:\n{as_code.message}"
    return replace(as_code, message=message, hold=Hold(Status.NOT_IN_CODE, reason))


def _shares_a_line(cell: str, answer: str) -> bool:
    definitions = (line for line in cell.split("\n") if defined_in(line) or assigned_in(line))
    return any(line in answer for line in definitions)
