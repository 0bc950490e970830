"""Make up a class from an assignment's own mistakes and alternatives. No two notebooks match."""

import base64
import random
from collections.abc import Iterator
from typing import Any

import msgspec

from autograder.building.assignment import Assignment
from autograder.building.handout.cells import cell_metadata, lay_out, notebook_metadata, solved
from autograder.edition import Handout, HandoutCell

_SCRATCH_CELLS = (
    "print('checking', sum(range({number})))",
    "import matplotlib.pyplot as plt\n\nplt.plot([1, 4, {number}], 'o-')\nplt.show()",
    "%%time\ntotal = sum(k * k for k in range({number}))",
    "import pandas as pd\n\npd.DataFrame({{'plan': [1, 2], 'error': [0.5, {number}]}})",
    "import numpy as np\nimport scipy.linalg\n\nscipy.linalg.det(np.eye(3) * {number})",
    "import seaborn as sns",
    "from google.colab import drive\n\ndrive.mount('/content/drive')",
    "notes = open('C:/Users/me/notes{number}.txt').read()",
    "print(result_{number})",
)
# An untidy class also has these, which none of its answers needs.
_EXPERIMENT = """import time

import numpy as np

sizes, start = [], time.process_time()
while time.process_time() - start < 3:
    sizes.append(np.linalg.norm(np.random.rand(50, 50)))"""
_ENDLESS = "error = 1.0\nwhile error > 0:\n    error = abs(error - 0.3)"
_UNTIDY_SHARES = {_EXPERIMENT: 0.2, _ENDLESS: 0.04}


def make_class(
    assignment: Assignment, size: int, seed: int, untidy: bool = False
) -> Iterator[tuple[str, bytes]]:
    """Each made-up student's file name and notebook. An `untidy` class has the same answers."""
    clutter = random.Random(f"clutter {seed}")
    handout, rng = lay_out(assignment), random.Random(seed)
    for number in range(1, size + 1):
        cells = _Student(assignment, handout, rng).cells(f"Made-up student {number}")
        for source, share in _UNTIDY_SHARES.items() if untidy else ():
            if clutter.random() < share:
                cell = _cell("code", source, f"slow-{len(cells)}")
                cells.insert(clutter.randint(len(cells) // 4, len(cells)), cell)
        notebook = {
            "cells": cells,
            "metadata": notebook_metadata(handout),
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        content = msgspec.json.format(msgspec.json.encode(notebook), indent=1)
        cut_short = number % 97 == 0
        yield f"made_up_{number:04}.ipynb", content[: len(content) // 2] if cut_short else content


class _Student:
    def __init__(self, assignment: Assignment, handout: Handout, rng: random.Random) -> None:
        self.assignment, self.handout, self.rng = assignment, handout, rng
        self.skill = rng.betavariate(5, 2)

    def cells(self, name: str) -> list[dict[str, Any]]:
        cells = [_cell("code", f"# {name}\nattempt = {self.rng.randrange(10**6)}", "who")]
        for given in self.handout.cells:
            source = self._source(given)
            if given.kind == "code" and source != given.source:  # as in life, no two texts match
                source = f"# {name}\n{source}"
            cell = _cell(given.kind, source, given.id)
            cell["metadata"] = cell_metadata(given)
            if given.role == "figure":  # about as big as a saved figure, and as hard to compress
                picture = base64.b64encode(self.rng.randbytes(40_000)).decode()
                cell["outputs"] = [
                    {"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}
                ]
            cells.append(cell)
            if given.role == "check" and self.rng.random() < 0.2:
                scratch = self.rng.choice(_SCRATCH_CELLS).format(number=self.rng.randrange(2, 999))
                cells.append(_cell("code", scratch, f"own-{len(cells)}"))
        return cells

    def _source(self, cell: HandoutCell) -> str:
        if cell.role != "answer":
            return solved(self.assignment, cell)  # which fills in an id, and makes predictions
        if self.rng.random() < 0.2 * (1 - self.skill):
            return cell.source
        question = self.assignment.questions[cell.question]
        return question.made_up_answer(self.assignment, self.skill, self.rng)


def _cell(kind: str, source: str, cell_id: str) -> dict[str, Any]:
    cell: dict[str, Any] = {
        "cell_type": kind,
        "id": cell_id,
        "metadata": {},
        "source": source.splitlines(True),
    }
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell
