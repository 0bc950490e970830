"""Bundle an assignment's source as an edition, with all that its earlier handouts need."""

import dataclasses
import functools
import json
from collections.abc import Collection

from msgspec.structs import asdict, replace

from autograder.building.assignment import Assignment, load_assignment, other_assignments
from autograder.building.freezing import freeze
from autograder.building.handout.cells import lay_out, solution_of
from autograder.building.history import History, appended, read_history
from autograder.building.keys.recording import record_key
from autograder.checking.diagnosis.hints import GENERAL
from autograder.checking.key import Key
from autograder.edition import Edition, Handout
from autograder.forks import on_every_core


def make_edition(
    assignment: Assignment, keys: dict[str, Key], keyed_in: Assignment | None = None
) -> Edition:
    """`keyed_in` is where `keys` come from, if some are for questions that have been dropped."""
    course, whole = assignment.course, keyed_in or assignment
    handouts, frozen = earlier_editions(assignment)
    edition = Edition(
        **asdict(lay_out(assignment)),
        keys={name: json.dumps(key.to_json()) for name, key in keys.items()},
        hints={
            name: GENERAL | {slip.id: slip.hint for slip in key.mistakes}
            for name, key in keys.items()
        },
        solution={used: code for name in keys for used, code in solution_of(whole, name).items()},
        data=whole.data_files,
        others=other_assignments(course, assignment.name),
        same_meaning=course.settings().same_meaning,
    )
    edition = freeze(edition, frozen, lay_out(keyed_in) if keyed_in else None)
    edition = replace(edition, history=appended(handouts, edition.handout))
    return edition.with_frozen(frozen | edition.frozen)


def recorded_edition(assignment: Assignment, names: Collection[str]) -> Edition:
    """Today's edition, unproven, with keys for those of `names` that the course still declares."""
    whole = None if set(names) <= set(assignment.keyed) else _with_dropped(assignment, names)
    source = whole or assignment
    keys = _recorded_keys(source, [name for name in source.keyed if name in names])
    return make_edition(assignment, keys, whole)


def _recorded_keys(assignment: Assignment, names: list[str]) -> dict[str, Key]:
    """This is most of a first run's wait, so the cores share it."""
    record = functools.partial(record_key, assignment, seed=assignment.course.seed())
    with assignment.beside_data():  # A fork would not clear up a copy of its own.
        return dict(zip(names, on_every_core(record, names), strict=True))


def earlier_editions(assignment: Assignment) -> History:
    """The course's records, after a stand-in for any handout from before it kept records.

    A dropped question that no record has was perhaps in such a handout.
    """
    handouts, frozen = read_history(assignment.course, assignment.name)
    recorded = {question.name for one in handouts for question in one.questions}
    if assignment.dropped <= recorded:
        return History(handouts, frozen)
    first: Handout = replace(lay_out(_with_dropped(assignment)), number=-1)
    return History([first, *handouts], frozen)


def _with_dropped(assignment: Assignment, released: Collection[str] = ()) -> Assignment:
    """The assignment as it would be if nothing were dropped."""
    names = [*sorted(assignment.dropped), *released]
    whole = load_assignment(assignment.course, assignment.name, names)
    return dataclasses.replace(whole, parts=list(whole.lesson.parts))
