"""What a student handed in, as HTML for a marker to read. Nothing in it runs, loads or links."""

import difflib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import PurePosixPath

import nh3
from markupsafe import Markup

from autograder.files import content_digest
from autograder.intake.notebooks import NOTEBOOK_KIND, decode, read_notebook
from autograder.intake.outputs import PICTURE_KINDS, Output, outputs_of, saved_outputs
from autograder.records.mark_records import Mark
from autograder.records.work import Cell, Contents, Document, Picture, Student, Work
from autograder.reports.prose import prose_with_slots
from autograder.reports.templating import render
from autograder.scoring.grades import ClassGrades
from autograder.scoring.scores import automatic_score
from autograder.store.database import Store
from autograder.wording import plural

MOST_DIFFERENT_LINES = 400
LONGEST_TEXT = 200_000  # characters of one output or file
PICTURE_SLOT = re.compile(r'<img [^<>]*?data-picture="(\w+)"')
FILE_SLOT = re.compile(r'<button data-file="(\w+)"')


@dataclass
class Shown:
    """HTML in pieces, so that a packet can hold once what many notebooks share.

    A picture or a file stands in it as an empty slot with a key, which the page fills in.
    """

    pieces: list[str] = field(default_factory=list)
    pictures: dict[str, Picture] = field(default_factory=dict)  # those that the store lacks


class WorkViewer:
    def __init__(
        self, store: Store, graded: ClassGrades, whole_work: Callable[[Work], Work] | None = None
    ) -> None:
        """Given `whole_work`, only `earlier_answer` reads the database, which a fork may not."""
        self._store, self._graded = store, graded
        self._whole_work = whole_work or store.whole_work
        self._outputs = lru_cache(maxsize=1)(self._read_outputs)  # one student's, for all views

    def everything(self, student: str, with_exports: bool = True) -> Shown:
        """A student's documents, their whole notebook with its outputs, and their helper files."""
        shown, contents = Shown(), self._graded.students[student].contents
        self._add_documents(shown, contents.documents if with_exports else contents.own_documents)
        counted = self._graded.works.get(student)
        for outline in [counted] if counted else contents.notebooks:
            work = self._whole_work(outline)
            self._add_cells(shown, work, list(range(len(work.cells))))
            shown.pieces += [_helper_file(name, content) for name, content in work.files.items()]
        if others := _files_not_kept(contents):
            text = f"Also in the download, and not shown here: {', '.join(others)}."
            shown.pieces.append(_piece("remark", text=text))
        if not shown.pieces:
            shown.pieces.append(_piece("remark", text="There is nothing here that can be shown."))
        return shown

    def beside_answer(self, student: str, question: str) -> Shown:
        """What else a written answer may be, or go on in: added cells, pictures and documents."""
        shown, contents = Shown(), self._graded.students[student].contents
        work = self._whole_work(self._graded.works[student])
        places, code = _added(work), []
        if answer := work.written.get(question):
            places = [at for at in places if work.cells[at].source.strip() not in answer]
            code = [at for at in places if work.cells[at].kind == "code"]
        self._add_cells(shown, work, [place for place in places if place not in code])
        self._add_documents(shown, contents.own_documents)
        if code:  # beside a real answer this is mostly scratch work, so it is folded away
            shown.pieces.append(_piece("fold", text=f"{plural(len(code), 'cell')} of code"))
            self._add_cells(shown, work, code)
            shown.pieces.append("</details>")
        return shown

    def earlier_answer(self, mark: Mark) -> Shown:
        """The answer that a mark was given on, which the student has since replaced."""
        shown = Shown()
        student, work = self._marked_work(mark)
        if student is None or work is None:
            shown.pieces.append(
                _piece("remark", text="The student has handed in other files since.")
            )
        elif result := self._graded.scorer.last_result(work, mark.question):
            shown.pieces.append(_piece("text", text=result.code))
        else:
            answer = work.written.get(mark.question)
            shown.pieces.append(_piece("prose", html=_prose(answer or "(Left empty.)")))
            if not answer:
                whole = self._whole_work(work)
                self._add_cells(shown, whole, _added(whole))
            self._add_documents(shown, student.contents.own_documents)
        return shown

    def choices(self, student: str) -> Shown:
        """A student's notebooks side by side, to choose from. With no choice, all that there is."""
        contents, graded = self._graded.students[student].contents, self._graded
        if not (contents.hold and contents.notebooks):
            return self.everything(student)
        works = [self._whole_work(work) for work in contents.notebooks]
        scores = {
            q.title: [
                automatic_score(q, work.written.get(q.name), graded.scorer.result(work, q.name))
                for work in works
            ]
            for q in graded.questions
        }
        shown, notebooks = Shown(), {}
        for work in works:
            own = Shown(pictures=shown.pictures)
            self._add_cells(own, work, [at for at, cell in enumerate(work.cells) if not cell.given])
            notebooks[work.file] = Markup("".join(own.pieces))
        table = render(
            "choices.html",
            notebooks=notebooks,
            chosen=graded.works[student].file if student in graded.works else None,
            scores=scores,
            differences={work.file: _differences(works[0], work) for work in works[1:]},
        )
        shown.pieces.append(table)
        self._add_documents(shown, contents.documents)
        return shown

    def _marked_work(self, mark: Mark) -> tuple[Student, Work] | tuple[None, None]:
        submissions = [self._graded.students[mark.student], *self._store.earlier_work(mark.student)]
        for student in submissions:
            for work in student.contents.notebooks:
                if mark.basis.work in (work.digest, student.digest_with(work)):
                    return student, work
        return None, None

    def _add_cells(self, shown: Shown, work: Work, places: list[int]) -> None:
        if not places:
            return
        outputs = self._outputs(work.saved)
        for place in places:
            _add_cell(shown, work.cells[place], outputs.get(place, []))

    def _read_outputs(self, notebook: str) -> dict[int, list[Output]]:
        saved = self._store.files.read(notebook)
        return dict(enumerate(saved_outputs(saved))) if saved else {}

    def _add_documents(self, shown: Shown, documents: list[Document]) -> None:
        """They go by numbers, since an LMS puts the student's name into a file's."""
        for number, document in enumerate(documents, 1):
            suffix = PurePosixPath(document.name).suffix.lower()[:8]
            name = f"file-{number}{'.pdf' if document.kind == 'application/pdf' else suffix}"
            is_kept = self._store.files.path(document.digest) is not None
            shown.pieces.append(_piece("document", document=document, name=name, is_kept=is_kept))
            if is_kept:
                self._add_preview(shown, document)

    def _add_preview(self, shown: Shown, document: Document) -> None:
        kind = document.kind
        if not (kind in (*PICTURE_KINDS, NOTEBOOK_KIND) or kind.startswith("text/")):
            return
        content = self._store.files.read(document.digest) or b""
        if kind in PICTURE_KINDS:
            _add_output(shown, Output("picture", picture=Picture(kind, content)))
        elif kind != NOTEBOOK_KIND:
            _add_output(shown, Output("html" if kind == "text/html" else "text", decode(content)))
        elif notebook := read_notebook(content):
            for cell, record in zip(notebook.cells, notebook.records, strict=True):
                _add_cell(shown, cell, outputs_of(record))


