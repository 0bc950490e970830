"""Ask whether upload.csv was uploaded, after a command that could not tell."""

from argparse import Namespace
from pathlib import Path

from autograder.reports.publish import publish
from autograder.reports.upload_file import NO_ANSWER, ON_HOLD, UPLOAD, Answer, is_at_terminal
from autograder.scoring.grades import read_grades
from autograder.store.opening import open_store
from autograder.wording import harmless

REPLIES = {"y": True, "yes": True, "n": False, "no": False}


def answer_in(options: Namespace) -> Answer:
    return Answer(options.uploaded, options.overwrite)


def settle_upload(folder: Path, answer: Answer = NO_ANSWER) -> None:
    """With no answer, here or at the terminal, upload.csv stays on hold."""
    on_hold = folder / ON_HOLD
    if answer != NO_ANSWER:
        _publish_with(folder, answer)
    if not on_hold.is_file():
        return
    with open_store(folder) as store:
        hold = read_grades(store).upload_hold
    if hold is None:
        return
    print("", *map(harmless, hold.reasons), sep="\n")
    first, *others = map(harmless, hold.questions)
    uploaded = answer.uploaded
    if uploaded is None:
        if (uploaded := _reply_to(first)) is None:
            return
        if not uploaded or all(map(_reply_to, others)):
            _publish_with(folder, Answer(uploaded))
    if on_hold.is_file():
        print(f"{UPLOAD} stays on hold until you grade again with a new export.")


def _publish_with(folder: Path, answer: Answer) -> None:
    with open_store(folder) as store:
        graded = publish(store, answer)
    if graded.upload is not None:
        print(f"Wrote {folder / UPLOAD}.", *map(harmless, graded.about_upload), sep="\n")


def _reply_to(question: str) -> bool | None:
    if not is_at_terminal():
        return None
    try:
        return REPLIES.get(input(f"{question} [yes/no, or Enter to leave it] ").strip().lower())
    except EOFError:
        return None
