"""The files that student code may reach, enforced by Landlock. Linux only."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs

from autograder.sandbox.confinement import readable_paths

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = (
    AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.MAKE_REG | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR | AccessFs.REFER
)  # fmt: skip
_READ_AND_WRITE = _READ | _WRITE
_ON_FILES = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
Rule = tuple[str, AccessFs]


class Filesystem:
    """Two layers of rules, of which a path must pass both.

    One is long and made once: it spells out the siblings of each hidden folder. The other
    is short and made by each child: it narrows the scratch folders and /proc to the child's own.
    """

    def __init__(self, scratch_root: str, hidden: list[str]) -> None:
        self._handled = get_supported_fs(landlock.ABIVersion(landlock.get_abi_version()))
        roots = readable_paths.readable_roots(sys.path)
        secrets = readable_paths.secrets_in(roots, hidden)
        around = [rule for root in roots for rule in _around(root, secrets)]
        null: Rule = (os.devnull, _ON_FILES)
        shared = [*around, null, (scratch_root, _READ_AND_WRITE), ("/proc", _READ)]
        self._long_layer = self._ruleset(self._opened(shared))
        coarse = [*((str(root), _READ) for root in roots), null, ("/proc/cpuinfo", _READ)]
        self._coarse = list(self._opened(coarse))

    def confine(self, scratch: str) -> None:
        own = self._opened([(scratch, _READ_AND_WRITE), ("/proc/self", _READ)])
        # Linux copies all the earlier rules for each new layer, so the long one comes last.
        for ruleset in (self._ruleset([*self._coarse, *own]), self._long_layer):
            landlock.restrict_self(ruleset, None)
            os.close(ruleset)

    def _opened(self, rules: Iterable[Rule]) -> Iterator[landlock.PathBeneathAttr]:
        for path, access in rules:
            with contextlib.suppress(FileNotFoundError, PermissionError):
                descriptor = os.open(path, os.O_PATH)
                allowed = (access if os.path.isdir(path) else access & _ON_FILES) & self._handled
                yield landlock.PathBeneathAttr(allowed, descriptor)

    def _ruleset(self, rules: Iterable[landlock.PathBeneathAttr]) -> landlock.RulesetFd:
        """This closes each rule's file."""
        ruleset = landlock.create_ruleset(landlock.RulesetAttr(handled_access_fs=self._handled))
        for rule in rules:
            landlock.add_rule(ruleset, rule)
            os.close(rule.parent_fd)
        return ruleset


def _around(path: Path, secrets: set[Path]) -> Iterator[Rule]:
    """Rules for all of `path` but the secrets. Landlock can only allow, so allow their siblings."""
    if path in secrets or path.is_symlink():  # a link's rule would open up its target
        return
    inside = {secret for secret in secrets if path in secret.parents}
    if not inside:
        yield str(path), _READ
        return
    yield str(path), AccessFs.READ_DIR  # imports list a folder before they read from it
    for child in path.iterdir():
        yield from _around(child, inside)
