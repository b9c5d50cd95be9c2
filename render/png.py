"""Encoding a picture in the shared palette as a PNG.

Pillow's own encoder takes longer than drawing a panel does. ISA-L's deflate makes a file of the same size
five times as fast, and a picture with a palette needs no filters.
"""

import struct
from functools import cache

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


def encoded(image: Image.Image) -> bytes:
    # Each row starts with a zero, for no filter. The padding after one row serves the next.
    rows = memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    deflate = isal_zlib.compressobj(2)
    pixels = deflate.compress(b"\0") + deflate.compress(rows) + deflate.flush()
    header = struct.pack(">IIBBBBB", *image.size, _BITS, _INDEXED, 0, 0, 0)
    return b"".join(
        (_SIGNATURE, _chunk(b"IHDR", header), _palette(), _chunk(b"IDAT", pixels), _chunk(b"IEND", b""))
    )
