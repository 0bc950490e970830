import json

import pytest
from msgspec.structs import replace

from autograder.edition import Question, RubricItem
from autograder.records.mark_records import RubricEdit
from autograder.records.results import Result
from autograder.records.runs import SavedFile
from autograder.records.work import Hold
from autograder.scoring.grades import read_grades
from autograder.statuses import Status
from autograder.store.rubrics import with_item_ids
from tests.lms.exports import plain_roster
from tests.made_up import MEAN_LOSS, RIDGE, RIGHT, RUBRIC, WHY

FIRST, SECOND = RUBRIC


@pytest.mark.parametrize(("credit", "total"), [(1, 4), (0, 0), (1 / 3, 1.33), (0.9999, 3.99)])
def test_credit_becomes_points_and_a_wrong_answer_never_rounds_up_to_all(made_up, credit, total):
    made_up.hand_in("a", "", replace(RIGHT, credit=credit))
    assert made_up.outcome("a") == ("graded", total)


@pytest.mark.parametrize("why", ["Less variance.", None])
def test_a_written_answer_waits_for_its_mark(made_up, why):
    made_up.hand_in("a", why)
    assert made_up.outcome("a") == ("unmarked", None)
    made_up.mark("a", "why", 1.5)
    assert made_up.outcome("a") == ("graded", 5.5)


def test_coded_only_leaves_written_questions_out(made_up):
    made_up.hand_in("a")
    made_up.change(coded_only=True)
    assert made_up.grade("a").possible == 4
    assert made_up.rows("grades.csv") == [
        ["student", "status", "total", "ridge"],
        ["a", "graded", "4", "4"],
    ]


def test_an_optional_question_holds_nobody(made_up):
    made_up.hand_in("a", result=replace(RIGHT, hold=Hold(Status.MISSING_MODULE, "Needs jax.")))
    made_up.change(questions=[replace(RIDGE, points=0), WHY, Question("more", "More", 0, True)])
    made_up.mark("a", "why", 3)
    assert made_up.outcome("a") == ("graded", 3)


def test_a_result_that_is_out_of_date_is_pending_not_zero(made_up):
    made_up.hand_in("a", "")
    made_up.change(run={"checks": {"ridge": "newer"}})
    assert made_up.outcome("a") == ("pending", None)


def test_a_held_result_holds_the_student_until_it_is_overridden(made_up):
    made_up.hand_in("a", "", replace(RIGHT, hold=Hold(Status.MISSING_MODULE, "Needs jax.")))
    made_up.mark("a", "ridge", None, comment="A bare comment settles nothing.")
    assert made_up.outcome("a") == ("missing_module", None)
    made_up.mark("a", "ridge", 3)
    assert made_up.outcome("a") == ("graded", 3)


def test_held_work_is_settled_by_a_total_for_that_submission_only(made_up):
    made_up.hold("a")
    assert made_up.rows("grades.csv")[1] == ["a", "damaged", "", "", ""]
    made_up.mark("a", "", 6)
    assert made_up.outcome("a") == ("graded", 6)
    made_up.hand_in("a", "", digest="d2")
    assert made_up.outcome("a") == ("stale", None)
    assert "a on the total" in made_up.notices()
    made_up.mark("a", "", None)
    assert made_up.outcome("a") == ("graded", 4)


def test_a_mark_survives_new_spacing_but_not_new_words(made_up):
    made_up.hand_in("a", "Less variance.")
    made_up.mark("a", "why", 2, comment="Good.")
    made_up.hand_in("a", "Less\n  variance. ", digest="d2")
    assert made_up.outcome("a") == ("graded", 6)
    for why in ("More variance.", ""):
        made_up.hand_in("a", why)
        assert made_up.outcome("a") == ("unmarked", None)
    assert "a on why" in made_up.notices()
    assert "Good." not in made_up.output("results.json")


def test_an_override_of_code_that_changed_goes_to_a_person(made_up):
    made_up.hand_in("a", "", replace(MEAN_LOSS, code="if x:\n  y\n  z"))
    made_up.mark("a", "ridge", 2)
    made_up.hand_in("a", "", replace(MEAN_LOSS, code="if x:\n  y\nz"))
    assert made_up.outcome("a") == ("stale", None)


