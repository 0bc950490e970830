"""`autograder restore`: bring the marks back after a crash."""

import csv
from argparse import Namespace
from pathlib import Path

from autograder.commands.upload_question import settle_upload
from autograder.errors import UserError
from autograder.reports.publish import publish
from autograder.scoring.grades import read_grades
from autograder.scoring.merging import finished_marks
from autograder.statuses import Status
from autograder.store.connection import FILE_NAME
from autograder.store.database import Store
from autograder.store.marks_log import BACKUPS
from autograder.store.opening import open_store, sole_run
from autograder.store.restoring import HISTORY, Restored, restore
from autograder.wording import harmless, plural


def run(options: Namespace) -> None:
    folder = options.folder
    if not ((folder / BACKUPS).is_dir() or (folder / FILE_NAME).is_file()):
        raise UserError(f"{folder} holds no grades and no backups. Name the -o folder of `grade`.")
    with sole_run(folder):
        restored = restore(folder)
        with open_store(folder) as store:
            count = len(finished_marks(store.mark_history()))  # as history.csv counts them
            if restored:
                _tell(restored, count)
            else:
                print(f"The gradebook is sound, and holds {plural(count, 'mark')}.")
            if _is_whole(store):
                graded = publish(store)
                print(f"The files in {folder} are up to date.")
                for line in graded.about_upload:
                    print(harmless(line))
            else:
                print("To get the scores back, run the same `autograder grade` command as before.")
                return
    settle_upload(folder)


def _tell(restored: Restored, count: int) -> None:
    source = f"{restored.backup.name} and the log" if restored.backup else "the log"
    print(f"Restored {plural(count, 'mark')} from {source}.")
    print(f"What was left of the gradebook is in {restored.set_aside}.")
    history = restored.set_aside / HISTORY
    if (missing := _rows_in(history) - count) > 0:
        print(
            f"{history} lists {plural(missing, 'more mark')}, which no backup has. "
            "Enter them again from there."
        )


def _rows_in(history: Path) -> int:
    if not history.is_file():
        return 0
    with history.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return sum(1 for _ in csv.DictReader(file))


def _is_whole(store: Store) -> bool:
    """Whether it has everyone's results. If not, the output files that are there say more."""
    if store.edition() is None:
        return False
    return all(grade.status != Status.PENDING for grade in read_grades(store).grades)
