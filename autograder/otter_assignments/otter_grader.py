"""Grade one piece of work with an Otter assignment's tests.

Hidden cases share the notebook's process, where any exception or printed line could carry them.
So that run gives students only passes and failures. Every word of a message that the student's code
can choose comes from a second run, which has never had a hidden case in it.
"""

import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from autograder.intake.text_files.misplaced import code_in_text, held_for_acceptance
from autograder.otter_assignments.bundles import Bundle
from autograder.otter_assignments.check_cells import doubt_about_the_check
from autograder.otter_assignments.lost_statements import Reason, reason_to_hold
from autograder.otter_assignments.otter_answers import OtterAnswer
from autograder.otter_assignments.otter_keys import OtterTest, check_step
from autograder.otter_assignments.otter_runs import OtterNotebook, OtterRun
from autograder.otter_assignments.public_parts import names_read, names_set, public_part
from autograder.records.results import Result
from autograder.records.work import Cell, Hold, Task, Work
from autograder.sandbox.host.meter import GaveUp
from autograder.sandbox.host.supervisor import Sandbox, Spending
from autograder.statuses import Status
from autograder.wording import notice


class OtterGrader:
    def __init__(self, sandbox: Sandbox, bundle: Bundle, tests: list[OtterTest]) -> None:
        """Every test runs, even one that is not asked for, since it may change a variable."""
        self.sandbox, self._bundle = sandbox, bundle
        self._tests = {test.name: test for test in sorted(tests, key=lambda one: f"{one.file}.py")}
        self._public = [public_part(test) for test in self._tests.values()]
        self._names = {test.name: names_read(test) for test in tests}
        self._set_by_tests = set().union(*map(names_set, tests))
        self._has_secrets = bool(bundle.secret_files) or any(
            len(part.cases) < len(self._tests[part.name].cases) for part in self._public
        )
        self._unproven: dict[str, set[int]] = {}  # the cases that the solution does not pass

    def prove(self) -> list[str]:
        """Run a master's solution, and give notices. A test that it fails takes no points."""
        solution = self._bundle.solution
        results = self.grade(solution, list(self._tests)) if solution else {}
        failed = {name: result for name, result in results.items() if result.credit < 1}
        self._unproven = {
            name: set(result.failed_cases or range(len(self._tests[name].cases)))
            for name, result in failed.items()
        }
        causes = (one.hold.reason for one in failed.values() if one.hold)
        return notice(
            "The master's own solution fails here, so answers that fail are held",
            list(failed),
            next(causes, "Run the master afresh, save it with its outputs, and grade again."),
        )

    def grade_each(self, tasks: Sequence[Task]) -> list[dict[str, Result]]:
        return [self.grade(work, questions) for work, questions in tasks]

    def grade(self, work: Work, questions: list[str]) -> dict[str, Result]:
        results = self._grade_code_cells(work, questions)
        short = [name for name in questions if results[name].credit < 1 and not results[name].hold]
        names = {name for question in short for name in self._names[question]}
        if misplaced := code_in_text(work.cells, names, names):
            cells = [
                Cell("code", misplaced[number]) if number in misplaced else cell
                for number, cell in enumerate(work.cells, 1)
            ]
            as_code = self._grade_code_cells(replace(work, cells=cells), short)
            for name in short:
                results[name] = held_for_acceptance(name, results[name], as_code[name], misplaced)
        return results

    def _grade_code_cells(self, work: Work, questions: list[str]) -> dict[str, Result]:
        spending, tests = Spending(), list(self._tests.values())
        try:
            notebook = OtterNotebook(work, self._bundle.settings)
            run = notebook.run(self.sandbox, tests, self._bundle.files, spending)
        except GaveUp as reason:
            return dict.fromkeys(questions, _held(Reason(reason.status, str(reason))))
        graded = [
            OtterAnswer(self._tests[name], self._names[name], notebook, run) for name in questions
        ]
        reasons = {one.test.name: self._reason_to_hold(one) for one in graded}
        to_explain = [one for one in graded if one.has_more_to_say and not reasons[one.test.name]]
        public = self._public_run(to_explain, spending) if self._has_secrets else run
        return {
            one.test.name: _held(why, one.code, one.for_markers)
            if why
            else self._result(one, public)
            for one, why in zip(graded, reasons.values(), strict=True)
        }

    def _result(self, answer: OtterAnswer, public: OtterRun | None) -> Result:
        """A hold for an unproven case keeps the score, which the marker is then offered."""
        result = answer.result(public, self._bundle)
        if unproven := self._unproven_failures(answer):
            name, number = answer.test.name, min(unproven) + 1
            reason = f"{name}: the instructor's solution does not pass test {number} here either."
            return replace(result, hold=Hold(Status.PARTLY_RUN, reason))
        return result

    def _unproven_failures(self, answer: OtterAnswer) -> set[int]:
        return self._unproven.get(answer.test.name, set()).intersection(answer.failed_cases)

    def _reason_to_hold(self, answer: OtterAnswer) -> Reason | None:
        name = answer.test.name
        if answer.is_complete and answer.credit == 1:
            return None
        if reason := reason_to_hold(answer.test, answer.run):
            return reason
        unproven = self._unproven_failures(answer)
        if unproven and unproven == set(answer.failed_cases):
            return None  # That is cause enough, and `_result` holds it with all who share it.
        if answer.names_never_set & self._set_by_tests:
            text = f"A test of {name} uses a variable that only another test sets."
            return Reason(Status.PARTLY_RUN, text)
        if answer.notebook.directives.is_script and self._bundle.settings.seed is not None:
            text = f"{name} fails in a script, which has no cells to seed one by one."
            return Reason(Status.PARTLY_RUN, text)
        return doubt_about_the_check(answer, self._bundle)

    def _public_run(self, answers: list[OtterAnswer], spending: Spending) -> OtterRun | None:
        """It goes only as far as these answers, and leaves out what broke a limit before."""
        if not answers:
            return None
        notebook, run = answers[0].notebook, answers[0].run
        last = max(one.check.cell for one in answers)
        tests = [test for test in self._public if run.checks[test.name].cell <= last]
        stops = {
            check_step(place): run.checks[test.name].stop
            for place, test in enumerate(tests)
            if run.checks[test.name].stop
        }
        secret = self._bundle.secret_files
        files = {name: one for name, one in self._bundle.files.items() if name not in secret}
        with contextlib.suppress(GaveUp):  # The scores stand, and the messages say less.
            again = Spending(stops=spending.stops | stops)
            return notebook.run(self.sandbox, tests, files, again, last)
        return None


def _held(reason: Reason, code: str = "", for_markers: str = "") -> Result:
    hold = Hold(reason.status, reason.text)
    return Result(
        0.0, None, reason.text, code, hold=hold, module=reason.module, for_markers=for_markers
    )
