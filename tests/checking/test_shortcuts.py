"""The watch skips most calls unseen, and must never skip one that a rule or an allowance covers."""

import itertools

import numpy as np
import pytest
from matplotlib.figure import Figure

from autograder.building.keys.recording import record_key
from autograder.checking.calling.calls import attempt
from autograder.checking.calling.shortcuts import Watch, _ruling, _worth_a_look
from autograder.checking.judging.verdict import judge
from tests import toy

RULES = ["ridge", "scipy", "torch.linalg", "torch.optim", "torch.linalg.solve", "numpy.linalg.norm"]
MODULES = [
    "__main__", "scipy", "scipy.linalg._basic", "torch", "torch._C._linalg", "torch.optim.sgd",
    "numpy.linalg._linalg", "numpy",
]  # fmt: skip
NAMES = ["ridge", "solve", "linalg_solve", "inverse", "norm", "_norm", "_norm_dispatcher", "step"]


def test_every_call_that_matters_is_looked_at():
    mattered = skipped = 0
    for rule, allowed, module, name in itertools.product(RULES, RULES, MODULES, NAMES):
        names, is_ruled = _worth_a_look((rule, allowed))
        is_seen = name in names or is_ruled(module)
        matters = _ruling([rule], [allowed], module, name) != (False, [])
        assert is_seen or not matters, (rule, allowed, module, name)
        mattered, skipped = mattered + matters, skipped + (not is_seen)
    assert mattered and skipped


def draws():
    Figure().subplots().transData.inverted()


def draws_and_inverts():
    draws()
    np.linalg.inv(np.eye(2))


@pytest.mark.parametrize(
    ("answer", "rule", "is_broken"),
    [
        (draws, "numpy.linalg.inv", False),
        (draws_and_inverts, "numpy.linalg.inv", True),
        (draws, "matplotlib.figure", True),
    ],
)
def test_what_a_plot_calls_is_not_the_answers_doing(answer, rule, is_broken):
    watch = Watch([rule], [])
    watch.call(answer, answer)
    assert watch.broken == ([rule] if is_broken else [])


def test_a_call_into_a_ruled_out_module_is_told_what_it_may_use_from_there():
    key = record_key(toy.assignment("ridge", None), "gaussian_elimination", "1")
    answer = {"gaussian_elimination": lambda A, b: np.linalg.solve(A, b)}
    [note] = judge(key, attempt(key.plan, answer)).notes
    assert note.startswith("From there you may use only: ") and "norm" in note
