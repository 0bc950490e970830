"""For each status, do as the report says, and the student gets a total. The class is made up."""

import json
import struct

import pytest
from msgspec.structs import replace

from autograder.files import write_tree, zip_bytes
from autograder.records.work import Hold
from autograder.reports.attention import attention_for
from autograder.scoring.grades import read_grades
from autograder.statuses import Status
from autograder.store.opening import open_store
from tests import toy
from tests.journeys.steps import edit_marks, mark, run
from tests.lms import exports


def own(status, **answers):
    return toy.solved(**{"powers": f"{toy.POWERS}\nlabel = {status!r}"} | answers)


def locked():
    data = bytearray(zip_bytes({"hw.ipynb": toy.solved()}))
    struct.pack_into("<H", data, data.index(b"PK\x01\x02") + 8, 1)
    return bytes(data)


def only(*sources):
    return json.dumps({"cells": [toy.cell(source) for source in sources]}).encode()


def of_an_unknown_edition():
    notebook = json.loads(toy.solved())
    notebook["metadata"]["autograder"]["edition"] = "0123456789ab"
    return json.dumps(notebook).encode()


def blend_that(line):
    return f"def blend(a, b, t):\n    {line}"


# What was handed in, for the statuses whose step is to get a notebook and give it with --replace.
REPLACED = {
    "other_assignment": {"hw.ipynb": only("def mean_and_range(x):\n    return x")},
    "unrelated": {"hw.ipynb": only("x = 1")},
    "no_notebook": {"hw.docx": b"PK\x03\x04"},
    "empty": {"hw.ipynb": b""},
    "pdf": {"hw.pdf": b"%PDF-1.7"},
    "web_page": {"hw.html": b"<html>"},
    "damaged": {"hw.ipynb": toy.solved()[:-50]},
    "encrypted": {"hw.zip": locked()},
    "archive": {"hw.rar": b"Rar!\x1a\x07"},
    "unreadable": {"hw.ipynb": b"becomes a link"},
    "too_large": {"hw.ipynb": only(*[""] * 5001)},
}
# The same, for those whose step is to score the answer to `blend`.
SCORED = {
    "missing_module": {"hw.ipynb": own(1, blend="from absent import blend")},
    "unread_file": {"hw.ipynb": own(2, blend=blend_that("...")), "blend.txt": toy.BLEND.encode()},
    "over_limit": {"hw.ipynb": own(3, blend=blend_that("raise PermissionError"))},
    "unread_code": {"hw.ipynb": own(11, blend=f"{toy.BLEND}\n#{'-' * 1_000_000}")},
    "partly_run": {"hw.ipynb": own(4, blend=blend_that("return open('mine.txt')"))},
    "not_in_code": {"hw.ipynb": toy.solved(toy.cell(toy.BLEND, "markdown"), blend="")},
}
# The toy course cannot cause these at will, so their results are put into the store.
PLANTED = ("passed_own_check", "unclear_answer", "not_run", "pending")
OTHERS = {
    "unmarked": {"hw.ipynb": own(5, why_convex="It is an average.")},
    "stale": {"hw.ipynb": own(6, blend="from absent import blend")},
    "disputed": {"hw.ipynb": own(7, why_convex="Two people marked this.")},
    "ambiguous": {"hw.ipynb": own(8)},
    "several_notebooks": {"hw.ipynb": own(9), "hw_2.ipynb": own(10)},
    "other_edition": {"hw.ipynb": of_an_unknown_edition()},
}
FILES = REPLACED | SCORED | {status: {"hw.ipynb": own(status)} for status in PLANTED} | OTHERS
IDS = {status: str(40100 + number) for number, status in enumerate(FILES)}


def test_every_status_is_tried():
    # Only a Moodle worksheet gives these, and the tests that have one try them.
    elsewhere = {"draft", "not_downloaded", "unclear_time", "unclear_replacement"}
    assert {status.value for status in Status} - FILES.keys() == {"graded", "absent", *elsewhere}


