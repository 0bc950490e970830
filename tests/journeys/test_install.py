"""The package as installed outside the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from autograder.files import read_tree
from tests import toy

SOURCE = (
    "autograder",
    "solutions",
    "pyproject.toml",
    "constraints.txt",
    "README.md",
    "LICENSE",
    ".gitignore",
)
PRY = """
def lp_norm(w, p):
    open({!r}).read()
    return np.linalg.norm(w, p)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def repository(folder):
    folder.mkdir()
    for name in SOURCE:
        (shutil.copytree if (toy.ROOT / name).is_dir() else shutil.copy)(
            toy.ROOT / name, folder / name
        )
    who = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for command in (["init"], ["add", "."], [*who, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


# From git, pip builds the same wheel and installs it.
@pytest.mark.parametrize("route", [pytest.param("wheel", marks=pytest.mark.sweep), "git"])
def test_build_grade_and_demo_work(route, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # it may lead to the checkout
    source = repository(tmp_path / "source")
    if route == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    package = next(source.glob("dist/*.whl")) if route == "wheel" else f"git+{source.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    # The dependencies are borrowed. That folder's link to the checkout is not followed.
    [site] = (tmp_path / "env").glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, autograder = tmp_path / "env/bin/python", tmp_path / "env/bin/autograder"
    flags = "--no-deps", "--no-build-isolation", "--ignore-installed"
    run(python, "-m", "pip", "install", *flags, package, cwd=tmp_path)
    shutil.rmtree(source)
    installed = run(python, "-c", "import autograder; print(autograder.__file__)", cwd=tmp_path)
    assert Path(installed.strip()).is_relative_to(site)

    records = [
        folder / "editions" for folder in (site / "autograder/course", toy.ROOT / "solutions")
    ]
    assert read_tree(records[0]).keys() >= read_tree(records[1]).keys()

    run(autograder, "build", "norms", "-o", "release", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "release/norms/autograder.zip") as archive:
        assert archive.read("grader/constraints.txt") == (toy.ROOT / "constraints.txt").read_bytes()
    assert "report.html" in run(autograder, "demo", "norms", "--students", "8", cwd=tmp_path)
    reference = site / "autograder/course/norms/lp_norm.py"
    assert reference.is_file()
    (tmp_path / "class").mkdir()
    shutil.copy(tmp_path / "release/norms/solution/norms.ipynb", tmp_path / "class/ana.ipynb")
    prying = toy.notebook(of=toy.assignment("norms", None), lp_norm=PRY.format(str(reference)))
    (tmp_path / "class/bo.ipynb").write_text(json.dumps(prying))
    run(autograder, "grade", "norms", "class", "-o", "out", "--coded-only", cwd=tmp_path)
    ana, bo = toy.results(tmp_path / "out").values()
    assert ana["total"] == ana["possible"]
    assert "the sandbox refuses" in bo["questions"]["lp_norm"]["message"]
