"""The marker sees all that was handed in, on the page and in a packet alike."""

import base64
import contextlib
import csv
import io
import json
import random
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from autograder.marking.packets import packing
from tests import toy
from tests.journeys.steps import mark, run
from tests.made_up import MARKUP
from tests.marking.pages import dot, download, press, reviewing, saved, stop, visit

PDF = b"%PDF-1.4\n%made up\n"


def pasted(picture):
    attachments = {"p.png": {"image/png": base64.b64encode(picture).decode()}}
    return toy.cell("![](attachment:p.png)", "markdown", attachments=attachments)


def showing(source, **data):
    data = {kind.replace("_", "/"): value for kind, value in data.items()}
    return toy.cell(source, outputs=[{"output_type": "display_data", "data": data, "metadata": {}}])


def noise(seed, size):
    picture = io.BytesIO()
    pixels = random.Random(seed).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, pixels).save(picture, "png")
    return picture.getvalue()


@pytest.fixture(params=["page", "packet"])
def open_marking(request, grade, page, tmp_path):
    """Opens the graded folder, and gives a function that brings the marks home."""

    def import_packet():
        run("marks", grade.out, "--import", download(page, tmp_path / "packets"))

    def opened():
        if request.param == "page":
            visit(page, on_exit.enter_context(reviewing(grade.out))()[1])
            return lambda: saved(page)
        run("marks", grade.out, "--split", "bo", "-o", tmp_path / "packets")
        visit(page, (tmp_path / "packets/bo.html").as_uri())
        return import_packet

    with contextlib.ExitStack() as on_exit:
        yield opened


def test_outputs_pictures_and_files_are_shown_and_none_of_them_runs(grade, page, open_marking):
    cells = [
        toy.cell("...and it goes on down here.", "markdown"),
        pasted(dot(9)),
        showing("display(HTML(s))", text_html=f"<table><td>In a table</td></table>{MARKUP}"),
        showing("plot()", image_png=base64.b64encode(dot(11)).decode()),
        showing("broken()", image_png=base64.b64encode(b"no picture").decode()),
        showing(
            "svg()",
            **{"image_svg+xml": '<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"/>'},
        ),
    ]
    files = {"work.ipynb": toy.solved(*cells, why_convex="See the PDF."), "by_ana.pdf": PDF}
    files |= {"by_ana.png": dot(13), "by_ana.html": f"<html><p>A web page</p>{MARKUP}".encode()}
    files |= {"notes.txt": "Saved by Notepad: α ≤ 1".encode("utf-16")}
    grade({f"ana/{name}": content for name, content in files.items()}, "--layout", "folders")
    open_marking()
    below = page.locator("#notebook")
    expect(below).to_contain_text("Saved by Notepad: α ≤ 1")
    expect(below).to_contain_text("it goes on down here")
    expect(below).to_contain_text("A web page")
    below.locator("img[data-picture]").first.click()
    expect(page.locator("#enlarged")).to_have_js_property("naturalWidth", 9)
    press(page, "Escape", "w")
    expect(below.locator("td")).to_have_text("In a table")
    expect(below).to_contain_text("A blend is a weighted average")
    expect(below).to_contain_text("This picture is missing or damaged")
    pictures = below.locator("img[data-picture]")
    widths = pictures.evaluate_all("all => all.map((picture) => picture.naturalWidth)")
    assert {9, 11, 13} <= set(widths)
    page.evaluate("Object.defineProperty(navigator, 'pdfViewerEnabled', {value: false})")
    with page.expect_download() as saving:
        below.get_by_text("Open file").click()
    assert saving.value.path().read_bytes() == PDF
    assert page.locator("main script, main [onerror], main a").count() == 0
    assert page.evaluate("window.ran") is None
    assert "by_ana" not in page.content()


def test_one_key_confirms_the_zero_of_all_who_added_the_same(grade, course, page, open_marking):
    lesson = course / "lines/lesson.md"
    block = lesson.read_text().partition("```question")[2].partition("```")[0]
    second = block.replace("why_convex", "why_again").replace("Why between", "Why again")
    lesson.write_text(f"{lesson.read_text()}\n```question{second}```\n")
    two_questions = toy.assignment("lines", course)
    added = {"ana": "x = 1", "bo": "x = 1", "cy": "print('The weights add up to one.')"}
    grade({f"{who}.ipynb": toy.solved(cell, of=two_questions) for who, cell in added.items()})
    bring_home = open_marking()
    expect(page.locator("#size")).to_have_text("2 students")
    expect(page.locator("#notebook")).to_have_text("x = 1")
    press(page, "z", "Enter")
    expect(page.locator("#notebook")).to_contain_text("add up to one")
    press(page, "k")
    bring_home()
    scores = {}
    for row in csv_rows(grade):
        scores.setdefault(row["student"], []).append(row["score"])
    assert scores == {"ana": ["0", "0"], "bo": ["0", "0"], "cy": ["0", ""]}


