"""Write similar.csv, and the page that shows each group's shared work."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from autograder.errors import UserError
from autograder.files import replace_file
from autograder.forks import meanwhile
from autograder.reports.filenames import page_names
from autograder.reports.stamps import is_current, stamp_of
from autograder.reports.templating import render
from autograder.scoring.grades import ClassGrades
from autograder.similarity.excerpts import group_view
from autograder.similarity.groups import SOLUTION, SimilarWork, find_similar
from autograder.similarity.passages import PassageCutter, Topics
from autograder.similarity.sources import Results, read_class, read_earlier, state_of
from autograder.store.database import Store
from autograder.store.saved_files import path_in
from autograder.tables.sheets import csv_text
from autograder.wording import notice, plural

PAGE, TABLE = "similar.html", "similar.csv"
MOST_SHOWN = 40


@contextlib.contextmanager
def writing_similar(store: Store, graded: ClassGrades) -> Iterator[list[str]]:
    """Search while the block runs. It gets a notice of each unusable path of --against."""
    page, table = store.folder / PAGE, store.folder / TABLE
    paths = [path_in(store.folder, saved) for saved in graded.settings.against]
    troubles = [f"{path.name} is no longer where it was" for path in paths if not path.exists()]
    paths = [path for path in paths if path.exists()]
    names = {grade.student: grade.name for grade in graded.present}
    compared = graded.works, graded.run.checks, graded.edition.questions, graded.settings.void
    stamp = stamp_of([compared, names, troubles, [state_of(path) for path in paths]])
    if is_current(page, stamp) and table.is_file():
        yield _notice(troubles)
        return
    earlier, unusable = _earlier_work(paths, store.folder, graded)
    notices, cutter = _notice(troubles + unusable), PassageCutter(graded.edition)
    students = read_class(store, cutter, graded.works, _results(graded))

    def search() -> None:
        found = find_similar(students, earlier, cutter.of_solution())
        replace_file(table, csv_text(_rows(found)).encode())
        shown = _page(found, graded, len(earlier), notices)
        # Without a stamp, a path that could not be read is tried again, and told of again.
        replace_file(page, shown if unusable else shown + stamp)

    with meanwhile(search):
        yield notices


def about_similar(folder: Path) -> list[str]:
    """A line for the TA, if `writing_similar` listed anyone."""
    pairs = len((folder / TABLE).read_bytes().splitlines()) - 1
    line = f"{PAGE} lists {plural(pairs, 'pair')} of work with something rare in common."
    return ["", f"{line} That changes no grade."] if pairs else []


def _notice(troubles: list[str]) -> list[str]:
    advice = "Give `--against none`, followed by --against with each path that you want."
    return notice("Earlier work that was not compared", troubles, advice)


def _earlier_work(
    paths: list[Path], own_folder: Path, graded: ClassGrades
) -> tuple[dict[str, Topics], list[str]]:
    earlier: dict[str, Topics] = {}
    troubles = []
    for path, label in zip(paths, _labels(paths), strict=True):
        if path == own_folder.resolve():
            troubles.append(f"{label} is this class's own folder")
            continue
        try:
            found = read_earlier(path, graded.edition)
        except (UserError, OSError):
            found = {}
        if not found:
            troubles.append(f"{label} has no work on this assignment that can be read")
        earlier |= {f"{label}/{student}": topics for student, topics in found.items()}
    return earlier, troubles


def _labels(paths: list[Path]) -> list[str]:
    """Each path's own name, after that of its folder where two have one name."""
    names = [path.name for path in paths]
    return [
        path.name if names.count(path.name) == 1 else f"{path.parent.name}/{path.name}"
        for path in paths
    ]


def _results(graded: ClassGrades) -> Results:
    return {
        grade.student: {name: one.result for name, one in grade.scores.items() if one.result}
        for grade in graded.present
    }


def _rows(found: SimilarWork) -> list[list[str]]:
    rows = [["student", "other", "evidence"]]
    for pair in (pair for group in found.groups for pair in group.pairs):
        rows.append([pair.student, pair.other, f"They share {'; '.join(pair.evidence)}."])
    return rows


def _page(found: SimilarWork, graded: ClassGrades, earlier: int, notices: list[str]) -> bytes:
    return render(
        "similar.html",
        graded=graded,
        groups=[group_view(group, graded.edition) for group in found.groups[:MOST_SHOWN]],
        not_shown=len(found.groups[MOST_SHOWN:]),
        widely_quoted=found.widely_quoted,
        earlier=earlier,
        solution=SOLUTION,
        notices=notices,
        by_student={grade.student: grade for grade in graded.present},
        pages=page_names(graded.students),
    ).encode()
