"""Pick the keys and data that judge a student by what their own handout showed.

A later key reaches a student only if its question reads as theirs did, or if the instructor says
that it means the same. Otherwise the student keeps the last key that did.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from autograder.edition import Check, Edition, Handout
from autograder.errors import UserError
from autograder.files import digest
from autograder.records.results import Result
from autograder.records.work import Hold
from autograder.statuses import Status

# A graded folder stores these codes, so their sentences are free to change.
NO_KEY, NO_EDITION, MIXED = "no_key", "no_edition", "mixed"
REASONS = {
    NO_KEY: "its wording has changed since this handout, and the course kept no key for that "
    "wording.",
    NO_EDITION: "the notebook fits several handouts of this class, whose keys or data differ.",
    MIXED: "the notebook has cells of two handouts, and the right answer may differ between them.",
}


class Judging(NamedTuple):
    """How one question is judged for the students of one handout."""

    check: Check
    is_sure: bool  # whether the key is known to be for the wording that they had
    is_behind: bool  # whether the course has another key today
    code: str  # what `same_meaning` must list for today's key to reach them; empty if it cannot


def wording(handout: Handout, name: str) -> str:
    """A digest of a question's prompt and cells, without its points, its minutes or its hints."""
    prompts = [question.prompt for question in handout.questions if question.name == name]
    cells = [cell.source for cell in handout.cells if cell.id in (f"answer-{name}", f"data-{name}")]
    return digest([text.split() for text in prompts + cells])


def meaning_code(name: str, then: str, now: str) -> str:
    """Names one change to one question, so that vouching for it vouches for no later change."""
    return f"{name}-{digest(sorted([then, now]))[:6]}"


def shown_to(edition: Edition, ids: Sequence[str], pasted: Sequence[str] = ()) -> Edition:
    """`edition` with the cells, keys and data for a notebook that fits the editions `ids`.

    The notebook may also hold cells that were pasted from other editions.
    """
    *others, view = (_view(edition, one) for one in ids)
    doubts = dict.fromkeys(_judged_otherwise(view, others), NO_EDITION)
    for name in _judged_otherwise(view, [_view(edition, one) for one in pasted]):
        doubts[name] = MIXED if view.checks[name].is_value else NO_EDITION
    return replace(view, doubts=doubts | view.doubts)


def _judged_otherwise(view: Edition, others: list[Edition]) -> list[str]:
    return [
        name
        for name, key in view.keys.items()
        if any((other.keys.get(name), other.data) != (key, view.data) for other in others)
    ]


def _view(edition: Edition, id: str) -> Edition:
    handout = edition.newest_entry(id)
    found = judgings(edition, id)
    files = next((one.files for one in _from_first(edition.history, id) if one.checks), {})
    frozen = edition.all_frozen
    try:
        keys = {name: frozen.keys[one.check.key] for name, one in found.items()}
        data = {name: frozen.files[content] for name, content in files.items()}
    except KeyError as lost:
        raise UserError(
            f"Edition {id} needs editions/{edition.name}/frozen/{lost.args[0]}.gz, which the "
            "course lacks. Get the course with the whole of its editions/ folder."
        ) from None
    view = replace(
        edition,
        id=id,
        cells=handout.cells,
        files=files,
        checks={name: one.check for name, one in found.items()},
        keys={name: one.key for name, one in keys.items()},
        hints={name: one.hints for name, one in keys.items()},
        # A function's own question comes before any other that tries it, and has the last word.
        solution={
            name: code for one in reversed(keys.values()) for name, code in one.solution.items()
        },
        data=data,
        doubts={name: NO_KEY for name, one in found.items() if not one.is_sure},
    )
    return view.with_frozen(frozen)


def held_for_doubt(result: Result, name: str, doubts: dict[str, str]) -> Result:
    """A key that may not be for this student's wording takes no points from a written answer.

    Nor does it give them for a letter or a number, if the student had two wordings to go by.
    """
    if name not in doubts or result.hold or result.mistake == "not_written":
        return result
    if result.credit == 1 and doubts[name] in (NO_KEY, NO_EDITION):
        return result
    reason = f"{name}: {REASONS[doubts[name]]}"
    return replace(result, message=reason, hold=Hold(Status.UNCLEAR_ANSWER, reason))


def judgings(edition: Edition, id: str) -> dict[str, Judging]:
    """By question, for those of `edition` that handout `id` has too, and that have a key."""
    history = _from_first(edition.history, id)
    asked = {question.name for question in history[0].questions}
    return {
        question.name: _judging(question.name, history, edition.same_meaning)
        for question in edition.questions
        if question.name in asked and any(question.name in one.checks for one in history)
    }


def _from_first(history: list[Handout], id: str) -> list[Handout]:
    """The entries with this id, and then all the others that are no older than the first."""
    own = [one for one in history if one.id == id]
    later = [one for one in history if one.id != id and one.number >= own[0].number]
    return own + later


def _judging(name: str, history: list[Handout], same_meaning: list[str]) -> Judging:
    keyed = [one for one in history if name in one.checks]
    theirs = _their_check(name, history[0], keyed)
    checks = [one.checks[name] for one in sorted(keyed, key=lambda one: one.place)]

    def code(check: Check) -> str:
        return meaning_code(name, theirs.shown, check.shown) if _is_fair(check, theirs) else ""

    reaching = [
        check
        for check in checks
        if _is_fair(check, theirs) and (check.shown == theirs.shown or code(check) in same_meaning)
    ]
    check = reaching[-1] if reaching else theirs
    is_behind = not reaching or check.key != checks[-1].key
    return Judging(check, bool(reaching), is_behind, code(checks[-1]))


def _their_check(name: str, handout: Handout, keyed: list[Handout]) -> Check:
    first = keyed[0].checks[name]
    if keyed[0].id == handout.id:
        own = [one.checks[name] for one in keyed if one.id == handout.id]
        return [check for check in own if check.shown == first.shown][-1]
    # This handout is from before keys were frozen. An exercise then had to keep its right values,
    # so the next key is good for it, but a number or a choice may have changed.
    if first.is_value and wording(handout, name) != wording(keyed[0], name):
        return replace(first, shown=wording(handout, name))
    return first


def _is_fair(check: Check, theirs: Check) -> bool:
    """Whatever the instructor says, no key may bring a new rule, or move an option's letter."""
    is_stricter = not set(check.rules) <= set(theirs.rules) or (
        check.rules and not set(theirs.allows) <= set(check.allows)
    )
    has_moved = any(
        option in theirs.options and theirs.options.index(option) != place
        for place, option in enumerate(check.options)
    )
    return not (is_stricter or has_moved or len(check.options) != len(theirs.options))
