"""Which attempt counts, and what --replace does. The class is made up."""

import zipfile
from datetime import datetime

import pytest

from autograder.files import write_tree
from tests import toy
from tests.intake.downloads import LAYOUTS, Attempt, key_of
from tests.intake.test_unread import needing, outcomes
from tests.journeys.steps import mark, run
from tests.lms import exports

RIGHT, WRONG, PDF = toy.solved(), toy.solved(blend=toy.SWAPPED), b"%PDF-1.7"
OTHER = Attempt("Ana Ruiz", 40001, "ana", RIGHT)
OTHERS = {"ruizana_40001_9000001_hw.ipynb": RIGHT}


@pytest.fixture
def grade(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def graded(*arguments):
        run("grade", "lines", *arguments, "-o", "out", "--course", toy.TOY, "--coded-only")
        graded.said = capsys.readouterr().out
        return outcomes(tmp_path / "out")

    return graded


@pytest.mark.parametrize("lms", LAYOUTS)
def test_the_newest_attempt_that_the_folder_has_seen_stays(grade, tmp_path, lms):
    first = Attempt("Bo Lind", 40002, "bo", WRONG)
    second = Attempt("Bo Lind", 40002, "bo", RIGHT, time=datetime(2026, 10, 3, 9, 0))
    write_tree(tmp_path / "dl", LAYOUTS[lms]([OTHER, first]))
    later = LAYOUTS[lms]([OTHER, second])
    for old, new in (("_9002312", "_10002312"), ("submission_502", "submission_602")):
        later = {
            name.replace(old, new): content.replace(old.encode(), new.encode())
            for name, content in later.items()
        }
    write_tree(tmp_path / "late", later)
    bo = key_of(lms, first)
    if lms in ("moodle", "plain"):  # They have no times, so only the order of the runs can tell.
        assert grade("dl")[bo] == 4
        assert grade("late")[bo] == 6
    else:
        assert grade("dl", "late")[bo] == 6
    for options in ([], ["--force"]):
        assert grade("dl", *options)[bo] == 6
        assert "older attempt" in grade.said
    assert grade("late")[bo] == 6
    assert "older attempt" not in grade.said


def test_a_choice_between_two_moodle_downloads_outlives_one_of_them(grade, tmp_path):
    file = "Bo_7_assignsubmission_file/hw.ipynb"
    write_tree(tmp_path, {f"dl/{file}": WRONG, f"late/{file}": RIGHT})
    assert grade("dl", "late", "--choose", f"7=late/{file}") == grade("dl") == {"7": 6}


def moodle_zip(name, notebook, day):
    with zipfile.ZipFile(name, "w") as download:
        dated = zipfile.ZipInfo("Bo_7_assignsubmission_file/hw.ipynb", (2026, 10, day, 9, 0, 0))
        download.writestr(dated, notebook)
    return name


def test_moodles_zips_are_told_apart_by_their_dates_and_not_their_names(grade, tmp_path):
    assert grade(moodle_zip("hw.zip", RIGHT, day=1)) == {"7": 6}
    assert grade(moodle_zip("hw (1).zip", WRONG, day=2)) == {"7": 4}
    for name in ("hw.zip", "renamed.zip", "hw (1).zip"):
        assert grade(moodle_zip(name, RIGHT, day=1)) == {"7": 4}
        assert "older attempt" in grade.said
    assert grade(moodle_zip("hw.zip", RIGHT, day=3)) == {"7": 6}
    assert grade(moodle_zip("hw (1).zip", WRONG, day=2)) == {"7": 6}


def test_a_student_who_deletes_their_newer_file_is_not_taken_for_an_old_zip(grade):
    assert grade(moodle_zip("first.zip", RIGHT, day=1)) == {"7": 6}
    with zipfile.ZipFile(moodle_zip("second.zip", RIGHT, day=1), "a") as download:
        dated = zipfile.ZipInfo("Bo_7_assignsubmission_file/other.ipynb", (2026, 10, 2, 9, 0, 0))
        download.writestr(dated, WRONG)
    assert grade("second.zip") == {"7": "several_notebooks"}
    assert grade(moodle_zip("third.zip", RIGHT, day=1)) == {"7": 6}


def test_an_old_folder_under_a_new_name_is_undone_by_the_right_one(grade, tmp_path):
    for folder, notebook, total in (("dl", WRONG, 4), ("dl", RIGHT, 6), ("monday", WRONG, 4)):
        write_tree(tmp_path / folder, {"ana.ipynb": RIGHT, "bo.ipynb": notebook})
        assert grade(folder)["bo"] == total
    assert grade("dl")["bo"] == 6


def test_a_replacement_outlives_a_new_name_for_the_same_attachment(grade, tmp_path):
    write_tree(tmp_path / "dl", OTHERS | {"team_40002_9000002_hw.pdf": PDF})
    write_tree(tmp_path / "new", OTHERS | {"team_40003_9000002_hw.pdf": PDF})
    write_tree(tmp_path, {"sent.ipynb": RIGHT})
    assert grade("dl", "--replace", "40002=sent.ipynb")["40002"] == 6
    for download in ("new", "new", "dl"):
        assert grade(download)["40002"] == 6


def test_a_replacement_lasts_until_the_student_hands_in_again(grade, tmp_path):
    write_tree(tmp_path / "dl", OTHERS | {"lindbo_40002_9000002_hw.pdf": PDF})
    write_tree(tmp_path, {"sent.ipynb": RIGHT})
    replace = "--replace", "40002=sent.ipynb"
    assert grade("dl")["40002"] == "pdf"
    assert grade("dl", *replace) == {"40001": 6, "40002": 6}
    with zipfile.ZipFile("out/feedback.zip") as feedback:
        [name] = [name for name in feedback.namelist() if "40002" in name]
        assert feedback.read(name).startswith(b"%PDF")
    (tmp_path / "sent.ipynb").rename("moved.ipynb")
    assert grade("dl", "--force")["40002"] == 6
    (tmp_path / "moved.ipynb").rename("sent.ipynb")
    write_tree(tmp_path / "new", OTHERS | {"lindbo_40002_9000003_hw.ipynb": WRONG})
    for download in ("new", "new", "dl"):
        assert grade(download, *replace)["40002"] == 4
        assert "no longer counts" in grade.said
    grade("new", "--replace", "40002=none")
    assert grade("new", *replace)["40002"] == 6
    assert grade("new", "--replace", "none")["40002"] == 4


def test_a_replacement_keeps_the_helpers_and_a_helper_keeps_the_notebook(grade, tmp_path):
    notebook = needing("from mine import one")
    files = {"bo/hw.ipynb": WRONG, "bo/mine.py": b"one = 1", "cy/hw.ipynb": notebook}
    write_tree(tmp_path / "dl", files)
    write_tree(tmp_path, {"fixed.ipynb": notebook, "mine.py": b"one = 1"})
    assert grade("dl") == {"bo": 4, "cy": "missing_module"}
    assert grade("dl", "--replace", "bo=fixed.ipynb", "--replace", "cy=mine.py") == {
        "bo": 6,
        "cy": 6,
    }


def test_a_bad_replacement_is_held_and_outdates_a_total(grade, tmp_path):
    write_tree(tmp_path, {"dl/ana.ipynb": RIGHT, "dl/bo.ipynb": PDF, "cut.ipynb": RIGHT[:-99]})
    grade("dl")
    mark(tmp_path / "out", {("bo", "(total)"): 1})
    replace = "--replace", "ana=cut.ipynb", "--replace", "bo=dl/ana.ipynb"
    assert grade("dl", *replace) == {"ana": "damaged", "bo": "stale"}


def test_an_absent_student_can_be_given_a_file_and_a_stranger_cannot(grade, tmp_path):
    people = [exports.Student("Ana", "Ruiz", "ana", 40001), exports.Student("Bo", "L", "bo", 40002)]
    write_tree(tmp_path / "dl", OTHERS)
    write_tree(tmp_path, {"sent.ipynb": RIGHT, "book.csv": exports.canvas_export(people)})
    assert grade("dl", "--gradebook", "book.csv")["40002"] == "absent"
    for stranger in ("40003", "ana"):
        with pytest.raises(SystemExit, match=f"no student '{stranger}'"):
            grade("dl", "--replace", f"{stranger}=sent.ipynb")
    assert grade("dl", "--replace", "40002=sent.ipynb") == grade("dl") == {"40001": 6, "40002": 6}
    assert "40002" in (tmp_path / "out/upload.csv").read_text()
    write_tree(tmp_path / "dl", {"lbo_40002_9000005_hw.ipynb": WRONG})
    assert grade("dl") == {"40001": 6, "40002": 4}
