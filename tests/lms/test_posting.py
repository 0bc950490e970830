"""`post`, against an LMS that goes wrong in each way that we know of."""

# ruff: noqa: F401, F811
import os
import shutil
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from werkzeug import Response

from autograder.files import write_tree
from autograder.lms.online.access_token import VARIABLE
from tests import toy
from tests.intake.downloads import LAYOUTS, Attempt
from tests.journeys.steps import mark
from tests.lms import exports
from tests.lms.fake_server import DUE, EARLY, TOKEN, Dropped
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

LATER = EARLY + timedelta(hours=1)
REGRADE = "--void", "powers"  # José then has full marks


def grades(students):
    return [one.grade for one in students]


def pages(students):
    return [len(one.feedback) for one in students]


def test_the_round_trip(ta, lms, people):
    marta, jose, wei, abe = people
    ta.grade()
    told = ta.preview()
    assert "at once" in told and "To post: 3 grades and 3 feedback pages" in told
    assert not lms.saves
    assert "Posted and read back: 3 grades and 3 feedback pages" in ta.post()
    assert grades(people) == [20, 6.67, 0, None]
    assert jose.feedback[0][1] == (ta.folder / f"feedback/{lms.key(jose)}.html").read_bytes()
    ta.grade("--force")
    assert "0 grades and 0 feedback pages. Up to date already: 3" in ta.post()
    assert len(lms.saves) == 3

    lms.hand_in(wei, RIGHT, LATER)
    lms.hand_in(abe, PARTLY, LATER)
    assert "work has changed since it was graded (2)" in ta.post()
    ta.grade()
    assert "from 0 to 20" in ta.preview()
    ta.post()
    assert grades(people) == [20, 6.67, 20, 6.67]
    assert pages(people) == [1, 1, 2 if lms.name == "canvas" else 1, 1]
    assert b"6 / 6" in wei.feedback[-1][1]


def test_a_grade_that_is_not_final_is_not_posted(ta, lms, people):
    lms.hand_in(people[0], toy.solved(why_convex="So."))
    ta.grade("--no-coded-only")
    assert "no final grade yet (1)" in ta.post()
    assert people[0].grade is None and not people[0].feedback


def test_it_says_when_students_will_not_see_the_grades(ta, lms, people):
    lms.hides_grades = True
    ta.grade()
    assert "at once" not in ta.preview()


def test_a_colleagues_grade_stays(ta, lms, people):
    marta, jose, wei, _ = people
    wei.grade = 3
    ta.grade()
    assert "has 3, and ours is 0" in ta.post()
    jose.grade, marta.grade = 9, None
    ta.grade(*REGRADE)
    assert "somebody else entered or changed the grade (3)" in ta.post()
    assert grades(people) == [None, 9, 3, None] and pages(people) == [1, 1, 0, 0]
    wei.grade = 0
    ta.post()
    assert pages(people) == [1, 1, 1, 0]


def test_a_colleagues_change_during_the_run_stays(ta, lms, people):
    ta.grade()

    def before(request):
        if request.path.endswith(("comments/files", "upload.php")):
            people[1].grade = 9

    lms.before = before
    assert "has 9, and ours is 6.67" in ta.post()
    assert grades(people) == [20, 9, 0, None]


def test_a_colleagues_change_while_our_save_is_throttled_stays(ta, lms, people):
    ta.grade()

    def before(request):
        if lms.is_save(request) and people[1].grade is None and is_for(people[1], request):
            people[1].grade = 9
            return Response("Slow down", 429)
        return next(once, None) if lms.is_save(request) else None

    once, lms.before = iter([Response("Slow down", 429)]), before
    assert "has 9, and ours is 6.67" in ta.post()
    assert grades(people) == [20, 9, 0, None] and pages(people) == [1, 0, 1, 0]


def is_for(student, request):
    return str(student.id) in (request.form.get("userid"), request.path.rpartition("/")[2])


@only_moodle
def test_a_colleagues_change_while_their_files_are_copied_stays(ta, lms, people):
    ta.grade()
    people[1].feedback = [("notes.pdf", b"By hand.")]

    def before(request):
        if "pluginfile" in request.path:
            people[1].grade = 9

    lms.before = before
    assert "has 9, and ours is 6.67" in ta.post()
    assert grades(people) == [20, 9, 0, None]


@only_canvas
def test_a_grade_that_was_saved_just_before_ours_is_reported(ta, lms, people):
    def before(request):
        if lms.is_save(request) and is_for(people[1], request):
            people[1].grade = 9

    ta.grade()
    lms.before = before
    told = ta.post()
    assert "same moment (1)" in told and "had 9, and now has 6.67" in told
    assert told.endswith("exit: 1")
    lms.before = lambda request: None
    ta.grade(*REGRADE)
    assert "same moment" not in ta.post() and people[1].grade == 20


