"""Where each student stands, worked out from results and marks."""

from msgspec import Struct

from autograder.records.mark_records import Mark, MarkedOn
from autograder.records.results import Result
from autograder.statuses import Status


class Score(Struct, frozen=True):
    """One question of one student, with the automatic result and any mark put together."""

    score: float | None  # None while a person must still look
    possible: float
    answer: str | None  # their code or their text; None if it was not found
    basis: MarkedOn  # what a mark that is given now rests on
    result: Result | None = None
    mark: Mark | None = None
    stale: bool = False  # the mark was given on something else, and does not count
    awaits_rubric: bool = False  # it is stale only until a marker says what became of an item
    rivals: list[Mark] = []  # other marks that nobody has replaced, and that say something else
    disputed: bool = False  # a rival has as good a claim as `mark`, so neither counts
    lineage: list[str] = []  # the ids of all the marks that a mark given now replaces

    @property
    def counted_mark(self) -> Mark | None:
        if self.stale or self.disputed or self.mark is None or self.mark.is_empty:
            return None
        return self.mark

    @property
    def is_marked(self) -> bool:
        """Whether a marker gave the score. A bare comment leaves the automatic one."""
        return self.counted_mark is not None and self.counted_mark.score is not None

    @property
    def predates_rubric(self) -> bool:
        """Whether the marker gave the score without seeing some item of today's rubric."""
        mark = self.counted_mark
        seen = mark.basis.rubric if mark and mark.score is not None else self.basis.rubric
        return not set(self.basis.rubric) <= set(seen)


class Grade(Struct, frozen=True):
    """Where one student stands now."""

    student: str
    name: str
    status: Status
    reason: str  # why it is not graded
    scores: dict[str, Score]  # the questions that count, in the handout's order
    possible: float
    raw: float | None  # before any late penalty; None unless graded
    total: float | None  # None unless graded
    days_late: int = 0
    penalty: float = 0.0  # the share of `raw` that is taken off, 0 to 1
    whole: Score | None = None  # the submission as a whole, with any total that a person set


class Problem(Struct, frozen=True):
    """Something about one student that a person should see."""

    student: str
    what: str
    next_step: str
    blocks: bool = False  # no grade reaches the LMS until it is settled; otherwise it is advice
