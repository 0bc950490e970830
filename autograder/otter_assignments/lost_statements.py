"""Find why a test that failed here may pass on the student's machine, so that a person must look.

The run that this judges had the hidden cases in it. So a reason is made only of our own words and
of the notebook's own text.
"""

import ast
import fnmatch
import posixpath
import re
from typing import NamedTuple

from autograder.checking.calling.call_plan import Outcome
from autograder.otter_assignments.otter_keys import CheckRun, OtterTest
from autograder.otter_assignments.otter_runs import OtterRun
from autograder.sandbox.failures import (
    BROKEN_LIMITS,
    KERNELS_HISTORY,
    LACKS,
    is_of_our_making,
    refusal_in,
)
from autograder.sandbox.magics import SHELL_COMMAND, WRAPPING_MAGICS
from autograder.sandbox.planning import known_safe
from autograder.sandbox.planning.notebook_code import NotebookCode
from autograder.sandbox.planning.usage import Member, magic_call
from autograder.statuses import Status


class Reason(NamedTuple):
    """Why an answer is held."""

    status: Status
    text: str
    module: str = ""  # the one to install, if that would help


_BROKE_DOWN = Reason(Status.PARTLY_RUN, "broke down before it had a result")


def reason_to_hold(test: OtterTest, run: OtterRun) -> Reason | None:
    check = run.checks[test.name]
    if reason := _about_the_cases(test, check, run):
        return reason._replace(text=f"{test.name}: a test {reason.text}.")
    if reason := _about_the_cells(test, check, run):
        opening = f"{test.name} fails, and may need what did not run here."
        return reason._replace(text=f"{opening} {reason.text}.")
    return None


def _about_the_cases(test: OtterTest, check: CheckRun, run: OtterRun) -> Reason | None:
    if check.stop:
        return _about_failure(Outcome(stop=check.stop), run) or _BROKE_DOWN
    if len(check.cases) != len(test.cases):
        return _BROKE_DOWN
    for case in check.cases:
        outcome = Outcome(error=case.error, text=case.text, name=case.missing)
        if reason := _about_failure(outcome, run):
            return reason
    return None


def _about_failure(outcome: Outcome, run: OtterRun) -> Reason | None:
    if outcome.stop in BROKEN_LIMITS:
        return Reason(Status.OVER_LIMIT, BROKEN_LIMITS[outcome.stop])
    if refusal := refusal_in(outcome):
        return Reason(Status.OVER_LIMIT, refusal)
    if outcome.error == "ModuleNotFoundError":
        return _about_module(outcome.name, run.notebook)
    return Reason(Status.PARTLY_RUN, LACKS[outcome.error]) if outcome.error in LACKS else None


def _about_module(module: str, notebook: NotebookCode) -> Reason:
    if any(module in one.usage.modules for _, one in notebook.statements):
        text = f"needs the module {module!r}, which the grader lacks"
        return Reason(Status.MISSING_MODULE, text, module)
    return Reason(Status.MISSING_MODULE, "needs a module that the grader lacks")


def _about_the_cells(test: OtterTest, check: CheckRun, run: OtterRun) -> Reason | None:
    notebook = run.notebook
    before = sorted(notebook.up_to_cell(check.cell))
    words = set(re.findall(r"\w+", test.code))
    errors = {case.error for case in check.cases} | {one.error for one in run.failures.values()}
    for at in before:
        statement, outcome = notebook.statement(at), run.failures.get(at, Outcome())
        if _needs_a_live_kernel(at, outcome, notebook):
            return Reason(
                Status.PARTLY_RUN, f"{notebook.quoted(at)} needs a live kernel or a shell"
            )
        reason = _about_failure(outcome, run)
        # A `try` may hide that a module is missing.
        if not reason and (absent := sorted(statement.usage.modules.intersection(run.absent))):
            reason = _about_module(absent[0], notebook)
        if not reason and _may_have_missed_a_file(at, run):
            reason = Reason(Status.PARTLY_RUN, "looks for a file that may not be here")
        if reason is None:
            continue
        # A step that was stopped may have done anything, and a library can add methods to another.
        is_unbounded = outcome.stop or (statement.usage.modules and "AttributeError" in errors)
        if is_unbounded or _may_reach(at, words, before, run):
            return reason._replace(text=f"{notebook.quoted(at)} {reason.text}")
    for cell, unreadable in notebook.unreadable.items():
        if unreadable.ours and cell <= check.cell:
            return Reason(Status.UNREAD_CODE, notebook.syntax_note(cell).rstrip("."))
    return None


def _may_have_missed_a_file(position: int, run: OtterRun) -> bool:
    """Whether it looks for a file in a way that raises no FileNotFoundError, perhaps in vain."""
    notebook, statement = run.notebook, run.notebook.statement(position)
    if statement.is_import or not known_safe.may_hide_a_missing_file(statement.usage):
        return False
    if position in run.failures or statement.usage.binds & run.undefined_names:
        return True
    # The path may be in a variable.
    setters = [at for name in statement.usage.reads for at in notebook.binders[name]]
    paths = (
        posixpath.normpath(node.value)
        for at in [position, *setters]
        for node in ast.walk(notebook.statement(at).tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    return not any(_is_among(path, run.files) for path in paths)


def _is_among(path: str, files: list[str]) -> bool:
    """`path` may be a file, a folder or a pattern."""
    return any(fnmatch.fnmatchcase(file, path) or file.startswith(f"{path}/") for file in files)


def _needs_a_live_kernel(position: int, outcome: Outcome, notebook: NotebookCode) -> bool:
    statement = notebook.statement(position)
    usage, tree = statement.usage, statement.tree
    history = [name for name in usage.reads if KERNELS_HISTORY.fullmatch(name)]
    # A command such as `!ls` is left out as harmless, which it is not if its output is kept.
    keeps_output = isinstance(tree, ast.Assign) and (
        bool(magic_call(tree.value)) or "get_ipython" in usage.reads
    )
    return (
        SHELL_COMMAND in usage.magics
        or (keeps_output and not usage.magics)
        or "subprocess" in usage.reads
        or Member("os", "system") in usage.members
        or (not outcome.returned and bool(usage.magics.difference(WRAPPING_MAGICS)))
        or not all(notebook.binders[name] for name in history)
    )


def _may_reach(lost: int, words: set[str], before: list[int], run: OtterRun) -> bool:
    """Whether any chain of shared variables leads from a lost statement to one of these words."""
    notebook = run.notebook
    libraries = notebook.aliases.keys() | known_safe.BUILTINS
    for_show = {
        name
        for name, path in notebook.aliases.items()
        if known_safe.package_of(path) in known_safe.DISPLAY_LIBRARIES
    }
    touched: set[str] = set()
    waiting, reached = set(before) - {lost}, {lost}
    while reached:
        for statement in map(notebook.statement, reached):
            usage = statement.usage
            if known_safe.is_wildcard(usage):
                return True
            only_draws = isinstance(statement.tree, ast.Expr) and usage.reads & touched & for_show
            if not only_draws:
                touched |= usage.binds | (usage.reads - libraries)
        skipped = {at for failed in reached for at in _skipped_after(failed, run)}
        reached = {at for at in waiting if notebook.statement(at).usage.reads & touched}
        reached |= skipped & waiting
        waiting -= reached
    return not touched.isdisjoint(words)


def _skipped_after(position: int, run: OtterRun) -> list[int]:
    """The rest of the cell, if this statement's error ended it."""
    if position not in run.failures or is_of_our_making(run.failures[position]):
        return []
    return [at for at in run.notebook.up_to_cell(run.notebook.cell_of(position)) if at > position]
