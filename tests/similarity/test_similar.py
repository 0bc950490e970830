"""Every class here is made up. The independent answers were written by a model."""

import csv
import json
import random
import shutil
import zipfile
from collections import defaultdict
from itertools import combinations

import pytest
import yaml
from msgspec.structs import asdict
from playwright.sync_api import expect

from autograder.building.handout.cells import lay_out, solution_of
from autograder.edition import Edition
from autograder.files import read_tree, write_tree
from autograder.made_up.sample_class import make_class
from autograder.made_up.sample_copies import plant_rings
from autograder.records.mark_records import NotebookChoice
from autograder.records.work import Contents, Hold
from autograder.similarity.groups import find_similar
from autograder.similarity.passages import Passage, PassageCutter
from autograder.similarity.sources import read_earlier
from autograder.statuses import Status
from tests import toy
from tests.browser import browser, page  # noqa: F401
from tests.made_up import MARKUP
from tools.fresh import ANSWERS

ESSAY = (
    "My grandmother mixed two paints in the barn, and however long she stirred them the colour "
    "never left the range between the tins, which is just what two shares of one whole must do."
)
PLEDGE = (
    "# I pledge on my honour that I have neither given nor received any unauthorised help with "
    "this assignment, and that all the work that I hand in here is entirely and only my own, as "
    "the rules of the department and of the university require of each one of its students."
)
OWN_BLEND = '''def blend(a, b, t):
    """Mine."""
    {0} = np.asarray(a, dtype=float) * (1.0 - t)
    {1} = np.asarray(b, dtype=float) * t
    return np.sum(np.stack([{0}, {1}]), axis=0)'''


def pairs(folder):
    with (folder / "similar.csv").open(encoding="utf-8") as file:
        return {(row["student"], row["other"]): row["evidence"] for row in csv.DictReader(file)}


def honest(count):
    return {f"s{n}": toy.solved(f"n = {n}", why_convex="It is an average.") for n in range(count)}


def as_files(notebooks):
    return {f"{who}.ipynb": content for who, content in notebooks.items()}


class Ungraded:
    """Searches notebooks of a shipped assignment without running them, which is much quicker."""

    def __init__(self, name, folder):
        self.assignment, self.folder = toy.assignment(name, None), folder
        solutions = (solution_of(self.assignment, one) for one in self.assignment.keyed)
        solution = {name: code for one in solutions for name, code in one.items()}
        self.edition = Edition(**asdict(lay_out(self.assignment)), solution=solution)

    def read(self, notebooks):
        shutil.rmtree(self.folder, ignore_errors=True)
        write_tree(self.folder, notebooks)
        return read_earlier(self.folder, self.edition)

    def groups(self, students):
        return find_similar(students, {}, PassageCutter(self.edition).of_solution()).groups


@pytest.mark.parametrize("size", [30, 300])
def test_a_ring_of_any_size_is_the_one_group(size, tmp_path):
    homework = Ungraded("homework", tmp_path / "class")
    notebooks = dict(make_class(homework.assignment, size, seed=size))
    students = homework.read(notebooks)
    assert homework.groups(students) == []
    for copies in range(2, 16):
        planted = dict(notebooks)
        [ring] = plant_rings(planted, [copies], seed=copies)
        changed = homework.read({f"{who}.ipynb": planted[f"{who}.ipynb"] for who in ring})
        [group] = homework.groups(students | changed)
        listed = {(pair.student, pair.other) for pair in group.pairs}
        assert listed == set(combinations(sorted(ring), 2))


def test_independent_right_answers_are_not_listed(tmp_path):
    written, rng = defaultdict(list), random.Random(0)
    for file in ANSWERS.rglob("norms*.yml"):
        for answer in yaml.safe_load(file.read_text("utf-8")):
            if answer["right"]:
                written[answer["exercise"]].append(answer["code"])
    assert len(written) > 5
    norms = Ungraded("norms", tmp_path / "class")
    notebooks = {}
    for number in range(100):
        answers = {name: rng.choice(some) for name, some in written.items()}
        notebooks[f"s{number}"] = json.dumps(toy.notebook(of=norms.assignment, **answers)).encode()
    assert norms.groups(norms.read(as_files(notebooks))) == []
    # With no prose at all, the same class still gives away five notebooks that are one.
    notebooks |= {f"s{number}": notebooks["s0"] for number in range(5)}
    [group] = norms.groups(norms.read(as_files(notebooks)))
    assert group.members == ["s0", "s1", "s2", "s3", "s4"]


