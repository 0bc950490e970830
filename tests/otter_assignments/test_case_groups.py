"""One mark for all who fail an Otter case that may itself be at fault. The class is made up."""

import pytest
from playwright.sync_api import expect

from autograder.marking.views import answers_to
from autograder.scoring.grades import read_grades
from autograder.store.opening import open_store
from tests import toy
from tests.browser import browser, page  # noqa: F401
from tests.journeys.steps import mark_on_the_page
from tests.marking.pages import press, reviewing, saved, visit
from tests.otter_assignments.by_hand import notebook, ok_test, write_zip
from tools.bench import bike_assignment as bikes

SECRET = "8675309"


def zip_with(folder, hidden):
    test = ok_test("q1", ">>> x > 0\nTrue", hidden=[">>> x < 10**8\nTrue", hidden], points=3)
    return write_zip(folder / "hw.zip", {"q1": test})


def handed_in(**answers):
    return {f"{who}.ipynb": notebook(f"y = {x}", "x = y") for who, x in answers.items()}


def scores(grade, question="q1"):
    return {who: toy.scores(row)[question] for who, row in toy.results(grade.out).items()}


def shown(grade, question="q1"):
    with open_store(grade.out) as store:
        graded = read_grades(store)
    [asked] = [one for one in graded.questions if one.name == question]
    return {one.student: one for one in answers_to(graded, asked)}


@pytest.fixture
def held(grade, tmp_path):
    """A zip with a case that nobody passes. Students a to d fail only that, and e fails two."""
    made = zip_with(tmp_path, f">>> x\n{SECRET}")
    grade(made, handed_in(a=1, b=2, c=3, d=4, e=-1))
    return made


def test_a_groups_mark_reaches_later_students_held_or_not(grade, held, page):  # noqa: F811
    with reviewing(grade.out) as start:
        visit(page, start()[1])
        expect(page.locator("#size")).to_have_text("4 students")
        expect(page.locator("#failures")).to_contain_text(f"test 3 >>> x Expected: {SECRET} Got:")
        press(page, "s", "3", "Enter")
        saved(page)
    grade(held, {"late.ipynb": notebook("x = 2 + 3")} | handed_in(worse=-2))
    marked = dict.fromkeys([*"abcd", "late"], 3)
    assert scores(grade) == marked | {"e": None, "worse": None}

    grade(held, handed_in(passes=SECRET, later=6))
    assert scores(grade) == marked | {"e": 1, "worse": 1, "passes": 3, "later": 3}
    for_students = [*grade.out.glob("feedback/[a-e].html"), grade.out / "results.json"]
    assert len(for_students) == 6
    assert not any(SECRET in file.read_text("utf-8") for file in for_students)

    group, answers = [*marked, "later"], shown(grade)
    assert len({answers[who].key for who in group}) == 1
    mark_on_the_page(grade.out, "q1", *group, score=2.5, id="second")
    grade(held, handed_in(last=7))
    assert scores(grade)["last"] == scores(grade)["a"] == 2.5


def test_a_mark_stands_while_the_same_code_fails_the_same_cases(grade, held):
    mark_on_the_page(grade.out, "q1", *"abcd", score=3)
    grade(held, handed_in(passes=SECRET, a=5, b=-1))
    assert (scores(grade)["a"], scores(grade)["b"]) == (3, None)


def test_a_mark_is_stale_if_other_cases_fail_for_the_same_score(grade, held):
    mark_on_the_page(grade.out, "q1", "e", score=2)
    grade(held, handed_in(e=10**9))
    assert shown(grade)["e"].stale


def test_a_groups_mark_is_not_for_a_mended_case(grade, held, tmp_path):
    mark_on_the_page(grade.out, "q1", *"abcd", score=3)
    grade(zip_with(tmp_path, ">>> x < 5\nTrue"), handed_in(late=6))
    assert scores(grade)["late"] == 2


def test_a_mark_that_was_given_before_the_hold_still_reaches_the_same_code(grade, tmp_path):
    made = zip_with(tmp_path, f">>> x\n{SECRET}")
    grade(made, handed_in(a=1))
    mark_on_the_page(grade.out, "q1", "a", score=3)
    others = {f"{who}.ipynb": notebook(f"x = {ord(who)}") for who in "cde"}
    grade(made, handed_in(b=2) | others)
    assert scores(grade) == {"a": 3, "b": 3} | dict.fromkeys("cde")


def test_a_case_that_the_solution_fails_is_asked_about_once(assigned, grade):
    made = assigned()
    made.master.write_text(made.master.read_text().replace('"text": "241.25"', '"text": "241"'))
    files = {f"{who}.ipynb": made.notebook(why=f"{who} says so.") for who in ("ann", "bo")}
    grade(made.master, files | {"blank.ipynb": made.handout.read_bytes()})
    answers = shown(grade, "q3")
    assert answers["ann"].key == answers["bo"].key != answers["blank"].key
    assert "241.25" in answers["ann"].failures
    mark_on_the_page(grade.out, "q3", "ann", "bo", score=1)
    late = made.notebook(q3=bikes.TASKS["q3"].answer + "  # In other words.")
    grade(made.master, {"late.ipynb": late})
    assert scores(grade, "q3") == {"ann": 1, "bo": 1, "late": 1, "blank": None}
