"""An assignment in Moodle, through the functions of its stock mobile service."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any

from autograder.errors import UserError
from autograder.lms.interface import FEEDBACK_PAGE, OUR_STAMP
from autograder.lms.online.lms_api import (
    FEEDBACK_FILE,
    FeedbackPage,
    HandedIn,
    LiveGrade,
    LmsApi,
    PostingRules,
    RemoteFile,
    latest_stamp,
)
from autograder.lms.online.moodle_comment import stamp_in, with_feedback
from autograder.lms.online.moodle_service import NO_RIGHT, Json, MoodleService
from autograder.lms.online.web import Refused, Web
from autograder.records.lms_records import Enrolled, LmsClass
from autograder.wording import number

HTML_FORMAT = 1
OVERRIDDEN = "Moodle's gradebook has the grade as locked or overridden"
UNSEEN = "Moodle has a grade that it does not show us"
REOPENED = "Moodle has opened a new attempt, and takes no more grades for the old one"


class MoodleApi(LmsApi):
    def __init__(self, web: Web) -> None:
        super().__init__(web)
        self._service = MoodleService(web)
        self._module: Json = {}
        self._assignment: Json = {}
        self._groups = [0]  # whose members the token may see; 0 is everyone
        self._attempts: dict[str, Json] = {}  # by user, the newest, even if it is still empty
        self._flags: dict[str, Json] = {}  # by user
        self._gradebook: dict[str, Json] = {}  # by user
        self._statuses: dict[str, Json] = {}  # by user, as `grade_of` last found it
        self._copied: set[tuple[str, str]] = set()  # each area of drafts, with a file's path

    def read_class(self, with_deadlines: bool) -> tuple[LmsClass, list[HandedIn]]:
        self._find_assignment()
        submissions = self._rows("mod_assign_get_submissions", "submissions")
        by_owner = {(one["userid"], one["groupid"]): one for one in submissions}
        flags = self._rows("mod_assign_get_user_flags", "userflags")
        self._flags = {str(one["userid"]): one for one in flags}
        people = self._participants()
        for person in people:
            owner = (0, person.get("groupid", 0)) if self._has_teams else (person["id"], 0)
            self._attempts[str(person["id"])] = by_owner.get(owner, {})

        def read(person: Json) -> tuple[Enrolled, HandedIn | None]:
            return self._read_student(person, with_deadlines)

        found = list(self.web.each(read, people, "Reading the class", "students"))
        students = sorted((student for student, _ in found), key=lambda student: student.key)
        works = {work.key: work for _, work in found if work}
        title, points = self._assignment["name"], self._assignment["grade"]
        lms_class = LmsClass("moodle", str(self.web.address), title, points, students)
        return lms_class, list(works.values())

    def _find_assignment(self) -> None:
        call, module = self._service.call, self.web.address.assignment
        self._module = call("core_course_get_course_module", cmid=module)["cm"]
        courses = call(
            "mod_assign_get_assignments",
            courseids=[self._module["course"]],
            includenotenrolledcourses=1,
        )["courses"]
        found = [one for c in courses for one in c["assignments"] if str(one["cmid"]) == module]
        if not found:
            raise Refused(NO_RIGHT)
        [self._assignment] = found
        if self._assignment["grade"] <= 0:
            raise UserError(
                "The assignment takes no points. Set its grade type to Point in Moodle."
            )

    @property
    def _has_teams(self) -> bool:
        return bool(self._assignment["teamsubmission"])

    def _rows(self, function: str, field: str) -> list[Json]:
        return self._service.rows(function, field, self._assignment["id"])

    def _participants(self) -> list[Json]:
        if everyone := self._members_of(0):
            return everyone
        # With separate groups, a TA may list only their own groups, one at a time.
        function = "core_group_get_activity_allowed_groups"
        allowed = self._service.call(function, cmid=self._module["id"])["groups"]
        self._groups = [group["id"] for group in allowed]
        members = (one for group in self._groups for one in self._members_of(group))
        return list({one["id"]: one for one in members}.values())

    def _members_of(self, group: int) -> list[Json]:
        return self._service.call(
            "mod_assign_list_participants",
            assignid=self._assignment["id"],
            groupid=group,
            filter="",
            includeenrolments=0,
        )

    def _read_student(self, person: Json, with_deadline: bool) -> tuple[Enrolled, HandedIn | None]:
        user = str(person["id"])
        attempt = self._attempts[user]
        if attempt.get("status") == "reopened":
            attempt = _previous(self._status(user)).get("submission", {})
        work = self._handed_in(person, attempt)
        student = Enrolled(
            key=_key(person),
            user=user,
            name=person["fullname"],
            login=person.get("username", ""),
            email=person.get("email", ""),
            number=person.get("idnumber", ""),
            work=work.key if work else "",
            version=f"{attempt['id']} {attempt['timemodified']}" if work else "",
            due=self._deadline(user) if work and with_deadline else "",
            draft=bool(work) and attempt["status"] == "draft",
        )
        return student, work

    def _handed_in(self, person: Json, attempt: Json) -> HandedIn | None:
        listed = _files(attempt.get("plugins", []))
        if not (listed or attempt.get("status") == "submitted"):
            return None
        key, name = _key(person), person["fullname"]
        if self._has_teams:
            key, name = f"group{attempt['groupid']}", person.get("groupname", "Default group")
        files = [
            RemoteFile(
                name=f"{name}_{key}_assignsubmission_file{one['filepath']}{one['filename']}",
                own_name=f"{one['filepath']}{one['filename']}".lstrip("/"),
                size=one["filesize"],
                version=f"{one['fileurl']} {one['timemodified']} {attempt['timemodified']}",
                url=one["fileurl"],
            )
            for one in listed
        ]
        return HandedIn(key, name, _time(attempt["timemodified"]), files)

    def _deadline(self, user: str) -> str:
        """Only this function tells of an override, and it takes one student at a time."""
        function, assignment = "mod_assign_get_participant", self._assignment["id"]
        due = self._service.call(function, assignid=assignment, userid=user)["duedate"]
        extension = self._flags.get(user, {}).get("extensionduedate") or 0
        return _time(max(due, extension)).isoformat() if due else ""

    def download(self, url: str) -> bytes:
        return self._service.download(url)

    def posting_rules(self) -> PostingRules:
        with suppress(Refused):  # Without this report, a lock still shows when we read back.
            self._gradebook = self._read_gradebook()
        return PostingRules(self._visibility(), bool(self._assignment.get("gradepenalty")))

    def _read_gradebook(self) -> dict[str, Json]:
        function, course = "gradereport_user_get_grade_items", self._module["course"]
        return {
            str(report["userid"]): item
            for group in self._groups
            for report in self._service.call(function, courseid=course, groupid=group)["usergrades"]
            for item in report["gradeitems"]
            if item.get("cmid") == self._module["id"] and not item.get("outcomeid")
        }

    def _visibility(self) -> str:
        assignment = self._assignment
        if assignment["markingworkflow"]:
            return (
                "Students see a grade only once it is released in Moodle's marking workflow. "
                "Feedback can be sent only then, so post again after you release."
            )
        if not self._module.get("visible", 1):
            return "Students see nothing while the assignment is hidden in Moodle."
        if self._gradebook and all(item.get("gradeishidden") for item in self._gradebook.values()):
            return "Students see nothing while these grades are hidden in Moodle's gradebook."
        if assignment["blindmarking"] and not assignment["revealidentities"]:
            return "Students see their feedback at once, and their grade once names are revealed."
        return "Students see each grade and its feedback at once."

    def grades(self) -> dict[str, LiveGrade]:
        rows = self._grade_rows()

        def read(user: str) -> tuple[str, LiveGrade]:
            attempt = self._attempts[user]
            # The rows leave out a reopened attempt, and a member who joined a group after its work.
            may_be_left_out = self._has_teams and attempt and user not in rows
            # They also leave out the feedback, which only somebody with a row can have.
            if user in rows or may_be_left_out or attempt.get("status") == "reopened":
                return user, self._read_grade(user, lambda: rows)
            return user, self._live_grade(user, attempt, {})

        return dict(self.web.each(read, list(self._attempts), "Reading grades", "students"))

    def _grade_rows(self) -> dict[str, Json]:
        return {str(one["userid"]): one for one in self._rows("mod_assign_get_grades", "grades")}

    def grade_of(self, user: str) -> LiveGrade:
        return self._read_grade(user, self._grade_rows)

    def _read_grade(self, user: str, rows: Callable[[], dict[str, Json]]) -> LiveGrade:
        status = self._statuses[user] = self._status(user)
        attempt, feedback = self._last_attempt(status), status.get("feedback", {})
        if attempt.get("status") == "reopened":
            previous = _previous(status)
            live = self._live_grade(user, previous, previous.get("grade", {}))
            stamp = _stamp(previous.get("feedbackplugins", []))
            return replace(live, feedback=stamp, why_fixed=REOPENED)
        grade, state = feedback.get("grade", {}), status["lastattempt"]["gradingstatus"]
        if not grade and state != "notgraded":
            grade = rows().get(user, {})  # The status has only what the student sees.
        live = self._live_grade(user, attempt, grade)
        if state == "graded" and not grade:
            return replace(live, why_fixed=UNSEEN)
        return replace(live, feedback=_stamp(feedback.get("plugins", [])))

    def _status(self, user: str) -> Json:
        return self._service.call(
            "mod_assign_get_submission_status",
            assignid=self._assignment["id"],
            userid=user,
            moodlewssettingraw=1,  # A comment must go back just as it was typed.
            moodlewssettingfileurl=0,
        )

    def _last_attempt(self, status: Json) -> Json:
        return status["lastattempt"].get("teamsubmission" if self._has_teams else "submission", {})

    def _live_grade(self, user: str, attempt: Json, grade: Json) -> LiveGrade:
        points, item = float(grade.get("grade") or -1), self._gradebook.get(user, {})
        is_fixed = item.get("gradeislocked") or item.get("gradeisoverridden")
        return LiveGrade(
            points if points >= 0 else None,
            attempt=attempt.get("attemptnumber", 0),
            why_fixed=OVERRIDDEN if is_fixed else "",
            takes_feedback=self._shows_feedback(user)
            and (self._has("file") or self._has("comments")),
        )

    def _workflow_state(self, user: str) -> str:
        return self._flags.get(user, {}).get("workflowstate") or ""

    def _shows_feedback(self, user: str) -> bool:
        """What Moodle does not show us, we could overwrite and could not read back."""
        return not self._assignment["markingworkflow"] or self._workflow_state(user) == "released"

    def _has(self, plugin: str) -> bool:
        wanted = {"subtype": "assignfeedback", "plugin": plugin, "name": "enabled", "value": "1"}
        return any(wanted.items() <= setting.items() for setting in self._assignment["configs"])

    def upload(self, user: str, feedback: FeedbackPage) -> str:
        if not self._has("file"):
            return ""
        return self._service.upload(feedback.file_name, feedback.page())

    def save(
        self, user: str, points: float, feedback: FeedbackPage | None, uploaded: str = ""
    ) -> None:
        status = self._statuses[user]
        plugins = status.get("feedback", {}).get("plugins", [])
        content: dict[str, Any] = {}
        # With no comment in the form, Moodle refuses the save of a student who has one.
        if self._has("comments") and self._shows_feedback(user):
            comment = _comment(plugins)
            if feedback:
                comment["text"] = with_feedback(comment["text"], None if uploaded else feedback)
            content["assignfeedbackcomments_editor"] = comment
        if feedback and uploaded:
            content["files_filemanager"] = uploaded
        self._service.call(
            "mod_assign_save_grade",
            repeatable=False,
            assignmentid=self._assignment["id"],
            userid=user,
            grade=number(points),
            attemptnumber=self._last_attempt(status).get("attemptnumber", -1),
            addattempt=0,
            workflowstate=self._workflow_state(user),
            applytoall=0,
            plugindata=content,
        )

    def keep_others_files(self, user: str, uploaded: str) -> bool:
        """A save replaces all of a student's feedback files, so the staff's go up again."""
        others = [
            file
            for file in _files(self._statuses[user].get("feedback", {}).get("plugins", []))
            if not FEEDBACK_FILE.fullmatch(file["filename"])
            and (uploaded, file["filepath"] + file["filename"]) not in self._copied
        ]
        for file in others:
            name = file["filename"]
            self._copied.add((uploaded, file["filepath"] + name))
            content = self.download(file["fileurl"])
            if len(content) != file["filesize"]:
                raise Refused("A feedback file that is there already could not be kept.")
            if not (name == FEEDBACK_PAGE and OUR_STAMP in content):
                self._service.upload(name, content, file["filepath"], uploaded)
        return bool(others)


def _key(person: Json) -> str:
    """A bare number could be taken for that of a participant in a worksheet."""
    return f"user{person['id']}"


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, timezone.utc)


def _previous(status: Json) -> Json:
    """The attempt before a reopened one."""
    attempts = status.get("previousattempts", [])
    return max(attempts, key=lambda attempt: attempt["attemptnumber"], default={})


def _files(plugins: list[Json]) -> list[Json]:
    areas = (area for one in plugins if one["type"] == "file" for area in one.get("fileareas", []))
    return [file for area in areas for file in area.get("files", [])]


def _comment(plugins: list[Json]) -> Json:
    fields = [f for one in plugins if one["type"] == "comments" for f in one["editorfields"]]
    if fields and fields[0]["text"]:
        return {"text": fields[0]["text"], "format": fields[0]["format"]}
    return {"text": "", "format": HTML_FORMAT}


def _stamp(plugins: list[Json]) -> str:
    names = [file["filename"] for file in _files(plugins)]
    return latest_stamp(names) or stamp_in(_comment(plugins)["text"])
