"""What the run with every test showed about one question, and the result that follows."""

import functools

from autograder.files import digest
from autograder.intake.otter_handouts import has_blank
from autograder.otter_assignments import otter_messages as messages
from autograder.otter_assignments.bundles import Bundle
from autograder.otter_assignments.otter_keys import OtterTest
from autograder.otter_assignments.otter_runs import OtterNotebook, OtterRun
from autograder.records.results import Result

MOST_CODE = 20_000
MOST_MESSAGE = 6_000


class OtterAnswer:
    def __init__(
        self, test: OtterTest, names: list[str], notebook: OtterNotebook, run: OtterRun
    ) -> None:
        self.test, self.names, self.notebook, self.run = test, names, notebook, run
        self.check = run.checks[test.name]
        self.passed = [case.passed for case in self.check.cases]
        self.is_complete = len(self.passed) == len(test.cases) and not self.check.stop
        self.credit = test.credit(self.passed) if self.is_complete else 0.0
        self.cells = messages.answer_cells(notebook, self.check, names)

    @functools.cached_property
    def code(self) -> str:
        return "\n\n".join(self.notebook.code.cells[at].strip() for at in self.cells)[:MOST_CODE]

    @property
    def is_untouched(self) -> bool:
        return self.credit < 1 and (has_blank(self.code) if self.code else not self.credit)

    @property
    def fails_in_public(self) -> bool:
        cases = zip(self.test.cases, self.passed, strict=False)
        return any(not (passed or case.hidden) for case, passed in cases)

    @property
    def names_never_set(self) -> set[str]:
        """The variables that a case looked for in vain, and that no cell tries to set."""
        missed = {case.missing for case in self.check.cases if case.error == "NameError"}
        if not missed:
            return set()
        cells = self.notebook.code.cells.values()
        return missed.difference(*map(messages.names_assigned_or_imported, cells))

    @property
    def has_more_to_say(self) -> bool:
        """Whether a public case failed, or a statement of an answer that is not right."""
        failed_cells = set(map(self.notebook.code.cell_of, self.run.failures))
        return self.fails_in_public or (self.credit < 1 and not failed_cells.isdisjoint(self.cells))

    @property
    def failed_cases(self) -> tuple[int, ...]:
        """The places of the cases that cost it points."""
        cases = enumerate(zip(self.test.cases, self.passed, strict=False))
        each_counts = self.test.all_or_nothing
        return tuple(at for at, (case, ok) in cases if not ok and (case.points or each_counts))

    @property
    def cases_digest(self) -> str:
        """A mended case is another case, and an untouched answer is not grouped with attempts."""
        codes = sorted(self.test.cases[at].code for at in self.failed_cases)
        return digest(codes, self.is_untouched) if codes else ""

    @property
    def for_markers(self) -> str:
        return _storable(messages.for_markers(self.test, self.check))

    def result(self, public: OtterRun | None, bundle: Bundle) -> Result:
        test, passed = self.test, self.passed
        parts = [messages.summary(test, passed)]
        if not all(passed):
            parts += messages.about_errors(test, self.cells, public, self.notebook)
            parts += messages.about_public_cases(test, passed, public)
            parts += messages.about_hidden_cases(test, passed, bool(bundle.settings.show_hidden))
        rule = messages.credit_rule(test) if any(passed) and self.credit < 1 else ""
        message = _storable("\n\n".join(filter(None, [*parts, rule])))
        return Result(
            self.credit,
            None,
            message,
            self.code,
            slip=digest(self.code, message) if self.code and self.credit < 1 else "",
            rule=rule,
            untouched=self.is_untouched,
            failed_cases=self.failed_cases,
            cases_digest=self.cases_digest,
            has_solution=bool(bundle.solution),
            for_markers=self.for_markers,
        )


def _storable(text: str) -> str:
    return text[:MOST_MESSAGE].encode(errors="replace").decode()
