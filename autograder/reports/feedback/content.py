"""What a student is told. The page and the notebook are drawn from this record alone."""

import functools

from msgspec import Struct

from autograder.edition import Edition, Question
from autograder.records.grade_records import Grade, Score
from autograder.reports.prompts import shown_prompt
from autograder.scoring.coded_totals import about_the_total
from autograder.scoring.grades import ClassGrades
from autograder.scoring.mark_rules import add_up
from autograder.similarity.fingerprints import DOCSTRING
from autograder.statuses import Status
from autograder.wording import number, plural, signed

NO_HINT = "The rubric looks for something more here. Ask your marker what."
OVERRULED = "A marker read your code and set this score."


class Asked(Struct, frozen=True):
    """A question as a student's own handout put it."""

    prompt: str
    starter: str
    docstring: str  # of the starter, which is where an exercise says what it must do


class RubricLine(Struct, frozen=True):
    """All that a student sees of a rubric item. Its note for markers never gets this far."""

    points: str  # such as +1, or 0/1 if missed; empty where the item does not explain the score
    text: str


class QuestionFeedback(Struct, frozen=True):
    name: str
    title: str
    written: bool
    verdict: str  # right, partly, wrong or waiting, or unmarked for an optional written one
    points: str
    prompt: str
    starter: str  # the handout's cell, if the answer no longer has its docstring
    answer: str
    diagnosis: str
    is_markdown: bool  # the diagnosis is Markdown with formulas, and not plain text
    earned: list[RubricLine]
    missed: list[RubricLine]
    comment: str
    rule: str  # what gave the points, unless the diagnosis or the rubric says it


class Feedback(Struct, frozen=True):
    title: str
    name: str
    headline: str
    lines: list[str]
    comment: str
    parts: list[QuestionFeedback]


def verdict_of(score: Score) -> str:
    if score.score is None:
        return "waiting"
    optional_and_wrong = not score.possible and not (score.result and score.result.credit == 1)
    if score.score >= score.possible and not optional_and_wrong:
        return "right"
    return "partly" if score.score > 0 else "wrong"


def message_of(score: Score) -> str:
    """The checks' message, unless a marker's score says otherwise."""
    if _is_overruled(score):
        return OVERRULED
    return score.result.message if score.result else ""


def _is_overruled(score: Score) -> bool:
    """Whether a marker found right what the checks found wrong, or the other way round."""
    result = score.result
    if result is None or result.hold or not score.is_marked:
        return False
    return (result.credit == 1) != (verdict_of(score) == "right")


def class_feedback(graded: ClassGrades) -> dict[str, Feedback]:
    """By student."""
    asked_in = functools.cache(functools.partial(_asked_in, graded.edition))
    found = {}
    for grade in graded.present:
        work = graded.works.get(grade.student)
        asked = asked_in(tuple(work.editions if work else ()))
        found[grade.student] = _feedback(graded, grade, asked)
    return found


def _feedback(graded: ClassGrades, grade: Grade, asked: dict[str, Asked]) -> Feedback:
    total = grade.whole.counted_mark if grade.whole else None
    settled = total is not None and total.score is not None
    questions = graded.questions if grade.student in graded.works else []
    parts = [_part(one, asked[one.name], grade.scores[one.name], settled) for one in questions]
    headline, lines = _outcome(grade)
    if settled:
        hold = None if questions else graded.students[grade.student].contents.hold
        cause = f" It could not be graded as usual. {hold.status.cause}" if hold else ""
        lines.insert(0, f"A marker looked at your submission as a whole and set its score.{cause}")
    lines += _left_out(graded) + about_the_total(graded.edition.coded_total)
    name, comment = grade.name or grade.student, total.comment if total else ""
    return Feedback(graded.edition.title, name, headline, lines, comment, parts)


def _asked_in(edition: Edition, fitting: tuple[str, ...]) -> dict[str, Asked]:
    """By question, for a notebook that fits the editions with these ids."""
    handouts = [edition, *(one for one in edition.history if one.id in fitting)]
    prompts = {
        question.name: shown_prompt(one, question) for one in handouts for question in one.questions
    }
    starters = {c.question: c.source for one in handouts for c in one.cells if c.role == "answer"}
    asked = {}
    for name, prompt in prompts.items():
        docstring = DOCSTRING.search(starter := starters.get(name, ""))
        asked[name] = Asked(prompt, starter, docstring[0] if docstring else "")
    return asked


def _left_out(graded: ClassGrades) -> list[str]:
    """Why the total is out of fewer points than the handout said."""
    settings, asked = graded.settings, [one for one in graded.edition.questions if one.points]
    lines = [
        f"“{one.title}” was withdrawn for the whole class, so it is not in anyone's total."
        for one in asked
        if one.name in settings.void
    ]
    if settings.coded_only and any(one.written for one in asked):
        lines.append("The written questions are not part of this score.")
    return lines