def test_an_excused_or_locked_grade_stays(ta, lms, people):
    people[0].fixed = True
    ta.grade()
    assert ("as excused" if lms.name == "canvas" else "locked or overridden") in ta.post()
    assert people[0].id not in lms.saves


def test_a_save_that_fails_in_silence_is_found(ta, lms, people):
    lms.ignores_saves.add(people[1].id)
    ta.grade()
    told = ta.post()
    assert "and has not (1)" in told and "back: 2 grades" in told and told.endswith("exit: 1")
    lms.ignores_saves.clear()
    assert "back: 1 grade and 1 feedback page" in ta.post()


def test_a_refused_save_does_not_stop_the_others(ta, lms, people):
    ta.grade()
    refusals = iter([lms.refusal()])
    lms.before = lambda request: next(refusals, None) if lms.is_save(request) else None
    told = ta.post()
    assert "the LMS refused (1)" in told and "back: 2 grades" in told and told.endswith("exit: 1")


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_dropped_connection_comments_once(ta, lms, people, is_saved):
    ta.grade()
    drops = [Dropped] * 2

    def drop(_):
        if drops:
            raise drops.pop()

    if is_saved:
        lms.after_save = drop
    else:
        lms.before = lambda request: drop(request) if lms.is_save(request) else None
    assert "back: 3 grades and 3 feedback pages" in ta.post()
    assert grades(people) == [20, 6.67, 0, None] and len(lms.saves) == 3


def test_a_killed_run_goes_on_even_after_a_regrade(ta, lms, people):
    jose = people[1]
    ta.grade()
    command = [sys.executable, "-m", "autograder", "post", ta.folder, "--yes"]
    with subprocess.Popen(command, env=os.environ | {VARIABLE: TOKEN}) as process:

        def kill(student):
            if student is jose:  # His grade is saved, and the run never hears of it.
                process.kill()
                raise Dropped

        lms.after_save = kill
    assert process.returncode < 0 and jose.grade == 6.67
    lms.after_save = lambda student: None
    copy = shutil.copytree(ta.folder, ta.folder.with_name("copy"))
    ta.post()
    assert grades(people) == [20, 6.67, 0, None] and sorted(lms.saves) == [401, 402, 403]
    ta.folder = copy
    ta.grade(*REGRADE)
    ta.post()
    assert jose.grade == 20


def test_another_folder_does_not_comment_again(ta, lms, people):
    for name in ("one", "other"):
        ta.folder = ta.folder.with_name(name)
        ta.grade()
        ta.post()
    assert len(lms.saves) == 3


def test_what_was_posted_survives_a_restore(ta, lms, people):
    ta.grade()
    ta.post()
    (ta.folder / "gradebook.sqlite").write_bytes(b"lost")
    assert "Restored" in ta.run("restore", ta.folder)
    assert "Up to date already: 3" in ta.preview()
    ta.grade(*REGRADE)
    ta.post()
    assert people[1].grade == 20


def test_a_late_penalty_is_taken_off_once(ta, lms, people):
    marta = people[0]
    lms.hand_in(marta, RIGHT, TWO_DAYS_LATE)
    lms.has_late_penalty = True
    ta.grade("--penalty", "25")
    assert "on top of ours (1)" in ta.post()
    assert grades(people) == [None, 6.67, 0, None]
    ta.grade("--penalty", "none")
    assert "back: 1 grade " in ta.post()
    assert marta.grade == 20 and "Up to date already: 3" in ta.preview()


def test_an_extension_that_came_after_grading_is_not_charged(ta, lms, people):
    lms.has_teams = True
    lms.hand_in(people[0], RIGHT, TWO_DAYS_LATE)
    ta.grade("--penalty", "25")
    people[0].due = DUE + timedelta(days=3)
    assert "deadline has changed since they were graded (2)" in ta.post()
    assert grades(people) == [None, None, 0, None]


def test_an_extension_that_was_withdrawn_after_grading_is_not_honoured(ta, lms, people):
    marta = people[0]
    marta.due = DUE + timedelta(days=3)
    lms.hand_in(marta, RIGHT, TWO_DAYS_LATE)
    ta.grade("--penalty", "25")
    marta.due = DUE
    assert "deadline has changed since they were graded (1)" in ta.post()
    assert grades(people) == [None, 6.67, 0, None]


