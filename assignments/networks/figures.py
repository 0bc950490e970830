"""The figures of this notebook, and the experiments behind them. You need not read this file."""

import copy
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from ipywidgets import Dropdown
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.markers import TICKDOWN
from matplotlib.ticker import PercentFormatter
from torch import Tensor, nn

from coursekit.drawing import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    RED,
    Interactive,
    figure,
    headline,
    label,
    log_axis,
    number,
    progress,
)

Function = Callable[..., Any]

DATA = dict(np.load(Path(__file__).with_name("data.npz")))
SEED = 0  # Set figures.SEED to another number, and every network starts and shuffles differently.
RATES, DECAYS = (0.02, 0.04, 0.08, 0.16), (0.125, 0.25, 0.5, 1, 2, 4)
PATIENCES, CONTEST_DECAYS = (1, 2, 5, 10, 20), (0.5, 1.0, 2.0, 4.0, 8.0)
DROPOUT_RATES = 0.5, 0.7, 0.8, 0.9, 0.95
MODULUS, SEEN, MEMORISED_STEP, LAST_STEP = 31, 673, 100, 1500


@contextmanager
def _experiment() -> Iterator[None]:
    """Seeded, and on one thread, which is the fastest for networks this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]), torch.enable_grad():
            torch.manual_seed(SEED)
            yield
    finally:
        torch.set_num_threads(threads)


def digits(part: str) -> tuple[Tensor, Tensor]:
    """The images and labels of "train", "validation" or "test".

    Each image is a row of 64 pixels, less their mean over the training images.
    """
    pixels = (DATA[f"{part}_images"] - DATA["train_images"].mean(axis=0)) / 16
    return torch.from_numpy(pixels).float(), torch.from_numpy(DATA[f"{part}_labels"]).long()


def _reader(between: nn.Module) -> nn.Module:
    return nn.Sequential(nn.Linear(64, 64), between, nn.ReLU(), nn.Linear(64, 10)).float()


def _scale_free() -> nn.Sequential:
    """Multiplying either matrix by a positive number changes none of the scores."""
    normalise = nn.LayerNorm(10, eps=1e-20, elementwise_affine=False)
    hidden, output = nn.Linear(64, 32, bias=False), nn.Linear(32, 10, bias=False)
    return nn.Sequential(hidden, nn.ReLU(), output, normalise).float()


def _epochs(train: Function, model: Any, optimiser: Any, count: int, size: int) -> Iterator[float]:
    """Trains on the digits, and pauses after each epoch with its loss."""
    X, y = digits("train")
    for _ in range(count):
        yield float(torch.as_tensor(train(model, optimiser, X, y, torch.randperm(300), size)).data)


def _errors(measure: Function, model: nn.Module, *parts: tuple[Tensor, Tensor]) -> list[float]:
    return [float(measure(model, *part)) for part in parts]


def _percent(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


@_experiment()
def _first_run(train: Function, measure: Function) -> np.ndarray:
    """A row of training and validation error at the start, and after each epoch."""
    model, parts = _reader(nn.Identity()), (digits("train"), digits("validation"))
    optimiser = torch.optim.SGD(model.parameters(), lr=0.2, momentum=0.9)
    start = _errors(measure, model, *parts)
    run = _epochs(train, model, optimiser, 60, 50)
    return np.array([start, *(_errors(measure, model, *parts) for _ in run)])


@figure
def first_run(train_epoch: Function, error_rate: Function) -> Figure:
    """Errors along a run with no regularization. The validation error falls, and then rises as the
    network learns the wrong labels."""
    errors = _first_run(train_epoch, error_rate)
    drawn = Figure(figsize=(9, 4))
    pictures, axes = drawn.subplots(1, 2, width_ratios=[1, 2.4])
    pictures.set_axis_off()
    pictures.set_title("Some training examples")
    for place, row in enumerate([60, 0, 61, 62, 63, 64, 65, 66, 1]):
        tile = pictures.inset_axes((place % 3 / 3 + 0.03, 0.72 - place // 3 * 0.34, 0.27, 0.25))
        tile.imshow(DATA["train_images"][row].reshape(8, 8), cmap="gray_r")
        tile.set(xticks=[], yticks=[], frame_on=False)
        name, colour = (" (wrong)", RED) if row < 60 else ("", BLACK)
        tile.set_xlabel(f"{DATA['train_labels'][row]}{name}", color=colour, labelpad=1)
    axes.set(xlabel="epoch", ylabel="error rate", xlim=(0, 60), ylim=(-0.01, 0.5))
    _percent(axes)
    label(axes.plot([0, 52, 60], [0.2] * 3, ":", color=GREY)[0], "wrong labels", 52, "below")
    label(axes.plot(errors[:, 0], "--", color=BLUE)[0], "training", 50)
    label(axes.plot(errors[:, 1], color=RED)[0], "validation", 50)
    headline(drawn, "The network learns the digits first, and the wrong labels afterwards")
    return drawn


@_experiment()
def _sizes(train: Function, kind: Function, groups: Function, alpha: float) -> list[float]:
    """The root mean square of each parameter of a trained network."""
    model = _reader(nn.LayerNorm(64))
    list(_epochs(train, model, kind(groups(model, alpha), 0.02, alpha), 30, 100))
    return [float(w.detach().square().mean().sqrt()) for w in model.parameters()]


@figure
def what_decays(
    train_epoch: Function, DecoupledAdam: Function, parameter_groups: Function
) -> Figure:
    """The size of each parameter after training. With your groups the matrices shrink and the gains
    do not. With one group for everything, the gains shrink too."""
    runs = [
        ("no decay", parameter_groups, 0.0, GREY, ""),
        ("α = 2, your groups", parameter_groups, 2.0, BLUE, ""),
        ("α = 2 on everything", lambda model, alpha: model.parameters(), 2.0, ORANGE, "//"),
    ]
    drawn = Figure(figsize=(9, 3.9))
    axes = drawn.subplots()
    for index, (name, groups, alpha, colour, hatch) in enumerate(runs):
        sizes = _sizes(train_epoch, DecoupledAdam, groups, alpha)
        places = np.arange(6) + 0.28 * (index - 1)
        bars = axes.bar(places, sizes, 0.27, color=colour, hatch=hatch, ec="white", label=name)
        axes.bar_label(bars, fmt="%.2f", fontsize=9)
    names = "hidden\nmatrix", "hidden\nbiases", "normalisation\ngains", "normalisation\nbiases"
    axes.set_xticks(range(6), [*names, "output\nmatrix", "output\nbiases"])
    axes.set(ylabel="root mean square of the entries")
    axes.margins(y=0.1)
    axes.legend(loc="upper right")
    headline(drawn, "Your groups shrink the matrices, and spare the gains")
    return drawn


@_experiment()
def _one_weight(train: Function, alpha: float) -> np.ndarray:
    """The weight after each of 1,000 steps on two examples, at +2 and −2."""
    layer = nn.Linear(1, 1, bias=False).float()
    nn.init.zeros_(layer.weight)
    model = nn.Sequential(layer, nn.ConstantPad1d((1, 0), 0.0))  # The scores are 0 and wx.
    optimiser = torch.optim.SGD(model.parameters(), lr=0.5, weight_decay=alpha)
    X, y, path = torch.tensor([[2], [-2]]).float(), torch.tensor([1, 0]), []
    for _ in range(1000):
        train(model, optimiser, X, y, torch.arange(2), 2)
        path.append(layer.weight.item())
    return np.array(path)


@figure
def running_away(train_epoch: Function, decay_for_confidence: Function) -> Figure:
    """Logistic regression on two examples. Without decay the weight grows for ever. With your
    decays it comes to rest at the chosen confidence."""
    drawn = Figure(figsize=(9, 3.9))
    growth, curves = drawn.subplots(1, 2, width_ratios=[1.3, 1])
    x = np.linspace(-3, 3, 200)
    for p, colour, dashes in ((None, RED, "-"), (0.99, BLUE, "--"), (0.9, GREEN, "-.")):
        alpha = float(decay_for_confidence(p, 2.0)) if p else 0.0
        path = _one_weight(train_epoch, alpha)
        [line] = growth.plot(np.arange(1, 1001), path, dashes, color=colour)
        reached = float(torch.tensor(2 * path[-1]).sigmoid())
        if p:
            label(line, f"α = {number(alpha, 2)}\n{reached:.1%} sure", 400, "below")
        else:
            label(line, f"no decay: {reached:.2%} sure, so far", 400, "left").set_position((-8, 8))
        curves.plot(x, torch.from_numpy(path[-1] * x).sigmoid(), dashes, color=colour)
    log_axis(growth.xaxis, [1, 10, 100, 1000])
    growth.set(xlabel="step", ylabel="weight w", xlim=(1, 1000), ylim=(0, None))
    curves.plot([-2, 2], [0, 1], "o", color=BLACK, markersize=9)
    curves.set(xlabel="input", ylabel="probability of class 1", title="After 1,000 steps")
    headline(drawn, "Once every example is right, only decay stops the weight from growing")
    return drawn


def _arrow(axes: Axes, start: tuple, tip: tuple, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2.2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tip, start, arrowprops=style)


def _step_triangle(axes: Axes, length: float) -> None:
    """One step from weights of this length, with settings that balance at a length of 1."""
    kept, move = 0.8 * length, 0.6 / length
    turn = np.linspace(0, np.pi / 2, 60)
    axes.plot(length * np.cos(turn), length * np.sin(turn), ":", color=GREY, linewidth=1.5)
    axes.plot([kept, length], [0, 0], color=GREY, linewidth=1)
    axes.plot(length, 0, "o", color=BLACK)
    axes.text(length + 0.05, 0, "old w", va="center")
    axes.plot([kept - 0.06, kept - 0.06, kept], [0, 0.06, 0.06], color=BLACK, linewidth=1)
    _arrow(axes, (0, 0), (kept, 0), BLUE)
    _arrow(axes, (kept, 0), (kept, move), RED)
    _arrow(axes, (0, 0), (kept, move), BLACK)
    axes.text(kept / 2, -0.06, "(1 − ηα) w", color=BLUE, ha="center", va="top")
    axes.text(kept - 0.03, 0.35 * move, "−ηg", color=RED, ha="right", va="center")
    axes.text(kept, move + 0.04, "new w", ha="right" if length > 1 else "left")
    angle = np.linspace(0, np.arctan2(move, kept), 20)
    axes.plot(0.2 * np.cos(angle), 0.2 * np.sin(angle), color=BLACK, linewidth=1)
    axes.set(xlim=(-0.05, length + 0.45), ylim=(-0.25, 1.45), aspect="equal")
    axes.set_axis_off()


@figure
def one_step() -> Figure:
    """Three right triangles, each a step of SGD with decay. Decay shortens the weights, and the
    move is at right angles to them. Short weights grow, long ones shrink, and at one length the
    new weights are as long as the old."""
    lengths = {"Short weights grow": 0.7, "The steady state": 1.0, "Long weights shrink": 1.4}
    drawn = Figure(figsize=(9, 3.9))
    panels = drawn.subplots(1, 3, width_ratios=[length + 0.5 for length in lengths.values()])
    for axes, (title, length) in zip(panels, lengths.items(), strict=True):
        _step_triangle(axes, length)
        axes.set_title(title)
    headline(drawn, "At one length, a step only turns the weights")
    return drawn


@_experiment()
def _turning(train: Function, scale: float, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """The hidden matrix's length at each step, and its typical turn in each run of 20 steps."""
    model, (X, y) = _scale_free(), digits("train")
    for w in model.parameters():
        w.data *= scale
    optimiser = torch.optim.SGD(model.parameters(), lr=0.5, weight_decay=alpha)
    hidden = next(model.parameters()).detach().view(-1)
    path = [hidden.double()]
    for _ in range(600):
        train(model, optimiser, X, y, torch.randperm(300)[:20], 20)
        path.append(hidden.double())
    weights = torch.stack(path)
    turns = torch.cosine_similarity(weights[1:], weights[:-1]).clamp(max=1).acos()
    return weights.norm(dim=1).numpy(), turns.view(-1, 20).square().mean(dim=1).sqrt().numpy()


