"""A TA uploads more than once, while a colleague changes grades in the LMS. All are made up."""

import os
import random
import shutil
import sys
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.commands import upload_question
from autograder.errors import UserError
from autograder.lms.upload import TRUSTED_SECONDS
from autograder.records.runs import SavedFile
from autograder.reports import upload_file
from autograder.reports.publish import publish
from autograder.reports.upload_file import ON_HOLD, UPLOAD, Answer, update_upload
from tests import toy
from tests.journeys.steps import run
from tests.lms import exports

CLASS = exports.CLASS[:5]
LOGINS = [one.login for one in CLASS]
MARTA, JOSE, WEI, OTHER_WEI, ABE = LOGINS
OUT_OF = 7  # the points of the made-up assignment
SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace", "plain"]


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, by default to when an export is no longer trusted."""
    real, skipped = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(skipped))
    return lambda seconds=TRUSTED_SECONDS + 1: skipped.append(seconds)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(upload_file, "is_at_terminal", lambda: True)


class Lms:
    """It imports each cell that it is given. Moodle skips rows that changed since their export."""

    def __init__(self, name):
        self.name, self.grades, self.changed_since_export = name, dict.fromkeys(LOGINS), set()

    def export(self):
        self.changed_since_export = set()
        cells = {who: "" if grade is None else f"{grade:.2f}" for who, grade in self.grades.items()}
        if self.name == "plain":
            return exports.table([["email", "ridge"], *([s.email, cells[s.login]] for s in CLASS)])
        students = [replace(one, grade=cells[one.login]) for one in CLASS]
        return getattr(exports, f"{self.name}_export")(students, maximum=OUT_OF)

    def enter(self, who, grade):
        self.grades[who] = grade
        self.changed_since_export.add(who)

    def take_in(self, upload):
        for who, cell in exports.filled(upload).items():
            if not (self.name == "moodle" and who in self.changed_since_export):
                self.enter(who, float(cell))


class Ta:
    def __init__(self, made_up, lms):
        self.made_up, self.lms, self.totals = made_up, lms, {}
        self.exports = []
        self.file = made_up.folder / UPLOAD
        self.ids = {s.login: s.email if lms.name in ("moodle", "plain") else s.login for s in CLASS}
        for student in self.ids.values():
            made_up.hand_in(student)
        self.export()

    def export(self):
        self.exports.append(SavedFile("class.csv", self.lms.export(), modified=len(self.exports)))
        self.grade_with(self.exports[-1])

    def grade_with(self, export):
        self.made_up.change(gradebook=export)
        self.run()

    def give(self, **totals):
        for who, total in totals.items():
            self.made_up.mark(self.ids[who], "", total, reason="A regrade.")
        self.totals |= totals
        self.run()

    def run(self, **answer):
        """The part of `publish` that concerns upload.csv."""
        graded = update_upload(self.made_up.store, Answer(**answer))
        self.told = "\n".join(
            [*graded.notices, graded.upload_hold.text if graded.upload_hold else ""]
        )
        assert self.file.exists() != (self.made_up.folder / ON_HOLD).exists()

    def look(self):
        return {who: float(cell) for who, cell in exports.filled(self.file.read_bytes()).items()}

    def upload(self):
        self.lms.take_in(self.file.read_bytes())


@pytest.fixture
def ta(made_up):
    return Ta(made_up, Lms("canvas"))


@pytest.fixture
def noted_reads(tmp_path):
    (file := tmp_path / "probe").write_text("text")
    os.utime(file, (0, file.stat().st_mtime))
    file.read_text()
    if not file.stat().st_atime:
        pytest.skip("This disk does not note when a file is read.")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.sweep) for n in range(6, 60))]
)
def test_no_history_undoes_a_colleagues_change_or_loses_a_grade(
    made_up, wait, request, system, seed
):
    """The colleague acts after uploads: no file can know what is changed before the first.

    With an odd seed the TA is at a terminal, and need not wait for the grace to end.
    """
    rng, lms, at_terminal = random.Random(f"{system} {seed}"), Lms(system), seed % 2
    if at_terminal:
        request.getfixturevalue("terminal")
    ta, theirs, has_uploaded, last_sent = Ta(made_up, lms), {}, False, {}

    def get_the_file():
        """The TA does no more than the hold asks, and tells the truth."""
        nonlocal has_uploaded
        ta.run()
        if not ta.file.exists():
            ta.run(uploaded=has_uploaded)
        if not ta.file.exists():
            ta.export()
        if not ta.file.exists():
            ta.run(uploaded=has_uploaded)
        has_uploaded &= "do not upload this one" in ta.told
        return ta.look()

    def upload():
        nonlocal has_uploaded, last_sent
        sent, before = get_the_file(), dict(lms.grades)
        if has_uploaded:
            assert at_terminal and sent == last_sent  # There is nothing new to upload.
            return
        ta.upload()
        assert lms.grades == dict.fromkeys(LOGINS) | ta.totals | theirs
        differing = [who for who in theirs if ta.totals.get(who, theirs[who]) != theirs[who]]
        assert ta.told.count(", and ours is") == len(differing)
        has_uploaded, last_sent = bool(sent), sent
        if sent and rng.random() < 0.6:
            who = rng.choice(LOGINS)
            choices = [rng.randrange(7) + 0.25, *([None, before[who]] if who in sent else [])]
            theirs[who] = rng.choice(choices)
            lms.enter(who, theirs[who])
        pause()

    def type_in_some():
        """The TA reads the file, and enters a few of its grades by hand."""
        shown = get_the_file()
        if len(shown) > 1 and not has_uploaded:
            for who in rng.sample(sorted(shown), rng.randrange(len(shown))):
                lms.enter(who, shown[who])
                theirs[who] = shown[who]  # A colleague might as well have given that grade.
            ta.export()
        pause()

    def give_an_old_export():
        ta.grade_with(rng.choice(ta.exports))
        assert ta.told.count(", and ours is") <= len(theirs)
        ta.grade_with(ta.exports[-1])

    def mark():
        chosen = rng.sample(LOGINS, rng.randint(1, 3))
        ta.give(**{who: rng.randrange(8) for who in chosen})

    def pause():
        if not at_terminal:
            wait()

    actions = [mark, mark, mark, ta.run, type_in_some, ta.export, give_an_old_export, wait, upload]
    for _ in range(24):
        rng.choice([*actions, upload])()
    upload()


def test_a_file_that_nobody_has_read_is_never_on_hold(ta, wait, noted_reads):
    for who in LOGINS:
        ta.give(**{who: 5})
        wait()
    ta.run()
    assert ta.look() == dict.fromkeys(LOGINS, 5)


def test_a_file_counts_as_read_on_a_disk_that_notes_no_reads(ta, wait, monkeypatch):
    ta.give(mquill=5)
    wait()
    monkeypatch.setattr(Path, "read_bytes", lambda path: b"")  # which leaves the access time
    ta.run()
    assert not ta.file.exists()


@pytest.mark.parametrize("take", [Path.read_bytes, Path.unlink, lambda file: file.write_text("x")])
def test_the_export_is_trusted_for_a_while_after_the_first_file_that_was_taken(ta, wait, take):
    ta.give(mquill=5)
    take(ta.file)
    wait(TRUSTED_SECONDS - 100)
    ta.give(mquill=6, j_nunez=4)
    assert ta.look() == {MARTA: 6, JOSE: 4} and "do not upload this one" in ta.told
    wait(101)
    ta.run()
    assert not ta.file.exists()
    ta.run(uploaded=False)
    assert ta.look() == {MARTA: 6, JOSE: 4} and "do not upload this one" not in ta.told


def test_a_copy_of_the_folder_does_not_make_an_old_file_new(ta, wait):
    ta.give(mquill=5)
    wait()
    os.utime(ta.file, (time.time(), time.time()))
    ta.run()
    assert not ta.file.exists()


def test_a_script_gets_no_grace_once_an_export_shows_that_the_file_was_uploaded(ta):
    ta.give(mquill=5, j_nunez=5)
    ta.upload()
    ta.lms.enter(MARTA, None)
    ta.export()
    ta.run()
    assert not ta.file.exists()
    ta.run(uploaded=True)
    assert ta.look() == {} and "and ours is 5" in ta.told


@pytest.mark.parametrize(
    ("replies", "in_file"),
    [(["no"], {MARTA: 5}), (["yes", "yes"], {}), (["yes", "no"], None), (["yes", ""], None)],
)
def test_a_no_about_the_export_is_not_taken_for_a_no_about_the_upload(
    ta, wait, monkeypatch, replies, in_file
):
    ta.give(mquill=5)
    ta.look()
    wait()
    ta.export()
    waiting = iter(replies)
    monkeypatch.setattr(upload_question, "is_at_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: next(waiting))
    upload_question.settle_upload(ta.made_up.folder)
    assert (ta.look() if ta.file.exists() else None) == in_file
    assert not list(waiting)


def test_either_of_two_files_may_be_the_one_that_was_uploaded(ta, wait):
    ta.give(mquill=5, j_nunez=5)
    ta.upload()
    ta.give(mquill=6, wchen1=3)
    ta.look()
    ta.export()
    assert ta.look() == {MARTA: 6, WEI: 3} and "somebody else" not in ta.told


def test_a_regrade_back_to_the_exports_grade_is_sent_again(ta):
    ta.give(mquill=5)
    ta.upload()
    ta.export()
    ta.give(mquill=6)
    ta.upload()
    ta.give(mquill=5)
    assert ta.look() == {MARTA: 5}


def test_a_grade_that_a_colleague_set_back_to_our_earlier_one_stays(ta):
    for total in (5, 6):
        ta.give(mquill=total, j_nunez=total)
        ta.upload()
        ta.export()
    ta.lms.enter(MARTA, 5)
    ta.export()
    assert ta.look() == {} and "has 5.00, and ours is 6" in ta.told


@pytest.mark.parametrize("typed", [1, 2, 3])
def test_grades_that_were_typed_by_hand_are_no_sign_of_an_upload(ta, wait, typed):
    ta.give(**dict.fromkeys(LOGINS[:4], 5))
    for who in list(ta.look())[:typed]:
        ta.lms.enter(who, 5)
    wait()
    ta.export()
    assert not ta.file.exists()
    ta.run(uploaded=False)
    assert ta.look() == {who: 5 for who in LOGINS[:4] if ta.lms.grades[who] is None}
    ta.give(**dict.fromkeys(LOGINS[:4], 4))
    ta.run(uploaded=False)
    assert ta.look() == {who: 4 for who in LOGINS[:4] if ta.lms.grades[who] is None}
    assert ta.told.count("has 5.00, and ours is 4") == typed


def test_a_wrong_no_is_undone_for_the_named_students_alone(ta):
    ta.give(mquill=5, j_nunez=5, wchen1=5, asent=5)
    ta.upload()
    ta.lms.enter(MARTA, None)
    ta.lms.enter(JOSE, 2)
    ta.export()
    assert "grades for Quill, Marta (40117). Another" in ta.told
    ta.run(uploaded=False)
    ta.give(wchen1=6, asent=6)
    with pytest.raises(UserError, match="no graded student has the id 'al'"):
        ta.run(overwrite="al")
    ta.run(overwrite=f"{CLASS[2].number}, {CLASS[4].number}")
    assert ta.look() == {MARTA: 5, WEI: 6, ABE: 6}


@pytest.mark.parametrize("exports_between", [True, False])
def test_a_yes_with_a_new_export_leaves_a_grade_that_was_set_back(ta, wait, exports_between):
    ta.give(mquill=5)
    ta.upload()
    if exports_between:
        ta.export()
    ta.give(mquill=6)
    ta.upload()
    ta.lms.enter(MARTA, 5)
    ta.run(uploaded=True)
    assert not ta.file.exists()
    wait()
    ta.export()
    assert not ta.file.exists()
    ta.run(uploaded=True)
    assert ta.look() == {} and "has 5.00, and ours is 6" in ta.told


def test_the_ta_can_overrule_others_and_their_pages_wait_until_then(ta, made_up):
    def pages():
        publish(made_up.store)
        with zipfile.ZipFile(made_up.folder / "feedback.zip") as archive:
            return len(archive.namelist())

    for at, who in enumerate(LOGINS):
        made_up.hand_in(who, files=[f"student_{at + 1}_111_hw.ipynb"])
    made_up.change(run={"lms": "canvas"})
    ta.give(mquill=5, j_nunez=5, wchen1=5)
    ta.upload()
    everyone = pages()
    ta.lms.enter(MARTA, None)
    ta.lms.enter(JOSE, 2)
    ta.export()
    ta.run(uploaded=True)
    assert pages() == everyone - 2
    assert "Not in feedback.zip, as the page" in publish(made_up.store).about_upload[-1]
    ta.run(overwrite="empty")
    assert ta.look() == {MARTA: 5}
    ta.run(overwrite="all")
    assert ta.look() == {MARTA: 5, JOSE: 5} and pages() == everyone


def test_the_feedback_waits_while_the_grades_are_on_hold(ta, made_up, wait):
    made_up.hand_in(MARTA, files=["student_1_111_hw.ipynb"])
    made_up.change(run={"lms": "canvas"})
    ta.give(mquill=5)
    feedback = made_up.folder / "feedback.zip"
    publish(made_up.store)
    assert feedback.exists()
    ta.look()
    wait()
    publish(made_up.store)
    assert not feedback.exists() and not ta.file.exists()
    publish(made_up.store, Answer(uploaded=False))
    assert feedback.exists() and ta.look() == {MARTA: 5}


def test_at_a_terminal_only_the_same_file_has_a_grace(ta, terminal):
    ta.give(mquill=5)
    ta.upload()
    ta.run()
    assert ta.look() == {MARTA: 5} and "do not upload this one" in ta.told
    ta.give(j_nunez=6)
    assert not ta.file.exists()


def test_an_old_export_is_named_and_a_new_one_with_its_content_is_asked_about(ta):
    ta.give(mquill=5)
    ta.upload()
    ta.export()
    ta.grade_with(ta.exports[0])
    for answer in (None, True, False):
        ta.run(uploaded=answer)
        assert "is an old export" in ta.told and "somebody else" not in ta.told
    ta.lms.enter(MARTA, None)
    ta.export()
    assert not ta.file.exists()
    ta.run(uploaded=True)
    assert ta.look() == {} and "somebody else" in ta.told


def test_a_grade_that_is_no_longer_final_is_said_to_stay_in_the_lms(ta, made_up):
    ta.give(mquill=5)
    ta.upload()
    made_up.hand_in(MARTA, "Another answer.")
    ta.run()
    assert "(40117) has 5, if you uploaded it" in ta.told
    ta.export()
    assert "(40117) has 5. It stays until" in ta.told


def test_so_is_one_that_a_wrong_match_gave_to_somebody_else(ta, made_up):
    made_up.change(run={"students": [MARTA]}, matches={MARTA: ABE})
    ta.give(mquill=5)
    ta.upload()
    made_up.change(matches={})
    ta.export()
    assert ta.look() == {MARTA: 5}
    assert "still shows an earlier grade (1): Sent, Abe (40121) has 5." in ta.told


def test_a_roster_with_no_grades_is_asked_for_them(ta, made_up, wait):
    made_up.change(gradebook=SavedFile("class.csv", b"login\nmquill\n"))
    ta.give(mquill=5)
    ta.look()
    wait()
    publish(made_up.store)
    assert 'give the roster a column "ridge"' in (made_up.folder / ON_HOLD).read_text()


@pytest.mark.parametrize("age", [0, TRUSTED_SECONDS + 5])
def test_the_file_of_a_folder_of_an_earlier_format_is_dated_by_its_own_time(ta, made_up, wait, age):
    ta.give(mquill=5)
    ta.look()
    wait(age)
    made_up.store.rows("DELETE FROM facts WHERE name LIKE 'offered in %' OR name LIKE 'upload %'")
    ta.run()
    assert ta.file.exists() == (not age)


def test_the_commands_ask_in_a_terminal_and_take_an_option(
    grade, tmp_path, wait, monkeypatch, capsys
):
    (roster := tmp_path / "class.csv").write_text("login,lines\nana,\n")
    files, upload = {"ana.ipynb": toy.solved()}, grade.out / UPLOAD
    grade(files, "--gradebook", roster, "--coded-only")
    first = upload.read_text()
    run("marks", grade.out, "--export", marks := tmp_path / "marks.csv")
    run("marks", grade.out, "--import", marks)
    assert "do not upload this one" in capsys.readouterr().out
    assert "There is no new upload.csv" not in grade(files) and upload.read_text() == first
    wait()
    assert "export the gradebook again" in grade(files) and not upload.exists()
    assert "1 of 1 students" in grade(files, "--not-uploaded") and upload.read_text() == first
    shutil.move(upload, tmp_path / "moved.csv")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    for answer in ("yes", "", "No"):
        monkeypatch.setattr("builtins.input", lambda question, answer=answer: answer)
        grade(files)
        assert upload.exists() == (answer == "No")
    assert upload.read_text() == first and not (grade.out / ON_HOLD).exists()
    monkeypatch.setattr("builtins.input", lambda question: "")
    run("restore", grade.out)
    assert not upload.exists()
    run("marks", grade.out, "--not-uploaded")
    assert upload.read_text() == first


def test_a_grade_on_a_row_that_the_first_export_lacked_is_somebody_elses(made_up):
    def uploaded(students):
        export = exports.canvas_export(students, maximum=OUT_OF)
        made_up.change(gradebook=SavedFile("class.csv", export), coded_only=True)
        return exports.filled(update_upload(made_up.store).upload).keys()

    for student in (MARTA, JOSE, ABE):
        made_up.hand_in(student)
    first = [replace(CLASS[0], grade="1.00")]
    assert uploaded(first) == {MARTA}
    assert uploaded([*first, replace(CLASS[1], grade="6.00"), CLASS[4]]) == {MARTA, ABE}
