"""Tell whether a notebook is this assignment's, and which edition it came from."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from autograder.checking.definitions import assigned_in, defined_in
from autograder.edition import Handout, HandoutCell
from autograder.files import digest
from autograder.intake.entries import Unusable
from autograder.intake.notebooks import NotebookFile
from autograder.records.work import Cell, Work
from autograder.statuses import Status

_QUESTION_ID = re.compile(r"(?:answer|check)-(?!all$)(\w+)")
_CHECK = re.compile(r"""^grader\.check\(["'](\w+)["']\)""", re.M)
# Each of a student's own cells is looked at several times while the notebook is read.
_remembered = functools.lru_cache(maxsize=128)
_defined_in, _assigned_in = _remembered(defined_in), _remembered(assigned_in)


@_remembered
def squash(text: str) -> str:
    """`text` without the differences in white space that editors make."""
    return " ".join(text.split())


def defined_names(sources: Iterable[str]) -> set[str]:
    return {name for source in sources for name in _defined_in(source)}


def _assigned_names(sources: Iterable[str]) -> set[str]:
    return {name for source in sources for name in _assigned_in(source)}


class _Fit(NamedTuple):
    """How well a notebook fits one edition. The better of two is the greater."""

    may_be_the_named: bool  # the notebook names this edition, or none that is known
    named_questions: int
    unchanged_cells: int
    own_questions: int
    has_every_given_cell: bool


class Handouts:
    """Every known edition of one assignment, oldest first, indexed once for a whole class."""

    def __init__(self, known: list[Handout], others: dict[str, list[str]]) -> None:
        self.known, self.name = known, known[-1].name
        # A submission is read again when this changes.
        self.identity = digest(sorted({handout.id for handout in known}), others)
        cells = [cell for handout in known for cell in handout.cells]
        self.text = "\n".join(cell.source for cell in cells)
        self._cells = {squash(cell.source): cell for cell in cells}
        self._prompts = {text for text, one in self._cells.items() if one.role != "answer"}
        self._texts = [{squash(cell.source) for cell in handout.cells} for handout in known]
        self._squashed = {cell.source: squash(cell.source) for cell in cells}
        self._code = " ".join(text for text, cell in self._cells.items() if cell.kind == "code")
        self._questions = {q.name: set(q.functions) for one in known for q in one.questions}
        self.functions = set().union(*self._questions.values())
        self.stubs = {one.source for one in cells if one.role == "answer" and one.kind == "code"}
        self._variables = _assigned_names(one.source for one in cells if one.role == "answer")
        self.variables = self._variables & self.functions  # those of choices and numbers
        self._given = self.functions | defined_names(cell.source for cell in cells)
        self._others = {name: set(functions) for name, functions in others.items() if functions}

    def _text(self, source: str) -> str:
        return self._squashed.get(source) or squash(source)

    def original(self, source: str) -> HandoutCell | None:
        """The cell of any edition that has this text."""
        return self._cells.get(self._text(source))

    def with_role(self, cell: Cell) -> Cell:
        """The cell, with `given` filled in if it is a handout's. In code, indentation counts."""
        original = self.original(cell.source)
        if original is None or original.kind != cell.kind:
            return cell
        if cell.source == original.source:  # one string for everybody keeps a large class small
            return Cell(cell.kind, original.source, cell.id, original.role)
        is_same = cell.kind != "code" or _lines(cell.source) == _lines(original.source)
        return Cell(cell.kind, cell.source, cell.id, original.role if is_same else "")

    def answered(self, cells: list[Cell]) -> set[str]:
        """The names that are asked for, and that cells other than a handout's bind."""
        answered: set[str] = set()
        for cell in (cell for cell in cells if not cell.given and cell.source.strip()):
            bound = defined_names([cell.source]) | _assigned_names([cell.source])
            bound |= self._questions.get(cell.id.removeprefix("answer-"), set())
            # A script is split into statements, and so holds parts of the handout's cells.
            if bound & self.functions and (cell.id or squash(cell.source) not in self._code):
                answered |= bound & self.functions
        return answered

    def knows(self, edition: str) -> bool:
        return any(handout.id == edition for handout in self.known)

    def pasted_from(self, cells: list[Cell], edition: str, claimed: list[str]) -> list[str]:
        """The other editions that a notebook of `edition` names, or of which it has a prompt."""
        editions = list(zip(self.known, self._texts, strict=True))
        prompts = {self._text(cell.source) for cell in cells if cell.given == "prompt"}
        foreign = prompts.difference(*(texts for one, texts in editions if one.id == edition))
        found = {one.id for one, texts in editions if one.id in claimed or foreign & texts}
        return sorted(found - {edition})

    def fitting(self, cells: list[Cell], course: str, edition: str) -> tuple[list[Handout], bool]:
        """The editions that fit best, and whether the notebook may truly be from one of them.

        Raises unless the cells are this assignment's.
        """
        named, texts = _named_questions(cells), {self._text(cell.source) for cell in cells}
        sources = [cell.source for cell in cells if cell.given in ("", "answer")]
        defined = defined_names(sources) | (self._variables & _assigned_names(sources))
        is_known = self.knows(edition)
        has_title = any(self._text(handout.cells[0].source) in texts for handout in self.known)
        own = named | {self._cells[text].question for text in texts & self._prompts}
        own = {q for q, functions in self._questions.items() if q in own or functions & defined}
        if not (is_known or has_title) and (other := self._other_assignment(own, defined)):
            raise Unusable(Status.OTHER_ASSIGNMENT, f"is work on {other}, not on {self.name}")
        if not own:
            raise Unusable(Status.UNRELATED, f"has none of the functions or cells of {self.name}")
        fits = [
            _Fit(
                may_be_the_named=not is_known or handout.id == edition,
                named_questions=len(named & {question.name for question in handout.questions}),
                unchanged_cells=len(texts & given),
                own_questions=sum(question.name in own for question in handout.questions),
                has_every_given_cell=all(
                    self._text(one.source) in texts for one in handout.cells if one.role != "answer"
                ),
            )
            for handout, given in zip(self.known, self._texts, strict=True)
        ]
        best = [one for one, fit in zip(self.known, fits, strict=True) if fit == max(fits)]
        is_ours = not course or any(handout.course == course for handout in self.known)
        # A handout that names an unknown edition may differ in what no cell of ours can show.
        return best, is_known or (not edition and is_ours and named <= self._questions.keys())

    def with_metadata(self, work: Work, notebook: NotebookFile) -> Work:
        """`work`, with any more of the notebook's metadata that this kind of assignment needs."""
        return work

    def _other_assignment(self, own: set[str], defined: set[str]) -> str:
        """Assignments may share exercises, and one's function may be a helper in another."""
        for name, theirs in sorted(self._others.items(), key=lambda item: -len(item[1] & defined)):
            only_ours = [
                q for q in own if not (self._questions[q] and self._questions[q] <= theirs)
            ]
            only_theirs = theirs - self._given
            found = len(only_theirs & defined)
            is_mostly_theirs = found > len(only_ours) and (2 * found > len(only_theirs) or not own)
            is_all_theirs = not only_ours and theirs <= defined and not self.functions <= theirs
            if is_all_theirs or (is_mostly_theirs and 2 * len(only_ours) <= len(self._questions)):
                return name
        return ""


def _lines(code: str) -> list[str]:
    return [line.rstrip() for line in code.split("\n") if line.strip()]


def _named_questions(cells: list[Cell]) -> set[str]:
    """Where the handout's ids survive, a check in a cell with another id is the student's own."""
    named = {found[1] for cell in cells if (found := _QUESTION_ID.fullmatch(cell.id))}
    checks = [cell.source for cell in cells if cell.kind == "code" and not (named and cell.id)]
    return named.union(*map(_CHECK.findall, checks))
