"""The page works a few things out for itself. One table holds it and Python to the same answers."""

import json
from pathlib import Path

import pytest
from msgspec import to_builtins

from autograder.edition import Question, RubricItem
from autograder.files import PACKAGE
from autograder.marking.views import Answer
from autograder.records.grade_records import Score
from autograder.records.mark_records import Mark, MarkedOn
from autograder.scoring.mark_rules import points_of

TABLE = json.loads(Path(__file__).with_name("shared_rules.json").read_bytes())
RUBRIC = [RubricItem(points, name, id=name) for name, points in TABLE["rubric"].items()]
QUESTION = Question("q", "Q", 3, True, rubric=RUBRIC)
TODAY = MarkedOn("answer", 3, rubric=list(TABLE["rubric"]))


def cases(rule):
    return pytest.mark.parametrize("case", TABLE[rule], ids=lambda case: case["why"])


def mark_of(case):
    basis = MarkedOn("answer", case.get("possible", 3), rubric=case.get("saw", TODAY.rubric))
    items, base = case.get("items", []), case.get("base", 0)
    return Mark("ana", "q", basis, case["score"], items, comment="Hm.", base=base)


@pytest.fixture(scope="module")
def in_javascript(browser):
    page = browser.new_page()
    page.add_script_tag(path=PACKAGE / "marking/page/marks.js")
    return lambda name, *values: page.evaluate(f"all => {name}(...all)", to_builtins(list(values)))


@cases("points")
def test_what_a_mark_is_worth(case, in_javascript):
    assert points_of(mark_of(case), QUESTION) == case["points"]
    assert in_javascript("pointsOf", mark_of(case), QUESTION) == case["points"]


@cases("predates")
def test_whether_a_mark_predates_the_rubric(case, in_javascript):
    assert Score(1, 3, "", TODAY, mark=mark_of(case)).predates_rubric == case["predates"]
    assert in_javascript("predatesRubric", mark_of(case), QUESTION) == case["predates"]


@cases("open")
def test_whether_an_answer_waits_for_a_marker(case, in_javascript):
    answer = Answer(
        student="ana",
        name="",
        automatic=case["automatic"],
        again=False,
        on_earlier_work=[],
        basis=TODAY,
        mark=mark_of(case) if "score" in case else None,
        stale=case.get("stale", False),
        awaits_rubric=False,
        rivals=[],
        disputed=case.get("disputed", False),
        lineage=[],
    )
    assert answer.is_open == case["open"]
    assert in_javascript("isOpen", answer) == case["open"]
