"""Made-up notebooks run in a real kernel and in the grader. What passes there never loses here."""

import json
import random

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from autograder.building.proofs.executing import execute
from autograder.checking.witness import witnesses_in
from autograder.files import read_tree
from autograder.records.work import Cell, Work
from tests import toy
from tests.grading.running import edition, grade_cells, toy_grader
from tests.toy import BLEND, SWAPPED

# Each is some cells, and an expression that they make 1. `#` is a number that keeps names apart.
PLAIN = [
    (["one# = 1"], "one#"),
    (["box# = [2]", "alias# = box#", "alias#[0] = 1"], "box#[0]"),
    (["one# = 1", "1 / 0\none# = 2"], "one#"),
    (["one# = 2", "def fix#():\n    global one#\n    one# = 1", "fix#()"], "one#"),
    (["table# = {}", "def enter#(f):\n    table#[f.__name__[0]] = f\n    return f",
      "@enter#\ndef unit#(): return 1"], "table#['u']()"),
    (["class Bowl#:\n    size = 2", "def equip#(c): c.size = 1", "equip#(Bowl#)"], "Bowl#().size"),
    (["class Bowl#:\n    size = 2", "setattr(Bowl#, 'size', 1)"], "Bowl#.size"),
    (["class Base#:\n    kinds = []\n    def __init_subclass__(cls): cls.kinds.append(cls)",
      "class Kind#(Base#): pass"], "len(Base#.kinds)"),
    (["from typing import ClassVar as ClassVar#", "import dataclasses",
      "@dataclasses.dataclass\nclass Box#:\n    kind: ClassVar#[int] = 5\n    size: int = 2"],
     "Box#(1).size"),
    (["import dataclasses", "@dataclasses.dataclass\nclass Box#:\n    size: int"],
     "dataclasses.fields(Box#)[0].type('1')"),
    (["from functools import singledispatch", "@singledispatch\ndef unit#(x): return 2",
      "@unit#.register\ndef _(x: int): return 1"], "unit#(0)"),
    (["def unit#(): return unit#.value", "unit#.value = 1"], "unit#()"),
    (["def unit#(x=2): return x", "unit#.__defaults__ = (1,)"], "unit#()"),
    (["globals()['one#'] = 1"], "one#"),
    (["np.one# = 1"], "np.one#"),
    (["def patch#(module): module.one# = 1", "patch#(np)"], "np.one#"),
    (["import builtins", "builtins.one# = 1"], "one#"),
    (["np.random.seed(3)", "drawn# = np.random.rand()"],
     "drawn# / np.random.RandomState(3).rand()"),
    (["np.save('one#', 2)", "np.save('one#', 1)"], "np.load('one#.npy')"),
    (["if __name__ == '__main__':\n    one# = 1"], "one#"),
    (["import os", "os.environ['ONE#'] = '1'"], "int(os.environ['ONE#'])"),
]  # fmt: skip
MAGICS = [
    (["%env ONE#=1", "import os"], "int(os.environ['ONE#'])"),
    (["from IPython import get_ipython", "if get_ipython():\n    from math import cos as cos#"],
     "cos#(0)"),
    (["%%writefile mine#.py\nimport numpy\nnumpy.one# = 1", "import mine#"], "np.one#"),
    (["%%writefile mine#.py\none# = 1", "%run mine#.py"], "one#"),
    (["from IPython.core.magic import register_cell_magic",
      "@register_cell_magic\ndef twice#(line, cell): exec(cell + cell, globals())", "one# = -1",
      "%%twice#\none# += 1\n"], "one#"),
    (["%%time\none# = 1"], "one#"),
    (["get_ipython().push({'one#': 1})"], "one#"),
]  # fmt: skip
LIBRARIES = [
    (["import pandas as pd\nfrom tqdm import tqdm", "tqdm.pandas(disable=True)"],
     "pd.Series([-1]).progress_apply(abs)[0]"),
    (["import pandas as pd", "FLOOR# = 3"],
     "len(pd.DataFrame({'a': [2, 4]}).query('a > @FLOOR#'))"),
    (["import sympy as sp", "sp.var('lam# other#')"], "int(lam#.subs(lam#, 1))"),
]  # fmt: skip
BEYOND_THE_GRADER = [
    (["lines# = !echo 1 | cat"], "int(lines#[0])"),
    (["!echo 1 > one#.txt"], "int(open('one#.txt').read())"),
    (["one# = 1\n%store one#", "one# = 2", "%store -r one#"], "one#"),
    (["%%bash\necho 1 > one#.txt"], "int(open('one#.txt').read())"),
    (["import subprocess", "one# = subprocess.run(['false']).returncode"], "one#"),
]
SCRATCH = ["print(nothing)", "x = np.ones(2)", "%matplotlib inline", "def (", "total = sum([1])"]
AFRESH = "__snapshots__._snapshots.clear()\nblend = 0\ndel blend"
CHECK = "grader.check('blend')"


