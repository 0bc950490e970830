"""The watch skips most calls unseen, and must never skip one that a rule or an allowance covers."""

import itertools

from autograder.checking.calling.shortcuts import _ruling, _worth_a_look

RULES = ["ridge", "scipy", "torch.linalg", "torch.optim", "torch.linalg.solve", "numpy.linalg.norm"]
MODULES = [
    "__main__", "scipy", "scipy.linalg._basic", "torch", "torch._C._linalg", "torch.optim.sgd",
    "numpy.linalg._linalg", "numpy",
]  # fmt: skip
NAMES = ["ridge", "solve", "linalg_solve", "inverse", "norm", "_norm", "_norm_dispatcher", "step"]


def test_every_call_that_matters_is_looked_at():
    mattered = skipped = 0
    for rule, allowed, module, name in itertools.product(RULES, RULES, MODULES, NAMES):
        names, modules = _worth_a_look((rule, allowed))
        is_seen = name in names or module.startswith(modules)
        matters = _ruling([rule], [allowed], module, name) != (False, [])
        assert is_seen or not matters, (rule, allowed, module, name)
        mattered, skipped = mattered + matters, skipped + (not is_seen)
    assert mattered and skipped
