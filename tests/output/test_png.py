import io

import numpy as np
import pytest
from PIL import Image

from otbrun.output.figures.png import encode_png


@pytest.mark.parametrize("shape", [(1, 1, 4), (37, 53, 4)])
def test_pillow_reads_the_same_pixels_and_resolution(shape):
    pixels = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    content = encode_png(pixels, 200)
    Image.open(io.BytesIO(content)).verify()
    image = Image.open(io.BytesIO(content))
    np.testing.assert_array_equal(image, pixels)
    assert image.info["dpi"] == pytest.approx((200, 200), abs=0.1)
