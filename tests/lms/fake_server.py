"""What the fake Canvas and the fake Moodle share: a made-up class, and ways to go wrong."""

import itertools
import json
import threading
from dataclasses import dataclass, field
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from werkzeug import Request, Response
from werkzeug.test import EnvironBuilder

TOKEN = "7~made-up-token-Zq81"
DUE = datetime(2026, 10, 1, 23, 59, tzinfo=timezone.utc)
EARLY = datetime(2026, 10, 1, 9, 30, tzinfo=timezone.utc)


class Dropped(Exception):
    """The connection closes with no answer."""


@dataclass
class Work:
    files: dict[int, tuple[str, bytes]]  # by id, each name and content
    time: datetime
    draft: bool


@dataclass
class Student:
    id: int
    first: str
    last: str
    login: str
    group: int = 0
    due: datetime = DUE
    work: Work | None = None
    grade: float | None = None
    fixed: bool = False  # excused in Canvas, and overridden in Moodle
    comment: str = ""
    feedback: list[tuple[str, bytes]] = field(default_factory=list)

    @property
    def name(self):
        return f"{self.first} {self.last}"


def reply(value, status=200, **headers):
    return Response(json.dumps(value), status, headers, "application/json")


class Server:
    """Serves `answer` on loopback, until it is closed."""

    def __init__(self, answer):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle_one(self):
                body = self.rfile.read(size := int(self.headers.get("Content-Length", 0)))
                if len(body) < size:  # No real server acts on half a request.
                    self.close_connection = True
                    return
                headers = list(self.headers.items())
                built = EnvironBuilder(self.path, method=self.command, headers=headers, data=body)
                request = Request(built.get_environ())
                request.whole = f"{self.path} {self.headers}".encode() + body
                try:
                    response = answer(request)
                except Dropped:
                    self.close_connection = True
                    return
                self.send_response(response.status_code)
                for name, value in response.headers:
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(response.get_data())

            do_GET = do_POST = do_PUT = handle_one

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01])
        self._thread.start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()


class FakeLms:
    """`elsewhere` is another host, such as the store of files, which must never see the token."""

    def __init__(self):
        self.students, self.files = {}, {}
        self.points, self.has_teams, self.hides_grades, self.has_late_penalty = (
            20,
            False,
            False,
            False,
        )
        self.saves, self.downloads, self.seen_elsewhere = [], [], []
        self.before = lambda request: None  # may answer in the LMS's place
        self.after_save = lambda student: None
        self.ignores_saves = set()
        self.ids, self._lock = itertools.count(9001), threading.RLock()
        self.site, self.elsewhere = Server(self._answer), Server(self._answer_elsewhere)

    def close(self):
        self.site.close()
        self.elsewhere.close()

    def _answer(self, request):
        response = self.before(request)
        with self._lock:
            return response or self.answer(request)

    def _answer_elsewhere(self, request):
        self.seen_elsewhere.append(request.whole)
        if request.method == "POST":
            return self.take_upload(request)
        return Response(self.files[int(request.path.strip("/"))][1])

    def redirect_to_file(self, number):
        self.downloads.append(number)
        return Response("", 302, {"Location": f"{self.elsewhere.url}/{number}"})

    def keep(self, name, content):
        self.files[number := next(self.ids)] = name, content
        return number

    def enrol(self, first, last, login, **more):
        student = Student(401 + len(self.students), first, last, login, **more)
        self.students[student.id] = student
        return student

    def team_of(self, student):
        if not (self.has_teams and student.group):
            return [student]
        return [one for one in self.students.values() if one.group == student.group]

    def hand_in(self, student, content, time=EARLY, draft=False, name="hw.ipynb"):
        files = {self.keep(name, content): (name, content)} if content else {}
        for member in self.team_of(student):
            member.work = Work(files, time, draft)
