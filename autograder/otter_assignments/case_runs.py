"""In the sandbox: have Otter run a test file, and note what went wrong in each case."""

import doctest
import re
import traceback
from textwrap import indent
from typing import Any
from unittest import mock

from otter.test_files import ExceptionTestFile, OKTestFile, TestCase, TestCaseResult, TestFile

from autograder.checking.calling.calls import failure
from autograder.otter_assignments.otter_keys import CaseRun, OtterTest

MOST_SHOWN = 700  # characters of a case's code, and of what it gave
_NUMPY_SCALAR = re.compile(r"np\.(?:(True|False)_|(?:u?int\d+|float\d+|str_)\(([^()]*)\))")
_matches = doctest.OutputChecker.check_output


def run_test(test: OtterTest, variables: dict[str, Any]) -> tuple[TestFile, list[CaseRun]]:
    """Gives what `grader.check` returns, and the run of each case."""
    file = _load(test)
    cases = file.test_cases
    runs = [_run_case(file, case, variables) for case in cases]
    file.test_cases = cases
    file.test_case_results = [
        TestCaseResult(case, "", run.passed) for case, run in zip(cases, runs, strict=True)
    ]
    return file, runs


def _load(test: OtterTest) -> TestFile:
    if test.source:
        return ExceptionTestFile.from_string(test.source, f"{test.file}.py")
    cases = [
        TestCase(test.name, one.code, one.hidden, one.points, None, None) for one in test.cases
    ]
    return OKTestFile(test.name, f"{test.file}.py", cases, test.all_or_nothing)


def _run_case(file: TestFile, case: TestCase, variables: dict[str, Any]) -> CaseRun:
    """Otter's own message has this machine's paths in it, and no exception that we could judge."""
    faults: list[CaseRun] = []

    def on_mismatch(runner: Any, out: Any, test: Any, example: Any, got: str) -> None:
        parts = _up_to(test, example), _block("Expected", example.want), _block("Got", got)
        faults.append(CaseRun(False, "\n".join(parts)))

    def on_raise(runner: Any, out: Any, test: Any, example: Any, raised: Any) -> None:
        faults.append(_raised(_up_to(test, example), raised[1], variables))

    def on_function_raise(error: BaseException) -> str:
        faults.append(_raised(_lines_before(error, file), error, variables))
        return ""

    file.test_cases, file._generate_error_message = [case], on_function_raise
    hooks = {"report_failure": on_mismatch, "report_unexpected_exception": on_raise}
    with (
        mock.patch.multiple(doctest.DocTestRunner, **hooks),  # type: ignore[call-overload]
        mock.patch.object(doctest.OutputChecker, "check_output", _matches_in_either_numpy),
    ):
        try:
            file.run(variables)
        except SystemExit as error:
            return _raised("", error, variables)
    if file.passed_all:
        return CaseRun(True)
    return faults[0] if faults else CaseRun(False)


def _matches_in_either_numpy(checker: Any, want: str, got: str, flags: int) -> bool:
    """NumPy 2 prints `np.True_` where NumPy 1 printed `True`, and the value is right either way."""
    in_numpy_1 = _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], got)
    return _matches(checker, want, got, flags) or _matches(checker, want, in_numpy_1, flags)


def _up_to(test: doctest.DocTest, last: doctest.Example) -> str:
    examples = [one for one in test.examples if one.lineno <= last.lineno]
    typed = (">>> " + one.source.rstrip().replace("\n", "\n... ") for one in examples)
    return _end_of("\n".join(typed))


def _lines_before(error: BaseException, file: TestFile) -> str:
    """The test function, as far as the line that raised."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == file.path:
            lines = file.source.split("\n")[frame.f_code.co_firstlineno - 1 : line]
            return _end_of("\n".join(one for one in lines if not one.startswith("@")))
    return ""


def _end_of(code: str) -> str:
    return code if len(code) <= MOST_SHOWN else f"…{code[-MOST_SHOWN:]}"


def _block(heading: str, text: str) -> str:
    cut = text.rstrip() if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"
    return _encodable(f"{heading}:\n{indent(cut, '    ')}" if cut else f"{heading} nothing.")


def _raised(code: str, error: BaseException, variables: dict[str, Any]) -> CaseRun:
    outcome = failure(error, variables)
    if outcome.stop:
        raise MemoryError
    said = ": ".join(filter(None, [outcome.error, outcome.text]))
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    is_in_a_cell = any(file.startswith("<cell") for file in files)
    where = f" (in your code, {outcome.line})" if is_in_a_cell else ""
    shown = _encodable(f"{code}\n{said}{where}".strip())
    return CaseRun(
        False, shown, error=outcome.error, text=_encodable(outcome.text), missing=outcome.name
    )


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
