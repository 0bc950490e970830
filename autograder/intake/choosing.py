"""Choose the notebook that counts, or say why a person must."""

import posixpath

from autograder.intake.candidates import Candidate
from autograder.intake.entries import Unusable
from autograder.intake.handout import Handouts
from autograder.intake.submitted_files import UNOPENED
from autograder.lms.plain_folders import name_words
from autograder.records.work import Hold
from autograder.statuses import Status

# In this order, faults best explain a hold.
_CAUSES = (
    *UNOPENED,
    Status.OTHER_ASSIGNMENT,
    Status.UNRELATED,
    Status.EMPTY,
    Status.PDF,
    Status.WEB_PAGE,
    Status.NO_NOTEBOOK,
)
# A file that is named .ipynb and has one of these faults was meant to be a notebook.
_NOT_SAVED_AS_NOTEBOOK = (Status.EMPTY, Status.WEB_PAGE, Status.PDF)


def best_of(found: list[Candidate]) -> list[Candidate]:
    """Those of the highest rank that differ, and scripts that answer what they do not."""
    rank = max(one.rank for one in found)
    best = sorted((one for one in found if one.rank == rank), key=lambda one: one.name)
    if not best[0].worked:
        # Prefer one whose written answers a person will look at.
        return [max(best, key=lambda one: (None in one.work.written.values(), len(one.work.cells)))]
    answered = {name for one in best for name in one.functions}
    distinct: dict[tuple[str | None, ...], Candidate] = {}
    for one in best + [one for one in found if one.functions - answered]:
        distinct.setdefault(one.answers, one)
    return list(distinct.values())


def doubt_about_the_choice(best: list[Candidate], rejected: dict[str, Unusable]) -> Hold | None:
    """A hold if several notebooks differ, or if a file that cannot be read may be the real one."""
    if len(best) > 1:
        return _several([one.name for one in best], "have been worked on and differ")
    for name, error in rejected.items():
        is_notebook = name.lower().endswith(".ipynb")
        if best[0].worked:
            may_be_the_work = is_notebook and error.status in UNOPENED
        else:
            is_lost = is_notebook and error.status in _NOT_SAVED_AS_NOTEBOOK
            may_be_the_work = is_lost or error.status in UNOPENED
        if may_be_the_work:
            other = "may be an earlier draft" if best[0].worked else "is the untouched handout"
            return Hold(error.status, f"{name} {error.cause}, and {best[0].name} {other}.")
    return None


def doubt_about_the_owner(
    found: list[Candidate], rejected: dict[str, Unusable], handouts: Handouts
) -> Hold | None:
    """A hold if the files may be several students': no one path has all the others' words."""
    # An untouched notebook beside or below a worked one is the handout, whatever it is called.
    busy = tuple(posixpath.join(posixpath.dirname(one.name), "") for one in found if one.worked)
    notebooks = [one for one in found if not one.is_write_up]
    files = [one.name for one in notebooks if one.worked or not one.name.startswith(busy)] + [
        name
        for name, error in rejected.items()
        if name.lower().endswith(".ipynb") and error.status in _NOT_SAVED_AS_NOTEBOOK
    ]
    words = [name_words(name) - name_words(handouts.name) for name in files]
    if not words or set().union(*words) in words:
        return None
    return _several(sorted(files), "are named as if they were different students'")


def _several(names: list[str], why: str) -> Hold:
    shown = ", ".join(names[:4]) + (", ..." if len(names) > 4 else "")
    return Hold(Status.SEVERAL_NOTEBOOKS, f"{len(names)} files {why}: {shown}.")


def why_nothing_counts(rejected: dict[str, Unusable]) -> Hold:
    if not rejected:
        return Hold(Status.EMPTY, "The submission has no files.")
    name, error = min(rejected.items(), key=lambda item: _CAUSES.index(item[1].status))
    if error.status == Status.NO_NOTEBOOK and len(rejected) > 1:
        return Hold(error.status, f"None of the {len(rejected)} files is the notebook.")
    return Hold(error.status, f"{name} {error.cause}.")


def why_passed_over(other: Candidate, chosen: Candidate) -> str:
    if not other.worked:
        return "It has no answers in it."
    if other.rank < chosen.rank:
        return "It is a script, and a notebook was handed in too."
    return "Another file has the same answers."
