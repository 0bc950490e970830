"""Plain data: the only form in which a student's result is kept, sent or compared."""

import base64
import numbers
import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .arguments import decode_generator, decode_table, encode_object
from .labelled import Labelled, labelled, to_labelled

MAX_ENTRIES = 20_000
MAX_DEPTH = 6
_DTYPES = {"f": "<f8", "i": "<i8", "u": "<i8", "b": "|b1"}


@dataclass(frozen=True)
class Opaque:
    """A result that is not made of numbers or text. It equals no right answer."""

    description: str


Plain: TypeAlias = "np.ndarray | str | list[Plain] | Labelled | Opaque | None"


class _TooBig(Exception):
    pass


def is_tensor(value: object) -> bool:
    # An assignment in NumPy alone must not pay for importing torch.
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def to_plain(value: object, limit: int = MAX_ENTRIES) -> Plain:
    """Copy `value`, with every number in float64 or int64, and every sequence as a list."""
    try:
        return _convert(value, 0, [limit])
    except _TooBig:
        return Opaque(f"more than {limit:,} values, or too deep a nest of them")


def _convert(value: Any, depth: int, room: list[int]) -> Plain:
    _spend(room, 1 if depth <= MAX_DEPTH else sys.maxsize)
    if value is None or isinstance(value, Labelled):
        return value
    if type(value) is np.ndarray and value.dtype == np.float64:  # by far the commonest
        _spend(room, value.size)
        return value.copy()
    if type(value) in (list, tuple):
        return [_convert(item, depth + 1, room) for item in value]
    if isinstance(value, str):
        _spend(room, len(value))
        return str(value)
    if is_tensor(value):
        _spend(room, value.numel())
        if value.dtype is (torch := sys.modules["torch"]).float64 and value.layout is torch.strided:
            return np.array(value.numpy(force=True))  # by far the commonest tensor
        dense = value.to_dense()
        return _real((dense.double() if dense.is_floating_point() else dense).numpy(force=True))
    if isinstance(value, int | np.integer) and abs(int(value)) < 2**63:
        return np.array(value, dtype=np.int64)
    if isinstance(value, float):
        return np.array(value)
    if isinstance(value, numbers.Number):
        return _real(np.array(complex(value)))  # type: ignore[call-overload]
    if table := to_labelled(value, lambda item: _convert(item, depth + 1, room)):
        _spend(room, sum(len(label) // 16 for label in table.items))
        return table
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        _spend(room, array.size)
        if array.dtype.kind in "biufc":
            return _real(array)
        return _convert(array.tolist(), depth + 1, room)
    if isinstance(value, (list, tuple, range, Iterator, type({}.keys()), type({}.values()))):
        return [_convert(item, depth + 1, room) for item in value]
    unordered = " (which has no order)" if isinstance(value, Set) else ""
    return Opaque(f"an object of type {type(value).__name__}{unordered}")


def _spend(room: list[int], entries: int) -> None:
    room[0] -= entries
    if room[0] < 0:
        raise _TooBig


def _real(array: np.ndarray) -> Plain:
    # General eigensolvers return real answers in complex arrays.
    if array.dtype.kind == "c" and np.any(abs(array.imag) > 1e-6 * abs(array).max(initial=0)):
        return Opaque("complex numbers")
    kind = array.dtype.kind
    is_whole = kind == "i" or (kind == "u" and int(array.max(initial=0)) < 2**63)
    return np.array(array.real, dtype=np.int64 if is_whole else np.float64)


def unlabelled(value: Plain) -> Plain:
    """A Series or a DataFrame may stand for an array. A dict may not."""
    return value.by_position() if isinstance(value, Labelled) else value


def stacked(value: Plain) -> Plain:
    """A regular nest of lists, or a table, as one array. Anything else comes back as it is."""
    value = unlabelled(value)
    if not isinstance(value, list):
        return value
    items = [stacked(item) for item in value]
    arrays = [item for item in items if isinstance(item, np.ndarray)]
    if len(arrays) == len(items) and len({array.shape for array in arrays}) <= 1:
        return np.array(arrays, dtype=np.float64)
    return value


def to_native(value: Plain, tensors: bool) -> Any:
    """Plain data as a caller would compute with it: floats, and float64 tensors or arrays."""
    value = stacked(value)
    if isinstance(value, list):
        return tuple(to_native(item, tensors) for item in value)
    if not isinstance(value, np.ndarray):
        return value
    if value.ndim == 0:
        return float(value)
    value = value.astype(np.float64, copy=False)
    return sys.modules["torch"].from_numpy(value) if tensors else value


def encode(value: Any) -> Any:
    """Plain data, or a call's arguments, as JSON. Arrays keep every bit."""
    if value is None or type(value) in (str, int, float):
        return value
    if isinstance(value, np.ndarray) and value.dtype.kind in _DTYPES:
        dtype = _DTYPES[value.dtype.kind]
        data = base64.b64encode(value.astype(dtype, copy=False).tobytes()).decode()
        return {"shape": list(value.shape), "dtype": dtype, "data": data}
    if isinstance(value, np.ndarray) and value.dtype.kind in "UO":
        return {"cells": encode(value.tolist()), "text": value.dtype.kind == "U"}
    if is_tensor(value):
        return encode(value.numpy(force=True)) | {"tensor": True}
    if isinstance(value, np.generic):
        return encode(value.item())
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, Opaque):
        return {"opaque": value.description}
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Labelled):
        return {"labelled": value.kind, "items": value.map(encode).items}
    if isinstance(value, Mapping):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if encoded := encode_object(value, encode):
        return encoded
    name = getattr(value, "dtype", type(value).__name__)
    raise TypeError(f"a case cannot hold a value of type {name}. Let a driver make it")


