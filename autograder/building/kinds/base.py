"""What the build asks of a question, whatever its kind.

A new kind is one module of this folder. It sets `KIND` to a subclass of `BaseQuestion`, if it is
written as a block of lesson.md, or of `FileQuestion`, if it has a Python file. The subclass gives
`stub`, `solution` and `record`, and overrides whatever else differs. A block also needs `BLOCK`
and `read`, and a file `DECLARATION`. choice.py is a short example.
"""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar

from autograder.authoring.exercise import Declaration, Exercise
from autograder.building.source.markers import refuse_markers
from autograder.building.source.parts import Asked
from autograder.building.source.source_file import SourceFile
from autograder.building.source.student_text import spoilt_strings, without_notes
from autograder.building.workbench import Workbench
from autograder.checking.key import Key
from autograder.checking.own_data import FOLDER, LOADER
from autograder.edition import Check, Handout, HandoutCell, Question, Role
from autograder.errors import Fault, Faults, located
from autograder.files import digest
from autograder.wording import plural


def new_cell(kind: str, source: str, role: Role, question: str = "") -> HandoutCell:
    return HandoutCell(kind, source, f"{role}-{question or digest(source)[:8]}", role, question)


def fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _is_own_data(file: str) -> bool:
    """A question's own data are named by the stamp in its cell, which is part of its wording."""
    return file == LOADER or file.startswith(f"{FOLDER}/")


@dataclass(frozen=True, kw_only=True)
class BaseQuestion(Asked):
    BLOCK: ClassVar[str] = ""  # the language that marks its block in lesson.md
    HAS_KEY: ClassVar[bool] = True  # whether a key grades it, and not a person
    JUDGED_AS: ClassVar[str] = ""  # the `kind` of its key's call plan, if it brings that judge
    HEADING: ClassVar[str] = "Question"
    COUNTED_AS: ClassVar[str] = "short question"  # in "It has 3 exercises and 1 short question"
    ADVICE: ClassVar[str] = "short"  # which lines of handout/texts/advice.md bear on it

    title: str
    prompt: str  # Markdown
    minutes: float
    points: float = 0.0
    optional: bool = False
    dropped: bool = False

    @classmethod
    def read(cls, block: str) -> "BaseQuestion":
        """The question that a block's YAML describes."""
        raise NotImplementedError

    def fault(self, text: str) -> Fault:
        return Fault(self.file, self.line, text)

    # What it takes from the notebook, and gives to the rest of the lesson.

    @property
    def variables(self) -> list[str]:
        """The names that grading takes from a student's notebook."""
        return [self.name]

    @property
    def uses(self) -> Sequence[str]:
        """The other questions whose answers it needs."""
        return ()

    @property
    def is_function(self) -> bool:
        """Whether figures and later questions can call its answer."""
        return False

    @property
    def quiz_exercise(self) -> Exercise | None:
        """The reference and the mistakes from which quiz questions about it are made, if any."""
        return None

    @property
    def data_names(self) -> list[str]:
        """The variables that its cells set before the answer, and that a figure may draw."""
        return []

    def sample_data(self) -> dict[str, Any]:
        """A value for each of `data_names`, with which the build tries such a figure."""
        return {}

    # The handout.

    def gradebook_entry(self) -> Question:
        return Question(
            self.name, self.title, self.points, False, self.prompt, functions=self.variables
        )

    def heading(self) -> str:
        kind = f"Optional {self.HEADING.lower()}" if self.optional else self.HEADING
        worth = plural(self.points, "point") if self.points else "No points"
        return f"### {kind}: {self.title}\n\n*{worth}, about {plural(self.minutes, 'minute')}*"

    def prompt_text(self, bench: Workbench) -> str:
        return f"{self.heading()}\n\n{self.prompt}"

    def stub(self, bench: Workbench) -> str:
        """What its answer cell holds in the handout."""
        raise NotImplementedError

    def cells(self, bench: Workbench) -> list[HandoutCell]:
        return [
            new_cell("markdown", self.prompt_text(bench), "prompt", self.name),
            new_cell("code", self.stub(bench), "answer", self.name),
            new_cell("code", f'grader.check("{self.name}")', "check", self.name),
        ]

    def shared_cells(self) -> list[HandoutCell]:
        """Cells that a handout has once, before the first question that needs them."""
        return []

    def data_files(self) -> dict[str, bytes]:
        """Files that its cells read, in the handout and in grading."""
        return {}

    @classmethod
    def kit_files(cls, questions: list[Any]) -> dict[str, bytes]:
        """Files that a handout's checker needs for its questions of this kind, beside the key."""
        return {}

    # The solution.

    def solution(self, bench: Workbench) -> dict[str, str]:
        """The code that earns its points, by the name that each piece defines."""
        raise NotImplementedError

    def solved_cells(self, bench: Workbench) -> dict[str, str]:
        """What the solution notebook has in place of its cells, by their ids."""
        return {f"answer-{self.name}": self.solution(bench).get(self.name, "")}

    @property
    def shows_output(self) -> bool:
        """Whether the solution's answer cell must show something."""
        return False

    # Made-up classes.

    def made_up_answer(self, bench: Workbench, skill: float, rng: Random) -> str:
        """The answer cell of a made-up student, whose `skill` is from 0 to 1."""
        if rng.random() < skill:
            return self.solved_cells(bench)[f"answer-{self.name}"]
        return rng.choice(self.guesses(bench))

    def guesses(self, bench: Workbench) -> list[str]:
        """Answers that a made-up student who does not know might give."""
        return [self.stub(bench)]

    # The key, and its proof.

    def record(self, bench: Workbench, seed: str, faults: Faults) -> Key:
        """Its key. A fault that still leaves a key to prove goes to `faults`, and is not raised."""
        raise NotImplementedError

    def faults_before_recording(self, bench: Workbench, seed: str) -> Iterable[Fault]:
        return ()

    def prove(self, bench: Workbench, key: Key, seed: str) -> Iterable[Fault]:
        """What is unsound in the key."""
        return ()

    def weaknesses(self, bench: Workbench, key: Key) -> Iterable[Fault]:
        """What an author should mend, but that does not stop a build."""
        return ()

    def prove_again(
        self, bench: Workbench, public: Key, seed: str, faults: Faults
    ) -> Iterable[Fault]:
        """Prove it with other hidden cases, and give their weaknesses.

        `public` is the public part of a key that is proven. No seed changes that part.
        """
        return ()

    def faults_in_text(self) -> Iterable[Fault]:
        """What would reach students spoilt. It stops a build, but never the grading of a class."""
        return ()

    @property
    def right_answers(self) -> int:
        """How many different right answers the proof tries."""
        return 1

    # What an edition freezes. Older editions are frozen from their keys, without their questions.

    @classmethod
    def frozen_check(cls, key: Key, stored_as: str, shown: str) -> Check:
        """The record of a key, with the terms that no later key may change for the same class."""
        return Check(key=stored_as, shown=shown, is_value=True)

    @classmethod
    def rests_on(cls, handout: Handout, files: dict[str, str]) -> list[object]:
        """What the right answer may rest on, beside the question's wording and the set-up cell.

        A value may be about any of the data `files`, or about what a cell of the lesson computes.
        """
        shared = {name: one for name, one in files.items() if not _is_own_data(name)}
        code = [cell for cell in handout.cells if cell.kind == "code"]
        return [shared, *(cell.source for cell in code if cell.id.startswith("lesson-"))]

    # What must not leak.

    def private_texts(self) -> list[str]:
        """Prose that gives its answer away."""
        return []

    def public_texts(self) -> list[str]:
        """What students are meant to read, even where a private text repeats it."""
        return [self.prompt]

    def given_away(self, key: Key, text: str) -> str:
        """The words of a notebook's `text` that state its answer, if any do."""
        return ""


