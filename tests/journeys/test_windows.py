"""Windows' own Python, under Wine, must do what Linux's does. `make windows` runs these."""

# ruff: noqa: F401, F811
import json
import os
import re
import shutil
import signal
import subprocess
import urllib.request
import zipfile

import pytest

from autograder.files import read_tree, write_tree
from autograder.lms.online.access_token import VARIABLE
from autograder.store.connection import FILE_NAME
from tests import toy
from tests.journeys.steps import edit_marks, mark, run
from tests.lms.fake_server import TOKEN
from tests.lms.online import lms, people, ta
from tests.quiz.toy_quiz import add_quiz, make_quiz
from tools.windows import ENVIRONMENT, PYTHON

pytestmark = pytest.mark.windows
FOLDER = "Zoë's 课程"  # no Windows code page has all of these letters
STUDENTS = ("ana", "Łukasz", "李明", "con")  # Windows keeps the last name for a device
LINK = rb'href="(.*?)"'
WORDS = "Für α ≥ 0 的 weights."


def start(*arguments, cwd):
    command = ["wine", PYTHON, "-m", "autograder", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=cwd, env=os.environ | ENVIRONMENT, **pipes)


def on_windows(*arguments, cwd):
    process = start(*arguments, cwd=cwd)
    printed, errors = (text.decode("cp1252", "replace") for text in process.communicate(None, 900))
    assert process.returncode == 0, errors
    assert "Traceback" not in errors, errors
    return printed


def refusal(*arguments, cwd):
    process = start(*arguments, cwd=cwd)
    errors = process.communicate(None, 900)[1].decode("cp1252", "replace")
    assert process.returncode == 1 and "Traceback" not in errors, errors
    return errors


