"""As much of Moodle's web services as we call, after what a real Moodle 5.0 answered."""

from tests.lms.fake_server import DUE, TOKEN, FakeLms, reply

COMMENT = "plugindata[assignfeedbackcomments_editor][text]"


def error(code, message="It went wrong."):
    """With HTTP 200, as all of Moodle's errors."""
    return reply({"exception": "moodle_exception", "errorcode": code, "message": message})


class FakeMoodle(FakeLms):
    name = "moodle"
    plugins = ("comments", "file")

    def __init__(self):
        super().__init__()
        self.address = f"{self.site.url}/learn/mod/assign/view.php?id=67"
        self.settings, self.extensions, self.released, self.drafts = {}, {}, set(), {}
        self.reopened = set()

    def key(self, student):
        return f"user{student.id}"

    def refusal(self):
        return error("nopermissions")

    def is_save(self, request):
        return request.form.get("wsfunction") == "mod_assign_save_grade"

    def answer(self, request):
        path = request.path.removeprefix("/learn/webservice/")
        if request.form.get("wstoken" if path == "rest/server.php" else "token") != TOKEN:
            return error("invalidtoken")
        if path == "upload.php":
            area, file = int(request.form["itemid"]) or next(self.ids), request.files["file"]
            self.drafts.setdefault(area, []).append((file.filename, file.read()))
            return reply([{"itemid": area}])
        if path.startswith("pluginfile.php/"):
            return self.redirect_to_file(int(path.rpartition("/")[2]))
        if self.is_save(request):
            return self._save(request.form)
        return reply(getattr(self, request.form["wsfunction"])(request.form))

    def _rows(self, field, rows):
        return {"assignments": [{field: rows}] if rows else [], "warnings": []}

    def core_course_get_course_module(self, form):
        return {"cm": {"id": 67, "course": 2, "instance": 5, "visible": 1}}

    def mod_assign_get_assignments(self, form):
        enabled = {"subtype": "assignfeedback", "name": "enabled", "value": "1"}
        assignment = {
            "id": 5,
            "cmid": 67,
            "name": "Lines",
            "grade": self.points,
            "duedate": int(DUE.timestamp()),
            "gradepenalty": int(self.has_late_penalty),
            "teamsubmission": int(self.has_teams),
            "markingworkflow": 0,
            "blindmarking": 0,
            "revealidentities": 0,
            "configs": [enabled | {"plugin": plugin} for plugin in self.plugins],
        }
        return {"courses": [{"assignments": [assignment | self.settings]}]}

    def mod_assign_list_participants(self, form):
        return [
            {"id": one.id, "fullname": one.name, "email": f"{one.login}@example.edu"}
            | ({"groupid": one.group, "groupname": f"Team {one.group}"} if one.group else {})
            for one in self.students.values()
        ]

    def mod_assign_get_participant(self, form):
        return {"duedate": int(self.students[int(form["userid"])].due.timestamp())}

    def mod_assign_get_user_flags(self, form):
        flags = [
            {
                "userid": user,
                "extensionduedate": int(self.extensions.get(user, DUE).timestamp()),
                "workflowstate": "released" if user in self.released else "inmarking",
            }
            for user in self.extensions.keys() | self.released
        ]
        return self._rows("userflags", flags)

    def mod_assign_get_submissions(self, form):
        latest = [self._latest(one) for one in self.students.values() if one.work]
        return self._rows("submissions", list({one["id"]: one for one in latest}.values()))

    def _latest(self, one):
        empty = {"id": -one.id, "status": "reopened", "attemptnumber": 1, "plugins": []}
        return self._attempt(one) | (empty if one.id in self.reopened else {})

    def _attempt(self, one):
        user, group = (0, one.group) if self.has_teams else (one.id, 0)
        return {
            "id": user or group,
            "userid": user,
            "groupid": group,
            "status": "draft" if one.work.draft else "submitted",
            "attemptnumber": 0,
            "timemodified": int(one.work.time.timestamp()),
            "plugins": [self._file_plugin(one.work.files)],
        }

    def _file_plugin(self, numbers):
        files = [
            {
                "filename": self.files[number][0],
                "filepath": "/",
                "filesize": len(self.files[number][1]),
                "timemodified": 1,
                "fileurl": f"{self.site.url}/learn/webservice/pluginfile.php/{number}",
            }
            for number in numbers
        ]
        return {"type": "file", "fileareas": [{"files": files}]}

    def _grade(self, one):
        grade = -1 if one.grade is None else one.grade
        return {"userid": one.id, "grade": f"{grade:.5f}", "attemptnumber": 0}

    def mod_assign_get_grades(self, form):
        graded = [one for one in self.students.values() if one.grade is not None]
        return self._rows("grades", [self._grade(o) for o in graded if o.id not in self.reopened])

    def gradereport_user_get_grade_items(self, form):
        item = {"cmid": 67, "gradeishidden": self.hides_grades}
        reports = [
            {"userid": one.id, "gradeitems": [item | {"gradeisoverridden": one.fixed}]}
            for one in self.students.values()
        ]
        return {"usergrades": reports}

    def mod_assign_get_submission_status(self, form):
        one = self.students[int(form["userid"])]
        state = "notgraded" if one.grade is None else "graded"
        kind = "teamsubmission" if self.has_teams else "submission"
        attempt = {kind: self._latest(one)} if one.work else {}
        status = {"lastattempt": attempt | {"gradingstatus": state}}
        comment = {"type": "comments", "editorfields": [{"text": one.comment, "format": 1}]}
        plugins = [comment, self._file_plugin([self.keep(*file) for file in one.feedback])]
        is_shown = not self.settings.get("markingworkflow") or one.id in self.released
        if one.id in self.reopened:
            before = {"attemptnumber": 0, "submission": self._attempt(one)}
            before |= {"grade": self._grade(one), "feedbackplugins": plugins}
            status["previousattempts"] = [before]
        elif is_shown and (one.grade is not None or one.comment or one.feedback):
            status["feedback"] = {"grade": self._grade(one), "plugins": plugins}
        return status

    def _save(self, form):
        one, grade = self.students[int(form["userid"])], float(form["grade"])
        self.saves.append(one.id)
        if one.comment and COMMENT not in form:
            return error("dmlwriteexception")
        if one.id not in self.ignores_saves:
            if grade <= self.points and not one.fixed:
                one.grade = grade
            one.comment = form.get(COMMENT, "")
            if area := form.get("plugindata[files_filemanager]", type=int):
                one.feedback = self.drafts[area]
        self.after_save(one)
        return reply(None)
