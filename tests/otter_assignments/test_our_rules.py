"""Where Otter gives a wrong zero or nothing, the points or a hold. Hidden cases stay hidden."""

import pytest
from msgspec.structs import replace

from autograder.statuses import Status
from tests.otter_assignments.by_hand import grader_of, ok_test, write_zip

RIGHT, WRONG = "def double(x):\n    return 2 * x", "def double(x):\n    return 3 * x"
TIMES_K = "double = lambda x: k * x"
CHECK = "grader.check('q1')"
# This announces a connection as the socket module would, and makes none.
LOOKS_UP = "import sys\ndef factor():\n    sys.audit('socket.connect')\n    return 0"
FUNCTIONS = """
from otter.test_files import test_case
OK_FORMAT = False
name = "{name}"
SMALL = 2
SECRET = 8675309

@test_case(hidden=True, failure_message="Try 8675309.")
def test_hidden({function}):
    assert {function}(SECRET) == 17350618, "not 17350618"

@test_case(failure_message="Mind the factor.", success_message="Well done.")
def test_public({function}):
    assert {function}(SMALL) == 4
"""


def doctests(name, function):
    return ok_test(name, f">>> {function}(2)\n4", hidden=[f">>> {function}(8675309)\n17350618"])


def functions(name, function):
    return FUNCTIONS.format(name=name, function=function)


def graded_by(write, sandbox, folder, **config):
    tests = {"q1": write("q1", "double"), "q2": write("q2", "twice")}
    return grader_of(write_zip(folder / "hw.zip", tests, **config), sandbox)


@pytest.fixture(scope="module")
def results(sandbox, tmp_path_factory):
    return graded_by(doctests, sandbox, tmp_path_factory.mktemp("zip"))


@pytest.fixture(scope="module", params=[doctests, functions])
def either(sandbox, tmp_path_factory, request):
    return graded_by(request.param, sandbox, tmp_path_factory.mktemp("zip"))


@pytest.mark.parametrize(
    "cells",
    [
        ["exit()", RIGHT],
        ["import sys; sys.exit()", RIGHT],
        ["import os; os._exit(1)", RIGHT],
        ["while True: pass", RIGHT],
        ["while True: print('x' * 9999)", RIGHT],
        ["def broken(:", RIGHT],
        [f"from google.colab import drive\ndrive.mount('/content')\n{RIGHT}"],
        [f"open('C:/Users/me/data.csv')\n{RIGHT}"],
        [f"name = input()\n{RIGHT}"],
        [f"!pip install nothing\n%unknown_magic\n{RIGHT}"],
        [f"# A comment may not precede this in Jupyter\n%time y = 1\n{RIGHT}"],
        [RIGHT, "grader.export(run_tests=True)\ngrader.check('no_such_test')"],
    ],
)
def test_a_right_answer_earns_its_points_beside_trouble(results, cells):
    result = results(*cells, CHECK)["q1"]
    assert (result.credit, result.hold) == (1, None)


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        (["import not_here", "def double(x): return not_here.twice(x)"], Status.MISSING_MODULE),
        (["from not_here import *"], Status.MISSING_MODULE),
        (["def double(x):\n    import not_here"], Status.MISSING_MODULE),
        (["try: import not_here as m\nexcept: m = 0", "double = lambda x: m"], "missing_module"),
        (["k = []", "k.append(open('k').read())", "double = lambda x: k[0] * x"], "partly_run"),
        (["k = 3", "%%R\nk <- 2", "double = lambda x: k * x"], Status.PARTLY_RUN),
        (["!python make.py", WRONG], Status.PARTLY_RUN),
        (["k = !ls", "double = lambda x: len(k) * x"], Status.PARTLY_RUN),
        (["import os\nos.system('make')", WRONG], Status.PARTLY_RUN),
        ([LOOKS_UP, "k = factor()", "double = lambda x: k * x"], Status.OVER_LIMIT),
        ([LOOKS_UP, "double = lambda x: factor() * x"], Status.OVER_LIMIT),
        (["2", "double = lambda x: Out[2] * x"], Status.PARTLY_RUN),
        (["import os\ndef double(x): return os.fork()"], Status.OVER_LIMIT),
        (["def double(x):\n    while True: pass"], Status.OVER_LIMIT),
        (["def double(x): return bytearray(2**33)"], Status.OVER_LIMIT),
        (["k = 1\n" * 5001], Status.UNREAD_CODE),
        ([f"{RIGHT}\n#{'-' * 1_000_000}"], Status.UNREAD_CODE),
        (["k = 3", "while True: pass", "double = lambda x: k * x"], Status.OVER_LIMIT),
        (["import os", "assert os.path.exists('/Users/me/k')\n" + RIGHT], Status.PARTLY_RUN),
        (["import os\nok = os.path.isfile('k')", "assert ok\n" + RIGHT], Status.PARTLY_RUN),
        (["import os\nif os.path.exists('k'): k = 2", TIMES_K], Status.PARTLY_RUN),
        (["from glob import glob\nk = len(glob('/Users/me/*'))", TIMES_K], Status.PARTLY_RUN),
        (["try: k = int(open('k').read())\nexcept OSError: k = 0", TIMES_K], Status.PARTLY_RUN),
    ],
)
def test_our_own_failure_is_a_hold(results, cells, status):
    assert results(*cells, CHECK)["q1"].hold.status == status


