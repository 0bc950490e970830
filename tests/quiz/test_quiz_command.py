"""`autograder quiz` on the toy course: its seeds, rosters, papers, key and banks."""

import html
import re
import shutil
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest

from autograder.building.editions import make_edition
from autograder.building.keys.recording import record_keys
from autograder.building.source.course import Course
from autograder.files import read_tree, write_tree
from autograder.site.site_settings import MARK
from tests import toy
from tests.browser import browser, page  # noqa: F401
from tests.lms import exports
from tests.quiz.toy_quiz import IMPORTS, QUESTIONS, add_quiz, key_rows, make_quiz

PAPERS = 120


@pytest.fixture
def course(course):
    return add_quiz(course)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    course = add_quiz(shutil.copytree(toy.TOY, folder / "course"))
    return make_quiz(course, folder / "out", "--papers", PAPERS)


def numbers(markup):
    text = re.sub(r"<[^>]*>", "", markup).replace("−", "-")
    return [float(one) for one in re.findall(r"-?\d+(?:\.\d+)?", text)]


def printed_questions(folder):
    """For each paper, the markup of each question's stem and options."""
    papers = (folder / "papers.html").read_text("utf-8").split("<article")[1:]
    return [
        [(stem, re.findall(r"</b> (.*)</li>", options)) for stem, options in found]
        for found in (re.findall(r"(?s)</small></div>(.*?)<ol(.*?)</ol>", one) for one in papers)
    ]


def test_the_key_gives_the_letter_of_the_printed_answer(made):
    rows = [row for row in key_rows(made) if row["question"] == "1"]
    assert list(rows[0]) == ["paper", "question", "answer", "points"]
    for row, [(stem, options), *_] in zip(rows, printed_questions(made), strict=True):
        t, a, b = numbers(stem)
        is_right = [numbers(one) == [pytest.approx(a + t * (b - a))] for one in options]
        assert is_right == [letter == row["answer"] for letter in "ABCD"]
        assert row["points"] == "2"
    assert min(Counter(row["answer"] for row in rows).values()) > PAPERS / 8


def test_neighbours_never_share_a_variant(made):
    stems = [[stem for stem, _ in paper] for paper in printed_questions(made)]
    assert len(set(map(tuple, stems))) == PAPERS
    for one, other in zip(stems, stems[1:], strict=False):
        assert not set(one) & set(other)


def test_the_key_names_the_slip_behind_each_wrong_letter(made, page):  # noqa: F811
    page.goto((made / "key.html").as_uri())
    slips = page.locator("ol").first.locator("b").all_inner_texts()
    cells = page.locator("tbody td:first-of-type small").all_inner_texts()
    seen = 0
    for cell, [(stem, options), *_] in zip(cells, printed_questions(made), strict=True):
        t, a, b = numbers(stem)
        for letter, *slip in cell.split():
            if slips[int("".join(slip)) - 1] == "move returned":
                assert numbers(options["ABCD".index(letter)]) == [pytest.approx(t * (b - a))]
                seen += 1
    assert seen > 10
    assert "<b>enough</b> for w* or w*?" in page.inner_text("body")


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_paper_prints_on_whole_sheets_of_its_own(course, tmp_path, page, size):  # noqa: F811
    long = QUESTIONS.replace("the value?", "the value? " * 150).replace("=3,", "=50,")
    page.goto((make_quiz(add_quiz(course, long), tmp_path, "--papers", 3) / "papers.html").as_uri())
    pages = page.locator(".paper").evaluate_all("all => all.map(one => one.children.length)")
    assert len(pages) == 3 and all(count % 2 == 0 for count in pages)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == sum(pages)
    assert page.locator(".question").count() == 9 and page.locator("math").count() > 12


def test_the_same_seeds_give_the_same_files_and_either_seed_changes_them(course, tmp_path):
    first, again = (read_tree(make_quiz(course, tmp_path / name)) for name in "ab")
    assert first == again
    assert read_tree(make_quiz(course, tmp_path / "c", "--seed", 2))["key.csv"] != first["key.csv"]
    (course / "course.yml").write_text("seed: another\n")
    assert read_tree(make_quiz(course, tmp_path / "d"))["key.csv"] != first["key.csv"]