def in_a_command_prompt(line, cwd):
    """Run a line that begins with `autograder`, as if it had been pasted there."""
    (cwd / "pasted.bat").write_text(f'"Z:{PYTHON}" -m {line}\n', "cp1252", newline="\r\n")
    command = ["wine", "cmd", "/c", "pasted.bat"]
    options = {"env": os.environ | ENVIRONMENT, "encoding": "cp1252", "capture_output": True}
    done = subprocess.run(command, cwd=cwd, input="", timeout=900, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def here(tmp_path):
    (tmp_path / FOLDER).mkdir()
    return tmp_path / FOLDER


@pytest.fixture
def own_course(here):
    """With the line endings that an editor or git may give it there."""
    on_windows("new", "course", cwd=here)
    for file in (here / "course").rglob("*"):
        if file.suffix in (".py", ".md", ".yml"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    return here / "course"


@pytest.mark.parametrize("name", ["norms", "ridge"])  # one is in NumPy, and one in torch
def test_a_build_is_graded_on_linux(here, own_course, name):
    """The build also runs the solution in a Windows kernel, with its checks and figures."""
    on_windows("build", name, "--course", "course", "-o", r"out\release", cwd=here)
    release = here / "out" / "release" / name
    with zipfile.ZipFile(release / "autograder.zip") as archive:
        assert not [member for member in archive.namelist() if "\\" in member]
        assert b"\r" not in archive.read("setup.sh") + archive.read("run_autograder")
    records = read_tree(own_course / "editions" / name).keys()
    solution = release / "solution" / f"{name}.ipynb"
    run("grade", name, solution, "--course", own_course, "-o", here / "hw", "--coded-only")
    [row] = toy.results(here / "hw").values()
    assert row["total"] == row["possible"] > 0
    assert read_tree(own_course / "editions" / name).keys() <= records


def test_the_site_has_the_same_pages_and_notebook(here, own_course):
    options = "norms", "--draft", "--url", "https://example.org/course/"
    on_windows("site", *options, "--course", "course", "-o", "windows", cwd=here)
    run("site", *options, "--course", own_course, "-o", here / "linux")
    windows, linux = read_tree(here / "windows"), read_tree(here / "linux")
    # Last digits differ between systems, and so do the digests in the names of Colab's zips.
    assert _names(windows) == _names(linux)
    assert windows["notebooks/norms/norms.ipynb"] == linux["notebooks/norms/norms.ipynb"]
    assert re.findall(LINK, windows["index.html"]) == re.findall(LINK, linux["index.html"])


def _names(files):
    return {re.sub(r"-\w+\.zip$", ".zip", name) for name in files}


def test_a_quiz_has_the_same_papers_key_and_banks(course, here):
    """So a key that is made again on another system fits the papers that were printed."""
    add_quiz(shutil.move(course, here / "course"))
    rows = [f"s{number},{who}" for number, who in enumerate(STUDENTS)]
    (here / "roster.csv").write_text("\n".join(["id,name", *rows]), "utf-8-sig", newline="\r\n")
    options = "--course", "course", "--roster", "roster.csv", "--seed", WORDS
    on_windows("quiz", "lines", *options, "-o", "windows", cwd=here)
    make_quiz(here / "course", here / "linux", "--roster", here / "roster.csv", "--seed", WORDS)
    assert "李明" in (here / "windows" / "papers.html").read_text("utf-8")
    assert read_tree(here / "windows") == read_tree(here / "linux")


@pytest.fixture
def graded(grade, here):
    """A made-up class, graded on Linux and then moved."""
    grade({f"{who}.ipynb": toy.solved(why_convex=f"{who}: {WORDS}") for who in STUDENTS})
    return shutil.move(grade.out, here / "hw")


def totals(folder):
    return {who: row["total"] for who, row in toy.results(folder).items()}


def test_a_marks_file_gives_the_same_outputs(graded, here):
    twin = shutil.copytree(graded, here / "twin")
    on_windows("marks", "hw", "--export", "marks.csv", cwd=here)
    run("marks", twin, "--export", here / "twin.csv")
    assert (here / "marks.csv").read_bytes() == (here / "twin.csv").read_bytes()
    edit_marks(here / "marks.csv", {(who, "why_convex"): 2 for who in STUDENTS})
    assert "Saved 4 marks" in on_windows("marks", "hw", "--import", "marks.csv", cwd=here)
    run("marks", twin, "--import", here / "marks.csv")
    assert totals(graded) == dict.fromkeys(STUDENTS, 8)
    assert (graded / "grades.csv").read_bytes() == (twin / "grades.csv").read_bytes()
    assert read_tree(graded / "feedback") == read_tree(twin / "feedback")


def a_mark(answer):
    place = {"student": answer["student"], "question": "why_convex", "basis": answer["basis"]}
    return place | {"score": 1, "comment": WORDS, "id": "f0"}


def test_packets_go_out_and_come_back(graded, here):
    on_windows("marks", "hw", "--split", "李明", "-o", "packets", cwd=here)
    run("marks", graded, "--split", "李明", "-o", here / "linux")
    assert read_tree(here / "packets") == read_tree(here / "linux")
    page = (here / "packets" / "李明.html").read_text("utf-8")
    packet, _ = json.JSONDecoder().raw_decode(page, page.index('{"format"'))
    marks = [a_mark(packet["views"][0]["answers"][0])]
    saved = {"format": packet["format"], "assignment": "lines", "marks": marks}
    write_tree(here, {"李明.json": json.dumps(saved, ensure_ascii=False).encode()})
    assert "Saved 1 mark" in on_windows("marks", "hw", "--import", "李明.json", cwd=here)
    assert [total for total in totals(graded).values() if total] == [7]


def test_review_saves_a_mark_and_stops_on_ctrl_c(graded, here):
    server = start("review", "hw", "--no-browser", cwd=here)
    try:
        url = server.stdout.readline().decode().split()[-1]
        base, token = url.split("?token=")

        def ask(route, body=None):
            headers = {"Authorization": f"token {token}"}
            request = urllib.request.Request(base + route, body, headers)
            with urllib.request.urlopen(request, timeout=120) as response:
                return response.read()

        assert b"<script" in ask(f"?token={token}")
        answers = json.loads(ask("api/view?question=why_convex"))["answers"]
        [answer] = [one for one in answers if one["student"] == "李明"]
        ask("api/changes", json.dumps({"marks": [a_mark(answer)]}).encode())
        # A second command shares the store with the page.
        on_windows("marks", "hw", "--export", "marks.csv", cwd=here)
        server.send_signal(signal.SIGINT)  # Wine hands this on as Ctrl-C
        assert server.wait(120) == 0
    finally:
        server.kill()
        server.communicate()
    assert WORDS in (here / "marks.csv").read_text("utf-8-sig")
    assert totals(graded)["李明"] == 7
    assert WORDS in (graded / "feedback" / "李明.html").read_text("utf-8")


def test_the_command_that_a_damaged_gradebook_names_restores_it(graded, here):
    """Windows moves no file that is open, and its Command Prompt has its own way to quote."""
    mark(graded, {(who, "why_convex"): 2 for who in STUDENTS})
    before = (graded / "grades.csv").read_bytes()
    folder = shutil.move(graded, here / "Q&A week 1")
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:9000])
    (folder / "grades.csv").unlink()
    told = refusal("marks", folder.name, "--export", "marks.csv", cwd=here)
    [command] = re.findall("`(autograder restore .*)`", told)
    assert "Restored 4 marks" in in_a_command_prompt(command, cwd=here)
    assert (folder / "grades.csv").read_bytes() == before


def test_grades_and_feedback_are_posted_once(ta, lms, people, here, monkeypatch):
    ta.grade()
    folder = shutil.move(ta.folder, here / "hw")
    monkeypatch.setenv(VARIABLE, TOKEN)
    told = on_windows("post", "hw", "--yes", cwd=here)
    assert "Posted and read back: 3 grades and 3 feedback pages" in told
    assert [student.grade for student in people] == [20, 6.67, 0, None]
    jose = people[1]
    assert jose.feedback[0][1] == (folder / "feedback" / f"{lms.key(jose)}.html").read_bytes()
    assert "0 grades and 0 feedback pages. Up to date already: 3" in ta.run("post", folder, "--yes")
