"""The warm processes, which fork a confined child for each run of a notebook. Linux only.

None is ever given a key or a notebook. They form a tree, in which each branch has loaded one more
library than its parent, so that no notebook finds what only a classmate imported. At a leaf, each
worker of the grader has a server of its own, so that no worker waits for another's fork.
"""

import contextlib
import gc
import json
import os
import resource
import shutil
import signal
import socket
from collections.abc import Iterator
from typing import NoReturn

from autograder.forks import die_with
from autograder.machine import keep_to
from autograder.sandbox.child import job_runner, preloading
from autograder.sandbox.confinement import linux
from autograder.sandbox.confinement.availability import check_ulimit, impose_limits
from autograder.sandbox.protocol import Start, load_inputs, take_start

MOST_BRANCHES = 12  # Past this, a child loads for itself what no branch has.


class Server:
    def __init__(self, start: Start) -> None:
        self.limits = start.limits
        self.confiner = start.confinement.prepare(start.folder)
        self.spare_branches = os.eventfd(MOST_BRANCHES, os.EFD_SEMAPHORE | os.EFD_NONBLOCK)
        self.branches: dict[str, socket.socket] = {}  # by the library that each adds
        self.is_root = True
        preloading.warm_data_files()
        preloading.warm_numpy()
        gc.freeze()  # or each child's first collection would copy every page
        preloading.fill_holes()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps the children

    def route(self, control: socket.socket) -> None:
        """Pass each request for a leaf to the branch with its libraries, or grow the leaf here."""
        for message, channel in _requests(control):
            libraries, inputs, cores = json.loads(message)
            if libraries and (branch := self.branch(libraries[0], control, channel)):
                request = json.dumps([libraries[1:], inputs, cores]).encode()
                with contextlib.suppress(ConnectionError):  # The asker will find its line closed.
                    socket.send_fds(branch, [request], [channel.fileno()])
            elif self.fork(control):
                os.close(self.spare_branches)
                keep_to(cores)  # Its children run where the worker that waits for them would.
                self.prepare_leaf(inputs)
                self.serve_children(channel)

    def branch(self, library: str, *others: socket.socket) -> socket.socket | None:
        if library not in self.branches:
            try:
                os.eventfd_read(self.spare_branches)
            except BlockingIOError:
                return None
            self.branches[library], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            if self.fork(*others):
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # An import may run a program.
                preloading.preload([library])
                signal.signal(signal.SIGCHLD, signal.SIG_IGN)
                preloading.fill_holes()
                if self.is_root:  # A deeper branch would get its own copy of all that it shares.
                    linux.use_huge_pages()
                self.is_root = False
                self.route(theirs)
                os._exit(0)
            theirs.close()
        return self.branches[library]

    def fork(self, *others: socket.socket) -> bool:
        """True in the new server, which keeps none of its parent's lines."""
        parent = os.getpid()
        if os.fork():
            return False
        die_with(parent)
        for line in (*others, *self.branches.values()):
            line.close()
        self.branches = {}
        return True

    def prepare_leaf(self, inputs_file: str) -> None:
        preloading.rehearse(load_inputs(inputs_file))
        gc.freeze()

    def serve_children(self, control: socket.socket) -> NoReturn:
        self.pid = os.getpid()
        with contextlib.suppress(ConnectionError):
            for scratch, channel in _requests(control):
                if pid := os.fork():
                    control.send(b"%d" % pid)
                else:
                    control.close()
                    job_runner.live(channel, os.fsdecode(scratch), self.limits, self.confine)
        os._exit(0)

    def confine(self, scratch: str) -> None:
        # If the machine runs short, the child should go and not the grader.
        with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "wb", 0) as file:
            file.write(b"1000")
        memory_bytes = linux.address_space() + self.limits.memory_bytes
        check_ulimit(resource.RLIMIT_AS, memory_bytes)
        resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
        self.confiner.guard_files(scratch)
        die_with(self.pid)  # A change of user would undo this.
        impose_limits(self.limits)
        self.confiner.filter_calls()


def _requests(control: socket.socket) -> Iterator[tuple[bytes, socket.socket]]:
    """Each message with the socket that came with it, until the other end is closed."""
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
        if not message:
            return
        with socket.socket(fileno=descriptors[0]) as channel:
            yield message, channel


def main() -> None:
    start, first = take_start(), os.getpid()
    with contextlib.suppress(ConnectionError):
        Server(start).route(socket.socket(fileno=start.descriptor))
    if os.getpid() == first:  # The grader has gone. If it was killed, nobody else will tidy up.
        shutil.rmtree(start.folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
