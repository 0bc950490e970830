"""Moodle's download and its worksheet are fetched apart, so either may be out of date."""

from dataclasses import replace

import pytest

from autograder.records.runs import SavedFile
from autograder.reports.upload_file import update_upload
from tests.lms.exports import CLASS, moodle_export

MARTA = str(CLASS[0].number)
ON_TIME, ALSO_ON_TIME = "Thursday, 1 October 2026, 9:00 AM", "Thursday, 1 October 2026, 9:00 PM"
LATE = "Friday, 2 October 2026, 9:00 AM"


@pytest.fixture
def grade_with(made_up):
    made_up.change(run={"lms": "moodle"}, coded_only=True)
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25)

    def grade(files, time, **settings):
        made_up.hand_in(MARTA, files, name=CLASS[0].name)
        worksheet = moodle_export([replace(CLASS[0], modified=time)])
        made_up.change(gradebook=SavedFile("worksheet.csv", worksheet), **settings)
        update_upload(made_up.store)
        return made_up.outcome(MARTA)

    assert grade("first", ON_TIME) == ("graded", 4)
    return grade


@pytest.mark.parametrize("half", [("first", LATE), ("second", ON_TIME)])
def test_half_of_a_new_attempt_is_held_until_the_other_half_comes(grade_with, half):
    for _ in range(2):
        assert grade_with(*half) == ("unclear_time", None)
    for _ in range(2):
        assert grade_with("second", LATE) == ("graded", 3)
    assert grade_with("third", LATE) == ("unclear_time", None)


def test_nobody_is_held_if_no_penalty_depends_on_it(grade_with):
    assert grade_with("first", ALSO_ON_TIME) == ("graded", 4)
    assert grade_with("second", ON_TIME, penalty_percent=0) == ("graded", 4)


def test_a_time_that_the_ta_types_settles_it(grade_with):
    typed = SavedFile("times.csv", f"student,submitted\n{MARTA},2026-10-01 09:00\n".encode())
    assert grade_with("first", LATE, extensions=typed) == ("graded", 4)
