"""Cut a student's work into passages: one for each answer, and a few for what lies beside them."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from autograder.edition import Edition
from autograder.records.results import Result
from autograder.records.work import Cell, Work
from autograder.similarity.fingerprints import (
    apart_from,
    code_prints,
    code_tokens,
    prose_prints,
    with_pictures_alike,
)

Kind = Literal["code", "prose", "comments", "id"]
# Fingerprints that are not the handout's. Fewer are no evidence.
FEWEST = {"code": 6, "prose": 10, "comments": 10}
MOST_TEXT = 20_000  # characters of one passage that are compared
# The topics that are no question. Each reads on from "They share".
OTHER_CODE, COMMENTS = "code beside the answers", "comments"
TYPED_ID = "the typed student id"
CELL_IDS = "the random ids of added cells, so both began as one file"
BESIDE_THE_ANSWERS = (OTHER_CODE, COMMENTS, TYPED_ID, CELL_IDS)

_TYPED_ID = re.compile(r"""^student_id *= *(?:"([^"\n]*)"|'([^'\n]*)'|(\d+))""", re.MULTILINE)
# Jupyter and VS Code draw ids in hexadecimal, and Colab twelve characters of both cases.
_RANDOM_ID = re.compile(r"(?=.*[a-f])(?=.*\d)[0-9a-f-]{8,}|(?=.*[a-z])(?=.*[A-Z])[\w-]{12}")
_DEFINITION = re.compile(r"^(?:def|class) +(\w+).*(?:\n(?:[ \t#)].*)?$)*", re.MULTILINE)
_AFTER_DEFINITION = re.compile(r"\n(?:#.*\n|\n)*(?:#.*)?\Z")
_NOT_WORK = re.compile(r"\s*(#|$|grader\.)")  # a line that is a comment, blank, or a prediction


class Passage(Struct, frozen=True, gc=False):
    kind: Kind
    text: str
    prints: frozenset[int]  # of what is the writer's own
    verbatim: int  # equal where two differ at most in spacing, comments or case
    outputs: str = ""  # equal for code that gave the same wrong results, by no known mistake
    quoted: frozenset[int] = frozenset()  # the fingerprints that are the model answer's


Topics = dict[str, Passage]  # by a question's name, or by one of the four topics above


class PassageCutter:
    """What any edition's handout holds is nobody's own, and is left out."""

    def __init__(self, edition: Edition) -> None:
        cells = {cell for handout in edition.handouts for cell in handout.cells}
        self._ids = {cell.id for cell in cells}
        self._prose = {one for cell in cells for one in prose_prints(cell.source)}
        code = (cell.source for cell in cells if cell.kind == "code")
        self._code = {one for source in code for one in code_prints(code_tokens(source))}
        self._edition = edition
        self._questions = {q.name for q in edition.questions if not q.written}
        self._models = {
            q.name: frozenset(prose_prints(q.model_answer)) - self._prose for q in edition.questions
        }
        self._code_passage = functools.cache(self._read_code)

    def of_student(self, work: Work, results: Mapping[str, Result]) -> Topics:
        topics = dict(self._in_code(work.cells))
        for name, result in results.items():
            if result.credit < 1 and result.outputs and not (result.mistake or result.hold):
                passage = topics.get(name) or Passage("code", result.code, frozenset(), 0)
                topics[name] = replace(passage, outputs=result.outputs)
        for name, text in work.written.items():
            if text and (written := self._read_prose("prose", name, text)):
                topics[name] = written
        return topics | dict(self._ids_in(work.cells))

    def of_solution(self) -> Topics:
        solution = self._edition.solution
        topics = dict(self._in_code([Cell("code", code) for code in solution.values()]))
        for question in self._edition.questions:
            if model := self._read_prose("prose", question.name, question.model_answer):
                topics[question.name] = model
        return topics

    def _in_code(self, cells: list[Cell]) -> Iterator[tuple[str, Passage]]:
        """Answers are found by their text and not by a run, as earlier terms' work is not run."""
        code, answers = _own_code(cells), {}

        def take_answer(definition: re.Match[str]) -> str:
            if definition[1] not in self._questions:
                return definition[0]
            answers[definition[1]] = _AFTER_DEFINITION.sub("", definition[0])
            return ""

        rest = _DEFINITION.sub(take_answer, code)
        rest = "\n".join(line for line in rest.splitlines() if not _NOT_WORK.match(line))
        for topic, source in (answers | {OTHER_CODE: rest}).items():
            if passage := self._code_passage(source[:MOST_TEXT]):
                yield topic, passage
        comments = "\n".join(dict.fromkeys(re.findall(r"#.*", code)))
        if passage := self._read_prose("comments", COMMENTS, comments):
            yield COMMENTS, passage

    def _read_code(self, source: str) -> Passage | None:
        tokens = code_tokens(source)
        prints = frozenset(code_prints(tokens)) - self._code
        if len(prints) < FEWEST["code"]:
            return None
        return Passage("code", source, prints, hash(tuple(tokens)))

    def _read_prose(self, kind: Kind, topic: str, text: str) -> Passage | None:
        text = with_pictures_alike(text[:MOST_TEXT])
        every = prose_prints(text)
        prints = apart_from(every, self._prose)
        if len(prints) < FEWEST[kind]:
            return None
        # Two who quote the model answer have a common source, and need not have met.
        if quoted := self._models.get(topic, frozenset()).intersection(every):
            prints &= apart_from(every, quoted)
        return Passage(kind, text, prints, hash(tuple(every)), quoted=quoted)

    def _ids_in(self, cells: list[Cell]) -> Iterator[tuple[str, Passage]]:
        typed = {"".join(found) for found in _TYPED_ID.findall(_own_code(cells))}
        added = {cell.id for cell in cells} - self._ids
        for topic, ids in (
            (TYPED_ID, {"".join(one.split()).casefold() for one in typed} - {""}),
            (CELL_IDS, set(filter(_RANDOM_ID.fullmatch, added))),
        ):
            if ids:
                yield topic, Passage("id", "\n".join(sorted(ids)), frozenset(map(hash, ids)), 0)


def _own_code(cells: list[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code" and not cell.given)
