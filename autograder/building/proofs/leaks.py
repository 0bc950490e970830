"""Search a finished handout for any answer of the course, and for hidden cases."""

import ast
import contextlib
import io
import json
import re
import zipfile
from collections.abc import Iterator

import numpy as np

from autograder.building.assignment import Assignment, questions_in_blocks
from autograder.building.handout.cells import KIT
from autograder.building.handout.kit import CHECKER_ZIP
from autograder.building.kinds.base import BaseQuestion
from autograder.building.source.course import Course
from autograder.building.source.data_files import DATA_FOLDER
from autograder.building.source.lesson import without_magics
from autograder.building.source.source_file import Definition, SourceFile
from autograder.checking.key import Key, load_keys
from autograder.checking.values.plain import encode
from autograder.edition import DATA_FILE, Handout
from autograder.errors import Fault, UserError

_OPERATIONS = (ast.BinOp, ast.Call, ast.Compare, ast.comprehension)
_PICTURE = re.compile(r"base64,[\w+/=]+")  # its letters and digits say nothing
TELLING_OPERATIONS = 3  # shorter expressions turn up by chance
TELLING_WORDS = 12


def find_leaks(
    assignment: Assignment, keys: dict[str, Key], files: dict[str, bytes]
) -> list[Fault]:
    return source_leaks(assignment.course, assignment.name, files) + key_leaks(
        assignment, keys, files
    )


def source_leaks(course: Course, owner: str, files: dict[str, bytes]) -> list[Fault]:
    """The references and model answers of any assignment, in the `files` that `owner` hands out."""
    texts = {f"{owner}'s {name}": _text_of(name, content) for name, content in files.items()}
    code = {f"{owner}'s {name}": text for name, text in _code_in(files).items()}
    leaks = [*_reference_code(course, texts, code), *_model_answers(course, texts)]
    return list(dict.fromkeys(leaks))


def key_leaks(assignment: Assignment, keys: dict[str, Key], files: dict[str, bytes]) -> list[Fault]:
    """The right values and the hidden cases of one assignment."""
    return [*_stated_answers(assignment, keys, files), *_hidden_cases(assignment, keys, files)]


def _text_of(name: str, content: bytes) -> str:
    if name.endswith((".ipynb", ".json")) and not name.startswith(f"{DATA_FOLDER}/"):
        return _PICTURE.sub("", "\n".join(_strings(json.loads(content))))
    if name.endswith(f"{KIT}/{CHECKER_ZIP}"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    return content.decode(errors="ignore")


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)


def _code_in(files: dict[str, bytes]) -> dict[str, str]:
    """The instructor's own Python in a handout: figures, cells and drivers."""
    code = {}
    for name, content in files.items():
        if name.startswith(f"{DATA_FOLDER}/"):
            continue
        if name.endswith("figures.py"):
            code[name] = content.decode()
        elif name.endswith(".ipynb"):
            cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
            code[name] = "\n".join(
                filter(_is_python, (without_magics("".join(c["source"])) for c in cells))
            )
        elif name.endswith("key.json"):
            keys = load_keys(content).values()
            code[name] = "\n".join(text for key in keys for text in key.plan.drivers.values())
    return code


def _is_python(source: str) -> bool:
    """The cell for a plot may start as an outline that does not parse."""
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


def _reference_code(course: Course, texts: dict[str, str], code: dict[str, str]) -> Iterator[Fault]:
    squeezed = {name: _squeeze(text) for name, text in texts.items()}
    forms = {name: {_form(node) for node in _formulas(ast.parse(c))} for name, c in code.items()}
    for source, formula in _private_formulas(course):
        line, renamable = ast.unparse(formula), _size(formula) > TELLING_OPERATIONS
        squeezed_line, form = _squeeze(line), _form(formula)
        for name, text in squeezed.items():
            if squeezed_line in text or (renamable and form in forms.get(name, ())):
                yield Fault(
                    source.file,
                    formula.lineno,
                    f"{name} gives away `{line}`, from the reference of "
                    f"{source.file.stem}. Take it out of what students get.",
                )


def _private_formulas(course: Course) -> Iterator[tuple[SourceFile, ast.expr]]:
    """The lines of every reference of the course, but for those that its own starter gives."""
    for file in (file for name in course.names() for file in course.exercise_files(name)):
        # Another assignment's broken draft must not stop this one.
        with contextlib.suppress(UserError, SyntaxError, ValueError):
            source = SourceFile(file)
            given = {_form(node) for node in source.starter_nodes() if isinstance(node, ast.expr)}
            for owner, piece in source.pieces_of(file.stem) if source.definition(file.stem) else ():
                if isinstance(piece, Definition):
                    lines = _lines_of(piece, is_whole_answer=piece.name == file.stem)
                    yield from ((owner, one) for one in lines if _form(one) not in given)


