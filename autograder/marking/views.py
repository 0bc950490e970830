"""What the marking page is given to show, whether from the server or inside a packet."""

from collections import Counter
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from autograder.edition import Question
from autograder.files import digest
from autograder.marking.rewordings import rewordings
from autograder.records.grade_records import Grade, Score
from autograder.records.mark_records import WHOLE, Mark, MarkedOn
from autograder.records.results import Result
from autograder.reports.prompts import shown_prompt
from autograder.reports.prose import prose_html
from autograder.scoring.grades import ClassGrades
from autograder.scoring.mark_rules import group_of, is_for_same_work
from autograder.scoring.scores import automatic_score, share_of
from autograder.scoring.unpassed_cases import is_held_for_a_case
from autograder.wording import words

Json = dict[str, Any]
KINDS = ("submission", "held", "written", "wrong", "lost", "blank", "right")  # in the order shown


class OtherBlank(Struct):
    """Another answer of the same student that is not in its place, and has no mark."""

    question: str
    basis: MarkedOn
    lineage: list[str]


class Answer(Struct, kw_only=True):
    """One student's. The page shows those with one kind, key and mark as a group."""

    student: str
    name: str
    kind: str = ""
    key: str = ""
    title: str = ""
    detail: str = ""
    text: str = ""
    message: str = ""
    failures: str = ""  # what the failed Otter cases ran and got, which the student is not told
    has_more: bool = False  # the student added cells or files that may be part of the answer
    automatic: float | None  # the score without a mark; None where a person must give one
    offered: float | None = None  # the score that one key accepts
    slip: str = ""  # a mark on the whole group is also for whoever makes this slip later
    other_blanks: list[OtherBlank] = []
    again: bool  # worth another look: there is a rival, or a new rubric item
    on_earlier_work: list[str]  # the ids of the marks below that were given on another answer
    # The rest are as in `Score`.
    basis: MarkedOn
    mark: Mark | None
    stale: bool
    awaits_rubric: bool
    rivals: list[Mark]
    disputed: bool
    lineage: list[str]

    @property
    def is_open(self) -> bool:
        has_score = self.automatic is not None or (self.mark and self.mark.score is not None)
        return self.stale or self.disputed or not has_score

    def marks_on_earlier_work(self) -> list[Mark]:
        marks = [self.mark, *self.rivals]
        return [mark for mark in marks if mark and mark.id in self.on_earlier_work]

    def under_alias(self, alias: str) -> "Answer":
        return replace(
            self,
            student=alias,
            name="",
            mark=self.mark and replace(self.mark, student=alias),
            rivals=[replace(rival, student=alias) for rival in self.rivals],
        )


def answers_to(graded: ClassGrades, question: Question) -> list[Answer]:
    if question.name == WHOLE:
        return [
            _submission(graded, one) for one in graded.present if _concerns_a_person(graded, one)
        ]
    answers = [
        _answer(graded, question, grade)
        for grade in graded.present
        if grade.student in graded.works
        and (grade.scores[question.name].result or question.written)
    ]
    return in_order_shown(answers)


def in_order_shown(answers: list[Answer]) -> list[Answer]:
    """The largest groups first. Digests break ties, so that the order gives no names away."""
    sizes = Counter((answer.kind, answer.key) for answer in answers)
    return sorted(
        answers,
        key=lambda a: (KINDS.index(a.kind), -sizes[a.kind, a.key], a.key, a.basis.answer),
    )


def _with_marks(grade: Grade, score: Score, automatic: float | None) -> Answer:
    marks = [mark for mark in [score.mark, *score.rivals] if mark and not mark.is_empty]
    return Answer(
        student=grade.student,
        name=grade.name,
        automatic=automatic,
        again=score.predates_rubric or (bool(score.rivals) and score.counted_mark is not None),
        on_earlier_work=[m.id for m in marks if not is_for_same_work(m, score.basis, None)],
        basis=score.basis,
        mark=score.mark,
        stale=score.stale,
        awaits_rubric=score.awaits_rubric,
        rivals=score.rivals,
        disputed=score.disputed,
        lineage=score.lineage,
    )


def _answer(graded: ClassGrades, question: Question, grade: Grade) -> Answer:
    score = grade.scores[question.name]
    answer = _with_marks(grade, score, automatic_score(question, score.answer, score.result))
    answer.text = score.answer or ""
    if score.result:
        _describe_code(answer, score.result, question)
    else:
        _describe_writing(answer, graded, grade, question)
    if answer.automatic is None and grade.whole and grade.whole.score is not None:
        answer.automatic = 0.0
        answer.detail = "A total was set for this whole submission, so no mark is needed."
    return answer


