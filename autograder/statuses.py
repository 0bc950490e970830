"""Where a student stands. The manual's table of statuses is made from this list."""

from enum import Enum

_ASK = "Ask for the `.ipynb` file, and grade again with `--replace STUDENT=FILE`."
_ASK_FOR_ANOTHER = "Ask for the right notebook, and grade again with `--replace STUDENT=FILE`."


class Status(str, Enum):
    """Each has a word for grades.csv, its cause, and the TA's next step."""

    cause: str
    next_step: str

    def __new__(cls, word: str, cause: str = "", next_step: str = "") -> "Status":
        status = str.__new__(cls, word)
        status._value_, status.cause, status.next_step = word, cause, next_step
        return status

    def __str__(self) -> str:
        return self.value

    @property
    def is_held(self) -> bool:
        return self not in (Status.GRADED, Status.UNMARKED, Status.ABSENT)

    GRADED = "graded", "The total is final.", "Nothing."
    UNMARKED = (
        "unmarked",
        "A written answer has no mark that counts.",
        "Mark it with `autograder review`, or leave written questions out with `--coded-only`.",
    )
    ABSENT = (
        "absent",
        "The student is in the gradebook, and handed in nothing.",
        "Nothing is uploaded for them. If they are to have a 0, enter it in the LMS.",
    )
    PENDING = "pending", "The run was interrupted.", "Run the same command again."
    STALE = (
        "stale",
        "The work or its points changed after a marker overrode a score or set a total.",
        "Keep or clear that mark in `autograder review`.",
    )
    DISPUTED = (
        "disputed",
        "Two markers gave one answer different marks.",
        "Take one of the marks, or give another, in `autograder review`.",
    )
    AMBIGUOUS = (
        "ambiguous",
        "The work fits several gradebook rows or shares one, or an extension fits namesakes.",
        "Say whose it is with `--match STUDENT=KEY`, or put an id in the extension's row.",
    )
    UNCLEAR_TIME = (
        "unclear_time",
        "The time of handing in may be that of another attempt than the download has.",
        "Get the work and the gradebook afresh, and grade again. If that changes nothing, give the "
        "right time in a `submitted` column of `--extensions FILE`.",
    )
    NOT_DOWNLOADED = (
        "not_downloaded",
        "Moodle's worksheet says that the student handed in work, and the download has none.",
        "Download the work afresh, and grade again. If it is still missing, look at it in Moodle.",
    )
    UNCLEAR_REPLACEMENT = (
        "unclear_replacement",
        "The download has other files than when `--replace` gave the student one, and Moodle's "
        "worksheet shows no new attempt.",
        "To grade the download's files, give `--replace STUDENT=none`. To grade yours, do that "
        "and then give it again.",
    )
    DRAFT = (
        "draft",
        "Moodle says that the work was never submitted for grading.",
        "Accept it, and any later draft of theirs, with `--match STUDENT=STUDENT`. Or set its "
        "total in `autograder review`.",
    )
    SEVERAL_NOTEBOOKS = (
        "several_notebooks",
        "Two or more notebooks were worked on, and they differ.",
        "Choose one in `autograder review`, or with `--choose STUDENT=FILE`. If they are different "
        "students', give their folder as another path, or use `--layout files`.",
    )
    OTHER_EDITION = (
        "other_edition",
        "The notebook comes from an unknown edition, or one with other questions than most had.",
        "Get the newest course. Or grade it into a folder of its own, and set its total here.",
    )
    OTHER_ASSIGNMENT = (
        "other_assignment",
        "The notebook is work on another assignment.",
        _ASK_FOR_ANOTHER,
    )
    UNRELATED = (
        "unrelated",
        "The notebook has none of this assignment's questions.",
        _ASK_FOR_ANOTHER,
    )
    NO_NOTEBOOK = "no_notebook", "No file is a notebook.", _ASK
    EMPTY = "empty", "The file is empty.", _ASK
    PDF = "pdf", "Only a PDF was handed in.", _ASK
    WEB_PAGE = "web_page", "Only a web page was handed in.", _ASK
    DAMAGED = (
        "damaged",
        "A notebook or an archive is cut short or corrupt.",
        "Download it again. If it is still damaged, ask for the `.ipynb` file, and grade again "
        "with `--replace STUDENT=FILE`.",
    )
    ENCRYPTED = "encrypted", "The zip has a password.", _ASK
    ARCHIVE = (
        "archive",
        "The archive is of a kind that we cannot open.",
        "Unpack it outside the download, and grade again with `--replace STUDENT=FILE`.",
    )
    UNREADABLE = (
        "unreadable",
        "You may not read the file, or it is a link out of the download.",
        "Get a copy that you can read, and grade again with `--replace STUDENT=FILE`.",
    )
    TOO_LARGE = (
        "too_large",
        "A file is past a limit on size.",
        "Ask for the notebook alone, with its outputs cleared, and grade again with "
        "`--replace STUDENT=FILE`.",
    )
    MISSING_MODULE = (
        "missing_module",
        "An answer needs a module that is not installed here.",
        "Install the module and grade again, or score the answer in `autograder review`.",
    )
    UNREAD_FILE = (
        "unread_file",
        "An answer may be in a file that was not run, or may need a file that was left out.",
        "Look at that file, and score the answer in `autograder review`.",
    )
    OVER_LIMIT = (
        "over_limit",
        "A limit or a refusal of the sandbox touched an answer.",
        "Read the answer, and score it in `autograder review`. If it is only slow or large, grade "
        "again with `--time-limit` or `--memory-limit`.",
    )
    UNREAD_CODE = (
        "unread_code",
        "The notebook has too many statements, or a cell that is too long or that only another "
        "Python can read.",
        "Read the answer, and score it in `autograder review`. Or mend that in a copy of the "
        "notebook, and grade again with `--replace STUDENT=FILE`.",
    )
    PARTLY_RUN = (
        "partly_run",
        "An answer fails, and may need a magic, a file or an input that the grader does not have. "
        "Or it fails an Otter test that may not work here.",
        "Read the answer, and score it in `autograder review`.",
    )
    PASSED_OWN_CHECK = (
        "passed_own_check",
        "An answer fails here on the cases that it passed in the student's own saved check.",
        "Read the answer, and score it in `autograder review`.",
    )
    NOT_IN_CODE = (
        "not_in_code",
        "An answer is in a Markdown or raw cell. It was graded as if it were code.",
        "Accept that score or give another, in `autograder review`.",
    )
    UNCLEAR_ANSWER = (
        "unclear_answer",
        "A choice or a number cannot be read, or it is not known which data a number is about.",
        "Read the answer, and score it in `autograder review`.",
    )
    NOT_RUN = (
        "not_run",
        "The notebook's run broke down.",
        "Grade again. If that fails too, score it in `autograder review`.",
    )
