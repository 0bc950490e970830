"""Marks survive whatever happens to the gradebook. The class is made up."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime

import pytest

from autograder.edition import RubricItem
from autograder.errors import UserError
from autograder.records.mark_records import NotebookChoice, RubricEdit
from autograder.records.results import Result
from autograder.reports.publish import publish
from autograder.store.backups import KEPT, back_up
from autograder.store.connection import FILE_NAME, backups_in
from autograder.store.opening import open_store, sole_run
from tests import toy
from tests.intake.downloads import LAYOUTS, Attempt
from tests.journeys.steps import mark, run
from tests.made_up import MadeUpClass

MARK_AND_DIE = """
import os, signal, sys
from pathlib import Path
from msgspec.structs import replace
from autograder.store.opening import open_store
with open_store(Path(sys.argv[1])) as store:
    last = store.mark_history()[-1]
    store.add_marks([replace(last, score=3, id="later", replaces=last.lineage)])
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def folder(tmp_path):
    """Graded, and then marked, so that the newest backup lacks all that people decided."""
    with open_store(tmp_path / "hw", may_start=True) as store:
        made_up = MadeUpClass(store)
        made_up.hand_in("ana")
        made_up.hand_in("bo")
        back_up(store)
        store.put_choice("bo", NotebookChoice("bo.ipynb", "files"))
        store.add_rubric_edit(RubricEdit("e", "why", RubricItem(-1, "Too long", id="n1")))
        made_up.mark("bo", "why", 2, comment="Two\nlines")
        made_up.mark("ana", "why", 1)
        publish(store)
    return store.folder


def decisions(folder):
    with open_store(folder) as store:
        return store.mark_history(), store.choices(), store.rubric_edits()


