"""Share the written answers among markers as offline pages, each small enough to send."""

import filecmp
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from autograder.errors import UserError
from autograder.files import content_digest
from autograder.marking.document import marking_page
from autograder.marking.packets.dealing import Share, deal, waiting_answers
from autograder.marking.packets.drawn_work import DrawnWork
from autograder.marking.packets.packet_files import PacketFiles
from autograder.marking.packets.returned import FORMAT_VERSION, alias_of
from autograder.marking.views import Answer, described, in_order_shown
from autograder.reports.filenames import page_names
from autograder.scoring.grades import ClassGrades, read_grades, scores_of
from autograder.store.database import Store
from autograder.wording import notice, plural

# Mail makes an attachment a third larger, and most of it must stay under 25 MB.
MAX_PACKET_BYTES = 18_000_000
PAGE_BYTES = 500_000  # room for the page itself, the prompts and the rubrics


@dataclass
class _Part:
    """What one file of a packet holds, or what one answer would add to it."""

    answers: list[tuple[str, Answer]] = field(default_factory=list)  # each with its question
    shown: dict[str, list[str]] = field(default_factory=dict)  # the keys of their pieces
    pieces: dict[str, str] = field(default_factory=dict)  # HTML, by digest
    files: dict[str, str] = field(default_factory=dict)  # `data:` addresses, by key
    size: int = PAGE_BYTES

    def growth(self, other: "_Part") -> int:
        """The bytes that `other` would add."""
        new = [
            other.answers,
            {name: keys for name, keys in other.shown.items() if name not in self.shown},
            {key: html for key, html in other.pieces.items() if key not in self.pieces},
        ]
        text = msgspec.json.encode(new)
        files = (len(key + file) + 6 for key, file in other.files.items() if key not in self.files)
        return len(text) + 5 * text.count(b"<") + sum(files)  # the page escapes each "<"

    def add(self, other: "_Part") -> None:
        self.size += self.growth(other)
        self.answers += other.answers
        self.shown |= other.shown
        self.pieces |= other.pieces
        self.files |= other.files


def write_packets(store: Store, markers: list[str], folder: Path, by_student: bool) -> list[str]:
    if not all(markers) or len({name.casefold() for name in markers}) < len(markers):
        raise UserError("--split takes different names with commas between them, as in ann,bo,cy.")
    graded = read_grades(store)
    reworded = _about_rewordings(graded)
    if not (waiting := waiting_answers(graded)):
        nothing = f"No written answer in {store.folder} waits for a mark."
        raise UserError(" ".join([nothing, *reworded]))
    shares, lines = deal(waiting, markers, by_student), {}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft", dir=folder) as scratch:
        packer = _Packer(store, graded, shares.values(), Path(scratch))
        for marker, first_file in page_names(markers).items():
            for number, part in enumerate(packer.parts(shares[marker]), 1):
                suffix = f"-part{number}" if number > 1 else ""
                name = f"{first_file.removesuffix('.html')}{suffix}.html"
                Path(scratch, name).write_bytes(packer.page(part, marker, number))
                lines[name] = f"{folder / name}: {_contents_in_words(part)}"
        _move_packets(list(lines), Path(scratch), folder)
    idle = [f"Nothing is left for {name}." for name in markers if not shares[name]]
    lead = "Files that are too large for a packet were left out, from the work of"
    advice = "The packet says so, and `autograder review` shows them."
    return [*lines.values(), *idle, *notice(lead, sorted(packer.incomplete), advice), *reworded]


def _about_rewordings(graded: ClassGrades) -> list[str]:
    counts = Counter(n for one in graded.present for n, s in scores_of(one) if s.awaits_rubric)
    lead = "Left out, as their marks wait to hear whether a rubric item was reworded"
    items = [f"{count} on {name}" for name, count in counts.items()]
    return notice(lead, items, "Answer that in `autograder review`.")


def _contents_in_words(part: _Part) -> str:
    groups = {(question, answer.kind, answer.key) for question, answer in part.answers}
    questions = dict.fromkeys(question for question, _ in part.answers)
    return f"{plural(len(groups), 'answer')} to {', '.join(questions)}"


