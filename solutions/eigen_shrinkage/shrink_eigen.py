from collections.abc import Callable, Iterator

import numpy as np

from autograder.authoring import Case, Exercise, awkward


def shrink_eigen(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    """The w that minimises ½(w − w*)ᵀH(w − w*) + (α/2)‖w‖², from H's eigenvalues and eigenvectors.

    Q has shape (d, d), and its columns are orthonormal. Column i is the eigenvector qᵢ of H that
    belongs to λᵢ = eigenvalues[i]. The eigenvalues come in no particular order. eigenvalues and
    w_star have shape (d,), and so has the result, which holds weights, as w_star does.
    No eigenvalue is negative, and alpha ≥ 0. An eigenvalue may be 0, or alpha may be 0,
    but never both.
    """
    coordinates = Q.T @ w_star
    return Q @ (eigenvalues / (eigenvalues + alpha) * coordinates)


# The prompt forbids only solvers and inverses. To rule out their whole modules would also take the
# points of a right answer that, say, tests Q with a determinant.
SOLVERS = {
    "numpy.linalg": "solve lstsq inv pinv tensorsolve tensorinv",
    "scipy.linalg": """solve lstsq inv pinv pinvh lu_solve cho_solve cho_solve_banded
        solve_triangular solve_banded solveh_banded solve_circulant solve_toeplitz solve_sylvester
        solve_continuous_lyapunov""",
    "scipy.sparse.linalg": """inv spsolve spsolve_triangular splu spilu factorized lsqr lsmr
        bicg bicgstab cg cgs gcrotmk gmres lgmres minres qmr tfqmr""",
    "scipy.optimize": "lsq_linear nnls",
    "torch.linalg": """solve solve_ex lstsq inv inv_ex pinv lu_solve ldl_solve solve_triangular
        tensorsolve tensorinv""",
    "torch": "inverse pinverse cholesky_solve cholesky_inverse lu_solve triangular_solve",
}
THE_DIRECT_ROUTE = [
    "shrink_direct",
    *(f"{module}.{name}" for module, names in SOLVERS.items() for name in names.split()),
]


def far_apart(driver: Callable[..., np.ndarray] | None = None) -> Iterator[Case]:
    """Cases that no route through H can pass, even with a solver that is written out by hand."""
    rule = (
        "Beside an eigenvalue of 10²⁰, rounding wipes the others out of H's entries. One axis at a "
        "time, nothing is lost. Do you rebuild H, or H + αI? Such an answer earns no points."
    )
    Q, w_star = np.array([[2, -2, 1], [1, 2, 2], [2, 1, -2]]) / 3, np.array([3.0, -6, 9])
    for eigenvalues in ([1e20, 3, 1], [0, 1e20, 0]):
        arguments = np.array(eigenvalues), Q, w_star, 1.0
        yield Case(*arguments, driver=driver, edge="eigenvalues that lie far apart", rule=rule)


exercise = Exercise(
    shrink_eigen,
    title="The route through the eigenvectors",
    points=6,
    minutes=14,
    prompt="""
        Write `shrink_eigen`, which solves the problem one axis at a time. As in the result of
        `np.linalg.eigh`, the eigenvectors are the **columns** of `Q`.

        It must be a real second route. An answer earns nothing if it rebuilds $H$, calls
        `shrink_direct`, or uses a solver or a matrix inverse, even for `Q` or a diagonal matrix.
    """,
    rules_out=THE_DIRECT_ROUTE,
    hints=[
        r"There are three stages: from $w^\ast$ to its coordinates $c_i$, from those to the best "
        "$u_i$, and from those to weights. For the middle one, set the slope of one term of $J$ "
        "to zero.",
        r"Take the dot product of $w^\ast = \sum_i c_i q_i$ with one of the $q_i$. What is left? "
        "Which matrix product takes all such dot products at once?",
        "A matrix times a vector is a weighted sum of the matrix's columns. To test yourself, set "
        "`alpha` to 0: you should get `w_star`.",
    ],
)


@exercise.public
def public() -> Iterator[Case]:
    # No Q here is symmetric, or Q and its transpose would give the same result.
    flat, w_star = np.array([[0.6, -0.8], [0.8, 0.6]]), np.array([5.0, 10])
    solid = np.array([[2, -2, 1], [1, 2, 2], [2, 1, -2]]) / 3
    yield Case(np.array([6.0, 2]), flat, w_star, 2.0)
    yield Case(np.array([1.5, 9.5, 0.5]), solid, np.array([3.0, -6, 9]), 0.5)
    yield Case(np.array([6.0, 2]), flat, w_star, 0.0, edge="alpha = 0")
    yield Case(np.array([0.0, 1]), flat, w_star, 3.0, edge="an eigenvalue of 0")
    yield Case(
        np.array([2.0, 6, 2]), solid, np.array([3.0, -6, 9]), 2.0, edge="a repeated eigenvalue"
    )
    edge = "a w_star in the hundreds that lies along one eigenvector"
    yield Case(np.array([6.0, 2]), flat, 500 * flat[:, 1], 2.0, edge=edge)
    yield Case(np.array([3.0]), np.array([[-1.0]]), np.array([8.0]), 1.0, edge="a single weight")
    yield from far_apart()


@exercise.hidden
def hidden(rng: np.random.Generator) -> Iterator[Case]:
    def problem(eigenvalues: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        size = len(eigenvalues)
        Q = awkward.orthogonal(rng, size)
        coordinates = rng.uniform(1, 3, size) * rng.choice([-1, 1], size)
        return eigenvalues, Q, Q @ coordinates

    for size, alpha in ((3, 0.4), (3, 1.5), (4, 0.2), (5, 3.0), (6, 12.0)):
        eigenvalues = np.geomspace(0.3, 6, size) * rng.uniform(1, 1.5, size)
        yield Case(*problem(rng.permutation(eigenvalues)), alpha * rng.uniform(1, 1.5))
    yield Case(*problem(rng.uniform(1, 6, 3)), 0.0, edge="alpha = 0")
    yield Case(*problem(np.array([4.0, 0, 2])), rng.uniform(2, 3), edge="an eigenvalue of 0")
    repeated = awkward.tied(rng, 4)
    yield Case(*problem(repeated), rng.uniform(2, 3), edge="a repeated eigenvalue")
    eigenvalues, Q, _ = problem(np.array([4.0, 1, 2]))
    edge = "a w_star in the hundreds that lies along one eigenvector"
    yield Case(eigenvalues, Q, 300 * Q[:, 1], rng.uniform(2, 3), edge=edge)
    yield Case(*problem(rng.uniform(1, 6, 1)), rng.uniform(2, 3), edge="a single weight")


@exercise.mistake(
    "Your result would be right if the eigenvectors were the rows of Q. They are its columns. "
    "Which of Q and Qᵀ gives a vector's coordinates along them?"
)
def eigenvectors_in_rows(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q.T @ (eigenvalues / (eigenvalues + alpha) * (Q @ w_star))


@exercise.mistake(
    "Your result holds the right coordinates along the eigenvectors. How do you get from those "
    "back to weights?"
)
def not_turned_back(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return eigenvalues / (eigenvalues + alpha) * (Q.T @ w_star)


@exercise.mistake(
    "Your result treats the entries of `w_star` as if they were already coordinates along the "
    "eigenvectors. What has to happen before the scaling?"
)
def not_turned_in(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues / (eigenvalues + alpha) * w_star)


@exercise.mistake(
    "Your result is each weight times a factor, so Q plays no part or cancels out. Does a factor "
    "belong to a weight or to an eigenvector? The scaling must come between the two turns."
)
def never_turned(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return eigenvalues / (eigenvalues + alpha) * w_star


@exercise.mistake(
    "Your result applies Q both before and after the scaling, so the second turn adds to the "
    "first. Which matrix undoes Q?"
)
def no_transpose(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues / (eigenvalues + alpha) * (Q @ w_star))


@exercise.mistake(
    "Your result applies Qᵀ both before and after the scaling (`v @ Q` is Qᵀv). Which matrix "
    "undoes Qᵀ?"
)
def transposed_twice(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q.T @ (eigenvalues / (eigenvalues + alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result is the factors times Qw*. Two things to ask: which of Q and Qᵀ gives the "
    "coordinates along the columns, and how do you get back to weights?"
)
def rows_and_not_turned_back(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return eigenvalues / (eigenvalues + alpha) * (Q @ w_star)


@exercise.mistake(
    "Your result is `w_star` minus the right one, as the factors α/(λ + α) would give. What "
    "should alpha = 0 leave of each coordinate?"
)
def fraction_removed(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (alpha / (eigenvalues + alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result scales each coordinate by 1/(λ + α). What should the factor be at alpha = 0?"
)
def no_numerator(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (Q.T @ w_star / (eigenvalues + alpha))


@exercise.mistake(
    "Your result takes the rows of Q for the eigenvectors, and scales by 1/(λ + α). Where does Q "
    "keep its eigenvectors, and what should the factor be at alpha = 0?"
)
def rows_and_no_numerator(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q.T @ (Q @ w_star / (eigenvalues + alpha))


@exercise.mistake(
    "Your result takes the rows of Q for the eigenvectors, and scales by α/(λ + α). Where does Q "
    "keep its eigenvectors, and what should the factor be at alpha = 0?"
)
def rows_and_fraction_removed(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q.T @ (alpha / (eigenvalues + alpha) * (Q @ w_star))


@exercise.mistake(
    "Your result scales each coordinate by (λ + α)/λ. Should the penalty make a coordinate larger?"
)
def upside_down(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ ((eigenvalues + alpha) / eigenvalues * (Q.T @ w_star))


@exercise.mistake(
    "Your result is `w_star` times 1 + alpha. In the factor, which does Python do first, divide "
    "or add?"
)
def missing_brackets(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ ((eigenvalues / eigenvalues + alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result is what −alpha would give. Should a penalty add curvature or take it away?"
)
def alpha_subtracted(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues / (eigenvalues - alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result scales by λ²/(λ² + α). Books write that with the singular values of Φ. The "
    "eigenvalues of H are already their squares, so do they need squaring again?"
)
def squared_eigenvalues(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues**2 / (eigenvalues**2 + alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result pairs the columns of Q with the eigenvalues sorted from large to small. Does "
    "each column still meet its own eigenvalue?"
)
def sorted_downwards(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    ordered = np.sort(eigenvalues)[::-1]
    return Q @ (ordered / (ordered + alpha) * (Q.T @ w_star))


@exercise.mistake(
    "Your result is the vector Qf, of Q times the factors, multiplied entry by entry with the "
    "coordinates. Python works `@` and `*` from left to right. Which product should come first?"
)
def factors_as_a_vector(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues / (eigenvalues + alpha)) * (Q.T @ w_star)


@exercise.mistake(
    "Your result is one number, as a chain of `@` gives when the factors in it are a vector. Each "
    "coordinate has a factor of its own. Which product scales entry by entry?"
)
def collapsed_to_a_number(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> float:
    return float(Q @ (eigenvalues / (eigenvalues + alpha)) @ Q.T @ w_star)


@exercise.mistake(
    "Your result is what you get by multiplying Q, the diagonal matrix of factors and Qᵀ entry by "
    "entry. Which operator is the matrix product?"
)
def entrywise_matrices(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return (Q * np.diag(eigenvalues / (eigenvalues + alpha)) * Q.T) @ w_star


@exercise.mistake(
    "Your result is the matrix that does the shrinking. What should it be applied to?"
)
def matrix_only(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ np.diag(eigenvalues / (eigenvalues + alpha)) @ Q.T


@exercise.mistake(
    "Your result is the vector Qf, of Q times the factors, multiplied entry by entry with Qᵀ and "
    "then applied to `w_star`. Python works `@` and `*` from left to right. Which product should "
    "come first?"
)
def factors_as_a_vector_in_a_chain(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return Q @ (eigenvalues / (eigenvalues + alpha)) * Q.T @ w_star


@exercise.alternative()
def with_diagonal_matrices(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    diagonal = np.diag(eigenvalues)
    return Q @ np.diag(1 / (eigenvalues + alpha)) @ diagonal @ Q.T @ w_star


@exercise.alternative()
def one_eigenvector_at_a_time(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> list[float]:
    total = np.zeros(len(w_star))
    for value, vector in zip(eigenvalues, Q.T, strict=True):
        total += value / (value + alpha) * np.dot(vector, w_star) * vector
    return list(total)


@exercise.alternative()
def single_precision(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    parts = (Q, eigenvalues / (eigenvalues + alpha), Q, w_star)
    return np.einsum("ji,i,ki,k->j", *(part.astype(np.float32) for part in parts))


@exercise.alternative()
def subtracts_in_place(
    eigenvalues: np.ndarray, Q: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    w_star -= Q @ (alpha / (eigenvalues + alpha) * (w_star @ Q))
    return w_star
