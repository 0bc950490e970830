"""Bulk grading, against stock Otter on the same notebooks and the same cores."""

import itertools
import json
import multiprocessing
import os
import shutil
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from unittest import mock

from autograder.building.assignment import Assignment
from autograder.machine import ONE_THREAD, cores
from autograder.made_up.sample_class import make_class
from tools.bench.measure import Row, costs_of, seconds_for, under

CLASS, BIG_CLASS, UNTIDY_CLASS, PEER_ROUNDS = 500, 5000, 200, 4
FIRST_HANDED_IN = datetime(2027, 3, 1, 12, 0)
DUE = "2027-03-01 23:59 UTC"
TIMES_THE_PEER = 150
REPEATS = 3  # a shared machine's speed drifts, so a figure is the median of these


def write_download(
    assignment: Assignment, size: int, seed: int, path: Path, untidy: bool = False
) -> list[Path]:
    """A Blackboard download, which has times. Also gives the first few notebooks as files."""
    sample = []
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (name, content) in enumerate(make_class(assignment, size, seed, untidy)):
            when = FIRST_HANDED_IN + timedelta(hours=14 * number / size)  # one in seven is late
            archive.writestr(f"HW_{name[:-6]}_attempt_{when:%Y-%m-%d-%H-%M-%S}_hw.ipynb", content)
            if number < PEER_ROUNDS * cores():
                sample.append(path.with_name(f"{path.stem}-{name}"))
                sample[-1].write_bytes(content)
    return sample


def _by_peer(notebook: Path, autograder_zip: Path) -> tuple[float, dict[str, float]]:
    from otter.api import grade_submission

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # its kernels' warnings would break up the table
    start = time.perf_counter()
    results = grade_submission(str(notebook), str(autograder_zip), quiet=True)
    return time.perf_counter() - start, {name: r.score for name, r in results.results.items()}


def peer_rate(sample: list[Path], autograder_zip: Path) -> tuple[float, list[dict[str, float]]]:
    """Notebooks a second with every core busy. The peer is not charged for its own start-up."""
    with (
        # With a process on each core, torch's own threads would slow the peer several times over.
        mock.patch.dict(os.environ, ONE_THREAD),
        ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn")) as pool,
    ):
        graded = pool.map(_by_peer, sample, itertools.repeat(autograder_zip))
        times, scores = zip(*graded, strict=True)
    return cores() * len(sample) / sum(times), list(scores)


def _into_a_new_folder(name: str, download: Path, graded: Path) -> float:
    shutil.rmtree(graded, ignore_errors=True)
    return seconds_for("autograder", "grade", name, download, "-o", graded)


def against_peer(assignment: Assignment, folder: Path, seed: int) -> Iterator[Row]:
    name, download = assignment.name, folder / f"{assignment.name}.zip"
    sample = write_download(assignment, CLASS, seed, download)
    first = _into_a_new_folder(name, download, folder / name)
    rate, theirs = peer_rate(sample, folder / "release" / name / "autograder.zip")
    cold = median(
        [first, *(_into_a_new_folder(name, download, folder / name) for _ in range(REPEATS - 1))]
    )
    ours = json.loads((folder / name / "results.json").read_bytes())
    agree = all(
        row["questions"][question]["score"] == score
        for row, scores in zip(ours, theirs, strict=False)
        for question, score in scores.items()
    )
    times = CLASS / cold / rate
    measured = f"{cold:.1f} s, {times:.0f}x the peer's {rate:.2f} a second"
    measured += "" if agree else "; THE GRADES DIFFER"
    what, met = f"{CLASS} notebooks, `{name}`, warm cache", times >= TIMES_THE_PEER and agree
    yield Row(what, measured, f"{TIMES_THE_PEER}x", met)
    command = "autograder", "grade", name, download, "-o", folder / name
    policies = [("--due", DUE, "--penalty", 10 + number) for number in range(REPEATS)]
    for what, runs in (("nothing changed", [()] * REPEATS), ("a new late policy", policies)):
        again = median(seconds_for(*command, *options) for options in runs)
        measured = f"{again:.2f} s, {again / cold:.1%}"
        yield Row(f"Regrade `{name}`, {what}", measured, "10%", again <= cold / 10)


def first_run(assignment: Assignment, folder: Path) -> Row:
    """A machine's first run of an assignment also works out its keys. It reuses the download."""
    name = assignment.name
    warm = _into_a_new_folder(name, folder / f"{name}.zip", folder / "first")
    with mock.patch.dict(os.environ, AUTOGRADER_CACHE=str(folder / f"empty-cache-{name}")):
        first = _into_a_new_folder(name, folder / f"{name}.zip", folder / "first")
    measured = f"{first:.1f} s, {first - warm:.1f} s more than with a warm one"
    what = f"{CLASS} notebooks, `{name}`, empty cache"
    return Row(what, measured, "30 s more", first < warm + 30)


def untidy_against_tidy(assignment: Assignment, folder: Path, seed: int) -> Row:
    """One class twice. The second time a fifth have a 3 s experiment, and 4% an endless cell."""
    name, grades = assignment.name, set()
    seconds: dict[str, list[float]] = {"tidy": [], "untidy": []}
    for kind in seconds:
        write_download(assignment, UNTIDY_CLASS, seed, folder / f"{kind}.zip", kind == "untidy")
    for _, kind in itertools.product(range(REPEATS), seconds):
        seconds[kind].append(_into_a_new_folder(name, folder / f"{kind}.zip", folder / kind))
        grades.add((folder / kind / "grades.csv").read_bytes())
    tidy, untidy = map(median, seconds.values())
    ratio, agree = untidy / tidy, len(grades) == 1
    measured = f"{untidy:.1f} s, {ratio:.2f}x the time of tidy ones"
    measured += "" if agree else "; THE GRADES DIFFER"
    return Row(
        f"{UNTIDY_CLASS} untidy notebooks, `{name}`", measured, "1.3x", ratio <= 1.3 and agree
    )


def at_other_sizes(assignment: Assignment, folder: Path, seed: int) -> Iterator[Row]:
    name, runs = assignment.name, {}
    for size in (CLASS, BIG_CLASS):
        download = folder / f"{size}.zip"
        sample = write_download(assignment, size, seed + size, download)
        command = "autograder", "grade", name, download, "-o", folder / str(size)
        runs[size] = costs_of(*command)
        download.unlink()
    small, big = runs.values()
    ratio = big.seconds / small.seconds
    yield Row(
        f"{BIG_CLASS:,} notebooks, `{name}`",
        f"{big.seconds:.0f} s, {ratio:.1f}x the time of {CLASS}; {big.memory / 1e9:.2f} GB",
        "11x; 1.5 GB",
        ratio <= 11 and big.memory < 1.5e9,
    )
    serial = (big.own_seconds - small.own_seconds) / (BIG_CLASS - CLASS)
    yield under(f"The part that only one core can do, for each notebook of `{name}`", serial, 0.002)
    ours = seconds_for("autograder", "grade", name, sample[0], "-o", folder / "one")
    autograder_zip = folder / "release" / name / "autograder.zip"
    theirs = seconds_for("otter", "run", "-a", autograder_zip, "-o", folder, sample[0])
    measured = f"{ours:.1f} s, {ours / theirs:.0%} of `otter run`'s {theirs:.1f} s"
    yield Row(f"One notebook, `{name}`, warm cache", measured, "50%", ours <= theirs / 2)
