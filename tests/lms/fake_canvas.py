"""As much of Canvas's API as we call, after its controllers and its manual."""

import re
from datetime import timedelta

from werkzeug import Response

from tests.lms.fake_server import DUE, TOKEN, FakeLms, reply

COURSE = "/api/v1/courses/12"
ASSIGNMENT = f"{COURSE}/assignments/345"


def _time(moment):
    return moment and moment.strftime("%Y-%m-%dT%H:%M:%SZ")


class FakeCanvas(FakeLms):
    name = "canvas"
    page_size = 2
    zeroes_missing_work = False

    def __init__(self):
        super().__init__()
        self.address = f"{self.site.url}/courses/12/assignments/345"
        self.settings, self.statuses, self.versions = {}, {}, {}

    def key(self, student):
        return str(student.id)

    def refusal(self):
        return reply({"status": "unauthorized", "errors": [{"message": "not authorized"}]}, 401)

    def is_save(self, request):
        return request.method == "PUT"

    def answer(self, request):
        if "User-Agent" not in request.headers:
            return Response("No user agent", 403)
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return reply({"errors": [{"message": "Invalid access token."}]}, 401)
        for pattern, answer in {
            f"GET {ASSIGNMENT}": self._assignment,
            f"GET {ASSIGNMENT}/submissions": self._submissions,
            rf"GET {ASSIGNMENT}/submissions/(\d+)": self._one,
            rf"PUT {ASSIGNMENT}/submissions/(\d+)": self._save,
            rf"POST {ASSIGNMENT}/submissions/(\d+)/comments/files": self._slot,
            f"GET {COURSE}/late_policy": self._late_policy,
            f"GET {COURSE}/gradebook_history/feed": self._history,
            f"GET {COURSE}/groups": self._groups,
            r"GET /api/v1/groups/(\d+)/users": self._members,
            r"GET /api/v1/files/(\d+)/create_success": lambda _, number: reply({"id": number}),
            r"GET /files/(\d+)/download": lambda _, number: self.redirect_to_file(number),
        }.items():
            if found := re.fullmatch(pattern, f"{request.method} {request.path}"):
                return answer(request, *map(int, found.groups()))
        return reply({"errors": [{"message": "The specified resource does not exist."}]}, 404)

    def _assignment(self, request):
        about = {"name": "Lines", "points_possible": self.points, "grading_type": "points"}
        groups = {"group_category_id": 8 if self.has_teams else None}
        return reply(about | groups | {"post_manually": self.hides_grades} | self.settings)

    def _late_policy(self, request):
        if not (self.has_late_penalty or self.zeroes_missing_work):
            return reply({"errors": [{"message": "Not found"}]}, 404)
        policy = {
            "late_submission_deduction_enabled": self.has_late_penalty,
            "missing_submission_deduction_enabled": self.zeroes_missing_work,
            "missing_submission_deduction": 100.0,
        }
        return reply({"late_policy": policy})

    def _page(self, request, items, show):
        number, size = int(request.args.get("page", 1)), self.page_size
        query = re.sub(r"&page=\d+", "", request.query_string.decode())
        link = f'<{self.site.url}{request.path}?{query}&page={number + 1}>; rel="next"'
        more = {"Link": link} if number * size < len(items) else {}
        return reply([show(one) for one in items[(number - 1) * size : number * size]], **more)

    def _versions(self, one):
        """Oldest first. Tests set grades directly, so a version is added when one is next seen."""
        versions = self.versions.setdefault(one.id, [{"entered_score": None, "graded_at": None}])
        if versions[-1]["entered_score"] != one.grade:
            when = _time(DUE + timedelta(seconds=len(versions)))
            versions.append({"entered_score": one.grade, "graded_at": when, "grader_id": 77})
        return versions

    def _history(self, request):
        return reply(self._versions(self.students[int(request.args["user_id"])])[::-1])

    def _groups(self, request):
        groups = sorted({one.group for one in self.students.values()} - {0})
        return self._page(request, groups, lambda group: {"id": group, "group_category_id": 8})

    def _members(self, request, group):
        members = [one for one in self.students.values() if one.group == group]
        return self._page(request, members, lambda one: {"id": one.id})

    def _submissions(self, request):
        return self._page(
            request, list(self.students.values()), lambda one: self._show(request, one)
        )

    def _one(self, request, user):
        return reply(self._show(request, self.students[user]))

    def _show(self, request, one):
        work, wanted = one.work, request.args.getlist("include[]")
        is_charged = self.has_late_penalty and work and work.time > one.due and one.grade
        deducted = self.points / 10 if is_charged else None
        shown = {
            "user_id": one.id,
            "submitted_at": _time(work and work.time),
            "cached_due_date": _time(one.due),
            "late_policy_status": self.statuses.get(one.id),
            "excused": one.fixed,
            "entered_score": one.grade,
            "graded_at": self._versions(one)[-1]["graded_at"],
            "score": one.grade and one.grade - (deducted or 0),
            "points_deducted": deducted,
            "grader_id": None if self.zeroes_missing_work and one.grade == 0 else 77,
        }
        if work and work.files:
            shown["attachments"] = [self._attachment(number) for number in work.files]
        if "user" in wanted:
            names = {"name": one.name, "sortable_name": f"{one.last}, {one.first}"}
            shown["user"] = {"id": one.id, "login_id": one.login} | names
        if "group" in wanted:
            group = one.group if self.has_teams and work and one.group else None
            shown["group"] = {"id": group, "name": group and f"Team {group}"}
        if "submission_comments" in wanted:
            shown["submission_comments"] = [
                {"id": at, "attachments": [{"display_name": name}]}
                for at, (name, _) in enumerate(one.feedback)
            ]
        return shown

    def _attachment(self, number):
        name, content = self.files[number]
        url = f"{self.site.url}/files/{number}/download?verifier=secret-verifier"
        return {"id": number, "display_name": name, "size": len(content), "url": url}

    def _slot(self, request, user):
        fields = {"name": request.form["name"]}
        return reply({"upload_url": f"{self.elsewhere.url}/upload", "upload_params": fields})

    def take_upload(self, request):
        if request.whole.index(b'name="file"') < request.whole.index(b'name="name"'):
            return Response("The file must come last", 400)
        number = self.keep(request.form["name"], request.files["file"].read())
        confirm = f"{self.site.url}/api/v1/files/{number}/create_success"
        return Response("", 303, {"Location": confirm})

    def _save(self, request, user):
        student = self.students[user]
        self.saves.append(user)
        self._versions(student)
        if user not in self.ignores_saves:
            student.fixed = False  # A grade takes the place of an excusal.
            for member in self.team_of(student):
                if not member.fixed:
                    member.grade = float(request.form["submission[posted_grade]"])
            student.feedback += map(
                self.files.get, request.form.getlist("comment[file_ids][]", int)
            )
        self.after_save(student)
        return self._one(request, user)
