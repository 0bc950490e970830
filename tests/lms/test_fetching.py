"""`grade` from an assignment's address."""

# ruff: noqa: F401, F811
import itertools
from datetime import timedelta

import pytest
from werkzeug import Response

from autograder.files import write_tree
from autograder.store.opening import open_store
from tests import toy
from tests.intake.downloads import LAYOUTS, Attempt
from tests.journeys.steps import mark
from tests.lms.fake_moodle import error
from tests.lms.fake_server import DUE, EARLY, Dropped
from tests.lms.online import (
    NOTHING,
    PARTLY,
    RIGHT,
    TWO_DAYS_LATE,
    lms,
    only_canvas,
    only_moodle,
    people,
    ta,
)


def outcomes(ta, students):
    return [ta.row(one)["total"] or ta.row(one)["status"] for one in students]


def files_digest(folder, student):
    """What a total that a person set, or a choice of notebook, rests on."""
    with open_store(folder) as store:
        return store.students()[student].submission.digest


def test_only_what_is_new_is_fetched(ta, lms, people):
    marta, jose, wei, abe = people
    told = ta.grade()
    assert "Fetched 3 new files" in told
    assert f"3 submissions from {type(lms).__name__.removeprefix('Fake')}." in told
    assert outcomes(ta, people) == ["6", "2", "0", "absent"]
    assert toy.results(ta.folder)[lms.key(jose)]["name"] == "José Núñez"
    lms.hand_in(wei, RIGHT, EARLY + timedelta(hours=1))
    lms.hand_in(abe, None)  # typed text, and no file
    assert "Fetched 1 new file " in ta.grade()
    assert outcomes(ta, people) == ["6", "2", "6", "empty"]
    assert len(lms.downloads) == 4 and len(list((ta.folder / "fetched").iterdir())) == 3


def test_each_student_is_late_by_their_own_deadline(ta, lms, people):
    marta, jose, wei, abe = people
    for student in people:
        lms.hand_in(student, RIGHT, TWO_DAYS_LATE)
    jose.due = DUE + timedelta(days=1)
    wei.due = DUE - timedelta(days=1)
    if lms.name == "moodle":
        lms.extensions[abe.id] = DUE + timedelta(days=2)
    else:
        lms.statuses[abe.id] = "extended"
    ta.grade()
    assert outcomes(ta, people) == ["6"] * 4
    ta.grade("--penalty", "25")
    assert outcomes(ta, people) == ["3", "4.5", "1.5", "6"]
    ta.grade("--due", "2026-10-01 19:59 America/New_York")
    assert outcomes(ta, people) == ["3", "4.5", "3", "6"]


@only_canvas
def test_a_student_with_no_deadline_is_never_late(ta, lms, people):
    lms.hand_in(people[0], RIGHT, TWO_DAYS_LATE)
    people[0].due = None
    ta.grade("--penalty", "25", "--due", "2026-10-01 23:59 UTC")
    assert ta.row(people[0])["total"] == "6"


@only_moodle
def test_a_draft_waits_for_a_person(ta, lms, people):
    lms.hand_in(people[0], RIGHT, draft=True)
    ta.grade()
    assert ta.row(people[0])["status"] == "draft"
    ta.grade("--match", "user401=user401")
    assert ta.row(people[0])["total"] == "6"


def test_throttling_and_dropped_connections_are_retried(ta, lms, people):
    def drop():
        raise Dropped

    troubles = [
        lambda: Response("Slow down", 429, {"Retry-After": "0"}),
        lambda: Response("403 Forbidden (Rate Limit Exceeded)", 403),
        drop,
        lambda: Response("Bad gateway", 502),
    ]
    tries = {}

    def before(request):
        turn = next(tries.setdefault(request.whole, itertools.count()))
        return troubles[turn]() if turn < len(troubles) else None

    lms.before = before
    ta.grade()
    assert outcomes(ta, people) == ["6", "2", "0", "absent"]


