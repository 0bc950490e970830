"""Put one student's automatic results and marks together. Knows no gradebook and no due time."""

from collections.abc import Mapping

from msgspec.structs import replace

from autograder.edition import CodedTotal, Edition, Question
from autograder.files import answer_digest, digest
from autograder.intake.unread import held_if_unread
from autograder.records.grade_records import Grade, Score
from autograder.records.mark_records import WHOLE, Mark, MarkedOn, NotebookChoice
from autograder.records.results import Result
from autograder.records.work import Hold, Student, Work
from autograder.scoring.coded_totals import earned_in_all, possible_in_all
from autograder.scoring.mark_rules import (
    adds_nothing,
    awaits_rubric,
    is_for_same_work,
    points_of,
    with_todays_items,
)
from autograder.scoring.merging import lineage_of, standing_marks
from autograder.scoring.unpassed_cases import is_held_for_a_case
from autograder.statuses import Status

PENDING = Hold(Status.PENDING, "Grading did not finish. Run the same command again.")


def share_of(points: float, share: float) -> float:
    """To two decimals, halves upwards, but never rounded up to all the points."""
    if share >= 1:
        return points
    rounded = round(points * share + 1e-9, 2)
    return rounded if rounded < points else max(0.0, round(points - 0.01, 2))


def automatic_score(question: Question, answer: str | None, result: Result | None) -> float | None:
    """None where a person must give one."""
    if not question.points or (question.written and answer == ""):
        return 0.0
    return share_of(question.points, result.credit) if result and not result.hold else None


def work_that_counts(
    student: Student, choice: NotebookChoice | None, edition: Edition
) -> Work | Hold:
    notebooks, hold = student.contents.notebooks, student.contents.hold
    if hold:
        made_here = choice is not None and choice.among == student.submission.digest
        notebooks = [
            work for work in notebooks if choice and made_here and work.file == choice.file
        ]
        if not notebooks:
            return hold
    if not notebooks[0].editions:
        reason = f"{notebooks[0].file} comes from an edition that the course has no record of."
        return Hold(Status.OTHER_EDITION, reason)
    if not edition.accepts(notebooks[0].editions):
        reason = f"{notebooks[0].file} comes from a handout with other questions than the class's."
        return Hold(Status.OTHER_EDITION, reason)
    return notebooks[0]


def written_digest(answer: str, student: Student, work: Work) -> str:
    """Names a written answer, with the documents and loose pictures that it may point to."""
    own = student.contents.with_documents(answer_digest(answer))
    return digest(own, work.loose_pictures)[: len(own)] if work.loose_pictures else own


