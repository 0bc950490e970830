"""Read each new or changed submission into the store."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from autograder.files import code_digest, digest
from autograder.forks import forked_map
from autograder.grading.first_handouts import unasked
from autograder.grading.source import Source
from autograder.intake.download import Download
from autograder.intake.handout import defined_names
from autograder.intake.otter_handouts import index_handouts
from autograder.records.work import Contents, Student, Submission, Work
from autograder.store.database import PackedWork, Store, pack

_IMPORT = re.compile(r"\n[ \t]*((?:import|from) .*)")


def read_students(
    download: Download,
    source: Source,
    store: Store,
    known: Mapping[str, Student],
    warm_up_for: Callable[[str], None],
) -> list[Student]:
    """`warm_up_for` is told what each notebook's answers import, as soon as that is known."""
    by_id = {handout.id: handout for handout in source.history}
    handouts = index_handouts(source.history, source.others)
    reader = digest(handouts.identity, code_digest())

    def packed(work: Work) -> tuple[PackedWork, str]:
        if work.editions and not work.course:
            work = replace(work, unasked=unasked(work, by_id[work.editions[-1]]))
        return pack(work), _imports_for_answers(work, handouts.functions)

    def read(submission: Submission) -> tuple[Contents, list[tuple[PackedWork, str]]]:
        contents = download.read(submission, handouts, store.files.keep)
        return replace(contents, notebooks=[]), [packed(work) for work in contents.notebooks]

    stamps = {one.student: digest(one.without_history(), reader) for one in download.submissions}
    students = {
        one.student: replace(known[one.student], submission=one)
        for one in download.submissions
        if one.student in known and known[one.student].stamp == stamps[one.student]
    }
    unread = [one for one in download.submissions if one.student not in students]
    for submission, (contents, works) in zip(unread, forked_map(read, unread), strict=True):
        for work, imports in works:
            contents.notebooks.append(store.put_work(work))
            warm_up_for(imports)
        students[submission.student] = Student(submission, contents, stamps[submission.student])
    return [students[who] for who in stamps]


def _imports_for_answers(work: Work, functions: set[str]) -> str:
    """Scratch cells are seldom run, so what they import is left out."""
    own = (cell.source for cell in work.cells if cell.kind == "code" and not cell.given)
    answers = (source for source in own if functions & defined_names([source]))
    return "\n".join(_IMPORT.findall("\n".join(["", work.setup, *answers])))
