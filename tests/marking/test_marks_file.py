import csv

import pytest
from msgspec.structs import replace

from autograder.errors import UserError
from autograder.marking.exchange import import_files
from autograder.marking.marks_file import export_marks
from autograder.records.mark_records import RubricEdit
from autograder.store.opening import open_store
from tests.lms.exports import table
from tests.made_up import RUBRIC, MadeUpClass


@pytest.fixture
def rows(made_up):
    """An exported file's rows: two written answers, then a held submission."""
    made_up.hand_in("007", "=HYPERLINK(1)\nsecond line")
    made_up.hand_in("123456789012345678", "Less variance.")
    made_up.hold("held")
    made_up.hand_in("untouched", "")
    return exported(made_up, "marks.csv")


def exported(made_up, name):
    count = export_marks(made_up.store, made_up.folder.parent / name)
    with (made_up.folder.parent / name).open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file))
    assert count == len(found)
    return found


def bring_back(made_up, rows, encoding="utf-8", **dialect):
    path = made_up.folder.parent / "back.csv"
    path.write_bytes(table([rows[0].keys(), *(row.values() for row in rows)], encoding, **dialect))
    return "\n".join(list(import_files(made_up.store, [path])))


def test_the_file_lists_what_needs_a_person_as_text(rows):
    assert [row["question"] for row in rows] == ["why", "why", "(total)"]
    assert rows[0]["answer"] == "'=HYPERLINK(1)\nsecond line"


def test_partial_files_that_a_spreadsheet_mangled_add_up(made_up, rows):
    first = rows[0] | {"student": "7", "score": "1,5", "comment": "Très bien"}
    assert bring_back(made_up, [first, rows[1]], "cp1252", delimiter=";").startswith(
        "Saved 1 mark "
    )
    second = rows[1] | {"student": "1.23457E+17", "score": "0"}
    bring_back(made_up, [rows[0], second, rows[2] | {"score": "6"}], "utf-16", delimiter="\t")
    totals = [made_up.grade(row["student"]).total for row in rows]
    assert totals == [5.5, 4, 6]
    assert made_up.grade("007").scores["why"].mark.comment == "Très bien"
    assert bring_back(made_up, [first]) == "Saved 0 marks from back.csv."


def test_a_mark_made_since_the_export_is_not_overwritten(made_up, rows):
    made_up.mark("007", "why", 2)
    said = bring_back(made_up, [rows[0] | {"score": "1"}, rows[1] | {"score": "1"}])
    assert "takes one of the marks (1): 007 on why (1 by back; 2 by ?)" in said
    assert [made_up.grade(row["student"]).total for row in rows[:2]] == [None, 5]


def test_an_unedited_row_does_not_undo_a_later_mark(made_up, rows):
    made_up.mark("007", "why", 1, comment="- see\nabove", items=["b2"])
    again = exported(made_up, "again.csv")
    made_up.mark("007", "why", 2)
    assert bring_back(made_up, again) == "Saved 0 marks from back.csv."
    assert made_up.outcome("007") == ("graded", 6)


def test_a_score_for_an_answer_that_changed_is_reported(made_up, rows):
    made_up.hand_in("007", "Another answer.")
    assert "answer or its points changed (1)" in bring_back(made_up, [rows[0] | {"score": "2"}])
    assert made_up.outcome("007") == ("unmarked", None)


def test_a_stale_mark_can_be_replaced(made_up, rows):
    made_up.mark("007", "why", 2)
    made_up.hand_in("007", "Another answer.")
    [row] = [row for row in exported(made_up, "again.csv") if row["student"] == "007"]
    assert row["score"] == ""
    bring_back(made_up, [row | {"score": "1"}])
    assert made_up.outcome("007") == ("graded", 5)