def path_of(layout, status, file):
    student, number = IDS[status], list(FILES[status]).index(file)
    return f"s_{student}_9{student}{number}_{file}" if layout == "canvas" else f"{student}/{file}"


def plant(folder):
    with open_store(folder) as store:
        graded, results = read_grades(store), store.results()
        for status in PLANTED:
            work = graded.works[IDS[status]].digest
            stamp, result = results[work, "blend"]
            held = replace(result, credit=0, hold=Hold(Status(status), "Planted."))
            store.put_results(
                work, {"blend": held}, {"blend": "" if status == "pending" else stamp}
            )


def printed_steps(folder):
    """Each student's status, and all that the report tells the TA to do about them."""
    with open_store(folder) as store:
        graded = read_grades(store)
    problems = attention_for(graded).blocking
    statuses = {grade.student: grade.status for grade in graded.grades}
    steps = {who: " ".join(f"{p.what} {p.next_step}" for p in own) for who, own in problems.items()}
    return statuses, steps


@pytest.mark.parametrize("layout", ["canvas", "plain"])
def test_each_next_step_ends_with_a_total(tmp_path, monkeypatch, layout):
    monkeypatch.chdir(tmp_path)
    out, download = tmp_path / "out", tmp_path / "dl"

    def grade(*options):
        run("grade", "lines", download, "-o", out, "--course", toy.TOY, *options)

    for status, files in FILES.items():
        write_tree(download, {path_of(layout, status, file): x for file, x in files.items()})
    people = [exports.Student("S", "", f"login{who}", int(who)) for who in IDS.values()]
    extra = f"login{IDS['ambiguous']}"
    write_tree(download, {f"{extra}.ipynb": toy.solved()})
    sent = own("sent", why_convex="An average.")
    write_tree(tmp_path, {"book.csv": exports.canvas_export(people), "sent.ipynb": sent})
    link = download / path_of(layout, "unreadable", "hw.ipynb")
    link.unlink()
    link.symlink_to(tmp_path / "sent.ipynb")
    grade("--gradebook", "book.csv")
    for name, score in (("ann.csv", 1), ("bo.csv", 2)):
        run("marks", out, "--export", name)
        edit_marks(tmp_path / name, {(IDS["disputed"], "why_convex"): score})
    run("marks", out, "--import", "ann.csv", "bo.csv")
    mark(out, {(IDS["stale"], "blend"): 1})
    changed = own(6, blend=toy.SWAPPED)
    write_tree(download, {path_of(layout, "stale", "hw.ipynb"): changed})
    grade()
    plant(out)

    statuses, steps = printed_steps(out)
    assert {status: statuses[who] for status, who in IDS.items()} == {one: one for one in IDS}
    options, marks = [], {}
    for status, who in IDS.items():
        step = steps.get(who, Status(status).next_step)
        if "--replace STUDENT=FILE" in step:
            options += ["--replace", f"{who}=sent.ipynb"]
            marks[who, "why_convex"] = 2
        elif "--choose STUDENT=FILE" in step:
            options += ["--choose", f"{who}={path_of(layout, status, 'hw_2.ipynb')}"]
        elif "--match STUDENT=-" in step:
            options += ["--match", f"{extra}=-"]
        elif "set its total" in step:
            marks[who, "(total)"] = 5
        elif "same command again" in step or "Grade again." in step:
            continue
        else:
            assert "`autograder review`" in step
            marks[who, "why_convex" if status in ("unmarked", "disputed") else "blend"] = 1
    grade(*options)
    # Those who added a file or a cell also have an empty written answer to confirm.
    marks |= {(IDS[status], "why_convex"): 0 for status in ("unread_file", "not_in_code")}
    mark(out, marks)
    grade()
    assert {row["status"] for row in toy.results(out).values()} == {"graded"}
    assert toy.results(out).keys() == {*IDS.values(), extra}
    uploaded = (out / "upload.csv").read_text("utf-8-sig")
    assert [who for who in IDS.values() if f",{who}," not in uploaded] == []
    assert printed_steps(out)[1] == {}
