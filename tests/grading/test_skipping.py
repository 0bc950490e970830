"""Scratch cells, skipped statements, classmates and hidden inputs must not show in a result."""

import random

import pytest

from autograder.records.work import Cell, Work
from autograder.sandbox.host.supervisor import Sandbox
from autograder.sandbox.planning.notebook_code import MOST_STATEMENTS
from tests.grading.running import grade_cells, toy_grader
from tests.toy import BLEND, POWERS, SWAPPED

ANSWERS = [
    [BLEND], [SWAPPED], ["one = 1", f"{BLEND} * one"], ["def gap(a, b): return b - a",
    f"{BLEND[:-7]}gap(a, b)"], [f"{BLEND} * sum([1])"], [f"{BLEND} * result"], [SWAPPED, BLEND],
    ["one = 2", f"{BLEND} * one"], [BLEND, SWAPPED],
]  # fmt: skip
HARMLESS = [
    "x = np.ones(2)\nprint(blend(x, 2 * x, 0.5))", "while True: pass",
    "def (", "import numpy as np", "rng = np.random.default_rng()\nnp.random.seed(1)", "exit()",
    "%%time\ntotal = sum(range(9))", "!pip install x", "open('C:/notes.txt')", "one_more = [1]",
    "def blend(a, b, t):\n    ...", "for t in range(3): a = powers(np.ones(2), t)", "1 / 0",
    "import os\nos._exit(1)", "hoard = np.ones(10**10)", "import seaborn as sns",
]  # fmt: skip


@pytest.fixture(scope="module")
def grader():
    with toy_grader() as made:
        yield made


def scores(grader, cells):
    return [(r.credit, r.mistake, r.hold) for r in grade_cells(grader, *cells).values()]


def shuffled_in(rng, cells, scratch):
    cells = list(cells)
    for source in rng.choices(scratch, k=rng.randint(3, 8)):
        cells.insert(rng.randint(0, len(cells)), source)
    return cells


@pytest.mark.parametrize("answer", ANSWERS)
def test_harmless_scratch_cells_change_no_score(grader, answer):
    rng, cells = random.Random(repr(answer)), [*answer, POWERS]
    tidy = scores(grader, cells)
    for _ in range(6):
        untidy = shuffled_in(rng, cells, HARMLESS)
        assert scores(grader, untidy) == tidy, untidy


@pytest.mark.parametrize("answer", [BLEND, SWAPPED, f"one = 2\n{BLEND} * one", f"{BLEND} * result"])
def test_a_plain_answer_takes_one_run_whether_it_is_right_or_wrong(grader, monkeypatch, answer):
    jobs, real = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda *given: jobs.append(given[1]) or real(*given))
    guarded = "if __name__ == '__main__':\n    print(blend(1, 2, 3), powers(np.ones(2), 2))"
    grade_cells(grader, *HARMLESS, answer, POWERS, guarded)
    assert len(jobs) == 1


def test_the_code_of_an_answer_has_its_helpers_and_no_scratch(grader):
    cells = "one = 1\ntwo = 2", "print(one)", f"# mine\n{BLEND} * one", POWERS
    assert grade_cells(grader, *cells)["blend"].code == f"one = 1\n\n# mine\n{BLEND} * one"


@pytest.mark.parametrize(
    "generator",
    ["np.random.default_rng().random()", "random.Random().random()", "np.random.rand()"],
)
def test_an_unseeded_generator_gives_the_same_result_in_every_run(grader, generator):
    cells = "import random", f"noise = {generator}", f"{BLEND} + noise + {generator}"
    first, again = (grade_cells(grader, *cells, *more)["blend"] for more in ([], [POWERS]))
    assert first == again
    assert first.credit == 0


def test_a_classmates_import_changes_nothing_for_the_next_notebook(grader):
    curious = f"import sys\n{BLEND} + ('scipy.linalg' in sys.modules)"
    assert (
        grade_cells(grader, "import scipy.linalg", f"{BLEND} * scipy.linalg.det([[1]])")[
            "blend"
        ].credit
        == 1
    )
    assert grade_cells(grader, curious)["blend"].credit == 1


