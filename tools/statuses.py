"""Write the manual's table of statuses from the enum."""

from pathlib import Path

from autograder.statuses import Status

PAGE = Path(__file__).parents[1] / "docs" / "statuses.md"
OPENING = """\
# Statuses

Each student has one status in `grades.csv`. Only `graded` has a total. With any other status the
total is empty, never 0, and the student is left out of `upload.csv`. Apart from `graded`,
`unmarked` and `absent`, a status means that the work is **held**: a person must look at it. The
report gives each student's own reason. Whatever the status, you can set a total in `autograder
review`, once the folder has the student's work and `ambiguous` is settled.

| Status | Cause | Next step |
|---|---|---|
"""


def page() -> str:
    return OPENING + "".join(f"| `{one}` | {one.cause} | {one.next_step} |\n" for one in Status)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
