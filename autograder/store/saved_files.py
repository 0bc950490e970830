"""Name the TA's files from the graded folder, so that the folder holds no absolute path."""

import os
from pathlib import Path

from autograder.errors import UserError
from autograder.files import digest
from autograder.records.runs import SavedFile
from autograder.tables.sheets import MAX_BYTES


def path_from(folder: Path, path: Path) -> bytes:
    path, folder = path.resolve(), folder.resolve()
    relative = (
        Path(os.path.relpath(path, folder)) if path.drive == folder.drive else Path(path.name)
    )
    return os.fsencode(relative.as_posix())


def path_in(folder: Path, saved: bytes) -> Path:
    return Path(os.path.normpath(folder.resolve() / os.fsdecode(saved)))


def save_file(folder: Path, path: Path) -> SavedFile:
    if not path.is_file():
        raise UserError(f"There is no file at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(
            f"{path} is larger than {MAX_BYTES // 2**20} MB, which is the most that is kept."
        )
    name = os.fsencode(path.name).decode(errors="replace")
    place, modified = digest(path.resolve().parts), path.stat().st_mtime
    return SavedFile(name, path.read_bytes(), path_from(folder, path), place, modified)