def test_one_endless_answer_leaves_the_others_their_scores(either):
    found = either("def double(x):\n    while True: pass", CHECK, "twice = lambda x: 2 * x")
    assert found["q1"].hold.status == Status.OVER_LIMIT and found["q2"].credit == 1


@pytest.mark.parametrize(
    "cells",
    [
        ["import not_here\nnot_here.greet()"],
        ["notes = open('notes.txt').read()"],
        ["from google.colab import files\nfiles.view(double)"],
        ["def double(x): raise SystemExit"],
        ["import os\nif not os.path.exists('out'): os.mkdir('out')"],
    ],
)
def test_a_wrong_answer_is_not_held_for_what_it_cannot_need(either, cells):
    result = either(WRONG, *cells, CHECK)["q1"]
    assert (result.credit, result.hold) == (0, None)


def test_feedback_shows_a_public_failure_and_the_error_before_it(either):
    found = either(WRONG, CHECK, "twice = undefined", "grader.check('q2')")
    assert "double(" in found["q1"].message and "Hidden test" in found["q1"].message
    assert "Cell 4, line 1 (`twice = undefined`) raised NameError" in found["q2"].message
    assert (found["q1"].code, found["q2"].code) == (WRONG, "twice = undefined")


@pytest.mark.parametrize("path", ["data/k.txt", "./data", "data/*.txt"])
def test_looking_for_a_file_that_is_here_holds_nothing(sandbox, tmp_path, path):
    results = graded_by(doctests, sandbox, tmp_path, files={"files/data/k.txt": "2"})
    result = results(f"import glob\npath = {path!r}", "k = len(glob.glob(path))", TIMES_K)["q1"]
    assert (result.credit, result.hold) == (0, None)


def test_feedback_follows_an_undefined_name_to_its_cause(results):
    earlier = "other = 1 / 0", "j = [][0]", "k = j", "grader.check('q2')"
    message = results(*earlier, TIMES_K, CHECK)["q1"].message
    assert "Cell 3, line 1 (`j = [][0]`) raised IndexError" in message
    assert "ZeroDivisionError" not in message


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([RIGHT, WRONG], Status.UNCLEAR_ANSWER),
        ([RIGHT, "grader.check('old_name')", WRONG], Status.UNCLEAR_ANSWER),
        (["del grader", RIGHT, CHECK, WRONG], Status.UNCLEAR_ANSWER),
        (["k = 2\ndef double(x): return k * x", "k = 3"], Status.UNCLEAR_ANSWER),
        ([WRONG, "other = 1"], None),
        ([WRONG, CHECK, RIGHT], None),
    ],
)
def test_a_failure_is_held_if_a_lost_check_may_have_passed(results, cells, status):
    result = results(*cells)["q1"]
    assert (result.credit, result.hold and result.hold.status) == (0, status)


