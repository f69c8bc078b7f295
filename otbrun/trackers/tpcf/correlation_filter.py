"""A many-channel correlation filter in the Fourier domain. Spectra are laid out as in `fourier`."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.trackers.tpcf.fourier import Spectrum, frequencies

_F = np.float32


def gaussian_label(period: int, width: float) -> NDArray[np.float32]:
    """The real spectrum, of length F, of a Gaussian of height 1 and σ = `width` cells at the origin."""
    cells = np.arange(period) - period // 2
    bell = np.exp(-0.5 * (cells / width) ** 2)
    vertical, horizontal = (np.cos(np.outer(axis, cells)) @ bell for axis in frequencies(period))
    return np.outer(vertical, horizontal).ravel().astype(_F)


def correlate(weights: Spectrum, sample: Spectrum) -> Spectrum:
    """The F x 2 x 1 spectrum of the response r(d) = Σ w(p) · x(p + d)."""
    response = np.empty((len(sample), 2, 1), _F)
    _correlate(weights, sample, response)
    return response


def descend(
    weights: Spectrum, sample: Spectrum, label: NDArray, damping: float, rate: float, kept: float
) -> Spectrum:
    """One normalised gradient step on ‖response − label‖², at each frequency on its own.

    w ← `kept` w + `rate` x (y − wᴴx)* / (‖x‖² + `damping`). With `kept` = `rate` = 1 this is the minimiser of
    |y − wᴴx|² + `damping` ‖w − w_old‖², the temporal regularisation of STRCF (Li et al.).
    """
    stepped = np.empty_like(weights)
    _descend(weights, sample, correlate(weights, sample), label, _F(damping), _F(rate), _F(kept), stepped)
    return stepped


def peak(surface: NDArray[np.float32]) -> tuple[tuple[int, int], NDArray[np.float64]]:
    """The highest inner point of a surface: its (row, column), and its fractional (x, y) from the middle.

    A flat surface peaks in the middle.
    """
    height, width = surface.shape
    row, column = divmod(int(surface[1:-1, 1:-1].argmax()), width - 2)
    row, column = row + 1, column + 1
    if surface[row, column] - surface[height // 2, width // 2] < 1e-6:
        row, column = height // 2, width // 2
    x = column + _vertex(*surface[row, column - 1 : column + 2].tolist()) - (width - 1) / 2
    y = row + _vertex(*surface[row - 1 : row + 2, column].tolist()) - (height - 1) / 2
    return (row, column), np.array([x, y])


def _vertex(before: float, at: float, after: float) -> float:
    """Where the parabola through three values peaks, from -1 to 1."""
    bend = 2 * at - before - after
    return min(max((after - before) / (2 * bend), -1.0), 1.0) if bend > 1e-6 else 0.0


@kernel
def _correlate(weights: NDArray, sample: NDArray, response: NDArray) -> None:
    for f in range(len(sample)):
        real = imaginary = _F(0)
        for c in range(sample.shape[2]):
            real += weights[f, 0, c] * sample[f, 0, c] + weights[f, 1, c] * sample[f, 1, c]
            imaginary += weights[f, 0, c] * sample[f, 1, c] - weights[f, 1, c] * sample[f, 0, c]
        response[f, 0, 0], response[f, 1, 0] = real, imaginary


@kernel
def _descend(
    weights: NDArray,
    sample: NDArray,
    response: NDArray,
    label: NDArray,
    damping: np.float32,
    rate: np.float32,
    kept: np.float32,
    stepped: NDArray,
) -> None:
    channels = sample.shape[2]
    for f in range(len(sample)):
        energy = _F(0)
        for c in range(channels):
            energy += sample[f, 0, c] * sample[f, 0, c] + sample[f, 1, c] * sample[f, 1, c]
        gain = rate / (energy + damping)
        real, imaginary = gain * (label[f] - response[f, 0, 0]), gain * response[f, 1, 0]
        for c in range(channels):
            stepped[f, 0, c] = kept * weights[f, 0, c] + real * sample[f, 0, c] - imaginary * sample[f, 1, c]
        for c in range(channels):
            stepped[f, 1, c] = kept * weights[f, 1, c] + real * sample[f, 1, c] + imaginary * sample[f, 0, c]
