"""Feedback as a PDF, for a student whose only file in Canvas is a PDF.

markdown-it reads the text, and Matplotlib draws it and its formulas.
"""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.reports.prose import without_pictures

WIDTH, HEIGHT, MARGIN = 595, 842, 44  # A4, in points
SIZE, LETTER_WIDTH, LEADING = 8, 4.82, 3  # in points
COLUMNS = int((WIDTH - 2 * MARGIN) / LETTER_WIDTH)
FONT = "DejaVu Sans Mono"  # Matplotlib brings it
MISSING = "\ufffd"
ABOUT_MISSING = f"{MISSING} is a letter that this PDF cannot show. Ask for the feedback's web page."
LONGEST_FORMULA = 500  # characters
# LaTeX that Matplotlib knows under another name.
_RESPELLINGS = {r"[lr]Vert": r"\\Vert", r"[lr]vert": "|", "tfrac": r"\\frac", "[bB]igg?[lr]?": ""}
_RESPELLINGS |= {"le": r"\\leq", "ge": r"\\geq", "lt": "<", "gt": ">"}
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_PARSER.use(dollarmath_plugin, double_inline=True, allow_labels=False)


class Piece(NamedTuple):
    """Text in one style, or a formula. Its measures are in points."""

    text: str
    is_bold: bool
    width: float
    ascent: float = SIZE - 2
    descent: float = 2
    is_formula: bool = False


def markdown_as_pdf(sections: list[str]) -> bytes:
    lines = [line for one in sections for line in lines_of(one)]
    if any(MISSING in piece.text for line in lines for piece in line):
        lines = [[_text(ABOUT_MISSING)], [], *lines]
    buffer = io.BytesIO()
    with PdfPages(buffer, metadata={"CreationDate": None}) as pdf:
        for page in _pages(lines):
            pdf.savefig(page)
    return buffer.getvalue()


def lines_of(markdown: str) -> Iterator[list[Piece]]:
    line: list[Piece] = []
    is_heading = False
    for token in _PARSER.parse(without_pictures(markdown)):
        if token.type in ("heading_open", "heading_close"):
            is_heading = token.nesting > 0
        if token.type == "inline":
            line += _inline(token.children or [], is_heading)
        elif token.type == "list_item_open":
            line.append(_text(f"{token.info}. " if token.info else "• "))
        elif token.type in ("th_close", "td_close"):
            line.append(_text(" | "))
        elif token.type == "math_block":
            yield from [*_wrapped([_text("    "), *_formula(token.content)]), []]
        elif token.type in ("fence", "code_block"):
            for code in [*token.content.expandtabs(4).splitlines(), ""]:
                yield from _wrapped(_words(f"    {code}"))
        elif token.type in ("paragraph_close", "heading_close", "tr_close", "table_close"):
            yield from _wrapped(line)
            line = []
            if token.type == "heading_close":
                yield [_text("─" * COLUMNS)]
            elif token.type != "tr_close":
                yield []


def _inline(tokens: list[Token], is_heading: bool) -> Iterator[Piece]:
    depth = int(is_heading)
    for token in tokens:
        if token.tag in ("strong", "em"):
            depth += token.nesting
        elif token.type.startswith("math"):
            yield from _formula(token.content)
        else:
            yield from _words(" " if token.tag == "br" else token.content, depth > 0)


def _words(text: str, is_bold: bool = False) -> list[Piece]:
    return [_text(word, is_bold) for word in re.findall(rf"\S{{1,{COLUMNS}}}|\s", text)]


def _text(text: str, is_bold: bool = False) -> Piece:
    known = _letters(is_bold)
    shown = "".join(one if ord(one) in known else MISSING for one in re.sub(r"\s", " ", text))
    return Piece(shown, is_bold, len(shown) * LETTER_WIDTH)


def _font(is_bold: bool) -> FontProperties:
    return FontProperties(family=FONT, weight="bold" if is_bold else "normal", size=SIZE)


@cache
def _letters(is_bold: bool) -> set[int]:
    return set(get_font(findfont(_font(is_bold))).get_charmap())


@cache
def _formula(latex: str) -> list[Piece]:
    """The formula or, where Matplotlib cannot draw it in one line, its source."""
    known = source = " ".join(latex.split())
    for name, spelling in _RESPELLINGS.items():
        known = re.sub(rf"\\{name}(?![a-zA-Z])", spelling, known)
    known = re.sub(r"\\frac ?(\d)(\d)", r"\\frac{\1}{\2}", known)
    known = re.sub(r"\\sqrt (\w)", r"\\sqrt{\1}", known)
    if len(known) > LONGEST_FORMULA or not known.isascii():
        return _words(source)
    try:
        width, height, descent = text_to_path.get_text_width_height_descent(
            f"${known}$", _font(False), ismath=True
        )
    except (ValueError, RecursionError):
        return _words(source)
    if width > COLUMNS * LETTER_WIDTH:
        return _words(source)
    return [Piece(f"${known}$", False, width, height - descent, descent, is_formula=True)]


def _wrapped(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Words in one style are joined, so that the PDF has them as one text."""
    line: list[Piece] = []
    for piece in pieces:
        if sum(one.width for one in line) + piece.width > WIDTH - 2 * MARGIN and piece.text != " ":
            yield line
            line = []
        last = line[-1] if line else None
        if last and last.is_bold == piece.is_bold and not (last.is_formula or piece.is_formula):
            line[-1] = last._replace(text=last.text + piece.text, width=last.width + piece.width)
        else:
            line.append(piece)
    yield line


def _pages(lines: list[list[Piece]]) -> list[Figure]:
    pages: list[Figure] = []
    y = 0.0
    for line in lines:
        ascent = max([SIZE - 2, *(piece.ascent for piece in line)])
        if y - ascent < MARGIN:
            if not line:
                continue
            pages.append(Figure((WIDTH / 72, HEIGHT / 72)))
            y = HEIGHT - MARGIN
        x, y = float(MARGIN), y - ascent
        for piece in line:
            font, is_formula = _font(piece.is_bold), piece.is_formula
            pages[-1].text(x / WIDTH, y / HEIGHT, piece.text, font=font, parse_math=is_formula)
            x += piece.width
        y -= max([2, *(piece.descent for piece in line)]) + LEADING
    return pages
