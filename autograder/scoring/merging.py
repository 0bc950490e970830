"""Bring together marks that were made anywhere: on the page, in a file, or in a copy of the folder.

Every mark is kept. Each lists the earlier ones that its marker knew of, and replaces only those.
The marks that nobody has replaced are said to stand, so the order of arrival decides nothing.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timezone

from autograder.errors import UserError
from autograder.records.mark_records import WHOLE, Mark, NotebookChoice, Place
from autograder.scoring.mark_rules import says_the_same
from autograder.store.database import Store


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def standing_marks(history: Iterable[Mark]) -> dict[Place, list[Mark]]:
    """For each answer, the marks that nobody has replaced, oldest first."""
    by_place = defaultdict(list)
    for mark in history:
        by_place[mark.place].append(mark)
    return {place: _standing(marks) for place, marks in by_place.items()}


def _standing(marks: list[Mark]) -> list[Mark]:
    replaced = {earlier for mark in marks for earlier in mark.replaces if earlier}
    last = [mark for mark in marks if replaced.isdisjoint([mark.id, mark.yields_to])]
    if len(last) == 1:
        return last
    return [mark for mark in last if not _repeats_what_was_settled(mark, last, marks)]


def _repeats_what_was_settled(mark: Mark, last: list[Mark], marks: list[Mark]) -> bool:
    """A marker who only confirms their own mark does not reopen what somebody has since decided."""
    knew = set(mark.replaces)
    return any(knew < set(other.replaces) for other in last) and any(
        earlier.id == mark.replaces[-1]
        and earlier.basis.answer == mark.basis.answer
        and says_the_same(earlier, mark)
        for earlier in marks
        if knew
    )


def lineage_of(marks: Iterable[Mark]) -> list[str]:
    """The ids that a new mark must list to replace all of these."""
    return list(dict.fromkeys(one for mark in marks for one in mark.lineage if one))


def finished_marks(history: list[Mark]) -> list[Mark]:
    """The history as people read it, without what was saved at each pause in typing."""
    drafts = {(mark.place, mark.draft) for mark in history if mark.draft}
    return [mark for mark in history if (mark.place, mark.id) not in drafts]


def choose_notebook(store: Store, student: str, file: str, marker: str) -> None:
    """Choose the notebook that counts. A total that was set for want of a choice is cleared."""
    with store.transaction():
        known = store.students().get(student)
        files = [work.file for work in known.contents.notebooks] if known else []
        if known is None or file not in files:
            listed = ", ".join(files) or "there is no choice to make"
            raise UserError(f"{file} is none of {student}'s notebooks: {listed}.")
        choice = NotebookChoice(file, known.submission.digest)
        if store.choices().get(student) == choice:
            return
        store.put_choice(student, choice)
        totals = standing_marks(store.mark_history()).get((student, WHOLE), [])
        if any(total.score is not None for total in totals):
            cleared = Mark(
                student,
                WHOLE,
                totals[-1].basis,
                marker=marker,
                time=now(),
                id=secrets.token_hex(4),
                replaces=lineage_of(totals),
            )
            store.add_marks([cleared])
