"""The few calls on Linux's process controls that Python does not wrap."""

import ctypes
import os
from pathlib import Path

_LIBC = ctypes.CDLL(None, use_errno=True)
_prctl, _capset = _LIBC.prctl, _LIBC.capset  # These are looked up once, and not in each child.
_Header, _Capabilities = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITIES_V3 = 0x20080522
_CLONE_NEWNS = 0x20000
_MADV_COLLAPSE = 25
_MS_RDONLY, _MS_NOSUID, _MS_NODEV, _MS_NOEXEC, _MS_REMOUNT, _MS_BIND = 1, 2, 4, 8, 32, 4096


def _require(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def prctl(option: int, first: int = 0, second: int = 0) -> None:
    _require(_prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))))


def drop_privileges(user: int | None) -> None:
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    _require(_capset(_Header(_CAPABILITIES_V3, 0), _Capabilities()))


def refuse_new_privileges() -> None:
    prctl(_PR_SET_NO_NEW_PRIVS, 1)


def own_mounts() -> None:
    """From now on, what this process mounts is seen by no other."""
    _require(_LIBC.unshare(_CLONE_NEWNS))


def _mount(source: str | Path, target: str | Path, flags: int, kind: bytes | None = None) -> None:
    paths = os.fsencode(source), os.fsencode(target)
    _require(_LIBC.mount(*paths, kind, ctypes.c_ulong(flags), None))


def mount_empty(folder: str) -> None:
    _mount("tmpfs", folder, 0, b"tmpfs")


def bind(source: str | Path, target: str | Path) -> None:
    _mount(source, target, _MS_BIND)


def make_read_only(mounted: str) -> None:
    _mount("", mounted, _MS_REMOUNT | _MS_BIND | _MS_RDONLY | _MS_NOSUID | _MS_NODEV | _MS_NOEXEC)


def address_space() -> int:
    """The bytes that this process has mapped."""
    with open("/proc/self/statm", "rb", buffering=0) as file:
        return int(file.read(32).split()[0]) * os.sysconf("SC_PAGE_SIZE")


def use_huge_pages() -> None:
    """Move this process's own memory into huge pages, so that its forks start and end sooner.

    Linux may decline, as it always does before 6.1. That only costs time.
    """
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, access, _, _, _, *name = line.split()
        if access == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            _LIBC.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)
