"""The class report: one offline page."""

from pathlib import Path

from autograder.files import replace_file
from autograder.reports import statistics
from autograder.reports.attention import attention_for
from autograder.reports.prompts import shown_prompt
from autograder.reports.stamps import is_current, stamp_of
from autograder.reports.templating import render
from autograder.scoring.grades import ClassGrades
from autograder.similarity.excerpts import without_given_docstrings
from autograder.statuses import Status
from autograder.wording import source_name


def write_report(path: Path, graded: ClassGrades, pages: dict[str, str]) -> None:
    """`pages` names each student's feedback page."""
    source = source_name(graded.run.lms, bool(graded.run.lms_class))
    about = graded.edition.title, graded.edition.hints, graded.questions, source
    unused = _unused_files(graded)
    stamp = stamp_of([about, graded.grades, graded.notices, graded.problems, unused, pages])
    if is_current(path, stamp):
        return
    clusters = statistics.clusters(graded)
    page = render(
        "report.html",
        graded=graded,
        source=source,
        by_student={grade.student: grade for grade in graded.grades},
        pages=pages,
        spread=statistics.spread(graded),
        tallies=[statistics.tally(graded, q) for q in graded.questions if q.points],
        shown_prompt=shown_prompt,
        named=[cluster for cluster in clusters if cluster.sample.mistake],
        unnamed=[cluster for cluster in clusters if not cluster.sample.mistake],
        finished=statistics.with_status(graded, Status.GRADED),
        unmarked=statistics.with_status(graded, Status.UNMARKED),
        absent=statistics.with_status(graded, Status.ABSENT),
        attention=attention_for(graded),
        unused=unused,
        without_given_docstrings=without_given_docstrings,
    )
    replace_file(path, page.encode() + stamp)


def _unused_files(graded: ClassGrades) -> list[tuple[str, str]]:
    strays = sorted(graded.run.unused, key=lambda unused: unused.superseded)
    beside_work = [item for one in graded.students.values() for item in one.contents.unused.items()]
    return [(unused.file, unused.reason) for unused in strays] + beside_work
