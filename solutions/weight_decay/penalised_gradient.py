from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor

from autograder.authoring import Case, Exercise, awkward


def penalised_gradient(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    """The gradient with respect to w of  J(w) = ‖Φw − y‖² / (2n) + (α/2)‖w‖².

    Phi has shape (n, d) and y has shape (n,). w and the result have shape (d,).
    Every weight is penalised. With α = 0 it is the gradient of the loss alone.
    """
    residuals = Phi @ w - y
    return Phi.T @ residuals / len(y) + alpha * w


exercise = Exercise(
    penalised_gradient,
    title="The penalised gradient",
    points=3,
    minutes=12,
    prompt=r"""
        Work out $\nabla J(w)$ on paper, and write `penalised_gradient`. The check also sets your
        result beside that of autograd, torch's automatic differentiation, which you may not call,
        whether by `backward` or in any other way.
    """,
    hints=[
        r"""
        Write $J$ with sums, and differentiate with respect to one weight $w_j$. It helps to name
        the residuals, $r = \Phi w - y$.
        """,
        r"How fast does $r_i$ change with $w_j$? And how many terms of $\sum_k w_k^2$ hold $w_j$?",
        r"""
        The loss's part holds the dot product of column $j$ with the residuals. Which product of a
        matrix and a vector gives all $d$ of those at once?
        """,
    ],
    rules_out=[
        "torch.autograd.backward",
        "torch.autograd.grad",
        "torch.func.jacfwd",
        "torch.autograd.forward_ad.make_dual",
    ],
    fields=["your gradient", "autograd's"],
)


def penalised_gradient_beside_autograd(
    gradient: Callable[..., Tensor], Phi: Tensor, y: Tensor, w: Tensor, alpha: float
) -> tuple[Tensor, Tensor]:
    """Gives your gradient, and the one that autograd finds from J."""
    yours = gradient(Phi, y, w, alpha)
    with torch.enable_grad():  # the notebook may have switched it off
        leaf = w.clone().requires_grad_()
        loss = torch.nn.functional.mse_loss(Phi @ leaf, y)
        [autograds] = torch.autograd.grad((loss + alpha * leaf.dot(leaf)) / 2, leaf)
    return yours, autograds


@exercise.public
def public() -> Iterator[Case]:
    Phi = torch.tensor([[1, 0], [1, 1], [1, 3]], dtype=torch.float64)
    y = torch.tensor([1, 2, 5], dtype=torch.float64)
    w = torch.tensor([3, -2], dtype=torch.float64)
    yield Case(Phi, y, w, 0.5)
    yield Case(Phi.T, w, y, 0.125)
    yield Case(Phi, y, w, 3.0, driver=penalised_gradient_beside_autograd)
    yield Case(Phi, y, w, 0.0, edge="alpha = 0")
    square = awkward.tensors([[1, 0, -2], [2, 0, -1], [1, 0, -1]], [4, -1, 3], [0, 2, -1])
    yield Case(*square, 0.6, edge="a square Phi with a column of zeros, and a weight of 0")
    yield Case(Phi[2:], Phi[2:] @ w, w, 0.6, edge="a single example, which w fits exactly")
    edge = "weights that are all 0, and misses in the hundreds"
    yield Case(Phi, 200 * y, torch.zeros_like(w), 0.6, edge=edge)


@exercise.hidden
def hidden(rng: np.random.Generator) -> Iterator[Case]:
    for rows, columns in ((5, 2), (7, 3), (3, 5), (4, 1), (6, 4)):
        Phi = torch.from_numpy(rng.normal(size=(rows, columns)))
        y = torch.from_numpy(rng.normal(1, 1, rows))
        w = torch.from_numpy(rng.normal(size=columns))
        yield Case(Phi, y, w, rng.uniform(0.2, 0.8))


@exercise.mistake(
    """Your data term is n times too large: it is the gradient of half the sum of the squared
    errors, as in ridge regression. Does J use their sum or their mean?"""
)
def summed_loss(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) + alpha * w


@exercise.mistake(
    """Your data term is twice too large. That suits the plain mean squared error, which many
    courses use. What does the 2 in J's denominator cancel?"""
)
def loss_doubled(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return 2 * Phi.T @ (Phi @ w - y) / len(y) + alpha * w


@exercise.mistake(
    """Your data term is half what it should be. What does differentiating a square bring down,
    and what does that cancel?"""
)
def loss_halved(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) / (2 * len(y)) + alpha * w


@exercise.mistake(
    """This is the gradient of ‖Φw − y‖² + α‖w‖², another course's objective. Where are J's two
    halves, and its n?"""
)
def no_halves_and_no_mean(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return 2 * Phi.T @ (Phi @ w - y) + 2 * alpha * w


@exercise.mistake(
    """Your data term is n times too large, and your penalty term twice. Does J take a sum or a
    mean, and what does the half in its penalty cancel?"""
)
def summed_loss_and_penalty_doubled(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) + 2 * alpha * w


@exercise.mistake(
    "Your data term is divided by the number of weights. What is the mean taken over?"
)
def mean_over_weights(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) / len(w) + alpha * w


@exercise.mistake("This is the gradient of the loss alone. What does the penalty add to it?")
def penalty_left_out(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) / len(y)


@exercise.mistake(
    """Your data term has the wrong sign. Is your residual the prediction minus the target, or
    the other way round?"""
)
def residuals_reversed(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (y - Phi @ w) / len(y) + alpha * w


@exercise.mistake(
    """Your first weight has no penalty term. Many courses leave an intercept free, but which
    weights does this J penalise?"""
)
def first_weight_free(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    gradient = Phi.T @ (Phi @ w - y) / len(y)
    gradient[1:] += alpha * w[1:]
    return gradient


@exercise.mistake(
    """Your penalty term is `alpha` for every weight, large or small. How does the slope of a
    square depend on where you stand?"""
)
def constant_penalty(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) / len(y) + alpha


@exercise.mistake(
    "You add the value of the penalty to every entry. What is its derivative by one weight?"
)
def penalty_not_differentiated(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return Phi.T @ (Phi @ w - y) / len(y) + alpha / 2 * (w @ w)


@exercise.mistake("This is J itself, one number. How does J change with each of the weights?")
def objective_returned(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    return ((Phi @ w - y) ** 2).mean() / 2 + alpha / 2 * (w @ w)


@exercise.alternative()
def entry_by_entry(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> list[float]:
    residuals = Phi @ w - y
    return [float((Phi[:, j] * residuals).mean() + alpha * w[j]) for j in range(len(w))]


@exercise.alternative()
def by_the_hessian_in_float32(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> Tensor:
    Phi, y, w = Phi.float(), y.float(), w.float()
    rows, columns = Phi.shape
    return (Phi.T @ Phi / rows + alpha * torch.eye(columns)) @ w - Phi.T @ y / rows


@exercise.alternative()
def in_place_without_autograd(Phi: Tensor, y: Tensor, w: Tensor, alpha: float) -> np.ndarray:
    with torch.no_grad():
        y -= Phi @ w
        w *= alpha
    return w.numpy() - np.einsum("ij,i->j", Phi.numpy(), y.numpy()) / len(y)
