"""Markdown as Jupyter draws it, in HTML in which nothing runs, loads or links."""

import html
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from autograder.files import data_address
from autograder.records.work import PICTURE_LINK, Picture
from autograder.reports.formulas import formula_html

FindPicture = Callable[[str], Picture | None]
MAX_PROSE = 100_000  # characters; longer text is shown as typed
_HELD = "\ue000"  # stands, with a number, for what Markdown must not touch
# As in Jupyter, formulas are taken out first, so that their bars and stars are not Markdown's.
_NOT_MARKDOWN = re.compile(
    r"(?P<code>^ {0,3}(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]+`|\\\$)"
    r"|\$\$(?P<block>.{1,3000}?)\$\$|\\\\\[(?P<bracketed>.{1,3000}?)\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{0,3000}?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\s*\n)){1,3000})\$|\\\\\((?P<round>.{1,3000}?)\\\\\)"
    rf"|{PICTURE_LINK}"
    r"|(?P<times>(?<=[\w)])\*(?=[\w(])|(?<=[\w)])\*\*(?=\d))",
    re.DOTALL | re.MULTILINE,
)
_TYPED_TAGS = """b i u s em strong sub sup code br hr p ul ol li table thead tbody tr td th h1 h2 h3
    h4 center font span div"""
_ATTRIBUTES = "style|class|id|color|size|face|v?align|border|width|height|colspan|rowspan|dir"
_TYPED_TAG = re.compile(
    rf"&lt;(?P<end>/?)(?P<name>{'|'.join(_TYPED_TAGS.split())})"
    rf"""(?: +(?:{_ATTRIBUTES})=(?:"[^"]{{0,200}}"|'[^']{{0,200}}'|[\w#%]+))* ?/?&gt;""",
    re.I,
)
_CLEANER = nh3.Cleaner(
    tags={*_TYPED_TAGS.split(), "pre", "blockquote", "h5", "h6"} - {"font"},
    attributes={"li": {"value"}},
)
# A build puts a prompt's pictures into its text.
_EMBEDDED = re.compile(
    r"""(?:!\[[^\]\n]{0,500}\]\(|<img\b[^<>]{0,200}?src=["'])"""
    r"(?P<source>data:image/[\w+]+;base64,[\w+/=]+)"
    r"""(?:(?: +"[^"\n]*")?\)|["'][^<>]{0,200}>)"""
)
_SLOT = re.compile(r'<img data-picture="(\w+)" alt="A picture in this answer">')


@cache
def _parser() -> Any:
    # The parser drops what lies deeper than `maxNesting`, so it is set where recursion gives out.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_PROSE})
    parser.enable(["table", "strikethrough"]).disable(["image", "link", "autolink", "reference"])
    parser.core.ruler.after("block", "overfull_tables", _show_overfull_tables_as_typed)
    parser.add_render_rule("text", _text_with_plain_tags)
    parser.add_render_rule("fence", _fence)
    parser.add_render_rule("list_item_open", _list_item)
    return parser


def _show_overfull_tables_as_typed(state: Any) -> None:
    """Markdown drops the cells of a row beyond the header's, as when a cell holds |w|."""
    lines, kept, start = state.src.split("\n"), [], 0
    for token in state.tokens:
        kept.append(token)
        if token.type == "table_open":
            start = len(kept) - 1
        elif token.type == "table_close":
            rows = lines[slice(*kept[start].map)]
            if max(map(_cells_in, rows)) > _cells_in(rows[1]):
                kept[start:] = [Token("code_block", "code", 0, content="\n".join(rows))]
    state.tokens[:] = kept


