"""Encoding a picture in the shared palette as a PNG.

Pillow's own encoder takes longer than drawing a panel does. ISA-L's deflate makes a file of the same size
five times as fast, and a picture with a palette needs no filters.
"""

import struct
from collections.abc import Sequence
from functools import cache
from typing import cast

from isal import isal_zlib
from PIL import Image

from render.palette import channels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


@cache
def _palette() -> bytes:
    return _chunk(b"PLTE", channels())


class Scanlines:
    """An image of palette indices, stored as a PNG's rows are, so that encoding it needs no copy."""

    def __init__(self, rows: Sequence[bytes]) -> None:
        # Each row starts with a zero, for no filter. Pillow wants one after the last row too.
        width, height, whole = len(rows[0]), len(rows), memoryview(bytearray(1).join([b"", *rows, b""]))
        self._rows, pixels = whole[:-1], whole[1:]
        self.image = Image.frombuffer("L", (width, height), cast(bytes, pixels), "raw", "L", width + 1, 1)
        self.image.readonly = 0  # Pillow would copy a read-only image at the first paste.

    def encoded(self) -> bytes:
        header = struct.pack(">IIBBBBB", *self.image.size, _BITS, _INDEXED, 0, 0, 0)
        pixels = isal_zlib.compress(self._rows, 1)
        return b"".join(
            (_SIGNATURE, _chunk(b"IHDR", header), _palette(), _chunk(b"IDAT", pixels), _chunk(b"IEND", b""))
        )
