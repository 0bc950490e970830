import csv

import pytest
from msgspec.structs import replace

from autograder.edition import Handout
from autograder.records.grade_records import Grade
from autograder.records.runs import LastRun, SavedFile, Settings
from autograder.records.work import Submission
from autograder.scoring.roster_grades import check_settings, with_roster
from autograder.statuses import Status
from tests.lms import exports

HANDOUT = Handout("e1", "course", "ridge", "Ridge regression", [], [])


class Course:
    """A class whose work has been graded, each out of 10."""

    def __init__(self):
        self.lms, self.settings, self.submissions, self.grades = "plain", Settings(), {}, {}

    def hand_in(self, student, name="", credit=1.0, hold=None, **fields):
        self.add(Submission(student, name, ["hw.ipynb"], "d", key=student, **fields), credit, hold)

    def add(self, one, credit=1.0, hold=None):
        points, status = (None, hold.status) if hold else (round(8 * credit, 2), Status.GRADED)
        self.submissions[one.student] = one
        self.grades[one.student] = Grade(one.student, one.name, status, "", {}, 10, points, points)

    def set(self, lms=None, **settings):
        """Bytes become a file."""
        files = {k: SavedFile(f"{k}.csv", v) for k, v in settings.items() if isinstance(v, bytes)}
        merged = replace(self.settings, **settings | files)
        check_settings(merged, HANDOUT)
        self.settings, self.lms = merged, lms or self.lms

    @property
    def result(self):
        submissions = {
            student: replace(one, guessed=one.guessed or self.lms == "plain")
            for student, one in self.submissions.items()
        }
        grades, run = list(self.grades.values()), LastRun(self.lms)
        return with_roster(grades, submissions, self.settings, HANDOUT, run, {})

    def grade(self, student):
        [found] = [one for one in self.result.grades if one.student == student]
        return found

    def outcome(self, student):
        return self.grade(student).status, self.grade(student).total

    def told(self):
        """All that the TA is told."""
        result = self.result
        problems = [f"{one.student}: {one.what} {one.next_step}" for one in result.problems]
        return "\n".join([*result.notices, *problems, *(one.reason for one in result.grades)])

    def rows(self):
        return list(csv.reader(self.result.upload.decode("utf-8-sig").splitlines()))

    def filled(self):
        return exports.filled(self.result.upload)


@pytest.fixture
def course():
    return Course()
