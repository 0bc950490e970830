import contextlib
import json
from pathlib import Path
from typing import NamedTuple

import pytest

from autograder.cli import main
from autograder.files import write_tree
from autograder.grading import pipeline
from autograder.sandbox.confinement.confinements import Landlock
from autograder.sandbox.host.supervisor import Sandbox
from autograder.sandbox.limits import Limits
from tools.bench import bike_assignment as bikes


class Assigned(NamedTuple):
    master: Path
    zip: Path
    handout: Path

    def notebook(self, **answers):
        return json.dumps(bikes.answered(self.handout, answers)).encode()


def assign(folder, ok_format=True, **config):
    from otter.assign import main as otter_assign

    master = bikes.write_master(folder, ok_format, **config)
    otter_assign(str(master), str(folder / "dist"), no_run_tests=True)
    [made] = folder.glob("dist/autograder/*.zip")
    return Assigned(master, made, folder / "dist/student" / master.name)


@pytest.fixture
def assigned(tmp_path):
    """Runs the real `otter assign` on the bike assignment, with more settings if given."""
    return lambda folder="course", **config: assign(tmp_path / folder, **config)


@pytest.fixture(scope="package")
def sandbox():
    """One for all the tests, since its warm process takes seconds to import Otter."""
    limits = Limits(statement_seconds=1.5)
    with contextlib.closing(Sandbox(Landlock(), limits)) as opened:
        yield opened


@pytest.fixture
def grade(tmp_path, sandbox, monkeypatch, capsys):
    """Add files to a download, run `autograder grade` in the shared sandbox, and give its words."""

    class Shared:
        warm_up_for = sandbox.warm_up_for

        def proven(self):
            return sandbox

    def run(assignment, files, *options):
        write_tree(tmp_path / "download", files)
        main(["grade", *map(str, [assignment, tmp_path / "download", "-o", run.out, *options])])
        return capsys.readouterr().out

    monkeypatch.setattr(pipeline._Run, "sandboxes", Shared())
    run.out = tmp_path / "out"
    return run
