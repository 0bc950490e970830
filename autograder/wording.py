"""Small phrases that the pages and the terminal share."""

import functools
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

SHOWN = 20


def listing(items: Sequence[str], between: str = "; ") -> str:
    more = f" and {len(items) - SHOWN} more" if len(items) > SHOWN else ""
    return between.join(items[:SHOWN]) + more


def notice(lead: str, items: Sequence[str], advice: str = "", whole: bool = False) -> list[str]:
    """One notice about these items, if any. `whole` is for lists that no output file repeats."""
    told = "; ".join(items) if whole else listing(items)
    return [f"{lead} ({len(items)}): {told}. {advice}".rstrip()] if items else []


def label(student: str, name: str) -> str:
    return f"{name} ({student})" if name and name != student else student


@functools.lru_cache(1024)  # A class has many scores, and few different ones.
def number(value: float) -> str:
    return f"{value + 0.0:.6f}".rstrip("0").rstrip(".")


def signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'}{number(abs(value))}"


def plural(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def words(identifier: str) -> str:
    return identifier.replace("_", " ")


def harmless(line: str) -> str:
    """Names come from outside, and a control character in one could rewrite the terminal."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in line)


def quoted_path(path: Path) -> str:
    """A path as it is typed in a command. Windows' Command Prompt knows only double quotes."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))


def source_name(lms: str, is_by_address: bool) -> str:
    if is_by_address:
        return lms.title()
    return "plain files" if lms == "plain" else f"a {lms.title()} download"


def fenced(text: str, language: str = "") -> str:
    """Inside a Markdown fence that is longer than any of its own, text stays text."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
