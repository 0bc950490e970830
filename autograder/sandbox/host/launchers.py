"""How a child is started: as a fork of the warm process on Linux, or as a new interpreter."""

import contextlib
import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from typing import IO, NamedTuple

from autograder.errors import UserError
from autograder.files import PACKAGE
from autograder.machine import ONE_THREAD, own_cores
from autograder.sandbox.confinement import readable_paths, users
from autograder.sandbox.confinement.confinements import Confinement
from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import Job, Start

MOST_LINES = 12  # Past this, a worker uses a server that has only the first of its libraries.


class ServerStopped(UserError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The sandbox stopped ({cause}). Run the same command to go on.")
        self.cause = cause


class _Line(NamedTuple):
    """The socket on which one server forks children for one process, one at a time."""

    control: socket.socket
    lock: threading.Lock


class Forker:
    """For Linux. A fork of the grader may use it too, and then gets servers of its own."""

    def __init__(self, root: str, confinement: Confinement, limits: Limits) -> None:
        self._lock = threading.Lock()
        self._lines: dict[tuple[int, tuple[str, ...], str], _Line] = {}
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._changes_user = confinement.changes_user
        start = Start(theirs.fileno(), root, readable_paths.library_folders(), confinement, limits)
        with theirs:
            wrapper = confinement.wrapper(root, start.libraries)
            self._server = _start("fork_server", root, start, self._log, wrapper)

    def preload(self, libraries: tuple[str, ...]) -> None:
        self._new_line(libraries, "").close()

    def _new_line(self, libraries: tuple[str, ...], inputs: str) -> socket.socket:
        """Ask for a server that has loaded just these, so that a child inherits no other job's."""
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        request = json.dumps([libraries, inputs, own_cores()]).encode()
        with theirs, contextlib.suppress(ConnectionError):  # `launch` will report it
            socket.send_fds(self._control, [request], [theirs.fileno()])
        return ours

    def _line(self, libraries: tuple[str, ...], inputs: str) -> _Line:
        with self._lock:
            is_new = (os.getpid(), libraries, inputs) not in self._lines
            if is_new and len(self._lines) >= MOST_LINES:
                libraries = libraries[:1]
            key = os.getpid(), libraries, inputs
            if key not in self._lines:
                self._lines[key] = _Line(self._new_line(libraries, inputs), threading.Lock())
            return self._lines[key]

    def launch(self, channel: socket.socket, scratch: str, job: Job) -> int:
        if self._changes_user:
            users.hand_over(scratch)
        line = self._line(job.libraries, job.inputs.file)
        with line.lock, contextlib.suppress(ConnectionError):
            socket.send_fds(line.control, [os.fsencode(scratch)], [channel.fileno()])
            if pid := line.control.recv(32):
                return int(pid)
        self._log.seek(0)
        cause = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise ServerStopped(cause or "it was killed")

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):  # bubblewrap stays, as the server's parent
            os.killpg(self._server.pid, signal.SIGKILL)
        self._server.wait()
        for line in self._lines.values():
            line.control.close()
        self._control.close()
        self._log.close()


class Starter:
    """For macOS: each child is a new interpreter, with as clean a start as the warm process."""

    def __init__(self, root: str, confinement: Confinement, limits: Limits) -> None:
        self._root, self._settings = root, (readable_paths.library_folders(), confinement, limits)
        self._lock = threading.Lock()
        self._children: list[subprocess.Popen[bytes]] = []

    def preload(self, libraries: tuple[str, ...]) -> None:
        """Each child loads its own."""

    def launch(self, channel: socket.socket, scratch: str, job: Job) -> int:
        start = Start(channel.fileno(), scratch, *self._settings)
        child = _start("new_interpreter", self._root, start, subprocess.DEVNULL)
        with self._lock:
            self._children = [*(one for one in self._children if one.poll() is None), child]
        return child.pid

    def close(self) -> None:
        for child in self._children:
            child.kill()
            child.wait()


class Spawner:
    """For Windows, which hands a socket to a new process in its own way. Nothing confines it."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def preload(self, libraries: tuple[str, ...]) -> None:
        """Each child loads its own."""

    def launch(self, channel: socket.socket, scratch: str, job: Job) -> int:
        from autograder.sandbox.child.job_runner import live_cold

        arguments = channel, scratch, self._limits
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=live_cold, args=arguments, daemon=True)
        process.start()
        assert process.pid
        return process.pid

    def close(self) -> None:
        multiprocessing.active_children()  # reaps the last ones


def make_launcher(
    root: str, confinement: Confinement, limits: Limits, fork: bool
) -> Forker | Starter | Spawner:
    if sys.platform == "win32":
        return Spawner(limits)
    return (Forker if fork else Starter)(root, confinement, limits)


def _start(
    module: str, root: str, start: Start, log: IO[bytes] | int, wrapper: Sequence[str] = ()
) -> "subprocess.Popen[bytes]":
    """It starts in `root`, where there is no file of a student's that it could import."""
    return subprocess.Popen(
        [*wrapper, sys.executable, "-m", f"autograder.sandbox.child.{module}", start.to_json()],
        cwd=root,
        env=_environment(root, start.libraries),
        pass_fds=[start.descriptor],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=log,
        start_new_session=module == "fork_server",  # a child starts its own
    )


def _environment(root: str, libraries: list[str]) -> dict[str, str]:
    needed = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **ONE_THREAD,
        "HOME": root,
        "TMPDIR": root,
        "PYTHONPATH": os.pathsep.join([*libraries, str(PACKAGE.parent)]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        # With the heap in huge pages, a fork has far fewer page tables to copy and to free.
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
        "CUDA_VISIBLE_DEVICES": "",
        "TORCHDYNAMO_DISABLE": "1",  # or a module's own `compile` would start a compiler
        "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's `n_jobs` then starts no process
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": readable_paths.font_cache(),
    }
