"""Decide which runs one notebook gets, and which of them counts for each answer.

A short run leaves out what no answer seems to need, so it may only award. An answer loses points
if it is self-contained, or else if it also fails in every faithful run.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from autograder.grading.running.answer_results import answer_code, held, is_full, result_for
from autograder.grading.running.answer_runner import AnswerRunner, Trial
from autograder.grading.running.doubts import Doubt, doubt_from_witness
from autograder.grading.running.evidence import Evidence, RunPlan
from autograder.records.results import Result
from autograder.records.work import Hold, Work
from autograder.sandbox.host.meter import GaveUp
from autograder.sandbox.host.supervisor import Spending
from autograder.sandbox.planning.needs import Needs
from autograder.sandbox.planning.notebook_code import NotebookCode, Selection
from autograder.statuses import Status


class NotebookRuns:
    """Making one plans its first run. Call `start`, and then `results`."""

    def __init__(
        self,
        runner: AnswerRunner,
        work: Work,
        notebook: NotebookCode,
        questions: list[str],
        spending: Spending | None = None,
    ) -> None:
        self._runner, self._work, self.notebook = runner, work, notebook
        self.spending = spending or Spending()
        self._needs = {name: Needs(notebook, runner.keys[name].plan) for name in questions}
        self._best: dict[str, tuple[Result, Evidence]] = {}
        self._in_doubt = set(questions)  # those that cannot lose points on the runs so far
        self._first = self._trial(self._short_plan(questions), questions)

    def start(self) -> None:
        """Make the first run. For most notebooks it is the only one."""
        self._runner.carry_out(self._first, self.spending)

    def results(self) -> dict[str, Result]:
        """Judge the first run, and make any others that it calls for."""
        try:
            self._after_short_run(self._first.plan, self._runner.evidence_from(self._first))
            for selection, questions in self._faithful_runs():
                self._run_faithfully(selection, questions)
        except GaveUp as reason:
            return {name: self._after_giving_up(name, reason) for name in self._needs}
        return {name: self._final(name) for name in self._needs}

    def _short_plan(self, questions: list[str]) -> RunPlan:
        notebook, selection = self.notebook, Selection()
        for needs in (self._needs[name] for name in questions):
            selection |= needs.statements | needs.settings()
        return RunPlan(notebook.setup | selection)

    def _after_short_run(self, plan: RunPlan, found: dict[str, Evidence]) -> None:
        notebook, questions = self.notebook, list(found)
        wrong = [name for name in questions if found[name].judged.verdict.credit < 1]
        certain = [name for name in wrong if _is_certain(found[name])]
        is_sealed = all(map(notebook.is_sealed, plan.selection - notebook.setup))
        if certain and certain != questions and not is_sealed:
            # What the other answers need may have got in the way of these.
            shorter = self._short_plan(certain)
            self._after_short_run(shorter, self._run(shorter, certain))
            certain = []
        for name in questions:
            if name in certain or name not in wrong:
                self._in_doubt.remove(name)
                self._consider(name, found[name])

    def _faithful_runs(self) -> list[tuple[Selection, list[str]]]:
        """The shortest first. An answer that may keep state gets its processes to itself."""
        runs: dict[tuple[Selection, str], list[str]] = defaultdict(list)
        for name, needs in self._needs.items():
            if name in self._in_doubt:
                for selection in needs.faithful_selections(check_cells(self._work, name)):
                    runs[selection, "" if needs.stands_alone else name].append(name)
            elif not self._is_settled(name) and not self.notebook.is_ordinary:
                # Code that we do not know may mend a library in a way that its text does not show.
                runs[self.notebook.everything, ""].append(name)
        return [(key[0], runs[key]) for key in sorted(runs, key=lambda key: len(key[0]))]

    def _run_faithfully(self, selection: Selection, questions: list[str]) -> None:
        """A failing line may have worked on the student's machine, or have ended its cell there."""
        for errors_end_cells in (False, True):
            questions = [name for name in questions if not self._is_settled(name)]
            if not questions:
                return
            plan = RunPlan(selection, True, errors_end_cells)
            found = self._run(plan, questions)
            for name, evidence in found.items():
                is_wrong = evidence.judged.verdict.credit < 1
                if len(found) > 1 and is_wrong and self._improvement(name, evidence):
                    # A patched library could show it what another answer's hidden cases were.
                    evidence = self._run(plan, [name])[name]
                self._consider(name, evidence)
            failed = found[questions[0]].failures(selection)
            if all(map(self.notebook.ends_its_cell, failed)):
                return

    def _trial(self, plan: RunPlan, questions: list[str]) -> Trial:
        return self._runner.trial(self._work, {name: self._needs[name] for name in questions}, plan)

    def _run(self, plan: RunPlan, questions: list[str]) -> dict[str, Evidence]:
        trial = self._trial(plan, questions)
        self._runner.carry_out(trial, self.spending)
        return self._runner.evidence_from(trial)

    def _consider(self, name: str, evidence: Evidence) -> None:
        if result := self._improvement(name, evidence):
            self._best[name] = result, evidence

    def _improvement(self, name: str, evidence: Evidence) -> Result | None:
        """The result of this run, if it is better than the best so far."""
        result = result_for(evidence, self._work)
        if result.hold and result.hold.status == Status.PARTLY_RUN and _stops_early(evidence):
            return None  # It may lack a file that the rest writes. The run of everything will tell.
        is_better = name not in self._best or _rank(result) > _rank(self._best[name][0])
        return result if is_better else None

    def _is_settled(self, name: str) -> bool:
        """Whether a run has found it right, so that no other could do better."""
        return name in self._best and self._best[name][1].judged.verdict.credit == 1

    def _final(self, name: str) -> Result:
        result, evidence = self._best[name]
        if is_full(result) or result.hold:
            return result
        if doubt := doubt_from_witness(evidence, self._work):
            message = f"{doubt.reason}\n{result.message}"
            return replace(result, message=message, hold=Hold(doubt.status, doubt.reason))
        return result

    def _after_giving_up(self, name: str, reason: GaveUp) -> Result:
        if name not in self._in_doubt or self._is_settled(name):
            return self._final(name)
        return gave_up(reason, answer_code(self._work, self._needs[name]))


