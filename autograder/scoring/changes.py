"""List whose scores, totals and uploaded values have moved, after a run or an import of marks."""

from pathlib import Path

from autograder.files import replace_file
from autograder.records.grade_records import Grade
from autograder.scoring.grades import ClassGrades
from autograder.store.database import Scores
from autograder.wording import label, number

CHANGES_FILE = "changes.txt"
MOST_SHOWN = 15
NOT_IN_DOWNLOAD = "none (not in this download)"


def figures_of(graded: ClassGrades) -> Scores:
    """Each student's figures as text. Take them before a change, to give to `list_changes`."""
    figures = {grade.student: _figures(grade) for grade in graded.present}
    if graded.upload is not None or graded.upload_hold:
        for student, own in figures.items():
            own["uploaded value"] = _shown(graded.uploaded.get(student))
    return figures


def _figures(grade: Grade) -> dict[str, str]:
    figures = {name: _shown(score.score) for name, score in grade.scores.items()}
    figures["late penalty"] = f"{number(100 * grade.penalty)}%"
    figures["total"] = f"none ({grade.status})" if grade.total is None else number(grade.total)
    figures["out of"] = number(grade.possible)
    return figures


def _shown(score: float | None) -> str:
    return "none" if score is None else number(score)


def list_changes(before: Scores, graded: ClassGrades, folder: Path) -> list[str]:
    """Write all that moved since `before` to the folder, and give the lines to tell the TA."""
    names, now = {grade.student: grade.name for grade in graded.present}, figures_of(graded)
    now |= {student: {"total": NOT_IN_DOWNLOAD} for student in before if student not in now}
    moved = [
        f"{label(student, names.get(student, ''))!r}: {changes}"
        for student, figures in now.items()
        if (changes := _differences(before.get(student, {}), figures))
    ]
    replace_file(folder / CHANGES_FILE, "".join(f"{line}\n" for line in moved).encode())
    if not moved:
        return ["No score moved."]
    rest = f" (all are in {CHANGES_FILE})" if len(moved) > MOST_SHOWN else ""
    return [f"Scores moved for {len(moved)}{rest}:", *(f"  {line}" for line in moved[:MOST_SHOWN])]


def _differences(before: dict[str, str], now: dict[str, str]) -> str:
    names = [name for name in now if before.get(name, now[name]) != now[name]]
    return ", ".join(f"{name} {before[name]} -> {now[name]}" for name in names)
