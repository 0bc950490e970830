"""Name the libraries that an Otter assignment needs and this machine lacks."""

import importlib.metadata
import importlib.util
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from autograder.otter_assignments.bundles import Bundle, modules_in
from autograder.otter_assignments.otter_keys import OtterTest
from autograder.records.work import Work
from autograder.wording import notice

_IMPORT = re.compile(r"^[ \t>.]*(?:from +(\w+)[\w.]* +import\b|import +(\w+))", re.MULTILINE)
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*($|[\[<>=!~@#])")
# Otter 5 lists these in every zip, for its own exports and plugins.
_OTTERS_OWN = frozenset({"gspread", "pypdf", "pypdf2"})
_NOT_TO_INSTALL = frozenset({"__main__", "google"})  # Only Colab has `google.colab`.


def about_missing_libraries(bundle: Bundle, tests: list[OtterTest], works: list[Work]) -> list[str]:
    """A zip lacks the handout, so what most of the `works` import counts as the handout's."""
    imported = _imported([test.code for test in tests], {})
    imported |= _imported([], bundle.files)
    if bundle.solution:
        works = [bundle.solution]
    counts = Counter(name for work in works for name in _imported_by(work))
    imported |= {name for name, count in counts.items() if 2 * count > len(works)}
    imported -= _importable_names(bundle.files) | _NOT_TO_INSTALL
    listed = {found[1].lower() for found in map(_REQUIREMENT.match, bundle.requirements) if found}
    missing = {name for name in imported if not importlib.util.find_spec(name)}
    missing |= {name for name in listed - _OTTERS_OWN if not _is_installed(name)}
    return notice(
        "Libraries that the assignment imports or lists, and that this machine lacks",
        sorted(missing),
        "Answers that need one are held. Install them with pip, and run the same command again.",
    )


def _imported_by(work: Work) -> set[str]:
    return _imported((cell.source for cell in work.cells if cell.kind == "code"), work.files)


def _imported(code: Iterable[str], files: Mapping[str, bytes]) -> set[str]:
    """The packages that the code and these files import, less the files themselves."""
    found = _IMPORT.findall("\n".join([*code, *modules_in(files)]))
    return {first or second for first, second in found} - _importable_names(files)


def _importable_names(files: Iterable[str]) -> set[str]:
    return {part.partition(".")[0] for name in files for part in PurePosixPath(name).parts}


def _is_installed(distribution: str) -> bool:
    return any(True for _ in importlib.metadata.distributions(name=distribution))
