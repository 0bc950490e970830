"""Run the marking page until it is stopped."""

import logging
import secrets
import signal
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from flask import Flask
from waitress.server import create_server

from autograder.errors import UserError
from autograder.marking.app import make_app
from autograder.marking.guard import jupyter_prefix, ticket_for
from autograder.marking.publisher import Publisher
from autograder.reports.publish import publish
from autograder.store.opening import open_store
from autograder.wording import harmless

LOOPBACK = "127.0.0.1"
MAX_REQUEST = 16 * 2**20  # bytes


def serve(folder: Path, port: int, open_browser: bool, marker: str) -> None:
    """Call from the main thread. Port 0 picks a free one."""
    token = secrets.token_hex(24)
    with open_store(folder) as store:
        publish(store)  # catches up after a crash, and fails early on a folder we cannot write
        publisher = Publisher(lambda: publish(store))
        with _listening(make_app(store, publisher, token, marker), port) as bound, _until_stopped():
            url = f"http://{LOOPBACK}:{bound}/?token={token}"
            print(f"Mark at {url}")
            if prefix := jupyter_prefix():
                path = f"{prefix}proxy/{bound}/?token={token}"
                print(f"With jupyter-server-proxy, put this after your Jupyter's host name: {path}")
            print("Marks are saved as you go. Press Ctrl-C to stop.", flush=True)
            if open_browser:
                once = f"http://{LOOPBACK}:{bound}/?ticket={ticket_for(token)}"
                threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()
            publisher.run_forever()
        for line in publish(store).about_upload:
            print(harmless(line))


@contextmanager
def _until_stopped() -> Iterator[None]:
    """By Ctrl-C, by `kill`, or by closing the terminal."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    for number in signals:
        signal.signal(number, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for number in signals:  # a closing terminal may send a second one
            signal.signal(number, signal.SIG_IGN)


@contextmanager
def _listening(app: Flask, port: int) -> Iterator[int]:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
    if not 0 <= port <= 65535:
        raise UserError(f"{port} is no port. Name one from 1 to 65535, or 0 for any free one.")
    try:
        server: Any = create_server(
            app, host=LOOPBACK, port=port, threads=8, max_request_body_size=MAX_REQUEST
        )
    except OSError as error:
        raise UserError(f"Cannot listen on port {port} ({error}). Name another.") from error
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield int(server.effective_port)
    finally:
        server.task_dispatcher.shutdown(timeout=2)  # saves under way end before the last publish
