"""Load the questions of a course's quiz.py files, each with the exercise that it is about."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from autograder.authoring import Exercise, Variant
from autograder.building.assignment import Assignment
from autograder.building.kinds.base import BaseQuestion
from autograder.building.source.loading import run_file
from autograder.building.source.source_file import SourceFile
from autograder.building.source.yaml_settings import is_positive, require_known
from autograder.errors import Faults, UserError, located, refuse
from autograder.quiz.quiz_kinds import ByHand, FindTheSlip, Generated, QuizDeclaration, Values


@dataclass(frozen=True, eq=False)
class QuizQuestion:
    name: str
    file: Path
    line: int
    declared: QuizDeclaration
    about: BaseQuestion
    source: SourceFile  # the file of `about`
    called: Exercise  # that of `about`, unless the question `calls` another
    slips: list[Variant]

    @property
    def id(self) -> str:
        return f"{self.file.parent.name}/{self.name}"

    @property
    def reference(self) -> Callable[..., Any]:
        assert callable(self.called.reference)
        return self.called.reference

    @property
    def parameters(self) -> list[str]:
        return list(_parameters(self.reference))

    def call_reference(self, /, *in_order: Any, **by_name: Any) -> Any:
        """Call it with plain lists, whichever kind of array it takes."""
        values = dict(zip(self.parameters, in_order, strict=False)) | by_name
        return self.reference(*self.arguments(values))

    def arguments(self, values: Values) -> list[Any]:
        """The reference's arguments among `values`: copies, since a mistake may change them."""
        parameters = _parameters(self.reference)
        if missing := [name for name in parameters if name not in values]:
            raise UserError(f"the generator must return `{missing[0]}`, for {self.called.name}.")
        return [convert(values[name]) for name, convert in parameters.items()]


@cache
def _parameters(function: Callable[..., Any]) -> dict[str, Callable[[Any], Any]]:
    """How to turn a list or a number into each argument, which its annotation says."""
    parameters = inspect.signature(function).parameters
    return {name: _converter(str(one.annotation)) for name, one in parameters.items()}


def _converter(annotation: str) -> Callable[[Any], Any]:
    if "Tensor" in annotation:
        import torch  # a course in NumPy alone never gets here

        return lambda value: torch.from_numpy(np.array(value, dtype=float, ndmin=1))
    if "ndarray" in annotation.lower():
        return lambda value: np.array(value, dtype=float, ndmin=1)
    return lambda value: list(value) if isinstance(value, list) else value


def quiz_questions(assignments: list[Assignment]) -> list[QuizQuestion]:
    """The questions about these assignments' exercises, taken ones too, in teaching order."""
    found: dict[str, QuizQuestion] = {}
    faults = Faults()
    for assignment in assignments:
        for question in _questions_of(assignment, faults):
            found.setdefault(question.id, question)
    refuse(faults)
    return list(found.values())


def _questions_of(assignment: Assignment, faults: Faults) -> list[QuizQuestion]:
    course = assignment.course
    asked = {one.name: one for one in assignment.asked if one.quiz_exercise}
    exercises = {name: found for name, one in asked.items() if (found := one.quiz_exercise)}
    questions = []
    for lesson in dict.fromkeys([*(one.lesson for one in asked.values()), assignment.name]):
        if not (file := course.quiz_file(lesson)):
            continue
        known = [one.stem for one in course.exercise_files(lesson)]
        known += exercises if lesson == assignment.name else []
        for name, line, declared in _declarations(file):
            with faults.noting(), located(file, line):
                require_known([declared.exercise], dict.fromkeys(known), "exercise")
                about = asked.get(declared.exercise)
                if about and lesson in (about.lesson, assignment.name):
                    _check_settings(declared)
                    called = _called(declared, exercises)
                    question = QuizQuestion(
                        name=name,
                        file=file,
                        line=line,
                        declared=declared,
                        about=about,
                        source=assignment.sources[about.name],
                        called=called,
                        slips=_slips(declared, exercises[about.name], called.name),
                    )
                    questions.append(question)
    return sorted(questions, key=lambda one: list(exercises).index(one.about.name))


def _declarations(file: Path) -> Iterator[tuple[str, int, QuizDeclaration]]:
    variables, source = run_file(file), SourceFile(file)
    for name, value in variables.items():
        if isinstance(value, QuizDeclaration):
            yield name, source.line_of(name), value


def _check_settings(declared: QuizDeclaration) -> None:
    if isinstance(declared, Generated) and declared.generator is None:
        raise UserError(f"write `@{type(declared).__name__}(...)` above a generator.")
    for setting in ("minutes", "points"):
        if not is_positive(value := getattr(declared, setting)):
            raise UserError(f"`{setting}` must be a number above 0, not {value!r}.")


def _called(declared: QuizDeclaration, exercises: dict[str, Exercise]) -> Exercise:
    functions = exercises[declared.exercise].functions
    if (name := declared.calls or declared.exercise) not in functions:
        raise UserError(f"set `calls` to the function that it is about: {' or '.join(functions)}.")
    return exercises[name]


def _slips(declared: QuizDeclaration, exercise: Exercise, called: str) -> list[Variant]:
    mistakes = {one.function.__name__: one for one in exercise.mistakes if one.replaces == called}
    names = []
    if isinstance(declared, ByHand):
        names = list(declared.slips or mistakes)
    elif isinstance(declared, FindTheSlip):
        names = list(declared.causes)
    require_known(names, mistakes, f"mistake of {exercise.name}")
    return [mistakes[name] for name in names]
