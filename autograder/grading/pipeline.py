"""One run over a class. Whatever an earlier run left in the store is used again."""

import atexit
import contextlib
import functools
import gc
import secrets
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from autograder.building.compiled import cache_folder, software_digest
from autograder.building.source.course import Course
from autograder.edition import OTTER_EDITION, Edition
from autograder.errors import UserError
from autograder.files import digest
from autograder.grading.batch import Grader, plan, run_tasks
from autograder.grading.class_edition import Cohort, class_edition, cohorts_of
from autograder.grading.notebook_choices import update_choices
from autograder.grading.reading import read_students
from autograder.grading.run_notices import (
    COURSE_GONE,
    about_dropped_marks,
    about_editions,
    about_reuse,
)
from autograder.grading.settings import FILES, updated, with_files_reread
from autograder.grading.source import OTTER_SUFFIXES, CourseSource, FolderSource, Source
from autograder.intake.download import Download, open_download
from autograder.intake.owners.attempts import check_replacements
from autograder.lms.online.access_token import Token
from autograder.lms.online.address import Address
from autograder.machine import cores, one_thread_each
from autograder.records.runs import LastRun
from autograder.records.work import Contents, Hold, Student, Submission, Task
from autograder.reports.publish import publish
from autograder.reports.similar import about_similar
from autograder.reports.summary import summarise
from autograder.reports.upload_file import NO_ANSWER, Answer, record_earlier_upload
from autograder.scoring.changes import figures_of, list_changes
from autograder.scoring.grades import ClassGrades, read_grades
from autograder.scoring.roster_grades import check_settings
from autograder.statuses import Status
from autograder.store.backups import back_up
from autograder.store.database import Store
from autograder.store.opening import open_store, sole_run
from autograder.store.saved_files import path_in

# A regrade with nothing to run must not wait for NumPy, so these are imported where they are used.
if TYPE_CHECKING:
    from autograder.sandbox.host.selection import SandboxChoice


@dataclass(frozen=True)
class Request:
    name: str
    paths: list[Path]
    folder: Path
    options: dict[str, Any] = field(default_factory=dict)  # those that the folder remembers
    jobs: int | None = None
    confined: bool = True
    force: bool = False
    address: Address | None = None  # of the assignment in its LMS, in place of `paths`
    token: Token = field(default_factory=Token)
    answer: Answer = NO_ANSWER


class _Batch(NamedTuple):
    """What must be run for the notebooks of one handout."""

    edition: Edition
    checks: dict[str, str]
    tasks: list[Task]


def grade_class(request: Request) -> list[str]:
    """Grade a download into its folder, and give the lines to tell the TA."""
    one_thread_each()
    gc.set_threshold(500_000)  # a class is many small objects that all stay in use
    atexit.register(gc.freeze)  # or Python would go through them all once more as it ends
    with contextlib.ExitStack() as on_exit:
        store = on_exit.enter_context(open_store(request.folder, may_start=True))
        on_exit.enter_context(sole_run(request.folder))
        run = _Run(request, store, on_exit)

        # These steps may refuse, and change no grade, so a refusal leaves the folder as it was.
        source = run.find_source()
        students = run.read_download(source)
        edition, cohorts = run.choose_editions(students, source)
        batches = run.plan(edition, cohorts)
        graders = run.prove_sandbox(batches, source)
        run.warn_before_running(source, cohorts, will_run=bool(batches))

        run.switch_folder(edition, students)
        run.run_notebooks(batches, graders)
        graded = run.write_outputs()
        return run.closing_lines(graded, batches)


def _only_in_log(store: Store) -> dict[str, Student]:
    """After a restore, these keep their ids. They are held until their files are read again."""
    reason = "Their latest work was lost with the gradebook. Grade the download that has it."
    lost = Contents(hold=Hold(Status.UNREADABLE, reason))
    # Somebody who has only a file from --replace gets it again from the settings.
    logged = store.known_submissions()
    return {who: Student(one, lost) for who, one in logged.items() if one.original_digest}