def _lines_of(reference: Definition, is_whole_answer: bool) -> Iterator[ast.expr]:
    """What each statement computes. A one-line answer counts however short it is."""
    is_one_line = isinstance(reference, ast.FunctionDef) and len(reference.body) == 2
    least = 2 if is_whole_answer and is_one_line else TELLING_OPERATIONS
    for node in ast.walk(reference):
        computes = isinstance(node, ast.Return | ast.Assign | ast.AnnAssign | ast.AugAssign)
        if computes and (value := getattr(node, "value", None)) and _size(value) >= least:
            yield value


def _formulas(tree: ast.AST) -> Iterator[ast.expr]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.expr))
    return (node for node in nodes if _size(node) > TELLING_OPERATIONS)


def _size(formula: ast.expr) -> int:
    return sum(isinstance(node, _OPERATIONS) for node in ast.walk(formula))


def _form(formula: ast.expr) -> str:
    """The expression with its variables numbered, so that renaming them hides nothing."""
    numbers: dict[str, int] = {}
    return re.sub(
        r"Name\(id='(\w+)'",
        lambda name: f"Name({numbers.setdefault(name[1], len(numbers))}",
        ast.dump(formula),
    )


def _squeeze(text: str) -> str:
    return re.sub(r"""[\s()'"]""", "", text)


def _model_answers(course: Course, texts: dict[str, str]) -> Iterator[Fault]:
    prose = {name: _Prose(text) for name, text in texts.items()}
    for question in questions_in_blocks(course):
        runs = _private_runs(question)
        for name, text in prose.items():
            if quote := text.first_of(runs):
                yield question.fault(
                    f"{name} quotes the model answer of {question.name}: "
                    f"{quote!r}. Reword one of them."
                )


class _Prose:
    """A text's words, to search for quotations."""

    def __init__(self, text: str) -> None:
        words = _words(text)
        self._text, self._vocabulary = " ".join(words), set(words)

    def first_of(self, runs: set[str]) -> str:
        # A run can be there only if its inner words are, which is far quicker to find out.
        possible = (run for run in runs if self._vocabulary.issuperset(run.split()[1:-1]))
        return min((run for run in possible if run in self._text), default="")


def _private_runs(question: BaseQuestion) -> set[str]:
    private = {run for text in question.private_texts() for run in _runs(text)}
    return private.difference(*map(_runs, question.public_texts()))


def feedback_leaks(assignment: Assignment, handout: Handout) -> Iterator[Fault]:
    """Feedback shows a student each rubric item and hint, which must not quote the model answer."""
    for entry in handout.questions:
        question = assignment.questions[entry.name]
        runs = _private_runs(question)
        for item in entry.rubric:
            for setting, text in (("text", item.text), ("hint", item.hint)):
                if quote := _Prose(text).first_of(runs):
                    yield question.fault(
                        f"a rubric item's `{setting}`, which feedback shows, quotes the model "
                        f"answer: {quote!r}. Move that to its `note`."
                    )


def _stated_answers(
    assignment: Assignment, keys: dict[str, Key], files: dict[str, bytes]
) -> Iterator[Fault]:
    read_by_students = (file for file in files if file.endswith((".ipynb", "figures.py")))
    texts = {file: _text_of(file, files[file]) for file in read_by_students}
    for name, key in keys.items():
        question = assignment.questions[name]
        for file, text in texts.items():
            if written := question.given_away(key, text):
                yield question.fault(f"{file} gives its answer, {written}. Reword it.")


def _words(text: str) -> list[str]:
    """Formulas are left out, since an answer rightly repeats those of the lesson."""
    return re.findall(r"[^\W\d_]+", re.sub(r"\$\$[^$]*\$\$|\$[^$\n]*\$", " ", text.lower()))


def _runs(text: str) -> set[str]:
    words = _words(text)
    starts = range(max(1, len(words) - TELLING_WORDS + 1)) if len(words) > 3 else ()
    return {" ".join(words[start : start + TELLING_WORDS]) for start in starts}


def _hidden_cases(
    assignment: Assignment, keys: dict[str, Key], files: dict[str, bytes]
) -> Iterator[Fault]:
    text = b"\n".join(files.values()).decode(errors="ignore")
    shipped = {
        encode(array)["data"]
        for name, content in files.items()
        if name.endswith(DATA_FILE)
        for array in np.load(io.BytesIO(content)).values()
        if array.dtype.kind in "if"
    }
    for name, key in keys.items():
        for number, call in enumerate(key.plan.calls, 1):
            arrays = [
                a["data"] for a in call.arguments.values() if isinstance(a, dict) and "data" in a
            ]
            in_data = bool(arrays) and shipped.issuperset(arrays)
            if call.hidden and (in_data or json.dumps(call.arguments) in text):
                yield assignment.questions[name].fault(
                    f"case {number} is meant to be hidden, but is in the handout. Draw another."
                )
