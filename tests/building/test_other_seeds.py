"""`prove --seeds` reuses what no seed changes, and still finds what a build would."""

import pytest

from autograder import forks
from autograder.building.keys.exercise_key import record_listed
from autograder.building.keys.recording import record_key
from autograder.cli import main
from autograder.errors import Faults
from tests import toy

SCALED = '''
from autograder.authoring import Case, Exercise

def scaled(x, by):
    """x times `by`."""
    return x * by

exercise = Exercise(scaled, title="Scale", points=1, minutes=1, prompt="Write it.")

@exercise.public
def public():
    yield Case(1.5, 3.0)
    yield Case(2.5, 7.0)

@exercise.hidden
def hidden(rng):
    for _ in range(3):
        yield Case(rng.uniform(1, 2), rng.uniform(3, 4))
'''


def prove(course, text, seeds):
    (course / "lines" / "scaled.py").write_text(text)
    main(["prove", "lines", "scaled", "--course", str(course), "--seeds", str(seeds)])


@pytest.mark.parametrize("name", ["blend", "powers"])
def test_a_key_that_reuses_public_work_is_the_key_of_a_build_less_its_variations(name):
    assignment = toy.assignment()
    public = record_key(assignment, name, "first").public()
    reused = record_listed(assignment, name, "second", Faults(), public)
    assert reused.to_json() == record_key(assignment, name, "second").to_json() | {"variations": []}


@pytest.mark.parametrize("cores", [1, 2])
def test_an_alternative_that_fails_on_rare_cases_is_found(course, monkeypatch, cores):
    monkeypatch.setattr(forks, "cores", lambda: cores)
    text = SCALED + "@exercise.alternative()\ndef frail(x, by):\n    return max(x, 1.05) * by\n"
    prove(course, text, seeds=1)
    with pytest.raises(SystemExit, match=r"with seed \d+, the alternative `frail` fails"):
        prove(course, text, seeds=40)


def test_a_weakness_of_several_seeds_is_told_once(course, caplog):
    rare = "    if rng.random() < 0.5:\n        yield Case(0.0, 3.0, edge='x = 0')\n"
    prove(course, SCALED + rare, seeds=12)
    assert caplog.text.count("with seed") == 1
    assert "only hidden cases have the edge 'x = 0'" in caplog.text
