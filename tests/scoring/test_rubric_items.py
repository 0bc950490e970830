"""Which rubric item is which, and which of several marks counts."""

import itertools

import pytest
from msgspec.structs import replace

from autograder.edition import RubricItem
from autograder.records.mark_records import RubricEdit
from autograder.scoring.grades import read_grades
from autograder.store.rubrics import with_item_ids
from tests.made_up import EDITION, RIDGE, RUBRIC, WHY

FIRST, SECOND = RUBRIC
EXAMPLE, OTHER = RubricItem(2, "Gives an example"), RubricItem(1, "Concludes")


def set_rubric(made_up, *rubric, history=()):
    """As a regrade does after the instructor's edit. Gives the items with their ids."""
    edited = replace(WHY, rubric=list(rubric), points=sum(item.points for item in rubric))
    earlier = made_up.store.edition().questions
    made_up.change(questions=with_item_ids([RIDGE, edited], earlier, history))
    return made_up.store.edition().questions[1].rubric


def decide(made_up, item, kind, successor=""):
    made_up.store.add_rubric_edit(RubricEdit("e", "why", item, kind=kind, successor=successor))


def score(made_up):
    return made_up.grade("a").scores["why"].score


@pytest.fixture
def marked(made_up):
    """The item that a's mark has."""
    example, _ = set_rubric(made_up, EXAMPLE, OTHER)
    made_up.hand_in("a")
    made_up.mark("a", "why", 2, items=[example.id])
    return example


@pytest.mark.parametrize("text", ["Gives an equation", "Gives an example.", "Names a sparrow"])
def test_a_mark_never_follows_likeness_or_equal_points(made_up, marked, text):
    set_rubric(made_up, RubricItem(2, text), OTHER)
    assert made_up.outcome("a") == ("unmarked", None)
    assert "reworded" in made_up.grade("a").reason
    assert text not in made_up.output("feedback/a.html")


def test_the_answer_to_the_question_holds_until_it_is_taken_back(made_up, marked):
    new = [RubricItem(3, "Has an illustration"), RubricItem(2, "Gives an equation"), OTHER]
    illustration, _, _ = set_rubric(made_up, *new)
    decide(made_up, marked, "reword", illustration.id)
    set_rubric(made_up, *new[::-1])
    assert made_up.grade("a").scores["why"].mark.items == [illustration.id]
    assert score(made_up) == 3
    decide(made_up, marked, "reopen")
    assert made_up.grade("a").scores["why"].awaits_rubric
    decide(made_up, marked, "remove")
    assert score(made_up) is None
    assert not made_up.grade("a").scores["why"].awaits_rubric


def test_a_rewording_that_is_undone_in_the_course_asks_nothing_again(made_up, marked):
    new, _ = set_rubric(made_up, RubricItem(2, "Has an illustration"), OTHER)
    decide(made_up, marked, "reword", new.id)
    made_up.hand_in("b")
    made_up.mark("b", "why", 2, items=[new.id])
    set_rubric(made_up, EXAMPLE, OTHER)
    assert [made_up.grade(who).total for who in "ab"] == [6, 6]


def test_an_authors_id_carries_marks_through_any_words(made_up, marked):
    set_rubric(made_up, replace(EXAMPLE, id="example"), OTHER)
    set_rubric(made_up, OTHER, RubricItem(4, "Has an illustration", id="example"))
    assert score(made_up) == 4


def test_an_id_counts_though_it_was_given_in_an_edition_that_the_folder_skipped(made_up, marked):
    skipped = replace(EDITION, questions=[replace(WHY, rubric=[replace(EXAMPLE, id="example")])])
    set_rubric(made_up, RubricItem(2, "Other words", id="example"), OTHER, history=[skipped])
    assert score(made_up) == 2


def test_a_markers_points_outlast_a_rewording(made_up, marked):
    made_up.store.add_rubric_edit(RubricEdit("p", "why", replace(marked, points=1.5), marked))
    new, _ = set_rubric(made_up, RubricItem(2, "Has an illustration"), OTHER)
    decide(made_up, marked, "reword", new.id)
    assert score(made_up) == 1.5


def test_an_item_that_a_marker_added_and_the_course_adopts_is_one_item(made_up):
    sketch = RubricItem(0.5, "Has a sketch", id="5e")
    made_up.store.add_rubric_edit(RubricEdit("e", "why", sketch))
    made_up.hand_in("a")
    made_up.mark("a", "why", 0.5, items=[sketch.id])
    set_rubric(made_up, FIRST, SECOND, RubricItem(1, "Has a sketch"))
    assert len(read_grades(made_up.store).questions[1].rubric) == 3
    assert score(made_up) == 1


@pytest.mark.parametrize(
    ("marks", "total"),
    [
        ([{"score": 2, "items": ["a1"]}, {"score": 1.5, "items": ["a1"]}], 6),
        ([{"score": 2}, {"score": 2, "comment": "Good."}, {"score": None}], 6),
        ([{"score": 2}, {"score": 1}], None),
        ([{"score": 2, "comment": "Good."}, {"score": 2, "comment": "Thin."}], None),
        ([{"score": 2}, {"score": 2}, {"score": 3}], None),
    ],
)
def test_marks_given_unseen_of_each_other_come_to_the_same_in_any_order(made_up, marks, total):
    for number, order in enumerate(itertools.permutations(marks)):
        made_up.hand_in(who := f"s{number}")
        made_up.store.add_marks([made_up.new_mark(who, "why", **fields) for fields in order])
        assert made_up.outcome(who) == ("graded" if total else "disputed", total)


@pytest.mark.parametrize(("again", "outcome"), [(1, ("graded", 6)), (3, ("disputed", None))])
def test_only_a_new_opinion_reopens_a_settled_dispute(made_up, again, outcome):
    made_up.hand_in("a")
    leads, theirs = made_up.new_mark("a", "why", 2), made_up.new_mark("a", "why", 1)
    made_up.store.add_marks([leads, theirs])
    made_up.mark("a", "why", 2)
    made_up.store.add_marks([replace(theirs, score=again, id="ff", replaces=[theirs.id])])
    assert made_up.outcome("a") == outcome
