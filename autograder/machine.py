"""How work is spread over this machine's cores."""

import contextlib
import os
import sys
from collections.abc import Collection

# Our arrays are tiny, so library threads only compete with our workers. They also hang forks.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def cores() -> int:
    return len(own_cores()) or os.cpu_count() or 1


def own_cores() -> list[int]:
    """The numbers of the cores that this process may use. Only Linux tells."""
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def keep_to(numbers: Collection[int], pid: int = 0) -> None:
    """From now on, a process and its forks run only on these cores, if the system agrees."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setaffinity(pid, numbers)


def one_thread_each() -> None:
    """Takes effect for numerical libraries that are imported afterwards, here or in children."""
    os.environ.update(ONE_THREAD)
