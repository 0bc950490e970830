"""Word the result of an Otter test, and pick the cells that are the answer to it."""

from collections.abc import Iterator
from textwrap import indent

from autograder.intake.otter_handouts import CHECK_CALL, names_set_in
from autograder.otter_assignments.otter_keys import CheckRun, OtterTest
from autograder.otter_assignments.otter_runs import OtterNotebook, OtterRun
from autograder.otter_assignments.public_parts import public_places
from autograder.sandbox.planning.statements import statements_in
from autograder.wording import plural

MOST_CASES = 3
MOST_NOTES = 2


def answer_cells(notebook: OtterNotebook, check: CheckRun, names: list[str]) -> list[int]:
    """The code since the check before, from where it first sets a name that the tests read."""
    cells = {
        number: source
        for number, source in notebook.code.cells.items()
        if number <= check.cell and source.strip()
    }
    checks = [at for at in cells if CHECK_CALL.search(cells[at])]
    given = ("lesson", "prompt")
    own = [at for at in cells if notebook.work.cells[at - 1].given not in given]
    setting = [at for at in own if not _names_assigned(cells[at]).isdisjoint(names)]
    if check.at_end:
        return setting
    ends = [*checks, *(after for after, _ in notebook.directives.checks)]
    start = max((at for at in ends if at < check.cell), default=0)
    since = [at for at in own if at > start and (at in setting or at not in checks)]
    first = min((at for at in since if at in setting), default=0)
    return [at for at in since if at >= first] or setting


def _names_assigned(source: str) -> set[str]:
    """The names that a cell sets, other than by importing, even if it is not valid Python."""
    statements = (one for one in statements_in(source) if not one.is_import)
    return names_set_in(source).union(*(statement.usage.binds for statement in statements))


def summary(test: OtterTest, passed: list[bool]) -> str:
    if all(passed):
        praise = [case.success_message for case in test.cases if not case.hidden]
        return "\n".join([f"{test.name}: all tests passed.", *dict.fromkeys(filter(None, praise))])
    return f"{test.name}: {sum(passed)} of {plural(len(passed), 'test')} passed."


def credit_rule(test: OtterTest) -> str:
    if test.all_or_nothing:
        return "This question gives its points only if every test passes."
    return "Each test that passed gives its own points."


def about_public_cases(test: OtterTest, passed: list[bool], public: OtterRun | None) -> list[str]:
    """`public` is a run that had no hidden case in it."""
    check = public.checks.get(test.name) if public else None
    runs = dict(zip(public_places(test), check.cases if check else [], strict=False))
    parts = []
    for place, case in enumerate(test.cases):
        if not (passed[place] or case.hidden):
            shown = runs[place].shown if place in runs else ""
            heading = f"Public test {place + 1} failed. {case.failure_message}".strip()
            parts.append(f"{heading}\n{indent(shown, '  ')}".strip())
    if rest := len(parts[MOST_CASES:]):
        return [*parts[:MOST_CASES], f"{plural(rest, 'more public test')} failed."]
    return parts


def about_hidden_cases(test: OtterTest, passed: list[bool], show_hidden: bool) -> list[str]:
    """With Otter's `show_hidden`, the author's own message for a failure is shown, and no more."""
    lines = [
        f"Hidden test {place + 1} failed. {case.failure_message if show_hidden else ''}".strip()
        for place, case in enumerate(test.cases)
        if case.hidden and not passed[place]
    ]
    return ["\n".join(lines)] if lines else []


def for_markers(test: OtterTest, check: CheckRun) -> str:
    """What each failed case ran and got. It gives hidden cases away, so no student may see it."""
    parts = [
        f"{'Hidden' if case.hidden else 'Public'} test {place + 1}\n"
        + indent(run.shown or case.code, "  ")
        for place, (case, run) in enumerate(zip(test.cases, check.cases, strict=False))
        if not run.passed
    ]
    return "\n\n".join(parts)


def about_errors(
    test: OtterTest, cells: list[int], public: OtterRun | None, notebook: OtterNotebook
) -> list[str]:
    """The errors in the answer's own cells, after those that left it without a variable."""
    earlier = _cells_that_left_names_unset(test, cells, public) if public else []
    causes = list(_errors(earlier, public, notebook))
    return causes[:MOST_NOTES] + list(_errors(cells, public, notebook))[:MOST_NOTES]


def _cells_that_left_names_unset(test: OtterTest, own: list[int], public: OtterRun) -> list[int]:
    """Follow each NameError up the notebook, to the cells that should have set the name."""
    code, check = public.notebook, public.checks.get(test.name)
    if check is None:
        return []
    missed = {case.missing for case in check.cases if case.error == "NameError"}
    found = []
    for cell in sorted((at for at in code.cells if at <= check.cell), reverse=True):
        if cell not in own:
            if not missed or missed.isdisjoint(names_assigned_or_imported(code.cells[cell])):
                continue
            found.append(cell)
        failures = (one for at, one in public.failures.items() if code.cell_of(at) == cell)
        missed |= {one.name for one in failures if one.error == "NameError"}
    return found[::-1]


def names_assigned_or_imported(source: str) -> set[str]:
    return names_set_in(source).union(*(one.usage.binds for one in statements_in(source)))


def _errors(cells: list[int], public: OtterRun | None, notebook: OtterNotebook) -> Iterator[str]:
    code = notebook.code
    for cell in cells:
        if cell in code.unreadable:
            yield code.syntax_note(cell)
    for at, outcome in public.failures.items() if public else ():
        if code.cell_of(at) in cells and outcome.error:
            yield f"{code.quoted(at)} raised {outcome.error}: {outcome.text.rstrip('.')}."
