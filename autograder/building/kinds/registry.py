"""Find the kinds of question. Any module of this folder that sets `KIND` adds one."""

import functools
import importlib
import pkgutil
from pathlib import Path

from autograder.building import kinds
from autograder.building.kinds.base import BaseQuestion, FileQuestion
from autograder.building.source.blocks import Readers
from autograder.building.source.declarations import load_declaration
from autograder.checking.key import Key
from autograder.errors import Faults


@functools.cache
def all_kinds() -> list[type[BaseQuestion]]:
    names = (module.name for module in pkgutil.iter_modules(kinds.__path__))
    modules = (importlib.import_module(f"{kinds.__name__}.{name}") for name in names)
    return [module.KIND for module in modules if hasattr(module, "KIND")]


def kind_judging(key: Key) -> type[BaseQuestion]:
    """The kind whose judge a key names. That kind knows what the key's parts mean."""
    return next((kind for kind in all_kinds() if key.plan.kind == kind.JUDGED_AS), BaseQuestion)


def block_readers() -> Readers:
    return {kind.BLOCK: kind.read for kind in all_kinds() if kind.BLOCK}


def question_in(file: Path, faults: Faults) -> FileQuestion:
    """The question that NAME.py declares, as the kind that takes such a declaration."""
    declaration, source = load_declaration(file, faults)
    [kind] = [
        kind
        for kind in all_kinds()
        if issubclass(kind, FileQuestion) and isinstance(declaration, kind.DECLARATION)
    ]
    question = kind.declared(declaration, source)
    question.check_source(faults)
    return question
