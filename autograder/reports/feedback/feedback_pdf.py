"""Feedback as a PDF of plain text, for a student whose only file in Canvas is a PDF."""

import io
import textwrap

COLUMNS, ROWS = 92, 62
A4_INCHES = 8.27, 11.69
FONT = "DejaVu Sans Mono"  # Matplotlib brings it
MISSING = "\ufffd"
ABOUT_MISSING = f"{MISSING} is a letter that this PDF cannot show. Ask for the feedback's web page."


def text_as_pdf(text: str) -> bytes:
    # Matplotlib is slow to load, and few classes need it.
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure
    from matplotlib.font_manager import findfont, get_font

    known = get_font(findfont(FONT)).get_charmap()
    lines = [
        "".join(letter if ord(letter) in known else MISSING for letter in line)
        for long_line in text.splitlines()
        for line in textwrap.wrap(long_line, COLUMNS) or [""]
    ]
    if any(MISSING in line for line in lines):
        lines = [ABOUT_MISSING, "", *lines]
    buffer = io.BytesIO()
    with PdfPages(buffer, metadata={"CreationDate": None}) as pdf:
        for start in range(0, len(lines), ROWS):
            page, shown = Figure(A4_INCHES), "\n".join(lines[start : start + ROWS])
            page.text(0.08, 0.95, shown, family=FONT, size=9, va="top", parse_math=False)
            pdf.savefig(page)
    return buffer.getvalue()
