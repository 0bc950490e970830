"""Open a graded folder, or start one. Nothing that may hold marks is ever started afresh."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from autograder.errors import UserError
from autograder.store.backups import back_up
from autograder.store.connection import FILE_NAME, FORMAT_VERSION, backups_in, damaged, has_backups
from autograder.store.database import Store
from autograder.store.handed_in import HANDED_IN
from autograder.wording import quoted_path

LOCK = ".lock"
OUTPUTS = ("grades.csv", "upload.csv", "results.json", "report.html", "feedback.zip")


@contextmanager
def open_store(folder: Path, may_start: bool = False) -> Iterator[Store]:
    with ExitStack() as on_exit:
        if not (folder / FILE_NAME).is_file():
            _require_unused(folder, may_start, "it is missing")
            on_exit.enter_context(_new_folder(folder))
        store = on_exit.enter_context(closing(Store(folder)))
        if store.version() > FORMAT_VERSION:
            raise UserError(f"{folder} was written by a newer autograder. Upgrade to open it.")
        if store.version() == 0:
            _require_unused(folder, may_start, "it is empty")
        store.rows("PRAGMA journal_mode = WAL")
        store.rows("PRAGMA synchronous = NORMAL")
        with store.transaction():
            was_old = _bring_up_to_date(store)
        store.catch_up()
        if was_old or not backups_in(folder):
            back_up(store)
        yield store


def _bring_up_to_date(store: Store) -> bool:
    """Gives whether it had an older format. Few runs need the migrations, so they load late."""
    version = store.version()
    if version == 0:
        store.create_tables()
    elif version == 1:
        from autograder.store.format_1 import migrate_from_1

        migrate_from_1(store)
    elif version == 2:
        from autograder.store.format_2 import migrate_from_2

        migrate_from_2(store)
    return 0 < version < FORMAT_VERSION


@contextmanager
def _new_folder(folder: Path) -> Iterator[None]:
    """A first run that is refused leaves nothing behind."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except UserError:
        # The lock fails if another run began here at the same moment, and then all stays.
        with suppress(UserError, OSError):
            with sole_run(folder), closing(Store(folder)) as store:
                unused = () if store.edition() else (FILE_NAME, LOCK)
                if unused:
                    shutil.rmtree(store.files.folder, ignore_errors=True)
            for name in unused:
                (folder / name).unlink(missing_ok=True)
            if is_new:
                folder.rmdir()
        raise


def _require_unused(folder: Path, may_start: bool, cause: str) -> None:
    taken = [name for name in (*OUTPUTS, HANDED_IN) if (folder / name).exists()]
    if has_backups(folder) or (taken and (folder / FILE_NAME).exists()):
        raise damaged(folder, cause)
    if not may_start:
        raise UserError(
            f"{folder} holds no grades. Run `autograder grade ... -o {quoted_path(folder)}`."
        )
    if taken:
        raise UserError(
            f"{folder} has no {FILE_NAME}, and grading would replace its {', '.join(taken)}. "
            "Name another folder with -o, or move what is there elsewhere."
        )


@contextmanager
def sole_run(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The lock goes when its process does."""
    from filelock import FileLock, Timeout  # It is slow to load, and marking needs no lock.

    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(f"Another run is grading into {folder}. Wait for it to end.") from None
    try:
        yield
    finally:
        lock.release()
