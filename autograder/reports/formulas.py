"""LaTeX as MathML that is safe in a page, whoever wrote it."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

import nh3
from math_core import LatexError, LatexToMathML

# What Jupyter's MathJax takes, in the spelling that the converter knows.
_CONVERTER = LatexToMathML(
    macros={"mbox": r"\text{#1}", "cancelto": r"\overset{#1}{\cancel{#2}}"},
    allow_unreliable_rendering=True,
)
# A few nested macros can expand without bound, so a formula that defines one is shown as typed.
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|(?:re)?new\w+|provide\w+|Declare\w+)(?![a-z])")
STACK_BYTES = 32 * 2**20
TOO_SHORT_TO_NEST = 30  # characters; most formulas are this short, and a thread is slow to start
_STACK_SIZE = threading.Lock()  # the size is one setting for the whole process
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_RESPELLINGS = (
    (r"\\require\{\w*\}", ""),
    (r"\\(begin|end)\{(split|eqnarray\*?)\}", r"\\\1{aligned}"),
    (r"\\(begin|end)\{(align|equation|gather|multline)\}", r"\\\1{\2*}"),  # Jupyter numbers none
    (rf"\\substack{_BRACED}", r"\\begin{subarray}{c}\1\\end{subarray}"),
    (r"\\text\{([^{}$]*)\$([^$]*)\$([^{}$]*)\}", r"\\text{\1}\2\\text{\3}"),
    (r"(?<!\\)%", r"\\%"),  # mostly meant as per cent, and as a comment it would hide what follows
)
_TAGS = """math mrow mi mn mo mtext mspace mstyle mpadded mphantom menclose msub msup msubsup munder
    mover munderover mmultiscripts mprescripts mfrac msqrt mroot mtable mtr mtd"""
_ATTRIBUTES = """display displaystyle scriptlevel mathvariant linethickness stretchy symmetric fence
    form accent accentunder movablelimits largeop minsize maxsize lspace rspace width notation
    style"""
_STYLES = """color width text-align justify-items padding-left padding-right padding-top
    padding-bottom border-left border-right border-top border-bottom"""
_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"*": set(_ATTRIBUTES.split())},
    filter_style_properties=set(_STYLES.split()),
)


def _on_deep_stack(latex: str, block: bool) -> str:
    """The converter recurses, and a deep nest would overflow a small stack and end the process.

    The thread ends with the call, since a process that has a second thread cannot fork.
    """
    with _STACK_SIZE, ThreadPoolExecutor(1) as pool:
        usual = threading.stack_size(STACK_BYTES)
        drawn = pool.submit(_mathml, latex, block)
        threading.stack_size(usual)
    return drawn.result()


@lru_cache(maxsize=4096)
def formula_html(latex: str, block: bool) -> str:
    """The formula or, where it cannot be drawn, its source."""
    known = latex
    for pattern, spelling in _RESPELLINGS:
        known = re.sub(pattern, spelling, known)
    if not _DEFINITION.search(latex):
        with suppress(LatexError):
            return (_mathml if len(known) <= TOO_SHORT_TO_NEST else _on_deep_stack)(known, block)
    return f"<code>{html.escape(latex)}</code>"


def _mathml(latex: str, block: bool) -> str:
    return _CLEANER.clean(_CONVERTER.convert_with_local_state(latex, displaystyle=block))
