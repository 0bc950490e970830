"""Word what the TA should know about a run's editions, and about what the run did."""

from collections import Counter

from autograder.as_shown import judgings
from autograder.building.source.course import SETTINGS_FILE
from autograder.edition import Edition
from autograder.grading.class_edition import Cohort, rewritten_in
from autograder.records.mark_records import Mark
from autograder.records.work import Student
from autograder.wording import notice, plural

COURSE_GONE = (
    "The course is no longer where it was, so the folder's own copy of the checks is used. To take "
    "in later mends, give --course."
)


def about_editions(edition: Edition, cohorts: list[Cohort], students: list[Student]) -> list[str]:
    today, notices = edition.history[-1], []
    if edition.asked != today.asked:
        notices.append(
            f"This class has an earlier edition of {edition.name} than the course's. It is graded "
            "on the questions that it was given."
        )
    behind = [
        (name, judging.code)
        for cohort in cohorts
        for name, judging in judgings(edition, cohort.edition.id).items()
        if judging.is_behind and name not in edition.void
    ]
    ids = {id for one in students for work in one.contents.notebooks for id in work.editions}
    others = [today, *(one for one in edition.history if one.id in ids & set(edition.apart))]
    behind += [pair for one in others for pair in rewritten_in(one, edition).items()]
    return notices + _about_changed_questions(behind)


def _about_changed_questions(behind: list[tuple[str, str]]) -> list[str]:
    names = list(dict.fromkeys(name for name, _ in behind))
    codes = list(dict.fromkeys(code for _, code in behind if code))
    lead = "Changed since the handout, so later keys and rubrics do not reach those who have it"
    advice = (
        f"For any that means the same as before, the instructor can put its code in {SETTINGS_FILE}"
        f", as in `same_meaning: [{', '.join(codes)}]`."
    )
    return notice(lead, names, advice if codes else "")


def about_dropped_marks(stored: Edition | None, edition: Edition, marks: list[Mark]) -> list[str]:
    """Name each marked question that the folder had, and that `edition` lacks."""
    before = {question.name for question in stored.questions} if stored else set()
    gone = before - {question.name for question in edition.questions}
    marked = {mark.place for mark in marks if mark.question in gone and not mark.is_empty}
    counts = Counter(question for _, question in marked)
    return notice(
        "Marked questions that the assignment no longer has",
        [f"{name} ({plural(count, 'mark')})" for name, count in sorted(counts.items())],
        "Their marks do not count. If one was renamed, give it its old name and grade again.",
    )


def about_reuse(ran: set[str], students: list[Student]) -> list[str]:
    """`ran` has the digests of the notebooks that were run."""
    notebooks = [one.contents.notebooks for one in students if one.contents.notebooks]
    count = sum(any(work.digest in ran for work in own) for own in notebooks)
    done = len(notebooks) - count
    return [f"Ran {count}; {done} were already graded."] if done else []
