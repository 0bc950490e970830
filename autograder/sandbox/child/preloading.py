"""Import the heavy libraries once, before any fork, and take their slow first steps."""

import contextlib
import copy
import gc
import importlib
import io
import re
import sys
from collections.abc import Iterable, Set
from dataclasses import replace
from types import ModuleType
from typing import Any

from autograder.checking.calling.calls import attempt
from autograder.sandbox.protocol import Inputs, json_line

# Only these are ever preloaded, in this order, and only for code that names them.
LIBRARIES = (
    "torch", "torch.optim", "scipy.linalg", "scipy.optimize", "scipy.special", "scipy.stats",
    "pandas", "sklearn", "matplotlib.pyplot", "ipywidgets", "sympy", "IPython",
)  # fmt: skip
WARM_CALLS = 10
FILLER_BYTES = 100_000  # of each size; torch leaves fewer holes than this
_loaded: set[str] = set()
_fillers: list[object] = []


def imported_by(words: Set[str]) -> tuple[str, ...]:
    """The libraries that code with these words uses. A module's word is "import NAME"."""
    plots = {"import matplotlib", "import pylab", "import seaborn"} & words
    words = words | ({"import matplotlib", "pyplot"} if plots else set())
    return tuple(
        library
        for library in LIBRARIES
        for package, _, part in [library.partition(".")]
        if f"import {package}" in words and (not part or {part, f"import {part}"} & words)
    )


def words_in(text: str) -> set[str]:
    """Words for `imported_by`, from text that need not be Python."""
    words = set(re.findall(r"\w+", text))
    return words | {f"import {word}" for word in words}


def preload(libraries: Iterable[str]) -> None:
    for library in (library for library in libraries if library not in _loaded):
        _loaded.add(library)
        gc.disable()
        # A library that is missing or broken fails again in the notebook, which reports it.
        with contextlib.suppress(Exception):
            importlib.import_module(library)
            if library in _FIRST_STEPS:
                _FIRST_STEPS[library]()
        gc.freeze()  # or each child's first collection would copy every page
        gc.enable()


