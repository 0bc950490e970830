"""Find the written answers in a notebook.

An answer is its cell, known by id, and the student's own cells between its prompt and the
handout's next cell. An empty answer scores zero with no person looking, so it is given only when
the student added nothing to the notebook that could be that answer. Otherwise the answer is None,
and a marker looks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from autograder.edition import ANSWER_PLACEHOLDER, Handout, HandoutCell, Question
from autograder.files import digest
from autograder.intake.handout import Handouts, defined_names
from autograder.records.work import Cell
from autograder.wording import fenced

LABEL = re.compile(r"^[ \t#>]*[*_]*Your answer[*_]*(?::[*_]{0,2}|[ \t]*$)", re.I | re.M)
_OTTERS_PLACEHOLDER = "_Type your answer here, replacing this text._"
_PLACEHOLDER = re.compile(
    "|".join(
        r"[_*]?" + r"\s+".join(map(re.escape, text.strip("_").split())) + r"[_*]?"
        for text in (ANSWER_PLACEHOLDER, _OTTERS_PLACEHOLDER)
    )
)
_QUESTION_NUMBER = re.compile(r"\b(?:q|question|answer)[ _#]*(\d\d?)\b", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^[ #*_(]*(\d\d?)[.):](?!\d)", re.MULTILINE)
# The handout asks for these letters, so they are nothing that the student added.
_PREDICTION = re.compile(r"^grader\.predict\([^,\n]+,[^()\n]{0,30}\)", re.MULTILINE)
# What code says or shows to a reader: comments, long strings, printed sentences and plots.
_FOR_A_READER = re.compile(
    r"""#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|\bprint\(f?["'].*"""
    r"|\b(?:plt|sns|px)\.\w+\(.*|\.(?:plot|hist|scatter|barh?)\b.*"
)
# Such an id is a handout's, even if no edition on record has it.
_HANDOUT_ID = re.compile(r"(lesson|figure)-[0-9a-f]{8}(-\d+)?|(prompt|check)-\w+")


class WrittenAnswers:
    """`outputs` gives a cell's saved outputs. `is_sure` means that the notebook names `handout`."""

    def __init__(
        self,
        cells: list[Cell],
        outputs: Callable[[int], list[str]],
        handouts: Handouts,
        handout: Handout,
        is_sure: bool,
    ) -> None:
        self._cells, self._outputs, self._is_sure = cells, outputs, is_sure
        self._handouts, self._handout = handouts, handout
        self._questions = [question for question in handout.questions if question.written]
        self._written = {q.name for one in handouts.known for q in one.questions if q.written}
        self._blanks = {one.question: one for one in handout.cells if one.role == "answer"}
        self._origins = _origins(cells, handouts, handout, self._written)
        self._owned: dict[str, list[int]] = defaultdict(list)  # under "", cells of no question
        self._unsure: set[str] = set()
        owner = prompted = ""
        for place, origin in enumerate(self._origins):
            if origin:
                owner = origin.question if origin.question in self._written else ""
                if origin.role == "answer" and owner and prompted not in ("", owner):
                    self._unsure |= {owner, prompted}  # the place says one thing, the id another
                prompted = owner if origin.role == "prompt" else ""
            self._owned[owner].append(place)

    def find(self) -> tuple[dict[str, str | None], list[int]]:
        """The answers by question and the places of other cells that a marker should see."""
        texts = {question.name: self._text(question.name) for question in self._questions}
        answers: dict[str, str | None] = texts | dict.fromkeys(self._unsure)
        if all(answers.values()):
            shown = {place for name in texts for place in self._owned[name]}
            return answers, [place for place in self._added_cells() if place not in shown]
        added = {*self._added_cells(), *self._cells_with_remarks()}
        for name in self._unsure:
            added.update(self._own_cells(name))
        has_added = bool(added)
        for question in self._questions:
            if not texts[question.name]:
                shared = self._shared_cells(question, texts)
                added.update(shared)
                if has_added or shared or not self._has_answer_cell(question.name):
                    answers[question.name] = None
        return answers, sorted(added)

    def _text(self, question: str) -> str:
        passages = []
        for place in self._owned[question]:
            cell, origin = self._cells[place], self._origins[place]
            if origin and origin.role == "prompt":
                above, *below = LABEL.split(cell.source, maxsplit=1)  # the answer may be merged in
                # Only the notebook's own edition tells a student's words from an author's.
                if self._is_sure and origin.source and origin.source in above:
                    below.insert(0, above.replace(origin.source, "", 1))
                passages += [] if cell.given else [_typed(text) for text in below]
            elif (shown := self._outputs(place)) or not cell.given:
                text = _typed(LABEL.sub("", cell.source, count=1))
                is_code = text and cell.kind == "code" and not LABEL.match(cell.source)
                passages += [fenced(text, "python") if is_code else text, *shown]
        return "\n\n".join(dict.fromkeys(filter(None, passages)))

    def _own_cells(self, question: str) -> list[int]:
        return [place for place in self._owned[question] if not self._cells[place].given]

    def _has_answer_cell(self, question: str) -> bool:
        return any(
            self._cells[place].given == "answer"
            or self._origins[place] is self._blanks.get(question)
            or LABEL.search(self._cells[place].source)
            for place in self._owned[question]
        )

    def _added_cells(self) -> Iterator[int]:
        """The student's own cells, and the handout's that gained words, less answers and set-up."""
        answered = {one.question for one in self._origins if one and one.role == "answer"}
        expects_answer = False
        for place, (cell, origin) in enumerate(zip(self._cells, self._origins, strict=True)):
            # Where ids were lost, the cell that follows a prompt is its answer cell.
            is_for_editing = expects_answer
            if origin and origin.id:
                is_for_editing = origin.role in ("answer", "setup")
            expects_answer = bool(
                origin and origin.role == "prompt" and origin.question not in answered
            )
            if not (is_for_editing or cell.given) and _has_new_words(cell, origin):
                yield place

    def _cells_with_remarks(self) -> Iterator[int]:
        """The cells outside the written answers that have more than code, such as a comment."""
        for place in self._owned[""]:
            cell = self._cells[place]
            if cell.given or not _has_new_words(cell, self._origins[place]):
                continue
            if any(line.strip() not in self._handouts.text for line in _lines_for_a_reader(cell)):
                yield place

    def _neighbours(self, question: Question) -> set[str]:
        """The questions just before and just after this one."""
        pairs = pairwise(one.name for one in self._handout.questions)
        return {name for pair in pairs if question.name in pair for name in pair} - {question.name}

    def _shared_cells(self, missing: Question, texts: dict[str, str]) -> list[int]:
        """The cells of other written answers that may answer this question too."""
        given = [text for text in texts.values() if text]
        # The only answer may be all of them, if it has a paragraph for each.
        is_long = len(given) == 1 and given[0].count("\n\n") + 1 >= max(3, len(texts))
        may_be_in_any = is_long or not self._has_answer_cell(missing.name)
        near = self._neighbours(missing)
        return [
            place
            for number, (name, text) in enumerate(texts.items(), 1)
            if text and (may_be_in_any or name in near or _names_another(text, number, missing))
            for place in self._own_cells(name)
        ]


