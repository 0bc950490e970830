"""Run an assignment's references, mistakes and alternatives as a student's notebook would."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.authoring import Exercise, Variant
from autograder.authoring.exercise import Declaration
from autograder.building.source.course import LESSON_FILE, Course
from autograder.building.source.data_files import DATA_FOLDER, lesson_data
from autograder.building.source.lesson import Lesson
from autograder.building.source.loading import SECONDS, running, within, working_in
from autograder.building.source.parts import Part, Prose
from autograder.building.source.source_file import SourceFile
from autograder.checking.calling.call_plan import CallPlan
from autograder.checking.calling.calls import compiled
from autograder.files import write_tree


@dataclass
class Workbench:
    """All of an assignment that one of its questions may need: its imports, files and data."""

    course: Course
    name: str
    lesson: Lesson
    parts: list[Part] = field(default_factory=list)
    # What each question that has a file declares there, and that file.
    declarations: dict[str, Declaration] = field(default_factory=dict)
    sources: dict[str, SourceFile] = field(default_factory=dict)
    plans: dict[str, CallPlan] = field(default_factory=dict)  # of the exercises, once they are made

    @property
    def folder(self) -> Path:
        return self.course.folder / self.name

    @property
    def exercises(self) -> dict[str, Exercise]:
        return {name: one for name, one in self.declarations.items() if isinstance(one, Exercise)}

    def reference(self, name: str) -> str:
        """The model answer as a student's cell, with the helpers that it calls."""
        uses = self.exercises[name].uses
        return self.sources[name].standalone(name, prelude=self.lesson.imports, given=uses)

    def references(self, *names: str) -> list[str]:
        """Their references, after those of the earlier exercises that they call."""
        used = [one for name in names for one in self.exercises[name].helpers]
        earlier = self.references(*used) if used else []
        return list(dict.fromkeys([*earlier, *map(self.reference, names)]))

    def stub(self, name: str) -> str:
        """What an exercise's answer cell holds in the handout."""
        starter = self.exercises[name].starter_code
        return self.sources[name].stub(name, starter.function.__name__ if starter else "")

    def variant(self, name: str, variant: Variant) -> str:
        """A mistake or an alternative of exercise `name`, as a student's cell."""
        given = self.exercises[name].helpers
        source, imports = self.sources[name], self.lesson.imports
        return source.standalone(variant.function.__name__, variant.replaces, imports, given)

    def notebook_variables(self, *cells: str) -> dict[str, Any]:
        """What a notebook holds after the lesson's imports and these cells."""
        variables: dict[str, Any] = {"__name__": "__main__"}

        def run_cells() -> None:
            for cell in (self.lesson.imports, *cells):
                exec(compiled(cell), variables)

        with self.beside_data(), running(None):
            within(SECONDS, run_cells)
        return variables

    def try_imports(self) -> None:
        file = self.folder / LESSON_FILE
        code = compile("\n" * (self.lesson.first_line - 1) + self.lesson.imports, file, "exec")
        with self.beside_data(), running(file, self.lesson.first_line):
            within(SECONDS, lambda: exec(code, {"__name__": "__main__"}))

    @cached_property
    def lessons(self) -> list[str]:
        """This assignment, and those that it takes more than prose from."""
        taken = [part.lesson for part in self.parts if not isinstance(part, Prose)]
        released = [source.file.parent.name for source in self.sources.values()]
        return list(dict.fromkeys([self.name, *taken, *released]))

    @cached_property
    def lesson_data(self) -> dict[str, bytes]:
        """The files of those lessons' data/ folders, and their prepared arrays."""
        return lesson_data(self.course, self.lessons)

    @cached_property
    def _workspace(self) -> tempfile.TemporaryDirectory[str] | None:
        if not any((self.course.folder / name / DATA_FOLDER).is_dir() for name in self.lessons):
            return None
        workspace = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        write_tree(Path(workspace.name), self.lesson_data)
        return workspace

    @contextmanager
    def beside_data(self) -> Iterator[None]:
        """Let references, cases and drivers open data/ as a notebook does."""
        if self._workspace:
            with working_in(Path(self._workspace.name)):
                yield
        else:
            yield
