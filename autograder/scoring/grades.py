"""The grades of a class, worked out afresh from its store."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from autograder.edition import Edition, Question
from autograder.errors import UserError
from autograder.records.grade_records import Grade, Problem, Score
from autograder.records.lms_records import Differing, Offered, TimedWork, UploadHold
from autograder.records.mark_records import WHOLE, Mark, MarkedOn
from autograder.records.runs import LastRun, Settings
from autograder.records.work import Student, Work
from autograder.scoring.coded_totals import about_the_total
from autograder.scoring.own_results import class_results
from autograder.scoring.roster_grades import with_roster
from autograder.scoring.scores import Scorer, work_that_counts
from autograder.scoring.unpassed_cases import grouped_by_cases, held_if_nobody_passes
from autograder.store.database import Store
from autograder.store.rubrics import with_edits
from autograder.wording import label, notice


@dataclass(frozen=True, slots=True)
class ClassGrades:
    """An absent student has a grade, with empty scores, but is not among `students`."""

    edition: Edition
    settings: Settings
    run: LastRun
    scorer: Scorer
    students: dict[str, Student]
    works: dict[str, Work]  # the notebook that counts, for those who have one; without its cells
    grades: list[Grade]
    notices: list[str]  # sentences for the TA
    problems: list[Problem]
    upload: bytes | None
    upload_hold: UploadHold | None
    is_export_old: bool  # the folder has had a newer export of the gradebook
    differing: list[Differing]
    about_upload: list[str]  # the notices that say what it holds
    uploaded: dict[str, float]  # by student, the value in upload.csv
    offered: dict[str, Offered]  # what the store should remember of upload.csv
    timed_work: dict[str, TimedWork]  # what it should remember of the times of handing in
    row_keys: dict[str, list[str]]  # by student, their rows in the roster; several for a group
    departed: set[str]  # known to the folder, and not in the last download

    @property
    def questions(self) -> list[Question]:
        """Those that count, with the markers' edits to their rubrics."""
        return self.scorer.questions

    @property
    def present(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.student in self.students]


def scores_of(grade: Grade) -> Iterator[tuple[str, Score]]:
    """Each question's score, and then that of the submission as a whole."""
    yield from grade.scores.items()
    if grade.whole:
        yield WHOLE, grade.whole


def read_grades(store: Store) -> ClassGrades:
    with store.transaction():
        edition, settings, run = store.edition(), store.settings(), store.last_run()
        if edition is None:
            raise UserError(f"{store.folder} holds no grades yet. Run `autograder grade` again.")
        stored, choices, edits = store.students(), store.choices(), store.rubric_edits()
        questions = [
            with_edits(question, edits)
            for question in edition.questions
            if question.name not in settings.void and not (question.written and settings.coded_only)
        ]
        results = held_if_nobody_passes(class_results(store.results(), run), run.checks)
        marks = store.mark_history()
        results = grouped_by_cases(results, marks)
        scorer = Scorer(questions, results, run.checks, marks, edition.coded_total)
        offered, posted = store.offered(), store.all_posted()
        exports, timed = store.upload_written().exports, store.timed_work()
    students = {who: stored[who] for who in run.students}
    found = {who: work_that_counts(one, choices.get(who), edition) for who, one in students.items()}
    grades = [scorer.grade(one, found[who]) for who, one in students.items()]
    submissions = {who: one.submission for who, one in students.items()}
    outcome = with_roster(
        grades, submissions, settings, edition, run, offered, posted, exports, timed
    )
    blank = {q.name: Score(None, q.points, None, MarkedOn("", q.points)) for q in questions}
    grades = [
        grade if grade.whole else replace(grade, scores=blank, possible=scorer.whole.points)
        for grade in outcome.grades
    ]
    works = {who: work for who, work in found.items() if isinstance(work, Work)}
    notices = run.notices + _about_stale_marks(grades) + _about_new_items(grades) + outcome.notices
    notices += about_the_total(edition.coded_total) + _about_orphans(marks, stored)
    return ClassGrades(
        edition=edition,
        settings=settings,
        run=run,
        scorer=scorer,
        students=students,
        works=works,
        grades=grades,
        notices=notices + notice("Taken out of everyone's total by --void", settings.void),
        problems=outcome.problems,
        upload=outcome.upload,
        upload_hold=outcome.upload_hold,
        is_export_old=outcome.is_export_old,
        differing=outcome.differing,
        about_upload=outcome.about_upload,
        uploaded=outcome.uploaded,
        offered=outcome.offered,
        timed_work=outcome.timed_work,
        row_keys=outcome.row_keys,
        departed=stored.keys() - students.keys(),
    )


def _about_stale_marks(grades: list[Grade]) -> list[str]:
    stale = [
        f"{label(grade.student, grade.name)} on {', '.join(names)}"
        for grade in grades
        if (names := [name or "the total" for name, score in scores_of(grade) if score.stale])
    ]
    lead = "Marks that no longer count, as the answer, points or rubric changed"
    return notice(lead, stale, "Look again with `autograder review`.")


def _about_orphans(marks: list[Mark], known: dict[str, Student]) -> list[str]:
    ids = {mark.student for mark in marks if mark.student and not mark.group} - known.keys()
    lead = "Marks that do not count, as the folder has no work under these ids"
    return notice(lead, sorted(ids), "Grade the download that they were given on.")


def _about_new_items(grades: list[Grade]) -> list[str]:
    counts = Counter(
        n for grade in grades for n, score in grade.scores.items() if score.predates_rubric
    )
    lead = "Marks that still count, but were given before the rubric gained an item"
    items = [f"{count} on {name}" for name, count in counts.items()]
    return notice(lead, items, "`autograder review` offers them to look at again.")