def _lines_for_a_reader(cell: Cell) -> Iterator[str]:
    if cell.kind != "code":
        yield from cell.source.split("\n")
        return
    for remark in _FOR_A_READER.finditer(cell.source):
        yield from remark[0].split("\n")


def _has_new_words(cell: Cell, origin: HandoutCell | None) -> bool:
    if cell.id[-8:] == digest(cell.source)[:8]:
        return False  # A lesson cell's id is a digest of its text, which proves it unchanged.
    typed = _typed(_PREDICTION.sub("", LABEL.sub("", cell.source))).split()
    given = origin.source.split() if origin else []
    return not set(given).issuperset(typed) or bool(Counter(typed) - Counter(given))


def _names_another(text: str, number: int, other: Question) -> bool:
    """Whether the answer to the written question with this number may hold `other`'s too."""
    numbers = {int(found) for found in _QUESTION_NUMBER.findall(text)}
    titles = [other.title, other.name] if "_" in other.name else [other.title]
    is_named = any(_words_only(title) in _words_only(text) for title in titles)
    return is_named or bool(numbers - {number}) or len(set(_LIST_NUMBER.findall(text))) > 1


def _words_only(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.lower()), ""])


def _typed(text: str) -> str:
    return _PLACEHOLDER.sub("", text).strip()


def _origins(
    cells: list[Cell], handouts: Handouts, handout: Handout, written: set[str]
) -> list[HandoutCell | None]:
    """For each cell, the handout's cell that it began as. None for one of the student's own."""
    by_id, uses = {one.id: one for one in handout.cells}, Counter(cell.id for cell in cells)
    stub = HandoutCell("code", "", "", "answer")
    origins = []
    for cell in cells:
        origin = handouts.original(cell.source)
        if origin and origin.role == "answer" and origin.question in written:
            origin = None  # all blank answers look alike
        if origin is None and cell.id and uses[cell.id] == 1:
            origin = by_id.get(cell.id)
        is_code = cell.kind == "code" or cell.source.startswith("def ")
        if origin is None and is_code and not LABEL.search(cell.source):
            origin = stub if handouts.functions & defined_names([cell.source]) else None
        origins.append(origin)
    found = {origin.id for origin in origins if origin}
    missing = [one for one in handout.cells if one.id not in found and one.role != "answer"]
    unplaced = [place for place, origin in enumerate(origins) if origin is None]
    for place, original in _edited(cells, unplaced, missing):
        origins[place] = original
    for place in unplaced:
        if origins[place] is None and _HANDOUT_ID.fullmatch(cells[place].id):
            origins[place] = HandoutCell(cells[place].kind, "", cells[place].id, "lesson")
    return origins


def _edited(
    cells: list[Cell], unplaced: list[int], missing: list[HandoutCell]
) -> list[tuple[int, HandoutCell]]:
    """For each missing cell, the one that has its heading or half of its pairs of words."""
    left = {place: LABEL.split(cells[place].source[:20_000])[0] for place in unplaced if missing}
    pairs = {place: _word_pairs(text) for place, text in left.items()}
    found = []
    for original in missing:
        wanted, title = _word_pairs(original.source), original.source.partition("\n")[0]
        likeness = {
            place: len(wanted & pairs[place]) / len(wanted)
            + (title[:1] == "#" and text.partition("\n")[0] == title)
            for place, text in left.items()
        }
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= 0.5:
            found.append((best, original))
            del left[best]
    return found


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *re.findall(r"\w+", text.lower()), ""]))
