"""Write grades.csv, results.json and history.csv."""

from pathlib import Path

import msgspec

from autograder.files import replace_file
from autograder.records.grade_records import Grade, Score
from autograder.records.mark_records import WHOLE_NAME, Mark
from autograder.reports.feedback.content import message_of
from autograder.scoring.grades import ClassGrades
from autograder.scoring.merging import finished_marks
from autograder.store.rubrics import every_item
from autograder.tables.sheets import csv_text

Rows = list[list[str | float | None]]


def write_exports(folder: Path, graded: ClassGrades, marks: list[Mark]) -> None:
    results = msgspec.json.encode([_student(grade) for grade in graded.grades])
    files = {
        "grades.csv": csv_text(_grades(graded)).encode(),
        "results.json": msgspec.json.format(results) + b"\n",
    }
    if history := finished_marks(marks):
        files["history.csv"] = csv_text(_history(graded, history)).encode("utf-8-sig")
    for name, content in files.items():
        replace_file(folder / name, content)


def _grades(graded: ClassGrades) -> Rows:
    late = ["raw", "days_late", "penalty"] if graded.settings.has_late_policy else []
    rows: Rows = [["student", "status", "total", *(q.name for q in graded.questions), *late]]
    for one in graded.grades:
        scores = [score.score for score in one.scores.values()]
        lateness = [one.raw, one.days_late, one.penalty] if late else []
        rows.append([one.student, one.status.value, one.total, *scores, *lateness])
    return rows


def _history(graded: ClassGrades, history: list[Mark]) -> Rows:
    texts = {(q.name, item.id): item.text for q in graded.questions for item in every_item(q)}
    about_mark = ["time", "marker", "score", "items", "comment", "reason", "taken_by"]
    rows: Rows = [["student", "question", *about_mark]]
    for mark in sorted(history, key=lambda mark: (mark.student, mark.question)):
        items = " | ".join(texts.get((mark.question, item), "(removed)") for item in mark.items)
        what = mark.student, mark.question or WHOLE_NAME, mark.time, mark.marker
        rows.append([*what, mark.score, items, mark.comment, mark.reason, mark.taken_by])
    return rows


def _student(grade: Grade) -> dict[str, object]:
    return {
        "student": grade.student,
        "name": grade.name,
        "status": grade.status,
        "reason": grade.reason,
        "total": grade.total,
        "possible": grade.possible,
        "raw": grade.raw,
        "days_late": grade.days_late,
        "penalty": grade.penalty,
        "comment": _comment(grade.whole),
        "questions": {name: _question(score) for name, score in grade.scores.items()},
    }


def _comment(score: Score | None) -> str:
    return score.counted_mark.comment if score and score.counted_mark else ""


def _question(score: Score) -> dict[str, object]:
    result = score.result
    return {
        "score": score.score,
        "possible": score.possible,
        "mistake": result.mistake if result and not result.hold else None,
        "message": message_of(score),
        "comment": _comment(score),
    }
