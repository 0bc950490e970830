"""Where a run gets the editions that students may have, and today's keys."""

import functools
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from autograder.building.compiled import compiled_edition, keep_compiled, source_digest
from autograder.building.history import appended
from autograder.building.source.course import EDITIONS, Course
from autograder.edition import Edition, Frozen, Handout
from autograder.errors import UserError
from autograder.records.work import Work

# A regrade with nothing to run must not wait for NumPy, so the course is loaded only when needed.
if TYPE_CHECKING:
    from autograder.building.assignment import Assignment
    from autograder.grading.batch import Grader
    from autograder.sandbox.host.supervisor import Sandbox

OTTER_SUFFIXES = (".zip", ".ipynb", ".rmd", ".qmd")


class Source(Protocol):
    """All that a run needs of an assignment. The download is read between its two halves."""

    @property
    def digest(self) -> str:
        """Changes with anything that the edition is made from."""

    @property
    def history(self) -> list[Handout]:
        """The editions that students may have, oldest first, and then today's."""

    @property
    def others(self) -> dict[str, list[str]]:
        """Each other assignment of the course, with its functions."""

    def edition(self, names: Collection[str]) -> Edition:
        """A bundle whose history has keys for as many of these questions as can be had."""

    def notices(self, works: Iterable[Work]) -> list[str]:
        """What the TA should know before these notebooks are run."""

    def proven_grader(self, sandbox: "Sandbox", edition: Edition) -> "Grader":
        """Raises UserError if right answers would fail in this sandbox."""


class _OfOurCourse:
    def notices(self, works: Iterable[Work]) -> list[str]:
        return []

    def proven_grader(self, sandbox: "Sandbox", edition: Edition) -> "Grader":
        from autograder.grading.grader import SandboxGrader

        grader = SandboxGrader(sandbox, edition)
        grader.prove()
        return grader


class FolderSource(_OfOurCourse):
    """The folder's own copy of the checks, for when its course is out of reach."""

    def __init__(self, stored: Edition, digest: str) -> None:
        self._stored = with_keys_frozen(stored)
        self.digest = digest
        self.history, self.others = self._stored.history, stored.others

    def edition(self, names: Collection[str]) -> Edition:
        return self._stored


class CourseSource(_OfOurCourse):
    """An assignment of a course. It is loaded only if neither the folder nor the cache has it."""

    def __init__(
        self, course: Course, name: str, stored: Edition | None, last: str, force: bool
    ) -> None:
        """`last` is the `digest` of the run that stored `stored`."""
        course.assignment(name)  # This refuses a name that the course lacks.
        self._course, self._name, self._force = course, name, force
        self._stored = stored
        self.digest = source_digest(course, name)
        self._unchanged = stored if self.digest == last and not force else None

    @functools.cached_property
    def history(self) -> list[Handout]:
        if self._unchanged:
            return self._unchanged.history
        if self._compiled:
            return self._with_seen(self._compiled.history, self._compiled.handout)
        from autograder.building.editions import earlier_editions
        from autograder.building.handout.cells import lay_out

        return self._with_seen(earlier_editions(self._today).handouts, lay_out(self._today))

    @functools.cached_property
    def others(self) -> dict[str, list[str]]:
        ready = self._unchanged or self._compiled
        if ready:
            return ready.others
        from autograder.building.assignment import other_assignments

        return other_assignments(self._course, self._name)

    def edition(self, names: Collection[str]) -> Edition:
        if self._unchanged and self._unchanged.keys.keys() >= set(names):
            return self._unchanged
        today = self._compiled
        if today is None or not today.keys.keys() >= set(names):
            from autograder.building.editions import recorded_edition

            today = recorded_edition(self._today, names)
            keep_compiled(today, self.digest)
        # Of keys that judge alike, the fullest comes last: a course freezes only part of each.
        own = Frozen(keys={one.key: today.frozen.keys[one.key] for one in today.checks.values()})
        frozen = today.frozen | (self._seen.all_frozen if self._seen else Frozen()) | own
        history = self._with_seen(today.history, today.handout)
        return replace(today, history=history).with_frozen(frozen)

    @functools.cached_property
    def _compiled(self) -> Edition | None:
        return None if self._force else compiled_edition(self.digest)

    @functools.cached_property
    def _today(self) -> "Assignment":
        from autograder.building.assignment import load_assignment

        return load_assignment(self._course, self._name)

    @functools.cached_property
    def _seen(self) -> Edition | None:
        return self._stored and with_keys_frozen(self._stored)

    def _with_seen(self, history: list[Handout], today: Handout) -> list[Handout]:
        """The course's records, the edits that this folder saw between builds, and today's."""
        records = [one for one in history if not one.draft]
        courses = {"", today.course, *(record.course for record in records)}
        seen = [one for one in (self._seen.history if self._seen else []) if one.course in courses]
        last = max([0, *(record.number for record in records)])
        if any(one.number > last for one in seen) and not self._force:
            raise UserError(
                f"This folder was graded with a newer copy of the course than {self._course.folder}"
                f", whose {EDITIONS}/ lacks the newest record of {self._name}. Get the newer "
                "course. If that edition was withdrawn on purpose, give --force once."
            )
        recorded = {(record.number, record.id) for record in records}
        drafts = [one for one in seen if one.draft or (one.number, one.id) not in recorded]
        drafts = [
            replace(one, number=min(one.number, last), draft=count)
            for count, one in enumerate(drafts, 1)
        ]
        return appended(sorted(records + drafts, key=lambda one: one.place), today)


def with_keys_frozen(stored: Edition) -> Edition:
    """An older folder has keys and data only for the source as it was at the folder's last run."""
    if stored.checks or not stored.solution:
        return stored
    from autograder.building.freezing import freeze

    last = stored.history[-1]
    edition = freeze(stored, Frozen(), worded=last)
    frozen = replace(last, files=edition.files, checks=edition.checks)
    return replace(edition, history=appended(stored.history, frozen))
