"""Make an edition of an Otter assignment, so that the one pipeline can grade it."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from autograder.building.compiled import software_digest
from autograder.edition import (
    OTTER_EDITION,
    Check,
    CodedTotal,
    Edition,
    Frozen,
    FrozenKey,
    Handout,
    Question,
)
from autograder.errors import UserError, about
from autograder.files import digest
from autograder.otter_assignments.bundles import Bundle, read_zip
from autograder.otter_assignments.needed_libraries import about_missing_libraries
from autograder.otter_assignments.otter_grader import OtterGrader
from autograder.otter_assignments.otter_keys import OtterKey, OtterTest
from autograder.otter_assignments.otter_runs import KERNEL, READER
from autograder.otter_assignments.otter_settings import NO_R
from autograder.otter_assignments.public_parts import names_read
from autograder.records.work import Work
from autograder.sandbox.failures import BROKEN_LIMITS
from autograder.sandbox.host.meter import GaveUp
from autograder.sandbox.host.supervisor import Sandbox
from autograder.sandbox.protocol import Job, Report, Script

SAMPLE_SIZE = 15  # of the notebooks whose imports are looked at


class OtterSource:
    def __init__(
        self, path: Path, stored: Edition | None, last: str, sandbox: Callable[[], Sandbox]
    ) -> None:
        """`last` is the `digest` of the run that stored `stored`."""
        with about(path):
            self._bundle = bundle = _read_bundle(path)
            self._assignment = bundle.digest_of_tests()
            self.digest = digest(self._assignment, software_digest())
            if stored and self.digest == last:
                self._tests = _tests_of(stored)
            else:
                self._tests = _read_tests(bundle, sandbox())
            handout = self._handout()
            if stored:
                _refuse_another_assignment(handout, stored)
        self._today = replace(handout, name=stored.name if stored else handout.name)
        self.history = [self._today]
        self.others: dict[str, list[str]] = {}
        self._about_the_solution: list[str] = []

    def edition(self, names: Collection[str]) -> Edition:
        settings, keys = self._bundle.settings, {}
        for test in self._tests:
            key = msgspec.json.encode(OtterKey(test, self._assignment)).decode()
            keys[self._today.checks[test.name].key] = FrozenKey(key, {}, {})
        total = CodedTotal(settings.points_possible, settings.score_threshold)
        return Edition(
            **asdict(self._today), history=self.history, frozen=Frozen(keys), coded_total=total
        )

    def proven_grader(self, sandbox: Sandbox, edition: Edition) -> OtterGrader:
        grader = OtterGrader(sandbox, self._bundle, self._tests)
        self._about_the_solution = grader.prove()
        return grader

    def notices(self, works: Iterable[Work]) -> list[str]:
        sample = list(itertools.islice(works, SAMPLE_SIZE))
        libraries = about_missing_libraries(self._bundle, self._tests, sample)
        return libraries + self._about_the_solution + self._bundle.notices

    def _handout(self) -> Handout:
        bundle, tests = self._bundle, {test.name: test for test in self._tests}
        questions = bundle.questions or [Question(name, name, 0.0, False) for name in tests]
        questions = [
            replace(one, points=test.points, functions=names_read(test))
            if (test := tests.get(one.name))
            else one
            for one in questions
        ]
        if not questions:
            raise UserError("it has neither tests nor manual questions.")
        checks = {name: Check(digest(name, self._assignment), shown="") for name in tests}
        declared, title = bundle.settings.assignment_name or "", bundle.title or bundle.name
        return Handout(
            OTTER_EDITION, declared, bundle.name, title, bundle.cells, questions, checks=checks
        )


def _read_bundle(path: Path) -> Bundle:
    if path.suffix.lower() in (".rmd", ".qmd"):
        raise UserError(NO_R)
    if not path.is_file():
        raise UserError("there is no such file.")
    if path.suffix.lower() == ".zip":
        return read_zip(path)
    from autograder.otter_assignments.master_notebooks import read_master  # This takes seconds.

    return read_master(path)


def _tests_of(stored: Edition) -> list[OtterTest]:
    return [msgspec.json.decode(key, type=OtterKey).test for key in stored.keys.values()]


def _read_tests(bundle: Bundle, sandbox: Sandbox) -> list[OtterTest]:
    job = Job([], libraries=(KERNEL, READER), script=Script(f"{READER}:read_tests", bundle.tests))
    try:
        report = Report.from_bytes(sandbox.run(job, bundle.files))
    except GaveUp as reason:
        raise UserError(f"its tests could not be read. {reason}") from None
    if report.failures:
        file, outcome = next(iter(report.failures.items()))
        cause = BROKEN_LIMITS.get(outcome.stop) or f"raised {outcome.error}: {outcome.text}"
        if outcome.error == "ModuleNotFoundError":
            cause = f"needs the library {outcome.name}, which this machine lacks. Install it"
        raise UserError(f"Otter cannot read tests/{file}.py, which {cause.rstrip('.')}.")
    tests = [msgspec.json.decode(sent, type=OtterTest) for sent in report.attempts.values()]
    names = [test.name for test in tests]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"two of its test files have the `name` {twice[0]}. Otter would count one.")
    return sorted(tests, key=lambda test: _in_natural_order(test.name))


def _in_natural_order(name: str) -> list[str]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def _refuse_another_assignment(handout: Handout, stored: Edition) -> None:
    """A mended zip may have any file name, so an assignment is known by what it asks."""
    before = {one.name: one for one in stored.questions}
    shared = [(one, before[one.name]) for one in handout.questions if one.name in before]
    alike = sum(
        new.written or not new.functions or not set(new.functions).isdisjoint(old.functions)
        for new, old in shared
    )
    is_same = alike and (handout.name == stored.name or 2 * alike > len(handout.questions))
    if stored.id != OTTER_EDITION or not is_same:
        raise UserError(
            f"the output folder holds the grades of {stored.name}, which has other questions. "
            "Give this assignment a folder of its own."
        )
    if any(one.written for one in stored.questions) and not handout.cells:
        raise UserError(
            "the output folder was graded with the master notebook, and a zip lacks its written "
            "questions. Give the master notebook again."
        )
