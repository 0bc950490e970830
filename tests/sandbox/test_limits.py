"""What counts towards a time limit. Work here is measured by the clock that the limits use."""

import threading

import psutil
import pytest

from autograder.checking.calling.call_plan import CallPlan
from autograder.sandbox.host.meter import Meter
from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import Ask, Inputs, Job
from tests.grading.running import grade_cells, toy_grader
from tests.toy import BLEND

WORK = """import time
def work(seconds):
    start = time.process_time()
    while time.process_time() - start < seconds: pass
    return 1"""


def test_work_that_is_done_again_after_a_restart_counts_once():
    cells = WORK, "one = work(0.5)", *["if one: import os; one = 1; os._exit(1)"] * 2
    with toy_grader(notebook_seconds=2.0) as grader:  # five runs take 2.5 s
        assert grade_cells(grader, *cells, f"{BLEND} * one")["blend"].credit == 1


def test_a_notebook_that_needs_too_much_time_in_all_goes_to_a_person():
    with toy_grader(notebook_seconds=0.3) as grader:
        result = grade_cells(grader, WORK, "one = work(9)", f"{BLEND} * one")["blend"]
    assert result.hold.status == "over_limit"


def test_too_much_code_is_not_blamed_on_a_limit_that_can_be_raised():
    with toy_grader() as grader:
        for cell in (BLEND + "\nx = 1" * 5001, f"{BLEND}\n#{'-' * 1_000_000}"):
            hold = grade_cells(grader, cell)["blend"].hold
            assert "has over" in hold.reason and "-limit" not in hold.status.next_step


def test_loading_modules_is_not_charged_to_a_call():
    files = {f"part{n}.py": f"{WORK}\nwork(0.2)".encode() for n in range(6)}
    answer = BLEND.replace("return", "import part0, part1, part2, part3, part4, part5; return")
    with toy_grader(call_seconds=1.0) as grader:
        assert grade_cells(grader, answer, files=files)["blend"].credit == 1


@pytest.mark.parametrize(("worker", "blocked"), [("running", False), ("sleeping", True)])
def test_waiting_for_a_thread_that_waits_for_a_core_is_free(monkeypatch, worker, blocked):
    done = threading.Event()
    thread = threading.Thread(target=done.wait)
    thread.start()
    states = {thread.native_id: worker}
    monkeypatch.setattr(psutil.Process, "status", lambda one: states.get(one.pid, "sleeping"))
    try:
        assert Meter(psutil.Process().pid, "", None, Limits(), Job([]))._is_blocked() == blocked
    finally:
        done.set()


def test_an_exercise_may_set_the_limit_of_its_calls():
    plans = [CallPlan("quick", {}, []), CallPlan("slow", {}, [], seconds=20)]
    steps = "quick/0", "slow/3 helped", "12"
    job = Job([Ask("quick"), Ask("slow")], Inputs(plans={plan.name: plan for plan in plans}))
    assert [job.seconds_for(step, Limits()) for step in steps] == [5, 20, 30]
