"""A build ends, whatever an author's code does, and leaves no process behind."""

import signal
import subprocess
import sys

import psutil
import pytest

from autograder.building.assignment import load_assignment
from autograder.building.source.course import Course
from autograder.errors import CourseError
from tests import toy
from tests.manual import edit
from tests.toy import proven_keys

HALVINGS = '''
from autograder.authoring import Case, Exercise

def halvings(x, least):
    """How often x is halved before it is below `least`, and what is left."""
    count = 0
    while x >= least:
        x, count = x / 2, count + 1
    return count, x

exercise = Exercise(halvings, title="Halve", points=1, minutes=1, prompt="Write it.", seconds=0.5)

@exercise.public
def public():
    yield Case(11.0, 1.5)

@exercise.hidden
def hidden(rng):
    for size in (10, 100, 1000):
        yield Case(size * rng.uniform(1, 2), 0.7)
'''
ENDLESS = "while True:\n        pass"


def prove(course, text):
    (course / "lines" / "halvings.py").write_text(text)
    return proven_keys(load_assignment(Course(course), "lines"), ["halvings"])


def test_a_reference_with_a_while_loop_builds_though_its_variations_never_end(course):
    assert prove(course, HALVINGS)["halvings"].variations


@pytest.mark.parametrize(
    ("old", "new", "culprit"),
    [
        ("x / 2, count", "x, count", "def halvings"),
        ("", f'@exercise.mistake("Hm?")\ndef stuck(x, least):\n    {ENDLESS}\n', "def stuck"),
        ("", f"@exercise.alternative()\ndef stuck(x, least):\n    {ENDLESS}\n", "def stuck"),
    ],
)
def test_an_endless_answer_is_stopped_and_placed(course, old, new, culprit):
    text = HALVINGS.replace(old, new) if old else HALVINGS + new
    with pytest.raises(CourseError) as refusal:
        prove(course, text)
    [fault] = refusal.value.faults
    assert fault.text.startswith("it ran for more than 0.5 seconds, and was stopped.")
    assert text.split("\n")[fault.line - 1].startswith(culprit)


def test_an_endless_generator_of_cases_is_refused(course):
    text = HALVINGS.replace("for size in (10, 100, 1000):", "while size := 10:")
    with pytest.raises(CourseError, match="over 1000 cases"):
        prove(course, text)


def test_code_that_cannot_be_interrupted_ends_its_process():
    script = (
        "import itertools\nfrom autograder.building.source import loading\n"
        "loading.GRACE_SECONDS = 0.2\nloading.within(0.1, lambda: sum(itertools.repeat(0)))"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == 1
    assert b"line 4 in <lambda>" in ended.stderr


def test_a_worker_that_crashes_stops_the_build_with_a_sentence(course, tmp_path):
    edit(course, "lines/blend.py", "import numpy as np", "import os\nos._exit(3)")
    built = toy.autograder("build", "lines", "--course", course, "-o", tmp_path / "out")
    assert "lines: reading" in built.stdout
    assert "Nothing was published.\nPython itself stopped" in built.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_worker(course, tmp_path, stop):
    stuck = "print('stuck', flush=True)\nimport time\ntime.sleep(50)"
    edit(course, "lines/blend.py", "import numpy as np", stuck)
    command = [sys.executable, "-m", "autograder", "build", "lines", "--course", course]
    with subprocess.Popen([*command, "-o", tmp_path / "out"], stdout=subprocess.PIPE) as build:
        assert b"stuck\n" in build.stdout
        workers = psutil.Process(build.pid).children(recursive=True)
        build.send_signal(stop)
        build.communicate(timeout=30)  # the pipe closes once the last worker has gone
    assert workers
    assert not (tmp_path / "out").exists()
