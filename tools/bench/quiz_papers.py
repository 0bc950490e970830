"""How long a large class's quiz takes to make."""

from pathlib import Path

from tools.bench.measure import Row, seconds_for, under


def quiz_papers(folder: Path, seed: int) -> Row:
    """With no time limit, a paper has the most questions."""
    options = ["-o", folder / "quiz", "--papers", 500, "--seed", seed]
    seconds = seconds_for("autograder", "quiz", "homework", *options)
    return under("500 quiz papers, with their key and banks", seconds, 10)