def _added(work: Work) -> list[int]:
    """The places of the added cells. A folder restored from a backup may lack the cells."""
    return work.added if work.cells else []


def _files_not_kept(contents: Contents) -> list[str]:
    """They go by their kinds, since their names may be the student's."""
    names = contents.unused.keys() - {document.name for document in contents.documents}
    suffixes = Counter(PurePosixPath(name).suffix.lower()[:8] or "other" for name in sorted(names))
    return [plural(count, f"{suffix} file") for suffix, count in suffixes.items()]


def _add_cell(shown: Shown, cell: Cell, outputs: list[Output]) -> None:
    if cell.id.startswith("prompt-"):
        shown.pieces.append(_plain_piece("landmark", name=cell.id))
    if cell.source.strip():
        shown.pieces.append(_cell_html(cell.kind, cell.source, is_own=not cell.given))
    for output in outputs:
        _add_output(shown, output)


@lru_cache(maxsize=1024)
def _cell_html(kind: str, source: str, is_own: bool) -> str:
    if kind == "markdown":
        return _piece("prose", html=_prose(source), is_own=is_own)
    return _piece("text", text=source, is_own=is_own)


def _add_output(shown: Shown, output: Output) -> None:
    text = _cut(output.text)
    if output.picture:
        key = content_digest(output.picture.content)
        shown.pictures[key] = output.picture
        shown.pieces.append(_plain_piece("picture", key=key))
    elif output.kind == "html":
        shown.pieces.append(_piece("html", html=Markup(_cleaner().clean(text)), text=text))
    elif output.kind == "markdown":
        shown.pieces.append(_piece("prose", html=_prose(text)))
    else:
        shown.pieces.append(_plain_piece("output", text=text))


def _helper_file(name: str, content: bytes) -> str:
    text = decode(content)
    return _piece("helper", name=name, text="(This is not text.)" if "\0" in text else _cut(text))


def _cut(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    return f"{text[:LONGEST_TEXT]}\n({len(text) - LONGEST_TEXT:,} more characters are not shown.)"


@cache
def _cleaner() -> nh3.Cleaner:
    """Keeps the shape of text and tables, and pictures that are part of the HTML itself."""
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS - {"a", "area", "map", "header", "nav"},
        attributes={"td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}, "img": {"src"}},
        attribute_filter=lambda tag, name, value: (
            value if name != "src" or value.startswith("data:image/") else None
        ),
        url_schemes={"data"},
    )


def _prose(markdown: str) -> Markup:
    return Markup(prose_with_slots(markdown))


@lru_cache(maxsize=1024)  # Most outputs, and all landmarks, are the same in many notebooks.
def _plain_piece(form: str, **values: str) -> str:
    return _piece(form, False, **values)


def _piece(form: str, is_own: bool = False, **values: object) -> str:
    return render("notebook.html", form=form, is_own=is_own, **values)


def _differences(first: Work, second: Work) -> list[str]:
    before, after = (
        [line for cell in work.cells if not cell.given for line in cell.source.splitlines()]
        for work in (first, second)
    )
    lines = list(difflib.unified_diff(before, after, lineterm="", n=2))[2:]
    return ["…" if line.startswith("@@") else line for line in lines[:MOST_DIFFERENT_LINES]]
