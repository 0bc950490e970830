"""Read each of a submission's notebooks and scripts as if it were the one to grade."""

import re
from dataclasses import dataclass
from functools import partial

from msgspec.json import encode
from msgspec.structs import replace

from autograder.checking.witness import witnesses_in
from autograder.edition import editions_named_in
from autograder.files import content_digest
from autograder.intake import clutter
from autograder.intake.entries import Unusable
from autograder.intake.handout import Handouts
from autograder.intake.notebooks import NotebookFile
from autograder.intake.outputs import outputs_of
from autograder.intake.picture_links import Pictures
from autograder.intake.submitted_files import SubmittedFiles
from autograder.intake.written_answers import WrittenAnswers
from autograder.lms.plain_folders import stem
from autograder.records.work import Cell, Work
from autograder.statuses import Status

_IMPORT = re.compile(r"^[ \t]*(?:from|import|%run) (.*)", re.M)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A notebook or a script that is about this assignment."""

    work: Work
    functions: set[str]  # those that it answers
    is_script: bool

    @property
    def name(self) -> str:
        return self.work.file

    @property
    def worked(self) -> bool:
        return bool(self.functions) or any(self.work.written.values())

    @property
    def is_write_up(self) -> bool:
        """Markdown with code in it may be the work, or only quote it."""
        return self.is_script and clutter.is_for_people(self.name)

    @property
    def rank(self) -> tuple[bool, bool]:
        """A file with answers beats one without, and then a notebook beats a script."""
        return self.worked, not self.is_script

    @property
    def answers(self) -> tuple[str | None, ...]:
        """Equal for two copies of the same work."""
        code = (cell.source.strip() for cell in self.work.cells if cell.kind == "code")
        return (*filter(None, code), *self.work.written.values())


def find_candidates(files: SubmittedFiles, handouts: Handouts) -> list[Candidate]:
    """The notebooks and scripts that are about this assignment. The others are rejected."""
    found = []
    for name, notebook in files.notebooks.items():
        try:
            found.append(_candidate(name, files, handouts))
        except Unusable as error:
            is_helper = notebook.is_script and error.status == Status.UNRELATED
            status = Status.NO_NOTEBOOK if is_helper else error.status
            files.rejected[name] = Unusable(status, error.cause)
    return _without_helpers(found)


def _candidate(name: str, files: SubmittedFiles, handouts: Handouts) -> Candidate:
    notebook = files.notebooks[name]
    cells = [handouts.with_role(cell) for cell in notebook.cells]
    in_cells = [one for cell in cells for one in editions_named_in(cell.source)]
    claimed = [one for one in (notebook.edition, *in_cells) if one]
    # An edition that is unknown comes first, since nobody can tell what it showed.
    named = min(claimed, key=handouts.knows, default="")
    editions, is_ours = handouts.fitting(cells, notebook.course, named)
    handout, pictures = editions[-1], Pictures(partial(files.file_beside, name))
    for place, record in enumerate(notebook.records):
        if (cell := cells[place]).kind != "code" and not cell.given:
            cells[place] = replace(cell, source=pictures.in_markdown(cell.source, record))
    written = dict.fromkeys(q.name for one in editions for q in one.questions if q.written)
    added = [place for place, cell in enumerate(cells) if written and not cell.given]
    if written and not notebook.is_script:
        outputs, is_sure = partial(pictures.outputs, notebook), handout.id == named
        answers, added = WrittenAnswers(cells, outputs, handouts, handout, is_sure).find()
        written |= answers
    ids = list(dict.fromkeys(one.id for one in editions if is_ours))
    work = Work(
        file=name,
        written=written,
        editions=ids,
        course=notebook.course,
        added=added,
        added_digest=_digest_of(notebook, cells, added),
        witnesses=witnesses_in(notebook.saved_html()),
        pasted_from=handouts.pasted_from(cells, named, claimed) if handouts.knows(named) else [],
        cells=cells,
        setup=handout.setup,
        pictures=dict(pictures),
    )
    work = handouts.with_metadata(work, notebook)
    return Candidate(work, handouts.answered(cells), notebook.is_script)


def _digest_of(notebook: NotebookFile, cells: list[Cell], places: list[int]) -> str:
    outputs = [outputs_of(notebook.records[place]) for place in places if notebook.records]
    return content_digest(encode([[cells[place].source for place in places], outputs]))


def _without_helpers(found: list[Candidate]) -> list[Candidate]:
    """A script that a notebook imports or runs is part of that notebook's work."""
    cells = (cell for one in found if not one.is_script for cell in one.work.cells)
    code = "\n".join(cell.source for cell in cells if cell.kind == "code" and not cell.given)
    imported = set(re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
    # An LMS may put a prefix before the script's name, and a number after it.
    ends = {one.name: "_" + re.sub(r"-\d+$", "", stem(one.name)) for one in found if one.is_script}
    helpers = {name for name, end in ends.items() if end.endswith(tuple(f"_{w}" for w in imported))}
    return [one for one in found if one.name not in helpers]
