"""What a graded folder remembers of its LMS: who is in the class, and what was sent there."""

from msgspec import Struct
from msgspec.structs import replace


class Enrolled(Struct, frozen=True):
    """One student, as the LMS's API lists them."""

    key: str  # what grades.csv and --match call them
    user: str  # what the API calls them
    name: str
    login: str = ""  # Each of these three is empty if the token may not see it.
    email: str = ""
    number: str = ""
    work: str = ""  # the key of what they or their group handed in, if anything
    version: str = ""  # changes when that is handed in again
    due: str = ""  # their own deadline, in ISO 8601; empty if they have none
    draft: bool = False
    excused: bool = False


class LmsClass(Struct, frozen=True):
    """An assignment in an LMS, as `grade` last found it."""

    lms: str
    address: str
    title: str
    points: float
    students: list[Enrolled]


class Posted(Struct, frozen=True):
    """What `post` has sent for one person, and what it last found in the LMS."""

    points: float | None = None  # the last grade of ours that was read back
    unconfirmed: list[float] = []  # noted before they are sent, in case the run is killed
    feedback: str = ""  # the stamp of the feedback that was last found there, whoever sent it
    attempt: int = 0  # Moodle keeps a grade for each
    own_feedback: list[str] = []  # the stamps of this folder's pages, noted before they are sent
    old_uploads: list[float] = []  # what upload.csv had held by the last post, which outdates it
    is_anothers: bool = False  # somebody else had entered, changed or cleared the grade
    student: str = ""  # the id in grades.csv, which a group's members share
    name: str = ""


class Export(Struct, frozen=True):
    """One export of the gradebook. A new one may have the same content, but not the same time."""

    digest: str = ""
    modified: float = 0.0


class Offered(Struct, frozen=True):
    """What is known of one row of a gradebook, and what upload.csv has held for it."""

    expected: float | None = None  # the grade in the LMS that ours may replace; None is no grade
    is_ours: bool = False  # whether that grade came from an earlier upload.csv
    is_overruled: bool = False  # whether the TA said to replace it, whoever gave it
    shown: float | None = None  # the grade in the newest export
    in_file: float | None = None  # the grade in upload.csv, while nobody has read that
    taken: list[float] = []  # those in files that may have been uploaded, until an export shows it
    taken_at: float = 0.0  # when the first such file was written, or 0 once its grace was ended
    taken_from: Export = Export()  # what the last such file was made from
    student: str = ""

    @property
    def values(self) -> list[float]:
        """Our grades that an upload may have left in the LMS."""
        uploaded = [self.expected] if self.is_ours and self.expected is not None else []
        return uploaded + self.taken + ([] if self.in_file is None else [self.in_file])

    def without_grace(self) -> "Offered":
        return replace(self, taken_at=0.0)

    def after_upload(self, points: float | None) -> "Offered":
        """From now on, any other grade in the LMS is somebody else's."""
        return Offered(points, is_ours=True, shown=self.shown, student=self.student)


class Differing(Struct, frozen=True):
    """A row that is left out of upload.csv, since somebody else has changed its grade."""

    name: str  # of its `Offered`
    key: str  # in the gradebook
    student: str


class UploadWritten(Struct, frozen=True):
    """When upload.csv got its content. The file's own time changes when the folder is copied."""

    digest: str = ""
    time: float = 0.0
    exports: list[Export] = []  # those that the folder has used, with the newest last


class TimedWork(Struct, frozen=True):
    """A student's files, and the time that was given for them when both were first seen."""

    files: str  # the submission's digest
    time: str  # ISO 8601


class UploadHold(Struct, frozen=True):
    """Why there is no upload.csv, although there is a gradebook."""

    reasons: list[str]
    questions: list[str]  # A no to the first, or a yes to them all, may lift the hold.

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in (*self.reasons, *self.questions))