@dataclass(frozen=True, kw_only=True)
class FileQuestion(BaseQuestion):
    """A question that NAME.py declares."""

    DECLARATION: ClassVar[type[Declaration]]  # the class of that file's `exercise`

    declaration: Any = field(compare=False)
    source: SourceFile = field(compare=False)

    @classmethod
    def declared(cls, declaration: Declaration, source: SourceFile) -> "FileQuestion":
        return cls(
            lesson=source.file.parent.name,
            file=source.file,
            line=source.line_of("exercise"),
            name=declaration.name,
            title=without_notes(declaration.title),
            prompt=without_notes(inspect.cleandoc(declaration.prompt)),
            minutes=declaration.minutes,
            points=declaration.points,
            optional=declaration.optional,
            dropped=declaration.dropped,
            declaration=declaration,
            source=source,
        )

    def worth(self, points: float) -> "FileQuestion":
        declaration = self.declaration
        declaration.points, declaration.optional = points, not points
        return replace(self, points=points, optional=not points)

    def check_source(self, faults: Faults) -> None:
        """Check what only this kind can. A fault that would stop a proof is raised."""
        self.note_markers(faults, "")

    def note_markers(self, faults: Faults, stub: str) -> None:
        handed_out = [stub, self.declaration.prompt, *self.declaration.hints]
        with faults.noting(), located(self.file):
            refuse_markers(self.source.text, "\n".join(handed_out))

    def prompt_text(self, bench: Workbench) -> str:
        hints = self.declaration.hints if bench.course.settings().hints else []
        folded = [
            fold(f"Hint {number}", without_notes(inspect.cleandoc(hint)))
            for number, hint in enumerate(hints, 1)
        ]
        return "\n\n".join([super().prompt_text(bench), *self.rules(), *folded])

    def rules(self) -> list[str]:
        """Paragraphs that go between the prompt and the hints."""
        return []

    def faults_in_text(self) -> Iterable[Fault]:
        return [replace(fault, file=self.file) for fault in spoilt_strings(self.source.text)]

    @property
    def right_answers(self) -> int:
        return 1 + len(self.declaration.alternatives)
