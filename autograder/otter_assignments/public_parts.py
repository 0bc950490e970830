"""Cut the hidden cases out of a test, and list the notebook's names that a test reads."""

import ast
import contextlib
import doctest
import re
from collections.abc import Iterator

from msgspec.structs import replace

from autograder.otter_assignments.otter_keys import OtterCase, OtterTest
from autograder.sandbox.planning.known_safe import BUILTINS
from autograder.sandbox.planning.statements import statements_in
from autograder.sandbox.planning.usage import Usage, usage_of

_FROM_ENV = re.compile(r"""\benv(?:\[|\.get\()["'](\w+)""")


def public_places(test: OtterTest) -> list[int]:
    """The places of the cases that `public_part` keeps."""
    return [place for place, case in enumerate(test.cases) if case.code and not case.hidden]


def public_part(test: OtterTest) -> OtterTest:
    """The test with nothing but its public cases and what those use."""
    cases = [test.cases[place] for place in public_places(test)]
    return replace(test, cases=cases, source=_source_of(cases, test) if test.source else "")


def _source_of(cases: list[OtterCase], test: OtterTest) -> str:
    functions = [statement for case in cases for statement in ast.parse(case.code).body]
    needed = set().union(*(usage_of(function).reads for function in functions))
    helpers: list[ast.stmt] = []
    for statement in reversed(ast.parse(test.source).body):
        usage = usage_of(statement)
        if "test_case" not in usage.reads and (usage.binds & needed or "*" in usage.words):
            helpers.insert(0, statement)
            needed |= usage.reads
    head = ["from otter.test_files import test_case", f"name = {test.name!r}"]
    marked = [f"@test_case()\n{case.code}" for case in cases]
    return "\n".join([*head, *map(ast.unparse, helpers), *marked])


def names_read(test: OtterTest) -> list[str]:
    found: set[str] = set()
    for case in test.cases:
        found |= _parameters(case.code) if test.source else _free_names(case.code)
    return sorted(found - BUILTINS)


def names_set(test: OtterTest) -> set[str]:
    """The variables that its doctests set. Otter forgets them when the case ends."""
    cases = [] if test.source else test.cases
    usages = (usage for case in cases for usage in _usages(case.code))
    return {name for usage in usages for name in usage.binds - usage.reads}


def _parameters(function: str) -> set[str]:
    """Otter passes a test function the variables that its parameters name, or all as `env`."""
    trees = [one for one in ast.parse(function).body if isinstance(one, ast.FunctionDef)]
    names = {parameter.arg for tree in trees for parameter in tree.args.args}
    return names.union(_FROM_ENV.findall(function)) - {"env"}


def _free_names(case: str) -> set[str]:
    read: set[str] = set()
    own: set[str] = set()
    for usage in _usages(case):
        own |= usage.binds - usage.reads
        read |= usage.reads - own
    return read


def _usages(case: str) -> Iterator[Usage]:
    with contextlib.suppress(ValueError):  # Running it will report a doctest that is malformed.
        for example in doctest.DocTestParser().get_examples(case):
            yield from (statement.usage for statement in statements_in(example.source))
