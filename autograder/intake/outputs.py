"""The outputs that were saved with a notebook's cells."""

import base64
from typing import Any, Literal

from msgspec import Struct

from autograder.intake.notebooks import field, json_text, records, saved_cells
from autograder.records.work import Picture

PICTURE_KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/svg+xml")


class Output(Struct, frozen=True):
    """One saved output, in the form that Jupyter would show. `text` is the student's: escape it."""

    kind: Literal["picture", "html", "markdown", "text", "error"]
    text: str = ""
    picture: Picture | None = None


def saved_outputs(notebook_file: bytes) -> list[list[Output]]:
    """The outputs of each cell of a `.ipynb` file, in the order of `Work.cells`."""
    return [outputs_of(cell) for cell in saved_cells(notebook_file)]


def outputs_of(cell: dict[str, Any]) -> list[Output]:
    outputs = map(_output, records(cell.get("outputs")))
    return [output for output in outputs if output.picture or output.text]


def _output(saved: dict[str, Any]) -> Output:
    bundle = saved.get("data")
    if picture := picture_in(bundle):
        return Output("picture", picture=picture)
    if html := json_text(field(bundle, "text/html")):
        return Output("html", html)
    if markdown := json_text(field(bundle, "text/markdown") or field(bundle, "text/latex")):
        return Output("markdown", markdown)
    if text := json_text(saved.get("text") or field(bundle, "text/plain")).rstrip():
        return Output("text", text)
    error = (json_text(saved.get(key)) for key in ("ename", "evalue"))
    return Output("error", ": ".join(filter(None, error)))


def picture_in(bundle: Any) -> Picture | None:
    """The picture in an output or an attachment, which maps media types to contents."""
    kind = next((kind for kind in PICTURE_KINDS if field(bundle, kind)), "")
    text = json_text(field(bundle, kind))
    try:  # An SVG output is saved as it is, and all else in base 64.
        content = text.encode() if "<" in text else base64.b64decode(f"{text}==")
    except ValueError:
        return None
    return Picture(kind, content) if content else None
