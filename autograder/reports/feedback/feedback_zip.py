"""The zip of feedback that an LMS takes back."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from autograder.files import replace_file, zip_bytes
from autograder.forks import forked_map
from autograder.reports.feedback.content import Feedback
from autograder.reports.feedback.feedback_notebook import (
    feedback_markdown,
    feedback_notebook,
    feedback_script,
    feedback_sections,
)
from autograder.reports.stamps import is_current, remove_if_ours, stamp_of

FILE_NAME = "feedback.zip"


def _entry(name: str, feedback: Feedback, page: Path) -> bytes:
    """Canvas hands the file over under the student's own file name, so its type must fit."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".html":
        return page.read_bytes()
    if suffix == ".pdf":
        # Matplotlib is slow to load, and few classes need it.
        from autograder.reports.feedback.feedback_pdf import markdown_as_pdf

        return markdown_as_pdf(feedback_sections(feedback))
    if suffix in (".md", ".qmd"):
        return feedback_markdown(feedback).encode()
    if suffix == ".zip":
        notebook = feedback_notebook(feedback)
        return zip_bytes({"feedback.ipynb": notebook, "feedback.html": page.read_bytes()})
    return feedback_script(feedback) if suffix == ".py" else feedback_notebook(feedback)


def write_zip(folder: Path, entries: Mapping[str, tuple[Feedback, Path]]) -> None:
    """`entries` gives, for each name in the zip, the feedback and its page."""
    path = folder / FILE_NAME
    if not entries:
        remove_if_ours(path)
        return
    stamp = stamp_of({name: feedback for name, (feedback, _) in entries.items()})
    if is_current(path, stamp):
        return
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = stamp
        contents = forked_map(lambda name: _entry(name, *entries[name]), list(entries))
        for name, content in zip(entries, contents, strict=True):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            # One page at a time, at the quickest level: a class's pages are large together.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 1)
    replace_file(path, buffer.getvalue())
