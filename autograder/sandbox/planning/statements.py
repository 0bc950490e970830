"""Cut a cell into top-level statements, with IPython's syntax turned into Python."""

import __future__

import ast
import functools
import marshal
import re
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.checking.calling.inspection import is_stub
from autograder.checking.definitions import names_set_by
from autograder.files import digest
from autograder.sandbox.magics import WRAPPING_MAGICS
from autograder.sandbox.planning import fstrings
from autograder.sandbox.planning.usage import (
    Usage,
    changes_nothing,
    magic_call,
    usage_of,
)

MOST_CHARACTERS = 1_000_000  # in a cell; a tree takes hundreds of times the memory of its text
_WRAPPING_MAGIC = re.compile(rf"\A\s*(%%({'|'.join(WRAPPING_MAGICS)})\b.*\n?)+")
_MAYBE_IPYTHON = re.compile(r"(^|=)\s*[%!?]|\?\s*$|\A\s*^[ \t]+\S|^\s*(>>>|In \[)", re.MULTILINE)
_NEWER_SYNTAX = re.compile(r"\s*(type \w+|(def|class) \w+\[)")
_PLAIN_DECORATOR = re.compile(
    r"(\w+\.)?(no_grad|enable_grad|inference_mode|dataclass|total_ordering|abstractmethod"
    r"|staticmethod|classmethod|property|setter)(\([\w=, ]*\))?"
)
# Python 3.11's parser and compiler share a counter between threads.
COMPILER_LOCK = threading.Lock()

warnings.filterwarnings("ignore", module="<cell|<unknown")  # a student's slips are not the TA's


@dataclass(eq=False)
class Statement:
    tree: ast.stmt
    file: str  # the name under which tracebacks find its cell
    text: str  # its lines
    usage: Usage
    replaces: set[str]  # the names that it surely sets, unless it fails
    computes: bool  # whether it does more than import, define, or set a literal constant

    @property
    def line(self) -> int:
        return _first_line(self.tree)

    @property
    def is_import(self) -> bool:
        return isinstance(self.tree, ast.Import | ast.ImportFrom)

    def assigns(self, name: str) -> bool:
        """Whether it has an assignment to `name`, at any depth, or a magic that may hide one."""
        for node in ast.walk(self.tree):
            match node:
                case ast.AugAssign(ast.Name(target)) | ast.NamedExpr(ast.Name(target)):
                    if target == name:
                        return True
                case ast.Assign() | ast.AnnAssign() if name in names_set_by(node):
                    return True
        return bool(self.usage.magics)

    @functools.cached_property
    def is_stub(self) -> bool:
        with COMPILER_LOCK:
            return is_stub(self.tree)

    @functools.cached_property
    def code(self) -> bytes:
        """Compiled as IPython would."""
        return self._compiled(0)

    @functools.cached_property
    def code_without_annotations(self) -> bytes:
        """Compiled so that annotations stay text, and a name that only they use is not needed."""
        return self._compiled(__future__.annotations.compiler_flag)

    def _compiled(self, flags: int) -> bytes:
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        with COMPILER_LOCK:
            try:
                if isinstance(self.tree, ast.Expr):
                    code = compile(ast.Expression(self.tree.value), self.file, "eval", flags)
                else:
                    code = compile(ast.Module([self.tree], []), self.file, "exec", flags)
            except Exception as error:  # such as `return` outside a function
                code = compile(f"raise SyntaxError({_reason(error)!r})", self.file, "exec")
        return marshal.dumps(code)


@dataclass(frozen=True)
class Unreadable:
    """Why a whole cell cannot run."""

    line: int
    reason: str
    ours: bool = False  # whether the student's own Python may well have run it


@functools.lru_cache(512)  # a class shares the handout's cells
def read_cell(source: str) -> list[Statement] | Unreadable:
    if len(source) > MOST_CHARACTERS:
        return Unreadable(1, f"the cell has over {MOST_CHARACTERS:,} characters", ours=True)
    file, lines = f"<cell {digest(source)}>", source.split("\n")
    try:
        with COMPILER_LOCK:
            trees = [part for tree in _parse(source).body for part in _parts(tree)]
            return [_statement(tree, file, lines) for tree in trees if not _is_idle(tree)]
    except Exception as error:  # a fault of ours must hold this answer, and not stop the class
        line = getattr(error, "lineno", None) or 1
        newer = any(map(_NEWER_SYNTAX.match, lines[line - 1 : line]))
        return Unreadable(line, _reason(error), newer or not isinstance(error, SyntaxError))


