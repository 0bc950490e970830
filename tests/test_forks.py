"""A test worker has threads, and so never forks. Each test runs in a process of its own."""

import json
import subprocess
import sys

import pytest

from autograder.files import zip_bytes
from tests import toy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
OPENING = """
import json, os, sys
from autograder import forks
forks.cores, parent = lambda: {cores}, os.getpid()
"""


def run(code, cores=4):
    command = [sys.executable, "-c", OPENING.format(cores=cores) + code]
    return subprocess.run(command, capture_output=True, text=True, cwd=toy.ROOT)


def test_results_come_in_order_from_several_processes():
    done = run("print(json.dumps([*forks.forked_map(lambda n: (n, os.getpid()), range(101))]))")
    numbers, pids = zip(*json.loads(done.stdout), strict=True)
    assert numbers == tuple(range(101))
    assert len(set(pids)) == 4


def test_what_a_killed_fork_had_left_is_still_made():
    done = run(
        "def make(n):\n"
        "    if n > 40 and os.getpid() != parent: os.kill(os.getpid(), 9)\n"
        "    return n\n"
        "print(json.dumps([*forks.forked_map(make, range(101))]))"
    )
    assert json.loads(done.stdout) == list(range(101))


def test_an_error_in_a_fork_reaches_the_caller():
    done = run("print(*forks.forked_map(lambda n: 1 / (n - 41), range(101)))")
    assert done.stderr.count("ZeroDivisionError") == 1
    assert not done.stdout


def test_a_job_done_meanwhile_has_ended_when_the_block_has(tmp_path):
    done = run(
        "import pathlib, time\n"
        f"file = pathlib.Path({str(tmp_path / 'pid')!r})\n"
        "def job(): time.sleep(0.05), file.write_text(str(os.getpid()))\n"
        "with forks.meanwhile(job): pass\n"
        "print(int(file.read_text()) != parent)"
    )
    assert done.stdout == "True\n"


def test_an_error_in_a_job_done_meanwhile_reaches_the_caller():
    done = run("with forks.meanwhile(lambda: 1 / 0): pass\nprint('went on')")
    assert done.stderr.count("ZeroDivisionError") == 1
    assert not done.stdout


def test_a_zip_read_in_forks_gives_the_results_of_one_read_alone(tmp_path, course):
    notebooks = {f"s{n:03}.ipynb": toy.solved(why_convex=f"Reason {n}." * n) for n in range(80)}
    notebooks["s041.ipynb"] = notebooks["s041.ipynb"][:900]
    (download := tmp_path / "class.zip").write_bytes(zip_bytes(notebooks))
    for cores in (1, 4):
        words = "grade", "lines", download, "-o", tmp_path / str(cores), "--course", course
        done = run(f"from autograder.cli import main; main({list(map(str, words))})", cores)
        assert done.returncode == 0, done.stderr
    alone, forked = (toy.results(tmp_path / name) for name in "14")
    assert alone == forked
    assert [who for who, row in forked.items() if row["status"] == "damaged"] == ["s041"]
    for page in (tmp_path / "1" / "feedback").iterdir():
        assert page.read_bytes() == (tmp_path / "4" / "feedback" / page.name).read_bytes()


@pytest.mark.parametrize("extra", [0, 1])
def test_workers_keep_to_a_core_only_if_each_can_have_its_own(extra):
    done = run(
        "ours = forks.own_cores()\n"
        f"count = len(ours) + {extra}\n"
        "theirs = forks.in_workers(lambda n: forks.own_cores(), range(count), count, pinned=True)\n"
        "print(json.dumps([ours, sorted(cores for _, cores in theirs), forks.own_cores()]))"
    )
    ours, theirs, afterwards = json.loads(done.stdout)
    assert theirs == ([ours] * (len(ours) + 1) if extra else [[core] for core in ours])
    assert afterwards == ours
