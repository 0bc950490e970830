"""Make requests to one LMS: retry them, share them out, and give the token to nobody else."""

import contextlib
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any, Literal, TypeVar
from urllib.parse import unquote, urljoin

import requests
from tqdm import tqdm

from autograder.errors import UserError
from autograder.lms.online.access_token import Token
from autograder.lms.online.address import Address, is_loopback, is_private, origin_of
from autograder.wording import harmless

Item = TypeVar("Item")
Made = TypeVar("Made")
TokenPlace = Literal["header", "token", "wstoken", "nowhere"]
FORM_FIELDS = "token", "wstoken"

AT_ONCE = 6  # requests; as many as a browser makes
TIMEOUTS = 15, 120  # seconds to connect, and to wait for more of an answer
FIRST_PAUSE = 0.5  # seconds; each one after it is twice as long
LONGEST_PAUSE = 60
TRIES_IF_THROTTLED = 10
TRIES_IF_UNANSWERED = 4
MOST_REDIRECTS = 8


class Refused(UserError):
    """The LMS turned down one request. Others may still succeed."""


class Unanswered(UserError):
    """A request got no proper answer, so the LMS may or may not have acted on it."""


class Throttled(UserError):
    """The LMS asked us to slow down, and did not act on the request."""

    def __init__(self, host: str, retry_after: str) -> None:
        advice = "Run the same command later, and it goes on from here."
        super().__init__(f"{host} keeps asking us to slow down. {advice}")
        self.retry_after = retry_after


class Web:
    def __init__(self, address: Address, token: Token) -> None:
        token.require(address.host)
        self.address, self._token = address, token
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "autograder"
        # A proxy would see a token that goes to this computer in plain http.
        self._session.trust_env = not is_loopback(address.site)
        self._stopped = threading.Event()

    def close(self) -> None:
        self._session.close()

    def request(
        self, method: str, url: str, token: TokenPlace, repeatable: bool = True, **content: Any
    ) -> requests.Response:
        """Throttling and lost answers are retried only if the request is `repeatable`."""
        throttled = unanswered = 0
        while True:
            try:
                response = self._once(method, url, token, content)
            except Unanswered:
                unanswered += 1
                if not repeatable or unanswered == TRIES_IF_UNANSWERED:
                    raise
                self.pause(unanswered)
                continue
            if not _is_throttled(response):
                return response
            throttled += 1
            retry_after = response.headers.get("Retry-After", "")
            if not repeatable or throttled == TRIES_IF_THROTTLED:
                raise Throttled(self.address.host, retry_after)
            self.pause(throttled, retry_after)

    def get(self, url: str, token: TokenPlace) -> requests.Response:
        """Follows redirects, as to the store that holds an LMS's files."""
        for _ in range(MOST_REDIRECTS):
            # A token in the URL would reach the site's log, so one in a field needs a POST.
            is_form = token in FORM_FIELDS and self.is_own(url)
            response = self.request("POST" if is_form else "GET", url, token)
            if not response.is_redirect:
                return response
            url = urljoin(url, response.headers["Location"])
        raise Refused(f"{self.address.host} redirects in a circle.")

    def _once(
        self, method: str, url: str, place: TokenPlace, content: dict[str, Any]
    ) -> requests.Response:
        host, secret = origin_of(url)[1], self._token.secret
        if not self.is_own(url):
            place = "nowhere"
            if secret in unquote(url) or not is_private(url):
                raise Refused(f"{self.address.host} sent us to {host} in a way that is not safe.")
        if place in FORM_FIELDS:
            content = content | {"data": content.get("data", {}) | {place: secret}}

        def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
            """With no `auth` of ours, requests would send a password from ~/.netrc."""
            if place == "header":
                request.headers["Authorization"] = f"Bearer {secret}"
            return request

        # The library's own messages hold the whole URL, so none of them is passed on.
        try:
            response = self._session.request(
                method, url, auth=sign, allow_redirects=False, timeout=TIMEOUTS, **content
            )
        except requests.exceptions.SSLError as error:
            if "CERTIFICATE_VERIFY_FAILED" not in str(error):
                raise _no_answer(host, "broke off the secure connection") from None
            raise UserError(
                f"The certificate of {host} is not trusted here, so nothing was sent. If your "
                "institution has its own authority, name its file in REQUESTS_CA_BUNDLE."
            ) from None
        except requests.RequestException:
            raise _no_answer(host, "does not answer") from None
        if response.status_code >= 500:
            raise _no_answer(host, f"has a fault of its own (HTTP {response.status_code})")
        return response

    def is_own(self, url: str) -> bool:
        return origin_of(url) == origin_of(self.address.site)

    def json_of(self, response: requests.Response) -> Any:
        if response.is_redirect:
            _, host, _ = origin_of(urljoin(response.url, response.headers["Location"]))
            raise UserError(
                f"{self.address.host} sends its API's callers on to {host}. "
                "Copy the assignment's address again from your browser."
            )
        with contextlib.suppress(ValueError):
            return response.json()
        raise UserError(
            f"{self.address.host} did not answer as {self.address.lms.title()}'s API does (HTTP "
            f"{response.status_code}). Check the address, and that the site has its API turned on."
        )

    def quoted(self, message: object) -> str:
        """The LMS's own words, made safe for a terminal."""
        return f'"{harmless(self._token.hidden_in(str(message))[:300])}"'

    def pause(self, tries: int, asked: str = "") -> None:
        """Wait for longer after each try, or for as many seconds as the LMS `asked`."""
        # The threads must not all come back at the same moment.
        ours = FIRST_PAUSE * 2 ** (tries - 1) * random.uniform(1, 1.5)
        seconds = max(ours, int(asked)) if asked.isdecimal() else ours
        if self._stopped.wait(min(seconds, LONGEST_PAUSE)):
            raise UserError("The run was stopped.")

    def each(
        self, make: Callable[[Item], Made], items: Sequence[Item], doing: str, unit: str
    ) -> Iterator[Made]:
        """Several at once, as they finish, with a progress bar. No thread outlives the loop."""
        tqdm.monitor_interval = 0  # Its own thread would rule out forking.
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            futures = as_completed([pool.submit(make, item) for item in items])
            hidden = None if items else True  # None hides the bar only where there is no terminal.
            for future in tqdm(futures, doing, len(items), unit=f" {unit}", disable=hidden):
                yield future.result()
        finally:
            self._stopped.set()
            pool.shutdown(cancel_futures=True)
            self._stopped.clear()


def _is_throttled(response: requests.Response) -> bool:
    status = response.status_code
    return status == 429 or (status == 403 and b"Rate Limit Exceeded" in response.content)


def _no_answer(host: str, what: str) -> Unanswered:
    return Unanswered(f"{host} {what}. Check the address and your connection, then run this again.")
