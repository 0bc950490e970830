"""The automatic verdict on an answer."""

from msgspec import Struct

from autograder.records.work import Hold


class Result(Struct, frozen=True):
    """The automatic verdict on one coded question. With a hold, `credit` does not count."""

    credit: float  # the share of the points, 0 to 1
    mistake: str | None  # None when right, and when wrong in a way that has no name
    message: str  # plain text that is safe to show the student
    code: str = ""  # the student's own, with the helpers that it needs
    outputs: str = ""  # equal for wrong answers that gave equal outputs
    hold: Hold | None = None
    module: str = ""  # the one that a held answer needs
    slip: str = ""  # equal only where the slip is surely the same, so that one mark fits both
    rule: str = ""  # which rule gave the credit, if that is a part of the points
    hint: str = ""  # the part of `message` that explains the slip
    untouched: bool = False  # it is not written, or does just what the starter does
    knock_on: bool = False  # it fails only because an earlier answer is wrong or not written
    markdown: str = ""  # `message` as Markdown with formulas, for a choice or a number
    # The rest are for an Otter test.
    failed_cases: tuple[int, ...] = ()  # the places of the cases that cost it points
    cases_digest: str = ""  # equal for answers that fail the same cases, wherever those now stand
    has_solution: bool = False  # a master's solution was run, and showed which cases work here
    for_markers: str = ""  # what the failed cases ran and got, even hidden ones: never for students