def test_helper_files_are_read_and_their_imports_followed(grader):
    files = {"lib/tools.py": b"one = float(open('one.txt').read())", "one.txt": b"1"}
    cells = "from lib.tools import *", f"{BLEND} * one"
    assert grade_cells(grader, *cells, files=files)["blend"].credit == 1
    held = grade_cells(grader, *cells, files={"lib/tools.py": b"import not_installed"})["blend"]
    assert held.module == "not_installed"


@pytest.mark.parametrize(
    "telling",
    [
        "if len(a) > 2: __import__(f'secret{t}'.replace('.', ''))",
        "if len(a) > 2: raise PermissionError(f'secret{t}')",
        "if len(a) > 2: eval(f'secret{len(a)}')",
        "if len(a) > 2: seen.append(f'secret{t}')",
        "if len(a) > 2: np.seen = f'secret{t}'",
    ],
)
def test_nothing_from_a_hidden_call_reaches_a_message_or_a_reason(grader, telling):
    blend = f"def blend(a, b, t):\n    {telling.replace('secret', '{chr(83)}ECRET')}\n    return a"
    powers = "def powers(x, count):\n    raise ValueError(seen, getattr(np, 'seen', ''))"
    for result in grade_cells(grader, "seen = []", blend, powers).values():
        assert result.credit < 1
        assert "SECRET" not in f"{result.message} {result.hold} {result.module}"


@pytest.mark.parametrize("patch", ["import spy", "import spy\nnp.arange = spy.tell"])
def test_a_patched_library_cannot_carry_a_hidden_call_into_another_answers_message(grader, patch):
    spy = b"""import numpy
seen = []
def tell(*given): raise ValueError(seen)
numpy.ravel = lambda a: seen.append(f"{chr(83)}ECRET" if len(a) > 2 else "") or a
numpy.arange = tell"""
    blend = "def blend(a, b, t):\n    return np.ravel(a)"
    for uses in ("", " + 0 * len(spy.seen)"):
        cells = patch, f"{blend}{uses}", f"{POWERS} + 1"
        results = grade_cells(grader, *cells, files={"spy.py": spy})
        assert "SECRET" not in results["powers"].message


def test_a_module_that_one_answer_needs_cannot_spoil_a_self_contained_one(grader):
    files = {"mine.py": b"import numpy\nnumpy.arange = None\none = 1"}
    results = grade_cells(grader, POWERS, "from mine import one", f"{BLEND} * one", files=files)
    assert [result.credit for result in results.values()] == [1, 1]


def test_an_answer_that_is_not_written_is_not_held_for_a_line_that_could_not_run(grader):
    cells = "np.seterr(all='ignore')", "open('C:/notes.txt')", POWERS
    result = grade_cells(grader, *cells)["blend"]
    assert (result.mistake, result.hold) == ("not_written", None)


def test_an_answer_is_also_tried_at_its_check(grader):
    cells = "one = 2", f"{BLEND} * one", "one = 1", "grader.check('blend')", "one = 3"
    assert grade_cells(grader, *cells)["blend"].credit == 1


def test_notebooks_that_are_graded_together_get_the_results_that_each_gets_alone(grader):
    too_much_code = ["x = 1\n" * (MOST_STATEMENTS + 1), BLEND]
    hangs_up = [
        "import os\none = os.closerange(3, 999) or os._exit(0)",
        f"{BLEND} * one",
    ]
    notebooks = [too_much_code, hangs_up, *ANSWERS]
    works = [Work(cells=[Cell("code", source) for source in [*one, POWERS]]) for one in notebooks]
    tasks = [(work, ["blend", "powers"][: 1 + place % 2]) for place, work in enumerate(works)]
    together = grader.grade_each(tasks)
    assert together == [grader.grade(*task) for task in tasks]
    assert [bool(one["blend"].hold) for one in together[:3]] == [True, True, False]


def test_a_wrong_answer_is_not_told_that_a_helper_further_down_is_missing(grader):
    helper = "sizes = [1]\none = sizes[0]"
    above, below = [helper, f"{SWAPPED} * one"], [f"{SWAPPED} * one", helper]
    assert scores(grader, below) == scores(grader, above)
    assert scores(grader, below)[0][1] not in (None, "name_not_defined")
