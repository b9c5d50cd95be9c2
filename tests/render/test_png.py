from io import BytesIO
from random import Random

import pytest
from PIL import Image

from render.palette import RED, colours, filled
from render.png import encoded


@pytest.mark.parametrize("size", [(1, 1), (3, 7), (801, 333)])
def test_pillow_reads_back_every_pixel(size):
    image, source = filled(size, RED), Random(0)
    image.frombytes(bytes(source.choices(range(len(colours())), k=size[0] * size[1])))
    Image.open(BytesIO(encoded(image))).verify()
    assert Image.open(BytesIO(encoded(image))).convert("RGB").tobytes() == image.convert("RGB").tobytes()