@figure
def turning(train_epoch: Function, steady_state: Function) -> Figure:
    """The length of a scale-invariant matrix, and how far each step turns it. With decay, two
    starts reach the same length and your predicted angle. Without it the turning dies away."""
    drawn = Figure(figsize=(9, 4))
    lengths, angles = drawn.subplots(1, 2)
    runs: tuple = (
        ("no decay", 1, 0.0, RED, "-", (520, "above")),
        ("decay", 1, 0.01, BLUE, "--", (110, "below")),
        ("decay, from 4 times the start", 4, 0.01, GREEN, "-.", (25, "right")),
    )
    for name, scale, alpha, colour, dashes, where in runs:
        length, turn = _turning(train_epoch, scale, alpha)
        label(lengths.plot(length, dashes, color=colour)[0], name, *where)
        [line] = angles.plot(np.arange(10, 600, 20), np.degrees(turn), dashes, color=colour)
        if not alpha:
            label(line, name, 530).set_position((0, 12))
    predicted = np.degrees(float(steady_state(0.5, 0.01, 1.0)[1]))
    angles.axhline(predicted, color=BLACK, linewidth=1)
    angles.text(600, predicted + 1.8, f"line: your steady_state, {predicted:.1f}°", ha="right")
    lengths.set(xlabel="step", ylabel="length ‖w‖", xlim=(-10, 600), ylim=(0, None))
    angles.set(xlabel="step", ylabel="turn in one step (degrees)", xlim=(0, 600), ylim=(0, 9))
    headline(drawn, "Under normalisation, decay keeps the weights turning")
    return drawn


