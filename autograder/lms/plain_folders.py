"""Tell whose each file is in a download that no LMS has named.

An *item* is a folder, or the files that share a name apart from their extensions. Each item is one
student, unless it is a folder or zip that holds a whole class. `PlainRule._class_in` decides that.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

from autograder.lms.interface import OwnedFile
from autograder.records.grade_records import Problem
from autograder.records.work import Submission

LAYOUTS = ("plain", "files", "folders")
CLASS_SIZE = 10
MAX_DEPTH = 20
HANDED_IN = r"ipynb|py|zip|pdf|html?|docx?|rar|7z|tar|t?gz|bz2|xz"
OTTER_EXPORT_MARK = "__zip_filename__"  # Otter puts this file into each zip that a student exports
# Only these are cut off, or j.smith and j.doe would be one student.
_SUFFIXES = re.compile(rf"(?<=.)(\.({HANDED_IN}|json|txt))+$", re.IGNORECASE)
_ATTACHMENT = re.compile(r"(?<=.)\.([qr]?md|rtf|odt|tex|png|jpe?g|heic)$", re.IGNORECASE)

StudentFiles = list[OwnedFile]  # the files of one student


def stem(path: str) -> str:
    """A file's name without its folders and its extensions."""
    return _SUFFIXES.sub("", path.rpartition("/")[2])


def name_words(path: str) -> set[str]:
    """The words and numbers of a path, less the `(1)` that a browser gives to a second copy."""
    text = " ".join(map(stem, path.lower().split("/")))
    return set(re.findall(r"[^\W\d_]+|\d+", re.sub(r"\(\d+\)", "", text)))


class Familiarity(IntEnum):
    """What earlier runs into the graded folder say about an item."""

    NEW = 0
    SAME_NAME = 1  # a student had an item of this name, elsewhere and with other files
    SAME_ITEM = 2  # a student had these very files, or this very place


@dataclass(frozen=True, slots=True)
class PlainRule:
    layout: str  # what --layout said, if anything
    zips: dict[str, list[str]]  # the members of each zip that may be a class
    given: set[str]  # the folders and zips that the TA named as paths
    is_work: Callable[[list[str], str], bool]  # asked of an item's files, and its folder's name
    familiarity: Callable[[StudentFiles], Familiarity]

    def students(self, names: list[str], root: str = "") -> list[StudentFiles]:
        """The students among `names`, which all begin with `root`."""
        items = defaultdict(list)
        for name in names:
            top, slash, _ = name.removeprefix(root).partition("/")
            key = top if slash else stem(_ATTACHMENT.sub("", top))
            items[key, bool(slash)].append(name)
        work = [
            (key, is_folder, own)
            for (key, is_folder), own in items.items()
            if self.is_work(own, key if is_folder else "")
        ]
        students = []
        for key, is_folder, own in work:
            path = root + key if is_folder else own[0]
            item = [
                OwnedFile(name, name.removeprefix(root), key, path, guessed=True) for name in own
            ]
            zipped = self.zips.get(path, []) if len(own) == 1 else []
            members = own if is_folder else zipped
            students += self._class_in(item, members, is_alone=len(work) == 1) or [item]
        return students

    def _class_in(
        self, item: StudentFiles, members: list[str], is_alone: bool
    ) -> list[StudentFiles]:
        """The students in a folder or zip, or nobody if it is one student's own."""
        path = item[0].alias
        if not members or path.count("/") > MAX_DEPTH or f"{path}/{OTTER_EXPORT_MARK}" in members:
            return []
        inside = self.students(members, f"{path}/")
        is_class = self._by_the_options(path, inside, is_alone)
        if is_class is None:
            is_class = self._by_earlier_runs(item, inside, is_alone)
        if is_class is None:
            is_class = self._by_its_size(path, members, inside, is_alone)
        return inside if is_class else []

    def _by_the_options(self, path: str, inside: list[StudentFiles], is_alone: bool) -> bool | None:
        """Whether the TA's paths or --layout make it a class. None if they do not say."""
        if path not in self.zips and (path in self.given or self.layout == "files"):
            return True
        if self.layout != "folders":
            return None
        only_wraps = all("/" in one[0].short_name or one[0].file in self.zips for one in inside)
        return only_wraps and len(_without_scripts(inside)) > 1 and (is_alone or path in self.given)

    def _by_earlier_runs(
        self, item: StudentFiles, inside: list[StudentFiles], is_alone: bool
    ) -> bool | None:
        """Whoever was graded before stays who they were. None if nobody here was."""
        own = Familiarity.NEW if item[0].alias in self.given else self.familiarity(item)
        if own == Familiarity.SAME_ITEM:
            return False
        # A new folder around the whole download changes every path, so a name must be enough.
        is_new_wrapping = is_alone and own == Familiarity.NEW
        enough = Familiarity.SAME_NAME if is_new_wrapping else Familiarity.SAME_ITEM
        if any(self.familiarity(one) >= enough for one in inside):
            return True
        return False if own == Familiarity.SAME_NAME else None

    def _by_its_size(
        self, path: str, members: list[str], inside: list[StudentFiles], is_alone: bool
    ) -> bool:
        """Two students make a class of what the TA pointed at. Anywhere else it takes ten."""
        students = _without_scripts(inside)
        is_handout = f"{path}/coursekit/key.json" in members
        if (is_alone or path in self.given) and not is_handout:
            return len(students) >= 2
        return sum(any(map(_may_hold_notebook, one)) for one in students) >= CLASS_SIZE


def _without_scripts(items: list[StudentFiles]) -> list[StudentFiles]:
    """Scripts side by side are more likely one student's helpers than several students."""
    return [one for one in items if not one[0].file.endswith(".py")]


def _may_hold_notebook(owned: OwnedFile) -> bool:
    return ".ipynb" in owned.file.lower() or owned.file.lower().endswith(".zip")


def doubts_about_names(submissions: Collection[Submission], assignment: str) -> list[Problem]:
    """Advice where the names of files suggest that the rule has misjudged who is who."""
    guessed = [one for one in submissions if one.guessed]
    folders = [one for one in guessed if any("/" in file for file in one.files)]
    problems = list(_perhaps_one_person(guessed))
    if 2 * len(folders) <= len(submissions):
        problems += _perhaps_no_student(folders, assignment)
    return problems


def _perhaps_one_person(submissions: list[Submission]) -> Iterator[Problem]:
    """Students such as `bo` and `Bo (1)`."""
    alike = defaultdict(list)
    for one in submissions:
        alike[re.sub(r"\s*\(\d+\)$", "", one.key.casefold())].append(one.student)
    step = "If so, take the file that does not count out of the download, and run again."
    for first, *others in alike.values():
        if others:
            yield Problem(first, f"May be the same person as {others[0]}.", step)
        for student in others:
            yield Problem(student, f"May be the same person as {first}.", step)


def _perhaps_no_student(folders: list[Submission], assignment: str) -> Iterator[Problem]:
    """Folders such as `stragglers/`, whose notebook is named after somebody else."""
    for one in folders:
        usual = name_words(one.key) | name_words(assignment)
        notebooks = [file for file in one.files if file.endswith(".ipynb")]
        if notebooks and all(usual.isdisjoint(name_words(stem(file))) for file in notebooks):
            what = f"Graded under the folder's name, though the notebook is {notebooks[0]}."
            step = "If the folder is not one student's, give it as another PATH."
            yield Problem(one.student, what, step)
