"""A notebook's code as a list of statements, and where in it each answer stands."""

import ast
import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from autograder.checking.snapshots import statements_by_name
from autograder.sandbox.host.meter import TooMuchCode
from autograder.sandbox.planning import known_safe
from autograder.sandbox.planning.statements import (
    COMPILER_LOCK,
    Statement,
    Unreadable,
    read_cell,
    statements_in,
)
from autograder.sandbox.protocol import Step, statement_step

MOST_STATEMENTS = 5000
SETUP_CELL = 0
Selection = frozenset[int]  # some of a notebook's statements, by their positions


class Placed(NamedTuple):
    cell: int  # its position in the notebook
    statement: Statement


class NotebookCode:
    def __init__(self, cells: Mapping[int, str], stubs: Mapping[str, str]) -> None:
        """`stubs` has the handout's cell for the name of each answer."""
        self.cells, self.answers = cells, stubs.keys()
        self.statements: list[Placed] = []
        self.unreadable: dict[int, Unreadable] = {}
        self.binders: dict[str, list[int]] = defaultdict(list)  # the statements that may set a name
        self.aliases: dict[str, str] = {}  # what each name is imported as, in any scope
        self._untouched: set[int] = set()  # the statements that are stubs or starter code
        self._sealed: dict[int, bool] = {}
        self._variables = {name for name in stubs if _is_assigned(name, stubs[name])}
        for cell, source in cells.items():
            read = read_cell(source)
            if isinstance(read, Unreadable):
                self.unreadable[cell] = read
                continue
            for statement in read:
                self._add(Placed(cell, statement), stubs)
            if len(self.statements) > MOST_STATEMENTS:
                raise TooMuchCode(f"The notebook has over {MOST_STATEMENTS:,} statements.")
        self.everything = Selection(range(len(self.statements)))
        self.setup = self.up_to_cell(SETUP_CELL)
        self._setup_texts = {self.statement(at).text for at in self.setup}

    def _add(self, placed: Placed, stubs: Mapping[str, str]) -> None:
        """An untouched stub defines nothing, so one that would replace work is left out."""
        statement, position = placed.statement, len(self.statements)
        names = statement.usage.binds & stubs.keys()
        if names and (statement.is_stub or all(_was_given(statement, stubs[n]) for n in names)):
            if any(map(self.worked_binders, names)):
                return
            self._untouched.add(position)
        for name in statement.usage.binds:
            self.binders[name].append(position)
        self.aliases |= statement.usage.aliases
        self.statements.append(placed)

    def statement(self, position: int) -> Statement:
        return self.statements[position].statement

    def cell_of(self, position: int) -> int:
        return self.statements[position].cell

    def up_to_cell(self, last: int) -> Selection:
        return Selection(at for at, placed in enumerate(self.statements) if placed.cell <= last)

    def worked_binders(self, name: str) -> list[int]:
        return [at for at in self.binders[name] if at not in self._untouched]

    def place(self, name: str) -> int | None:
        """Where `name` is answered: its last worked definition, or else its first binding."""
        binders, defined = self.worked_binders(name), self.definitions(name)
        return defined[-1] if defined else binders[0] if binders else None

    def definitions(self, name: str) -> list[int]:
        """Each `def` or `class`. Where the handout asks for a plain variable, each assignment."""
        binders = {at: self.statement(at) for at in self.worked_binders(name)}
        if name in self._variables:
            return [at for at, one in binders.items() if name in one.replaces - one.usage.reads]
        return [at for at, one in binders.items() if name in one.usage.defines]

    def assignments(self, name: str) -> list[int]:
        """The statements that assign to a plain variable, and do not just loop over its name."""
        return [at for at in self.worked_binders(name) if self.statement(at).assigns(name)]

    def _last_part(self, name: str) -> int | None:
        """A function is complete where it is defined, and a variable where it is last assigned."""
        assignments = self.assignments(name) if name in self._variables else []
        return assignments[-1] if assignments else self.place(name)

    def own_cell(self, names: Iterable[str]) -> int:
        """The cell with which an answer is complete. That is the last cell if it is not written."""
        places = [place for place in map(self._last_part, names) if place is not None]
        return self.cell_of(max(places)) if places else max(self.cells)

    def reuses(self, names: Iterable[str]) -> Selection:
        """The statements that use an answer's names for something else, further down."""
        later: list[int] = []
        for name in names:
            if (place := self._last_part(name)) is not None:
                cell, statement = self.statements[place]
                below = [at for at in self.binders[name] if at > place]
                if name in statement.usage.defines or name in self._variables:
                    later += below
                else:  # A function that is assigned may be built up in its cell.
                    later += [at for at in below if self.cell_of(at) != cell]
        return Selection(later)

    def ends_its_cell(self, position: int) -> bool:
        following = self.statements[position + 1 : position + 2]
        return all(placed.cell != self.cell_of(position) for placed in following)

    def repeats_the_setup(self, statement: Statement) -> bool:
        """True of the set-up itself, and of the copy that an edited set-up cell holds."""
        return statement.text in self._setup_texts

    @functools.cached_property
    def _students_own(self) -> dict[int, Statement]:
        statements = enumerate(placed.statement for placed in self.statements)
        return {at: one for at, one in statements if not self.repeats_the_setup(one)}

    def trees_by_name(self) -> dict[str, ast.stmt]:
        """The statement that counts for each name, as a check in the notebook would see it."""
        with COMPILER_LOCK:
            return statements_by_name(placed.statement.tree for placed in self.statements)

    @functools.cached_property
    def patches(self) -> Selection:
        """The statements that patch or configure a library."""
        return Selection(
            at
            for at, statement in self._students_own.items()
            if known_safe.patches_a_library(statement.usage, self.aliases)
        )

    @functools.cached_property
    def wildcards(self) -> Selection:
        """The statements that may set any variable, as `import *` and `exec` do."""
        own = self._students_own
        return Selection(at for at in own if known_safe.is_wildcard(own[at].usage))

    @functools.cached_property
    def star_imports(self) -> list[int]:
        return [at for at in sorted(self.wildcards) if self.statement(at).is_import]

    @functools.cached_property
    def is_ordinary(self) -> bool:
        """Whether no statement can change more than the variables that it names."""
        usages = (statement.usage for statement in self._students_own.values())
        if any(cell.ours for cell in self.unreadable.values()):
            return False
        return all(known_safe.is_ordinary(usage, self.aliases) for usage in usages)

    @functools.cached_property
    def submodule_imports(self) -> dict[str, list[int]]:
        """By its name, the imports that make a submodule an attribute of its package."""
        imports = defaultdict(list)
        for at, statement in self._students_own.items():
            for module in statement.usage.modules if statement.is_import else ():
                if "." in module:
                    imports[module.rpartition(".")[2]].append(at)
        return dict(imports)

    def is_sealed(self, position: int) -> bool:
        if position not in self._sealed:
            usage = self.statement(position).usage
            self._sealed[position] = known_safe.is_sealed(usage, self.aliases)
        return self._sealed[position]

    def syntax_note(self, cell: int) -> str:
        unreadable = self.unreadable[cell]
        return f"{self._line(cell, unreadable.line)} raised SyntaxError: {unreadable.reason}."

    def quoted(self, position: int) -> str:
        cell, statement = self.statements[position]
        return self._line(cell, statement.line)

    def _line(self, cell: int, line: int) -> str:
        text = "".join(self.cells[cell].split("\n")[line - 1 : line]).strip()[:200]
        return f"Cell {cell}, line {line} (`{text}`)"

    def steps(self, selection: Selection, faithful: bool = False) -> list[Step]:
        """Only a faithful run evaluates annotations, and not if the notebook says otherwise."""
        annotated = faithful and "__future__.annotations" not in self.aliases.values()
        return [self._step(at, annotated) for at in sorted(selection)]

    def _step(self, position: int, annotated: bool) -> Step:
        cell, statement = self.statements[position]
        code = statement.code if annotated else statement.code_without_annotations
        name = statement_step(position)
        return Step(name, statement.text, code, statement.file, cell, self.cells[cell])


def _was_given(statement: Statement, handout_cell: str) -> bool:
    return any(statement.text == one.text for one in statements_in(handout_cell))


@functools.lru_cache(maxsize=256)
def _is_assigned(name: str, handout_cell: str) -> bool:
    return any(name in one.replaces - one.usage.defines for one in statements_in(handout_cell))
