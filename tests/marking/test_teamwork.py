"""On the page, no mark is hidden, or changed by an action that was meant for another."""

import json

from msgspec.structs import replace
from playwright.sync_api import expect

from autograder.edition import RubricItem
from autograder.marking.notebook_view import WorkViewer
from autograder.marking.views import answers_to
from autograder.records.mark_records import RubricEdit
from autograder.records.work import Contents, Hold
from autograder.scoring.grades import read_grades
from autograder.statuses import Status
from autograder.store.rubrics import with_item_ids
from tests.journeys.steps import run
from tests.made_up import MEAN_LOSS, RIDGE, RUBRIC, WHY
from tests.marking.pages import download, press, ready, saved, visit


def packet_for(made_up, page, marker):
    folder = made_up.folder.with_name(marker)
    run("marks", made_up.folder, "--split", marker, "-o", folder)
    visit(tab := page.context.new_page(), (folder / f"{marker}.html").as_uri())
    return tab, folder


def totals(made_up, *students):
    return [made_up.grade(student).total for student in students]


def test_clearing_an_override_gives_one_student_the_groups_score_again(made_up, start, page):
    for student in ("ana", "bo"):
        made_up.hand_in(student, "", MEAN_LOSS)
    visit(page, start()[1] + "#question=ridge")
    press(page, "s", "2", "Enter", "o", "4", "Tab", *"Appeal", "Enter")
    saved(page)
    made_up.hand_in("late", "", MEAN_LOSS)
    page.reload()
    ready(page)
    assert totals(made_up, "ana", "bo", "late") == [4, 2, 2]
    press(page, "/", *"ana", "Enter", "u")
    expect(page.locator("#size")).to_have_text("3 students")
    made_up.hand_in("later", "", MEAN_LOSS)
    assert totals(made_up, "ana", "bo", "late", "later") == [2, 2, 2, 2]


def test_rival_marks_stand_side_by_side_until_one_is_taken(made_up, start, page, capsys):
    made_up.hand_in("ana", "Hers.")
    made_up.hand_in("di", "Theirs.")
    (bo, bos), (cy, cys) = (packet_for(made_up, page, name) for name in ("bo", "cy"))
    for tab, keys in ((bo, ["2", "c", *"Thin", "Enter"]), (cy, ["f"])):
        if tab.locator("#answer").inner_text().strip() != "Hers.":
            press(tab, "ArrowRight")
        press(tab, *keys)
    made_up.mark("ana", "why", 2, items=["a1"], marker="ann")
    run("marks", made_up.folder, "--import", download(bo, bos), download(cy, cys))
    assert "ana on why (1 by bo; 2 by ann; 3 by cy)" in capsys.readouterr().out
    assert made_up.outcome("ana") == ("disputed", None)
    visit(page, start()[1])
    press(page, "/", *"ana", "Enter")
    expect(page.locator("#left")).to_have_text("2 left to mark, 1 disputed")
    cards = page.locator("#rivals > div")
    expect(cards).to_contain_text(["2 / 3 by ann", "3 / 3 by cy", "1 / 3 by bo"])
    expect(cards.last).to_contain_text("Names varianceComment: Thin")
    press(page, "Shift+Digit3")
    saved(page)
    press(bo, "Enter", "0")
    run("marks", made_up.folder, "--import", download(bo, bos))
    assert "Conflicts" not in capsys.readouterr().out
    assert totals(made_up, "ana", "di") == [5, 4]
    rows = [(row[3], row[4], row[-1]) for row in made_up.rows("history.csv") if row[0] == "ana"]
    assert rows == [("ann", "2", ""), ("bo", "1", ""), ("cy", "3", ""), ("bo", "1", "ann")]


def test_a_rival_is_shown_with_the_answer_that_it_was_for(made_up, start, page, capsys):
    made_up.hand_in("ana", "First try.")
    bo, folder = packet_for(made_up, page, "bo")
    press(bo, "2")
    made_up.hand_in("ana", "Second try.")
    made_up.mark("ana", "why", 3, marker="lead")
    run("marks", made_up.folder, "--import", download(bo, folder))
    assert "not counted, as the answer has changed (1): ana on why" in capsys.readouterr().out
    visit(page, start()[1])
    expect(page.locator("#answer")).to_have_text("Second try.")
    expect(page.locator("#earlier")).to_contain_text("which bo markedFirst try.")
    expect(page.locator("#rivals")).to_contain_text("1 / 3 by bo, for the earlier answer")
    press(page, "k")
    saved(page)
    score = made_up.grade("ana").scores["why"]
    assert (score.score, score.mark.marker, score.mark.taken_by) == (3, "lead", "ann")
    assert not score.rivals


def test_an_import_tells_what_its_rubric_edit_moved(made_up, page, capsys):
    made_up.hand_in("ana", "Hers.")
    made_up.hand_in("di", "Theirs.")
    made_up.mark("di", "why", 2, items=["a1"])
    bo, folder = packet_for(made_up, page, "bo")
    bo.get_by_label("Change item 1").click()
    bo.locator("#item-points").fill("1.5")
    press(bo, "Enter")
    expect(bo.locator("#rubric b").first).to_have_text("+1.5")
    ready(bo)
    run("marks", made_up.folder, "--import", download(bo, folder))
    printed = capsys.readouterr().out
    assert "of why is now worth 1.5" in printed
    assert "'di': why 2 -> 1.5, total 6 -> 5.5" in printed


