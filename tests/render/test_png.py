from io import BytesIO
from random import Random

import pytest
from PIL import Image

from render.palette import coloured, colours
from render.png import Scanlines


@pytest.mark.parametrize("size", [(1, 1), (3, 7), (801, 333)])
def test_pillow_reads_back_every_pixel(size):
    scanlines = Scanlines([bytes([5]) * size[0]] * size[1])
    noise = Image.frombytes("L", size, bytes(Random(0).choices(range(len(colours())), k=size[0] * size[1])))
    assert set(Image.open(BytesIO(scanlines.encoded())).tobytes()) == {5}
    scanlines.image.paste(noise)
    Image.open(BytesIO(scanlines.encoded())).verify()
    read = Image.open(BytesIO(scanlines.encoded()))
    assert read.convert("RGB").tobytes() == coloured(noise).convert("RGB").tobytes()
