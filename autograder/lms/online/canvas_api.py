"""Canvas's REST API."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urljoin

from requests import Response

from autograder.errors import UserError
from autograder.lms.online.lms_api import (
    FeedbackPage,
    HandedIn,
    LiveGrade,
    LmsApi,
    PostingRules,
    RemoteFile,
    latest_stamp,
)
from autograder.lms.online.web import Refused, Web
from autograder.records.lms_records import Enrolled, LmsClass
from autograder.tables.sheets import heading
from autograder.wording import number

Json = dict[str, Any]
TEST_STUDENT = "Student, Test"
COMMENT = "Your feedback is attached. Download it, and open it in a browser."


class CanvasApi(LmsApi):
    def __init__(self, web: Web) -> None:
        super().__init__(web)
        self._api = f"{web.address.site}/api/v1"
        self._course = f"{self._api}/courses/{web.address.course}"
        self._url = f"{self._course}/assignments/{web.address.assignment}"
        self._assignment: Json = {}
        self._late_policy: Json = {}
        self._submissions: list[Json] = []

    def read_class(self, with_deadlines: bool) -> tuple[LmsClass, list[HandedIn]]:
        assignment = self._assignment = self._get(self._url)
        _require_gradable(assignment)
        wanted = "include[]=user&include[]=group&include[]=submission_comments"
        listed = self._pages(f"{self._url}/submissions?{wanted}&per_page=100")
        self._submissions = [
            one for one in listed if one["user"].get("sortable_name") != TEST_STUDENT
        ]
        works: dict[str, HandedIn] = {}
        students = []
        # The newest comes first, so that it is what a group's key stands for.
        for one in sorted(self._submissions, key=_submitted_at, reverse=True):
            work = _handed_in(one, works) if _submitted_at(one) else None
            if work:
                works.setdefault(work.key, work)
            students.append(_enrolled(one, work))
        students.sort(key=lambda student: student.key)
        address, points = str(self.web.address), assignment.get("points_possible") or 0
        found = LmsClass("canvas", address, assignment["name"], points, students)
        return found, list(works.values())

    def download(self, url: str) -> bytes:
        response = self.web.get(url, "header")
        if not response.ok:
            raise Refused(f"HTTP {response.status_code}")
        return response.content

    def posting_rules(self) -> PostingRules:
        assignment = self._assignment
        if assignment.get("moderated_grading") and not assignment.get("grades_published"):
            raise UserError("Canvas takes no grades while the assignment is being moderated.")
        response = self.web.get(f"{self._course}/late_policy", "header")
        if response.status_code != 404:  # which says that the course has no policy
            self._late_policy = self._answer(response)["late_policy"]
        visibility = "Students see each grade and its feedback at once."
        if assignment.get("post_manually"):
            visibility = "Students see new grades only once you choose Post Grades in Canvas."
            if shown := sum(bool(one.get("posted_at")) for one in self._submissions):
                visibility += f" It has been chosen for {shown}, who see any change at once."
        has_penalty = bool(self._late_policy.get("late_submission_deduction_enabled"))
        return PostingRules(visibility, has_penalty, self._teams())

    def _teams(self) -> list[list[str]]:
        """Today's groups, which may not be those that handed in."""
        category = self._assignment.get("group_category_id")
        if not category or self._assignment.get("grade_group_students_individually"):
            return []

        def members(group: Json) -> list[str]:
            users = self._pages(f"{self._api}/groups/{group['id']}/users?per_page=100")
            return [str(user["id"]) for user in users]

        groups = self._pages(f"{self._course}/groups?per_page=100")
        ours = [group for group in groups if group["group_category_id"] == category]
        return list(self.web.each(members, ours, "Reading groups", "groups"))

    def grades(self) -> dict[str, LiveGrade]:
        return {str(one["user_id"]): self._live_grade(one) for one in self._submissions}

    def grade_of(self, user: str) -> LiveGrade:
        url = f"{self._url}/submissions/{user}?include[]=submission_comments"
        return self._live_grade(self._get(url))

    def _live_grade(self, submission: Json) -> LiveGrade:
        comments = sorted(submission.get("submission_comments", []), key=lambda one: one["id"])
        files = [file["display_name"] for one in comments for file in one.get("attachments", [])]
        points = submission.get("entered_score")
        return LiveGrade(
            None if self._is_for_missing_work(submission) else points,
            latest_stamp(files),
            why_fixed="Canvas has them as excused" if submission.get("excused") else "",
            graded_at=submission.get("graded_at") or "",
        )

    def _is_for_missing_work(self, submission: Json) -> bool:
        """Whether Canvas itself gave the score, when the deadline passed with nothing handed in."""
        policy, score = self._late_policy, submission.get("entered_score")
        if not policy.get("missing_submission_deduction_enabled") or score is None:
            return False
        share = 1 - policy["missing_submission_deduction"] / 100
        automatic = share * (self._assignment.get("points_possible") or 0)
        return submission.get("grader_id") is None and abs(score - automatic) < 0.01

    def upload(self, user: str, feedback: FeedbackPage) -> str:
        content, name = feedback.page(), feedback.file_name
        about = {"name": name, "size": len(content), "content_type": "text/html"}
        url = f"{self._url}/submissions/{user}/comments/files"
        slot = self._answer(self.web.request("POST", url, "header", data=about))
        url, file = slot["upload_url"], {"file": (name, content, "text/html")}
        response = self.web.request("POST", url, "nowhere", data=slot["upload_params"], files=file)
        if response.status_code >= 400:
            raise Refused(f"Canvas did not take the feedback (HTTP {response.status_code}).")
        if "Location" in response.headers:  # The upload is complete only once this is visited.
            response = self.web.get(urljoin(url, response.headers["Location"]), "header")
        return str(self._answer(response)["id"])

    def save(
        self, user: str, points: float, feedback: FeedbackPage | None, uploaded: str = ""
    ) -> None:
        form = {"submission[posted_grade]": number(points), "prefer_points_over_scheme": "true"}
        if feedback:
            form |= {"comment[text_comment]": COMMENT, "comment[file_ids][]": uploaded}
        url = f"{self._url}/submissions/{user}"
        self._answer(self.web.request("PUT", url, "header", repeatable=False, data=form))

    def saved_meanwhile(self, user: str, read: LiveGrade) -> list[float]:
        query = f"assignment_id={self.web.address.assignment}&user_id={user}"
        try:
            newest_first = self._get(f"{self._course}/gradebook_history/feed?{query}")
        except Refused:  # The grade is saved, whether or not this token may see the history.
            return []
        return [
            version["entered_score"]
            for version in newest_first
            if (version.get("graded_at") or "") > read.graded_at
            and version.get("entered_score") is not None
            and not self._is_for_missing_work(version)
        ]

    def _get(self, url: str) -> Any:
        return self._answer(self.web.request("GET", url, "header"))

    def _pages(self, url: str) -> Iterator[Json]:
        while url:
            if not self.web.is_own(url):
                raise UserError("Canvas lists the class on another host. Use that host's address.")
            response = self.web.request("GET", url, "header")
            yield from self._answer(response)
            url = response.links.get("next", {}).get("url", "")

    def _answer(self, response: Response) -> Any:
        status = response.status_code
        # Canvas also answers 401 to a good token that lacks a right, and then says "unauthorized".
        if status == 401 and b'"unauthorized"' not in response.content:
            raise UserError(
                "Canvas does not accept the token. Make a new one under Account, Settings."
            )
        if status in (401, 403):
            raise Refused(
                "Canvas says that you may not do this. You need the right to edit grades in this "
                "course, and its grading period must be open."
            )
        if status == 404:
            raise Refused("Canvas finds no such assignment or student. Check the address.")
        answer = self.web.json_of(response)
        error = isinstance(answer, dict) and (answer.get("errors") or answer.get("error"))
        if error or not response.ok:
            raise Refused(f"Canvas says {self.web.quoted(error or answer)}.")
        return answer


