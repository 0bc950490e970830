"""The marking page's routes."""

import secrets
from typing import Literal, TypeVar

import msgspec
from flask import Flask, Response, request
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException

from autograder.errors import UserError
from autograder.files import data_address
from autograder.marking.document import marking_page
from autograder.marking.guard import guard
from autograder.marking.notebook_view import PICTURE_SLOT, Shown, WorkViewer
from autograder.marking.publisher import Publisher
from autograder.marking.saving import Changes, clashes_with, save_changes
from autograder.marking.views import view_of
from autograder.records.mark_records import Mark
from autograder.reports.prose import prose_with_slots
from autograder.reports.upload_file import ON_HOLD
from autograder.scoring.grades import ClassGrades, read_grades
from autograder.scoring.merging import choose_notebook, finished_marks
from autograder.store.database import Store

T = TypeVar("T")


class _About(msgspec.Struct):
    student: str
    file: str = ""


class _ToShow(msgspec.Struct):
    part: Literal["answer", "beside", "earlier", "everything", "choices"]
    student: str
    question: str = ""
    text: str = ""  # the answer that the page has, which a regrade may since have replaced
    mark: Mark | None = None


class _Folder:
    """The store, with a version that changes at every write from anywhere."""

    def __init__(self, store: Store) -> None:
        self.store, self._start, self._writes = store, secrets.token_hex(4), 0
        self._read: tuple[int, ClassGrades] | None = None

    def version(self) -> str:
        return f"{self._start}-{self.store.changes_elsewhere()}-{self._writes}"

    def note_write(self) -> None:
        self._writes += 1

    def grades(self, afresh: bool = False) -> ClassGrades:
        """The class as last read, so that saving need not wait. Its marks may be behind."""
        with self.store.transaction():
            elsewhere = self.store.changes_elsewhere()
            if afresh or self._read is None or self._read[0] != elsewhere:
                self._read = elsewhere, read_grades(self.store)
            return self._read[1]


def make_app(store: Store, publisher: Publisher, token: str, marker: str) -> Flask:
    app, folder = Flask(__name__, static_folder=None), _Folder(store)
    guard(app, token)
    _add_reading(app, folder, publisher)
    _add_writing(app, folder, publisher, marker)
    app.register_error_handler(UserError, lambda error: _text(str(error), 400))
    app.register_error_handler(HTTPException, lambda error: _text(error.description, error.code))
    return app


def _add_reading(app: Flask, folder: _Folder, publisher: Publisher) -> None:
    store = folder.store

    @app.get("/")
    def page() -> str:
        return marking_page()

    @app.get("/api/view")
    def view() -> Response:
        with store.transaction():
            version, graded = folder.version(), folder.grades(afresh=True)
        return _json(view_of(graded, request.args.get("question")) | {"version": version})

    @app.get("/api/pulse")
    def pulse() -> Response:
        on_hold = (store.folder / ON_HOLD).is_file()
        return _json({"version": folder.version(), "trouble": publisher.trouble, "onHold": on_hold})

    @app.post("/api/shown")
    def shown() -> Response:
        found = _shown(store, folder.grades(), _body(_ToShow))
        html = "".join(found.pieces)
        pictures = {
            key: data_address(picture.content, picture.kind)
            for key in set(PICTURE_SLOT.findall(html))
            if (picture := found.pictures.get(key) or store.picture(key))
        }
        return _json({"html": html, "pictures": pictures})

    @app.post("/api/file")
    def file() -> Response:
        """Send a student's file as text in JSON, so that no browser takes it for our page."""
        if (content := store.files.read(_body(str))) is None:
            raise UserError("This folder lacks that file. Run `autograder grade` again.")
        return _json(data_address(content))

    @app.post("/api/history")
    def history() -> Response:
        student = _body(_About).student
        return _json(
            finished_marks([mark for mark in store.mark_history() if mark.student == student])
        )


def _shown(store: Store, graded: ClassGrades, asked: _ToShow) -> Shown:
    if asked.part == "answer":
        return Shown([prose_with_slots(asked.text)])
    if asked.student not in graded.students:
        raise UserError("This student is no longer in the download. Reload the page.")
    viewer = WorkViewer(store, graded)
    if asked.part == "choices":
        return viewer.choices(asked.student)
    if asked.part == "earlier" and asked.mark:
        return viewer.earlier_answer(replace(asked.mark, student=asked.student))
    if asked.part == "beside" and asked.student in graded.works:
        return viewer.beside_answer(asked.student, asked.question)
    return viewer.everything(asked.student)


def _add_writing(app: Flask, folder: _Folder, publisher: Publisher, marker: str) -> None:
    store = folder.store

    @app.post("/api/changes")
    def changes() -> Response:
        sent = _body(Changes)
        signed = replace(sent, marks=[_signed(mark, marker) for mark in sent.marks])
        with store.transaction():
            graded = folder.grades(afresh=any(mark.group for mark in sent.marks))
            before, saved = folder.version(), save_changes(store, graded, signed)
            folder.note_write()
            versions, theirs = (before, folder.version()), clashes_with(store, signed.marks)
        publisher.note_change()
        if saved.refused_items:
            raise UserError("Somebody else has just changed this rubric item. Look at it again.")
        return _json({"theirs": theirs, "versions": versions})

    @app.post("/api/choice")
    def choice() -> Response:
        about = _body(_About)
        choose_notebook(store, about.student, about.file, marker)
        folder.note_write()
        publisher.note_change()
        return _json(None)


def _signed(mark: Mark, marker: str) -> Mark:
    """A mark that comes with a name is a colleague's, which this marker has kept or taken."""
    if mark.marker in ("", marker):
        return replace(mark, marker=marker)
    return replace(mark, taken_by=marker)


def _body(kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"The request is malformed: {error}.") from None


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _text(message: str, status: int) -> Response:
    return Response(message, status, mimetype="text/plain")
