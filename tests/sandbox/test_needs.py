"""What an answer needs, and when that is certain. The code is the test's own, and is unconfined."""

import contextlib
import marshal
import random

import pytest

from autograder.checking.calling.call_plan import Call, CallPlan
from autograder.sandbox.planning.needs import Needs
from autograder.sandbox.planning.notebook_code import NotebookCode

FUNCTION = CallPlan("f", {"f": []}, [Call({})])
VARIABLE = CallPlan.of_variables("number", ["f"])


def needs_of(*cells, plan=FUNCTION):
    stub = "f = ..." if plan.reads_variables else ""
    return Needs(NotebookCode(dict(enumerate(cells, 1)), {"f": stub}), plan)


def needed(*cells):
    """The cells that the short run draws on."""
    needs = needs_of(*cells)
    return {needs.notebook.cells[needs.notebook.cell_of(at)] for at in needs.statements}


START = (
    "import numpy as np, torch",
    "EPS = 1e-9",
    "def f(x):\n    return np.eye(2) @ x + EPS",
)


@pytest.mark.parametrize(
    "scratch",
    [
        "for seed in range(9):\n    torch.manual_seed(seed)\n    x = f(torch.randn(2))",
        "errors = []\nwhile True: errors.append(f(np.ones(2)) + EPS)",
        "if __name__ == '__main__':\n    print(f(1), EPS)",
        "from tqdm import tqdm\nfor _ in tqdm(range(9)): f(1)",
        "device = 'mps' if torch.backends.mps.is_available() else 'cpu'\n%matplotlib inline",
        "import seaborn as sns\nsns.set_theme()\nnp.set_printoptions(precision=2)",
        "import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9\nplt.savefig('a.png')",
        "def train(f, I):\n    I += 1\n    EPS = 2\ntrain(1, 2)",
        "%%time\nmodel = torch.nn.Linear(1, 1).eval()\nmodel(x).backward()",
        "[I for I in range(3)]\nnp.save('x', f(1))\n!pip install x",
    ],
)
def test_an_experiment_is_not_needed(scratch):
    for cells in ([*START, scratch], [START[0], scratch, *START[1:]]):
        assert needed(*cells) == set(START)
        assert needs_of(*cells).is_self_contained
        assert needs_of(*cells).notebook.is_ordinary


def test_a_class_needs_no_training_run_above_or_below_it():
    answer = """class f(torch.optim.Optimizer):
    @torch.no_grad()
    def step(self):
        for p in self.params: p -= p.grad + torch.nn.Linear(1, 1)(torch.randn(1))"""
    training = """with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    model = torch.nn.Linear(1, 1)
    model(torch.randn(1)).backward()
    f(model.parameters()).step()"""
    assert training not in needed(START[0], training, answer, training)
    assert needs_of(START[0], training, answer, training).is_self_contained


@pytest.mark.parametrize(
    "cell",
    [
        "EPS = 2",
        "del EPS",
        "def grow():\n    global EPS\n    EPS = 1",
        "from math import *",
        "exec('EPS = 1')",
        "%time EPS = 1",
        "%store -r EPS",
        "%run mine.py",
        "torch.set_default_dtype(torch.float16)",
        "from torch import set_default_dtype as use",
        "np.eye = None",
        "from tqdm import tqdm\ntqdm.pandas()",
        "from sklearn.experimental import enable_iterative_imputer",
        "f = wrapped(f)",
    ],
)
def test_an_answer_that_other_code_could_change_is_not_self_contained(cell):
    assert not needs_of(*START, cell).is_self_contained


@pytest.mark.parametrize(
    "cell", ["import mine", "%env A=1", "def equip(c): c.size = 1", "setattr(np, 'eye', None)"]
)
def test_code_that_is_not_known_to_be_harmless_is_not_ordinary(cell):
    assert not needs_of(*START, cell).notebook.is_ordinary


