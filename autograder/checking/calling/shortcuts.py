"""Notice calls to library routines that a prompt rules out, under whatever name."""

import functools
import operator
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

# torch keeps these older spellings of its linear algebra outside `torch.linalg`.
_OLDER_TORCH_LINALG = frozenset({
    "_lu_with_info", "cholesky", "cholesky_inverse", "cholesky_solve", "det", "geqrf", "inverse",
    "lobpcg", "logdet", "lu_solve", "lu_unpack", "matrix_exp", "matrix_power", "orgqr", "ormqr",
    "pinverse", "qr", "slogdet", "svd", "triangular_solve",
})  # fmt: skip
# What these call in order to draw, as Matplotlib inverts its transforms, is not the answer's doing.
_FOR_SHOW = ("matplotlib", "mpl_toolkits", "seaborn", "plotly")


class Watch:
    """A rule names a routine (`numpy.vander`), a module (`torch.optim`) or another exercise.

    `allowed` names the routines of those modules that may be called all the same.
    """

    def __init__(self, rules: list[str], allowed: list[str]) -> None:
        self.broken: list[str] = []
        ruled_libraries = {_spellings(rule)[0] for rule in rules}
        for_show = [library for library in _FOR_SHOW if library not in ruled_libraries]
        self._rules, self._allowed = rules, [*allowed, *for_show]
        self._names, self._is_ruled = _worth_a_look((*rules, *self._allowed))
        self._seen: dict[tuple[str, str], bool] = {}  # whether each routine is allowed by name
        self._compiled_seen: set[tuple[str, str | None, type]] = set()
        self._excused: FrameType | None = None  # nothing counts until this frame returns

    def call(self, watched: Callable[..., Any], work: Callable[[], Any]) -> Any:
        """Do `work`, which runs the student's function or class `watched`."""
        if not self._rules:
            return work()
        # The profiler cannot see a compiled routine that `partial` calls, so look inside those.
        names = getattr(getattr(watched, "__code__", None), "co_names", ())
        for used in [watched, *map(getattr(watched, "__globals__", {}).get, names)]:
            if isinstance(used, functools.partial):
                self._see_routine(used.func)
        previous = sys.getprofile()
        sys.setprofile(self._profile)
        try:
            return work()
        finally:
            sys.setprofile(previous)

    def _profile(self, frame: FrameType, event: str, routine: Any) -> None:
        if self._excused:
            if event == "return" and frame is self._excused:
                self._excused = None
        elif event == "call":
            module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
            may_count = name in self._names or self._is_ruled(module)
            # Importing is not using, though a library may run anything while it loads.
            if name == "_find_and_load" or (may_count and self._see(module, name)):
                self._excused = frame
        elif event == "c_call":
            # A method is a new object each time, so it is known by its name and its owner's type.
            known_as = routine.__name__, routine.__module__, type(routine.__self__)
            if known_as not in self._compiled_seen:
                self._compiled_seen.add(known_as)
                self._see_routine(routine)

    def _see_routine(self, routine: Any) -> None:
        name, module = getattr(routine, "__name__", ""), getattr(routine, "__module__", None)
        module = str(module or type(getattr(routine, "__self__", None)).__module__)
        if name in self._names or self._is_ruled(module):
            self._see(module, name)

    def _see(self, module: str, name: str) -> bool:
        """Note the rules that this call breaks, and say whether it is allowed by name."""
        if (allowed := self._seen.get((module, name))) is None:
            allowed, broken = _ruling(self._rules, self._allowed, module, name)
            self._seen[module, name] = allowed
            self.broken += [rule for rule in broken if rule not in self.broken]
        return allowed


@functools.cache
def _worth_a_look(rules: tuple[str, ...]) -> tuple[frozenset[str], Callable[[str], bool]]:
    """A rule can cover a routine only if it has one of these names, or its module passes this test.

    Most calls have neither, and this spares them the slow `_ruling`.
    """
    public = {name for rule in rules for name in _spellings(rule)[1]}
    forms = ("{}", "_{}", "{}_dispatcher", "_{}_dispatcher")
    names = frozenset(form.format(name) for form in forms for name in public.union(rules))
    starts = tuple("torch" if rule == "torch.linalg" else rule for rule in rules)
    return names, functools.cache(operator.methodcaller("startswith", starts))


def _ruling(rules: list[str], allows: list[str], module: str, name: str) -> tuple[bool, list[str]]:
    """Whether a routine is allowed by name, and else the rules that it breaks."""
    # NumPy calls `_norm_dispatcher` just before `norm`, and outside it.
    public = name.removeprefix("_").removesuffix("_dispatcher")
    if any(_covers(routine, module, public) for routine in allows):
        return True, []
    return False, [rule for rule in rules if _covers(rule, module, name)]


def _covers(rule: str, module: str, name: str) -> bool:
    if name == rule:
        return True
    library, names = _spellings(rule)
    if module.partition(".")[0] != library:
        return False
    if module == rule or module.startswith(f"{rule}."):
        return True
    if rule == "torch.linalg":
        return name.startswith("linalg_") or name in _OLDER_TORCH_LINALG
    # Libraries define a routine far from where they publish it, so match library and name alone.
    return name in names


@functools.cache
def _spellings(rule: str) -> tuple[str, tuple[str, str]]:
    """A rule's library, and its routine's names: torch calls `linalg.solve` `linalg_solve`."""
    parts = rule.split(".")
    return parts[0], (parts[-1], "_".join(parts[-2:]))
