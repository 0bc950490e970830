"""The pictures and documents that a packet carries, made small enough to send."""

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from autograder.files import data_address
from autograder.records.work import Picture
from autograder.store.database import Store

PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8|GIF8|RIFF|BM|....ftyp", re.DOTALL)
LARGE_PICTURE = 100_000  # bytes; a smaller one travels as it is
LONGEST_SIDE = 2000  # pixels, at which a photo of a handwritten page is still easy to read
JPEG_QUALITY = 70


class PacketFiles:
    """Gives each as a `data:` address. `scratch` keeps shrunk pictures for the next packet."""

    def __init__(self, store: Store, scratch: Path) -> None:
        self._store, self._scratch = store, scratch

    def picture(self, key: str) -> str | None:
        """One that the store has. None if the folder lacks it, or if its bytes are no picture."""
        shrunk = self._scratch / f"shrunk-{key}"
        if shrunk.is_file():
            return shrunk.read_text("ascii")
        if (picture := self._store.picture(key)) is None:
            return None
        address = picture_address(picture)
        if address and len(picture.content) > LARGE_PICTURE:
            shrunk.write_text(address, "ascii")
        return address

    def document(self, key: str, most_bytes: int) -> str:
        """Empty if the file is larger than that."""
        path = self._store.files.path(key)
        if path is None or path.stat().st_size > most_bytes:
            return ""
        return data_address(path.read_bytes())


def picture_address(picture: Picture) -> str | None:
    """None if its bytes are no picture."""
    if not _can_be_drawn(picture):
        return None
    if len(picture.content) > LARGE_PICTURE:
        picture = min(picture, _as_jpeg(picture), key=lambda one: len(one.content))
    return data_address(picture.content, picture.kind)


def _can_be_drawn(picture: Picture) -> bool:
    """A browser goes by a picture's first bytes, and only for an SVG by its stated kind."""
    return picture.kind == "image/svg+xml" or bool(PICTURE_START.match(picture.content))


@lru_cache(maxsize=16)  # A class shares many of its figures.
def _as_jpeg(picture: Picture) -> Picture:
    """A smaller picture, upright and on white. One that cannot be read stays as it is."""
    try:
        with Image.open(
            io.BytesIO(picture.content), formats=["PNG", "JPEG", "WEBP", "BMP"]
        ) as image:
            # A long screenshot must stay readable, so it is the area that is limited.
            scale = min(1.0, LONGEST_SIDE / (image.width * image.height * 4 / 3) ** 0.5)
            image.thumbnail((round(image.width * scale), round(image.height * scale)))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        flat = Image.new("RGB", upright.size, "white")
        flat.paste(upright, mask=upright)
        flat.save(saved := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return picture
    return Picture("image/jpeg", saved.getvalue())