class Scorer:
    def __init__(
        self,
        questions: list[Question],
        results: Mapping[tuple[str, str], tuple[str, Result]],
        checks: Mapping[str, str],
        history: list[Mark],
        coded_total: CodedTotal,
    ) -> None:
        """A result is up to date if its stamp is the one in `checks`."""
        self.questions, self._results, self._checks = questions, results, checks
        self._coded_total = coded_total
        possible = possible_in_all(questions, coded_total)
        self.whole = Question(WHOLE, "Whole submissions", possible, False)
        self._by_name = {question.name: question for question in questions}
        self._standing = standing_marks(history)
        self._group_marks = {(mark.group, mark.question): mark for mark in history if mark.group}

    def grade(self, student: Student, work: Work | Hold) -> Grade:
        """Before any late penalty."""
        who = student.submission
        scores = {
            question.name: self._score(question, student, work) for question in self.questions
        }
        whole = self._marked(self.whole, who.student, self._as_a_whole(student, work))
        hold, raw = None, whole.score
        if whole.disputed:
            hold = Hold(Status.DISPUTED, "Two markers set different totals.")
        elif whole.stale and whole.mark and whole.mark.score is not None:
            hold = Hold(
                Status.STALE, "The submission or its points changed after its total was set."
            )
        elif raw is None:
            hold = work if isinstance(work, Hold) else self._hold(scores)
            raw = None if hold else earned_in_all(self.questions, scores, self._coded_total)
        status, reason = (hold.status, hold.reason) if hold else (Status.GRADED, "")
        return Grade(
            who.student, who.name, status, reason, scores, whole.possible, raw, raw, whole=whole
        )

    def result(self, work: Work, question: str) -> Result | None:
        stamp, result = self._results.get((work.digest, question), ("", None))
        if result is None or stamp != self._checks.get(question):
            return None
        return held_if_unread(result, self._by_name[question], work)

    def last_result(self, work: Work, question: str) -> Result | None:
        """What the last run found, even if the checks have changed since."""
        return self._results.get((work.digest, question), ("", None))[1]

    def group_mark(self, question: str, slip: str) -> Mark | None:
        """The mark for everyone who makes this slip and has no mark of their own."""
        return self._group_marks.get((slip, question))

    def _as_a_whole(self, student: Student, work: Work | Hold) -> Score:
        """A total that was meant for a held submission is not one for the notebook chosen since."""
        basis = _whole_submission(self.whole, student)
        if student.contents.hold and isinstance(work, Work):
            basis = replace(basis, answer=student.digest_with(work))
        return Score(None, self.whole.points, None, basis)

    def _score(self, question: Question, student: Student, work: Work | Hold) -> Score:
        whole, who = _whole_submission(question, student), student.submission.student
        if isinstance(work, Hold):
            return Score(None, question.points, None, whole)
        result, basis = None, whole
        if question.written:
            answer = work.written.get(question.name)
            basis = replace(basis, work=student.digest_with(work))
            if answer is not None:
                basis = replace(basis, answer=written_digest(answer, student, work))
        else:
            # While a regrade is under way, marks are still given on what the last one found.
            last = self.last_result(work, question.name)
            result, answer = self.result(work, question.name), last.code if last else None
            basis = replace(basis, work=work.digest)
            # A hold for a case may lift through a classmate's work, which changes nothing here.
            if last and (not last.hold or is_held_for_a_case(last)):
                basis = replace(basis, credit=last.credit, cases=last.cases_digest)
            if answer is not None:
                basis = replace(basis, answer=answer_digest(answer, written=False))
        automatic = automatic_score(question, answer, result)
        unmarked = Score(automatic, question.points, answer, basis, result)
        marked = self._marked(question, who, unmarked)
        is_unread = result and result.hold and result.hold.status == Status.UNREAD_FILE
        if is_unread and not marked.counted_mark:
            # The marker reads the other files, so a new mark rests on the whole submission.
            return self._marked(question, who, replace(unmarked, basis=whole))
        return marked

    def _marked(self, question: Question, student: str, score: Score) -> Score:
        """`score` is the automatic one. A student with no mark takes that of their group."""
        marks = self._standing.get((student, question.name), [])
        shared = self.group_mark(question.name, score.result.slip) if score.result else None
        if not (marks or shared):
            return score
        score = replace(score, lineage=lineage_of(marks))
        # A mark that was cleared on this very work keeps the group's mark away.
        has_own = any(
            not mark.is_empty or is_for_same_work(mark, score.basis, score.score) for mark in marks
        )
        if shared and not has_own:
            basis = replace(score.basis, possible=shared.basis.possible)
            marks = [replace(shared, student=student, basis=basis, id="", replaces=[])]
        return _with_marks(score, [with_todays_items(mark, question) for mark in marks], question)

    def _hold(self, scores: dict[str, Score]) -> Hold | None:
        coded = [q.name for q in self.questions if not q.written and q.points]
        if any(scores[name].result is None for name in coded):
            return PENDING
        waiting = [name for name, score in scores.items() if score.score is None and score.possible]
        if disputed := ", ".join(name for name in waiting if scores[name].disputed):
            return Hold(Status.DISPUTED, f"Two markers gave different marks on {disputed}.")
        for name in waiting:
            if (result := scores[name].result) and result.hold:
                return result.hold
        if changed := ", ".join(name for name in waiting if name in coded):
            return Hold(Status.STALE, f"The code or points of {changed} changed after an override.")
        if reworded := ", ".join(name for name in waiting if scores[name].awaits_rubric):
            reason = f"A marker must say whether an item of the rubric of {reworded} was reworded."
            return Hold(Status.UNMARKED, reason)
        return Hold(Status.UNMARKED, f"Not marked yet: {', '.join(waiting)}.") if waiting else None


def _whole_submission(question: Question, student: Student) -> MarkedOn:
    """What a mark rests on where there is no one answer to show."""
    rubric = [item.id for item in question.rubric]
    return MarkedOn(student.submission.digest, question.points, rubric=rubric)


def _with_marks(score: Score, standing: list[Mark], question: Question) -> Score:
    """Put an automatic score together with the marks that stand on its answer."""

    def fits(mark: Mark) -> bool:
        return is_for_same_work(mark, score.basis, score.score)

    def has_claim(mark: Mark) -> bool:
        has_points = mark.score is None or points_of(mark, question) is not None
        return fits(mark) and (has_points or awaits_rubric(mark, question))

    def rank(mark: Mark) -> tuple[bool, ...]:
        return not mark.is_empty, has_claim(mark), not mark.yields_to, bool(mark.comment)

    *others, mark = sorted(standing, key=rank)
    if mark.is_empty:
        return replace(score, mark=mark)
    rivals = [
        other
        for other in others
        if not other.is_empty
        and not (adds_nothing(other, mark) and (fits(other) or other.basis == mark.basis))
    ]
    score = replace(score, mark=mark, rivals=rivals)
    if any(has_claim(rival) and not rival.yields_to for rival in rivals):
        return replace(score, score=None, disputed=True)
    if mark.score is None:
        return replace(score, stale=not fits(mark))
    points = points_of(mark, question) if fits(mark) else None
    awaits = fits(mark) and awaits_rubric(mark, question)
    return replace(score, score=points, stale=points is None, awaits_rubric=awaits)
