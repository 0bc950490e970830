"""Freeze an edition: name its keys and data by their content, and note what each key was for."""

import ast
import contextlib
import json

from msgspec.structs import replace

from autograder.as_shown import wording
from autograder.building.kinds.registry import kind_judging
from autograder.building.rounding_noise import agree
from autograder.building.source.lesson import without_magics
from autograder.checking.calling.call_plan import Json
from autograder.checking.key import Key
from autograder.checking.own_data import LOADER
from autograder.edition import ID_LINE, Edition, Frozen, FrozenKey, Handout
from autograder.files import content_digest, digest

_FOR_FEEDBACK = ("mistakes", "variations", "clues_in_reference")


def freeze(edition: Edition, earlier: Frozen, worded: Handout | None = None) -> Edition:
    """Fill in `files`, `checks` and `frozen`. A key that judges as one in `earlier` takes its name.

    `worded` has the wording of any question that has a key, and that the handout has dropped.
    """
    files = {name: content_digest(content) for name, content in edition.data.items()}
    checks, frozen = {}, {}
    for name, text in edition.keys.items():
        key = Key.from_json(json.loads(text))
        shown = _shown(key, worded or edition, files)
        checks[name] = kind_judging(key).frozen_check(key, _name_of(key, earlier), shown)
        solution = {
            one: code for one, code in edition.solution.items() if one in key.plan.functions
        }
        frozen[checks[name].key] = FrozenKey(text, edition.hints[name], solution)
    return replace(edition, files=files, checks=checks, frozen=Frozen(keys=frozen))


def with_id(handout: Handout, data: dict[str, bytes]) -> Handout:
    """Name an edition by its cells and data, and end its set-up cell with that name."""
    files = {name: content_digest(one) for name, one in sorted(data.items()) if name != LOADER}
    sources = [(cell.id, cell.source) for cell in handout.cells]
    id = digest(handout.course, handout.name, sources, files)[:12]
    cells = [
        replace(cell, source=f"{cell.source}\n\n{ID_LINE}{id}") if cell.role == "setup" else cell
        for cell in handout.cells
    ]
    return replace(handout, id=id, cells=cells)


def _name_of(key: Key, earlier: Frozen) -> str:
    prefix, deciding = f"{key.plan.name}-", _deciding(key)
    name = prefix + content_digest(json.dumps(deciding).encode())[:12]
    if name in earlier.keys:
        return name
    for known, one in earlier.keys.items():
        if known.startswith(prefix) and agree(
            _deciding(Key.from_json(json.loads(one.key))), deciding
        ):
            return known
    return name


def _deciding(key: Key) -> Json:
    """The parts of a key that decide the score. The rest only words the feedback."""
    parts = {name: part for name, part in key.to_json().items() if name not in _FOR_FEEDBACK}
    shares = {mistake.id: mistake.share for mistake in key.mistakes if mistake.share}
    return dict(json.loads(json.dumps(parts | {"shares": shares})))


def _shown(key: Key, handout: Handout, files: dict[str, str]) -> str:
    """A digest of all that students saw, and that the right answer may rest on."""
    names = dict.fromkeys([key.plan.name, *key.plan.functions, *key.plan.helpers])
    seen: list[object] = [[wording(handout, name) for name in names], _definitions(handout.setup)]
    return digest(*seen, *kind_judging(key).rests_on(handout, files))[:12]


def _definitions(setup: str) -> list[str]:
    """The constants and helpers that the lesson's first cell gives to students and references."""
    kinds = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.FunctionDef | ast.ClassDef
    with contextlib.suppress(SyntaxError):
        statements = ast.parse(without_magics(setup)).body
        own = [ast.unparse(statement) for statement in statements if isinstance(statement, kinds)]
        return [code for code in own if not code.startswith(("def _set_up_colab(", "grader = "))]
    return [setup]
