"""What a graded folder remembers of its runs and their options."""

from msgspec import Struct

from autograder.records.lms_records import LmsClass
from autograder.records.work import UnusedFile


class LastRun(Struct, frozen=True):
    """What the latest `grade` was given. Students who were not in it stay stored, unused."""

    lms: str = "plain"
    students: list[str] = []
    unused: list[UnusedFile] = []
    notices: list[str] = []
    source: str = ""  # a digest of all that the stored edition was made from
    forced: str = ""  # new at each --force, which outdates every result
    checks: dict[str, str] = {}  # by coded question, the stamp of a result that is up to date
    # By a notebook's digest, its own stamps, if its handout has other keys or data than most.
    own_checks: dict[str, dict[str, str]] = {}
    doubts: dict[str, dict[str, str]] = {}  # by a notebook's digest, its `Edition.doubts`
    lms_class: LmsClass | None = None  # if it was given an address


class SavedFile(Struct, frozen=True):
    """A TA's file. The folder keeps a copy, so that it can move without the file."""

    name: str
    content: bytes
    path: bytes = b""  # from the graded folder, as the file system spells it
    place: str = ""  # a digest of where it was, to tell it from a namesake after the folder moves
    modified: float = 0.0  # the file's own time


class Settings(Struct, frozen=True):
    """What `grade` remembers for an output folder."""

    course: bytes = b""  # a path, like that of a saved file; empty for the installed course
    layout: str = ""
    coded_only: bool = False
    gradebook: SavedFile | None = None
    column: str = ""
    matches: dict[str, str] = {}  # student -> the gradebook's key
    due: str = ""  # as the TA typed it, with its zone
    grace_minutes: float = 0.0
    penalty_percent: float = 0.0  # for each day begun
    extensions: SavedFile | None = None
    void: list[str] = []  # questions that are taken out of everyone's total
    replacements: dict[str, SavedFile] = {}  # by student, work that came by other means
    against: list[bytes] = []  # paths, like `course`, of earlier terms' work to compare with
    time_limit: float = 0.0  # seconds for a statement; 0 for the usual limit
    memory_limit: float = 0.0  # gigabytes, likewise

    @property
    def has_late_policy(self) -> bool:
        return bool(self.due or self.penalty_percent or self.grace_minutes)
