"""What an Otter assignment consists of, and how to get that from its autograder zip."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import yaml

from autograder.edition import HandoutCell, Question
from autograder.errors import UserError
from autograder.files import content_digest, digest
from autograder.intake.clutter import is_litter
from autograder.intake.notebooks import decode
from autograder.otter_assignments.otter_settings import OtterSettings, read_settings
from autograder.records.work import Work

CONFIG_FILE = "otter_config.json"
MOST_BYTES = 2 * 10**9
MOST_FILES = 50_000
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)


@dataclass(frozen=True)
class Bundle:
    """A zip has the first five parts. Only a master notebook has the others."""

    name: str
    settings: OtterSettings
    tests: dict[str, str]  # the source of each test file, by its name without .py
    files: dict[str, bytes]  # those that a notebook finds beside it
    requirements: list[str]  # as pip would be given them
    title: str = ""
    cells: list[HandoutCell] = field(default_factory=list)  # of the students' version
    questions: list[Question] = field(default_factory=list)  # a coded one gets its points later
    solution: Work | None = None
    secret_files: frozenset[str] = frozenset()  # those of `files` that students never had
    notices: list[str] = field(default_factory=list)

    def digest_of_tests(self) -> str:
        """Changes with anything that a score rests on."""
        files = {name: content_digest(content) for name, content in sorted(self.files.items())}
        seeding = self.settings.seed, self.settings.seed_variable, self.settings.show_hidden
        # The solution decides which failures are held, and whether NumPy 1's printing passes.
        solution = self.solution or Work()
        solved = [cell.source for cell in solution.cells if cell.kind == "code"]
        beside = {name: content_digest(content) for name, content in solution.files.items()}
        secret = sorted(self.secret_files)
        return digest(sorted(self.tests.items()), files, seeding, solved, beside, secret)


def modules_in(files: Mapping[str, bytes]) -> list[str]:
    """The source of each Python file among these."""
    return [decode(content) for name, content in files.items() if name.endswith(".py")]


def check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise UserError(
            f"its files are past the limit of {MOST_FILES:,} files and {MOST_BYTES / 10**9:g} GB."
        )


def read_zip(path: Path) -> Bundle:
    members = _members(path)
    try:
        config = dict(json.loads(members.get(CONFIG_FILE, b"{}")))
    except (ValueError, TypeError) as error:
        raise UserError(f"its {CONFIG_FILE} cannot be read: {error}.") from None
    settings = read_settings(config)
    tests = {
        file.stem: decode(members[name])
        for name in sorted(members)
        if (file := PurePosixPath(name)).suffix == ".py" and str(file.parent) == "tests"
    }
    if not tests:
        raise UserError(
            "it has no tests/*.py. Give the zip that `otter assign` or `otter generate` made, or "
            "the master notebook, and then the submissions."
        )
    files = {
        name.removeprefix("files/"): content
        for name, content in members.items()
        if name.startswith("files/")
    }
    name = settings.assignment_name or _name_from(path)
    return Bundle(name, settings, tests, files, listed_requirements(members))


def _name_from(path: Path) -> str:
    """Of hw3-autograder_TIME.zip, or else of hw3/dist/autograder/autograder.zip."""
    names = [path.stem.partition("-autograder")[0], *(one.name for one in path.resolve().parents)]
    return next(name for name in names if name not in ("autograder", "dist")) or path.stem


def _members(path: Path) -> dict[str, bytes]:
    """By name. A zip that was unpacked, mended and packed again may have gained a folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [one for one in archive.infolist() if not one.is_dir()]
            check_size([one.file_size for one in entries])
            members = {one.filename.replace("\\", "/"): archive.read(one) for one in entries}
    except _ZIP_FAULTS as error:
        raise UserError(f"it cannot be opened as a zip: {error}.") from None
    members = {name: content for name, content in members.items() if not is_litter(name)}
    if outside := [name for name in members if {"", ".."} & set(name.split("/")) or ":" in name]:
        raise UserError(f"it has a file whose name could lead out of its folder: {outside[0]!r}.")
    configs = [name for name in members if PurePosixPath(name).name == CONFIG_FILE]
    root = min(configs, key=len, default="").removesuffix(CONFIG_FILE)
    return {name.removeprefix(root): members[name] for name in members if name.startswith(root)}


def listed_requirements(members: dict[str, bytes]) -> list[str]:
    """The lines for pip in requirements.txt and environment.yml."""
    lines = decode(members.get("requirements.txt", b"")).splitlines()
    try:
        environment = yaml.safe_load(io.BytesIO(members.get("environment.yml", b"")))
    except yaml.YAMLError:
        environment = None  # `otter run` does not read it either.
    dependencies = environment.get("dependencies") if isinstance(environment, dict) else None
    for entry in dependencies or []:
        if isinstance(entry, dict):
            lines += map(str, entry.get("pip") or [])
    return lines