def overwrite_second_half(file):
    content = file.read_bytes()
    file.write_bytes(content[: len(content) // 2].ljust(len(content), b"\xff"))


def spoil_a_row(file, table="students"):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(f"UPDATE {table} SET value = CAST('{{}}' AS BLOB)")


def put_a_backup_in_its_place(file):
    shutil.copy(backups_in(file.parent)[0], file)


HARMS = {
    "none": lambda file: None,
    "lost": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "text": lambda file: file.write_text("student,total\n" * 50),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "overwritten": overwrite_second_half,
    "a bad row": spoil_a_row,
    "a bad mark": lambda file: spoil_a_row(file, "marks"),
    "a bad notebook": lambda file: spoil_a_row(file, "notebooks"),
    "an old copy": put_a_backup_in_its_place,
}


@pytest.mark.parametrize("harm", HARMS)
def test_all_that_people_decided_comes_back(folder, harm):
    before, history = decisions(folder), (folder / "history.csv").read_bytes()
    HARMS[harm](folder / FILE_NAME)
    (folder / "grades.csv").unlink()
    run("restore", folder)
    run("restore", folder)
    assert decisions(folder) == before
    assert (folder / "history.csv").read_bytes() == history
    assert "ana,graded,5" in (folder / "grades.csv").read_text()


@pytest.mark.parametrize("harm", ["none", "lost", "emptied", "overwritten", "an old copy"])
def test_a_mark_survives_a_kill_and_the_stale_wal_that_it_leaves(folder, harm):
    killed = subprocess.run([sys.executable, "-c", MARK_AND_DIE, folder])
    assert killed.returncode == -signal.SIGKILL
    assert (folder / f"{FILE_NAME}-wal").stat().st_size
    HARMS[harm](folder / FILE_NAME)
    run("restore", folder)
    assert [mark.score for mark in decisions(folder)[0]] == [2, 1, 3]
    assert "ana,graded,7" in (folder / "grades.csv").read_text()


def test_a_backup_that_was_copied_by_hand_loses_no_mark(folder):
    before = decisions(folder)
    put_a_backup_in_its_place(folder / FILE_NAME)
    assert decisions(folder) == before


def test_lost_backups_are_made_again(folder):
    before = decisions(folder)
    shutil.rmtree(folder / "backups")
    decisions(folder)
    (folder / FILE_NAME).unlink()
    run("restore", folder)
    assert decisions(folder) == before


def test_half_a_line_in_the_log_spoils_no_later_mark(folder):
    with (folder / "backups/marks.log").open("ab") as log:
        log.write(b'\n{"number":5,"marks":[{"stu')
    subprocess.run([sys.executable, "-c", MARK_AND_DIE, folder])
    (folder / FILE_NAME).unlink()
    run("restore", folder)
    assert len(decisions(folder)[0]) == 3


def test_without_a_sound_backup_the_marks_wait_for_the_next_run(folder, capsys):
    before, grades = decisions(folder), (folder / "grades.csv").read_bytes()
    for file in (folder / FILE_NAME, *backups_in(folder)):
        overwrite_second_half(file)
    run("restore", folder)
    assert "run the same `autograder grade`" in capsys.readouterr().out
    assert (decisions(folder), (folder / "grades.csv").read_bytes()) == (before, grades)


def lose_all_but_the_log(folder):
    for file in list(folder.rglob("*.sqlite*")):
        file.unlink()
    run("restore", folder)


def attempt(login, number, day, **answers):
    work, when = toy.solved(why_convex="So.", **answers), datetime(2026, 10, day, 9, 30)
    return Attempt(f"Made {login}", number, login, work, "hw.ipynb", when)


def test_marks_whose_work_is_not_graded_again_after_a_restore_are_named(grade, tmp_path):
    both = [attempt("ana", 1, 1), attempt("bo", 2, 1)]
    grade(LAYOUTS["blackboard"](both))
    mark(grade.out, {("bo", "why_convex"): 2})
    lose_all_but_the_log(grade.out)
    shutil.rmtree(tmp_path / "download")
    assert "no work under these ids (1): bo." in grade(LAYOUTS["blackboard"](both[:1]))
    assert "no work under these ids" not in grade(LAYOUTS["blackboard"](both))
    assert toy.grades(grade.out)["bo"]["total"] == "8"


def test_an_older_attempt_does_not_stand_in_for_one_that_a_restore_lacks(grade, tmp_path):
    older, newer = attempt("ana", 1, 1, powers=""), attempt("ana", 1, 2)
    grade(LAYOUTS["blackboard"]([newer]), "--coded-only")
    lose_all_but_the_log(grade.out)
    shutil.rmtree(tmp_path / "download")
    assert "lost with the gradebook" in grade(LAYOUTS["blackboard"]([older]))
    row = toy.grades(grade.out)["ana"]
    assert (row["status"], row["total"]) == ("unreadable", "")
    grade(LAYOUTS["blackboard"]([newer]))
    assert toy.grades(grade.out)["ana"]["total"] == "6"


def test_without_the_log_marks_are_taken_from_what_is_left(folder):
    marks = decisions(folder)[0]
    (folder / "backups/marks.log").unlink()
    spoil_a_row(folder / FILE_NAME)
    run("restore", folder)
    assert decisions(folder)[0] == marks


def test_a_history_with_marks_that_no_backup_has_is_kept_and_named(folder, capsys):
    history = (folder / "history.csv").read_bytes()
    (folder / "backups/marks.log").unlink()
    (folder / FILE_NAME).unlink()
    run("restore", folder)
    assert "history.csv lists 2 more marks" in capsys.readouterr().out
    assert (folder / "backups/before-restore-1/history.csv").read_bytes() == history


def test_pauses_in_typing_do_not_hide_that_a_mark_is_lost(made_up, capsys):
    made_up.hand_in("ana")
    made_up.hand_in("bo")
    made_up.mark("ana", "why", 1, comment="Go")
    [paused] = made_up.store.mark_history()
    made_up.mark("ana", "why", 1, comment="Good", draft=paused.id)
    back_up(made_up.store)
    made_up.mark("bo", "why", 2)
    publish(made_up.store)
    made_up.store.close()
    (made_up.folder / "backups/marks.log").unlink()
    (made_up.folder / FILE_NAME).unlink()
    run("restore", made_up.folder)
    assert "history.csv lists 1 more mark," in capsys.readouterr().out


def test_with_nothing_to_restore_from_nothing_is_touched(folder):
    shutil.rmtree(folder / "backups")
    (folder / FILE_NAME).write_text("mine" * 99)
    with pytest.raises(SystemExit, match="no backup that can be read"):
        run("restore", folder)
    assert (folder / FILE_NAME).read_text() == "mine" * 99
    with pytest.raises(SystemExit, match="no grades and no backups"):
        run("restore", folder / "feedback")


def test_a_mark_that_is_undone_is_not_logged(made_up):
    made_up.hand_in("ana")
    with pytest.raises(KeyError), made_up.store.transaction():
        made_up.mark("ana", "why", 1)
        raise KeyError
    made_up.mark("ana", "why", 2)
    assert [mark.score for mark in decisions(made_up.folder)[0]] == [2]


def test_each_run_that_changes_something_is_backed_up_and_other_files_stay(made_up):
    own = made_up.folder / "backups/marks-final.sqlite"
    own.parent.mkdir(exist_ok=True)
    own.write_text("mine")
    for step in range(KEPT + 2):
        made_up.hand_in("ana", "", Result(step / 10, None, ""))
        back_up(made_up.store)
        back_up(made_up.store)
    assert [int(file.name.split("-")[1]) for file in backups_in(made_up.folder)] == [3, 4, 5]
    assert own.read_text() == "mine"


def test_a_groups_umask_is_obeyed(tmp_path):
    before = os.umask(0o002)
    try:
        with open_store(tmp_path / "hw", may_start=True) as store, sole_run(store.folder):
            made_up = MadeUpClass(store)
            made_up.hand_in("ana")
            made_up.mark("ana", "why", 1)
            store.files.keep(b"%PDF")
            back_up(store)
            assert [path for path in tmp_path.rglob("*") if not path.stat().st_mode & 0o020] == []
    finally:
        os.umask(before)


def test_one_run_at_a_time(tmp_path):
    with sole_run(tmp_path), pytest.raises(UserError, match="Another run"), sole_run(tmp_path):
        pass
