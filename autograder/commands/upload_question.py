"""Ask whether upload.csv was uploaded, after a command that could not tell."""

import sys
from pathlib import Path

from autograder.reports.publish import publish
from autograder.reports.upload_file import ON_HOLD, UPLOAD
from autograder.store.opening import open_store
from autograder.wording import harmless

QUESTION = "Have you uploaded upload.csv since you exported that gradebook? [yes/no] "


def settle_upload(folder: Path, not_uploaded: bool) -> None:
    """With no answer, upload.csv stays on hold."""
    if not (folder / ON_HOLD).is_file():
        return
    if not not_uploaded:
        print("", *map(harmless, (folder / ON_HOLD).read_text("utf-8").splitlines()), sep="\n")
        if not _says_no():
            return
    with open_store(folder) as store:
        graded = publish(store, not_uploaded=True)
    print(f"{folder / UPLOAD} is ready.", *map(harmless, graded.about_upload), sep="\n")


def _says_no() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return input(QUESTION).strip().lower() in ("n", "no")
    except EOFError:
        return False
