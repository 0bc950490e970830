"""The members of zip and tar archives. Nothing is ever extracted to disk."""

import io
import tarfile
import zipfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import islice
from typing import IO

from isal import isal_zlib

from autograder.intake.entries import (
    MAX_FILE_BYTES,
    Entry,
    Unusable,
    clean_name,
    reading,
    with_unique_names,
)
from autograder.statuses import Status

MAX_ENTRIES = 20_000
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


def zip_entries(archive: zipfile.ZipFile, prefix: str = "") -> list[Entry]:
    return with_unique_names(
        Entry(
            clean_name(f"{prefix}/{_member_name(member)}"),
            member.file_size,
            partial(_open_member, archive, member),
            member.CRC,
            zipped=member.date_time,
        )
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
    )


def inner_entries(name: str, data: bytes) -> list[Entry]:
    """The members of a zip or a tar archive in memory, named `name/member`."""
    if not data.startswith(ZIP_MAGIC):
        return with_unique_names(_tar_entries(name, data))
    # Counting the directory's records is far cheaper than letting zipfile build them.
    if data.count(b"PK\x01\x02") > MAX_ENTRIES:
        raise Unusable(Status.TOO_LARGE, f"holds more than {MAX_ENTRIES:,} files")
    with reading():
        return zip_entries(zipfile.ZipFile(io.BytesIO(data)), name)


def _tar_entries(name: str, data: bytes) -> list[Entry]:
    try:
        # It is expanded here, since tarfile would do so without any bound.
        for magic, module in _COMPRESSIONS.items():
            if data.startswith(magic):
                data = import_module(module).open(io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        archive = tarfile.TarFile(fileobj=io.BytesIO(data))
        members = list(islice(archive, MAX_ENTRIES + 1)) if len(data) <= MAX_FILE_BYTES else None
    except Exception as error:  # each compression has errors of its own
        raise Unusable(Status.DAMAGED, "is cut short or damaged, and cannot be unpacked") from error
    if members is None or len(members) > MAX_ENTRIES:
        raise Unusable(Status.TOO_LARGE, "unpacks to too many files or bytes")
    files = ((one, data[one.offset_data : one.offset_data + one.size]) for one in members)
    return [
        Entry(clean_name(f"{name}/{one.name}"), len(content), partial(io.BytesIO, content))
        for one, content in files
        if one.isfile()
    ]


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS and Canvas write UTF-8 without saying so
            return member.filename.encode("cp437").decode()
    return member.filename


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise Unusable(Status.ENCRYPTED, "is locked with a password")
    # zipfile expands bzip2 and LZMA without any bound, however little is asked of it.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unusable(Status.ARCHIVE, "is zipped by a method other than Deflate")
    stream = archive.open(member)
    if member.compress_type == zipfile.ZIP_DEFLATED:
        # ISA-L inflates faster than zlib, and zipfile has no option for it. A Python that names
        # this attribute otherwise still reads the member, with zlib.
        vars(stream)["_decompressor"] = isal_zlib.decompressobj(-isal_zlib.MAX_WBITS)
    return stream