def test_a_deduction_is_taken_from_whatever_score_there_is(made_up, start, page):
    for item in (RubricItem(-0.5, "Claims zeros", id="c3"), RubricItem(1, "Extra", id="d4")):
        made_up.store.add_rubric_edit(RubricEdit(item.id, "why", item))
    made_up.hand_in("ana")
    visit(page, start()[1])
    for keys, score in (("f3", 2.5), ("3", 3), (["s", "2", "Enter", "3"], 1.5), ("2", 0.5)):
        press(page, *keys)
        saved(page)
        expect(page.locator("#result")).to_have_text(f"{score} / 3")
        assert totals(made_up, "ana") == [4 + score]


def test_an_item_added_by_mistake_is_removed_and_its_marks_are_asked_for(made_up, start, page):
    made_up.change(
        questions=[RIDGE, replace(WHY, rubric=[replace(RUBRIC[0], note="Or *any* sign.")])]
    )
    made_up.store.add_rubric_edit(RubricEdit("e", "why", RubricItem(1, "Oops", id="c3")))
    made_up.hand_in("ana")
    made_up.mark("ana", "why", 3, items=["a1", "c3"], comment="Good.")
    visit(page, start()[1])
    expect(page.locator("#rubric .note em")).to_have_text("any")
    page.get_by_label("Change item 1").click()
    expect(page.locator("#item-remove")).to_be_hidden()
    press(page, "Escape")
    page.get_by_label("Change item 2").click()
    page.locator("#item-remove").click()
    expect(page.locator("#stale")).to_contain_text("item “Oops”")
    expect(page.locator("#rubric > div")).to_have_count(1)
    assert totals(made_up, "ana") == [None]
    ready(page)
    press(page, "k")
    saved(page)
    assert totals(made_up, "ana") == [6]


def test_the_page_asks_once_whether_an_item_was_reworded(made_up, start, page):
    for student, items in (("ana", ["b2"]), ("bo", ["a1", "b2"]), ("cy", ["a1"])):
        made_up.hand_in(student, student)
        made_up.mark(student, "why", 1, items=items)
    rubric = [RUBRIC[0], RubricItem(1, "Speaks of spread"), RubricItem(1, "Names a variable")]
    made_up.change(questions=with_item_ids([RIDGE, replace(WHY, rubric=rubric, points=4)], [WHY]))
    visit(page, start()[1])
    expect(page.locator(".asking")).to_contain_text("“Names variance” (1) reworded? 2 marks wait")
    expect(page.locator(".asking button").first).to_contain_text("Names a variable")
    press(page, "k", "Enter")
    assert totals(made_up, "ana", "bo", "cy") == [None, None, 6]
    page.get_by_text("Yes, as “Speaks of spread”").click()
    expect(page.locator("#left")).to_have_text("Nothing left to mark")
    assert totals(made_up, "ana", "bo", "cy") == [5, 7, 6]
    assert "Speaks of spread" in made_up.output("feedback/ana.html")
    page.get_by_text("Ask again").click()
    page.get_by_text("No: mark those answers again").click()
    expect(page.locator("#rewordings")).to_contain_text("was removed")
    assert totals(made_up, "ana", "bo", "cy") == [None, None, 6]


def test_a_comment_typed_with_pauses_is_one_row_of_the_history(made_up, start, page):
    made_up.hand_in("ana")
    bo, folder = packet_for(made_up, page, "bo")
    visit(page, start()[1])
    for tab, state in ((bo, "unsent"), (page, "saved")):
        press(tab, "c")
        for word in ("One", " more", " word."):
            tab.keyboard.type(word)
            expect(tab.locator("#saving")).to_have_attribute("data-state", state)
        press(tab, "Enter")
    file = download(bo, folder)
    assert len(json.loads(file.read_bytes())["marks"]) == 1
    run("marks", made_up.folder, "--import", file)
    rows = [(row[3], row[6]) for row in made_up.rows("history.csv")[1:]]
    assert rows == [("ann", "One more word."), ("bo", "One more word.")]


def test_the_keyboard_scrolls_and_the_next_answer_starts_at_the_top(made_up, start, page):
    rubric = [RubricItem(0.1, f"Item {number}", id=f"{number:02}") for number in range(30)]
    made_up.change(questions=[RIDGE, replace(WHY, rubric=rubric)])
    for student in ("ana", "bo"):
        made_up.hand_in(student, f"Start.\n\n{f'{student} writes on. ' * 200}\n\nEnd.")
    visit(page, start()[1])
    end = page.locator("#answer[data-ready=true] p").last
    expect(end).not_to_be_in_viewport()
    press(page, "ArrowDown", "Space", *["PageDown"] * 3)
    expect(end).to_be_in_viewport()
    page.locator("#next").click()
    expect(page.locator("#result")).to_be_in_viewport()


def test_answers_held_for_unread_files_are_marked_one_by_one(made_up):
    held = replace(MEAN_LOSS, hold=Hold(Status.UNREAD_FILE, "Another file may define it."))
    for student in ("ana", "bo"):
        contents = Contents([made_up.work("a.ipynb", "", held)], unused={f"{student}.rar": "?"})
        made_up.hand_in(student, contents=contents)
    graded = read_grades(made_up.store)
    assert len({answer.key for answer in answers_to(graded, RIDGE)}) == 2
    shown = WorkViewer(made_up.store, graded).everything("ana")
    assert "not shown here: 1 .rar file." in shown.pieces[-1]
