"""Who may use the marking page's server."""

import hmac
import os

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from autograder.files import digest

HOSTS = ("127.0.0.1", "localhost")
HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # the page itself holds the rest
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def ticket_for(token: str) -> str:
    """A stand-in for the token that admits one visit, since all can see a command line."""
    return digest(token)


def jupyter_prefix() -> str | None:
    """The path of the Jupyter server in whose terminal this runs, if it does."""
    if prefix := os.environ.get("JUPYTERHUB_SERVICE_PREFIX"):
        return prefix
    address = os.environ.get("JUPYTER_SERVER_URL")
    return "/" + address.split("/", 3)[-1] if address else None


def guard(app: Flask, token: str) -> None:
    """Refuse all that lacks the token. There is no cookie, so other sites carry no authority."""
    tickets = {ticket_for(token)}

    @app.before_request
    def admit() -> ResponseReturnValue | None:
        is_local = request.host.partition(":")[0] in HOSTS
        if not (is_local or _came_through_jupyter()):
            abort(403, "This page answers only at 127.0.0.1, at localhost and behind its Jupyter.")
        if is_local and (ticket := request.args.get("ticket")) in tickets:
            tickets.remove(ticket)
            return redirect(f"/?token={token}")
        if request.endpoint == "page":
            given = request.args.get("token", "")
        else:
            given = request.headers.get("Authorization", "").removeprefix("token ")
        if not hmac.compare_digest(given.encode(), token.encode()):
            abort(403, "Open the address that `autograder review` printed last, with its token.")
        return None

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _came_through_jupyter() -> bool:
    """jupyter-server-proxy passes on the hub's host name, and the path at which it serves us."""
    prefix, served_at = jupyter_prefix(), request.headers.get("X-Forwarded-Context", "")
    return prefix is not None and served_at.startswith(f"{prefix}proxy/")