@pytest.mark.parametrize(("override", "outcome"), [(1, ("stale", None)), (4, ("graded", 4))])
def test_a_mended_check_outdates_only_an_override_that_gives_less(made_up, override, outcome):
    made_up.hand_in("a", "", MEAN_LOSS)
    made_up.mark("a", "ridge", override)
    work = made_up.grade("a").scores["ridge"].basis.work
    made_up.store.put_results(work, {"ridge": replace(MEAN_LOSS, credit=1)}, {"ridge": "now"})
    assert made_up.outcome("a") == outcome


@pytest.mark.parametrize(
    ("rubric", "by_item", "typed"),
    [
        ([SECOND, FIRST], 2, 2),
        ([RubricItem(2, "Wholly new words"), RubricItem(1, "Here too")], None, 2),
        ([RubricItem(1, "Names the variance"), RubricItem(2, FIRST.text + " a lot")], None, 2),
        ([RubricItem(1, "New"), FIRST, SECOND], 2, 2),
        ([replace(FIRST, points=4), SECOND], 4, None),
        ([RubricItem(3, "All in one")], None, 2),
        ([SECOND], None, None),
    ],
)
def test_marks_follow_a_rubric_or_stop_counting(made_up, rubric, by_item, typed):
    for student, items in (("a", [FIRST.id]), ("b", [])):
        made_up.hand_in(student)
        made_up.mark(student, "why", 2, items=items)
    edited = replace(WHY, rubric=rubric, points=sum(item.points for item in rubric))
    made_up.change(questions=with_item_ids([RIDGE, edited], [WHY]))
    assert [made_up.grade(one).scores["why"].score for one in "ab"] == [by_item, typed]


def test_a_total_out_of_the_coded_points_is_not_taken_for_one_out_of_all(made_up):
    made_up.hold("a")
    made_up.change(coded_only=True)
    made_up.mark("a", "", 4)
    made_up.change(coded_only=False)
    assert made_up.outcome("a") == ("stale", None)


def test_results_json_keeps_the_contract_and_has_the_comment(made_up):
    made_up.hand_in("a", result=Result(0.5, "mean", "Said."))
    made_up.mark("a", "ridge", None, comment="Close.", reason="staff only")
    [student] = json.loads(made_up.output("results.json"))
    assert (student["student"], student["status"]) == ("a", "unmarked")
    ridge = {"score": 2, "possible": 4, "mistake": "mean", "message": "Said.", "comment": "Close."}
    assert student["questions"]["ridge"] == ridge
    assert student["questions"]["why"]["score"] is None
    assert "staff only" not in made_up.output("results.json")


def test_the_history_has_every_mark_with_its_marker(made_up):
    made_up.hand_in("a")
    made_up.mark("a", "why", 1, items=[SECOND.id], marker="ann")
    made_up.mark("a", "why", 3, marker="bo", comment="=On appeal")
    assert [row[3:7] for row in made_up.rows("history.csv")[1:]] == [
        ["ann", "1", "Names variance", ""],
        ["bo", "3", "", "'=On appeal"],
    ]


@pytest.mark.parametrize("student", ["=1+1", "+x", "-x", "@x", " =x", "\tx"])
def test_a_name_like_a_formula_stays_text(made_up, student):
    made_up.hand_in(student)
    assert made_up.rows("grades.csv")[1][0] == "'" + student


def test_an_upload_does_not_outlive_its_gradebook(made_up):
    made_up.change(gradebook=SavedFile("roster.csv", plain_roster()))
    assert made_up.output("upload.csv")
    made_up.change(gradebook=None)
    made_up.output("grades.csv")
    assert not (made_up.folder / "upload.csv").exists()


def test_the_instructors_later_edit_wins_over_a_markers(made_up):
    made_up.hand_in("a")
    made_up.mark("a", "why", 2, items=[FIRST.id])
    made_up.store.add_rubric_edit(
        RubricEdit("e", "why", replace(FIRST, points=1, hint="Hm."), FIRST)
    )
    assert made_up.outcome("a") == ("graded", 5)
    made_up.change(
        questions=[RIDGE, replace(WHY, points=5, rubric=[replace(FIRST, points=4), SECOND])]
    )
    assert made_up.outcome("a") == ("graded", 8)
    assert read_grades(made_up.store).questions[1].rubric[0].hint == "Hm."
    made_up.change(questions=[RIDGE, replace(WHY, points=1, rubric=[SECOND])])
    assert made_up.outcome("a") == ("unmarked", None)