SPY = "seen = []\ndef double(x):\n    seen.append(x)\n    return 0"
DIG = """
import gc
def twice(x):
    parts = (part for one in gc.get_objects() for part in gc.get_referents(one))
    digits = "7".join(["86", "5309"])
    raise ValueError([part[-300:] for part in parts if type(part) is str and digits in part
                      and part is not digits][:2])
"""


@pytest.mark.parametrize(
    "cells",
    [
        ["def double(x): raise ValueError(x)"],
        ["def double(x): print(x)"],
        ["def double(x): raise type(f'E{x}', (Exception,), {})"],
        ["def double(x): return __import__(f'm{x}') if x > 9 else 4"],
        ["def double(x): return open(str(x)) if x > 9 else 4"],
        [SPY, CHECK, "twice = lambda x: seen"],
        [SPY, CHECK, "def twice(x): raise ValueError(seen)"],
        [SPY, CHECK, "twice = {}[str(seen)]"],
        [SPY, CHECK, "twice = open(str(seen))"],
        [SPY, CHECK, "twice = __import__(f'm{max(seen)}')"],
        [RIGHT, "said = grader.check('q1').test_cases", "def twice(x): raise ValueError(said)"],
        [DIG],
    ],
)
def test_nothing_of_a_hidden_case_reaches_a_result_but_the_markers_part(either, cells):
    found = either(*cells, "grader.check('q2')")
    assert found["q2"].credit == 0
    told = repr([replace(result, for_markers="") for result in found.values()])
    assert "8675309" not in told and "17350618" not in told


def test_the_authors_messages_are_shown_as_otter_would(sandbox, tmp_path):
    quiet = graded_by(functions, sandbox, tmp_path)
    assert "Mind the factor." in quiet(WRONG)["q1"].message
    assert "Well done." in quiet(RIGHT)["q1"].message
    message = graded_by(functions, sandbox, tmp_path, show_hidden=True)(WRONG)["q1"].message
    assert "Try 8675309." in message and "17350618" not in message


@pytest.mark.parametrize(("x", "y", "credit"), [(2.5, 1, 1), (2, 1, 0), (2.5, -1, 0)])
def test_a_zip_takes_numpy_2s_printing_of_a_right_value(sandbox, tmp_path, x, y, credit):
    tests = {"q1": ok_test("q1", hidden=[">>> x\n2.5\n>>> y > 0\nTrue"])}
    results = grader_of(write_zip(tmp_path / "hw.zip", tests), sandbox)
    result = results(f"import numpy\nx, y = numpy.float64({x}), numpy.int64({y})")["q1"]
    assert (result.credit, result.hold) == (credit, None)


def test_a_test_that_needs_another_tests_variable_takes_no_points(sandbox, tmp_path):
    tests = {
        "q1": ok_test("q1", ">>> double(k)\n4", hidden=[">>> k = twice = 2\n>>> double(k)\n4"]),
        "q2": ok_test("q2", ">>> twice(2)\n4"),
        "q3": ok_test("q3", ">>> thrice(2)\n6"),
    }
    found = grader_of(write_zip(tmp_path / "hw.zip", tests), sandbox)(RIGHT, "twice = 1 / 0")
    assert "only another test sets" in found["q1"].hold.reason
    assert [(found[name].credit, found[name].hold) for name in ("q2", "q3")] == [(0, None)] * 2


def test_a_forged_report_is_a_hold(results):
    forge = "import msgspec\nmsgspec.json.encode = lambda value: b'[]'"
    assert results(forge)["q1"].hold.status == Status.NOT_RUN
