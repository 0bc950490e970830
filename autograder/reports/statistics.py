"""The class in numbers, for the report and the terminal summary."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from autograder.edition import Question
from autograder.records.grade_records import Grade, Score
from autograder.records.results import Result
from autograder.reports.feedback.content import verdict_of
from autograder.scoring.grades import ClassGrades
from autograder.statuses import Status

BINS = 10


@dataclass(frozen=True, slots=True)
class Spread:
    coded_only: bool  # because written answers are still unmarked
    possible: float
    scores: list[float]  # in order

    @property
    def mean(self) -> float:
        return round(statistics.fmean(self.scores), 2)

    @property
    def median(self) -> float:
        return round(statistics.median(self.scores), 2)

    @property
    def bins(self) -> list[int]:
        """How many scores lie in each tenth of the points. Full marks fall in the last."""
        tenths = Counter(
            min(BINS - 1, int(score * BINS / self.possible + 1e-9)) for score in self.scores
        )
        return [tenths[at] for at in range(BINS)]


@dataclass(frozen=True, slots=True)
class Tally:
    question: Question
    verdicts: Counter[str]  # right, partly, wrong, blank and waiting
    mean: float | None
    markers: dict[str, list[float]]  # the scores that each marker gave

    @property
    def scored(self) -> int:
        return self.verdicts.total() - self.verdicts["waiting"]


@dataclass(frozen=True, slots=True)
class Cluster:
    """Answers to one question that are wrong in the same way."""

    question: Question
    grades: list[Grade]
    checked: int  # the answers to this question that got a verdict
    sample: Result


def with_status(graded: ClassGrades, status: Status) -> list[Grade]:
    return [grade for grade in graded.grades if grade.status == status]


def held(graded: ClassGrades) -> list[Grade]:
    return [grade for grade in graded.grades if grade.status.is_held]


def spread(graded: ClassGrades) -> Spread | None:
    """Of the totals, or of the coded scores while any total waits for a marker."""
    coded = [question for question in graded.questions if not question.written]
    if coded and with_status(graded, Status.UNMARKED):
        rows = ([grade.scores[q.name].score for q in coded] for grade in graded.present)
        scores = [sum(filter(None, row), 0.0) for row in rows if None not in row]
        found = Spread(True, sum(question.points for question in coded), sorted(scores))
    else:
        totals = [grade.total for grade in graded.grades if grade.total is not None]
        found = Spread(False, graded.scorer.whole.points, sorted(totals))
    return found if found.scores and found.possible else None


def _verdict(score: Score) -> str:
    blank = score.result.untouched if score.result else score.answer == ""
    return "blank" if blank and score.score == 0 else verdict_of(score)


def tally(graded: ClassGrades, question: Question) -> Tally:
    scores = [one.scores[question.name] for one in graded.grades if one.student in graded.works]
    points = [score.score for score in scores if score.score is not None]
    markers = defaultdict(list)
    for score in scores:
        if (mark := score.counted_mark) and mark.score is not None and score.score is not None:
            markers[mark.marker or "(unnamed)"].append(score.score)
    mean = statistics.fmean(points) if points else None
    return Tally(question, Counter(map(_verdict, scores)), mean, dict(sorted(markers.items())))


def clusters(graded: ClassGrades) -> list[Cluster]:
    """The slips that are worth discussing, the commonest first."""
    found = []
    for question in graded.questions:
        alike: dict[tuple[str, ...], list[tuple[Grade, Result]]] = defaultdict(list)
        checked = 0
        for grade in graded.grades:
            score = grade.scores[question.name]
            if (result := score.result) and not result.hold:
                checked += 1
                if _is_own_slip(result) and verdict_of(score) != "right":
                    alike[_slip(result)].append((grade, result))
        for members in alike.values():
            shortest = min((one for _, one in members), key=lambda r: (not r.code, len(r.code)))
            found.append(Cluster(question, [grade for grade, _ in members], checked, shortest))
    return sorted(found, key=lambda cluster: -len(cluster.grades))


def _is_own_slip(result: Result) -> bool:
    """An answer that was never begun, or that fails through another, shows no misunderstanding."""
    return result.credit < 1 and not (result.untouched or result.knock_on)


def _slip(result: Result) -> tuple[str, ...]:
    """Equal for answers that are wrong in the same way."""
    if not result.mistake:
        return (result.outputs or result.message,)
    # A general diagnosis, such as a wrong shape, fits many slips. Only their outputs tell which.
    is_general = result.slip == result.outputs
    return result.mistake, result.hint, result.outputs if is_general else ""
