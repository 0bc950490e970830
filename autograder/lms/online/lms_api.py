"""What we ask of an LMS's API."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from autograder.lms.online.web import Web
from autograder.records.lms_records import LmsClass

FEEDBACK_FILE = re.compile(r"feedback-(?P<stamp>[0-9a-f]{10})(-\d+)?\.html")


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str  # after the pattern of the LMS's own download
    own_name: str
    size: int
    version: str  # no other content has had this one
    url: str = field(repr=False)  # It may open the file with no token.


@dataclass(frozen=True, slots=True)
class HandedIn:
    """The latest work of one student or group."""

    key: str
    name: str
    time: datetime
    files: list[RemoteFile]


@dataclass(frozen=True, slots=True)
class LiveGrade:
    """What the LMS holds for one student now."""

    points: float | None = None  # as entered, before any late penalty of the LMS's own
    feedback: str = ""  # the stamp of our latest feedback there
    attempt: int = 0
    why_fixed: str = ""  # why no grade may be sent, to follow "Not posted, as"
    takes_feedback: bool = True
    graded_at: str = ""  # as the LMS writes it, if it has a history of grades


@dataclass(frozen=True, slots=True)
class PostingRules:
    visibility: str  # a sentence on when students see what is posted
    has_late_penalty: bool
    teams: list[list[str]] = field(default_factory=list)  # a grade for one goes to all of these


@dataclass(frozen=True, slots=True)
class FeedbackPage:
    stamp: str  # changes only with what the feedback says
    page: Callable[[], bytes]
    plain_html: Callable[[], str]  # with no style or picture, for a box of comments

    @property
    def file_name(self) -> str:
        """The name tells a later run, from any copy of the folder, that this was sent."""
        return f"feedback-{self.stamp}.html"


class LmsApi(ABC):
    """One assignment. `read_class` comes first, and `posting_rules` before any grade is read."""

    def __init__(self, web: Web) -> None:
        self.web = web

    @abstractmethod
    def read_class(self, with_deadlines: bool) -> tuple[LmsClass, list[HandedIn]]:
        """An LMS that is slow to give deadlines may leave them out, unless they are asked for."""

    @abstractmethod
    def download(self, url: str) -> bytes: ...

    @abstractmethod
    def posting_rules(self) -> PostingRules: ...

    @abstractmethod
    def grades(self) -> dict[str, LiveGrade]:
        """By user, for the whole class."""

    @abstractmethod
    def grade_of(self, user: str) -> LiveGrade: ...

    @abstractmethod
    def upload(self, user: str, feedback: FeedbackPage) -> str:
        """Hand the page over, for `save` to attach. The student does not see it yet."""

    def keep_others_files(self, user: str, uploaded: str) -> bool:
        """Follows `grade_of`, where a save would drop the staff's files. True if it copied any."""
        return False

    @abstractmethod
    def save(
        self, user: str, points: float, feedback: FeedbackPage | None, uploaded: str = ""
    ) -> None:
        """Follows `grade_of`. It is never repeated here, since that could comment twice."""

    def saved_meanwhile(self, user: str, read: LiveGrade) -> list[float]:
        """Follows `save`. The grades that were saved since `read`, if the LMS has a history."""
        return []


def latest_stamp(file_names: list[str]) -> str:
    found = filter(None, map(FEEDBACK_FILE.fullmatch, reversed(file_names)))
    return next((match["stamp"] for match in found), "")