def made_up(rng, number, parts):
    """A notebook's cells. Its answer is right if all the parts work, or is plainly wrong."""
    factors, queues = [], [rng.sample(SCRATCH, 2)]
    for index, (cells, one) in enumerate(parts):
        queues.append([cell.replace("#", f"{number}_{index}") for cell in cells])
        factors.append(one.replace("#", f"{number}_{index}"))
    answer = " * ".join([rng.choice([BLEND, BLEND, BLEND, SWAPPED]), *factors])
    order = rng.sample(range(len(queues)), sum(map(len, queues)), counts=list(map(len, queues)))
    cells = [queues[which].pop(0) for which in order]
    cells.insert(rng.choice([len(cells), rng.randrange(len(cells))]), answer)
    return cells


def checks_in_a_kernel(toy_release, notebooks):
    """The saved output of the check at the end of each notebook. One kernel runs them all."""
    sources = [edition().setup, *(one for cells in notebooks for one in [AFRESH, *cells, CHECK])]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    execute(notebook, read_tree(toy_release / "student"))
    return [cell.outputs[-1] for cell in notebook.cells if cell.source == CHECK]


@pytest.fixture(scope="module")
def grader():
    with toy_grader() as made:
        yield made


@pytest.mark.parametrize(
    ("seed", "mixes"), [(0, 25), *(pytest.param(n, 200, marks=pytest.mark.sweep) for n in (1, 2))]
)
def test_what_passes_in_a_kernel_earns_its_points_or_is_held(
    toy_release, grader, monkeypatch, tmp_path, seed, mixes
):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))  # `%store` writes there.
    rng, every = random.Random(seed), [*PLAIN, *MAGICS, *LIBRARIES, *BEYOND_THE_GRADER]
    choices = [[part] for part in every] + [rng.sample(every, 3) for _ in range(mixes)]
    notebooks = [made_up(rng, number, parts) for number, parts in enumerate(choices)]
    outputs, passes = checks_in_a_kernel(toy_release, notebooks), 0
    for parts, cells, output in zip(choices, notebooks, outputs, strict=True):
        passed = "all checks passed" in output["data"]["text/plain"]
        assert passed == any(cell.startswith(BLEND) for cell in cells), (cells, output)
        result = grade_cells(grader, *cells)["blend"]
        if result.hold:
            assert any(part in BEYOND_THE_GRADER for part in parts), (cells, result)
        else:
            assert (result.credit == 1) == passed, (cells, result)
        passes += passed
    assert passes > len(notebooks) / 2


@pytest.mark.parametrize(
    ("cells", "factor"),
    [
        (["C = {'k': 1}", "def spoil(): C['k'] = 2", "spoil()"], "C['k']"),
        (["K = 1", "def spoil():\n    global K\n    K = 2", "spoil()"], "K"),
        (["C = [1]", "def spoil(): C[0] = 2", "def start(): spoil()", "x = start()"], "C[0]"),
        (["C = [1]", "class Spoiler:\n    def __init__(self): C[0] = 2", "Spoiler()"], "C[0]"),
    ],
)
def test_an_answer_that_a_helper_has_spoilt_loses_its_points(grader, cells, factor):
    answer = f"{BLEND} * {factor}"
    assert grade_cells(grader, *cells[:-1], answer)["blend"].credit == 1
    assert grade_cells(grader, *cells, answer)["blend"].credit < 1


def test_a_wrong_answer_in_a_written_module_is_not_called_unwritten(grader):
    cells = f"%%writefile mine.py\n{SWAPPED}", "from mine import blend"
    result = grade_cells(grader, *cells)["blend"]
    assert (result.credit, result.hold, result.untouched) == (0, None, False)


def test_code_that_passed_its_own_check_and_fails_here_is_held(toy_release, grader, grade):
    helper, answer = "def gap(a, b):\n    return b - a", f"{BLEND[:-7]}gap(a, b)"
    hidden_slip = f"{BLEND} * (t in (0, 0.25))"
    passed, slipped = checks_in_a_kernel(toy_release, [[helper, answer], [hidden_slip]])

    def status(output, *cells):
        witnesses = witnesses_in([output["data"]["text/html"]])
        work = Work(cells=[Cell("code", source) for source in cells], witnesses=witnesses)
        result = grader.grade(work, ["blend"])["blend"]
        return result.hold.status if result.hold else result.credit

    assert status(passed, f"# The helper's cell was deleted.\n{answer}") == "passed_own_check"
    assert status(passed, helper, answer) == 1
    assert status(passed, helper.replace("b - a", "a - b"), answer) == 0
    assert status(passed, helper, SWAPPED) == 0
    assert status(passed) == 0
    assert 0 < status(slipped, hidden_slip) < 1

    saved = toy.cell(CHECK, outputs=[json.loads(json.dumps(passed))])
    grade({"ana.ipynb": toy.solved(saved, blend=answer), "bo.ipynb": toy.solved(blend=answer)})
    statuses = {name: row["status"] for name, row in toy.results(grade.out).items()}
    assert statuses["ana"] == "passed_own_check" != statuses["bo"]
