"""The maths of tpcf, against readable twins and planted answers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.patches import extract_patches
from otbrun.trackers.tpcf.code_tensor import Palette, learn_signless_atoms, pooled_codes
from otbrun.trackers.tpcf.fourier import GridTransform, correlate, recentre
from otbrun.trackers.tpcf.gradient_histograms import gradient_histograms
from otbrun.trackers.tpcf.line_filter import LineFilter
from otbrun.trackers.tpcf.peaks import peak
from otbrun.trackers.tpcf.resample import rotation, sample_window

PERIOD = 9
GRID = GridTransform(PERIOD, np.arange(PERIOD), np.arange(PERIOD))


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def as_complex(spectrum):
    return spectrum[:, 0] + 1j * spectrum[:, 1]


def test_the_transform_is_half_of_the_fft():
    values = noise(0, PERIOD, PERIOD, 3)
    expected = np.fft.fftshift(np.fft.fft2(values, axes=(0, 1)), axes=1)[:5].reshape(-1, 3)
    np.testing.assert_allclose(as_complex(GRID.forward(values)), expected, atol=1e-4)


@given(st.integers(-9, 9), st.integers(-9, 9))
def test_recentring_rolls_the_map(x, y):
    values = noise(1, PERIOD, PERIOD, 3)
    spectrum = GRID.forward(values)
    recentre(spectrum, PERIOD, np.array([x, y]))
    np.testing.assert_allclose(GRID.inverse(spectrum), np.roll(values, (-y, -x), (0, 1)), atol=1e-4)


def test_the_response_is_the_sum_of_products_at_each_shift():
    weights, sample = noise(2, 2, PERIOD, PERIOD, 3)
    shifts = range(PERIOD)
    expected = [[np.sum(weights * np.roll(sample, (-y, -x), (0, 1))) for x in shifts] for y in shifts]
    response = GRID.inverse(correlate(GRID.forward(weights), GRID.forward(sample)))
    np.testing.assert_allclose(response[..., 0], expected, atol=1e-3)


@given(st.floats(-3, 3), st.floats(-3, 3))
def test_a_peak_is_found_between_the_points(x, y):
    rows, columns = np.mgrid[-5:6, -5:6]
    np.testing.assert_allclose(peak(-((columns - x) ** 2) - (rows - y) ** 2)[1], (x, y), atol=1e-4)


def test_pooled_codes_equal_their_definition():
    rng = np.random.default_rng(5)
    gray = rng.integers(0, 256, (12, 16), np.uint8)
    atoms = learn_signless_atoms(gray, 3, 4, rng)
    patches = extract_patches(np.pad(gray.astype(float), 1, mode="edge"), 3, 1)
    patches = patches - patches.mean(axis=-1, keepdims=True)
    patches /= np.sqrt(np.sum(patches**2, axis=-1, keepdims=True) + 9 * 4**2)
    codes = np.maximum(patches @ np.vstack([atoms, -atoms]).T - 0.3, 0)
    expected = codes.reshape(6, 2, 8, 2, 8).sum(axis=(1, 3))
    np.testing.assert_allclose(pooled_codes(gray, atoms, 0.3) ** 2, expected, atol=1e-4)


def test_each_colour_gets_its_own_channel():
    image = np.repeat(255 * np.eye(3, dtype=np.uint8)[None], 4, axis=0)
    codes = Palette(image, 3, np.random.default_rng(0)).codes(image)
    assert sorted(codes[0].argmax(axis=1)) == [0, 1, 2]


@pytest.mark.parametrize("direction", range(18))
def test_a_ramp_votes_for_its_direction(direction):
    rows, columns = np.mgrid[-8:8, -8:8]
    angle = np.radians(20 * direction)
    ramp = np.rint(128 + 10 * (columns * np.cos(angle) + rows * np.sin(angle))).astype(np.uint8)
    cell = gradient_histograms(ramp[None])[0, 1, 1]
    assert np.flatnonzero(cell[:27]).tolist() == [direction, 18 + direction % 9]


@pytest.mark.parametrize("offset", [-1.5, 0, 1])
def test_a_line_filter_finds_a_planted_offset(offset):
    def ladder(shift):
        rungs = np.arange(17)[:, None] - shift
        return np.exp(-0.5 * (rungs - np.linspace(-5, 21, 200)) ** 2).astype(np.float32)

    assert LineFilter(ladder(0)).follow(ladder(offset), 0.0) == pytest.approx(offset, abs=0.3)


@pytest.mark.parametrize("step", [0.5, 1, 2, 5])
def test_a_window_shows_the_points_that_it_names(step):
    frame = np.dstack(np.mgrid[:256, :256][::-1]).astype(np.uint8)
    centre, axes = np.array([120.3, 131.6]), step * rotation(0.4)
    points = np.dstack(np.meshgrid(np.arange(16) - 7.5, np.arange(12) - 5.5))
    np.testing.assert_allclose(
        sample_window(frame, centre, axes, (16, 12)), centre + points @ axes.T, atol=1.6
    )