class NoRuns(NamedTuple):
    """Stands for the runs of a notebook that cannot be run at all."""

    reason: GaveUp
    questions: list[str]

    def start(self) -> None:
        """There is nothing to start."""

    def results(self) -> dict[str, Result]:
        return dict.fromkeys(self.questions, gave_up(self.reason, ""))


def check_cells(work: Work, question: str) -> list[int]:
    """The numbers of the cells that check this question."""
    call = re.compile(rf"""\.check\(\s*["']{re.escape(question)}["']""")
    cells = enumerate(work.cells, 1)
    return [number for number, cell in cells if cell.kind == "code" and call.search(cell.source)]


def _is_certain(evidence: Evidence) -> bool:
    """A statement that failed may have left a name as a skipped one would have set it."""
    return evidence.needs.is_self_contained and not evidence.failures(evidence.needs.statements)


def _stops_early(evidence: Evidence) -> bool:
    run = evidence.run
    is_whole = run.selection | evidence.needs.reuses == evidence.notebook.everything
    return run.faithful and (run.errors_end_cells or not is_whole)


def _rank(result: Result) -> tuple[bool, bool, float, bool, bool]:
    """A run that was held might have earned full marks, so it beats any that did not.

    Of two that earn the same, one that found the answer and its helpers has more to tell.
    """
    found_helpers = result.mistake != "name_not_defined"
    return is_full(result), bool(result.hold), result.credit, not result.untouched, found_helpers


def gave_up(reason: GaveUp, code: str) -> Result:
    return held(Doubt(reason.status, str(reason)), code)