def test_a_colleagues_grade_that_once_equalled_ours_stays_theirs(ta, lms, people):
    jose = people[1]
    jose.grade = 6.67
    ta.grade()
    assert "back: 2 grades and 3 feedback pages" in ta.post()
    ta.post()
    ta.grade(*REGRADE)
    assert "has 6.67, and ours is 20" in ta.post() and jose.grade == 6.67


def test_an_older_copy_of_the_folder_leaves_newer_feedback(ta, lms, people):
    marta, first = people[0], ta.folder
    ta.grade()
    ta.post()
    older = shutil.copytree(first, first.with_name("older"))
    ta.grade(*REGRADE)  # Marta's feedback changes, and her grade does not.
    ta.post()
    newer, ta.folder = list(marta.feedback), older
    assert "another graded folder sent (2)" in ta.preview()
    ta.post()
    assert marta.feedback == newer
    marta.feedback.clear()
    ta.folder = first
    told = ta.post()
    assert "deleted or hidden the feedback that was sent (1)" in told and "already: 2" in told
    ta.folder = older
    assert "0 grades and 1 feedback page" in ta.post()


def test_it_says_who_still_has_an_earlier_grade(ta, lms, people):
    marta, jose, wei, _ = people
    ta.grade()
    assert "still shows" not in ta.post()
    lms.hand_in(marta, b"{", LATER)
    jose.work, wei.work, wei.grade = None, None, 3
    ta.grade()
    for told in (ta.preview(), ta.post()):
        listed = told.split("still shows our earlier grade (2)")[1]
        assert "401): 20" in listed and "402): 6.67" in listed


def as_files(lms, students, folder):
    """The LMS's download and its export, as the options of `Ta.grade`."""
    numbers = [one.id if lms.name == "canvas" else 804 - one.id for one in students]
    attempts, rows = [], []
    for one, number in zip(students, numbers, strict=True):
        [(_, content)] = one.work.files.values()
        attempts.append(Attempt(one.name, number, one.login, content))
        cell = "" if one.grade is None else f"{one.grade:.2f}"
        rows.append(exports.Student(one.first, one.last, one.login, number, cell))
    write_tree(folder / "download", LAYOUTS[lms.name](attempts))
    (folder / "class.csv").write_bytes(getattr(exports, f"{lms.name}_export")(rows))
    return ("--gradebook", folder / "class.csv"), folder / "download"


def test_going_back_to_files_keeps_totals_and_colleagues_grades(ta, lms, people, tmp_path):
    marta, jose, wei, _ = people
    lms.hand_in(wei, b"{")
    ta.grade()
    mark(ta.folder, {(lms.key(wei), "(total)"): 1})
    ta.post()
    marta.grade = 11
    for run in range(2):
        options, download = as_files(lms, people[:3], tmp_path / str(run))
        assert "has 11.00, and ours is 20" in ta.grade(*options, source=download)
        assert ta.row(wei)["total"] == "1"
        assert not exports.filled((ta.folder / "upload.csv").read_bytes())
    ta.grade(*REGRADE, source=download)
    assert "20" in exports.filled((ta.folder / "upload.csv").read_bytes()).values()
    assert b"Quill" not in (ta.folder / "upload.csv").read_bytes()
    jose.grade = 20  # The upload is made, and so this grade is ours.
    ta.grade("--void", "none")
    ta.post()
    assert grades(people)[:2] == [11, 6.67]


def test_an_old_export_does_not_undo_a_change_that_post_has_seen(ta, lms, people, tmp_path):
    options, download = as_files(lms, people[:3], tmp_path)
    people[0].grade = 11
    ta.grade()
    assert "Theirs stays" in ta.preview()
    assert "somebody else" in ta.grade(*options, source=download)
    upload = (ta.folder / "upload.csv").read_bytes()
    assert b"Quill" not in upload and len(exports.filled(upload)) == 2


def test_the_log_alone_brings_back_ids_and_options(ta, lms, people, tmp_path):
    marta = people[0]
    lms.hand_in(marta, toy.solved(why_convex="So."), TWO_DAYS_LATE)
    attempt = Attempt(marta.name, 7, marta.login, toy.solved(why_convex="So."))
    write_tree(tmp_path / "download", LAYOUTS["plain"]([attempt]))
    ta.grade("--no-coded-only", source=tmp_path / "download")
    mark(ta.folder, {("mquill", "why_convex"): 2})
    ta.grade("--no-coded-only", "--penalty", "25")
    before = toy.grades(ta.folder)
    assert before["mquill"]["total"] == "4"
    for file in list(ta.folder.rglob("*.sqlite*")):
        file.unlink()
    assert "from the log" in ta.run("restore", ta.folder)
    assert "no grades yet" in ta.preview()
    ta.run("grade", "lines", lms.address, "-o", ta.folder)
    assert toy.grades(ta.folder) == before


