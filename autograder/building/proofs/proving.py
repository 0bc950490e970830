"""Record and prove an assignment's keys, and gather every fault on the way."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace

from autograder.building.assignment import Assignment
from autograder.building.handout.figure_files import figure_calls
from autograder.building.handout.requirements import require_libraries
from autograder.building.kinds.base import BaseQuestion
from autograder.building.proofs.figure_proof import prove_figures
from autograder.checking.key import Key
from autograder.errors import Fault, Faults, refuse
from autograder.forks import on_every_core

Progress = Callable[[str], None]  # is told of each step as it starts


def silent(step: str) -> None:
    """The progress of a caller that shows none."""


def prove_assignment(
    assignment: Assignment, names: list[str], faults: Faults, progress: Progress = silent
) -> dict[str, Key]:
    """The keys of those questions in `names` that have any, sound or not."""
    keys: dict[str, Key] = {}
    for question in assignment.asked:
        faults += question.faults_in_text()
    with faults.noting():
        require_libraries(assignment.course)
        assignment.try_imports()
        seed = assignment.course.seed()
        for number, name in enumerate(names, 1):
            progress(f"proving {name} ({number} of {len(names)})")
            with faults.noting():
                keys[name] = prove_question(assignment, assignment.questions[name], seed, faults)
        assignment.plans |= {name: key.plan for name, key in keys.items()}
        if figure_calls(assignment):
            progress("drawing the figures")
        faults += prove_figures(assignment, list(keys), without=set(names) - set(keys))
    return keys


def prove_question(
    assignment: Assignment, question: BaseQuestion, seed: str, faults: Faults
) -> Key:
    refuse(question.faults_before_recording(assignment, seed))
    before = len(faults)
    key = question.record(assignment, seed, faults)
    with faults.noting():
        faults += question.prove(assignment, key, seed)
    if len(faults) == before:
        _warn(question.weaknesses(assignment, key))
    return key


def prove_seeds(assignment: Assignment, name: str, key: Key, seeds: list[str]) -> list[Fault]:
    """Prove a question whose `key` is proven with other seeds, until one of them has faults."""
    question, public = assignment.questions[name], key.public()

    def prove(seed: str) -> tuple[list[Fault], list[Fault]]:
        faults, weaknesses = Faults(), list[Fault]()
        with faults.noting():
            weaknesses += question.prove_again(assignment, public, seed, faults)
        return faults, weaknesses

    warned: set[Fault] = set()
    with closing(on_every_core(prove, seeds)) as proofs:
        for seed, (faults, weaknesses) in zip(seeds, proofs, strict=True):
            if faults:
                return _with_seed(seed, faults)
            _warn(_with_seed(seed, [one for one in weaknesses if one not in warned]))
            warned.update(weaknesses)
    return []


def _with_seed(seed: str, faults: list[Fault]) -> list[Fault]:
    return [replace(fault, text=f"with seed {seed}, {fault.text}") for fault in faults]


def _warn(weaknesses: Iterable[Fault]) -> None:
    for weakness in weaknesses:
        logging.getLogger(__name__).warning("Warning: %s", weakness)
