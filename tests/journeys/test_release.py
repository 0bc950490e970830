"""The real course, as built."""

import json
import shutil
import zipfile

import nbformat
import pytest

from autograder.building.kinds.prediction import Prediction
from autograder.building.kinds.written import Written
from autograder.building.proofs.executing import execute
from autograder.building.source.course import Course
from autograder.checking.key import load_keys
from autograder.files import read_tree
from tests import toy
from tests.manual import edit
from tools.handouts import stale_files

NAMES = Course.find().names()
STARRED = ("vandermonde", "ridge", "weight_decay_step", "shrink_eigen")


def test_each_assignment_has_a_committed_handout():
    assert sorted(folder.name for folder in (toy.ROOT / "assignments").iterdir()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_handout_is_not_stale(release, name):
    committed = read_tree(toy.ROOT / "assignments" / name)
    fresh = read_tree(release / name / "student")
    assert not stale_files(committed, fresh), "Run `make handouts`."


def test_the_handouts_are_few_files(release):
    assert sum(len(read_tree(release / name / "student")) for name in NAMES) <= 160


def test_the_course_is_whole():
    assignments = [toy.assignment(name, None) for name in NAMES]
    exercises = {name: one for a in assignments for name, one in a.exercises.items()}
    numbers = {name: one for a in assignments for name, one in a.declarations.items()}
    numbers = {name: one for name, one in numbers.items() if name not in exercises}
    assert len(assignments) == 8
    assert len(exercises) >= 45
    assert exercises.keys() >= set(STARRED)
    assert not [name for name in STARRED if exercises[name].starter_code]
    for name, one in (exercises | numbers).items():
        assert len(one.mistakes) >= (8 if name in STARRED else 4), name
        assert one.hints, name
    # A number is only a value, so it has no styles of answer to prove.
    assert not [name for name, one in exercises.items() if len(one.alternatives) < 2]
    kinds = {
        "class": any(isinstance(one.reference, type) for one in exercises.values()),
        "starter code": any(one.starter_code for one in exercises.values()),
        "optional exercise": any(one.optional for one in exercises.values()),
        "number of one's own": any(one.data for one in numbers.values()),
        "choice": any(one.BLOCK == "choice" for a in assignments for one in a.asked),
    }
    assert not [kind for kind, is_used in kinds.items() if not is_used]


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_asks_for_predictions_and_words_and_hints_at_every_rubric_item(name):
    parts = toy.assignment(name, None).parts
    written = [part for part in parts if isinstance(part, Written)]
    assert sum(isinstance(part, Prediction) for part in parts) >= 2
    assert len(written) >= 2
    assert not [(one.name, item.text) for one in written for item in one.rubric if not item.hint]


@pytest.mark.parametrize("name", NAMES)
def test_run_all_on_a_handout_says_what_is_unwritten_with_no_traceback(release, name):
    files = read_tree(release / name / "student")
    notebook = nbformat.reads(files.pop(f"{name}.ipynb").decode(), as_version=4)
    execute(notebook, files)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert any("Still to be written" in output.get("text", "") for output in outputs)
    keys = load_keys(files["coursekit/key.json"])
    standings = dict(line.split(": ", 1) for line in outputs[-1]["data"]["text/plain"].splitlines())
    starters = [n for n, one in toy.assignment(name, None).exercises.items() if one.starter_code]
    assert {n: standing.split(".")[0] for n, standing in standings.items()} == {
        n: "not right yet" if n in starters else "not written yet" for n in keys
    }
    assert not [call for key in keys.values() for call in key.plan.calls if call.hidden]


def stock_otter(release, notebook):
    """Each question's score from `otter run`."""
    command = ["otter", "run", "-a", release / "autograder.zip", "-o", notebook.parent, notebook]
    assert toy.python_module(*command).returncode == 0
    tests = json.loads((notebook.parent / "results.json").read_bytes())["tests"]
    return {test["name"]: test["score"] for test in tests if "score" in test}


@pytest.mark.parametrize(
    ("name", "compared"),
    [
        *((name, []) for name in NAMES if name != "homework"),
        ("homework", ["solution", "wrong"]),
        *(
            pytest.param(name, ["solution", "student", "wrong"], marks=pytest.mark.sweep)
            for name in NAMES
        ),
    ],
)
def test_we_and_stock_otter_agree_on_the_solution_the_handout_and_wrong_answers(
    release, name, compared, tmp_path
):
    assignment, folder = toy.assignment(name, None), tmp_path / "class"
    coded = {n: e for n, e in assignment.exercises.items() if e.points and not e.uses}
    answers = {n: assignment.variant(n, e.mistakes[-1]) for n, e in coded.items()}
    corrected = next(iter(coded))
    below = f"grader.check({corrected!r})", assignment.reference(corrected)
    folder.mkdir()
    (folder / "wrong.ipynb").write_text(json.dumps(toy.notebook(*below, of=assignment, **answers)))
    for version in ("student", "solution"):
        shutil.copy(release / name / version / f"{name}.ipynb", folder / f"{version}.ipynb")
    assert toy.autograder("grade", name, folder, "-o", tmp_path, "--coded-only").returncode == 0
    ours = {student: toy.scores(row) for student, row in toy.results(tmp_path).items()}
    full = {n: assignment.questions[n].points for n in assignment.keyed}
    assert ours["solution"] == full
    assert ours["student"] == dict.fromkeys(full, 0)
    assert [n for n in coded if ours["wrong"][n] == full[n]] == [corrected]
    for student in compared:  # Each takes Otter about 15 s, so most are left to the sweep.
        assert stock_otter(release / name, folder / f"{student}.ipynb") == ours[student]


def test_a_students_own_kit_cannot_replace_the_hidden_tests(toy_release, tmp_path):
    files = read_tree(toy_release / "student") | {"lines.ipynb": toy.solved(blend=toy.SWAPPED)}
    files["coursekit/adapter.py"] = b"check_public = check_hidden = lambda *a: None\n"
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        for file, content in files.items():
            archive.writestr(file, content)
    assert stock_otter(toy_release, tmp_path / "mine.zip") == {"blend": 0, "powers": 4}


@pytest.mark.sweep
def test_stock_otter_gives_a_mistake_its_own_share(course, tmp_path):
    edit(course, "lines/blend.py", 'should t = 0 give?"', 'should t = 0 give?", share=1 / 3')
    assert toy.autograder("build", "lines", "--course", course, "-o", tmp_path).returncode == 0
    (tmp_path / "mine.ipynb").write_bytes(toy.solved(blend=toy.SWAPPED))
    scores = stock_otter(tmp_path / "lines", tmp_path / "mine.ipynb")
    assert scores == pytest.approx({"blend": 2 / 3, "powers": 4}, abs=1e-4)