@only_canvas
def test_a_forgotten_course_is_hinted_at(ta, lms):
    assert "add --course" in ta.run("grade", "lines", lms.address, "-o", ta.folder)


def test_each_member_of_a_group_gets_the_grade_and_the_feedback(ta, lms, people):
    marta, jose, wei, abe = people
    lms.has_teams, jose.due = True, DUE + timedelta(days=3)
    lms.hand_in(marta, PARTLY, TWO_DAYS_LATE)
    ta.grade("--penalty", "25")
    assert len(lms.downloads) == 2 and toy.grades(ta.folder)["group1"]["total"] == "2"
    assert "back: 3 grades and 3 feedback pages" in ta.post()
    ta.grade(*REGRADE)
    ta.post()
    assert grades(people) == [20, 20, 0, None]
    assert pages(people)[:2] == [2 if lms.name == "canvas" else 1] * 2


@only_canvas
def test_a_groups_grade_does_not_replace_a_members_own(ta, lms, people):
    marta, jose, wei, abe = people
    lms.has_teams = True
    lms.hand_in(marta, RIGHT)
    jose.grade = 9
    ta.grade()
    assert "a teammate's different one (1)" in ta.post()
    assert grades(people) == [None, 9, 0, None]


@only_canvas
def test_canvas_own_zero_for_missing_work_is_replaced(ta, lms, people):
    lms.zeroes_missing_work, people[0].grade = True, 0
    ta.grade()
    ta.post()
    assert people[0].grade == 20


@only_moodle
def test_a_colleagues_comment_and_file_stay(ta, lms, people):
    jose = people[1]
    jose.comment, jose.feedback = "<p>See me.</p>", [("notes.txt", b"Notes")]
    for options in ((), REGRADE):
        ta.grade(*options)
        ta.post()
    assert jose.grade == 20 and jose.comment == "<p>See me.</p>"
    assert len(jose.feedback) == 2 and ("notes.txt", b"Notes") in jose.feedback


@only_moodle
def test_without_feedback_files_the_feedback_is_the_comment(ta, lms, people):
    marta, jose, *_ = people
    lms.plugins, jose.comment = ["comments"], "<p>See me.</p>"
    lms.hand_in(marta, toy.solved(blend=toy.BLEND + "  # </div><script>"))
    ta.grade()
    ta.post()
    assert "<script>" not in marta.comment and "&lt;script&gt;" in marta.comment
    jose.comment = jose.comment.replace("\n", " ")  # as Moodle's editor does
    marta.comment = marta.comment.replace("</h5>", "</h5>Well done.", 1)
    ta.grade(*REGRADE)
    ta.post()
    assert jose.comment.startswith("<p>See me.</p>") and jose.comment.count("Feedback on") == 1
    assert "withdrawn" in jose.comment and "Well done." in marta.comment


@only_moodle
def test_feedback_waits_for_the_marking_workflow(ta, lms, people):
    marta, jose, *_ = people
    lms.settings["markingworkflow"], jose.comment = 1, "Not yet released"
    ta.grade()
    assert "once it is released" in ta.post()
    assert (marta.grade, marta.feedback, jose.comment) == (20, [], "Not yet released")
    lms.released = {marta.id, jose.id}
    ta.post()
    assert grades(people)[:2] == [20, 6.67] and pages(people) == [1, 1, 0, 0]


@only_moodle
def test_a_grade_may_open_a_new_attempt(ta, lms, people):
    lms.after_save = lambda student: lms.reopened.add(student.id)
    ta.grade()
    assert "back: 3 grades" in ta.post()
    ta.grade(*REGRADE)
    assert ta.row(people[1])["status"] == "graded"
    assert "opened a new attempt" in ta.post() and len(lms.saves) == 3


@only_canvas
def test_a_grade_that_came_by_upload_csv_is_ours(ta, lms, people, tmp_path):
    jose = people[1]
    (tmp_path / "nunezjose_402_9002_hw.ipynb").write_bytes(PARTLY)
    row = exports.Student(jose.first, jose.last, jose.login, jose.id)
    (tmp_path / "class.csv").write_bytes(exports.canvas_export([row]))
    ta.grade("--gradebook", tmp_path / "class.csv", source=next(tmp_path.glob("*.ipynb")))
    assert "last graded from files" in ta.post()
    jose.grade = 6.67
    ta.grade(*REGRADE)
    ta.post()
    assert jose.grade == 20 and not (ta.folder / "upload.csv").exists()
