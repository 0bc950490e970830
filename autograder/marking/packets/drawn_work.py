"""Draw each student's work once, on every core, however many packets show it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import msgspec

from autograder.files import content_digest
from autograder.forks import forked_map
from autograder.marking.notebook_view import FILE_SLOT, PICTURE_SLOT, Shown, WorkViewer
from autograder.marking.packets.packet_files import picture_address
from autograder.marking.views import Answer
from autograder.records.mark_records import Mark
from autograder.records.work import Work
from autograder.reports.prose import prose_with_slots
from autograder.scoring.grades import ClassGrades
from autograder.store.database import Store
from autograder.store.handed_in import HandedInFiles


class Drawn(msgspec.Struct):
    """A `Shown` in the form that a packet needs."""

    keys: list[str]  # of its pieces, in order
    pieces: dict[str, str]  # HTML, by key
    pictures: list[str]  # the keys of its slots
    files: list[str]
    addresses: dict[str, str | None]  # by key, for the pictures that the store lacks


class DrawnStudent(msgspec.Struct):
    everything: Drawn
    answers: dict[str, Drawn]  # by question
    beside: dict[str, Drawn]  # by question, where there is more than the answer


class DrawnWork:
    """The drawings wait in `scratch`, so that a class of any size fits in memory."""

    def __init__(self, store: Store, graded: ClassGrades, scratch: Path) -> None:
        self._store, self._graded, self._kept = store, graded, HandedInFiles(scratch)
        self._files: dict[str, str] = {}  # by student, the key of their drawing in `_kept`

    def draw(self, answers: Mapping[str, dict[str, Answer]]) -> None:
        """`answers` are by student and question."""
        store, students = self._store, self._graded.students
        outlines = [work for who in answers for work in students[who].contents.notebooks]
        # A fork may not read the database.
        packed = {work.digest: store.packed_parts(work) for work in outlines}

        def whole_work(outline: Work) -> Work:
            return store.unpack(outline, packed[outline.digest])

        viewer = WorkViewer(store, self._graded, whole_work)

        def draw_one(student: str) -> str:
            drawn = _draw_student(viewer, student, answers[student])
            return self._kept.keep(msgspec.msgpack.encode(drawn))

        self._files = dict(zip(answers, forked_map(draw_one, list(answers)), strict=True))

    def of(self, student: str) -> DrawnStudent:
        kept = self._kept.folder / self._files[student]
        return msgspec.msgpack.decode(kept.read_bytes(), type=DrawnStudent)

    def earlier_answer(self, mark: Mark) -> Drawn:
        return _drawn(WorkViewer(self._store, self._graded).earlier_answer(mark))


def _draw_student(viewer: WorkViewer, student: str, answers: dict[str, Answer]) -> DrawnStudent:
    drawn = DrawnStudent(_drawn(viewer.everything(student, with_exports=False)), {}, {})
    for question, answer in answers.items():
        drawn.answers[question] = _drawn(Shown([prose_with_slots(answer.text)]))
        if answer.has_more:
            drawn.beside[question] = _drawn(viewer.beside_answer(student, question))
    return drawn


def _drawn(shown: Shown) -> Drawn:
    keys, html = [_key_of(piece) for piece in shown.pieces], "".join(shown.pieces)
    return Drawn(
        keys=keys,
        pieces=dict(zip(keys, shown.pieces, strict=True)),
        pictures=PICTURE_SLOT.findall(html),
        files=FILE_SLOT.findall(html),
        addresses={key: picture_address(one) for key, one in shown.pictures.items()},
    )


@lru_cache(maxsize=1024)
def _key_of(piece: str) -> str:
    return content_digest(piece.encode())[:12]