def test_a_course_with_the_public_seed_gets_a_secret_one(course, tmp_path, capsys):
    (course / "course.yml").write_text(f"seed: {Course.find().seed()}\n")
    first = read_tree(make_quiz(course, tmp_path / "a"))
    assert read_tree(make_quiz(course, tmp_path / "a")) == first
    assert read_tree(make_quiz(course, tmp_path / "b"))["key.csv"] != first["key.csv"]
    secret = first["seed.txt"].decode().strip()
    assert read_tree(make_quiz(course, tmp_path / "c", "--seed", secret)) == first
    assert "guesses" not in capsys.readouterr().out
    make_quiz(course, tmp_path / "d", "--seed", 1)
    assert "a student who guesses --seed 1" in capsys.readouterr().out


def test_more_papers_leave_the_first_ones_as_they_were(course, tmp_path, made):
    few = printed_questions(make_quiz(course, tmp_path, "--papers", 7))
    assert few == printed_questions(made)[:7]


def test_an_earlier_key_is_never_lost(course, tmp_path):
    first = read_tree(make_quiz(course, tmp_path / "out"))
    make_quiz(course, tmp_path / "out", "--seed", "resit")
    [earlier] = (tmp_path / "out" / "earlier").iterdir()
    kept = ("papers.html", "key.html", "key.csv", "seed.txt")
    assert read_tree(earlier) == {name: first[name] for name in kept}


@pytest.mark.parametrize("minutes", [1, 3, 4, 6, 60])
def test_a_timed_paper_fits_and_its_code_gives_no_other_question_away(course, tmp_path, minutes):
    for seed in range(3):
        folder = make_quiz(course, tmp_path, "--papers", 1, "--minutes", minutes, "--seed", seed)
        page_text = (folder / "papers.html").read_text("utf-8")
        taken = [float(one) for one in re.findall(r"--minutes: (\d+)", page_text)]
        assert 0 < sum(taken) <= minutes
        assert "def blend" not in page_text or len(taken) == 1


def test_an_untimed_paper_shows_code_only_if_that_gives_nothing_away(course, tmp_path, made):
    assert len(printed_questions(made)[0]) == 3
    assert "def blend" not in (made / "papers.html").read_text("utf-8")
    alone = make_quiz(add_quiz(course, QUESTIONS[QUESTIONS.index("slip =") :]), tmp_path)
    assert "def blend" in (alone / "papers.html").read_text("utf-8")


@pytest.mark.parametrize(
    "export",
    [
        exports.canvas_export,
        exports.moodle_export,
        exports.blackboard_export,
        exports.brightspace_export,
        exports.plain_roster,
    ],
)
def test_a_roster_is_any_gradebook(course, tmp_path, export):
    (tmp_path / "class.csv").write_bytes(export())
    folder = make_quiz(course, tmp_path / "out", "--roster", tmp_path / "class.csv")
    assert len({row["paper"] for row in key_rows(folder)}) == len(exports.CLASS)
    assert "Núñez" in (folder / "papers.html").read_text("utf-8")


def test_a_repeated_roster_row_gets_one_paper_and_namesakes_two(course, tmp_path, capsys):
    (tmp_path / "class.csv").write_text("name;id\nAnn;007\nBo;\nAnn;007\nBo;\nCy;9\nDi;9\n")
    folder = make_quiz(course, tmp_path / "out", "--roster", tmp_path / "class.csv")
    papers = [row["paper"] for row in key_rows(folder) if row["question"] == "1"]
    assert papers == ["007", "Bo@3", "Bo@5", "9@6", "9@7"]
    said = capsys.readouterr().out
    assert "lines 2 and 4 both have 007. They count as one" in said and said.count("as two") == 2


