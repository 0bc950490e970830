"""What students handed in, as it was read."""

from msgspec import Struct
from msgspec.structs import replace

from autograder.files import digest
from autograder.statuses import Status

# The pattern of a picture in Markdown. Its group is a key of `Work.pictures`.
PICTURE_LINK = r"!\[[^\]\n]{0,200}\]\(picture:(?P<picture>\w+)\)"


class Hold(Struct, frozen=True):
    """Why a person must look. `reason` is a sentence for the TA."""

    status: Status
    reason: str


class Person(Struct, frozen=True):
    name: str = ""
    email: str = ""
    sid: str = ""


class Replacement(Struct, frozen=True):
    """A file that --replace gave a student. It counts until they hand in again."""

    file: str
    digest: str  # of its content
    given_for: str  # the digest of the attempt that it takes the place of
    counts: bool = True


class Submission(Struct, frozen=True):
    """What the download says about one student's (or group's) latest attempt."""

    student: str  # given once for a graded folder, and never changed
    name: str  # for people to read; empty where the download has none
    files: list[str]  # as the download names them
    digest: str  # changes when, and only when, the files' names or contents do
    submitted: str = ""  # ISO 8601, with an offset only if the download gives one
    flagged_late: bool = False
    members: list[Person] = []  # where the download lists them
    key: str = ""  # what the download calls the student now, which the gradebook may know
    origin: str = ""  # tells apart students with one key; in a plain download, the path
    guessed: bool = False  # no LMS says that these files are one student's
    folder: str = ""  # the download, and the folders in it, that its files came from
    zipped: tuple[int, ...] = ()  # the latest date that the LMS's zip gives any of its files
    earlier: list[str] = []  # a digest of each other attempt that was seen, and where
    earlier_files: list[str] = []  # the `original_digest` of each other attempt that was seen
    replacement: Replacement | None = None
    fetched: bool = False  # through the LMS's API, which always gives the latest attempt
    has_fetched_names: bool = False  # `files` may still have the names that fetching gave them

    @property
    def original_digest(self) -> str:
        """The digest of what the student handed in, whatever has replaced it."""
        if self.replacement and self.replacement.counts:
            return self.replacement.given_for
        return self.digest

    def without_history(self) -> "Submission":
        """What is the same in every download that has these files."""
        return replace(self, folder="", zipped=(), earlier=[], earlier_files=[])

    @property
    def has_dropped_replacement(self) -> bool:
        return self.replacement is not None and not self.replacement.counts


class UnusedFile(Struct, frozen=True):
    """A file of the download that belongs to no submission that counts."""

    file: str
    reason: str
    superseded: bool = False


class Cell(Struct, frozen=True, omit_defaults=True):
    kind: str  # code, markdown or raw
    source: str
    id: str = ""
    given: str = ""  # its role in the handout, if it is a handout's cell and is unchanged


class Picture(Struct, frozen=True):
    kind: str  # a media type, such as image/png
    content: bytes


class Document(Struct, frozen=True):
    """A file for people to read, such as a PDF or a photo, beside the notebook or in its place."""

    name: str
    kind: str  # a media type, such as application/pdf
    size: int
    digest: str  # of its content, for `Store.files`; empty if it could not be read
    is_export: bool = False  # Otter's print of the notebook, which holds nothing more than that


class UnreadFile(Struct, frozen=True, omit_defaults=True):
    """A file that was handed in, and that may be why an answer in the notebook loses points."""

    reason: str  # a sentence for the TA
    may_define: list[str] = []  # of the names that were asked for
    is_needed: bool = False  # the notebook's code may read it, and it was left out of the run


class OtterDirectives(Struct, frozen=True, omit_defaults=True):
    """What a notebook's metadata tells Otter to do, and what Otter said. Cells count from 1."""

    ignored: list[int] = []
    checks: list[tuple[int, str]] = []  # each test file to run, with the cell that it follows
    is_script: bool = False
    is_renamed: bool = False  # Otter would then run every test at the end
    passed: list[str] = []  # the questions whose saved check says that they passed


class Work(Struct, frozen=True):
    """One notebook that may count. The store keeps the last four fields apart, as they are big."""

    file: str = ""  # inside an archive, "outer.zip/inner.ipynb"
    # Markdown, with saved outputs, and with each picture as ![](picture:KEY). "" is an answer that
    # was surely not given. None is one that is not in its place, and that may be among `added` or
    # the submission's documents.
    written: dict[str, str | None] = {}
    editions: list[str] = []  # the known editions that fit it best; none if it is from another
    course: str = ""  # as its metadata names it, if at all
    unasked: list[str] = []  # questions that its handout lacked, if that was never recorded
    digest: str = ""  # of its cells and files; the store fills it in
    saved: str = ""  # the digest of the .ipynb file, outputs and all, for `Store.files`
    added: list[int] = []  # the places in `cells` that may hold a missing written answer
    added_digest: str = ""  # of those cells' texts and outputs
    witnesses: list[str] = []  # what passed checks left in the saved outputs
    loose_pictures: list[str] = []  # the keys of pasted pictures that are in no answer
    unread: list[UnreadFile] = []
    pasted_from: list[str] = []  # other editions, whose prompts or set-up it holds too
    otter: OtterDirectives | None = None  # only in work on an Otter assignment
    cells: list[Cell] = []
    setup: str = ""  # the set-up cell of its own edition
    files: dict[str, bytes] = {}  # helper files that were handed in beside it
    pictures: dict[str, Picture] = {}  # by a digest of their content


Task = tuple[Work, list[str]]  # a notebook, and the questions to run it for


class Contents(Struct, frozen=True):
    """What a submission's files turned out to hold. With a hold, a person may choose a notebook."""

    notebooks: list[Work] = []  # exactly one, unless there is a hold
    hold: Hold | None = None
    unused: dict[str, str] = {}  # each other file, and why it was not used
    documents: list[Document] = []

    @property
    def own_documents(self) -> list[Document]:
        """Those that may hold something that the notebook lacks."""
        return [one for one in self.documents if not one.is_export]

    def with_documents(self, answer: str) -> str:
        """The digest of a written answer, changed by every document that may be a part of it."""
        own = sorted(one.digest or one.name for one in self.own_documents)
        return digest(answer, own)[: len(answer)] if own else answer


class Student(Struct, frozen=True):
    """A student's latest submission, as it was read."""

    submission: Submission
    contents: Contents
    stamp: str = ""  # what it was read from, and by what

    def digest_with(self, work: Work) -> str:
        """Changes with any of the files, and with which notebook counts. Marks store it."""
        return digest(self.submission.digest, work.file)
