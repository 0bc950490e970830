"""An Otter assignment from the command line: its files, its settings, and the second run."""

import csv
import json
import shutil

import pytest

from autograder.cli import main
from autograder.files import zip_bytes
from autograder.marking.views import answers_to
from autograder.scoring.grades import read_grades
from autograder.store.opening import open_store
from tests import toy
from tests.otter_assignments.by_hand import INIT, notebook, ok_test, write_zip
from tools.bench import bike_assignment as bikes

TESTS = {name: ok_test(name, f">>> {name}_value\n1") for name in ("q1", "q2", "q10")}
TWO_RIGHT = notebook("q1_value = q2_value = 1", "q10_value = 0")


def column(grade, field):
    return {student: row[field] for student, row in toy.results(grade.out).items()}


def mark(grade, student, question, score):
    sheet = grade.out.with_name("marks.csv")
    main(["marks", str(grade.out), "--export", str(sheet)])
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    [row] = [one for one in rows if (one["student"], one["question"]) == (student, question)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerow(row | {"score": score})
    main(["marks", str(grade.out), "--import", str(sheet)])


def test_files_as_students_really_hand_them_in(assigned, grade):
    made = assigned(name="hw3")
    right = json.loads(made.notebook())
    code = "\n".join("".join(c["source"]) for c in right["cells"] if c["cell_type"] == "code")
    foreign = {"kernelspec": {"name": "conda-env-mine", "display_name": "Mine"}}
    tampered = right["metadata"] | {"otter": {"OK_FORMAT": True, "tests": {}}}
    files = {
        "renamed.ipynb.json": b"\xef\xbb\xbf" + made.notebook(),
        "foreign.ipynb": json.dumps(right | {"metadata": foreign}).encode(),
        "tampered.ipynb": json.dumps(right | {"metadata": tampered}).encode(),
        "export.zip": zip_bytes(
            {"bikes.ipynb": made.notebook(), "tests/q1.py": b"", ".OTTER_LOG": b""}
        ),
        "both/bikes.ipynb": made.handout.read_bytes(),
        "both/bikes (1).ipynb": made.notebook(),
        "own_data/bikes.ipynb": made.notebook(),
        "own_data/data/trips.csv": b"station,minutes\n",
        "blank.ipynb": made.handout.read_bytes(),
        "script.py": code.encode(),
        "hw2.ipynb": made.notebook().replace(b'"hw3"', b'"hw2"'),
        "essay.ipynb": notebook("print('hello')"),
    }
    grade(made.zip, files)
    full = ["renamed", "foreign", "tampered", "export", "both", "own_data", "script"]
    held = {"hw2": "other_assignment", "essay": "unrelated"}
    assert column(grade, "total") == dict.fromkeys(full, 11) | dict.fromkeys(held) | {"blank": 0}
    assert column(grade, "status").items() >= held.items()


def test_a_master_has_written_questions_and_a_mend_keeps_their_marks(assigned, grade):
    made, slip = assigned(), bikes.TASKS["q3"].slips[0]
    files = {f"{who}.ipynb": made.notebook(q3=slip, why=f"{who} says so.") for who in ("ann", "bo")}
    grade(made.master, files | {"cy.ipynb": made.handout.read_bytes()})
    assert column(grade, "status") == {"ann": "unmarked", "bo": "unmarked", "cy": "graded"}
    with open_store(grade.out) as store:
        assert store.students()["ann"].contents.notebooks[0].written == {"why": "ann says so."}
        assert store.edition().questions[-1].model_answer == bikes.MODEL_ANSWER
    mark(grade, "ann", "why", 1.5)
    assert column(grade, "total")["ann"] == 9.5
    assert "Ran 0;" in grade(made.master, {})

    made.master.write_text(made.master.read_text().replace("all_or_nothing: true", ""))
    assert "q3 0 -> 2" in grade(made.master, {})
    assert column(grade, "total")["ann"] == 11.5
    feedback = "".join(page.read_text() for page in grade.out.glob("feedback/*.html"))
    assert "Write <code>fare" in feedback
    assert "987" not in feedback and bikes.MODEL_ANSWER not in feedback
    with pytest.raises(SystemExit, match="Give the master notebook again"):
        grade(made.zip, {})


def test_a_test_that_the_solution_fails_takes_no_points(assigned, grade):
    made = assigned()
    made.master.write_text(made.master.read_text().replace('"text": "241.25"', '"text": "241"'))
    assert "solution fails here, so answers that fail are held (1): q3" in grade(
        made.master, {"ann.ipynb": made.notebook()}
    )
    assert toy.results(grade.out)["ann"]["questions"]["q3"]["score"] is None


def test_a_mended_solution_releases_the_answers_that_it_held(assigned, grade):
    made, slip = assigned(), bikes.TASKS["q5"].slips[0]
    sound = made.master.read_text()
    made.master.write_text(sound.replace("trips.minutes, 50)", "trips.minutes, 40)"))
    grade(made.master, {"bo.ipynb": made.notebook(q5=slip)})
    assert toy.scores(toy.results(grade.out)["bo"])["q5"] is None
    made.master.write_text(sound)
    grade(made.master, {})
    assert toy.scores(toy.results(grade.out)["bo"])["q5"] == 1


def test_a_master_that_was_saved_under_numpy_1_still_gives_the_points(assigned, grade):
    made, slip = assigned(), bikes.TASKS["q5"].slips[0]
    made.master.write_text(made.master.read_text().replace("float(np.std(means))", "np.std(means)"))
    grade(made.master, {"ann.ipynb": made.notebook(), "bo.ipynb": made.notebook(q5=slip)})
    assert [toy.scores(row)["q5"] for row in toy.results(grade.out).values()] == [2, 1]


def test_a_mended_zip_regrades_and_another_assignment_is_refused(grade, tmp_path):
    held = notebook("q1_value, q10_value = 1, 0", "from not_here import q2_value")
    grade(write_zip(tmp_path / "hw-autograder_1.zip", TESTS), {"ann.ipynb": held})
    assert list(toy.results(grade.out)["ann"]["questions"]) == ["q1", "q2", "q10"]
    mark(grade, "ann", "q2", 0.5)
    mended = TESTS | {"q10": ok_test("q10", ">>> q10_value\n0", points=3)}
    assert "q10 0 -> 3" in grade(write_zip(tmp_path / "fixed.zip", mended), {})
    assert column(grade, "total") == {"ann": 4.5}
    other = {name: ok_test(name, ">>> other\n1") for name in TESTS}
    with pytest.raises(SystemExit, match="folder of its own"):
        grade(write_zip(tmp_path / "hw.zip", other), {})


@pytest.mark.parametrize(
    ("config", "total", "possible"),
    [
        ({"points_possible": 100}, 66.67, 100),
        ({"score_threshold": 0.6}, 3, 3),
        ({"score_threshold": 0.7}, 0, 3),
        ({"score_threshold": 2 / 3, "points_possible": 10}, 10, 10),
    ],
)
def test_settings_that_change_the_total(grade, tmp_path, config, total, possible):
    grade(write_zip(tmp_path / "hw.zip", TESTS, token="hunter2", **config), {"a.ipynb": TWO_RIGHT})
    assert (column(grade, "total"), column(grade, "possible")) == ({"a": total}, {"a": possible})
    assert "The coded questions" in (grade.out / "feedback/a.html").read_text()
    assert b"hunter2" not in (grade.out / "gradebook.sqlite").read_bytes()


@pytest.mark.parametrize(
    ("tests", "config", "named"),
    [
        (TESTS, {"lang": "r"}, "an R assignment"),
        (TESTS, {"grade_from_log": True}, "grade_from_log"),
        (TESTS, {"plugins": [{"my.Override": {}}]}, "my.Override"),
        (TESTS, {"seed": "many"}, "seed"),
        (TESTS, {"files": {"files/../../out": ""}}, "lead out of its folder"),
        ({}, {}, "no tests"),
        ({"q1": "import not_here"}, {}, "library not_here"),
        ({"q1": "OK_FORMAT = True\ntest = {"}, {}, "tests/q1.py, which raised SyntaxError"),
        ({"a": TESTS["q1"], "b": TESTS["q1"]}, {}, "two of its test files"),
    ],
)
def test_a_zip_that_cannot_be_honoured_is_refused_by_name(grade, tmp_path, tests, config, named):
    with pytest.raises(SystemExit, match=named):
        grade(write_zip(tmp_path / "hw.zip", tests, **config), {"ann.ipynb": TWO_RIGHT})


def test_a_master_that_cannot_be_honoured_is_refused_by_name(assigned, grade, tmp_path):
    made = assigned()
    with pytest.raises(SystemExit, match="not an Otter master"):
        grade(made.handout, {})
    with pytest.raises(SystemExit, match="its settings name data"):
        grade(shutil.copy(made.master, tmp_path), {})
    with pytest.raises(SystemExit, match="plugin my.Plugin"):
        grade(bikes.write_master(tmp_path, plugins=["my.Plugin"]), {})


def test_a_renamed_notebook_gets_no_less_than_otter_would_give_it(grade, tmp_path):
    right = "q1_value = q2_value = q10_value = 1"
    mended = notebook(INIT, "q1_value = 0", "grader.check('q1')", right)
    reused = notebook(INIT, right, "grader.check('q1')", "q1_value = 0")
    files = {"a/hw.ipynb": mended, "b/mine.ipynb": mended, "c/mine.ipynb": reused}
    grade(write_zip(tmp_path / "hw.zip", TESTS), files)
    assert column(grade, "total") == {"a": 2, "b": None, "c": 3}


def test_work_that_otter_would_not_find_or_once_passed(grade, tmp_path):
    html = "<p><strong><pre style='display: inline;'>q1</pre></strong> passed! 🎉</p>"
    saved = {"output_type": "execute_result", "data": {"text/html": html}}
    passed = toy.cell("grader.check('q1')") | {"outputs": [saved]}
    rest = f"{INIT}\nq2_value = q10_value = 1"
    files = {
        "ordered.ipynb": notebook(rest, "q1_value = later", passed, "later = 1"),
        "raw.ipynb": notebook(rest, toy.cell("q1_value = 1") | {"cell_type": "raw"}),
        "raw_wrong.ipynb": notebook(rest, toy.cell("q1_value = 5") | {"cell_type": "raw"}),
        "run.zip": zip_bytes(
            {"hw.ipynb": notebook(rest, "%run helper.py"), "helper.py": b"q1_value = 1"}
        ),
    }
    grade(write_zip(tmp_path / "hw.zip", TESTS), files)
    held = {"ordered": "passed_own_check", "raw": "not_in_code"}
    assert column(grade, "status").items() >= held.items()
    assert column(grade, "total") == dict.fromkeys(held) | {"raw_wrong": 2, "run": 3}


def test_renaming_questions_loses_no_mark_or_point_in_silence(assigned, grade):
    made = assigned()
    grade(made.master, {"ann.ipynb": made.notebook(q3=bikes.TASKS["q3"].slips[0], why="So.")})
    mark(grade, "ann", "why", 1.5)
    original = made.master.read_text()
    made.master.write_text(original.replace("name: why", "name: w").replace("name: q3", "name: f"))
    assert "no longer has (1): why (1 mark)" in grade(made.master, {})
    assert column(grade, "status") == {"ann": "unclear_answer"}
    made.master.write_text(original)
    grade(made.master, {})
    assert column(grade, "total") == {"ann": 9.5}


def test_missing_libraries_are_named(grade, tmp_path):
    files = {
        "environment.yml": "dependencies:\n- pip:\n  - numpy>=1\n  - not-listed==2",
        "files/helper.py": "import not_imported",
    }
    tests = TESTS | {"q3": ok_test("q3", ">>> import helper")}
    given = "import not_given\nq1_value = 1"
    notebooks = {"ann.ipynb": notebook(given), "bo.ipynb": notebook(given, "import only_bo")}
    said = grade(write_zip(tmp_path / "hw.zip", tests, files), notebooks)
    assert "this machine lacks (3): not-listed; not_given; not_imported." in said
    assert column(grade, "status") == dict.fromkeys(["ann", "bo"], "missing_module")


def test_a_report_groups_equal_failures(grade, tmp_path):
    odd = {"q": ok_test("Part 1/a <b>", ">>> x\n1")}
    files = {f"{who}.ipynb": notebook(f"x, y = {x}, '{who}'") for who, x in ("a2", "b2", "c3")}
    assert "2 of 3 in Part 1/a <b>" in grade(write_zip(tmp_path / "hw.zip", odd), files)
    assert "Part 1/a &lt;b&gt;" in (grade.out / "report.html").read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_master_as_another_editor_saves_it(grade, tmp_path, encoding):
    master = bikes.write_master(tmp_path)
    master.write_text(master.read_text().replace("\\n", "\\r\\n"), encoding)
    cells = [bikes.SETUP, bikes.TASKS["q1"].answer]
    assert "solution fails" not in grade(master, {"ann.ipynb": notebook(*cells)})
    assert toy.scores(toy.results(grade.out)["ann"])["q1"] == 2


def test_the_limits_can_be_raised_and_the_folder_remembers_them(tmp_path):
    made, out = write_zip(tmp_path / "hw.zip", TESTS), tmp_path / "out"
    large = "import mmap\nq1_value = q2_value = q10_value = len(mmap.mmap(-1, 2**31)) // 2**31"
    (tmp_path / "ann.ipynb").write_bytes(notebook(large))
    command = "grade", made, tmp_path / "ann.ipynb", "-o", out
    assert "--memory-limit" in toy.autograder(*command).stdout
    toy.autograder(*command, "--memory-limit", "3", "--time-limit", "100")
    assert "Ran 0;" in toy.autograder(*command).stdout
    assert toy.results(out)["ann"]["total"] == 3


def test_a_zips_case_that_nobody_passes_is_held_until_somebody_does(grade, tmp_path):
    tests = {"q1": ok_test("q1", ">>> x > 0\nTrue", hidden=[">>> x\n9"], points=2)}
    made = write_zip(tmp_path / "hw.zip", tests)
    answers = {"a": 1, "b": 2, "c": 3, "d": -1, "blank": "..."}
    grade(made, {f"{who}.ipynb": notebook(f"x = {x}") for who, x in answers.items()})
    scores = {"a": 1, "b": 1, "c": 1, "d": 0, "blank": 0}
    assert column(grade, "total") == scores

    grade(made, {"e.ipynb": notebook("x = 4")})
    assert column(grade, "total") == dict.fromkeys("abcde") | {"blank": 0}
    assert "nobody in the class passes test 2" in column(grade, "reason")["a"]
    with open_store(grade.out) as store:
        graded = read_grades(store)
    shown = {one.student: one for one in answers_to(graded, graded.scorer.questions[0])}
    assert len({shown[who].key for who in "abce"}) == 1 and shown["d"].key != shown["a"].key
    assert shown["a"].offered == 1

    mark(grade, "a", "q1", 2)
    grade(made, {"f.ipynb": notebook("x = 9")})
    assert column(grade, "total") == scores | {"a": 2, "e": 1, "f": 2}
