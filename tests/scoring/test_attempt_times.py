"""Moodle's download and its worksheet are fetched apart, so either may be out of date."""

from dataclasses import replace

import pytest

from autograder.records.runs import SavedFile
from autograder.records.work import Replacement
from autograder.reports.attention import attention_for
from autograder.reports.upload_file import update_upload
from tests.lms.exports import CLASS, canvas_export, moodle_export

MARTA = str(CLASS[0].number)
ON_TIME, ALSO_ON_TIME = "Thursday, 1 October 2026, 9:00 AM", "Thursday, 1 October 2026, 9:00 PM"
LATE = "Friday, 2 October 2026, 9:00 AM"


@pytest.fixture
def grade_with(made_up):
    made_up.change(run={"lms": "moodle"}, coded_only=True)
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25)

    def grade(files, time, status="", **settings):
        made_up.hand_in(MARTA, files, name=CLASS[0].name)
        worksheet = moodle_export([replace(CLASS[0], modified=time, status=status)])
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


def typed(time):
    return SavedFile("times.csv", f"student,submitted\n{MARTA},{time}\n".encode())


def test_a_time_that_the_ta_types_settles_it(grade_with):
    assert grade_with("first", LATE, extensions=typed("2026-10-01 09:00")) == ("graded", 4)


def test_a_typed_time_does_not_pass_to_a_later_attempt(grade_with):
    for time in ("2026-10-01 08:00", "2026-10-01 09:00"):
        assert grade_with("first", ON_TIME, extensions=typed(time)) == ("graded", 4)
    assert grade_with("second", ALSO_ON_TIME) == ("graded", 4)
    for _ in range(2):
        assert grade_with("third", LATE) == ("unclear_time", None)
    assert grade_with("third", LATE, extensions=None) == ("graded", 3)
    assert grade_with("third", LATE, extensions=typed("2026-10-01 10:00")) == ("graded", 4)


@pytest.mark.parametrize(("is_flagged", "outcome"), [(True, "unclear_time"), (False, "graded")])
def test_nor_does_it_where_the_lms_gives_only_a_flag(made_up, is_flagged, outcome):
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25, coded_only=True)
    made_up.change(extensions=typed("2026-10-01 09:00"))
    made_up.hand_in(MARTA, "first")
    update_upload(made_up.store)
    made_up.hand_in(MARTA, "second", flagged_late=is_flagged)
    assert made_up.outcome(MARTA)[0] == outcome


def test_work_that_is_newer_than_the_worksheet_is_not_taken_to_be_on_time(grade_with):
    status = "No submission - Assignment is overdue by: 1 day"
    assert grade_with("first", "-", status) == ("unclear_time", None)
    assert grade_with("first", "-", status, penalty_percent=0) == ("graded", 4)


@pytest.mark.parametrize(
    ("status", "time", "outcome"),
    [
        ("Submitted for grading - 9 hours late - ", LATE, "not_downloaded"),
        ("No submission", "-", "absent"),
        ("Draft (not submitted)", LATE, "absent"),
    ],
)
def test_work_that_is_newer_than_the_download_is_no_absence(made_up, status, time, outcome):
    made_up.change(run={"lms": "moodle"})
    made_up.hand_in(MARTA, name=CLASS[0].name)
    worksheet = moodle_export([CLASS[0], replace(CLASS[1], modified=time, status=status)])
    made_up.change(gradebook=SavedFile("worksheet.csv", worksheet))
    assert made_up.outcome(str(CLASS[1].number)) == (outcome, None)
    graded = update_upload(made_up.store)
    assert ("Handed in nothing" in "\n".join(graded.notices)) == (outcome == "absent")
    assert (str(CLASS[1].number) in attention_for(graded).blocking) == (outcome != "absent")


def test_a_typed_time_does_not_pass_to_a_groups_attempt_under_another_members_id(made_up):
    jose = str(CLASS[1].number)
    export = SavedFile("class.csv", canvas_export(CLASS[:2]))
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25, coded_only=True)
    made_up.change(gradebook=export, extensions=typed("2026-10-02 09:00"))
    for student, outcome in ((MARTA, ("graded", 3)), (jose, ("unclear_time", None))):
        made_up.hand_in(student, f"from {student}", flagged_late=True)
        made_up.change(run={"lms": "canvas", "students": [student]})
        made_up.change(matches={student: f"{MARTA},{jose}"})
        update_upload(made_up.store)
        assert made_up.outcome(student) == outcome


def test_a_file_that_stands_in_for_one_in_the_worksheet_has_its_time(made_up):
    worksheet = SavedFile("worksheet.csv", moodle_export([replace(CLASS[0], modified=LATE)]))
    made_up.change(run={"lms": "moodle"}, gradebook=worksheet, coded_only=True)
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25)
    for sent in ({"guessed": True, "replacement": Replacement("mail.ipynb", "1", "")}, {}):
        made_up.hand_in(MARTA, name=CLASS[0].name, **sent)
        update_upload(made_up.store)
        assert made_up.outcome(MARTA) == ("graded", 3)


@pytest.mark.parametrize(("time", "status"), [(ON_TIME, "unclear_replacement"), (LATE, "graded")])
def test_only_a_new_attempt_displaces_a_replacement_unasked(made_up, time, status):
    def outcome(modified, **about):
        worksheet = moodle_export([replace(CLASS[0], modified=modified)])
        made_up.change(run={"lms": "moodle"}, gradebook=SavedFile("worksheet.csv", worksheet))
        made_up.hand_in(MARTA, name=CLASS[0].name, **about)
        update_upload(made_up.store)
        return made_up.outcome(MARTA)[0]

    made_up.change(coded_only=True)
    sent = Replacement("mail.ipynb", "1", given_for="")
    assert outcome(ON_TIME, guessed=True, replacement=sent) == "graded"
    for _ in range(2):
        assert outcome(time, replacement=Replacement("mail.ipynb", "1", "", counts=False)) == status
    assert outcome(time) == "graded"


def test_a_corrected_match_is_no_new_attempt(made_up):
    rows = [replace(CLASS[0], modified=ON_TIME), replace(CLASS[1], modified=LATE)]
    made_up.change(run={"lms": "moodle"}, gradebook=SavedFile("w.csv", moodle_export(rows)))
    made_up.change(due="2026-10-01 23:59 UTC", penalty_percent=25, coded_only=True)
    made_up.hand_in(MARTA, name=CLASS[0].name)
    for matches, total in (({MARTA: str(CLASS[1].number)}, 3), ({}, 4)):
        made_up.change(matches=matches)
        update_upload(made_up.store)
        assert made_up.outcome(MARTA) == ("graded", total)
