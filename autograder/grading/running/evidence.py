"""What one run of a notebook showed about one answer."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from autograder.checking.calling.call_plan import Attempt, Outcome
from autograder.checking.definitions import assigned_in, defined_in
from autograder.checking.judging.verdict import Verdict, judge
from autograder.checking.key import Key
from autograder.checking.values.compare import arrays_in
from autograder.checking.values.plain import stacked
from autograder.files import digest
from autograder.sandbox.failures import BROKEN_LIMITS
from autograder.sandbox.planning.needs import Needs
from autograder.sandbox.planning.notebook_code import NotebookCode, Selection
from autograder.sandbox.protocol import Report, statement_step


class RunPlan(NamedTuple):
    """Which statements to run, and how."""

    selection: Selection
    faithful: bool = False  # no statement is left out on a guess
    errors_end_cells: bool = False  # as in a kernel; otherwise a failing line loses only itself


@dataclass(frozen=True)
class Judged:
    """What follows from an attempt alone, whoever made it."""

    attempt: Attempt
    verdict: Verdict
    outputs: str = ""
    slip: str = ""


def judged(key: Key, sent: bytes) -> Judged:
    attempt = Attempt.from_json(json.loads(sent))
    verdict = judge(key, attempt)
    if verdict.credit == 1:
        return Judged(attempt, verdict)
    outputs = digest(verdict.mistake, *map(_gist, attempt.outcomes))
    arrays = arrays_in([outcome.value for outcome in attempt.outcomes])
    if not any(np.isfinite(array).any() and array.any() for array in arrays):
        return Judged(attempt, verdict, outputs)  # quite different code can break alike
    listed = any(mistake.id == verdict.mistake for mistake in key.mistakes)
    return Judged(attempt, verdict, outputs, digest(verdict.mistake) if listed else outputs)


def _gist(outcome: Outcome) -> object:
    """An outcome to 3 digits of its largest entry, so that rounding does not split a group."""
    gist: list[object] = [outcome.error, outcome.stop]
    with np.errstate(all="ignore"):
        for array in arrays_in(stacked(outcome.value)):
            scale = abs(array).max(initial=0)
            shape = (np.round(array / (scale or 1), 3) + 0.0).tobytes()
            gist += [array.shape, f"{scale:.3g}", shape]
    return gist if len(gist) > 2 or not outcome.returned else repr(outcome.value)


@dataclass(frozen=True)
class Evidence:
    key: Key
    needs: Needs
    run: RunPlan
    report: Report
    judged: Judged
    files: Collection[str]  # those that lie beside the notebook

    @property
    def notebook(self) -> NotebookCode:
        return self.needs.notebook

    @property
    def attempt(self) -> Attempt:
        return self.judged.attempt

    def failures(self, statements: Selection) -> dict[int, Outcome]:
        """Those of `statements` that did not run to their end, in order."""
        failed = self.report.failures
        steps = {at: statement_step(at) for at in sorted(statements)} if failed else {}
        return {at: failed[step] for at, step in steps.items() if step in failed}

    def relevant_unreadable(self) -> list[int]:
        """The unreadable cells of the answer, and of helpers that it looked for in vain."""
        notebook, needs = self.notebook, self.needs
        if not notebook.unreadable:
            return []
        outcomes = [*self.attempt.outcomes, *self.failures(needs.statements).values()]
        missed = [outcome.name for outcome in outcomes if outcome.error == "NameError"]
        names = [*needs.names, *(name for name in missed if name in needs.names_read)]
        return list(dict.fromkeys(c for name in names for c in unreadable_with(name, notebook)))

    def failure_note(self, position: int) -> str:
        outcome = self.report.failures[statement_step(position)]
        what = BROKEN_LIMITS.get(outcome.stop) or f"raised {outcome.error}: {outcome.text}"
        return f"{self.notebook.quoted(position)} {what.rstrip('.')}."


def unreadable_with(name: str, notebook: NotebookCode) -> list[int]:
    """The cells that could not be read and seem to define `name`, after its last definition."""
    if not notebook.unreadable:
        return []
    place = notebook.place(name) if name in notebook.answers else None
    after = -1 if place is None else notebook.cell_of(place)
    return [c for c in notebook.unreadable if c > after and _seems_to_set(notebook.cells[c], name)]


def _seems_to_set(text: str, name: str) -> bool:
    if name not in text:
        return False
    is_imported = re.search(rf"\b(import|as)[ \t]+{re.escape(name)}\b", text)
    return bool(is_imported) or name in defined_in(text) | assigned_in(text)
