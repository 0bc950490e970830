"""Find why an answer that failed may be right all the same, so that a person must look.

A reason may quote statements and public calls. Those ran before any hidden call that they could
know of. From a hidden call it takes nothing that is not in the notebook's own text.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.checking.calling.call_plan import Attempt
from autograder.checking.judging.verdict import judge
from autograder.checking.witness import vouches_for
from autograder.grading.running.evidence import Evidence, unreadable_with
from autograder.records.work import Work
from autograder.sandbox.failures import KERNELS_HISTORY, LACKS, refusal_in
from autograder.sandbox.magics import SHELL_COMMAND, WRAPPING_MAGICS
from autograder.sandbox.planning.known_safe import (
    HARMLESS_LIBRARIES,
    may_hide_a_missing_file,
    package_of,
)
from autograder.sandbox.planning.notebook_code import Selection
from autograder.statuses import Status


class Doubt(NamedTuple):
    status: Status
    reason: str
    module: str = ""  # the one to install


def doubt_about(evidence: Evidence, work: Work) -> Doubt | None:
    """The first reason not to trust this failure."""
    suspects = _suspects(evidence)
    doubts = [
        *(_about_module(evidence, work, one) for one in _missing_modules(evidence, suspects)),
        *_about_statements(evidence, suspects),
        *_about_calls(evidence),
        *_about_unreadable_cells(evidence, suspects),
        *_about_a_variable(evidence),
    ]
    return next(iter(doubts), None)


def _suspects(evidence: Evidence) -> Selection:
    """The statements that could be why the answer fails, if they did not run as in a kernel."""
    # Even the arguments of a self-contained answer can be given methods by another library.
    lacks_a_method = any(one.error == "AttributeError" for one in evidence.attempt.outcomes)
    if evidence.run.faithful and (lacks_a_method or not evidence.needs.is_self_contained):
        return evidence.run.selection
    return evidence.needs.statements


def _missing_modules(evidence: Evidence, suspects: Selection) -> list[str]:
    notebook = evidence.notebook
    suspects = Selection(at for at in suspects if not _is_only_for_show(evidence, at))
    imported = set().union(*(notebook.statement(at).usage.modules for at in suspects))
    modules = [module for module in evidence.report.absent if module in imported]
    failures = evidence.failures(suspects).values()
    modules += [outcome.name for outcome in failures if outcome.error == "ModuleNotFoundError"]
    for call, outcome in zip(evidence.key.plan.calls, evidence.attempt.outcomes, strict=False):
        if outcome.error == "ModuleNotFoundError":
            is_secret = call.hidden and outcome.name not in imported
            modules.append("that a hidden case asks for" if is_secret else outcome.name)
    # The grader itself is hidden on purpose: looking for it is not a need.
    return [module[:100] for module in modules if module and package_of(module) != "autograder"]


def _is_only_for_show(evidence: Evidence, position: int) -> bool:
    """Whether it imports a library such as seaborn, whose absence changes no variable."""
    notebook, statement = evidence.notebook, evidence.notebook.statement(position)
    if position in evidence.needs.statements or not statement.is_import:
        return False
    users = (one for _, one in notebook.statements if one.usage.reads & statement.usage.binds)
    return (
        all(package_of(module) in HARMLESS_LIBRARIES for module in statement.usage.modules)
        and position not in notebook.wildcards | notebook.patches
        and all(isinstance(user.tree, ast.Expr) for user in users)
    )


def _about_module(evidence: Evidence, work: Work, module: str) -> Doubt:
    name, wanted = evidence.key.plan.name, module.rpartition(".")[2]
    verb = "needs" if _needs_module(evidence, module) else "may need"
    for file in work.files:
        if PurePosixPath(file).stem == wanted and file.endswith((".py", ".ipynb")):
            reason = f"{name} {verb} {file}, which was handed in, but which `import` cannot find."
            return Doubt(Status.PARTLY_RUN, reason)
    reason = f"{name} {verb} the module {module!r}, which the grader lacks."
    return Doubt(Status.MISSING_MODULE, reason, module)


def _needs_module(evidence: Evidence, module: str) -> bool:
    statements = map(evidence.notebook.statement, evidence.needs.statements)
    return any(module in statement.usage.modules for statement in statements)


def _about_statements(evidence: Evidence, suspects: Selection) -> Iterator[Doubt]:
    name, notebook = evidence.key.plan.name, evidence.notebook
    for at, outcome in evidence.failures(suspects).items():
        note, magics = evidence.failure_note(at), notebook.statement(at).usage.magics
        if outcome.stop or refusal_in(outcome):
            reason = f"{name} may need a statement that the sandbox stopped. {note}"
            yield Doubt(Status.OVER_LIMIT, reason)
        elif outcome.error in LACKS or magics.difference(WRAPPING_MAGICS):
            reason = f"{name} may need a statement that could not run here. {note}"
            yield Doubt(Status.PARTLY_RUN, reason)
    for at in sorted(suspects):
        usage = notebook.statement(at).usage
        history = [n for n in usage.reads if KERNELS_HISTORY.fullmatch(n)]
        if SHELL_COMMAND in usage.magics or not all(notebook.binders[n] for n in history):
            reason = f"{name} may need what only a live kernel can do: {notebook.quoted(at)}."
            yield Doubt(Status.PARTLY_RUN, reason)
        if _may_have_missed_a_file(evidence, at):
            reason = f"{name} may need a file that is not here: {notebook.quoted(at)}."
            yield Doubt(Status.PARTLY_RUN, reason)


def _may_have_missed_a_file(evidence: Evidence, position: int) -> bool:
    statement = evidence.notebook.statement(position)
    if evidence.notebook.repeats_the_setup(statement) or statement.is_import:
        return False
    quoted = (f"{mark}{file}{mark}" for file in evidence.files for mark in "'\"")
    return may_hide_a_missing_file(statement.usage) and not any(q in statement.text for q in quoted)


def _about_calls(evidence: Evidence) -> Iterator[Doubt]:
    name = evidence.key.plan.name
    for outcome in evidence.attempt.outcomes:
        where = f" ({outcome.line})" if outcome.line else ""
        if refusal := refusal_in(outcome):
            yield Doubt(Status.OVER_LIMIT, f"{name} {refusal}{where}.")
        elif outcome.error in LACKS:
            yield Doubt(Status.PARTLY_RUN, f"{name} {LACKS[outcome.error]}{where}.")


def _about_unreadable_cells(evidence: Evidence, suspects: Selection) -> Iterator[Doubt]:
    name, unreadable = evidence.key.plan.name, evidence.notebook.unreadable
    is_narrow = suspects is evidence.needs.statements
    for cell in evidence.relevant_unreadable() if is_narrow else unreadable:
        if unreadable[cell].ours:
            note = evidence.notebook.syntax_note(cell)
            reason = f"{name} may need a cell that this Python cannot read. {note}"
            yield Doubt(Status.UNREAD_CODE, reason)


def _about_a_variable(evidence: Evidence) -> Iterator[Doubt]:
    """A choice or a number may be plain to a reader, though the line that sets it does not run."""
    if not evidence.key.plan.reads_variables:
        return
    notes = [evidence.notebook.syntax_note(cell) for cell in evidence.relevant_unreadable()]
    notes += [evidence.failure_note(at) for at in evidence.failures(evidence.needs.statements)]
    for note in notes:
        reason = f"{evidence.key.plan.name}: a line that it needs did not run. {note}"
        yield Doubt(Status.UNCLEAR_ANSWER, reason)


def doubt_about_a_right_variable(evidence: Evidence) -> Doubt | None:
    """Its right value may be left over from before a last assignment that did not run."""
    name, notebook = evidence.key.plan.name, evidence.notebook
    if not evidence.key.plan.reads_variables:
        return None
    last = Selection(at for at in notebook.assignments(name) if at >= (notebook.place(name) or 0))
    notes = [notebook.syntax_note(cell) for cell in unreadable_with(name, notebook)]
    notes += [evidence.failure_note(at) for at in evidence.failures(last)]
    if not notes:
        return None
    return Doubt(
        Status.UNCLEAR_ANSWER, f"{name}: a later line that sets it did not run. {notes[0]}"
    )


def doubt_from_witness(evidence: Evidence, work: Work) -> Doubt | None:
    """Whether this same code passed, in the student's own check, the cases that it fails here."""
    key, name = evidence.key, evidence.key.plan.name
    witnesses = [one for one in work.witnesses if one.startswith(f"{name} ")]
    if not witnesses or key.plan.reads_variables:
        return None
    public = key.public()
    if judge(public, _first_calls(evidence.attempt, len(public.plan.calls))).credit == 1:
        return None
    trees = evidence.notebook.trees_by_name()
    if not any(vouches_for(witness, key, trees) for witness in witnesses):
        return None
    reason = f"{name} passed the check in the notebook, and fails the same cases in the grader."
    return Doubt(Status.PASSED_OWN_CHECK, reason)


def _first_calls(attempt: Attempt, count: int) -> Attempt:
    helped = attempt.helped and _first_calls(attempt.helped, count)
    return replace(attempt, outcomes=attempt.outcomes[:count], helped=helped)