def decode(data: Any, tensors: bool = False) -> Any:
    """Undo `encode`. Only with `tensors` is anything made by torch, pandas or a generator."""
    if isinstance(data, list):
        return [decode(item, tensors) for item in data]
    if not isinstance(data, dict):
        return data
    if "tuple" in data:
        return tuple(decode(data["tuple"], tensors))
    if "opaque" in data:
        return Opaque(str(data["opaque"]))
    if "dtype" not in data:
        return _decode_container(data, tensors)
    dtype: Any = {"<i8": np.int64, "|b1": np.bool_}.get(data["dtype"], np.float64)
    array = np.frombuffer(base64.b64decode(data["data"]), dtype).reshape(data["shape"]).copy()
    if tensors and "tensor" in data:
        import torch

        return torch.from_numpy(array)
    return array


def _decode_container(data: dict[str, Any], tensors: bool) -> Any:
    def inner(item: Any) -> Any:
        return decode(item, tensors)

    if "labelled" in data:
        return Labelled(str(data["labelled"]), data["items"]).map(inner)
    if "dict" in data:
        return {inner(key): inner(item) for key, item in data["dict"]}
    if "cells" in data:
        cells = inner(data["cells"])
        return np.array(cells, str if data["text"] else object) if tensors else cells
    if "generator" in data:
        return decode_generator(data) if tensors else Opaque("a random generator")
    return decode_table(data, inner) if tensors else _plain_table(data)


def _plain_table(data: dict[str, Any]) -> Labelled:
    """A table that was an argument, to show. This needs no pandas."""
    levels = [list(decode(level["values"])) for level in data["index"]]
    rows = [row[0] if len(row) == 1 else row for row in zip(*levels, strict=True)]
    columns = {
        repr(decode(one["name"])): labelled(
            "Series", zip(rows, decode(one["values"]), strict=True), to_plain
        )
        for one in data["columns"]
    }
    return Labelled("DataFrame", columns) if data["table"] == "DataFrame" else columns.popitem()[1]
