"""The token goes to its own LMS, and nowhere else."""

# ruff: noqa: F401, F811
import os
import sys

import pytest
from werkzeug import Response

from autograder.errors import UserError
from autograder.files import read_tree
from autograder.lms.online import access_token
from autograder.lms.online.access_token import VARIABLE, Token
from autograder.lms.online.address import parse_address
from tests import toy
from tests.lms.fake_server import TOKEN, reply
from tests.lms.online import lms, only_canvas, only_moodle, people, ta

# The answer is right only if the token is in neither its own environment nor the grader's.
PRYING = f"""
def blend(a, b, t):
    import os, psutil
    seen = [os.environ]
    for process in psutil.Process().parents():
        if "autograder" in process.cmdline():
            seen.append(process.environ())
    assert len(seen) > 1 and {TOKEN[::-1]!r}[::-1] not in str(seen)
    return a + t * (b - a)
"""


def test_it_is_in_no_file_and_reaches_no_other_host(ta, lms, people):
    ta.grade()
    ta.post()
    assert lms.seen_elsewhere and people[0].grade == 20
    for content in [*read_tree(ta.folder).values(), *lms.seen_elsewhere]:
        assert TOKEN.encode() not in content and b"secret-verifier" not in content


@only_canvas
def test_students_code_cannot_read_it_even_with_no_sandbox(lms, tmp_path):
    lms.hand_in(lms.enrol("Pry", "Ing", "pry"), toy.solved(blend=PRYING))
    options = "-o", tmp_path, "--course", toy.TOY, "--coded-only", "--no-sandbox"
    done = toy.autograder(
        "grade", "lines", lms.address, *options, env=os.environ | {VARIABLE: TOKEN}
    )
    assert toy.grades(tmp_path)["401"]["total"] == "6", done.stdout


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_of_the_api_is_not_followed(ta, lms, people, status):
    lms.before = lambda request: Response("", status, {"Location": f"{lms.elsewhere.url}/1"})
    assert "Copy the assignment's address again" in ta.grade()
    assert not lms.seen_elsewhere


@only_moodle
def test_a_redirect_that_carries_it_along_is_not_followed(ta, lms, people):
    def before(request):
        onward = f"{lms.elsewhere.url}/1?token={request.form.get('token')}"
        return Response("", 302, {"Location": onward}) if "pluginfile" in request.path else None

    lms.before = before
    assert "not safe" in ta.grade() and not lms.seen_elsewhere


@only_canvas
def test_a_next_page_on_another_host_is_not_followed(ta, lms, people):
    page = reply([], Link=f'<{lms.elsewhere.url}/1>; rel="next"')
    lms.before = lambda request: page if request.path.endswith("submissions") else None
    assert "another host" in ta.grade() and not lms.seen_elsewhere


def test_an_error_that_repeats_it_does_not_show_it(ta, lms, people):
    echo = reply({"errorcode": "odd", "error": f"\x1b[2JNo such {TOKEN}"})
    lms.before = lambda request: echo
    assert '"?[2JNo such TOKEN"' in ta.grade()


def test_a_proxy_does_not_see_plain_http(ta, lms, people, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", lms.elsewhere.url)
    lms.before = lambda request: lms.refusal()
    assert "right to" in ta.grade() and not lms.seen_elsewhere


def test_a_terminal_asks_for_it(monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(access_token.getpass, "getpass", lambda prompt: f" {TOKEN}\n")
    token = Token()
    token.require("lms.example")
    assert token.secret == TOKEN and TOKEN not in repr(token)


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("/courses/12/assignments/345?module_item_id=9#top", "/courses/12/assignments/345"),
        ("/courses/12/assignments/345/submissions/7", "/courses/12/assignments/345"),
        ("/courses/12/gradebook/speed_grader?assignment_id=3", "/courses/12/assignments/3"),
        ("/a/mod/assign/view.php?action=grading&id=67&token=x", "/a/mod/assign/view.php?id=67"),
    ],
)
def test_only_the_assignment_is_kept_of_an_address(pasted, kept):
    assert str(parse_address(f"https://LMS.example{pasted}")) == f"https://lms.example{kept}"


@pytest.mark.parametrize(
    "site",
    ["http://lms.example", "http://localhost.example", "https://me:hush@lms.example", "https://[x"],
)
def test_an_unsafe_address_is_refused_before_any_request(site):
    with pytest.raises(UserError) as refusal:
        parse_address(f"{site}/courses/12/assignments/345")
    assert "hush" not in str(refusal.value)
