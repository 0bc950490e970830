"""What users stored with the first release. The zips here are that commit's own output.

The class is made up. It has marks by rubric and typed, overrides, a choice, a total, a stale mark,
a roster and a late penalty.
"""

import zipfile
from pathlib import Path

import pytest

from autograder.lms.upload import MAY_BE_UPLOADED
from tests import toy
from tests.journeys.steps import edit_marks, run

HERE = Path(__file__).parent
POINTS = {"eigen_shrinkage": 26, "norms": 22, "overfitting": 24, "ridge": 28, "weight_decay": 27}


def outcomes(folder):
    fields = ("status", "total", "possible", "raw", "days_late", "comment")
    return {
        who: ([row[name] for name in fields], toy.scores(row))
        for who, row in toy.results(folder).items()
    }


@pytest.fixture
def old(tmp_path):
    zipfile.ZipFile(HERE / "a0db0ce-class.zip").extractall(tmp_path)
    return tmp_path


def test_its_folder_opens_with_the_same_totals_and_keeps_them_on_a_regrade(old, capsys):
    before = outcomes(old / "out")
    run("marks", old / "out", "--import", old / "marks.csv")
    assert capsys.readouterr().out.splitlines() == [
        "Saved 0 marks from marks.csv.",
        'upload.csv fills the column "norms" of your Plain gradebook for 5 of 9 students.',
        MAY_BE_UPLOADED,
        "Before any later upload, export the gradebook again and grade again.",
    ]
    assert outcomes(old / "out") == before
    assert before["bo"][0][:2] == ["graded", 21.6]
    run("grade", "norms", old / "download", "-o", old / "out")
    assert "No score moved" in capsys.readouterr().out
    assert outcomes(old / "out") == before


def test_its_marks_file_is_taken_back(old):
    written = [name for name, score in outcomes(old / "out")["gus"][1].items() if score is None]
    edit_marks(old / "marks.csv", {("gus", name): 1 for name in written} | {("bo", "lp_norm"): 3})
    run("marks", old / "out", "--import", old / "marks.csv")
    assert [toy.results(old / "out")[who]["raw"] for who in ("gus", "bo")] == [26, 26]


def test_a_file_that_it_only_named_is_asked_for_and_nothing_is_lost(old):
    (old / "extensions.csv").rename(old / "elsewhere.csv")
    with pytest.raises(SystemExit, match="Copy extensions.csv into"):
        run("marks", old / "out", "--import", old / "marks.csv")
    (old / "elsewhere.csv").rename(old / "out" / "extensions.csv")
    run("marks", old / "out", "--import", old / "marks.csv")
    assert toy.results(old / "out")["bo"]["total"] == 21.6


@pytest.mark.parametrize(("name", "points"), POINTS.items())
def test_its_solution_notebooks_earn_full_marks_on_their_own_edition(tmp_path, name, points):
    notebook = zipfile.ZipFile(HERE / "a0db0ce-solutions.zip").extract(f"{name}.ipynb", tmp_path)
    run("grade", name, notebook, "-o", tmp_path / "out", "--coded-only")
    [row] = toy.results(tmp_path / "out").values()
    assert (row["total"], row["possible"]) == (points, points)