class _Run:
    """The steps of `grade_class`. They fill in `record`, which the folder keeps of this run."""

    def __init__(self, request: Request, store: Store, on_exit: contextlib.ExitStack) -> None:
        self.request, self.store, self.on_exit = request, store, on_exit
        self.stored, self.last = store.edition(), store.last_run()
        settings = updated(store.latest_settings(), request.options, store.folder)
        in_use = ["extensions"] if request.address else FILES  # An LMS lists the class itself.
        self.settings, self.notices = with_files_reread(settings, store.folder, in_use)
        self.record = LastRun(forced=secrets.token_hex(4) if request.force else self.last.forced)
        self.about_fetching: list[str] = []
        self.about_choices: list[str] = []
        self.about_changes: list[str] = []
        # What students' code must not read, wherever it lies.
        self.private = [store.folder, cache_folder(), *request.paths]
        saved = filter(None, (getattr(self.settings, name) for name in FILES))
        self.private += [path_in(store.folder, file.path) for file in saved]
        self.private += [path_in(store.folder, path) for path in self.settings.against]

    def find_source(self) -> Source:
        """A folder that has moved away from its course is graded by the edition that it holds."""
        request = self.request
        if request.name.lower().endswith(OTTER_SUFFIXES):
            from autograder.otter_assignments.otter_source import OtterSource

            self.private.append(path := Path(request.name))
            return OtterSource(path, self.stored, self.last.source, lambda: self.sandboxes.proven())
        if self.stored and (self.stored.name != request.name or self.stored.id == OTTER_EDITION):
            raise UserError(
                f"{self.store.folder} holds the grades of {self.stored.name}. "
                f"Give {request.name} a folder of its own."
            )
        folder = path_in(self.store.folder, self.settings.course) if self.settings.course else None
        is_gone = folder and not folder.is_dir() and not request.options.get("course")
        if is_gone and self.stored and self.stored.solution:
            self.notices.append(COURSE_GONE)
            return FolderSource(self.stored, self.last.source)
        course = Course.find(folder)
        self.private.append(course.folder)
        return CourseSource(course, request.name, self.stored, self.last.source, request.force)

    def read_download(self, source: Source) -> list[Student]:
        request, known = self.request, self.store.students()
        known = _only_in_log(self.store) | known
        submissions = [student.submission for student in known.values()]
        with self._open_download(submissions) as download:
            unchanged = {} if request.force else known
            students = read_students(download, source, self.store, unchanged, self._warm_up_for)
        students += [known[student] for student in download.kept]
        students.sort(key=lambda student: student.submission.student)
        self.notices += download.notices
        present = [student.submission.student for student in students]
        self.record = replace(
            self.record,
            lms=download.lms,
            students=present,
            unused=download.unused,
            source=source.digest,
        )
        return students

    def _warm_up_for(self, imports: str) -> None:
        """A library that loads during the reading leaves no worker waiting for it later."""
        self.sandboxes.warm_up_for(imports)

    def _open_download(self, known: list[Submission]) -> AbstractContextManager[Download]:
        request, settings = self.request, self.settings
        if request.address is None:
            return open_download(
                request.paths, request.folder, settings.layout, known, settings.replacements
            )
        # An HTTP client is slow to import, and only this route needs one.
        from autograder.intake.fetching import fetch_download
        from autograder.lms.online.connecting import connect

        if (earlier := self.last.lms_class) and earlier.address != str(request.address):
            raise UserError(
                f"{request.folder} holds the grades of {earlier.address}. "
                "Give this address a folder of its own."
            )
        with connect(request.address, request.token) as api:
            fetched = fetch_download(
                api, request.folder, settings.has_late_policy, known, settings.replacements
            )
        self.record = replace(self.record, lms_class=fetched.lms_class)
        self.about_fetching = [fetched.told]
        return contextlib.nullcontext(fetched.download)

    def choose_editions(
        self, students: list[Student], source: Source
    ) -> tuple[Edition, list[Cohort]]:
        edition = class_edition(students, source, self.stored, self.settings)
        check_settings(self.settings, edition, self.record.lms_class)
        submissions = [student.submission for student in students]
        check_replacements(submissions, self.record, self.settings, edition)
        cohorts = cohorts_of(students, edition)
        self.notices += about_editions(edition, cohorts, students)
        self.notices += about_dropped_marks(self.stored, edition, self.store.mark_history())
        return edition, cohorts

    def plan(self, edition: Edition, cohorts: list[Cohort]) -> list[_Batch]:
        """Find the answers that have no result with today's stamp."""
        self.record = replace(self.record, checks=self._stamps(edition))
        batches = []
        for own, works in cohorts:
            checks, digests = self._stamps(own), [work.digest for work in works]
            if checks != self.record.checks:
                self.record.own_checks.update(dict.fromkeys(digests, checks))
            if own.doubts:
                self.record.doubts.update(dict.fromkeys(digests, own.doubts))
            if tasks := plan(works, self.store, checks):
                keys = {name: own.keys[name] for name in checks}
                batches.append(_Batch(replace(own, keys=keys), checks, tasks))
        return batches

    def _stamps(self, edition: Edition) -> dict[str, str]:
        """By question that counts, a digest of all that its results rest on."""
        how = software_digest(), self.request.confined, self.record.forced
        limits = self.settings.time_limit, self.settings.memory_limit
        shared = digest(edition.files, edition.setup, *how, *limits)
        return {
            name: digest(key, shared)
            for name, key in edition.keys.items()
            if name not in edition.void
        }

    def prove_sandbox(self, batches: list[_Batch], source: Source) -> list[Grader]:
        """Prove that the sandbox confines code, and that each solution earns full marks in it."""
        if not batches:
            return []
        sandbox = self.sandboxes.proven()
        return [source.proven_grader(sandbox, batch.edition) for batch in batches]

    def warn_before_running(self, source: Source, cohorts: list[Cohort], will_run: bool) -> None:
        """The TA may want to stop before a long batch, so these do not wait for the summary."""
        works = (self.store.whole_work(work) for cohort in cohorts for work in cohort.works)
        notices = source.notices(works)
        self.notices += notices
        if notices and will_run:
            print(*notices, sep="\n", file=sys.stderr)

    def switch_folder(self, edition: Edition, students: list[Student]) -> None:
        """One transaction, so that a run that is killed leaves the old state or the new."""
        store, record = self.store, replace(self.record, notices=self.notices)
        if store.scores_before_run() is None:  # a run that was interrupted has noted them already
            before = read_grades(store) if self.last.students else None
            store.put_scores_before_run(figures_of(before) if before else {})
        record_earlier_upload(store)
        with store.transaction():
            store.put_run(record, edition, self.settings, students)
            given = self.request.options.get("choose") or []
            self.about_choices = update_choices(store, students, given)

    def run_notebooks(self, batches: list[_Batch], graders: list[Grader]) -> None:
        for batch, grader in zip(batches, graders, strict=True):
            run_tasks(batch.tasks, self.store, grader, batch.checks, self.request.jobs or cores())

    def write_outputs(self) -> ClassGrades:
        graded = publish(self.store, self.request.answer)
        if before := self.store.scores_before_run():
            self.about_changes = list_changes(before, graded, self.store.folder)
        self.store.put_scores_before_run(None)
        back_up(self.store)  # This comes last, so that a restored folder has no run under way.
        return graded

    def closing_lines(self, graded: ClassGrades, batches: list[_Batch]) -> list[str]:
        lines = [*self.about_fetching, summarise(graded), *about_similar(self.store.folder)]
        if self.last.checks:
            ran = {work.digest for batch in batches for work, _ in batch.tasks}
            lines += about_reuse(ran, list(graded.students.values()))
        return lines + self.about_choices + self.about_changes

    @functools.cached_property
    def sandboxes(self) -> "SandboxChoice":
        from autograder.sandbox.host.selection import SandboxChoice
        from autograder.sandbox.limits import Limits

        limits = Limits()
        if self.settings.time_limit:
            limits = limits.with_seconds(self.settings.time_limit)
        if self.settings.memory_limit:
            limits = limits.with_gigabytes(self.settings.memory_limit)
        choice = SandboxChoice(self.private, limits, self.request.confined)
        return self.on_exit.enter_context(contextlib.closing(choice))