def statements_in(source: str) -> list[Statement]:
    """None, if the cell cannot be read."""
    read = read_cell(source)
    return read if isinstance(read, list) else []


def names_bound(source: str) -> set[str]:
    return set().union(*(statement.replaces for statement in statements_in(source)))


def _statement(tree: ast.stmt, file: str, lines: list[str]) -> Statement:
    text = "\n".join(lines[_first_line(tree) - 1 : tree.end_lineno])
    return Statement(tree, file, text, usage_of(tree), set(names_set_by(tree)), _computes(tree))


def _is_idle(tree: ast.stmt) -> bool:
    """Whether it is only a magic or a command that can change nothing, such as `%pip`."""
    magic = magic_call(tree.value) if isinstance(tree, ast.Expr) else []
    return bool(magic) and changes_nothing(magic)


def _computes(tree: ast.stmt) -> bool:
    match tree:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
            return False
        case ast.AnnAssign(value=None):
            return False
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), value=ast.expr() as value):
            return not _is_literal(value)
        case ast.FunctionDef():
            return not (_has_plain_decorators(tree) and _has_plain_defaults(tree.args))
        case ast.ClassDef(keywords=[]):
            return not _has_plain_decorators(tree) or any(map(_computes, tree.body))
    return True


def _is_literal(value: ast.expr) -> bool:
    """Whether it makes a value that nothing can change, and runs no other code."""
    match value:
        case ast.Tuple(items):
            return all(map(_is_literal, items))
        case ast.UnaryOp(operand=operand):
            return _is_literal(operand)
        case ast.BinOp(left, _, right):
            return _is_literal(left) and _is_literal(right)
        case ast.Lambda(arguments):
            return _has_plain_defaults(arguments)
    return isinstance(value, ast.Constant)


def _has_plain_decorators(tree: ast.FunctionDef | ast.ClassDef) -> bool:
    return all(_PLAIN_DECORATOR.fullmatch(ast.unparse(one)) for one in tree.decorator_list)


def _has_plain_defaults(arguments: ast.arguments) -> bool:
    return all(map(_makes_nothing_new, filter(None, [*arguments.defaults, *arguments.kw_defaults])))


def _makes_nothing_new(value: ast.expr) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(_makes_nothing_new, value.elts))
    return isinstance(value, ast.Name | ast.Attribute) or _is_literal(value)


def _first_line(tree: ast.stmt) -> int:
    return min(part.lineno for part in [tree, *getattr(tree, "decorator_list", [])])


def _reason(error: Exception) -> str:
    return getattr(error, "msg", str(error))


def _parse(source: str) -> ast.Module:
    """Raises SyntaxError where Jupyter would."""
    source = _WRAPPING_MAGIC.sub(_unwrapped, source)
    try:
        return fstrings.parse(source)
    except SyntaxError:
        if not _MAYBE_IPYTHON.search(source):
            raise
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and often not needed

    dropped = source[: len(source) - len(source.lstrip())].count("\n")
    # The empty lines are put back so that line numbers stay the cell's.
    return fstrings.parse("\n" * dropped + TransformerManager().transform_cell(source))


def _unwrapped(magic: re.Match[str]) -> str:
    """The magic's lines, emptied. `%%capture name` still defines its name."""
    name = re.search(r"%%capture(?: +-\S+)* +(\w+)", magic[0])
    return (f"{name[1]} = get_ipython().captured" if name else "") + "\n" * magic[0].count("\n")


def _parts(tree: ast.stmt) -> Iterator[ast.stmt]:
    """Each import by itself, so that a module that we lack loses no other."""
    if isinstance(tree, ast.Import):
        yield from (ast.copy_location(ast.Import([name]), tree) for name in tree.names)
    elif isinstance(tree, ast.ImportFrom):
        for name in tree.names:
            yield ast.copy_location(ast.ImportFrom(tree.module, [name], tree.level), tree)
    else:
        if isinstance(tree, ast.Try):
            imports = [line for line in tree.body if isinstance(line, ast.Import | ast.ImportFrom)]
            yield from [single for line in imports for single in _parts(line)][1:]
        yield tree
