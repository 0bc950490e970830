"""Each page and zip ends with a digest of what it was made from, so only changes are redone.

As the stamp is in the file, a file that was deleted, cut short or left by a crash is redone too.
"""

import os
from pathlib import Path

import msgspec

from autograder.files import code_digest, content_digest
from autograder.lms.interface import OUR_STAMP

TAIL = 80  # bytes; more than a stamp


def stamp_of(content: object) -> bytes:
    made_from = content_digest(msgspec.msgpack.encode([code_digest(), content]))
    return OUR_STAMP + made_from.encode() + b" -->\n"


def _tail(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb", buffering=0) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL))
        return file.read(TAIL)


def is_current(path: Path, stamp: bytes) -> bool:
    return _tail(path).endswith(stamp)


def remove_if_ours(path: Path) -> None:
    if OUR_STAMP in _tail(path):
        path.unlink()