def _move_packets(names: list[str], scratch: Path, folder: Path) -> None:
    for name in names:
        if (file := folder / name).exists() and not filecmp.cmp(file, scratch / name, False):
            raise UserError(f"{file} is another packet, and may be in use. Name a new folder.")
    for name in names:
        (scratch / name).replace(folder / name)


def _answers_by_student(shares: Iterable[Share]) -> dict[str, dict[str, Answer]]:
    found: dict[str, dict[str, Answer]] = defaultdict(dict)
    for share in shares:
        for question, groups in share.items():
            for answer in (one for group in groups for one in group):
                found[answer.student][question] = answer
    return found


class _Packer:
    """Fills one file of a packet at a time, so that a class of any size fits in memory."""

    def __init__(
        self, store: Store, graded: ClassGrades, shares: Iterable[Share], scratch: Path
    ) -> None:
        self._graded, self._alias_key = graded, store.alias_key()
        self._work = DrawnWork(store, graded, scratch)
        self._work.draw(_answers_by_student(shares))
        self._files = PacketFiles(store, scratch)
        self.incomplete: set[str] = set()  # students of whom a file did not fit

    def parts(self, share: Share) -> Iterator[_Part]:
        groups = [(question, group) for question, some in share.items() for group in some]
        groups.sort(key=lambda pair: pair[1][0].student)
        part = _Part()
        for question, group in groups:
            for answer in group:
                has_work = f"everything {self._alias(answer.student)}" in part.shown
                more = self._for_answer(question, answer, with_work=not has_work)
                if part.answers and part.size + part.growth(more) > MAX_PACKET_BYTES:
                    yield part
                    part = _Part()
                    if has_work:
                        more = self._for_answer(question, answer, with_work=True)
                part.add(more)
        if part.answers:
            yield part

    def page(self, part: _Part, marker: str, number: int) -> bytes:
        edition, views = self._graded.edition, []
        for question in self._graded.questions:
            if answers := [answer for name, answer in part.answers if name == question.name]:
                about = described(self._graded, question)
                views.append({"question": about, "answers": in_order_shown(answers)})
        packet = {
            "format": FORMAT_VERSION,
            "assignment": edition.name,
            "title": f"{edition.title}, for {marker}" + (f", part {number}" if number > 1 else ""),
            "marker": marker,
            "file": f"{edition.name}-{marker}" + (f"-part{number}" if number > 1 else ""),
            "views": views,
            "shown": part.shown,
            "pieces": part.pieces,
            "files": part.files,
        }
        return marking_page(packet | {"id": content_digest(msgspec.json.encode(packet))}).encode()

    def _alias(self, student: str) -> str:
        return alias_of(self._alias_key, student)

    def _for_answer(self, question: str, answer: Answer, with_work: bool) -> _Part:
        """An answer with all that the page may show beside it, the most needed first."""
        student, alias = answer.student, self._alias(answer.student)
        drawn = self._work.of(student)
        shown = {f"answer {alias} {question}": drawn.answers[question]}
        if question in drawn.beside:
            shown[f"beside {alias} {question}"] = drawn.beside[question]
        for mark in answer.marks_on_earlier_work():
            shown[f"earlier {alias} {question} {mark.id}"] = self._work.earlier_answer(mark)
        if with_work:
            shown[f"everything {alias}"] = drawn.everything
        part = _Part(answers=[(question, answer.under_alias(alias))])
        addresses: dict[str, str | None] = {}
        for name, view in shown.items():
            part.shown[name] = view.keys
            part.pieces |= view.pieces
            addresses |= view.addresses
        room = MAX_PACKET_BYTES - PAGE_BYTES - _Part().growth(part)
        for key in dict.fromkeys(key for view in shown.values() for key in view.pictures):
            if picture := addresses[key] if key in addresses else self._files.picture(key):
                room -= self._add_file(part, key, picture, room)
        for key in dict.fromkeys(key for view in shown.values() for key in view.files):
            if key not in part.files:  # a photo is there already, as a picture
                room -= self._add_file(part, key, self._files.document(key, room), room)
        if not all(part.files.values()):
            self.incomplete.add(student)
        return part

    @staticmethod
    def _add_file(part: _Part, key: str, address: str, room: int) -> int:
        part.files[key] = address if len(address) <= room else ""
        return len(part.files[key])
