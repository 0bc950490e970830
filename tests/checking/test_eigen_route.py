"""The route through the eigenvectors must be one, in the student's check and in the grader."""

import functools

import pytest

from autograder.building.keys.recording import record_key
from autograder.checking.calling.calls import attempt
from autograder.checking.judging.verdict import judge
from tests import toy

BY_HAND = """
def eliminate(A, b):
    rows = np.column_stack([A, b])
    for i in range(len(b)):
        rows[i] /= rows[i, i]
        others = np.arange(len(b)) != i
        rows[others] -= np.outer(rows[others, i], rows[i])
    return rows[:, -1]

def shrink_direct(H, w_star, alpha):
    return eliminate(H + alpha * np.eye(len(H)), H @ w_star)

other_name = shrink_direct
"""
H, SHIFTED = "(Q * l @ Q.T)", "(Q * (l + alpha) @ Q.T)"


@functools.cache
def key_of(name):
    return record_key(toy.assignment("eigen_shrinkage", None), name, "1")


def verdicts(body):
    answer = f"def shrink_eigen(l, Q, w, alpha):\n    {body}"
    variables = toy.assignment("eigen_shrinkage", None).notebook_variables(BY_HAND, answer)
    keys = [key_of(name) for name in ("shrink_eigen", "agreement")]
    return [
        judge(key, attempt(key.plan, variables)) for key in [*keys, *(k.public() for k in keys)]
    ]


@pytest.mark.parametrize(
    "body",
    [
        f"return shrink_direct({H}, w, alpha)",
        "return Q @ other_name(np.diag(l), Q.T @ w, alpha)",
        f"return np.linalg.solve({SHIFTED}, {H} @ w)",
        "return Q @ np.linalg.inv(np.diag(l + alpha)) @ (l * (w @ Q))",
        "return Q @ np.linalg.matrix_power(np.diag(l + alpha), -1) @ (l * (w @ Q))",
        "return Q @ np.asarray(np.matrix(np.diag(l + alpha)).I) @ (l * (w @ Q))",
        "from scipy.linalg import solve as s; return Q @ s(np.diag(l + alpha), l * (w @ Q))",
        "from scipy.linalg import inv as s; return Q @ s(np.diag(l + alpha)) @ (l * (w @ Q))",
        f"import scipy.linalg as s; return w - alpha * s.lu_solve(s.lu_factor({SHIFTED}), w)",
        "import torch; return Q @ torch.tensor(np.diag(l + alpha)).inverse().numpy() @ (w @ Q * l)",
        f"return eliminate({SHIFTED}, {H} @ w)",
        f"return w - alpha * eliminate({SHIFTED}, w)",
        f"l, Q = np.linalg.eigh({H}); return Q @ (l / (l + alpha) * (w @ Q))",
    ],
)
def test_the_direct_route_earns_nothing_however_it_is_spelt(body):
    assert {(one.credit, one.mistake) for one in verdicts(body)} == {(0, "shortcut")}


LIBRARIES = "import torch as t, scipy.linalg as s, scipy.sparse.linalg as sparse"


@pytest.mark.parametrize(
    "solved",
    [
        "s.lu_solve(s.lu_factor(D), c)",
        "s.cho_solve(s.cho_factor(D), c)",
        "s.solve_triangular(D, c)",
        "s.solve_banded((0, 0), np.diag(D)[None], c)",
        "s.pinvh(D) @ c",
        "sparse.spsolve(D, c)",
        "sparse.splu(D).solve(c)",
        "sparse.cg(D, c)[0]",
        "sparse.lsqr(D, c)[0]",
        "np.linalg.tensorsolve(D, c)",
        "t.linalg.inv_ex(t.tensor(D))[0].numpy() @ c",
        "t.linalg.solve_triangular(t.tensor(D), t.eye(len(c)).double(), upper=True).numpy() @ c",
        "t.tensor(D).pinverse().numpy() @ c",
        "t.cholesky_inverse(t.tensor(D).sqrt()).numpy() @ c",
        "t.tensor(c)[:, None].cholesky_solve(t.tensor(D).sqrt()).numpy()[:, 0]",
    ],
)
def test_no_solver_may_take_even_a_diagonal_matrix(solved):
    body = f"{LIBRARIES}; D, c = np.diag(l + alpha), l * (w @ Q); return Q @ ({solved})"
    assert {(one.credit, one.mistake) for one in verdicts(body)} == {(0, "shortcut")}


@pytest.mark.parametrize(
    "body",
    [
        "assert abs(np.linalg.det(Q)) > 0.9; return Q @ (l / (l + alpha) * (w @ Q))",
        "from scipy.sparse import diags; return Q @ (diags(l / (l + alpha)) @ (w @ Q))",
        "return (Q * (l / (l + alpha))) @ Q.T @ w",
        "return Q @ np.diag(l) @ np.diag(1 / (l + alpha)) @ Q.T @ w",
        "return w - Q @ (alpha / (l + alpha) * (w @ Q))",
        "return np.linalg.multi_dot([Q, np.diag(l / (l + alpha)), Q.T, w])",
        "return sum(v / (v + alpha) * q @ w * q / np.linalg.norm(q) for v, q in zip(l, Q.T))",
        "from scipy.linalg import blas; return blas.dgemv(1, Q * l / (l + alpha), w @ Q)",
        "import torch as t; return t.linalg.matmul(t.tensor(Q * l / (l + alpha)), t.tensor(w @ Q))",
        "solve = lambda v, c: v * c / (v + alpha); return Q @ solve(l, w @ Q)",
    ],
)
def test_any_other_style_passes(body):
    assert {one.credit for one in verdicts(body)} == {1}


def test_a_slip_with_small_eigenvalues_is_not_taken_for_the_direct_route():
    body = "l = np.where(l > 1e-12 * l.max(), l, 0); return Q @ (l / (l + alpha) * (w @ Q))"
    assert {one.credit for one in verdicts(body)} == {0.75}


def direct_verdict(body):
    answer = f"def shrink_direct(H, w, alpha):\n    A = H + alpha * np.eye(len(H))\n    {body}"
    variables = toy.assignment("eigen_shrinkage", None).notebook_variables(answer)
    key = key_of("shrink_direct")
    return judge(key, attempt(key.plan, variables))


@pytest.mark.parametrize("hermitian", [False, True])
def test_an_svd_is_a_solver_whatever_it_calls_inside(hermitian):
    body = f"U, s, V = np.linalg.svd(A, hermitian={hermitian}); return V.T @ (U.T @ H @ w / s)"
    assert direct_verdict(body).credit == 1


def test_a_librarys_descent_is_no_direct_route_and_no_list_of_routines_is_offered():
    verdict = direct_verdict(
        "import scipy.optimize as o; return o.minimize(lambda v: v @ (A @ v / 2 - H @ w), w).x"
    )
    assert (verdict.credit, verdict.mistake, verdict.notes) == (0, "shortcut", ())