def fill_holes() -> None:
    """Use up the free memory that imports leave scattered, so that a fork writes to fewer pages.

    A fork must copy each page that it writes to, and Python puts new objects into old holes first.
    """
    sys._clear_type_cache()  # It alone keeps many names alive. Each would become a hole later.
    gc.collect()  # This gives back the objects that Python keeps for reuse.
    _fillers.extend(float(number) for number in range(FILLER_BYTES // 32))
    for size in range(48, 513, 16):  # Python keeps a pool for each of these sizes.
        _fillers.extend(bytes(size - sys.getsizeof(b"")) for _ in range(FILLER_BYTES // size))


def rehearse(inputs: Inputs) -> None:
    """Decode the cases, and call an idle function on them, as Python's first pass is slowest."""
    with contextlib.suppress(Exception):  # A child would meet the same fault, and report it.
        for name in inputs.prepared:
            plan = inputs.plans[name]
            # A driver's own work may start threads, which no fork would have.
            direct = replace(plan, calls=[call for call in plan.calls if not call.driver])
            json_line(attempt(direct, dict.fromkeys(plan.functions, _first_argument)).to_json())


def _first_argument(*arguments: Any) -> Any:
    return arguments[:1]


def warm_data_files() -> None:
    """Reading a handout's arrays takes several modules that NumPy loads only on first use."""
    import numpy as np

    np.savez_compressed(file := io.BytesIO(), row=np.ones(2))
    with np.load(io.BytesIO(file.getvalue())) as arrays:
        arrays["row"].sum()


def warm_numpy() -> None:
    """NumPy sets a routine up on its first call, and Python tunes a function on its first few.

    So these calls, like those for torch below, are made only for that. Their results are dropped.
    """
    import numpy as np

    for _ in range(WARM_CALLS):
        a = np.eye(3) + np.ones((3, 3)) * np.arange(1, 4) / 2
        b = np.linalg.solve(a.T @ a, np.sum(a, axis=0)) - np.linalg.inv(a) @ np.mean(a, axis=0)
        np.linalg.lstsq(a, b, rcond=None), np.linalg.svd(a), np.linalg.eigh(a), np.linalg.norm(b)
        np.diag(b**2), np.sqrt(abs(b)), np.maximum(b, 0), np.where(b > 0, b, -b), np.sign(b)
        np.zeros_like(b), np.clip(b, 0, 1), np.max(b), np.argmin(b), np.sort(b), np.std(b)
        np.column_stack([b, b]), np.concatenate([b, b]), np.outer(b, b), np.dot(b, b), np.all(b)
        str(b), str(np.array("text")), np.random.default_rng(0).normal(size=2)


def _warm_torch() -> None:
    import torch

    # Compiling changes no value, and merely loading the compiler takes seconds.
    vars(torch)["compile"] = _unchanged
    sys.modules.setdefault("torch._dynamo", _compiler_on_demand())
    vars(torch).setdefault("_dynamo", sys.modules["torch._dynamo"])
    for _ in range(WARM_CALLS):
        _use_tensors()


def _use_tensors() -> None:
    """torch sets each routine up on its first call."""
    import torch

    a = torch.eye(3).double() + torch.ones(3, dtype=torch.float64)
    b = torch.linalg.solve(a.T @ a, a.sum(0)) - torch.linalg.inv(a) @ a.mean(dim=0)
    torch.linalg.lstsq(a, b), torch.linalg.pinv(a), torch.linalg.svd(a), torch.linalg.norm(b)
    torch.cat([torch.stack([b**2, b.abs().sqrt() / 2 * b]), torch.zeros_like(a)])[1:].clone()
    torch.from_numpy(torch.tensor([1.0]).detach().to_dense().numpy(force=True)).argmax().item()
    b.square().mean(), b.exp().log(), b.max(), b.argmin(), b.clamp(0), b.sign(), -b, ~(b > 0)
    torch.arange(3).flip(0), torch.zeros(3).to(b.dtype), torch.where(b <= 0, b, 1.0), torch.diag(b)
    a[torch.tensor([0])], a[b == 0], a.reshape(-1).unsqueeze(1), torch.outer(b, b), b.dot(b)
    a[0] = torch.ones_like(b).mul_(2).add_(b).sub_(b)
    str(b)


def _compiler_on_demand() -> ModuleType:
    """Optimizers load torch's compiler only to tell it to leave them alone."""
    import torch

    def from_the_real_one(name: str) -> Any:
        if name.startswith("__") and name != "__path__":
            raise AttributeError(name)
        if sys.modules[module.__name__] is module:
            del sys.modules[module.__name__], vars(torch)["_dynamo"]
        return getattr(importlib.import_module(module.__name__), name)

    module = ModuleType("torch._dynamo")
    vars(module).update(disable=_unchanged, graph_break=_unchanged, __getattr__=from_the_real_one)
    return module


def _unchanged(function: Any = None, *details: Any, **options: Any) -> Any:
    """A decorator that does nothing, with or without arguments of its own."""
    return _unchanged if function is None else function


def _warm_optimizers() -> None:
    for _ in range(WARM_CALLS):
        _use_optimizers()


def _use_optimizers() -> None:
    import torch

    weights = torch.zeros(2, requires_grad=True)
    weights.grad = torch.ones(2)  # by hand: autograd does not survive a fork after `backward`
    for optimizer in torch.optim.SGD([weights], 0.1, momentum=0.9), torch.optim.AdamW([weights]):
        optimizer.step()
        optimizer.load_state_dict(copy.deepcopy(optimizer.state_dict()))
    torch.nn.Conv2d(1, 1, 1), torch.nn.Embedding(2, 2)
    layers = [torch.nn.Linear(2, 2), torch.nn.ReLU(), torch.nn.Dropout()]
    layers += [torch.nn.LayerNorm(2), torch.nn.BatchNorm1d(2)]
    model = copy.deepcopy(torch.nn.Sequential(*layers).double())
    torch.nn.functional.cross_entropy(model(torch.eye(2).double()), torch.arange(2))
    torch.nn.functional.mse_loss(weights, weights), model.load_state_dict(model.state_dict())
    torch.optim.SGD(model.eval().parameters(), lr=0.1).zero_grad()


def _warm_plots() -> None:
    """Figures are built as the student asks, but nobody will see them, so none is rendered."""
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    for owner, names in ((plt, ["show", "pause", "draw"]), (Figure, ["savefig", "tight_layout"])):
        for name in names:
            setattr(owner, name, lambda *arguments, **options: None)
    plt.plot([0, 1], label="line")
    plt.scatter([0], [0])
    plt.legend()
    plt.close()


_FIRST_STEPS = {
    "torch": _warm_torch,
    "torch.optim": _warm_optimizers,
    "matplotlib.pyplot": _warm_plots,
}