def test_each_kind_of_evidence_is_named_and_no_grade_moves(grade):
    added = toy.cell("", id="9f3c2ab7")
    model = lay_out(toy.assignment()).questions[-1].model_answer
    notebooks = honest(8) | {
        "ana": toy.solved(why_convex=ESSAY),
        "bo": toy.solved(why_convex=f"Well. {ESSAY.upper()}"),
        "cy": toy.solved(added, "x = 1"),
        "di": toy.solved(added),
        "ed": toy.solved('student_id = "E 17"'),
        "fay": toy.solved("student_id = 'e17'"),
        "gus": toy.solved(f"# {ESSAY[::-1]}"),
        "hal": toy.solved(f"y = 2  # {ESSAY[::-1]}"),
        "ivy": toy.solved(why_convex=model),
        "jo": toy.solved('student_id = "MTH/2021/014"'),
        "kit": toy.solved('student_id = "MTH/2022/087"'),
    }
    assert "similar.html lists 5 pairs" in grade(as_files(notebooks), "--coded-only")
    assert pairs(grade.out) == {
        ("ana", "bo"): "They share wording in why_convex.",
        ("cy", "di"): "They share the random ids of added cells, so both began as one file.",
        ("ed", "fay"): "They share the typed student id.",
        ("gus", "hal"): "They share comments.",
        ("ivy", "(solution)"): "They share wording in why_convex.",
    }
    assert {row["total"] for row in toy.results(grade.out).values()} == {6}


def test_evidence_names_an_otter_question_as_it_does_ours():
    answers = [Passage("prose", "", frozenset(range(n * 50, n * 50 + 40)), n + 1) for n in range(9)]
    students = {f"s{n}": {"q1.1": answer} for n, answer in enumerate([*answers, answers[0]])}
    [group] = find_similar(students, {}, {}).groups
    assert [pair.evidence for pair in group.pairs] == [["wording in q1.1"]]


def test_the_page_shades_a_renamed_copy_and_puts_a_pledge_last(grade, page):  # noqa: F811
    notebooks = honest(12) | {
        "ana": toy.solved(blend=OWN_BLEND.format("near", "far"), why_convex=f"{ESSAY} {MARKUP}"),
        "bo": toy.solved(blend=OWN_BLEND.format("p", "q"), why_convex=f"Well then. {ESSAY}"),
        "cy": toy.solved(PLEDGE),
        "di": toy.solved(PLEDGE, "x = 1"),
    }
    grade(as_files(notebooks))
    assert list(pairs(grade.out)) == [("ana", "bo"), ("cy", "di")]
    page.goto((grade.out / "report.html").as_uri())
    page.get_by_text("similar work").click()
    group = page.locator(".group").first
    expect(group.locator("summary")).to_contain_text("2 students share 2 answers")
    expect(group.locator("h2 small").first).to_contain_text("none of 14 has this")
    shaded = " ".join(group.locator("mark").all_text_contents())
    for shared in ("near = np.asarray(a", "np.stack([p, q]", "grandmother"):
        assert shared in shaded
    for own in ("Mine.", "Well then", "script"):
        assert own in group.text_content()
        assert own not in shaded
    assert page.locator("img, script").count() == 0
    group.get_by_role("link", name="bo").first.click()
    expect(page.locator(".eyebrow")).to_contain_text("bo")


def test_choosing_a_notebook_changes_what_is_similar(made_up):
    made_up.hand_in("ana", ESSAY)
    two = [made_up.work("own.ipynb", "Mine."), made_up.work("copy.ipynb", ESSAY)]
    made_up.hand_in("bo", contents=Contents(two, Hold(Status.SEVERAL_NOTEBOOKS, "Two.")))
    among = made_up.store.students()["bo"].submission.digest
    for file, listed in (("own.ipynb", []), ("copy.ipynb", [["ana", "bo"]])):
        made_up.store.put_choice("bo", NotebookChoice(file, among))
        assert [row[:2] for row in made_up.rows("similar.csv")[1:]] == listed


def test_a_model_answer_that_most_quote_is_told_of_once(grade):
    model = lay_out(toy.assignment()).questions[-1].model_answer
    grade(as_files({f"s{n}": toy.solved(f"n = {n}", why_convex=model) for n in range(8)}))
    assert pairs(grade.out) == {}
    assert "Most of the class quotes" in (grade.out / "similar.html").read_text("utf-8")


def test_earlier_terms_are_compared_and_left_as_they_were(grade, tmp_path):
    last_year = as_files(dict.fromkeys(["old", "older"], toy.solved(why_convex=ESSAY)))
    grade(last_year)
    folder = grade.out.rename(tmp_path / "2025")
    with zipfile.ZipFile(download := tmp_path / "2024.zip", "w") as archive:
        archive.writestr("oldest.ipynb", toy.solved(why_convex=ESSAY))
    (tmp_path / "nothing").mkdir()
    before = read_tree(folder)
    students = as_files(honest(5) | {"ana": toy.solved(why_convex=ESSAY)})
    students |= dict.fromkeys(last_year, toy.solved())
    said = grade(students, "--against", folder, "--against", download)
    others = ["2025/old", "2025/older", "2024.zip/oldest"]
    assert set(pairs(grade.out)) == {("ana", other) for other in others}
    assert read_tree(folder) == before
    assert "not compared" not in said
    download.unlink()
    for options in (["--against", tmp_path / "nothing"], []):
        said = grade(students, *options)
        assert "2024.zip is no longer where it was; nothing has no work" in said
    assert set(pairs(grade.out)) == {("ana", other) for other in others[:2]}
