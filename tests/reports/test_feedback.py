import json

from msgspec.structs import replace

from autograder.edition import RubricItem
from autograder.records.results import Result
from autograder.records.work import Hold
from autograder.reports.feedback.content import class_feedback
from autograder.reports.feedback.feedback_notebook import feedback_notebook, feedback_sections
from autograder.reports.feedback.feedback_pdf import lines_of, markdown_as_pdf
from autograder.reports.filenames import page_names
from autograder.reports.publish import publish
from autograder.statuses import Status
from tests import toy
from tests.made_up import MEAN_LOSS, RIDGE, RIGHT, RUBRIC, WHY


def page_of(made_up, student):
    return made_up.output(f"feedback/{student}.html")


def test_a_pdf_has_the_name_and_draws_formulas_and_bold_text(made_up):
    typed = r"**Bold** $\eta\alpha$ costs \$2, and $\nosuch$" + "\n\n```\na < w[0] * $x$\n```"
    made_up.hand_in("ana", typed, MEAN_LOSS, name="Ana Made-Up")
    made_up.mark("ana", "why", 2, items=["a1"])
    sections = feedback_sections(class_feedback(publish(made_up.store))["ana"])
    lines = [line for section in sections for line in lines_of(section)]
    pieces = [piece for line in lines for piece in line]
    text = "\n".join("".join(piece.text for piece in line) for line in lines)
    for shown in ("For Ana Made-Up", "a < w[0] * $x$", "• +2 Says that", r"$2, and \nosuch"):
        assert shown in text
    assert not any(markup in text for markup in ("**", "```", "#"))
    assert {piece.text for piece in pieces if piece.is_formula} == {r"$\eta\alpha$", r"$\alpha$"}
    assert "Bold" in [piece.text for piece in pieces if piece.is_bold]
    assert markdown_as_pdf(sections).startswith(b"%PDF")


def test_a_page_tells_the_student_what_is_theirs_and_no_more(made_up):
    made_up.hand_in("ana", "Smaller *weights*.", MEAN_LOSS)
    made_up.mark("ana", "why", 2, items=["a1"], comment="Say more.")
    made_up.mark("ana", "ridge", 1, reason="STAFF-ONLY")
    page = page_of(made_up, "ana")
    for told in ("3 / 7", "def ridge(): mean", "<code>mean</code>", "<em>weights", "Say more."):
        assert told in page
    for told in ("shrinks the weights", "Why does it help?", "0/1</b>", "Think of many samples."):
        assert told in page
    for kept in ("SECRET-MODEL", "STAFF-ONLY", "Names variance"):
        assert kept not in page


def test_before_marking_a_page_gives_the_score_so_far(made_up):
    made_up.hand_in("ana")
    page = page_of(made_up, "ana")
    assert "4 / 4 so far" in page
    assert "1 answer, worth 3 points" in page


def test_a_stale_mark_is_not_shown(made_up):
    made_up.hand_in("ana", "First thoughts.")
    made_up.mark("ana", "why", 2, items=["a1"], comment="Old comment")
    assert "Old comment" in page_of(made_up, "ana")
    made_up.hand_in("ana", "Second thoughts.")
    page = page_of(made_up, "ana")
    assert "Old comment" not in page
    assert "shrinks the weights" not in page


def test_a_held_student_hears_that_a_person_will_look_and_then_the_outcome(made_up):
    made_up.hold("ana")
    made_up.hand_in(
        "bo", result=replace(RIGHT, credit=0, hold=Hold(Status.MISSING_MODULE, "STAFF-ONLY"))
    )
    for page in (page_of(made_up, "ana"), page_of(made_up, "bo")):
        assert "A person will look" in page
        assert "STAFF-ONLY" not in page
    assert "cut short or corrupt" in page_of(made_up, "ana")
    assert "module that is not installed" in page_of(made_up, "bo")
    made_up.mark("ana", "", 5, comment="Read from your PDF.")
    assert "5 / 7" in page_of(made_up, "ana")
    assert "Read from your PDF." in page_of(made_up, "ana")
    assert "cut short or corrupt" in page_of(made_up, "ana")


def test_an_override_to_full_marks_is_not_contradicted(made_up):
    made_up.hand_in("ana", result=MEAN_LOSS)
    made_up.mark("ana", "ridge", 4, reason="The check is too strict.")
    made_up.mark("ana", "why", 1.125)
    for output in (page_of(made_up, "ana"), made_up.output("results.json")):
        assert "not right yet" not in output
        assert "1.125" in output
        assert "5.125" in output


def test_a_late_policy_rewrites_only_the_late_pages(made_up):
    made_up.hand_in("ana", "", submitted="2026-10-03T10:00:00+00:00")
    made_up.hand_in("bo", "", submitted="2026-10-01T10:00:00+00:00")
    publish(made_up.store)
    punctual = made_up.folder / "feedback" / "bo.html"
    punctual.write_bytes(punctual.read_bytes().replace(b"Feedback for", b"Untouched"))
    made_up.change(due="2026-10-01T12:00:00+00:00", penalty_percent=3.75)
    page = page_of(made_up, "ana")
    assert "3.7 / 7" in page
    assert "earned 4 / 7. It came in 2 days late, so 7.5% was taken off" in page
    assert b"Untouched" in punctual.read_bytes()