def test_a_corrected_key_fits_the_papers_that_were_sat(course, tmp_path, capsys):
    wrong = QUESTIONS.replace("0.1)[0], blend(a, b, 0.2)", "0.2)[0], blend(a, b, 0.1)")
    out = make_quiz(add_quiz(course, wrong), tmp_path / "out")
    papers, old = (out / "papers.html").read_text("utf-8"), key_rows(out)
    new = key_rows(make_quiz(add_quiz(course), out))
    assert (out / "papers.html").read_text("utf-8") == papers
    assert {one["question"] for one in new if one not in old} == {"3"}
    codes = re.findall(r"<b>(\w+)</b> · (\w+)<br>", (out / "key.html").read_text("utf-8"))
    assert codes and all(f"Paper {paper} · code {code}" in papers for paper, code in codes)
    assert "The papers are the same, but their key has changed" in capsys.readouterr().out


@pytest.mark.parametrize("inside", ["", "downloads/quiz"])
def test_no_key_goes_into_a_site(course, tmp_path, inside):
    write_tree(tmp_path / "site", {MARK: b""})
    with pytest.raises(SystemExit, match="would be published"):
        make_quiz(course, tmp_path / "site" / inside)
    assert [one.name for one in (tmp_path / "site").iterdir()] == [MARK]


def test_a_students_name_stays_text(course, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n=1+1,<i>Ann</i>\n")
    folder = make_quiz(course, tmp_path / "out", "--roster", tmp_path / "class.csv")
    assert key_rows(folder)[0]["paper"] == "'=1+1"
    assert all(b"<i>Ann" not in content for content in read_tree(folder).values())


def test_moodle_gets_categories_of_variants_with_feedback(made):
    bank = ElementTree.parse(made / "moodle.xml")
    assert [one.text for one in bank.findall("*/category/text")] == [
        f"top/Quiz: {toy.assignment().lesson.title}/blend - {name}"
        for name in ("on the way", "how far", "further")
    ]
    questions = bank.findall("question[@type='multichoice']")
    assert len(questions) == 60
    for question in questions[:20]:
        t, a, b = numbers(question.findtext("questiontext/text"))
        [right] = question.findall("answer[@fraction='100']")
        assert numbers(right.findtext("text")) == [pytest.approx(a + t * (b - a))]
        assert all(one.findtext("feedback/text") for one in question.findall("answer"))


def test_canvas_gets_groups_of_variants_with_feedback(made):
    with zipfile.ZipFile(made / "canvas.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    [text] = [one for one in files.values() if "<questestinterop" in one]
    assert "imsmanifest.xml" in files
    groups = ElementTree.fromstring(text).findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [20, 20, 20]

    def values(element):
        formulas = re.findall(r'content="(.*?)"', element.findtext(".//{*}mattext"))
        return [float(one) for one in formulas]

    for item in groups[0].findall("{*}item"):
        t, a, b = values(item)
        right = item.findtext(".//{*}respcondition[{*}setvar]//{*}varequal")
        label = item.find(f".//{{*}}response_label[@ident='{right}']")
        assert values(label) == [pytest.approx(a + t * (b - a))]
        assert len(item.findall("{*}itemfeedback")) == 4
    assert "&lt;b&gt;enough&lt;/b&gt; for w* or w*?" in html.unescape(text)


def test_a_quiz_is_no_part_of_an_edition(course):
    def edition_and_fingerprint():
        assignment = toy.assignment.__wrapped__("lines", course)
        edition = make_edition(assignment, record_keys(assignment))
        return edition.id, assignment.course.fingerprint()

    before = edition_and_fingerprint()
    (course / "lines" / "quiz.py").write_text(IMPORTS + "raise SystemExit")
    assert edition_and_fingerprint() == before


def test_what_cannot_be_done_is_said(course, tmp_path):
    with pytest.raises(SystemExit, match="at most 5000 papers"):
        make_quiz(course, tmp_path / "out", "--papers", 5001)
    with pytest.raises(SystemExit, match="shortest question takes 2 minutes"):
        make_quiz(
            add_quiz(course, QUESTIONS.replace("=1)", "=2)")), tmp_path / "out", "--minutes", 1
        )
    with pytest.raises(SystemExit, match="no quiz question"):
        make_quiz(add_quiz(course, ""), tmp_path / "out")
    assert not (tmp_path / "out").exists()
