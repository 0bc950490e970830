"""Call Moodle's web services, whose errors come with HTTP 200."""

from collections.abc import Iterator
from typing import Any

from requests import Response

from autograder.errors import UserError
from autograder.lms.online.web import Refused, Web

Json = dict[str, Any]
CLOSED = (
    "Moodle's web services are closed to this token. Ask the site's administrator to turn on "
    "the Moodle mobile web service, or grade the download."
)
NO_RIGHT = "Moodle says that you may not do this. You need the right to grade this assignment."
NOT_FOUND = "Moodle finds no such assignment or student. Check the address."
# These end the run, as every other request would meet them too.
ENDING = {
    "invalidtoken": "Moodle does not accept the token. Get a new one, and run this again.",
    "accessexception": CLOSED,
    "servicenotavailable": CLOSED,
    "enablewsdescription": CLOSED,
    "sitemaintenance": "Moodle is closed for maintenance. Run this again later.",
    "userisfilteredout": (
        "Moodle hides some students' deadlines behind your filters. Clear them on the "
        "assignment's Submissions page, and run this again."
    ),
}
REFUSALS = {
    "nopermissions": NO_RIGHT,
    "nopermission": NO_RIGHT,
    "requireloginerror": NO_RIGHT,
    "dmlwriteexception": (
        "Moodle could not save it, as when a colleague's comment awaits release in the marking "
        "workflow. Enter the grade there."
    ),
    "invalidrecord": NOT_FOUND,
    "invalidrecordunknown": NOT_FOUND,
    "invalidcoursemodule": NOT_FOUND,
}


class MoodleService:
    def __init__(self, web: Web) -> None:
        self._web, self._root = web, f"{web.address.site}/webservice"

    def call(self, function: str, repeatable: bool = True, **arguments: Any) -> Any:
        form = dict(_fields("", arguments)) | {"wsfunction": function, "moodlewsrestformat": "json"}
        url = f"{self._root}/rest/server.php"
        response = self._web.request("POST", url, "wstoken", repeatable, data=form)
        if response.status_code == 403:  # what a site with no web services answers
            raise UserError(CLOSED)
        return self._answer(response)

    def rows(self, function: str, field: str, assignment: int) -> list[Json]:
        """For the functions that take a list of assignments, and refuse one with a warning."""
        answer = self.call(function, assignmentids=[assignment])
        if any(warning["warningcode"] == "1" for warning in answer.get("warnings", [])):
            raise Refused(NO_RIGHT)
        return [row for one in answer["assignments"] for row in one[field]]

    def download(self, url: str) -> bytes:
        response = self._web.get(url, "token")
        if not response.ok:
            raise Refused(f"HTTP {response.status_code}")
        if response.content.startswith(b'{"error":') and b'"errorcode"' in response.content:
            self._answer(response)
        return response.content

    def upload(self, name: str, content: bytes, folder: str = "/", area: str = "0") -> str:
        """Add a file to an area of drafts, or to a new one, and give the area's id."""
        response = self._web.request(
            "POST",
            f"{self._root}/upload.php",
            "token",
            data={"itemid": area, "filepath": folder},
            files={"file": (name, content)},
        )
        [stored] = self._answer(response)
        if "error" in stored:
            raise Refused(f"Moodle did not take {name}: {self._web.quoted(stored['error'])}.")
        return str(stored["itemid"])

    def _answer(self, response: Response) -> Any:
        answer = self._web.json_of(response)
        if not (isinstance(answer, dict) and "errorcode" in answer):
            return answer
        code = answer["errorcode"]
        if code in ENDING:
            raise UserError(ENDING[code])
        said = self._web.quoted(answer.get("message") or answer.get("error") or code)
        raise Refused(REFUSALS.get(code, f"Moodle says {said}."))


def _fields(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Nested values as PHP reads them from a form, as in plugindata[files_filemanager]."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}[{key}]" if name else str(key), inner)
    else:
        yield name, value
