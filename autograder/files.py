"""Read and fingerprint trees of files, and write files whole or not at all."""

import base64
import functools
import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def digest(*parts: object) -> str:
    """A short fingerprint of values whose `repr` is complete and stable."""
    return content_digest(repr(parts).encode(errors="surrogatepass"))


def content_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


@functools.lru_cache(2**14)  # A run scores a class twice, to tell what moved.
def answer_digest(answer: str, written: bool = True) -> str:
    """Names an answer. Spacing means nothing in prose, but it does in code."""
    return content_digest((" ".join(answer.split()) if written else answer).encode())[:16]


def data_address(content: bytes, kind: str = "application/octet-stream") -> str:
    """An address that holds the file itself, so that a page or a notebook needs no other."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def replace_file(path: Path, content: bytes) -> None:
    """Give `path` this content. A reader, or a crash, sees the old file or the new one."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # The store's lock admits one writer, so a fixed name is safe and a killed run leaves no litter.
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def zip_bytes(members: Mapping[str, bytes]) -> bytes:
    """A zip whose bytes depend on its members alone. Scripts come out executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(members.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_tree(folder: Path, leaving_out: tuple[str, ...] = ()) -> dict[str, bytes]:
    """Every file below `folder` by its relative name, less caches and hidden files."""
    files = {}
    for entry in sorted(os.scandir(folder) if folder.is_dir() else [], key=lambda one: one.name):
        if entry.name.startswith("."):
            continue
        if entry.is_file():
            with open(entry, "rb", buffering=0) as file:
                files[entry.name] = file.read()
        elif entry.name not in (*leaving_out, "__pycache__") and not entry.is_symlink():
            inside = read_tree(folder / entry.name)
            files |= {f"{entry.name}/{name}": content for name, content in inside.items()}
    return files


def tree_digest(folder: Path, leaving_out: tuple[str, ...] = ()) -> str:
    """Changes with any file below `folder`, apart from those in the folders named."""
    files = read_tree(folder, leaving_out)
    return digest({name: content_digest(content) for name, content in files.items()})


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        replace_file(folder / name, content)


@functools.cache
def code_digest() -> str:
    """Changes with any file of this package, apart from the course that a wheel carries."""
    return tree_digest(PACKAGE, leaving_out=("course",))
