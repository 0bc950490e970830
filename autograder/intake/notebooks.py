"""The cells of a notebook file, however it was saved."""

import json
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from autograder.edition import METADATA_KEY
from autograder.intake.entries import Unusable
from autograder.records.work import Cell
from autograder.statuses import Status

NOTEBOOK_KIND = "application/x-ipynb+json"  # its media type
MAX_CELLS = 5_000
MAX_JSON_VALUES = 5_000_000
_OPENING = re.compile(r'\s*\{\s*"(cells|worksheets|metadata|nbformat\w*)"')


@dataclass(frozen=True, slots=True)
class NotebookFile:
    cells: list[Cell]
    is_script: bool
    records: list[dict[str, Any]]  # each cell as it was saved, with its pictures and outputs
    course: str = ""
    edition: str = ""
    content: bytes = b""  # the whole of a .ipynb file
    otter_name: str = ""  # of the assignment, where Otter has put that in the metadata

    def saved_html(self) -> list[str]:
        outputs = [one for record in self.records for one in records(record.get("outputs"))]
        return [json_text(field(output, "data", "text/html")) for output in outputs]


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def opens_like_notebook(head: bytes) -> bool:
    return bool(_OPENING.match(decode(head)))


def read_notebook(data: bytes) -> NotebookFile | None:
    """None if `data` is sound JSON but no notebook."""
    notebook = _parse(data)
    if (cells := _cell_records(notebook)) is None:
        return None
    metadata = field(notebook, "metadata")
    return NotebookFile(
        cells=[_cell(cell) for cell in cells],
        is_script=False,
        records=cells,
        course=json_text(field(metadata, METADATA_KEY, "course")),
        edition=json_text(field(metadata, METADATA_KEY, "edition")),
        content=data,
        otter_name=json_text(field(metadata, "otter", "assignment_name")),
    )


def saved_cells(data: bytes) -> list[dict[str, Any]]:
    """Only the `records` of a notebook, which is quicker than reading all of it."""
    return _cell_records(_parse(data)) or []


def _cell_records(notebook: Any) -> list[dict[str, Any]] | None:
    if isinstance(field(notebook, "cells"), list):
        cells = records(notebook["cells"])
    elif sheets := records(field(notebook, "worksheets")):
        cells = [_upgrade(cell) for sheet in sheets for cell in records(sheet.get("cells"))]
    else:
        return None
    check_cell_count(len(cells))
    return cells


def field(value: Any, *keys: str) -> Any:
    """What lies under these keys in turn, or None, however damaged the JSON's shape is."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise Unusable(Status.TOO_LARGE, f"has more than {MAX_CELLS:,} cells")


def _parse(data: bytes) -> Any:
    # A parsed value takes some thirty times the room of a short one in the file.
    if len(data) > MAX_JSON_VALUES and sum(map(data.count, b",[{")) > MAX_JSON_VALUES:
        raise Unusable(Status.TOO_LARGE, f"holds more than {MAX_JSON_VALUES:,} values")
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass  # msgspec refuses byte-order marks, NaN and lone surrogates, which Jupyter opens
    try:
        # Anything after the last brace, as a save over a longer file leaves, is ignored.
        return json.JSONDecoder(strict=False, parse_int=float).raw_decode(decode(data).lstrip())[0]
    except RecursionError as error:
        raise Unusable(Status.TOO_LARGE, "is nested too deeply to be a notebook") from error
    except json.JSONDecodeError as error:
        raise Unusable(Status.DAMAGED, f"is cut short or damaged at line {error.lineno}") from error


def records(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _upgrade(record: dict[str, Any]) -> dict[str, Any]:
    """A cell of nbformat 3, whose lines may lack their ends, as one of nbformat 4."""
    source = record.get("input", record.get("source"))
    if isinstance(source, list):
        source = "\n".join(str(line).removesuffix("\n") for line in source)
    if record.get("cell_type") == "heading":
        return {"cell_type": "markdown", "source": f"### {json_text(source)}"}
    return record | {"source": source}


def _cell(record: dict[str, Any]) -> Cell:
    kind = json_text(record.get("cell_type")).strip().lower()
    if kind not in ("code", "markdown", "raw"):
        kind = "code"  # prose that is run loses nothing; code that is not run loses points
    return Cell(
        kind,
        json_text(record.get("source")),
        json_text(record.get("id") or field(record, "metadata", "id")),
    )


def json_text(value: Any) -> str:
    if isinstance(value, list):
        value = "".join([line for line in value if isinstance(line, str)])
    if not isinstance(value, str):
        return ""
    if not value.isascii():
        value = value.encode(errors="replace").decode()  # lone surrogates cannot be stored
    return value.replace("\r\n", "\n")
