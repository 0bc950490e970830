"""Run a job to its end: when a step runs away, kill the child and replay without that step."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from autograder.checking.calling.call_plan import CallPlan
from autograder.checking.diagnosis.hints import STOPS
from autograder.errors import UserError
from autograder.files import write_tree
from autograder.sandbox import protocol
from autograder.sandbox.child import preloading
from autograder.sandbox.confinement.availability import require_room
from autograder.sandbox.confinement.confinements import Confinement
from autograder.sandbox.host.launchers import make_launcher
from autograder.sandbox.host.meter import TICK_SECONDS, GaveUp, Meter, OverLimit
from autograder.sandbox.limits import Limits
from autograder.sandbox.protocol import FINISH, HEADER, START, Inputs, Job

MOST_REPLAYS = 100
Stop = tuple[str, str]  # a step, and the limit that it broke


@dataclass
class Spending:
    """What one notebook has used so far, in all its runs."""

    waited: float = 0.0  # by the clock on the wall
    seconds: float = 0.0  # in steps that were stopped
    stops: dict[str, str] = field(default_factory=dict)  # the statements among those


class Sandbox:
    """Runs jobs for any thread, and on Linux for any fork. It starts warming up at once."""

    def __init__(
        self, confinement: Confinement, limits: Limits, fork: bool = sys.platform == "linux"
    ):
        require_room(limits)
        self.confinement, self.limits, self._fork = confinement, limits, fork
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="autograder-"))
        if confinement.changes_user:
            os.chmod(self.root, 0o711)
        self._launcher = make_launcher(self.root, confinement, limits, fork)
        self._numbers = count()
        self._warmed: set[tuple[str, ...]] = set()
        self._cancelled = threading.Event()

    def warm_up_for(self, imports: str) -> None:
        """Start to load the libraries that these lines import. That changes no result."""
        libraries = preloading.imported_by(preloading.words_in(imports))
        if libraries not in self._warmed:
            self._warmed.add(libraries)
            self._launcher.preload(libraries)

    def share(self, plans: list[CallPlan], pools: Mapping[str, Mapping[str, Any]]) -> Inputs:
        """Put a class's inputs where each child finds them before it is confined."""
        descriptor, file = tempfile.mkstemp(".inputs", dir=self.root)
        os.close(descriptor)
        inputs = Inputs(file, {plan.name: plan for plan in plans}, pools)
        inputs.save()
        return inputs

    def cancel(self) -> None:
        """Make every run that is under way raise `InterruptedError`."""
        self._cancelled.set()

    def close(self) -> None:
        self._launcher.close()
        _remove(self.root)

    def run(self, job: Job, files: Mapping[str, bytes], spending: Spending | None = None) -> bytes:
        """The child's report, as it sent it. `files` are put into its scratch folder."""
        spending, crashes = spending or Spending(), set()
        job = replace(job, stops=dict(spending.stops))
        for _ in range(MOST_REPLAYS):
            with self._child(job, files) as (channel, meter):
                ending = self._await(job, channel, meter, spending)
            if isinstance(ending, bytes):
                return ending
            step, limit = ending
            if limit == "crash" and step not in crashes:
                crashes.add(step)  # something else may have killed it, so it gets another try
            elif step == START and not job.steps:  # so no student's code can have said this
                raise UserError(f"The sandbox could not start ({limit}).")
            elif step in (START, FINISH) or step in job.stops or limit not in STOPS:
                raise GaveUp("The notebook's process broke down outside any one cell or answer.")
            else:
                spending.seconds += meter.step_seconds
                if not protocol.is_call(step):
                    spending.stops[step] = limit
                job = replace(job, stops={**job.stops, **_steps_lost(job, step, limit)})
        raise OverLimit(f"The notebook broke a limit or crashed {MOST_REPLAYS} times.")

    @contextlib.contextmanager
    def _child(self, job: Job, files: Mapping[str, bytes]) -> Iterator[tuple[socket.socket, Meter]]:
        scratch = os.path.join(self.root, f"{os.getpid()}-{next(self._numbers)}")
        with contextlib.ExitStack() as afterwards:
            os.mkdir(scratch, 0o700)
            afterwards.callback(_remove, scratch)
            try:
                write_tree(Path(scratch), files)
            except (OSError, ValueError) as error:
                raise GaveUp(
                    f"The files beside the notebook could not be copied: {error}"
                ) from None
            afterwards.callback(_remove, protocol.progress_file(scratch))
            progress = afterwards.enter_context(open(protocol.progress_file(scratch), "w+b", 0))
            progress.write(START.encode().ljust(protocol.PROGRESS_BYTES))
            ours, theirs = socket.socketpair()
            afterwards.enter_context(ours)
            with theirs:
                pid = self._launcher.launch(theirs, scratch, job)
            afterwards.callback(_kill, pid)
            cold = not self._fork
            yield ours, Meter(pid, scratch, progress, self.limits, job, cold, files.values())

    def _await(
        self, job: Job, channel: socket.socket, meter: Meter, spending: Spending
    ) -> bytes | Stop:
        channel.settimeout(self.limits.wall_seconds)
        with contextlib.suppress(ConnectionError):
            protocol.send_job(channel, job)
        channel.settimeout(TICK_SECONDS)
        received, started = bytearray(), time.monotonic() - spending.waited
        while not (report := _whole_frame(received)):
            if not _read_more(channel, received):
                # Only a dead child's last step is certain: a live one may just have hung up.
                if not meter.is_alive():
                    step, _, limit = meter.position()
                    return step, limit or "crash"
                time.sleep(TICK_SECONDS / 10)
            spending.waited = time.monotonic() - started
            if self._cancelled.is_set():
                raise InterruptedError
            if stop := meter.broken_limit():
                return stop
            if spending.waited > self.limits.wall_seconds:
                raise GaveUp("The machine was too busy to run this notebook to its end.")
            if spending.seconds + meter.seconds > self.limits.notebook_seconds:
                raise OverLimit(f"The notebook ran for over {self.limits.notebook_seconds:g} s.")
        return report