LINES = [
    "{a} = [1]", "{a} = [[2], [3]]", "{a} = 4", "{a} = {b}", "{a} = [{b}]", "{a} = {b}[0]",
    "{a}, {b} = {b}, {a}", "{a} = {b} + {c}", "{a} = {b} * 2", "{a} += {b}[:2]", "{a}.append(5)",
    "{a}.append({b})", "{a}[0] = 6", "{a}[0].append(7)", "{a}.pop()", "del {a}", "{a} = 1 / 0",
    "{a} = len({b})", "{a} = list({b})", "{a} = iter({b})", "{a} = list(map(str, {b}))",
    "for {a} in {b}[:3]: pass", "for {a} in [{b}]: {a}.clear()", "if {a}: {b} = [8]",
    "try: {a} = {b}[1]\nexcept Exception: {c} = [9]", "{a} = [{b} for {b} in {c}]",
    "[({a} := {b}) for _ in [1]]", "{a} = {b} or {c}", "{a} = {{0: {b}}}", "{a} = {b}.append",
    "{a}(10)", "{a} = {b}(11)", "{a} = lambda x: {b}", "{a} = lambda x, y={b}: y.append(x)",
    "def {a}(x): return {b}", "def {a}(x): {b}.append(x)", "def {a}(x): return {b}(x)",
    "def {a}(x):\n    global {b}\n    {b} = [x]",
    "def {a}(x, seen=[]):\n    seen += [x]\n    return seen",
    "def {a}(x):\n    def g(y):\n        global {b}\n        {b} += [y]\n    return g",
    "class {a}:\n    kept = {b}\n    def __init__(self, x): self.kept.append(x)",
    "{a}.kept = {b}", "{a} = {b}.kept", "exec('{a} = [12]')", "{a} = 13 in {b}",
    "match {a}:\n    case [{b}, *_]: pass", "{a} = ({b} for _ in [1, 2])",
]  # fmt: skip


def shown(value, depth=0):
    if isinstance(value, list | dict) and depth < 4:
        return [shown(one, depth + 1) for one in (value.values() if type(value) is dict else value)]
    return value if isinstance(value, int) else type(value).__name__


def value_after(notebook, selection, plan, errors_end_cells=False):
    variables, failed, ended = {}, False, None
    for step in notebook.steps(selection):
        try:
            if step.cell != ended:
                eval(marshal.loads(step.code), variables)
        except Exception:
            failed, ended = True, step.cell if errors_end_cells else None
    with contextlib.suppress(Exception):
        return shown(variables["f"] if plan.reads_variables else variables["f"]()), failed
    return "undefined", failed


@pytest.mark.parametrize(
    ("plan", "answer"), [(FUNCTION, "def f(): return {a}"), (VARIABLE, "f = [{a}]")]
)
def test_a_self_contained_answer_has_its_value_in_every_faithful_run(plan, answer, programs=1200):
    rng, certain = random.Random(answer), 0
    for _ in range(programs):
        lines = rng.choices([*LINES, *["{a} = 4", "{a} = [[0], [1]]"] * 15], k=rng.randint(2, 8))
        lines.insert(rng.randint(1, len(lines)), answer)
        named = [
            one.format(**dict(zip("abc", rng.sample("pqrs", 3), strict=True))) for one in lines
        ]
        cells = "".join(line + rng.choice(["\n", "\0"]) for line in named).split("\0")
        needs = needs_of(*cells, plan=plan)
        value, failed = value_after(needs.notebook, needs.statements, plan)
        if needs.is_self_contained and not failed:
            certain += value != "undefined"
            for selection in needs.faithful_selections():
                for strict in (False, True):
                    found, _ = value_after(needs.notebook, selection, plan, strict)
                    assert found in (value, "undefined"), "\n---\n".join(cells)
    assert certain > programs / 20


@pytest.mark.parametrize(
    ("answer", "is_needed"),
    [
        ("import numpy as np\ndef f(A): return np.linalg.inv(A)", False),
        ("import scipy as sp\ndef f(A): return sp.special.expit(A)", False),
        ("import scipy as sp\ndef f(A): return sp.linalg.inv(A)", True),
        ("import scipy as sp\nlibrary = sp\ndef f(A): return library.linalg.inv(A)", True),
        ("def f(A):\n    import scipy as sp\n    return sp.linalg.inv(A)", True),
    ],
)
def test_a_submodule_is_needed_only_by_code_that_has_its_package(answer, is_needed):
    scratch = "import scipy.linalg"
    assert (scratch in needed(scratch, answer)) == is_needed


@pytest.mark.parametrize("first", ["from numpy import sqrt", "def sqrt(x): return x**0.5"])
def test_a_later_star_import_may_replace_a_name(first):
    star, answer = "from math import *", "def f(x): return sqrt(x)"
    assert star in needed(first, star, answer)
    assert star not in needed(star, first, answer) | needed(first, answer, star)
    for cells in ([first, star, answer], [first, answer, star]):
        assert not needs_of(*cells).is_self_contained
