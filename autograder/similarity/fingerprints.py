"""Fingerprint code and prose by their runs of tokens, and find those runs in the text again.

The libraries for this tokenise with Pygments, which would take longer than the grading does.
"""

import keyword
import re
from collections.abc import Iterator, Set

from autograder.records.work import PICTURE_LINK

CODE_RUN, PROSE_RUN = 6, 5  # tokens and words in a fingerprint
DOCSTRING = re.compile(r"""(?s:r?\"\"\".*?\"\"\"|r?'''.*?''')""")
# Docstrings and comments come first, so that nothing inside one is taken for code. Round brackets
# and commas are left out, since a formatter adds and removes them.
_TOKEN = re.compile(rf"""{DOCSTRING.pattern}|#.*|"[^"\n]*"|'[^'\n]*'|\.?\w+|[^\s(),]""")
_NOT_CODE = ("#", '"""', "'''", 'r"""', "r'''")
_KEYWORDS = frozenset(keyword.kwlist)
# A formula is one word, since right answers rightly have the same formulas.
_WORD = re.compile(r"\w+|\$\$[^$]{1,500}\$\$|\$[^$\n]{1,200}\$")


def code_tokens(code: str) -> list[str]:
    return [token for token in _TOKEN.findall(code) if not token.startswith(_NOT_CODE)]


def code_prints(tokens: list[str]) -> list[int]:
    """Every variable gets one name. Attributes keep theirs, which a student cannot change."""
    return _runs(list(map(_shape, tokens)), CODE_RUN)


def _shape(token: str) -> str:
    if token.isidentifier() and token not in _KEYWORDS:
        return "name"
    return token.strip("\"'")


def prose_prints(text: str) -> list[int]:
    return _runs(_WORD.findall(text.lower()), PROSE_RUN)


def with_pictures_alike(text: str) -> str:
    """The same word stands for every picture."""
    return re.sub(PICTURE_LINK, "[picture]", text)


def _runs(items: list[str], length: int) -> list[int]:
    return list(map(hash, zip(*(items[start:] for start in range(length)), strict=False)))


def apart_from(prints: list[int], given: Set[int]) -> frozenset[int]:
    """The fingerprints of prose that have no word in a run that is among `given`."""
    if given.isdisjoint(prints):
        return frozenset(prints)
    touched: set[int] = set()
    for place, one in enumerate(prints):
        if one in given:
            touched.update(range(place - PROSE_RUN + 1, place + PROSE_RUN))
    return frozenset(one for place, one in enumerate(prints) if place not in touched)


def shaded(text: str, is_code: bool, shared: Set[int]) -> Iterator[tuple[str, bool]]:
    """`text` in pieces, each with whether it lies in a run whose fingerprint is in `shared`."""
    if is_code:
        found = [one for one in _TOKEN.finditer(text) if not one[0].startswith(_NOT_CODE)]
        prints, length = code_prints([one[0] for one in found]), CODE_RUN
    else:
        found = list(_WORD.finditer(text))
        prints, length = _runs([one[0].lower() for one in found], PROSE_RUN), PROSE_RUN
    covered = {at + k for at, one in enumerate(prints) if one in shared for k in range(length)}
    done = 0
    for place in sorted(covered):
        token = found[place]
        gap = text[done : token.start()]
        # A comment or a docstring between two shared tokens is not itself shared.
        yield gap, place - 1 in covered and not (is_code and gap.strip("(), \t\n"))
        done = token.end()
        while text[done : done + 1] in ("(", ")"):
            done += 1
        yield text[token.start() : done], True
    yield text[done:], False
