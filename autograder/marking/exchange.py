"""Take back the marks files and packets that markers return, and say what came of them."""

from collections.abc import Iterator
from pathlib import Path

from autograder.errors import UserError
from autograder.marking.marks_reader import read_marks_file
from autograder.marking.marks_rows import dispute_in_words
from autograder.marking.packets.returned import read_returned
from autograder.marking.saving import Changes, Saved, save_changes
from autograder.records.grade_records import Score
from autograder.records.mark_records import WHOLE_NAME, Mark, RubricEdit
from autograder.reports.publish import publish
from autograder.reports.upload_file import record_earlier_upload
from autograder.scoring.changes import figures_of, list_changes
from autograder.scoring.grades import ClassGrades, read_grades, scores_of
from autograder.store.database import Store
from autograder.wording import harmless, notice, number, plural


def import_files(store: Store, files: list[Path]) -> Iterator[str]:
    """Each file is saved whole or, if any row of it is bad, not at all."""
    record_earlier_upload(store)
    before, taken_in, refusal = figures_of(read_grades(store)), [], None
    try:
        for file in files:
            with store.transaction():
                graded = read_grades(store)
                changes, warnings = _read(file, store, graded)
                saved = save_changes(store, graded, changes)
            taken_in.append(saved)
            yield f"Saved {plural(len(saved.marks), 'mark')} from {file.name}."
            yield from [*warnings, *_about_rubrics(saved)]
    except UserError as error:  # the files before a bad one are in, so what they did is told too
        refusal = error
    finally:
        graded = publish(store)
    if any(saved.marks or saved.items for saved in taken_in):
        yield from _about_uncounted(graded, [mark for saved in taken_in for mark in saved.marks])
        yield from list_changes(before, graded, store.folder)
    yield from map(harmless, graded.about_upload)
    if refusal:
        raise refusal


def _read(file: Path, store: Store, graded: ClassGrades) -> tuple[Changes, list[str]]:
    if file.suffix.lower() in (".json", ".html") and file.is_file():
        return read_returned(file, store, graded)
    return read_marks_file(file, store, graded)


def _about_rubrics(saved: Saved) -> list[str]:
    refused = "Rubric edits not saved, as somebody else changed the same item"
    advice = "Look at the rubric in `autograder review`."
    return [
        *notice("Rubric edits saved", list(map(_edit_in_words, saved.items)), whole=True),
        *notice(refused, list(map(_edit_in_words, saved.refused_items)), advice, whole=True),
    ]


def _edit_in_words(edit: RubricEdit) -> str:
    item = f"{edit.item.text!r} of {edit.question}"
    if edit.kind != "change":
        return f"{item} is removed"
    return f"{item} is {'now' if edit.seen else 'new, and'} worth {number(edit.item.points)}"


def _about_uncounted(graded: ClassGrades, marks: list[Mark]) -> list[str]:
    """A notice for each reason why marks that were just saved give no score."""
    scores = {(one.student, name): s for one in graded.present for name, s in scores_of(one)}
    reasons: dict[str, dict[str, None]] = {}
    for mark in marks:
        score = scores.get(mark.place)
        if reason := _why_uncounted(mark, score):
            place = f"{mark.student} on {mark.question or WHOLE_NAME}"
            if score and score.disputed:
                place += f" ({dispute_in_words(score)})"
            reasons.setdefault(reason, {})[place] = None
    advice = "See these in `autograder review`."
    return [
        line
        for reason, places in reasons.items()
        for line in notice(reason, list(places), advice, whole=True)
    ]


def _why_uncounted(mark: Mark, score: Score | None) -> str:
    if score is None:
        return "Kept, but not counted, as the student or the question is not being graded"
    uncounted = list(score.rivals)
    if score.mark and (score.stale or score.disputed):
        uncounted.append(score.mark)
    if mark.id not in [one.id for one in uncounted]:
        return ""
    if mark.basis.answer != score.basis.answer and mark.basis.work != score.basis.work:
        return "Kept, but not counted, as the answer has changed"
    if score.disputed:
        return "Conflicts, which give no total until somebody takes one of the marks"
    return "Kept, but not counted, as the rubric or the points have changed"
