"""`autograder prove`: the build's proof of the checks, without the wait for notebooks."""

import sys
from argparse import Namespace

from autograder.building.source.course import Course
from autograder.building.source.yaml_settings import require_known
from autograder.errors import Faults, refuse
from autograder.machine import one_thread_each
from autograder.wording import plural


def run(options: Namespace) -> None:
    course = Course.find(options.course)
    course.assignment(options.name)
    one_thread_each()
    from autograder.building.assignment import load_assignment
    from autograder.building.proofs.proving import prove_assignment, prove_seeds
    from autograder.quiz.quiz_proof import prove_quiz

    faults = Faults()
    assignment = load_assignment(course, options.name, faults=faults)
    require_known(options.exercises, assignment.keyed, "exercise")
    keys = prove_assignment(assignment, options.exercises or assignment.keyed, faults, _show)
    refuse(faults)
    seeds = [str(number) for number in range(1, options.seeds)]
    for name, key in keys.items():
        if found := prove_seeds(assignment, name, key, seeds):
            faults += found
            continue
        rights = plural(assignment.questions[name].right_answers, "right answer")
        mistakes = plural(len(key.mistakes), "mistake")
        print(f"{name}: proven. The check passes {rights}, and names {mistakes}.", flush=True)
    refuse(faults)
    if count := prove_quiz([assignment], options.exercises):
        print(f"{plural(count, 'quiz question')}: proven.")


def _show(step: str) -> None:
    print(f"  {step}", file=sys.stderr, flush=True)