def _describe_code(answer: Answer, result: Result, question: Question) -> None:
    answer.message, answer.failures = result.message, result.for_markers
    answer.slip = result.slip if not result.hold or is_held_for_a_case(result) else ""
    if result.hold:
        # Where other files must be read, the mark rests on the submission and names no notebook.
        answer.kind = "held"
        answer.key = answer.slip or answer.basis.work or answer.basis.answer
        answer.title, answer.detail = f"Held: {words(result.hold.status)}", result.hold.reason
        answer.offered = share_of(question.points, result.credit) if result.credit else None
    elif result.credit >= 1:
        answer.kind, answer.title = "right", "Right"
    else:
        answer.kind, answer.key = "wrong", group_of(result)
        answer.title = words(result.mistake or "wrong, with no name yet").capitalize()


def _describe_writing(
    answer: Answer, graded: ClassGrades, grade: Grade, question: Question
) -> None:
    """Students share a group only if all that the marker is shown of them is the same."""
    work, contents = graded.works[grade.student], graded.students[grade.student].contents
    text = grade.scores[question.name].answer
    if text == "":
        answer.kind, answer.title = "blank", "Left untouched"
        answer.detail = "These score 0 with no work from you."
        return
    added = work.added_digest if work.added else ""
    answer.has_more = bool(added or contents.own_documents)
    if text is not None:
        answer.kind, answer.title = "written", "Answer"
        answer.key = answer.basis.answer + added
        return
    answer.kind, answer.title, answer.offered = "lost", "No answer in its place", 0.0
    answer.other_blanks = [
        OtherBlank(other.name, score.basis, score.lineage)
        for other in graded.questions
        if other.written and other.name != question.name
        if (score := grade.scores[other.name]).answer is None
        if score.mark is None or score.mark.is_empty
    ]
    # Of a script, and in a folder of an older format, it is not known what was added.
    answer.has_more = answer.has_more and bool(work.saved)
    if answer.has_more:
        answer.key = contents.with_documents(digest(added))
        answer.detail = "Here is all that was added to the handout. Does any of it answer this?"
    else:
        answer.key = graded.students[grade.student].digest_with(work)
        answer.detail = "Look for it in the notebook below."


def _concerns_a_person(graded: ClassGrades, grade: Grade) -> bool:
    settled = grade.whole is not None and grade.whole.mark is not None
    return settled or grade.status.is_held or bool(graded.students[grade.student].contents.hold)


def _submission(graded: ClassGrades, grade: Grade) -> Answer:
    student, whole, held = graded.students[grade.student], grade.whole, grade.status.is_held
    assert whole
    scores = [score.score for score in grade.scores.values()]
    needs_total = held or (grade.total is not None and None in scores)
    cause = student.contents.hold.reason if student.contents.hold else ""
    answer = _with_marks(grade, whole, None if needs_total else sum(filter(None, scores), 0.0))
    answer.kind, answer.key = "submission", grade.student
    answer.title = f"Held: {words(grade.status)}" if held else "Settled"
    answer.detail = grade.reason if held else cause
    answer.text = "\n".join(student.submission.files)
    return answer


def described(graded: ClassGrades, question: Question) -> Json:
    """A question as the page needs it. `added` marks the rubric items that markers may remove."""
    in_course = next((q for q in graded.edition.questions if q.name == question.name), question)
    from_course = {item.id for item in in_course.rubric}
    scores = [grade.scores[question.name] for grade in graded.present if question.retired]
    return {
        "name": question.name,
        "title": question.title,
        "points": question.points,
        "written": question.written,
        "prompt": prose_html(shown_prompt(graded.edition, question)),
        "model": prose_html(question.model_answer),
        "rubric": [
            {"hint": "", "note": ""}
            | to_builtins(item)
            | {
                "html": prose_html(item.text),
                "noteHtml": prose_html(item.note),
                "added": item.id not in from_course,
            }
            for item in question.rubric
        ],
        "retired": [retired.item for retired in question.retired],
        "rewordings": rewordings(question, in_course, scores),
    }


def view_of(graded: ClassGrades, name: str | None) -> Json:
    """A question's page, or with WHOLE that of whole submissions, or else the first with work."""
    ordered = sorted(graded.questions, key=lambda question: not question.written)
    questions = {question.name: question for question in [*ordered, graded.scorer.whole]}
    answers = {key: answers_to(graded, question) for key, question in questions.items()}
    todo = {key: len({(a.kind, a.key) for a in answers[key] if a.is_open}) for key in questions}
    if name not in questions:
        name = min(questions, key=lambda key: not todo[key])
    return {
        "title": graded.edition.title,
        "tabs": [
            {"name": key, "title": question.title, "written": question.written, "todo": todo[key]}
            for key, question in questions.items()
        ],
        "question": described(graded, questions[name]),
        "answers": answers[name],
    }
