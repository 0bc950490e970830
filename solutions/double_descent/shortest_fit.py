from collections.abc import Iterator

import numpy as np
import torch

from autograder.authoring import Case, Exercise, awkward


def shortest_fit(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Of all the weights w with Φw = y exactly, the one with the smallest ‖w‖.

    Phi has shape (n, d), with d ≥ n ≥ 1, and its rows are independent. Its entries may all be
    as small as 10⁻⁶. y has shape (n,), and the result has shape (d,).
    """
    # w is a combination Φᵀc of the rows, and Φw = y then settles c.
    c = np.linalg.solve(Phi @ Phi.T, y)
    return Phi.T @ c


exercise = Exercise(
    shortest_fit,
    title="The shortest perfect fit",
    points=4,
    minutes=20,
    prompt=r"""
        Decide what the shortest $w$ must look like, and reduce the problem to a square system
        that `np.linalg.solve` can take. Then write `shortest_fit`.
    """,
    hints=[
        r"Draw the line $w_0 + 2 w_1 = 5$, and mark its point nearest the origin. How does that "
        r"point lie relative to the row $(1, 2)$?",
        "One of the two parts adds length and changes no prediction. Without it, how many numbers "
        "does it take to describe $w$?",
        r"Write $w$ as a combination of the rows, with $n$ unknown coefficients, and put that into "
        r"$\Phi w = y$.",
    ],
    rules_out=[
        *(f"{library}.linalg.lstsq" for library in ("numpy", "scipy", "torch")),
        *(f"{library}.linalg.pinv" for library in ("numpy", "scipy", "torch")),
        "torch.pinverse",
        "scipy.sparse.linalg.lsqr",
        "scipy.sparse.linalg.lsmr",
        "sklearn.linear_model",
    ],
)
SQUARE = "as many weights as rows, so that only one w fits"
TINY = "tiny entries, beside which no fixed penalty is small"


@exercise.public
def public() -> Iterator[Case]:
    yield Case(np.array([[1.0, 1, 0], [0, 1, 2]]), np.array([3.0, 6]))
    yield Case(np.array([[2.0, 1, 0, 0], [1, -1, 0, 0], [0, 1, 1, 0]]), np.array([7.0, 2, -1]))
    yield Case(np.array([[1.0, 2]]), np.array([5.0]), edge="a single row")
    yield Case(np.array([[2.0, 1], [0, 1]]), np.array([4.0, 3]), edge=SQUARE)
    yield Case(np.array([[1.0, 1, 0], [0, 1, 2]]) / 1e6, np.array([3.0, 6]), edge=TINY)
    uneven = np.array([[1.0, 1, 0], [0, 1e-3, 2e-3]])
    yield Case(
        uneven, np.array([-3.0, 0]), edge="rows of very different lengths, and a target of 0"
    )


@exercise.hidden
def hidden(rng: np.random.Generator) -> Iterator[Case]:
    def rows(n: int, d: int) -> np.ndarray:
        return rng.uniform(0.6, 1.5, (n, 1)) * awkward.rank_deficient(rng, n, d, n) + 0.2

    for n, d in ((2, 4), (3, 8), (5, 7)):
        yield Case(rows(n, d), rng.normal(2, 1, n))
    # A column of zeros makes every solver find ΦᵀΦ singular, so that a mistake has one outcome.
    yield Case(np.column_stack([rows(2, 3), np.zeros(2)]), rng.normal(2, 1, 2))
    yield Case(awkward.rank_deficient(rng, 3, 3, 3), rng.normal(2, 1, 3), edge=SQUARE)
    yield Case(awkward.wide(rng, 2, 5) / 1e6, rng.normal(2, 1, 2), edge=TINY)


@exercise.mistake("""Your result has one number for each row: the coefficients of the right
    combination. What do they multiply, to give a weight for each column?""")
def coefficients_returned(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(Phi @ Phi.T, y)


@exercise.mistake("""Your weights fit, but they use only the first n columns. Would sharing the work
    with the other columns make w shorter?""")
def first_columns_only(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    n, d = Phi.shape
    return np.pad(np.linalg.solve(Phi[:, :n], y), (0, d - n))


@exercise.mistake("""Your system has no single solution. Is its matrix ΦᵀΦ? That is d × d, but has
    rank at most n. How can you describe w with only n unknowns?""")
def one_unknown_a_column(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(Phi.T @ Phi, Phi.T @ y)


@exercise.mistake("""Your result fits each row as if the others were not there, and adds up the
    fits. That works only for perpendicular rows. Does your w satisfy Φw = y?""")
def rows_fitted_apart(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ (y / (Phi**2).sum(axis=1))


@exercise.mistake("""Your result combines the rows with the targets themselves as coefficients.
    Does it satisfy Φw = y? Which coefficients would?""")
def targets_as_coefficients(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ y


@exercise.mistake("""Your result has y multiplied by the matrix of your square system. In that
    system, what does the matrix multiply?""")
def not_solved(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ Phi @ Phi.T @ y


@exercise.mistake("""With tiny entries your w falls short, as a ridge fit with a penalty of 1e-8
    does. Which square system has an inverse with no penalty at all?""")
def small_penalty(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.solve(Phi.T @ Phi + 1e-8 * np.eye(Phi.shape[1]), Phi.T @ y)


@exercise.mistake("""With tiny entries your w falls short, as if 1e-10 were added to the diagonal of
    your square system. Does it need that help, if the rows are independent?""")
def smaller_penalty(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ np.linalg.solve(Phi @ Phi.T + 1e-10 * np.eye(len(y)), y)


@exercise.mistake("""With tiny entries your w falls short, as if 1e-12 were added to the diagonal of
    your square system. Does it need that help, if the rows are independent?""")
def smallest_penalty(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ np.linalg.solve(Phi @ Phi.T + 1e-12 * np.eye(len(y)), y)


@exercise.mistake("""Your result is what you get if each entry of the square matrix is replaced by 1
    over it. Is that the matrix's inverse?""")
def entries_inverted(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ (1 / (Phi @ Phi.T)) @ y


@exercise.mistake("""Your result is the targets again, which is what your w would predict. Which
    vector is asked for?""")
def predictions_returned(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return y


@exercise.mistake("""With small entries your w falls short, as if 1e-6 were added to the diagonal of
    your square system. Does it need that help, if the rows are independent?""")
def larger_penalty(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Phi.T @ np.linalg.solve(Phi @ Phi.T + 1e-6 * np.eye(len(y)), y)


@exercise.alternative()
def by_qr(Phi: np.ndarray, y: np.ndarray) -> list[float]:
    Q, R = np.linalg.qr(Phi.T)
    return (Q @ np.linalg.inv(R.T) @ y).tolist()


@exercise.alternative()
def by_svd_in_float32(Phi: np.ndarray, y: np.ndarray) -> torch.Tensor:
    U, s, Vh = torch.linalg.svd(torch.tensor(Phi).float(), full_matrices=False)
    return torch.tensor(y).float() @ U / s @ Vh


@exercise.alternative()
def by_lagrange_multipliers(Phi: np.ndarray, y: np.ndarray) -> np.ndarray:
    n, d = Phi.shape
    system = np.block([[np.eye(d), Phi.T], [Phi, np.zeros((n, n))]])
    return np.linalg.solve(system, np.concatenate([np.zeros(d), y]))[:d]