def _out_of(score: float, possible: float) -> str:
    return f"{number(score)} / {number(possible)}"


def _outcome(grade: Grade) -> tuple[str, list[str]]:
    if grade.total is not None:
        return _out_of(grade.total, grade.possible), _lateness(grade)
    if grade.status not in (Status.UNMARKED, Status.DISPUTED):
        waiting = "A person will look at your submission. This is not a zero."
        return "No score yet", [waiting, f"The cause: {grade.status.cause}"]
    scored = [score for score in grade.scores.values() if score.score is not None]
    possible = sum(score.possible for score in scored)
    waiting = f"A marker has still to read {plural(len(grade.scores) - len(scored), 'answer')}"
    left = sum(score.possible for score in grade.scores.values()) - possible
    lines = [f"{waiting}, worth {plural(left, 'point')}."]
    if grade.status == Status.DISPUTED:
        lines = ["The markers have still to agree on a score. The total follows once they do."]
    earned = sum(score.score or 0.0 for score in scored)
    headline = f"{_out_of(earned, possible)} so far" if possible else "Not marked yet"
    return headline, lines + _lateness(grade)


def _lateness(grade: Grade) -> list[str]:
    if not grade.penalty:
        return []
    late = f"{plural(grade.days_late, 'day')} late" if grade.days_late else "late"
    share = f"{number(grade.penalty * 100)}%"
    if grade.raw is None:
        return [f"Your work came in {late}, so {share} will be taken off."]
    raw = _out_of(grade.raw, grade.possible)
    return [f"Your work earned {raw}. It came in {late}, so {share} was taken off."]


def _part(question: Question, asked: Asked, score: Score, settled: bool) -> QuestionFeedback:
    mark, result, verdict = score.counted_mark, score.result, verdict_of(score)
    shown = "–" if score.score is None else number(score.score)
    lost = verdict in ("partly", "wrong") and bool(question.points)
    ticked = [item for item in question.rubric if mark and item.id in mark.items]
    diagnosis = (result.markdown or result.message) if result and not _is_overruled(score) else ""
    return QuestionFeedback(
        name=question.name,
        title=question.title,
        written=question.written,
        verdict="unmarked" if question.written and not question.points else verdict,
        points=f"{shown} / {number(score.possible)}" if score.possible else "optional",
        prompt=asked.prompt,
        starter=asked.starter if lost and asked.docstring not in (score.answer or "") else "",
        answer=(score.answer or "").strip("\n"),
        diagnosis=diagnosis,
        is_markdown=bool(result and result.markdown),
        earned=[RubricLine(signed(item.points), item.text) for item in ticked],
        missed=_missed(question, score) if lost else [],
        comment=mark.comment if mark else "",
        rule=_rule(question, score, settled),
    )


def _missed(question: Question, score: Score) -> list[RubricLine]:
    """A missed item's own words would give the answer away, so only its hint is shown."""
    mark = score.counted_mark
    items = mark.items if mark else []
    if (mark and mark.base) or (score.score and not items):
        return []  # a typed score does not say which items were missed
    rest = [item for item in question.rubric if item.id not in items and item.points > 0]
    ticked = [item.points for item in question.rubric if item.id in items and item.points > 0]
    if add_up([*ticked, *(item.points for item in rest)]) == question.points:
        return [RubricLine(f"0/{number(item.points)}", item.hint or NO_HINT) for item in rest]
    return [RubricLine("", item.hint) for item in rest if item.hint]


def _rule(question: Question, score: Score, settled: bool) -> str:
    if score.score is None:
        if settled:
            return "Not scored separately."
        if score.disputed:
            return "Two markers read this, and have still to agree on its score."
        if question.written and score.answer is None:
            return "No answer is in its cell, so a marker will look through what you handed in."
        return "A marker has still to look at this."
    if score.is_marked:
        return _written_rule(question, score) if question.written else _coded_rule(score)
    if question.written and score.answer == "":
        return "You left this question unanswered."
    if question.written and not question.points:
        return "This question carries no points, and is not marked."
    return ""


def _coded_rule(score: Score) -> str:
    if score.result and score.result.hold:
        return "The checks could not score this answer, so a marker read it and set the score."
    if _is_overruled(score):
        return OVERRULED
    return "A marker set this score, in place of that of the checks."


def _written_rule(question: Question, score: Score) -> str:
    mark = score.counted_mark
    if mark is None or not mark.items:
        return "A marker read your answer and scored it as a whole."
    summed = add_up([mark.base, *(one.points for one in question.rubric if one.id in mark.items)])
    if mark.base:
        rule = f"A marker gave {plural(mark.base, 'point')}, and then the items above."
    else:
        rule = "Your score is the sum of the items that you were given."
    if summed != score.score:
        return f"{rule} It is kept between 0 and {number(question.points)}."
    return rule
