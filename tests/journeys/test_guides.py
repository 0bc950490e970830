"""Run the guides' `sh` blocks as written. `console` blocks install things, and are not run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.files import zip_bytes
from tests import toy
from tests.intake.downloads import Attempt, canvas
from tests.lms import exports
from tools import statuses

PAGES = [toy.ROOT / "README.md", *sorted((toy.ROOT / "docs").glob("*.md"))]
STEPS = re.compile(r"^```sh\n(.*?)^```|^Save this as `(.*?)`:\s*```python\n(.*?)^```", re.M | re.S)


def follow(guide, folder):
    """Gives all that was printed."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": folder, "env": os.environ | {"PATH": path, "BROWSER": "true"}, "text": True}
    printed = ""
    for commands, file, content in STEPS.findall((toy.ROOT / "docs" / guide).read_text("utf-8")):
        if file:
            (folder / file).write_text(content, "utf-8")
        for command in commands.splitlines():
            shell = ["sh", "-c", f"exec {command}"]
            with subprocess.Popen(shell, stdout=subprocess.PIPE, **options) as process:
                if " review " in command:
                    printed += process.stdout.readline()
                    process.terminate()
                printed += process.stdout.read()
            assert process.returncode == 0, command
    return printed


def test_the_tas_guide(tmp_path, release):
    solution = (release / "homework" / "solution" / "homework.ipynb").read_bytes()
    attempts = [Attempt(one.name, one.number, one.login, solution) for one in exports.CLASS[:2]]
    (tmp_path / "submissions.zip").write_bytes(zip_bytes(canvas(attempts)))
    (tmp_path / "gradebook.csv").write_bytes(exports.canvas_export())
    assert "Mark at http://127.0.0.1" in follow("tas.md", tmp_path)
    for page in ("team.md", "gradebook.md", "folder.md"):
        follow(page, tmp_path)
    upload = (tmp_path / "hw" / "upload.csv").read_text("utf-8-sig")
    assert [line.endswith(",20") for line in upload.splitlines() if "Quill" in line] == [True]


def test_the_instructors_guide_adds_an_exercise(tmp_path):
    follow("instructors.md", tmp_path)
    [row] = toy.results(tmp_path / "trial").values()
    assert toy.scores(row)["share_of_largest"] == 2
    assert row["total"] == row["possible"]
    assert "(100.000%)" in follow("gradescope.md", tmp_path)
    handout = tmp_path / "release/homework/student/homework.ipynb"
    assert "def share_of_largest" in handout.read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))  # Markdown makes no link in code.
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_table_of_statuses_is_the_enums():
    assert statuses.PAGE.read_text("utf-8") == statuses.page(), "Run `make handouts`."
