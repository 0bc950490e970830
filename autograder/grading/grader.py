"""Grade one piece of work: run it in the sandbox, and judge what comes back out here."""

from collections.abc import Mapping, Sequence

from autograder.edition import Edition
from autograder.errors import UserError
from autograder.grading.running.answer_results import held, is_full
from autograder.grading.running.answer_runner import AnswerRunner
from autograder.grading.running.notebook_runs import NoRuns, NotebookRuns
from autograder.grading.running.variable_answers import (
    doubt_about_an_unset,
    doubt_about_two_values,
    earlier_reading,
)
from autograder.intake.text_files.misplaced import code_in_text, held_for_acceptance
from autograder.records.results import Result
from autograder.records.work import Cell, Task, Work
from autograder.sandbox.host.meter import OverLimit
from autograder.sandbox.host.supervisor import Sandbox
from autograder.sandbox.planning.notebook_code import SETUP_CELL, NotebookCode
from autograder.sandbox.planning.statements import names_bound

SKIPPED = ("setup", "check", "figure")
Planned = NotebookRuns | NoRuns


class SandboxGrader:
    def __init__(self, sandbox: Sandbox, edition: Edition) -> None:
        self.sandbox, self._edition = sandbox, edition
        self._runner = AnswerRunner(sandbox, edition)
        self._given = [c for c in edition.cells if c.kind == "code" and c.role not in SKIPPED]
        first = {name: c.source for c in self._given[::-1] for name in names_bound(c.source)}
        first |= {c.question: c.source for c in self._given if c.role == "answer"}
        names = [name for key in self._runner.keys.values() for name in key.plan.functions]
        self._stubs = {name: first.get(name, "") for name in names}
        self._variables = [q for q, key in self._runner.keys.items() if key.plan.reads_variables]

    def prove(self) -> None:
        """Raises UserError unless the solution earns full marks."""
        solved = {self._stubs.get(name): code for name, code in self._edition.solution.items()}
        cells = [Cell("code", solved.get(cell.source, cell.source)) for cell in self._given]
        for result in self.grade(Work(cells=cells), list(self._runner.keys)).values():
            if not is_full(result):
                raise UserError(
                    "The solution itself does not earn full marks in this machine's sandbox, so "
                    f"nobody was graded.\n{result.message}"
                )

    def grade(self, work: Work, questions: list[str]) -> dict[str, Result]:
        return self.grade_each([(work, questions)])[0]

    def grade_each(self, tasks: Sequence[Task]) -> list[dict[str, Result]]:
        """All are planned, then run, then judged, since a run clears the processor's caches."""
        planned = [self._plan(work, self._code_cells(work), names) for work, names in tasks]
        for runs in planned:
            runs.start()
        return [self._finish(*task, runs) for task, runs in zip(tasks, planned, strict=True)]

    def _code_cells(self, work: Work) -> dict[int, str]:
        # A student who deletes the set-up still has its imports in their kernel.
        return {SETUP_CELL: work.setup or self._edition.setup} | {
            number: cell.source
            for number, cell in enumerate(work.cells, 1)
            if cell.kind == "code" and cell.given not in SKIPPED
        }

    def _plan(self, work: Work, cells: Mapping[int, str], questions: list[str]) -> Planned:
        try:
            return NotebookRuns(self._runner, work, NotebookCode(cells, self._stubs), questions)
        except OverLimit as reason:
            return NoRuns(reason, questions)

    def _finish(self, work: Work, questions: list[str], runs: Planned) -> dict[str, Result]:
        results = self._results(work, runs)
        short = [name for name in questions if not is_full(results[name])]
        if short and (misplaced := code_in_text(work.cells, self._stubs, self._variables)):
            cells = dict(sorted((self._code_cells(work) | misplaced).items()))
            again = self._plan(work, cells, short)
            again.start()
            as_code = self._results(work, again)
            for name in short:
                results[name] = held_for_acceptance(name, results[name], as_code[name], misplaced)
        for name in short:
            result = results[name]
            if name in self._variables and result.untouched and not result.hold:
                doubt = doubt_about_an_unset(name, self._stubs[name], work)
                results[name] = held(doubt, result.code) if doubt else result
        return results

    def _results(self, work: Work, runs: Planned) -> dict[str, Result]:
        results = runs.results()
        if isinstance(runs, NotebookRuns):
            for name in (name for name in self._variables if name in results):
                results[name] = self._held_if_changed(name, results[name], work, runs)
        return results

    def _held_if_changed(self, name: str, at_end: Result, work: Work, runs: NotebookRuns) -> Result:
        """Hold a variable that is right at its check and wrong at the end, or the other way."""
        meant = earlier_reading(work, runs.notebook, name, is_full(at_end))
        if meant is None or at_end.hold:
            return at_end
        above = {number: text for number, text in runs.notebook.cells.items() if number <= meant}
        notebook = NotebookCode(above, self._stubs)
        again = NotebookRuns(self._runner, work, notebook, [name], runs.spending)
        again.start()
        earlier = again.results()[name]
        if earlier.credit == at_end.credit and not earlier.hold:
            return at_end
        return held(doubt_about_two_values(name, meant), at_end.code)
