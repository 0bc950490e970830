"""Bring every output file of a folder up to date with its store."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from autograder.files import replace_file
from autograder.forks import forked_map, meanwhile
from autograder.lms.systems import feedback_name, takes_feedback
from autograder.records.grade_records import Problem
from autograder.reports.exports import write_exports
from autograder.reports.feedback import feedback_zip
from autograder.reports.feedback.content import Feedback, class_feedback
from autograder.reports.filenames import page_names
from autograder.reports.report import write_report
from autograder.reports.similar import writing_similar
from autograder.reports.stamps import is_current, remove_if_ours, stamp_of
from autograder.reports.templating import render
from autograder.reports.upload_file import NO_ANSWER, Answer, update_upload
from autograder.scoring.grades import ClassGrades
from autograder.store.database import Store
from autograder.wording import label, notice

PAGES_A_FORK = 100  # A page is drawn in a tenth of the time that a notebook is read in.


def publish(store: Store, answer: Answer = NO_ANSWER) -> ClassGrades:
    """Write every output file. The store's lock admits one publisher."""
    with store.transaction():
        graded = update_upload(store, answer)
        with writing_similar(store, graded) as about_similar:
            graded = _with_notices(graded, about_similar)
            _write_others(store, graded)
    return graded


def _write_others(store: Store, graded: ClassGrades) -> None:
    folder, names = store.folder / "feedback", page_names(graded.students)
    marks = store.mark_history()

    def write_for_staff() -> None:
        write_exports(store.folder, graded, marks)
        write_report(store.folder / "report.html", graded, names)

    with meanwhile(write_for_staff):
        pages = {
            student: (feedback, folder / names[student])
            for student, feedback in class_feedback(graded).items()
        }
        _write_pages(store, folder, {path: feedback for feedback, path in pages.values()})
        in_zip, withheld = _names_in_zip(graded), {one.student for one in graded.differing}
        entries = {name: pages[who] for who, name in in_zip.items() if name and who not in withheld}
        feedback_zip.write_zip(store.folder, entries)


def _write_pages(store: Store, folder: Path, pages: Mapping[Path, Feedback]) -> None:
    folder.mkdir(exist_ok=True)
    # Old pages go first: where letter case does not count, one may be a new page's namesake.
    for path in set(folder.glob("*.html")) - pages.keys():
        remove_if_ours(path)
    stamps = {path: stamp_of(feedback) for path, feedback in pages.items()}
    outdated = [path for path, stamp in stamps.items() if not is_current(path, stamp)]
    if not outdated:
        return
    from autograder.reports.prose import with_pictures  # slow to import

    def draw(path: Path) -> str:
        return render("feedback.html", feedback=pages[path])

    # The forks inherit the template and the prompts that the first page has drawn.
    drawn = itertools.chain([draw(outdated[0])], forked_map(draw, outdated[1:], PAGES_A_FORK))
    # A fork may not read the store, so the pictures are put in here.
    for path, page in zip(outdated, drawn, strict=True):
        replace_file(path, with_pictures(page, store.picture).encode() + stamps[path])


def _names_in_zip(graded: ClassGrades) -> dict[str, str | None]:
    """An upload reaches everyone in the zip, so it holds only those whose grade is final."""
    if graded.upload_hold:  # Its pages could show totals that the LMS is never given.
        return {}
    finished = [grade.student for grade in graded.present if grade.total is not None]
    files = {student: work.file for student, work in graded.works.items()}
    return {
        who: feedback_name(graded.run.lms, graded.students[who].submission, files.get(who, ""))
        for who in finished
        if takes_feedback(graded.run.lms) and not graded.run.lms_class
    }


def _with_notices(graded: ClassGrades, about_similar: list[str]) -> ClassGrades:
    """Add those about the output files themselves."""

    def named(students: list[str]) -> list[str]:
        return [label(who, graded.students[who].submission.name) for who in students]

    in_zip, lead = _names_in_zip(graded), f"Not in {feedback_zip.FILE_NAME}"
    students = [who for who, name in in_zip.items() if name is None]
    cause = f"{lead}, as feedback cannot take the place of their file"
    advice = "Send the page from feedback/ yourself."
    differing = {one.student for one in graded.differing}
    withheld = notice(
        f"{lead}, as the page has our total and somebody else has changed the grade",
        named([who for who, name in in_zip.items() if name and who in differing]),
        "It is added once an export shows our grade.",
        whole=True,
    )
    return replace(
        graded,
        notices=graded.notices + withheld + notice(cause, named(students), advice) + about_similar,
        about_upload=graded.about_upload + withheld,
        problems=graded.problems + [Problem(who, f"{cause}.", advice) for who in students],
    )
