"""Guess which statements an answer needs, and tell when that guess is certain.

A run of the guess alone may give points. It may take points only if the answer is self-contained.
"""

import ast
import functools
from collections.abc import Iterable, Iterator

from autograder.checking.calling.call_plan import CallPlan
from autograder.sandbox.planning import known_safe
from autograder.sandbox.planning.notebook_code import NotebookCode, Selection
from autograder.sandbox.planning.statements import Statement
from autograder.sandbox.planning.usage import Usage


class Needs:
    """What one answer needs of a notebook, as far as the names in the code show."""

    def __init__(self, notebook: NotebookCode, plan: CallPlan) -> None:
        self.notebook, self.names = notebook, tuple(plan.functions)
        self._is_called = not plan.reads_variables
        self._own_cell = notebook.own_cell(self.names)
        self.reuses = notebook.reuses(self.names)
        self._found: set[int] = set()
        self.names_read: set[str] = set()  # the names that the statements found look up
        self._changeable: set[str] = set()  # those whose value other code could change
        # Of a number's other variables, the check only reads which data were drawn.
        self._watched = self.names if self._is_called else self.names[:1]
        self._follow(self._makers_of_the_answer())
        self._follow(self._submodule_imports())
        self.statements = Selection(self._found)

    def _makers_of_the_answer(self) -> list[int]:
        end = len(self.notebook.statements)
        return [at for name in self.names for at in self._makers(name, end, name in self._watched)]

    def _follow(self, pending: list[int]) -> None:
        while pending:
            if (position := pending.pop()) not in self._found:
                self._found.add(position)
                pending += self._needed_by(position)

    def _needed_by(self, position: int) -> Iterator[int]:
        notebook, statement = self.notebook, self.notebook.statement(position)
        # A function looks its names up when it is called, and not where it stands.
        before = position if statement.computes else len(notebook.statements)
        self.names_read |= statement.usage.reads
        for name in statement.usage.reads:
            yield from self._makers(name, before, watched=True)
        if not self._changeable.isdisjoint(statement.usage.reads) and statement.computes:
            for name in statement.usage.binds:  # It may be another name for the same list.
                yield from self._users(name, position)

    def _submodule_imports(self) -> list[int]:
        """`import scipy.linalg` matters to code that says `linalg` and has SciPy from somewhere."""
        notebook = self.notebook
        usages = [notebook.statement(at).usage for at in self._found]
        return [
            at
            for submodule, imports in notebook.submodule_imports.items()
            if any(submodule in usage.words for usage in usages)
            for at in imports
            if any(usage.modules & notebook.statement(at).usage.modules for usage in usages)
        ]

    def _makers(self, name: str, before: int, watched: bool) -> list[int]:
        """The statements that give `name` the value that it has at the answer's own cell."""
        notebook = self.notebook
        binders = [at for at in notebook.binders[name] if at < before and at not in self.reuses]
        if not any(map(self._is_above, binders)) and name in known_safe.BUILTINS:
            binders = []
        if not binders:
            return list(notebook.star_imports)
        # A helper below the answer is the first of its name. A later one is a reuse.
        first_cell = [at for at in binders if notebook.cell_of(at) == notebook.cell_of(binders[0])]
        makers = []
        for at in reversed(list(filter(self._is_above, binders)) or first_cell):
            makers.append(at)
            if name in notebook.statement(at).replaces:
                break
        if watched and any(_can_change(name, notebook.statement(at)) for at in makers):
            makers += self._users(name, makers[-1])
        overriding = (at for at in notebook.star_imports if min(makers) < at < before)
        return makers + list(filter(self._is_above, overriding))

    def _users(self, name: str, after: int) -> list[int]:
        """The statements that may change the value of `name`, up to the answer's own cell."""
        self._changeable.add(name)
        users = (at for at in self._ways_to(name) if at > after and at not in self.reuses)
        return [at for at in users if self._is_above(at) and self.notebook.statement(at).computes]

    def _ways_to(self, name: str) -> set[int]:
        """The statements that mention `name`, or that use a helper which does, at any remove."""
        usages = [placed.statement.usage for placed in self.notebook.statements]
        found: set[int] = set()
        new = set(self._mentions(name))
        while new:
            found |= new
            helpers = set().union(*(usages[at].defines for at in new)) - {name, *self.names}
            new = {at for at, usage in enumerate(usages) if usage.reads & helpers} - found
        return found

    def _mentions(self, name: str) -> list[int]:
        """Making an instance does not change a class, so that is no mention of it."""
        notebook = self.notebook
        trees = [notebook.statement(at).tree for at in notebook.binders[name]]
        is_class = all(isinstance(tree, ast.ClassDef) for tree in trees)
        usages = (placed.statement.usage for placed in notebook.statements)
        return [
            at
            for at, usage in enumerate(usages)
            if name in usage.reads and (name in usage.passes or not is_class)
        ]

    def _is_above(self, position: int) -> bool:
        return self.notebook.cell_of(position) <= self._own_cell

    @property
    def is_self_contained(self) -> bool:
        # No patch of a library can make an answer of a stub.
        is_stub = all(self._is_only_a_stub(name) for name in self._watched)
        return self.stands_alone and (is_stub or not self.notebook.patches)

    def _is_only_a_stub(self, name: str) -> bool:
        return all(self.notebook.statement(at).is_stub for at in self.notebook.binders[name])

    def settings(self) -> Selection:
        """The one-line patches above the answer, with their imports. It may rely on them."""
        notebook, found = self.notebook, set()
        for at in filter(self._is_above, notebook.patches):
            statement = notebook.statement(at)
            if statement.is_import or isinstance(statement.tree, ast.Expr | ast.Assign):
                binders = [one for name in statement.usage.reads for one in notebook.binders[name]]
                found |= {at, *(one for one in binders if notebook.statement(one).is_import)}
        return Selection(found)

    @functools.cached_property
    def stands_alone(self) -> bool:
        """Whether only a patch of a library could link it to the notebook's other statements."""
        notebook = self.notebook
        statements = [notebook.statement(at) for at in self.statements]
        return (
            all(map(notebook.is_sealed, self.statements))
            and all(map(self._is_settled, {*self.names, *self.names_read}))
            and self._holds_no_shared_state(statements)
        )

    def _is_settled(self, name: str) -> bool:
        """Whether `name` has the same value in any run that has the statements found."""
        notebook = self.notebook
        binders = notebook.worked_binders(name) or notebook.binders[name][-1:]
        statements = [notebook.statement(at) for at in binders]
        imported = {one.usage.aliases[name] if one.is_import else "" for one in statements}
        if len(imported) == 1 and "" not in imported:
            if any(at > binders[0] for at in notebook.star_imports):
                return False
            return name not in known_safe.BUILTINS and not self.statements.isdisjoint(binders)
        is_answer = name in self.names and bool(notebook.worked_binders(name))
        if notebook.wildcards and not is_answer:
            return False
        if not binders:
            return name in known_safe.BUILTINS or name in self.names or notebook.is_ordinary
        if name in known_safe.BUILTINS or self.statements.intersection(binders) != {binders[-1]}:
            return False
        return len(binders) == 1 or self._is_always_reached(binders[-1])

    def _is_always_reached(self, position: int) -> bool:
        """In a kernel, an error further up its cell would leave an earlier value in place."""
        cell = self.notebook.cell_of(position)
        above = [one for its, one in self.notebook.statements[:position] if its == cell]
        return all(not one.computes and (one.is_import or one.usage.defines) for one in above)

    def _holds_no_shared_state(self, statements: list[Statement]) -> bool:
        """Whether other code can reach no list, class, attribute or random generator of its."""
        functions = {one.tree.name for one in statements if isinstance(one.tree, ast.FunctionDef)}
        computes = any(statement.computes for statement in statements)
        if computes and self._is_called:
            return False
        if computes and any(known_safe.draws_random_numbers(one.usage) for one in statements):
            return False
        if any(_uses_an_attribute_of(functions, one.usage) for one in statements):
            return False
        # A function that reads a list gives that list away to whoever calls it.
        holders = [one for one in statements if self._changeable & one.usage.reads and computes]
        reachable = self._changeable.union(*(one.usage.binds for one in holders))
        return all(self.statements.issuperset(self._mentions(name)) for name in reachable)

    def faithful_selections(self, check_cells: Iterable[int] = ()) -> list[Selection]:
        """The notebook as far as each place where the student may have meant the answer.

        Those are its own cell, its check, the cell before a list that it uses is last touched,
        and the end. A function is also tried with the later reuses of its name.
        """
        notebook = self.notebook
        checks = [cell for cell in check_cells if cell > self._own_cell]
        touches = [at for name in self._changeable for at in self._mentions(name)]
        last_touch = notebook.cell_of(max(touches)) if touches else 0
        ends = [self._own_cell, *checks[:1], max(last_touch - 1, self._own_cell)]
        selections = [*map(notebook.up_to_cell, sorted(ends)), notebook.everything]
        selections = [selection - self.reuses for selection in selections]
        if self._is_called:
            selections.append(notebook.everything)
        return list(dict.fromkeys(selections))


def _can_change(name: str, maker: Statement) -> bool:
    """Whether later code could change what this statement makes of `name`."""
    if maker.computes or isinstance(maker.tree, ast.ClassDef):
        return True
    return isinstance(maker.tree, ast.FunctionDef) and name != maker.tree.name  # as with `global`


def _uses_an_attribute_of(functions: set[str], usage: Usage) -> bool:
    """True of `f.size`, and not of `f(x).size`."""
    return any(member.root in functions and member.root in usage.passes for member in usage.members)
