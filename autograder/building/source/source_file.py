"""Cut functions and classes out of an exercise's file, as text that runs in a notebook."""

import ast
import functools
import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from autograder.building.source.course_modules import module_file
from autograder.building.source.yaml_settings import read_source
from autograder.checking.definitions import names_set_by
from autograder.errors import CourseError, Fault, UserError, located

Definition = ast.FunctionDef | ast.ClassDef


class SourceFile:
    def __init__(self, file: Path) -> None:
        with located(file):
            self.file, self.text = file, read_source(file)
        self._lines = self.text.split("\n")
        self._definitions: dict[str, ast.stmt] = {}
        self._cut_out: dict[tuple[str, str, str, frozenset[str]], str] = {}
        for node in ast.parse(self.text).body:
            for name, definition in definitions(node):
                if self.definition(name):
                    text = f"`{name}` is defined twice. Rename one."
                    raise CourseError(Fault(file, node.lineno, text))
                self._definitions[name] = definition

    def definition(self, name: str) -> Definition | None:
        node = self._definitions.get(name)
        return node if isinstance(node, Definition) else None

    def line_of(self, name: str) -> int:
        """The line that defines `name`, or else that of `exercise`."""
        node = self._definitions.get(name) or self._definitions.get("exercise")
        return node.lineno if node else 1

    def fault(self, text: str, about: str = "") -> Fault:
        """A fault at the definition that it is `about`."""
        return Fault(self.file, self.line_of(about), text)

    def error(self, text: str, about: str = "") -> CourseError:
        return CourseError(self.fault(text, about))

    def placing(self, about: str = "") -> AbstractContextManager[None]:
        return located(self.file, self.line_of(about))

    def head_and_body(self, name: str) -> tuple[str, str]:
        """A reference's signature with its docstring, and the rest."""
        node = self._required(name)
        if not ast.get_docstring(node):
            raise self.error(f"`{name}` needs a docstring, which students get in the stub.", name)
        split = node.body[0].end_lineno
        head = [*self._decorators(node), *self._lines[node.lineno - 1 : split]]
        return "\n".join(head), "\n".join(self._lines[split : node.end_lineno])

    def stub(self, name: str, starter: str = "") -> str:
        """What students get of the reference `name`: its head, and then `...` or a starter."""
        if starter:
            return self._starter(name, starter)
        head, node = self.head_and_body(name)[0], self._required(name)
        if isinstance(node, ast.FunctionDef):
            return f"{head}\n{' ' * node.body[0].col_offset}..."
        return "\n\n".join([head, *map(self._member_stub, node.body[1:])])

    def _member_stub(self, node: ast.stmt) -> str:
        if not isinstance(node, ast.FunctionDef):
            return self._text(node)
        if node.body[0].lineno == node.lineno:
            text = f"put the body of the method `{node.name}` on a line of its own."
            raise CourseError(Fault(self.file, node.lineno, text))
        head = [*self._decorators(node), *self._lines[node.lineno - 1 : self._body_start(node)]]
        return "\n".join([*head, f"{' ' * node.body[0].col_offset}..."])

    def _body_start(self, node: Definition) -> int:
        """The index of the first line after the signature and any docstring."""
        first = node.body[0]
        if ast.get_docstring(node):
            return first.end_lineno or first.lineno
        start = min(one.lineno for one in [first, *getattr(first, "decorator_list", [])]) - 1
        while self._lines[start - 1].strip()[:1] in ("", "#"):
            start -= 1
        return start

    def _starter(self, name: str, starter: str) -> str:
        """The body of `starter`, under the signature and the docstring of `name`."""
        node = self._required(starter)
        body = self._lines[self._body_start(node) : node.end_lineno]
        if isinstance(node, ast.ClassDef) and body[0].strip():
            body.insert(0, "")
        return "\n".join([self.head_and_body(name)[0], *body])

    def starter_nodes(self) -> list[ast.AST]:
        """All that is under `@exercise.starter`, found without running the file."""
        return [
            child
            for node in self._definitions.values()
            for decorator in getattr(node, "decorator_list", [])
            if ast.unparse(decorator).startswith("exercise.starter(")
            for child in ast.walk(node)
        ]

    def standalone(
        self, name: str, called: str = "", prelude: str = "", given: Collection[str] = ()
    ) -> str:
        """The definition, renamed to `called`, with all that it uses.

        What `prelude` defines in the same words is left out, and so are the names in `given`.
        """
        request = name, called, prelude, frozenset(given)
        if request not in self._cut_out:  # A proof asks for each many times.
            self._cut_out[request] = self._standalone(*request)
        return self._cut_out[request]

    def _standalone(self, name: str, called: str, prelude: str, given: Collection[str]) -> str:
        self._required(name)
        known = {
            ast.unparse(one) for node in ast.parse(prelude).body for _, one in definitions(node)
        }
        pieces = self.pieces_of(name, given)
        texts = [file._text(node) for file, node in pieces if _unparsed(node) not in known]
        source = "\n\n\n".join(dict.fromkeys(texts))
        if called and called != name:
            if called in self.needed_by(name):
                source = re.sub(rf"(?<![\w.]){called}\b", f"plain_{called}", source)
            source = re.sub(rf"(?<![\w.]){name}(?=\()|(?<=class ){name}\b", called, source)
        return source

    def pieces_of(self, name: str, given: Collection[str] = ()) -> list["Piece"]:
        """The statements that it takes to run `name`, in order.

        A notebook cannot import a module of the course, so what comes from one is copied in.
        """
        if name not in self._definitions:
            raise CourseError(Fault(self.file, 1, f"define `{name}` at the top level of the file."))
        needed, pieces = self.needed_by(name, set(given)) - set(given), []
        # A helper may stand below what calls it, but a cell ends with its answer.
        for bound, node in sorted(self._definitions.items(), key=lambda pair: pair[0] == name):
            if bound in needed:
                pieces += self._imported(node) or [(self, node)]
        with self.placing(name):
            _require_one_meaning(pieces)
        return pieces

    def _imported(self, node: ast.stmt) -> list["Piece"]:
        """What an import takes from a module of the course. For a library, nothing."""
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return []
        [taken] = node.names
        module = getattr(node, "module", taken.name)
        if not (file := module_file(self.file, module)):
            return []
        if isinstance(node, ast.Import) or taken.asname:
            raise self.error(
                f"an answer or a driver uses `{taken.asname or taken.name}`, of the course's "
                f"module {module}. Write `from {module} import NAME`, with no `as`."
            )
        return SourceFile(file).pieces_of(taken.name)

    def needed_by(self, name: str, found: set[str] | None = None) -> set[str]:
        """`name`, and all else of this file that it takes to run it."""
        found = (found or set()) | {name}
        node = self._definitions[name]
        parts: list[ast.AST] = [node]
        if isinstance(node, Definition):
            parts = [one for one in ast.iter_child_nodes(node) if not _registers(one)]
        inside = [child for part in parts for child in ast.walk(part)]
        names = [child for child in inside if isinstance(child, ast.Name)]
        local = {child.arg for child in inside if isinstance(child, ast.arg)}
        local |= {child.id for child in names if isinstance(child.ctx, ast.Store)}
        for used in {child.id for child in names} - local:
            if used in self._definitions and used not in found:
                found = self.needed_by(used, found)
        return found

    def _required(self, name: str) -> Definition:
        if node := self.definition(name):
            return node
        raise self.error(f"`{name}` must be a plain `def` or `class` at the top level of the file.")

    def _decorators(self, node: ast.stmt) -> list[str]:
        kept = [one for one in getattr(node, "decorator_list", []) if not _registers(one)]
        return [f"{' ' * node.col_offset}@{ast.unparse(one)}" for one in kept]

    def _text(self, node: ast.stmt) -> str:
        if isinstance(node, ast.Import | ast.ImportFrom):
            return ast.unparse(node)
        return "\n".join([*self._decorators(node), *self._lines[node.lineno - 1 : node.end_lineno]])


