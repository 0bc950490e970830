"""What passes between the grader and a child. A job is pickled; a report is only ever JSON."""

import functools
import json
import os
import pickle
import socket
import struct
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from autograder.checking.calling.call_plan import SECONDS, CallPlan, Outcome
from autograder.checking.calling.calls import Prepared, prepare
from autograder.sandbox.confinement.confinements import BY_NAME, Confinement
from autograder.sandbox.limits import Limits

HEADER = struct.Struct("!I")
MAX_REPORT_BYTES = 64 * 2**20
# The child keeps "step|restarts of its clock|limit" in a small file that the parent reads.
PROGRESS_BYTES = 512
START, FINISH = "start", "finish"
# This is bound early, in case a student replaces the one in `json`.
_dumps = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Start:
    """What a new interpreter is told on its command line."""

    descriptor: int  # of its socket
    folder: str
    libraries: list[str]
    confinement: Confinement
    limits: Limits

    def to_json(self) -> str:
        confinement = {"name": self.confinement.name, "hidden": self.confinement.hidden}
        return json.dumps(vars(self) | {"confinement": confinement, "limits": vars(self.limits)})


def take_start() -> Start:
    """In the new interpreter. From here on, it imports only from the libraries that it was told."""
    told = json.loads(sys.argv.pop())
    sys.path[:] = told["libraries"]
    os.environ.pop("PYTHONPATH")
    confinement = BY_NAME[told["confinement"]["name"]](told["confinement"]["hidden"])
    return Start(**told | {"confinement": confinement, "limits": Limits(**told["limits"])})


class Step(NamedTuple):
    """A top-level statement."""

    name: str
    text: str
    code: bytes  # marshalled
    file: str  # what its code calls the cell
    cell: int
    cell_text: str  # for tracebacks


class Ask(NamedTuple):
    """Put the notebook's variables, as they then stand, through a question's plan."""

    question: str


class Script(NamedTuple):
    """A function that takes a job's steps in a way of its own, as Otter's tests need.

    It is called with the orders, the job, the variables and the `Steps`, and gives `Taken`.
    """

    function: str  # as "module:name", where the module is among the job's libraries
    orders: object


Taken = tuple[dict[str, bytes], dict[str, Outcome]]  # a report's attempts and failures


@dataclass(frozen=True)
class Inputs:
    """What a whole class's answers are tried on. It holds no right answer.

    A job carries only the name of its file, which a warm process reads once for all children.
    """

    file: str = ""
    plans: Mapping[str, CallPlan] = field(default_factory=dict)
    pools: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # for `own_data`

    @functools.cached_property
    def prepared(self) -> dict[str, Prepared]:
        """A server makes this before it forks, so that each child finds a copy of its own."""
        return {name: prepare(plan) for name, plan in self.plans.items()}

    def save(self) -> None:
        Path(self.file).write_bytes(pickle.dumps((self.plans, self.pools)))

    def __reduce__(self) -> tuple[Any, ...]:
        return load_inputs, (self.file,)


@functools.cache
def load_inputs(file: str) -> Inputs:
    return Inputs(file, *pickle.loads(Path(file).read_bytes())) if file else Inputs()


@dataclass(frozen=True)
class Job:
    """Run statements and ask questions, in this order."""

    steps: Sequence[Step | Ask]
    inputs: Inputs = Inputs()
    libraries: tuple[str, ...] = ()  # those of `preloading.LIBRARIES` to load first
    stand_ins: Mapping[str, list[str]] = field(default_factory=dict)  # modules that do nothing
    words: frozenset[str] = frozenset()  # those of `stand_ins.ON_DEMAND` that the code has
    errors_end_cells: bool = False  # as in a kernel; otherwise a failing line loses only itself
    stops: Mapping[str, str] = field(default_factory=dict)  # steps to leave out, and their limits
    script: Script | None = None
    is_sealed: bool = False  # its code is known to leave the builtins alone

    @property
    def plans(self) -> list[CallPlan]:
        return [self.inputs.plans[step.question] for step in self.steps if isinstance(step, Ask)]

    def seconds_for(self, step: str, limits: Limits) -> float:
        for plan in self.plans:
            if step.startswith(call_step(plan.name, "")):
                return limits.call_seconds * plan.seconds / SECONDS
        return limits.statement_seconds


@dataclass(frozen=True)
class Report:
    attempts: dict[str, bytes]  # as JSON, so that equal ones need be read and judged only once
    failures: dict[str, Outcome]  # the statements that did not run to their end, by step
    absent: list[str]  # the modules that were looked for in vain

    def to_bytes(self) -> bytes:
        failures = {step: outcome.to_json() for step, outcome in self.failures.items()}
        head = json_line([list(self.attempts), failures, self.absent])
        return b"\n".join([head, *self.attempts.values()])

    @classmethod
    def from_bytes(cls, sent: bytes) -> "Report":
        head, *attempts = sent.split(b"\n")
        names, failures, absent = json.loads(head)
        return cls(
            dict(zip(names, attempts, strict=True)),
            {step: Outcome.from_json(outcome) for step, outcome in failures.items()},
            list(map(str, absent)),
        )


def json_line(value: object) -> bytes:
    return _dumps(value).encode()


def progress_file(scratch: str) -> str:
    return f"{scratch}.progress"


def statement_step(position: int) -> str:
    return str(position)


def call_step(question: str, label: object) -> str:
    return f"{question}/{label}"


def is_call(step: str) -> bool:
    return "/" in step


def frame(body: bytes) -> bytes:
    return HEADER.pack(len(body)) + body


def send_job(channel: socket.socket, job: Job) -> None:
    channel.sendall(frame(pickle.dumps(job)))


def receive_job(channel: socket.socket) -> Job:
    [size] = HEADER.unpack(_receive(channel, HEADER.size))
    job: Job = pickle.loads(_receive(channel, size))
    return job


def _receive(channel: socket.socket, size: int) -> bytearray:
    """`makefile` would do this too, but it touches many pages, and a new fork must copy each."""
    received = bytearray()
    while len(received) < size:
        if not (chunk := channel.recv(size - len(received))):
            raise EOFError
        received += chunk
    return received
