"""Run a notebook with some Otter tests in the sandbox, and hold what came back."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from autograder.checking.calling.call_plan import Outcome
from autograder.otter_assignments.bundles import modules_in
from autograder.otter_assignments.otter_keys import CheckRun, KernelCell, KernelOrders, OtterTest
from autograder.otter_assignments.otter_settings import OtterSettings
from autograder.records.work import OtterDirectives, Work
from autograder.sandbox.child import preloading, stand_ins
from autograder.sandbox.host.meter import GaveUp
from autograder.sandbox.host.supervisor import Sandbox, Spending
from autograder.sandbox.planning.notebook_code import NotebookCode
from autograder.sandbox.protocol import Job, Report, Script, statement_step

# Otter takes seconds to import, so this process only names the modules that do.
KERNEL = "autograder.otter_assignments.grading_kernel"
READER = "autograder.otter_assignments.reading_tests"
# The kernel has these, and leaves `savefig` working, since a test may look for the file.
_IN_THE_KERNEL = ("pandas", "matplotlib.pyplot", "ipywidgets", "IPython")
# These are preloaded too, for code that names them. A preloaded library is not yet confined, so
# no notebook may add to this list.
_MORE_LIBRARIES = (
    "datascience", "seaborn", "sklearn.linear_model", "sklearn.ensemble", "statsmodels.api",
    "statsmodels.formula.api", "plotly.express", "altair", "networkx",
)  # fmt: skip


@dataclass(frozen=True)
class OtterRun:
    notebook: NotebookCode
    checks: dict[str, CheckRun]  # by question
    failures: dict[int, Outcome]  # by the position of each statement that did not run to its end
    absent: list[str]  # the modules that were looked for in vain
    files: list[str]  # those that lay beside the notebook

    @functools.cached_property
    def undefined_names(self) -> set[str]:
        """The variables that a statement or a test looked for in vain."""
        cases = [case for check in self.checks.values() for case in check.cases]
        in_tests = {case.missing for case in cases if case.error == "NameError"}
        return in_tests | {one.name for one in self.failures.values() if one.error == "NameError"}


class OtterNotebook:
    """One student's cells, less those that Otter would leave out."""

    def __init__(self, work: Work, settings: OtterSettings) -> None:
        self.work, self._settings = work, settings
        self.directives = work.otter or OtterDirectives()
        self._cells = {
            number: cell
            for number, cell in enumerate(work.cells, 1)
            if number not in self.directives.ignored
        }
        sources = {at: cell.source for at, cell in self._cells.items() if cell.kind == "code"}
        self.code = NotebookCode(sources, {})

    def run(
        self,
        sandbox: Sandbox,
        tests: list[OtterTest],
        files: Mapping[str, bytes],
        spending: Spending,
        last_cell: int | None = None,
    ) -> OtterRun:
        """Raises GaveUp if the notebook cannot be run to its end."""
        job = self._job(tests, files, len(self.work.cells) if last_cell is None else last_cell)
        sent = sandbox.run(job, {**self.work.files, **files}, spending)
        try:
            report = Report.from_bytes(sent)
            checks = {
                test.name: msgspec.json.decode(report.attempts[test.name], type=CheckRun)
                for test in tests
            }
        except Exception as error:  # The child may send anything.
            raise GaveUp(f"Its results could not be read ({type(error).__name__}).") from error
        steps = {at: statement_step(at) for at in sorted(self.code.everything)}
        failures = {
            at: report.failures[step] for at, step in steps.items() if step in report.failures
        }
        return OtterRun(self.code, checks, failures, report.absent, [*self.work.files, *files])

    def _job(self, tests: list[OtterTest], files: Mapping[str, bytes], last_cell: int) -> Job:
        cells = [self._kernel_cell(number) for number in self._cells if number <= last_cell]
        seed, variable = self._settings.seed, self._settings.seed_variable
        orders = KernelOrders(cells, tests, seed, variable, self.directives.is_renamed)
        texts = [*self.code.cells.values(), *modules_in({**self.work.files, **files})]
        texts += [test.code for test in tests]
        words = _words_in("\n".join(texts))
        return Job(
            self.code.steps(self.code.up_to_cell(last_cell), faithful=True),
            libraries=_libraries_for(words),
            words=frozenset(words & stand_ins.ON_DEMAND.keys()),
            script=Script(f"{KERNEL}:run_notebook", orders),
        )

    def _kernel_cell(self, number: int) -> KernelCell:
        """Otter seeds each code cell that has no cell magic, and takes a script for one cell."""
        cell = self._cells[number]
        is_seeded = cell.kind == "code" and not cell.source.startswith("%%")
        if self.directives.is_script:
            is_seeded = number == 1
        checks = [file for after, file in self.directives.checks if after == number]
        return KernelCell(number, is_seeded, checks)


def _words_in(code: str) -> set[str]:
    imports = "\n".join(re.findall(r"^[ \t>.]*(?:import|from) .*", code, re.MULTILINE))
    return set(re.findall(r"\w+", code)) | preloading.words_in(imports)


def _libraries_for(words: set[str]) -> tuple[str, ...]:
    usual = [one for one in preloading.imported_by(words) if one not in _IN_THE_KERNEL]
    more = [one for one in _MORE_LIBRARIES if all(f"import {p}" in words for p in one.split("."))]
    return KERNEL, *more, *usual