def _require_gradable(assignment: Json) -> None:
    if assignment.get("anonymize_students"):
        raise UserError(
            "The assignment is graded anonymously, and its address would show who is who. Grade "
            "Canvas's download, and go on from the address once anonymous grading is off."
        )
    if assignment.get("grading_type") in ("pass_fail", "not_graded"):
        raise UserError("The assignment takes no points. Set it to Points in Canvas.")
    if assignment.get("quiz_id"):
        raise UserError("Canvas's API does not list the files of a quiz. Grade its download.")


def _submitted_at(submission: Json) -> str:
    return submission.get("submitted_at") or ""


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00"))


def _handed_in(submission: Json, works: dict[str, HandedIn]) -> HandedIn:
    """A student who left a group still has its older files, and those are then their own work."""
    user, group = submission["user"], submission.get("group") or {}
    time, attachments = _time(submission["submitted_at"]), submission.get("attachments", [])
    key, name, filed_as = str(user["id"]), user["name"], user.get("sortable_name", user["name"])
    if group.get("id"):
        shared = works.get(f"group{group['id']}")
        if not shared or _versions(shared) == {str(one["id"]) for one in attachments}:
            key, name, filed_as = f"group{group['id']}", group["name"], group["name"]
    files = [
        RemoteFile(
            name=f"{heading(filed_as)}_{user['id']}_{one['id']}_{one['display_name']}",
            own_name=one["display_name"],
            size=one["size"],
            version=str(one["id"]),
            url=one["url"],
        )
        for one in attachments
    ]
    return HandedIn(key, name, time, files)


def _versions(work: HandedIn) -> set[str]:
    return {file.version for file in work.files}


def _enrolled(submission: Json, work: HandedIn | None) -> Enrolled:
    user, due = submission["user"], _deadline(submission)
    return Enrolled(
        key=str(user["id"]),
        user=str(user["id"]),
        name=user["name"],
        login=user.get("login_id") or "",
        email=user.get("email") or "",
        number=user.get("sis_user_id") or "",
        work=work.key if work else "",
        version=" ".join([work.time.isoformat(), *sorted(_versions(work))]) if work else "",
        due=due.isoformat() if due else "",
        excused=bool(submission.get("excused")),
    )


def _deadline(submission: Json) -> datetime | None:
    """Staff can set a student's status in the gradebook, and that outweighs the due date."""
    status, submitted = submission.get("late_policy_status"), _submitted_at(submission)
    if submitted and status in ("none", "extended"):
        return _time(submitted)
    if submitted and status == "late":
        return _time(submitted) - timedelta(seconds=submission.get("seconds_late") or 0)
    due = submission.get("cached_due_date")
    return _time(due) if due else None
