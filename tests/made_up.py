"""A made-up class, written straight into a store, for what comes after the grading."""

import csv
import secrets

from msgspec.structs import replace

from autograder.edition import Edition, Question, RubricItem
from autograder.records.mark_records import Mark
from autograder.records.results import Result
from autograder.records.runs import LastRun, Settings
from autograder.records.work import Cell, Contents, Hold, Student, Submission, Work
from autograder.reports.publish import publish
from autograder.scoring.grades import read_grades
from autograder.statuses import Status
from autograder.store.database import pack

MODEL_ANSWER = r"SECRET-MODEL: the penalty $\alpha \|w\|^2$ makes large weights costly."
RUBRIC = [
    RubricItem(2, r"Says that $\alpha$ shrinks the weights", "What happens to w?", "a1"),
    RubricItem(1, "Names variance", "Think of many samples.", "b2"),
]
HINT = "Did you use the `mean` of the squared errors?"
RIDGE = Question("ridge", "Ridge", 4, False, "Write `ridge`.")
WHY = Question("why", "Why it helps", 3, True, "Why does it help?", MODEL_ANSWER, RUBRIC)
EDITION = Edition(
    "e1",
    "course",
    "ridge",
    "Ridge regression",
    [],
    [RIDGE, WHY],
    hints={"ridge": {"mean_loss": HINT}},
)

RIGHT = Result(1, None, "ridge: all right.", "def ridge(Phi, y, alpha):\n    return w")
MEAN_LOSS = Result(
    0, "mean_loss", f"ridge: not right yet.\n{HINT}", "def ridge(): mean", "o1", slip="s1"
)
CUT_SHORT = Hold(Status.DAMAGED, "STAFF-ONLY: the file is cut short.")
MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'


class MadeUpClass:
    def __init__(self, store):
        self.store, self.folder = store, store.folder
        store.put_run(LastRun(checks={"ridge": "now"}), EDITION, Settings(), [])

    def change(self, students=(), run=None, questions=None, **settings):
        store = self.store
        edition = replace(store.edition(), questions=questions or store.edition().questions)
        run = replace(store.last_run(), **run or {})
        store.put_run(run, edition, replace(store.settings(), **settings), students)

    def work(self, file, why="Because.", result=RIGHT, **more):
        cells = [
            Cell("markdown", f"My **own** cell: {why}"),
            Cell("code", result.code + result.message),
        ]
        written = why if isinstance(why, dict) else {"why": why}
        work = self.store.put_work(pack(Work(file, written, ["e1"], cells=cells, **more)))
        self.store.put_results(work.digest, {"ridge": result}, {"ridge": "now"})
        return work

    def hand_in(self, student, why="Because.", result=RIGHT, contents=None, **about):
        """Add a student, or replace their submission."""
        about = {"name": "", "files": [f"{student}.ipynb"], "digest": f"{student} {why}"} | about
        about = {"key": student, "guessed": not about["name"]} | about
        contents = contents or Contents([self.work(about["files"][0], why, result)])
        present = list(dict.fromkeys([*self.store.last_run().students, student]))
        self.change([Student(Submission(student, **about), contents)], {"students": present})

    def hold(self, student, hold=CUT_SHORT, **about):
        self.hand_in(student, contents=Contents(hold=hold), **about)

    def grade(self, student):
        return next(one for one in read_grades(self.store).grades if one.student == student)

    def outcome(self, student):
        return self.grade(student).status, self.grade(student).total

    def new_mark(self, student, question, score, **more):
        grade = self.grade(student)
        seen = grade.scores[question] if question else grade.whole
        return Mark(
            student,
            question,
            seen.basis,
            score,
            id=secrets.token_hex(4),
            replaces=seen.lineage,
            **more,
        )

    def mark(self, *what, **more):
        self.store.add_marks([self.new_mark(*what, **more)])

    def notices(self):
        return "\n".join(read_grades(self.store).notices)

    def output(self, name):
        publish(self.store)
        return (self.folder / name).read_text("utf-8-sig")

    def rows(self, name):
        return list(csv.reader(self.output(name).splitlines()))
