from collections.abc import Iterator

import numpy as np

from autograder.authoring import Case, Exercise, awkward


def shrink_direct(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    """The w that minimises ½(w − w*)ᵀH(w − w*) + (α/2)‖w‖².

    H has shape (d, d) and is symmetric, with no negative eigenvalue. w_star has shape (d,),
    and so has the result. alpha ≥ 0. H may be singular, or alpha may be 0, but never both.
    alpha = 0 gives w_star.
    """
    return np.linalg.solve(H + alpha * np.eye(len(H)), H @ w_star)


exercise = Exercise(
    shrink_direct,
    title="The direct route",
    points=4,
    minutes=10,
    prompt=r"""
        Work out $w_\alpha$ on paper, and write `shrink_direct`. Use no eigenvectors yet, and no
        descent: the answer is exact.
    """,
    rules_out=[
        *(
            f"{library}.linalg.{name}"
            for library in ("numpy", "scipy", "torch")
            for name in ("eig", "eigh")
        ),
        *(f"scipy.linalg.{name}" for name in ("eig_banded", "eigh_tridiagonal")),
        *(f"scipy.sparse.linalg.{name}" for name in ("eigs", "eigsh", "lobpcg")),
        "torch.lobpcg",
        "scipy.optimize.minimize",
    ],
    # A solver may find eigenvectors for its own ends, as `pinv` does when told that H is symmetric.
    allows=[
        *(f"numpy.linalg.{name}" for name in ("solve", "inv", "lstsq", "pinv", "cholesky", "svd")),
        "scipy.linalg.pinvh",
    ],
    hints=[
        r"At the minimum the gradient is zero. For a symmetric $A$, the gradient of $\frac12 "
        r"v^\top A v$ is $Av$.",
        "Collect the terms in $w$ on one side, and you have a linear system. To take $w$ out of "
        r"$\alpha w$ as a factor, which matrix must you put in?",
        "`np.linalg.solve` solves such a system. Test yourself with `alpha` at 0, and then with a "
        "huge one.",
    ],
)


@exercise.public
def public() -> Iterator[Case]:
    H, w_star = np.array([[3.0, 1], [1, 2]]), np.array([2.0, -1])
    yield Case(H, w_star, 2.0)
    yield Case(np.array([[4.0, 1, 0], [1, 3, -1], [0, -1, 2]]), np.array([1.0, -2, 3]), 0.5)
    yield Case(H, w_star, 0.0, edge="alpha = 0")
    yield Case(np.array([[1.0, 2], [2, 4]]), w_star + 1, 4.0, edge="a singular H")
    yield Case(np.eye(3) + 1, np.array([1.0, -2, 3]), 1.5, edge="a repeated eigenvalue")
    edge = "a diagonal H with a repeated eigenvalue and one of 0, and a 0 in w_star"
    yield Case(np.diag([2.5, 5, 0, 2.5]), np.array([2.0, 0, 1, -3]), 1.5, edge=edge)
    yield Case(np.array([[4.0]]), np.array([700.0]), 1.5, edge="a single weight, in the hundreds")
    edge = "a direction so flat that descent would take millions of steps"
    yield Case(np.diag([1, 3e-6]), w_star, 1e-6, edge=edge)


@exercise.hidden
def hidden(rng: np.random.Generator) -> Iterator[Case]:
    def problem(eigenvalues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        size = len(eigenvalues)
        H = awkward.with_eigenvalues(rng, eigenvalues)
        return H, rng.uniform(1, 3, size) * rng.choice([-1, 1], size)

    for size, alpha in ((2, 0.4), (3, 1.5), (4, 0.2), (5, 3.0), (6, 12.0)):
        yield Case(*problem(rng.uniform(0.5, 6, size)), alpha * rng.uniform(1, 1.5))
    yield Case(*problem(np.array([2.3, 0, 4.1, 0])), rng.uniform(6, 7), edge="a singular H")


@exercise.mistake(
    "Your result is (H + αI)⁻¹w*, so even alpha = 0 does not give `w_star` back. What is the "
    "right-hand side of the system?"
)
def missing_hessian(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(H + alpha * np.eye(len(H)), w_star)


@exercise.mistake(
    "Your result is what you get by adding alpha to every entry of H. A number or a vector added "
    "to a matrix is broadcast. Which entries does αI change?"
)
def alpha_everywhere(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(H + alpha, H @ w_star)


@exercise.mistake(
    "Two things are off: alpha is added to every entry of H, and the right-hand side is `w_star` "
    "alone. Which entries does αI change, and what should alpha = 0 give?"
)
def alpha_everywhere_and_missing_hessian(
    H: np.ndarray, w_star: np.ndarray, alpha: float
) -> np.ndarray:
    return np.linalg.solve(H + alpha, w_star)


@exercise.mistake(
    "Your result is (H + αI)Hw*, which grows with alpha. When a matrix times w is known, how do "
    "you get w?"
)
def not_inverted(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return (H + alpha * np.eye(len(H))) @ H @ w_star


@exercise.mistake(
    "Your result is what you get by dividing H by H + αI entry by entry. Is `/` the same as "
    "multiplying by a matrix inverse?"
)
def entrywise_division(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return (H / (H + alpha * np.eye(len(H)))) @ w_star


@exercise.mistake(
    "Your result shrinks each weight by its own diagonal entry of H, which is right only if H is "
    "diagonal. Where do the other entries of H come into the gradient?"
)
def diagonal_only(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.diag(H) / (np.diag(H) + alpha) * w_star


@exercise.mistake(
    "Your result uses the reciprocal of each entry of H + αI. On an array, `** -1` and `1 /` work "
    "entry by entry. Is that the inverse of the matrix?"
)
def entrywise_inverse(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return (H + alpha * np.eye(len(H))) ** -1 @ H @ w_star


@exercise.mistake(
    "Your result is what you get by multiplying the inverse and H entry by entry. Which operator "
    "is the matrix product?"
)
def entrywise_product(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return (np.linalg.inv(H + alpha * np.eye(len(H))) * H) @ w_star


@exercise.mistake(
    "Your result is a matrix: the inverse, H and `w_star` multiplied entry by entry. Which "
    "operator is the matrix product?"
)
def entrywise_products_throughout(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.inv(H + alpha * np.eye(len(H))) * H * w_star


@exercise.mistake(
    "Your result is a ridge fit with H for the features and `w_star` for the targets. But H "
    "already is ΦᵀΦ. How many times does it appear in the objective?"
)
def hessian_as_features(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(H.T @ H + alpha * np.eye(len(H)), H.T @ w_star)


@exercise.mistake(
    "Your result is `w_star` minus the right one: the part that the penalty removes. What should "
    "alpha = 0 give?"
)
def part_removed(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(H + alpha * np.eye(len(H)), alpha * w_star)


@exercise.mistake(
    "Your result is H⁻¹(H + αI)w*, which grows with alpha. Which of the two matrices should be "
    "inverted?"
)
def matrices_swapped(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(H, (H + alpha * np.eye(len(H))) @ w_star)


@exercise.mistake(
    "Your result is `w_star` itself, as happens when αI is added on both sides of the system. `A "
    "= H` makes no copy, and `+=` changes an array in place. Is H still H when you form Hw*?"
)
def penalty_on_both_sides(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    A = H + alpha * np.eye(len(H))
    return np.linalg.solve(A, A @ w_star)


@exercise.alternative()
def explicit_inverse(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.inv(H + alpha * np.identity(len(H))) @ H @ w_star


@exercise.alternative()
def cholesky_in_single_precision(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    lower = np.linalg.cholesky((H + alpha * np.eye(len(H))).astype(np.float32))
    return np.linalg.solve(lower.T, np.linalg.solve(lower, (H @ w_star).astype(np.float32)))


@exercise.alternative()
def subtracts_in_place(H: np.ndarray, w_star: np.ndarray, alpha: float) -> np.ndarray:
    H[np.diag_indices_from(H)] += alpha
    w_star -= alpha * np.linalg.lstsq(H, w_star, rcond=None)[0]
    return w_star