@_experiment()
def _final_loss(train: Function, kind: Function, lr: float, alpha: float) -> float:
    model = _scale_free()
    losses = list(_epochs(train, model, kind(model.parameters(), lr, alpha, (0.9, 0.98)), 20, 50))
    return float(np.mean(losses[-5:]))


def _sweep(train: Function, kind: Function) -> np.ndarray:
    settings = list(itertools.product(RATES, DECAYS))
    losses = [_final_loss(train, kind, lr, alpha) for lr, alpha in progress(settings)]
    return np.reshape(losses, (len(RATES), len(DECAYS)))


@figure
def sweep(train_epoch: Function, DecoupledAdam: Function) -> Interactive:
    """The final training loss for 24 pairs of learning rate and decay, as a table, and against a
    quantity that you choose. Against the right one, all four curves lie together."""
    losses = _sweep(train_epoch, DecoupledAdam)
    alpha, lr = np.meshgrid(DECAYS, RATES)
    across = {"α": alpha, "α / η": alpha / lr, "η α": lr * alpha, "η² α": lr**2 * alpha}
    drawn = Figure(figsize=(9, 4))
    table, axes = drawn.subplots(1, 2)
    # The darkest blues are left unused, so that every number can be read in black.
    darkest = losses.min() + 1.7 * np.ptp(losses)
    table.imshow(losses, cmap="Blues", vmax=darkest, origin="lower", aspect="auto")
    for (row, column), loss in np.ndenumerate(losses):
        table.text(column, row, f"{loss:.2f}", ha="center", va="center", color=BLACK)
    table.set_xticks(range(len(DECAYS)), map(str, DECAYS))
    table.set_yticks(range(len(RATES)), map(str, RATES))
    table.set(xlabel="decay α", ylabel="learning rate η", title="Final training loss")
    # Each choice is drawn from 0 to 1 on its own log scale, so that the axes never change.
    axes.set(xlim=(-0.05, 1.05), ylabel="final training loss")
    axes.set_xticks([0, 1], [" "] * 2)
    under = axes.get_xaxis_transform()
    ticks = [axes.text(0, -0.03, "", ha="center", va="top", transform=under) for _ in range(3)]
    [middle] = axes.plot(
        0.5, 0, marker=TICKDOWN, ms=3.5, color=GREY, transform=under, clip_on=False
    )
    lines, colours = axes.plot(losses.T), (BLUE, GREEN, ORANGE, PURPLE)
    for line, rate, mark, colour in zip(lines, RATES, "os^D", colours, strict=True):
        line.set(marker=mark, color=colour, label=f"η = {rate}")
    axes.legend(loc="upper left")

    def update(against: str) -> None:
        least = across[against].min()
        doublings = np.log2(across[against] / least).round()
        most = doublings.max()
        for line, row in zip(lines, doublings / most, strict=True):
            line.set_xdata(row)
        # Each tick is at a value that some run has.
        for tick, count in zip(ticks, (0, most // 2, most), strict=True):
            tick.set(x=count / most, text=number(least * 2**count))
        middle.set_xdata([most // 2 / most])
        axes.set_xlabel(f"{against}, on a logarithmic scale")
        together = against == "η α"
        found = "One number, ηα, nearly settles how closely the network fits"
        headline(drawn, found if together else f"Runs with the same {against} end far apart")

    update("α")
    return Interactive(
        drawn, update, {"against": Dropdown(options=list(across), description="Plot against")}
    )


@_experiment()
def _contestant(tools: tuple[Function, ...], alpha: float, drop: float) -> np.ndarray:
    """A row of validation and test error after each epoch."""
    train, measure, kind, groups = tools
    model, parts = _reader(nn.Dropout(drop)), (digits("validation"), digits("test"))
    run = _epochs(train, model, kind(groups(model, alpha), 0.02, 0.0), 50, 100)
    return np.array([_errors(measure, model, *parts) for _ in run])


def _contest(stop: Function, *tools: Function) -> list[tuple[str, np.ndarray, int]]:
    """Each method's name, its chosen run and the epoch kept. Only validation errors choose."""
    settings = [(alpha, 0.0) for alpha in (0.0, *CONTEST_DECAYS)]
    settings += [(0.0, rate) for rate in DROPOUT_RATES]
    runs = {setting: _contestant(tools, *setting) for setting in progress(settings)}
    plain = runs[0.0, 0.0]
    errors = plain[:, 0].tolist()
    stops = {f"patience {n}": (plain, int(stop(errors, n)[0])) for n in PATIENCES}
    decays = {f"α = {alpha:g}": (runs[alpha, 0.0], 49) for alpha in CONTEST_DECAYS}
    drops = {f"rate {rate}": (runs[0.0, rate], 49) for rate in DROPOUT_RATES}
    chosen = [("nothing", plain, 49)]
    for method, tried in (("early stopping", stops), ("decay", decays), ("dropout", drops)):
        setting, (run, epoch) = min(tried.items(), key=lambda item: item[1][0][item[1][1], 0])
        chosen.append((f"{method}\n{setting}", run, epoch))
    return chosen


@figure
def contest(
    train_epoch: Function,
    error_rate: Function,
    DecoupledAdam: Function,
    parameter_groups: Function,
    stop_early: Function,
) -> Figure:
    """Early stopping, decay and dropout, each at the best of five settings on validation data. All
    three have a far lower test error than no regularization."""
    chosen = _contest(stop_early, train_epoch, error_rate, DecoupledAdam, parameter_groups)
    drawn = Figure(figsize=(9, 4))
    curves, bars = drawn.subplots(1, 2)
    styles = (RED, "-"), (ORANGE, ""), (BLUE, "--"), (GREEN, "-.")
    for place, ((name, run, epoch), (colour, dashes)) in enumerate(
        zip(chosen, styles, strict=True)
    ):
        method, error = name.partition("\n")[0], run[epoch, 1]
        if dashes:
            curves.plot(run[:, 0], dashes, color=colour, label=method)
        else:
            curves.plot(
                epoch, run[epoch, 0], "o", color=colour, ms=10, mec=BLACK, label=method, zorder=3
            )
        spread = 2 * np.sqrt(error * (1 - error) / len(DATA["test_labels"]))
        bars.bar(place, error, 0.7, color=colour, yerr=spread, capsize=4)
        bars.text(place, error + spread + 0.005, f"{error:.1%}", ha="center")
    curves.set(xlabel="epoch", ylim=(0, 0.42), title="Validation error, which chooses")
    curves.legend(loc="upper right", ncols=2)
    bars.set_xticks(range(4), [name for name, _, _ in chosen])
    bars.set(ylim=(0, 0.42), title="Test error, which judges")
    _percent(curves)
    _percent(bars)
    headline(drawn, "Each of the three cures removes much of the error")
    return drawn


class _Run(NamedTuple):
    """What is recorded of one network as it learns the sums."""

    rows: list[list[float]]  # the step, the two accuracies, the length and the margin
    from_a: dict[int, np.ndarray]  # by step, each hidden unit's weights from the inputs for a


@_experiment()
def _grok(train: Function, measure: Function, kind: Function, *alphas: float) -> list[_Run]:
    """Trains a network for each decay, side by side and from the same start."""
    pairs = torch.cartesian_prod(*[torch.arange(MODULUS)] * 2)[torch.randperm(MODULUS**2)]
    X, y = nn.functional.one_hot(pairs).flatten(1).float(), pairs.sum(dim=1) % MODULUS
    seen, unseen = (X[:SEEN], y[:SEEN]), (X[SEEN:], y[SEEN:])
    hidden, output = nn.Linear(2 * MODULUS, 128, bias=False), nn.Linear(128, MODULUS, bias=False)
    learners = []
    for alpha in alphas:
        model = copy.deepcopy(nn.Sequential(hidden, nn.ReLU(), output).float())
        learners.append((model, kind(model.parameters(), 0.01, alpha, (0.9, 0.98)), _Run([], {})))
    looks = {MEMORISED_STEP, *np.geomspace(1, LAST_STEP, 70).round()}
    for step in progress(range(1, LAST_STEP + 1)):
        for model, optimiser, run in learners:
            train(model, optimiser, *seen, torch.arange(SEEN), SEEN)
            if step in looks:
                length = nn.utils.parameters_to_vector(model.parameters()).norm().item()
                margin = _margin(model, *seen) * (50 / length) ** 2  # Both layers scale the scores.
                accuracies = [1 - error for error in _errors(measure, model, seen, unseen)]
                run.rows.append([step, *accuracies, length, margin])
                run.from_a[step] = next(model.parameters()).detach()[:, :MODULUS].numpy().copy()
    return [run for _, _, run in learners]


@torch.no_grad()
def _margin(model: nn.Module, X: Tensor, y: Tensor) -> float:
    scores = model(X)
    rivals = scores.scatter(1, y[:, None], -torch.inf).amax(dim=1)
    return float((scores[range(len(y)), y] - rivals).mean())


@figure
def grokking(train_epoch: Function, error_rate: Function, DecoupledAdam: Function) -> Figure:
    """Addition modulo 31. Both networks soon get every training sum right. Only the one with decay
    goes on to get the unseen sums right, and it ends with the larger margin for its length."""
    drawn = Figure(figsize=(9, 6.6))
    above, middle, below = drawn.subplots(3, 2, sharex=True, sharey="row", height_ratios=[5, 2, 2])
    unseen = []
    alphas = 0.0, 1.0
    runs = _grok(train_epoch, error_rate, DecoupledAdam, *alphas)
    for curves, lengths, margins, alpha, run in zip(
        above, middle, below, alphas, runs, strict=True
    ):
        steps, on_seen, on_unseen, length, margin = np.transpose(run.rows)
        label(curves.plot(steps, on_seen, "--", color=BLUE)[0], "training sums", 25, "left")
        label(curves.plot(steps, on_unseen, color=RED)[0], "unseen sums", 35).set_position((0, 12))
        curves.axhline(1 / MODULUS, color=GREY, linestyle=":", linewidth=1)
        curves.text(2.5, 1 / MODULUS + 0.01, "guessing", color=GREY, size=9)
        curves.set(ylim=(-0.03, 1.04), title=f"Decay α = {alpha:g}")
        _percent(curves)
        lengths.plot(steps, length, color=BLACK)
        margins.plot(steps, margin, color=GREEN)
        margins.set(xlabel="step")
        log_axis(margins.xaxis, [1, 10, 100, 1000])
        unseen.append(on_unseen[-1])
    above[0].set_ylabel("accuracy")
    middle[0].set(ylabel="length ‖w‖", ylim=(0, None))
    below[0].set(ylabel="margin, at\nlength 50", ylim=(0, None))
    headline(drawn, f"Unseen sums: {unseen[0]:.1%} right without decay, {unseen[1]:.1%} with it")
    return drawn


def _power(weights: np.ndarray) -> np.ndarray:
    """A row for each unit, of its power at 1, 2, ... 15 cycles."""
    return abs(np.fft.rfft(weights)[:, 1:]) ** 2


def _top_share(weights: np.ndarray) -> float:
    """The share of all the units' power that lies in each one's strongest frequency."""
    power = _power(weights)
    return float(power.max(axis=1).sum() / power.sum())


def _nearest_wave(weights: np.ndarray, cycles: int, a: np.ndarray) -> np.ndarray:
    """The values at `a` of the wave with this many cycles that is nearest to one unit's weights."""
    spectrum = np.fft.rfft(weights) / MODULUS
    return (
        spectrum[0].real + 2 * (spectrum[cycles] * np.exp(2j * np.pi * cycles * a / MODULUS)).real
    )


@figure
def waves(train_epoch: Function, error_rate: Function, DecoupledAdam: Function) -> Figure:
    """The weights of four hidden units against a, in the run with decay. They are ragged when the
    network has only memorised, and form flat-topped waves once it can add."""
    [run] = _grok(train_epoch, error_rate, DecoupledAdam, 1.0)
    power = _power(run.from_a[LAST_STEP])
    drawn = Figure(figsize=(9, 5.4))
    stages = {MEMORISED_STEP: "memorised", LAST_STEP: "adding"}
    # Slow waves are the ones that the eye can follow through 31 points.
    slowest = np.unique(power.argmax(axis=1))[:4]
    units = [np.where(power.argmax(axis=1) == k, power[:, k], 0).argmax() for k in slowest]
    panels = drawn.subplots(len(units), 2, sharex=True, sharey=True, squeeze=False)
    a = np.linspace(0, MODULUS - 1, 300)
    for column, (step, stage) in zip(panels.T, stages.items(), strict=True):
        for axes, unit, frequency in zip(column, units, slowest + 1, strict=True):
            weights = run.from_a[step][unit]
            axes.plot(a, _nearest_wave(weights, frequency, a), color=ORANGE, linewidth=1.5)
            axes.plot(weights, "o", color=BLUE, markersize=4)
        share = _top_share(run.from_a[step])
        column[0].set_title(
            f"Step {step:,}, {stage}\nAll units: {share:.0%} of the power in one wave"
        )
        column[-1].set_xlabel("a")
    for axes, unit in zip(panels[:, 0], units, strict=True):
        axes.set_ylabel(f"unit {unit}")
    headline(drawn, "As the network learns to add, each unit's weights become a wave")
    return drawn
