"""An Otter test file as data, which is the key of its question, and what running it showed."""

from msgspec import Struct


class OtterCase(Struct, frozen=True):
    points: float
    hidden: bool
    code: str  # a doctest, or the source of a test function
    success_message: str = ""
    failure_message: str = ""


class OtterTest(Struct, frozen=True):
    name: str  # of its question
    file: str  # without .py, as `grader.check` names it
    cases: list[OtterCase]
    all_or_nothing: bool = False
    source: str = ""  # of an exception-based file; an OK-format file is all in its cases

    @property
    def points(self) -> float:
        return round(sum(case.points for case in self.cases), 5)

    @property
    def code(self) -> str:
        return self.source or "\n".join(case.code for case in self.cases)

    def credit(self, passed: list[bool]) -> float:
        """The share of the points that Otter gives for these results."""
        if all(passed) or self.all_or_nothing or not self.points:
            return float(all(passed))
        earned = sum(case.points for case, ok in zip(self.cases, passed, strict=True) if ok)
        return earned / sum(case.points for case in self.cases)


class OtterKey(Struct, frozen=True):
    test: OtterTest
    assignment: str  # a digest of the files, the settings and the other tests, which bear on it


class CaseRun(Struct, frozen=True, omit_defaults=True):
    """What one case did. A student's code can choose every word of it."""

    passed: bool
    shown: str = ""  # the case's code as far as it got, and what went wrong there
    error: str = ""  # the type of the exception, if there was one
    text: str = ""  # its message
    missing: str = ""  # the module or variable that it says is missing


class CheckRun(Struct, frozen=True):
    """The last check of one question in one run of a notebook."""

    cell: int  # the last cell that had begun
    at_end: bool  # no cell checks this question
    cases: list[CaseRun]
    stop: str = ""  # the limit that ended it, in which case it has no cases
    is_mended_later: bool = False  # more cases pass at the notebook's end, if that was asked


class KernelCell(Struct, frozen=True):
    number: int
    is_seeded: bool
    checks: list[str]  # the test files that its metadata asks to have run after it


class KernelOrders(Struct, frozen=True):
    """What the child needs beside a job's statements."""

    cells: list[KernelCell]
    tests: list[OtterTest]
    seed: int | None
    seed_variable: str | None
    checks_again: bool  # whether to try a test that failed once more, at the end


def check_step(place: int) -> str:
    return f"check/{place}"