def _read_more(channel: socket.socket, received: bytearray) -> bool:
    """Waits a tick at most. False once the other end is closed."""
    try:
        chunk = channel.recv(2**18)
    except TimeoutError:
        return True
    except ConnectionError:
        return False
    received += chunk
    return bool(chunk)


def _whole_frame(received: bytearray) -> bytes:
    if len(received) < HEADER.size:
        return b""
    [size] = HEADER.unpack_from(received)
    if not 0 < size <= protocol.MAX_REPORT_BYTES:
        raise GaveUp("The notebook wrote to the grader's channel.")
    end = HEADER.size + size
    return bytes(received[HEADER.size : end]) if len(received) >= end else b""


def _steps_lost(job: Job, step: str, limit: str) -> dict[str, str]:
    """The step that broke a limit, and the later calls that are then not made."""
    for plan in job.plans:
        prefix = protocol.call_step(plan.name, "")
        if step.startswith(prefix):
            stopped = [one.removeprefix(prefix) for one in job.stops if one.startswith(prefix)]
            lost = plan.calls_lost(step.removeprefix(prefix), stopped)
            return {protocol.call_step(plan.name, label): limit for label in lost}
    return {step: limit}


def _kill(pid: int) -> None:
    with contextlib.suppress(OSError):  # most have already gone
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def _remove(path: str) -> None:
    for remove in (os.unlink, os.rmdir):  # Most are files, or folders that have stayed empty.
        with contextlib.suppress(OSError):
            return remove(path)
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):
        if sys.platform != "win32":  # these cope with any depth and any mode, and follow no link
            subprocess.run(["chmod", "-R", "u+rwX", path], capture_output=True)
            subprocess.run(["rm", "-rf", path], capture_output=True)