def test_a_comment_without_a_score_is_not_lost_in_silence(made_up, rows):
    assert "score is blank (1): line 2" in bring_back(made_up, [rows[0] | {"comment": "Hm."}])
    assert not made_up.store.mark_history()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"score": "4"}, "from 0 to 3"),
        ({"score": "-1"}, "from 0 to 3"),
        ({"score": "nan"}, "not a number"),
        ({"score": "1", "ref": "ref_1"}, "names no answer"),
        ({"score": "1", "student": "held"}, "whole rows"),
    ],
)
def test_a_bad_row_refuses_the_whole_file(made_up, rows, fault, cause):
    with pytest.raises(UserError, match=f"line 3: .*{cause}"):
        bring_back(made_up, [rows[2] | {"score": "1"}, rows[1] | fault])
    assert not made_up.store.mark_history()


def test_two_scores_for_one_answer_are_refused(made_up, rows):
    with pytest.raises(UserError, match="another mark"):
        bring_back(made_up, [rows[1] | {"score": "1"}, rows[1] | {"score": "2"}])


def test_an_export_does_not_overwrite_unsaved_marks(made_up, rows):
    path = made_up.folder.parent / "marks.csv"
    path.write_bytes(table([rows[0].keys(), (rows[0] | {"score": "1"}).values()]))
    with pytest.raises(UserError, match="not saved"):
        export_marks(made_up.store, path)
    list(import_files(made_up.store, [path]))
    assert exported(made_up, "marks.csv")[0]["score"] == "1"


def test_a_new_comment_keeps_the_rubric_items_whose_points_have_changed(made_up, rows):
    made_up.mark("007", "why", 2, items=["a1"])
    again = exported(made_up, "again.csv")
    made_up.store.add_rubric_edit(RubricEdit("e", "why", replace(RUBRIC[0], points=0.5), RUBRIC[0]))
    bring_back(made_up, [again[0] | {"comment": "Nice."}])
    score = made_up.grade("007").scores["why"]
    assert (score.score, score.mark.comment) == (0.5, "Nice.")


def test_a_student_who_has_left_the_download_does_not_refuse_the_file(made_up, rows):
    made_up.change(run={"students": ["007"]})
    said = bring_back(made_up, [row | {"score": "1"} for row in rows[:2]])
    assert "not in the download (1): line 4, 123456789012345678" in said
    assert made_up.outcome("007") == ("graded", 5)


def test_a_conflict_needs_a_person_until_the_answer_is_marked_again(made_up, rows):
    made_up.mark("007", "why", 2)
    bring_back(made_up, [rows[0] | {"score": "1", "marker": "bo"}])
    assert made_up.outcome("007") == ("disputed", None)
    [row] = [row for row in exported(made_up, "again.csv") if row["student"] == "007"]
    assert row["score"] == ""
    assert row["answer"].startswith("(Disputed: 1 by bo; 2 by ")
    bring_back(made_up, [row | {"score": "1.5"}])
    bring_back(made_up, [rows[0] | {"score": "1", "marker": "bo"}])
    assert made_up.outcome("007") == ("graded", 5.5)
    assert [row[4] for row in made_up.rows("history.csv")[1:]] == ["2", "1", "1.5"]


@pytest.mark.parametrize(
    ("in_copy", "here", "leads_items", "total"),
    [
        (0.5, 2, None, 4.5),
        (0.5, 1, None, 4.5),
        (2, 1, None, 5),
        (2, 1, ["a1"], 5),
        (1, 2, ["a1"], None),
    ],
)
def test_a_copys_items_count_for_what_was_last_decided_of_them(
    made_up, rows, in_copy, here, leads_items, total
):
    """A copy's own edit does not come across, so its score does. The lead's edits apply."""
    with open_store(made_up.folder.with_name("copy"), may_start=True) as store:
        copy = MadeUpClass(store)
        copy.hand_in("007", "=HYPERLINK(1)\nsecond line")
        for one, points in ((copy, in_copy), (made_up, here)):
            if points != RUBRIC[0].points:
                item = replace(RUBRIC[0], points=points)
                one.store.add_rubric_edit(RubricEdit(one.folder.name, "why", item, RUBRIC[0]))
        copy.mark("007", "why", 2, items=["a1"])
        theirs = exported(copy, "theirs.csv")
    if leads_items:
        made_up.mark("007", "why", here, items=leads_items)
    bring_back(made_up, theirs)
    assert made_up.grade("007").total == total