def csv_rows(grade):
    run("marks", grade.out, "--export", file := grade.out.with_name("rows.csv"))
    return csv.DictReader(file.read_text("utf-8-sig").splitlines())


@pytest.mark.parametrize(
    "files",
    [
        lambda n: {"a.ipynb": toy.solved(why_convex="See the PDF."), "a.pdf": PDF + b"%d" % n},
        lambda n: {"a.ipynb": toy.solved(pasted(dot(n)), why_convex="See the end.")},
    ],
    ids=["pdf", "pasted photo"],
)
def test_what_an_answer_points_to_is_part_of_it(grade, files, tmp_path, capsys):
    def hand_in(who, version):
        grade({f"{who}/{name}": content for name, content in files(version).items()})

    hand_in("ana", 1)
    hand_in("bo", 2)
    run("marks", grade.out, "--split", "cy", "-o", tmp_path / "packets")
    assert "2 answers" in capsys.readouterr().out
    mark(grade.out, {("ana", "why_convex"): 2, ("bo", "why_convex"): 2})
    hand_in("ana", 3)
    assert [row["total"] for row in toy.results(grade.out).values()] == [None, 8]


def test_a_large_share_comes_in_parts_that_are_each_whole(
    grade, page, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(packing, "MAX_PACKET_BYTES", limit := packing.PAGE_BYTES + 200_000)
    files = {f"s{n}/a.ipynb": toy.solved(pasted(noise(n, (150, 150)))) for n in range(4)}
    grade(files | {"s0/scan.pdf": PDF + bytes(limit)})
    run("marks", grade.out, "--split", "bo", "-o", packets := tmp_path / "packets")
    assert (
        "too large for a packet were left out, from the work of (1): s0" in capsys.readouterr().out
    )
    parts = sorted(packets.iterdir())
    assert [part.name for part in parts] == ["bo-part2.html", "bo.html"]
    for part in parts:
        assert part.stat().st_size < limit
        visit(page, part.as_uri())
        for _ in range(2):
            expect(page.locator("#notebook img")).to_have_js_property("naturalWidth", 150)
            press(page, "f", "Enter")
        run("marks", grade.out, "--import", download(page, packets))
    assert [row["total"] for row in toy.results(grade.out).values()] == [8] * 4


def test_choosing_a_notebook_on_the_page_updates_the_similar_work(grade, page):
    copied = (
        "Picture two pegs in a lawn with a string between them: whatever share of the string you "
        "walk, your boots never leave it, since no share can be negative and both make a whole."
    )
    files = {f"s{n}/a.ipynb": toy.solved(why_convex=f"Answer {n}.") for n in range(12)}
    grade(files | dict.fromkeys(["ana/a.ipynb", "s0/b.ipynb"], toy.solved(why_convex=copied)))
    assert "two pegs" not in (grade.out / "similar.html").read_text("utf-8")
    with reviewing(grade.out) as start:
        server, url = start()
        visit(page, url + "#question=")
        page.get_by_text("Grade s0/b.ipynb").click()
        expect(page.get_by_text("Chosen: s0/b.ipynb")).to_be_visible()
        stop(server)
    assert "two pegs" in (grade.out / "similar.html").read_text("utf-8")


def test_aliases_follow_from_no_roster_and_outlive_the_folder(grade, page, tmp_path):
    packets = []
    for name in ("first", "second"):
        shutil.rmtree(grade.out, ignore_errors=True)
        grade({"ana.ipynb": toy.solved(why_convex="Hers.")})
        run("marks", grade.out, "--split", "bo", "-o", tmp_path / name)
        visit(page, (tmp_path / name / "bo.html").as_uri())
        press(page, "f")
        packets.append(download(page, tmp_path / name))
    assert len({json.loads(file.read_bytes())["marks"][0]["student"] for file in packets}) == 2
    run("marks", grade.out, "--import", packets[0])
    assert toy.results(grade.out)["ana"]["total"] == 8
