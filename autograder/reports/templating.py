"""Fill in the pages' templates. Whatever is put in is escaped."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup, escape

from autograder import wording
from autograder.files import PACKAGE

if TYPE_CHECKING:
    from jinja2 import Environment

FOLDERS = [PACKAGE / "reports" / "templates", PACKAGE / "marking" / "page"]


def _prose(markdown: str) -> Markup:
    """Each picture is left as a slot for `prose.with_pictures`."""
    from autograder.reports import prose  # slow to import, and a regrade may need none

    return Markup(prose.prose_with_slots(markdown))


def _hint(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _inline(name: str) -> Markup:
    """A style sheet or a script of ours, to put into a page."""
    [file] = [folder / name for folder in FOLDERS if (folder / name).is_file()]
    return Markup(file.read_text(encoding="utf-8"))


def templates_in(*folders: Path) -> "Environment":
    """The templates of these folders, which escape every value and refuse an unknown name."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # not if nothing changed

    return Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@cache
def _environment() -> "Environment":
    environment = templates_in(*FOLDERS)
    environment.filters.update(
        prose=_prose,
        hint=_hint,
        inline=_inline,
        quote=quote,
        number=wording.number,
        plural=wording.plural,
        words=wording.words,
    )
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