def test_pages_are_repaired_and_only_our_own_are_removed(made_up):
    for student in ("ana", "bo", "cy"):
        made_up.hand_in(student)
    publish(made_up.store)
    folder = made_up.folder / "feedback"
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    (folder / "ana.html").unlink()
    (folder / "bo.html").write_bytes(before["bo.html"][:500])
    (folder / "notes.html").write_bytes(b"mine")
    made_up.change(run={"students": ["ana", "bo"]})
    publish(made_up.store)
    del before["cy.html"]
    assert {p.name: p.read_bytes() for p in folder.iterdir()} == before | {"notes.html": b"mine"}


def test_file_names_are_safe_and_distinct_whatever_the_key(tmp_path):
    odd = ["../up", "a/b", "a\\b", "a_b", "Bob", "bob", "é", "e\u0301", "CON", "nul.x", ".", ""]
    names = page_names([*odd, "x" * 300, "字" * 300, "a\nb", "José García", "40117"])
    assert (names["José García"], names["40117"]) == ("José García.html", "40117.html")
    assert all("~" in names[key] for key in odd if key != "a_b")
    for name in names.values():
        (tmp_path / name.casefold()).touch(exist_ok=False)
    assert len(list(tmp_path.iterdir())) == len(names)


def notebook_of(made_up, student):
    feedback = class_feedback(publish(made_up.store))[student]
    return "\n".join(cell["source"] for cell in json.loads(feedback_notebook(feedback))["cells"])


def test_a_note_for_markers_reaches_no_output(made_up):
    rubric = [replace(item, note="STAFF-ONLY") for item in RUBRIC]
    made_up.change(questions=[RIDGE, replace(WHY, rubric=rubric)])
    made_up.hand_in("ana")
    made_up.mark("ana", "why", 2, items=["a1"])
    for told in (page_of(made_up, "ana"), notebook_of(made_up, "ana")):
        assert "shrinks the weights" in told
        assert "sum of the items" in told
        assert "STAFF-ONLY" not in told


def test_a_wrong_choice_stands_alone_with_its_formulas_drawn(made_up):
    choice = replace(RIDGE, prompt="Which grows?\n\n- **(a)** $\\alpha$\n- **(b)** The bias")
    made_up.change(questions=[choice, WHY])
    told = "You chose (a) $\\alpha$"
    made_up.hand_in("ana", result=Result(0, "chose_a", told, 'ridge = "a"', markdown=told))
    made_up.mark("ana", "why", 1, comment="Think of $\\lambda$. <script>")
    page = page_of(made_up, "ana")
    for shown in ("Which grows?", "The bias", "You chose (a) <math", "λ", "&lt;script"):
        assert shown in page
    for raw in ("\\alpha", "\\lambda"):
        assert raw not in page
    assert "Think of $\\lambda$. &lt;script>" in notebook_of(made_up, "ana")


def test_a_held_answer_keeps_its_reason_once_it_is_scored(made_up):
    hold = Hold(Status.MISSING_MODULE, "STAFF-ONLY")
    made_up.hand_in("ana", result=Result(0, None, "ridge needs jax.", "code", hold=hold))
    made_up.mark("ana", "ridge", 3)
    assert "ridge needs jax." in made_up.output("results.json")
    assert "ridge needs jax." in page_of(made_up, "ana")
    assert "a marker read it and set the score" in page_of(made_up, "ana")


def test_only_a_mark_made_of_items_lists_hints(made_up):
    rubric = [*RUBRIC, RubricItem(-0.5, "Has no units", id="c3")]
    made_up.change(questions=[RIDGE, replace(WHY, rubric=rubric)])
    made_up.hand_in("ana")
    for mark, rule, has_hint in (
        ({"score": 2}, "scored it as a whole", False),
        ({"score": 1.5, "base": 2, "items": ["c3"]}, "A marker gave 2 points", False),
        ({"score": 1.5, "items": ["a1", "c3"]}, "sum of the items", True),
        ({"score": 0, "items": ["c3"]}, "kept between 0 and 3", True),
    ):
        made_up.mark("ana", "why", **mark)
        assert rule in page_of(made_up, "ana")
        assert ("Think of many samples." in page_of(made_up, "ana")) == has_hint


def test_a_disputed_mark_is_not_shown_and_a_void_question_is_explained(made_up):
    made_up.hand_in("ana")
    marks = [made_up.new_mark("ana", "why", score, comment="UNSETTLED") for score in (1, 2)]
    made_up.store.add_marks(marks)
    page = page_of(made_up, "ana")
    assert "4 / 4 so far" in page
    assert "still to agree" in page
    assert "UNSETTLED" not in page
    made_up.change(void=["why"])
    assert "“Why it helps” was withdrawn for the whole class" in page_of(made_up, "ana")


def test_a_wrong_answer_that_lost_its_docstring_is_shown_what_was_asked(grade):
    grade({"ana.ipynb": toy.solved(), "bo.ipynb": toy.solved(blend=toy.SWAPPED)})
    right, wrong = (
        (grade.out / f"feedback/{who}.html").read_text("utf-8") for who in ("ana", "bo")
    )
    assert "The cell that you were given" not in right
    for told in ("The cell that you were given", "&#34;&#34;&#34;", "points, because"):
        assert told in wrong
