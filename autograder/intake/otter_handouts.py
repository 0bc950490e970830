"""Tell whether a notebook is work on an Otter assignment, whose handout a zip does not hold."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from autograder.checking.definitions import assigned_in, defined_in
from autograder.edition import OTTER_EDITION, Handout
from autograder.files import digest
from autograder.intake.entries import Unusable
from autograder.intake.handout import Handouts
from autograder.intake.notebooks import NotebookFile, field, json_text
from autograder.records.work import Cell, OtterDirectives, Work
from autograder.statuses import Status

CHECK_CALL = re.compile(r"""\.check\(\s*["']([^"'\n]+)["']""")
_BLANK = re.compile(r"(^|=|\breturn)[ \t]*\.\.\.[ \t]*(#.*)?$", re.MULTILINE)
_LONG_STRING = re.compile(r"(\"{3}|'{3}).*?\1", re.DOTALL)
_OWN_NAME = re.compile(r"""\bNotebook\(\s*["']([^"'\n]+)\.ipynb""")
_SAVED_PASS = re.compile(r"<pre[^<>]*>([^<>]{1,200})</pre></strong> passed!")
_IMPORT = re.compile(r"^[ \t]*import .*", re.MULTILINE)


def names_set_in(source: str) -> set[str]:
    return defined_in(source) | assigned_in(source)


def has_blank(source: str) -> bool:
    """Whether code still has the `...` that Otter leaves in place of a solution."""
    return bool(_BLANK.search(_LONG_STRING.sub("", source)))


def index_handouts(known: list[Handout], others: dict[str, list[str]]) -> Handouts:
    return OtterHandouts(known[-1]) if known[-1].id == OTTER_EDITION else Handouts(known, others)


class OtterHandouts(Handouts):
    """The handout's `course` is the `name` in Otter's settings, if they have one."""

    def __init__(self, handout: Handout) -> None:
        super().__init__([handout], {})
        asked = [(question.name, question.functions) for question in handout.questions]
        self.identity = digest(handout.cells, handout.course, asked)
        self._asked = [names for names in self._questions.values() if names]

    def answered(self, cells: list[Cell]) -> set[str]:
        """The names that the student's cells set, for the questions that have no blank left."""
        is_filled = {
            name: not has_blank(cell.source)
            for cell in cells
            if cell.kind == "code" and cell.given in ("", "answer")
            for name in names_set_in(cell.source)
        }
        done = [names for names in self._asked if all(is_filled.get(one, True) for one in names)]
        return set().union(*done) & is_filled.keys()

    def fitting(self, cells: list[Cell], course: str, edition: str) -> tuple[list[Handout], bool]:
        """Raises if the cells are not this assignment's. The tests would give those a zero."""
        kept_prompts = {self._text(cell.source) for cell in cells} & self._prompts
        if 2 * len(kept_prompts) > len(self._prompts):
            return self.known, True
        text = "\n".join(cell.source for cell in cells)
        libraries = set(re.findall(r"\w+", " ".join(_IMPORT.findall(text))))
        words = set(re.findall(r"\w+", text))
        asked = [names - libraries for names in self._asked if names - libraries]
        met = sum(not names.isdisjoint(words) for names in asked)
        if asked and not met:
            raise Unusable(Status.UNRELATED, f"has none of the names that {self.name} tests")
        foreign = sorted(set(CHECK_CALL.findall(text)) - self._questions.keys())
        if foreign and 2 * met < len(asked):
            cause = f"checks {foreign[0]}, which {self.name} lacks, and has few of its names"
            raise Unusable(Status.OTHER_ASSIGNMENT, cause)
        return self.known, True

    def with_metadata(self, work: Work, notebook: NotebookFile) -> Work:
        ours, theirs = self.known[0].course, notebook.otter_name
        if ours and theirs and theirs != ours:
            raise Unusable(Status.OTHER_ASSIGNMENT, f"is work on {theirs[:100]}, not on {ours}")
        code = "\n".join(cell.source for cell in work.cells)
        # What an LMS or a browser adds to a name does not count as renaming.
        is_renamed = any(stem not in work.file for stem in _OWN_NAME.findall(code))
        passed = {name for html in notebook.saved_html() for name in _SAVED_PASS.findall(html)}
        directives = replace(
            directives_in(notebook.records),
            is_script=notebook.is_script,
            is_renamed=is_renamed,
            passed=sorted(passed & self._questions.keys()),
        )
        return replace(work, otter=directives)


def directives_in(records: Sequence[Mapping[str, Any]]) -> OtterDirectives:
    """`records` are a notebook's cells as they were saved."""
    ignored, checks = [], []
    for number, record in enumerate(records, 1):
        tags, tests = field(record, "metadata", "tags"), field(record, "metadata", "otter", "tests")
        is_tagged = isinstance(tags, list) and "otter_ignore" in tags
        if is_tagged or field(record, "metadata", "otter", "ignore"):
            ignored.append(number)
        elif isinstance(tests, list):
            checks += [(number, json_text(test)) for test in tests]
    return OtterDirectives(ignored, checks)