def _cells_in(row: str) -> int:
    return len(re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|")))


def _text_with_plain_tags(renderer: Any, tokens: list[Any], at: int, _: Any, env: Any) -> str:
    """Tags that only shape text work, without their attributes. Any other is shown as typed.

    So is one that is not both opened and closed, since in `a<b>c` it is no tag.
    """

    def tag(found: re.Match[str]) -> str:
        is_tag = found["name"].lower() in env["tags"]
        return f"<{found['end']}{found['name']}>" if is_tag else found[0]

    return _TYPED_TAG.sub(tag, html.escape(tokens[at].content, quote=False))


def _tags_in(text: str) -> set[str]:
    opened, closed = (set(re.findall(rf"<{end}(\w+)", text.lower())) for end in ("", "/"))
    return opened & closed | {"br", "hr"}


def _fence(renderer: Any, tokens: list[Any], at: int, *rest: Any) -> str:
    """Words on a fence's first line are kept, unless they only name a language."""
    token = tokens[at]
    is_language = re.fullmatch(r"[a-z]*3?", token.info.strip())
    text = token.content if is_language else f"{token.info}\n{token.content}"
    return f"<pre><code>{html.escape(text)}</code></pre>\n"


def _list_item(renderer: Any, tokens: list[Any], at: int, *rest: Any) -> str:
    """An item keeps the number that was typed, which may be that of a part of the question."""
    number = tokens[at].info
    return f'<li value="{int(number)}">' if number else "<li>"


def prose_html(markdown: str) -> str:
    """HTML of the staff's own text, which has none of a student's pictures."""
    return with_pictures(prose_with_slots(markdown), lambda key: None)


def with_pictures(drawn: str, pictures: FindPicture) -> str:
    """HTML with each of its slots filled in."""

    def picture(slot: re.Match[str]) -> str:
        if (shown := pictures(slot[1])) is None:
            return "<code>[a picture that is missing]</code>"
        return _image(data_address(shown.content, shown.kind))

    return _SLOT.sub(picture, drawn)


@lru_cache(maxsize=1024)
def prose_with_slots(markdown: str) -> str:
    """HTML in which each picture is an <img> with a `data-picture` key, and no source."""
    held: list[str] = []

    def hold(drawn: str) -> str:
        held.append(drawn)
        return f"{_HELD}{len(held) - 1}{_HELD}"

    def put_back(placeholder: re.Match[str]) -> str:
        number = int(placeholder[1])  # An entity such as &#xe000; can spell one that we never made.
        return held[number] if number < len(held) else ""

    typed = _EMBEDDED.sub(lambda found: hold(_image(found["source"])), markdown.replace(_HELD, ""))
    drawn = _as_typed(typed) if len(typed) > MAX_PROSE else _as_markdown(typed, hold)
    return re.sub(rf"{_HELD}(\d+){_HELD}", put_back, drawn)


def _as_markdown(typed: str, hold: Callable[[str], str]) -> str:
    text = _NOT_MARKDOWN.sub(lambda found: found["code"] or hold(_drawn(found)), typed)
    try:
        drawn: str = _parser().render(text, {"tags": _tags_in(text)})
    except RecursionError:
        return _as_typed(typed)
    # A tag that was left open must not take in the rest of the page.
    return _CLEANER.clean(drawn) if "<" in text else drawn


def _image(source: str) -> str:
    return f'<img alt="A picture" src="{html.escape(source)}">'


def _as_typed(markdown: str) -> str:
    typed = re.sub(PICTURE_LINK, lambda link: _slot(link["picture"]), html.escape(markdown))
    return f'<p class="typed">{typed}</p>'


def _slot(key: str) -> str:
    return f'<img data-picture="{key}" alt="A picture in this answer">'


def _drawn(found: re.Match[str]) -> str:
    if found["picture"]:
        return _slot(found["picture"])
    if found["times"]:  # Jupyter would show 2*3*4 as 234, with the 3 slanted
        return found["times"]
    inline = found["inline"] or found["round"]
    block = found["block"] or found["bracketed"] or found["environment"]
    return formula_html(inline or block, not inline)


def without_pictures(markdown: str) -> str:
    """As it was typed, for where only text can be shown."""
    return re.sub(PICTURE_LINK, "(your picture)", _EMBEDDED.sub("(a picture)", markdown))


def harmless_markdown(markdown: str) -> str:
    """Markdown for Jupyter to draw, with its formulas, in which tags and links are only text."""
    pieces, done = [], 0
    for found in _NOT_MARKDOWN.finditer(markdown):
        pieces += [_escaped(markdown[done : found.start()]), _harmless(found)]
        done = found.end()
    return "".join([*pieces, _escaped(markdown[done:])])


def _escaped(text: str) -> str:
    return text.replace("<", "&lt;").replace("[", "&#91;")


def _harmless(found: re.Match[str]) -> str:
    if found["picture"]:
        return "(your picture)"
    if found["times"]:
        return found["times"].replace("*", r"\*")
    return found[0] if found["code"] else found[0].replace("<", r"\lt ")
