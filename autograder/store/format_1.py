"""Bring a gradebook of format 1 to the present format, inside the caller's transaction."""

import json
import re
from collections.abc import Container
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from autograder.edition import Edition, Handout, Question
from autograder.errors import UserError
from autograder.files import answer_digest, digest
from autograder.records.mark_records import Mark, MarkedOn, NotebookChoice
from autograder.records.results import Result
from autograder.records.runs import LastRun, SavedFile, Settings
from autograder.records.work import Contents, Hold, Student, Submission, UnusedFile, Work
from autograder.statuses import Status
from autograder.store.database import Store, pack
from autograder.store.rubrics import with_item_ids
from autograder.store.saved_files import path_from, save_file

_EXTENSIONS = re.compile(
    r"(?<=.)(\.(ipynb|py|zip|pdf|html?|docx?|rar|7z|tar|t?gz|bz2|xz|json|txt))+$", re.IGNORECASE
)
Json = dict[str, Any]
UNFINISHED = Contents(hold=Hold(Status.PENDING, "Grading did not finish."))


def migrate_from_1(store: Store) -> None:
    old = {
        name: store.rows(f"SELECT * FROM {name}") for name in ("facts", "works", "results", "marks")
    }
    facts = {name: store.decode(value, Any) for name, value in old["facts"]}
    for name in old:
        store.rows(f"DROP TABLE {name}")
    store.create_tables()
    if "paper" not in facts:
        return
    edition = _edition(facts)
    contents = {who: _contents(store, edition, work, cells) for who, _, work, cells in old["works"]}
    students = {
        one.student: Student(with_key(one), contents.get(one.student, UNFINISHED))
        for one in convert(facts["submissions"], list[Submission])
    }
    for student, file in facts["settings"]["choices"].items():
        if student in students:
            store.put_choice(student, NotebookChoice(file, students[student].submission.digest))
    works = {who: one.notebooks[0].digest for who, one in contents.items() if one.notebooks}
    results = {}
    for student, name, stamp, value in old["results"]:
        results[student, name] = result = convert(_known_hold(store.decode(value, Json)), Result)
        store.put_results(works.get(student, ""), {name: result}, {name: stamp.split()[-1]})
    questions = {question.name: question for question in edition.questions}
    for student, name, _, mark, scale in old["marks"]:
        migrated = _mark(
            store.decode(mark, Json),
            scale=store.decode(scale, Any) or [0.0],
            question=questions.get(name),
            result=results.get((student, name)),
            work=works.get(student, ""),
        )
        store.add_marks([_on_these_files(migrated, students.get(student))])
    unused = convert(facts["leftovers"], list[UnusedFile])
    run = LastRun(facts["lms"], list(students), unused, checks=facts["stamps"]["checks"])
    store.put_run(run, edition, _settings(store.folder, facts["settings"]), students.values())


def with_key(submission: Submission) -> Submission:
    """Work out the fields that format 1 did not store. Format 2 left them empty until a regrade."""
    if submission.key:
        return submission
    key = _EXTENSIONS.sub("", submission.student.rstrip("+").rpartition("/")[2])
    # An LMS gives a name, or at least never begins a file's name with the student's key.
    begins = any(part.startswith(key) for file in submission.files for part in file.split("/"))
    guessed = begins and not (submission.name or submission.members)
    if not guessed:
        return replace(submission, key=submission.student)
    item = re.search(rf"(^|.*?/){re.escape(key)}[^/]*", submission.files[0])
    return replace(submission, key=key, origin=item[0] if item else key, guessed=True)


def upgraded_ref(ref: str, marked: Container[str]) -> str:
    """The `ref` of a row of a marks file, in today's form. `marked` has the places with a mark.

    Format 1 gave marks no ids, so an unedited row is news only where the folder has no mark.
    """
    parts = ref.split("_")
    if len(parts) != 4:
        return ref
    return f"{ref}_{'' if parts[1] in marked else digest(ref)[:8]}_"


def _edition(facts: Json) -> Edition:
    paper = facts["paper"] | {"id": digest(facts["paper"]["cells"])[:12], "course": ""}
    edition = replace(
        convert(paper, Edition),
        keys={name: json.dumps(key) for name, key in json.loads(facts["keys"]).items()},
        hints={question["name"]: question["hints"] for question in paper["questions"]},
        history=[convert(paper, Handout)],
    )
    return replace(edition, questions=with_item_ids(edition.questions, []))


def _known_hold(record: Json) -> Json:
    """Some kinds of work that were held are now run, and their statuses have gone."""
    if record["hold"] and record["hold"]["status"] not in list(Status):
        record["hold"]["status"] = Status.NOT_RUN
    return record


def _contents(store: Store, edition: Edition, outline: bytes, cells: bytes) -> Contents:
    old = _known_hold(store.decode(outline, Json))
    if old["hold"]:
        return convert(old, Contents)
    work = convert(old | {"cells": store.decode(cells, Any), "editions": [edition.id]}, Work)
    return Contents([store.put_work(pack(work))], unused=old["unused"])


def _mark(
    old: Json, scale: list[float], question: Question | None, result: Result | None, work: str
) -> Mark:
    """Format 1 named rubric items by their places, and kept the points that they then had."""
    rubric = question.rubric if question else []
    fits = not old["items"] or scale[1:] == [item.points for item in rubric]
    basis = MarkedOn(old["answer"] if fits else "", scale[0], rubric=[item.id for item in rubric])
    if result and answer_digest(result.code, written=False) == old["answer"]:
        basis = replace(basis, work=work, credit=None if result.hold else result.credit)
    items = [rubric[place].id for place in old["items"] if place < len(rubric)]
    return convert(old | {"basis": basis, "items": items, "id": digest(old)[:8]}, Mark)


def _on_these_files(mark: Mark, student: Student | None) -> Mark:
    """An answer may now be read with more in it, such as its outputs. Its mark should stay."""
    for work in student.contents.notebooks if student else []:
        text = work.written.get(mark.question)
        if student and text and answer_digest(text) == mark.basis.answer:
            return replace(mark, basis=replace(mark.basis, work=student.digest_with(work)))
    return mark


def _settings(folder: Path, old: Json) -> Settings:
    files = {name: _saved(folder, old[name]) for name in ("gradebook", "extensions")}
    course = path_from(folder, Path(old["course"])) if old["course"] else b""
    return convert(old | files | {"course": course}, Settings)


def _saved(folder: Path, path: str) -> SavedFile | None:
    """Format 1 kept only the path, which leads nowhere once the folder has moved."""
    if not path:
        return None
    name = PureWindowsPath(path).name  # this reads either kind of slash
    for place in (Path(path), folder / name, folder.resolve().parent / name):
        if place.is_file():
            return save_file(folder, place)
    raise UserError(
        f"{folder} was graded with {path}, which is not here. Copy {name} into {folder}."
    )
