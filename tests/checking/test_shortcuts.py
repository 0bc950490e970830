"""Which calls count against a prompt's rules."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from autograder.checking.calling.shortcuts import Watch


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