Piece = tuple[SourceFile, ast.stmt]


def _require_one_meaning(pieces: list[Piece]) -> None:
    meanings: dict[str, str] = {}
    for _, node in pieces:
        for name, definition in definitions(node):
            if meanings.setdefault(name, meaning(definition)) != meaning(definition):
                raise UserError(
                    f"`{name}` means one thing here and another in a module that this file "
                    "imports. Rename one."
                )


def meaning(definition: ast.stmt) -> str:
    """`import torch` and `import torch.nn` give the name `torch` the same meaning."""
    plain_import = isinstance(definition, ast.Import) and not definition.names[0].asname
    return "" if plain_import else _unparsed(definition)


@functools.lru_cache(256)
def _unparsed(node: ast.stmt) -> str:
    """All of a file's mistakes may share one large helper, which is slow to write out."""
    return ast.unparse(node)


def _registers(node: ast.AST) -> bool:
    """Whether it is a decorator such as `@exercise.mistake(...)`, which is no part of an answer."""
    called = node.func if isinstance(node, ast.Call) else node
    return isinstance(called, ast.Attribute) and getattr(called.value, "id", "") == "exercise"


def definitions(node: ast.stmt) -> list[tuple[str, ast.stmt]]:
    """Each name that a top-level statement binds, with the least code that binds it."""
    pieces = [node]
    if isinstance(node, ast.Import):
        pieces = [ast.Import([alias]) for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        pieces = [ast.ImportFrom(node.module, [alias], 0) for alias in node.names]
    placed = (ast.copy_location(piece, node) for piece in pieces)
    return [(name, piece) for piece in placed for name in names_set_by(piece)]