@pytest.mark.parametrize("answer", [Response("Gone", 404), Response("Log in"), error("missing")])
def test_a_file_that_does_not_arrive_is_held_and_tried_again(ta, lms, people, answer):
    [number] = people[0].work.files
    lms.before = lambda request: answer if f"/{number}" in request.path else None
    assert "could not be fetched" in ta.grade()
    assert outcomes(ta, people) == ["unreadable", "2", "0", "absent"]
    lms.before = lambda request: None
    ta.grade()
    assert ta.row(people[0])["total"] == "6"


def test_an_interrupted_fetch_goes_on(ta, lms, people):
    [number] = people[2].work.files

    def before(request):
        if f"/{number}" in request.path:
            raise Dropped

    lms.before = before
    assert "does not answer" in ta.grade()
    lms.before = lambda request: None
    assert "Fetched 1 new file " in ta.grade()


@pytest.mark.parametrize("layout", ["own", "plain"])
def test_a_folder_of_files_goes_on_from_the_address(ta, lms, tmp_path, layout):
    """The namesakes are told apart by their files, and then by who is left."""
    names = [("Marta", "Quill", "mquill"), ("Wei", "Chen", "wchen1"), ("Wei", "Chen", "wchen2")]
    students = [lms.enrol(*name) for name in names]
    works = [toy.solved(why_convex=f"Because of {one.login}.") for one in students]
    attempts = []
    for student, work in zip(students, works, strict=True):
        lms.hand_in(student, work)
        # Moodle's participant numbers have nothing to do with its user ids.
        number = student.id if lms.name == "canvas" else 804 - student.id
        attempts.append(Attempt(student.name, number, student.login, work))
    write_tree(tmp_path / "download", LAYOUTS[lms.name if layout == "own" else "plain"](attempts))
    ta.grade("--no-coded-only", source=tmp_path / "download")
    ids = [name[2] for name in names] if layout == "plain" else [str(a.number) for a in attempts]
    marks = {(who, "why_convex"): score for who, score in zip(ids, (0, 1, 2), strict=True)}
    mark(ta.folder, marks)
    before = files_digest(ta.folder, ids[0])
    lms.hand_in(students[2], toy.solved(powers="", why_convex="Because of wchen2."))
    ta.grade("--no-coded-only")
    assert [toy.grades(ta.folder)[who]["total"] for who in ids] == ["6", "7", "4"]
    assert files_digest(ta.folder, ids[0]) == before
    ta.post()
    assert [one.grade for one in students] == [15, 17.5, 10]
    ta.grade("--no-coded-only", source=tmp_path / "download")
    assert sorted(toy.grades(ta.folder)) == sorted(ids)


def test_a_file_that_came_by_email_is_posted(ta, lms, people, tmp_path):
    (tmp_path / "abe.ipynb").write_bytes(RIGHT)
    ta.grade("--replace", f"{lms.key(people[3])}={tmp_path / 'abe.ipynb'}")
    ta.post()
    assert people[3].grade == 20


def test_what_cannot_work_gets_one_sentence_and_leaves_no_folder(ta, lms, people):
    def refusal(*options, **source):
        told = ta.grade(*options, **source)
        assert told.startswith("exit: autograder: ") and "\n" not in told
        assert not ta.folder.exists()
        return told

    assert "no --gradebook" in refusal("--gradebook", "class.csv")
    assert "not the address of" in refusal(source=f"{lms.site.url}/courses/12")
    lms.before = lambda request: lms.refusal()
    assert "right to" in refusal()
    lms.before = lambda request: Response("<html>Sign in</html>")
    assert "did not answer as" in refusal()
    lms.before = lambda request: Response("Slow down", 429)
    assert "slow down" in refusal()
    lms.before = lambda request: Response("", 403)
    assert ("right to" if lms.name == "canvas" else "web services are closed") in refusal()
    lms.before, ta.token = lambda request: None, "another"
    assert "does not accept the token" in refusal()
    ta.token = ""
    assert "Set AUTOGRADER_TOKEN" in refusal()


@only_canvas
def test_anonymous_grading_stays_anonymous(ta, lms, people):
    lms.settings["anonymize_students"] = True
    assert "would show who is who" in ta.grade()


@only_canvas
def test_a_folder_keeps_to_one_assignment(ta, lms, people):
    ta.grade()
    assert "a folder of its own" in ta.grade(source=lms.address.replace("/345", "/346"))
