"""Give each student a data set of their own, picked by their id.

A handout has a copy of this file, so it imports nothing of ours.
"""

import copy
import hashlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np

FOLDER, LOADER = "data_sets", "own_data.py"  # as a handout names them


class OwnData(dict[str, Any]):
    """One student's arrays by name. Grading reads which data these were from `drawn`."""

    drawn: tuple[str, str]  # the id, and the stamp of the pool


def tidy_id(typed: object) -> str:
    """An id without its spaces and capitals. It is empty if none was typed."""
    return "".join(str(typed).split()).casefold() if isinstance(typed, str | int) else ""


def variant_of(question: str, student_id: str, variants: int) -> int:
    text = f"{question}:{student_id}".encode(errors="replace")
    return int(hashlib.sha256(text).hexdigest(), 16) % variants


def member(variant: int, name: str, tensor: bool) -> str:
    return f"{variant}.{name}.{'tensor' if tensor else 'array'}"


def copy_of(array: Any) -> Any:
    """An array as a student gets it: a tensor stays a tensor, and a single value is plain."""
    if type(array).__module__ == "torch":
        return copy.deepcopy(array)
    return np.array(array) if np.ndim(array) else np.asarray(array).item()


def open_pool(question: str) -> AbstractContextManager[Mapping[str, np.ndarray]]:
    pool: Any = np.load(Path(__file__).with_name(FOLDER) / f"{question}.npz")
    return pool


def own_data(question: str, student_id: object, stamp: str) -> OwnData:
    data, typed = OwnData(), tidy_id(student_id)
    data.drawn = typed, stamp
    with open_pool(question) as pool:
        if pool["stamp"].item() != stamp:
            raise ValueError(
                "These data came with another handout. Use this notebook's own folder."
            )
        variants = int(pool["variants"])
        variant = variant_of(question, typed, variants) if typed else variants
        for key in pool:
            if key.startswith(f"{variant}."):
                _, name, kind = key.split(".")
                data[name] = _tensor(pool[key]) if kind == "tensor" else copy_of(pool[key])
    if typed:
        print(f"These are the data of the id {typed!r}: {', '.join(data)}.")
    else:
        print("These are only practice data. Set `student_id` above, then run both cells again.")
    return data


def _tensor(array: np.ndarray) -> Any:
    import torch

    return torch.from_numpy(array.copy())
