import html
import re
import unicodedata

import pytest

from autograder.records.work import Picture
from autograder.reports.prose import (
    MAX_PROSE,
    harmless_markdown,
    prose_html,
    prose_with_slots,
    with_pictures,
)


def test_markdown_and_formulas_are_drawn():
    drawn = prose_html(
        "**Big** $\\frac{a}{b} < \\alpha$\n\n$$w^2$$\n\n\\begin{align}x&=1\\end{align}"
    )
    for piece in ("<strong>Big</strong>", "<mfrac>", "<mo>&lt;</mo>", "α", "<msup>", "<mtable"):
        assert piece in drawn


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![picture](http://127.0.0.1:9/x.png) [link](javascript:alert(1)) <http://127.0.0.1:9>",
        r"$\text{<script>alert(1)</script>}$",
        r"$\text{&lt;img src=x onerror=alert(1)&gt;}$",
        r"$\href{javascript:alert(1)}{x} \style{position:fixed}{y} \class{card}{z}$",
        r"$$x$$ (answer)",
        '<b onclick="x" style="position:fixed">a</b> <div class="card">',
        '```x" $\\text{a}$ ![](picture:k) onerror=1\ncode\n```',
        r"\begin{align}\text{<img src=x onerror=alert(1)>}\end{align}",
    ],
)
def test_nothing_runs_loads_or_links(text):
    tags = " ".join(re.findall("<[^>]*>", prose_html(text)))
    assert not re.search(r"<(script|img|a)\b|href|src|position|\bid=|card|onerror", tags)


def test_markup_inside_a_formula_is_kept_as_text():
    assert "&lt;b&gt;kept" in prose_html(r"$\text{<b>kept}$")


@pytest.mark.parametrize(
    "latex",
    [
        r"\left( x",
        "x^",
        r"\def\a{\a\a}\a",
    ],
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert f"<code>{latex}</code>" in prose_html(f"${latex}$")


@pytest.mark.parametrize(
    "lead",
    [
        "$" + "{" * 2990 + "$",
        "$" + "\\sqrt" * 590 + "x$",
        ">" * 30,
        ">" * 5000,
        "- " * 3000,
        "x" * MAX_PROSE,
        "$$a\n\n" * 5000,
    ],
    ids=len,
)
def test_no_words_are_lost_to_depth_or_length(lead):
    assert "the &lt;point" in prose_html(f"{lead} the <point")


@pytest.mark.parametrize(
    ("latex", "drawn"),
    [
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", "</mtr><mtr>"),
        (r"\begin{split}a&=b\\&=c\end{split}", "</mtr><mtr>"),
        (r"\boxed{x}", 'notation="box"'),
        (r"\require{cancel}\cancel{x}", "updiagonalstrike"),
        (r"a\not=b", "≠"),
        (r"\xrightarrow{n}", "<mover"),
        (r"\sum_{\substack{i\\j}} \mbox{ if } \text{all $x$ do}", "<mi>x</mi>"),
        ("5% less", "%"),
    ],
)
def test_formulas_that_jupyter_draws_are_drawn(latex, drawn):
    assert unicodedata.normalize("NFC", prose_html(f"$${latex}$$")).count(drawn)
    assert "<code>" not in prose_html(f"$${latex}$$")


def test_bars_in_a_formula_do_not_end_a_table_cell():
    drawn = prose_html("| a | b |\n|-|-|\n| $|w_1|+|w_2|$ | the rest |")
    assert drawn.count("<td>") == 2
    assert "<td>the rest</td>" in drawn


def test_stars_that_multiply_and_dollars_in_code_stay():
    assert "2*3*4 and x**2 + y**2" in prose_html("2*3*4 and x**2 + y**2")
    assert "<code>$a</code> or <code>b$</code>" in prose_html("`$a` or `b$`")
    assert "<strong>bold</strong>, <em>this</em>" in prose_html("**bold**, *this*")


def test_plain_tags_shape_the_text_and_never_outlast_it():
    assert prose_html("w<sub>1</sub> <b>open") == "<p>w<sub>1</sub> &lt;b&gt;open</p>\n"
    assert prose_html("<b>shut</b> <b>open").count("</b>") > 1
    assert "a&lt;b and c&gt;d" in prose_html("a<b and c>d")


def test_pictures_come_from_the_store():
    pictures = {"k": Picture("image/png", b"png")}
    drawn = with_pictures(
        prose_with_slots("![a](picture:k) ![b](picture:gone) <picture k>"), pictures.get
    )
    assert drawn.count('src="data:image/png;base64,cG5n"') == 1
    assert "missing" in drawn


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("| a | b |\n|-|-|\n| |w| grows | the rest |", "| |w| grows | the rest |"),
        ("> a | b\n> -|-\n> one | two | three\n\nAfter.", "two | three"),
        ("If w<b k=2 we need n>5", "If w<b k=2 we need n>5"),
        ("If w<b k=2 we need n>5, <b>so</b>", "If w<b k=2 we need n>5, so"),
        ("As a<i>c and p<u>q", "As a<i>c and p<u>q"),
        ('<span title="my reason">x</span>', "my reason"),
        ("```the answer is 5\nx\n```", "the answer is 5"),
        ("<!-- the reason -->", "the reason"),
    ],
)
def test_no_text_vanishes(text, kept):
    assert kept in html.unescape(re.sub("<[^>]*>", "", prose_html(text)))


def test_a_list_keeps_the_numbers_that_were_typed():
    assert re.findall(r'value="(\d+)"', prose_html("2. a<b\n4. c")) == ["2", "4"]


def test_html_tables_and_colours_are_drawn():
    drawn = prose_html(
        '<table border="1" class="df"><tr><td><font color=red>7</font></td></tr></table>'
    )
    assert "<td>7</td>" in drawn


def test_markdown_for_a_notebook_keeps_formulas_and_disarms_the_rest():
    safe = harmless_markdown(r"$a<b$ `x<y` <img src=x> ![p](http://127.0.0.1:9) 2*3*4")
    assert safe == r"$a\lt b$ `x<y` &lt;img src=x> !&#91;p](http://127.0.0.1:9) 2\*3\*4"


def test_a_picture_in_a_prompt_is_shown_whatever_its_size():
    source = "data:image/png;base64," + "A" * MAX_PROSE
    for picture in (f"![a plot]({source})", f'<img src="{source}" onload="x">'):
        drawn = prose_html(f"**See** {picture}")
        assert drawn == f'<p><strong>See</strong> <img alt="A picture" src="{source}"></p>\n'
