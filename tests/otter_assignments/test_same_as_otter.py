"""Scores equal stock Otter's, question by question. Each of its runs costs seconds."""

import json
import random

import pytest

from tests import toy
from tests.otter_assignments.by_hand import INIT, notebook, ok_test, write_zip
from tools.bench import bike_assignment as bikes


def assert_same_as_otter(autograder_zip, out, name):
    from otter.api import grade_submission

    for student, row in toy.results(out).items():
        path = out.with_name("download") / student / name
        theirs = grade_submission(str(path), str(autograder_zip), quiet=True).results
        expected = {q: (round(one.score, 2), round(one.possible, 5)) for q, one in theirs.items()}
        ours = {q: (one["score"], one["possible"]) for q, one in row["questions"].items()}
        assert expected and ours == expected, student


@pytest.mark.parametrize("ok_format", [True, False])
@pytest.mark.parametrize("more", [0, pytest.param(10, marks=pytest.mark.sweep)])
def test_a_class_of_an_assignment_from_otter_assign(assigned, grade, ok_format, more):
    made, rng = assigned(ok_format=ok_format), random.Random(0)
    slips = [{name: task.slips[at] for name, task in bikes.TASKS.items()} for at in (0, -1)]
    answers = [{}, *slips, *(bikes.random_answers(rng, student) for student in range(more))]
    grade(made.zip, {f"s{at}/bikes.ipynb": made.notebook(**one) for at, one in enumerate(answers)})
    assert_same_as_otter(made.zip, grade.out, "bikes.ipynb")
    totals = [toy.results(grade.out)[student]["total"] for student in ("s0", "s1", "s2")]
    assert totals[0] == 11 and len(set(totals)) == 3


def test_where_a_test_runs_and_what_it_finds_there(grade, tmp_path):
    checks = {
        "at_check": "a == 1",
        "last_check": "b == 2",
        "not_yet": "c == 2",
        "at_end": "d == 2",
        "error_ends_cell": "e == 1",
        "ignored": "f == 1",
        "in_metadata": "g == 1",
        "seeded": "h == (5, 0)",
        "in_a_loop": "i == 0",
        "emoji_drawn": "j == 0.5692038748222122",
        "figure_closed": "plt.get_fignums() == []",
        "figure_saved": "os.path.exists('plot.png')",
        "own_file_loses": "open('given.txt').read() == 'theirs'",
        "sleeps": "slept > 0.04",
    }
    tests = {name: ok_test(name, f">>> {check}\nTrue") for name, check in checks.items()}
    tests["displays"] = ok_test(
        "displays", ">>> from IPython.display import display\n>>> display(1)"
    )
    tests["file_name"] = ok_test("own_name", ">>> 1\n1", ">>> 1\n2", ">>> 2\n2", points=0.7)
    files = {"files/given.txt": "theirs"}
    made = write_zip(tmp_path / "hw.zip", tests, files, seed=5, seed_variable="rng_seed")
    cells = [
        f"{INIT}\nimport os, random, time\nimport matplotlib.pyplot as plt",
        "a = b = c = d = e = f = 1",
        *(f"grader.check('{name}')" for name in ("at_check", "last_check", "not_yet")),
        "a = b = c = d = 2",
        "grader.check('last_check')",
        "1 / 0\ne = 2",
        toy.cell("f = 2", metadata={"tags": ["otter_ignore"]}),
        toy.cell("f = 3", metadata={"otter": {"ignore": True}}),
        toy.cell("g = 1", metadata={"otter": {"tests": ["in_metadata"]}}),
        "g = 2\nfirst = rng_seed\nrng_seed = 0",
        "%%time\nh = first, rng_seed",
        "for i, name in enumerate(['in_a_loop', 'file_name']):\n    grader.check(name)",
        "random.seed(1)\ngrader.check('displays')",
        "j = random.random()",
        "plt.plot([1])\nplt.savefig('plot.png')",
        "start = time.time()\ntime.sleep(0.05)\nslept = time.time() - start",
        "grader.check_all()",
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}
    grade(made, {"ann/hw.ipynb": notebook(*cells, kernelspec=kernel), "ann/given.txt": b"mine"})
    assert_same_as_otter(made, grade.out, "hw.ipynb")
    questions = toy.results(grade.out)["ann"]["questions"]
    assert {q for q, one in questions.items() if one["score"] < one["possible"]} == {
        "not_yet",
        "own_name",
    }


def test_the_master_gives_the_scores_of_its_zip(assigned, grade):
    made = assigned(seed={"variable": "seed", "autograder_value": 3, "student_value": 4})
    grade(made.zip, {"ann.ipynb": made.notebook(q2=bikes.TASKS["q2"].slips[0])})
    by_zip = toy.results(grade.out)["ann"]["questions"]
    grade(made.master, {}, "--void", "q5")
    by_master = toy.results(grade.out)["ann"]["questions"]
    assert by_master.pop("why")["score"] is None
    assert json.dumps(by_master) == json.dumps({q: by_zip[q] for q in ("q1", "q2", "q3", "q4")})
