"""The 2-D Fourier transform of small many-channel maps, as two matrix products.

Matrices can do what an FFT cannot: apply a window at no cost, and visit only the positions that are wanted,
whole or fractional. A spectrum is F x 2 x C: frequencies, real and imaginary part, channels. It holds the
half plane that a real map needs, without the Nyquist frequencies, which cannot be shifted by a fraction.
"""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel

type Spectrum = NDArray[np.float32]


def frequencies(period: int) -> tuple[NDArray, NDArray]:
    """A spectrum's vertical and horizontal frequencies, in radians a cell. The latter run fastest."""
    count = (period + 1) // 2
    return 2 * np.pi / period * np.arange(count), 2 * np.pi / period * np.arange(1 - count, count)


def gaussian(period: int, width: float) -> NDArray[np.float32]:
    """The real spectrum, of length F, of a Gaussian of height 1 and σ = `width` cells at the origin."""
    cells = np.arange(period) - period // 2
    bell = np.exp(-0.5 * (cells / width) ** 2)
    vertical, horizontal = (np.cos(np.outer(axis, cells)) @ bell for axis in frequencies(period))
    return np.outer(vertical, horizontal).ravel().astype(np.float32)


class GridTransform:
    """Between spectra and the values at positions `rows` x `columns` of a map that repeats after `period`."""

    def __init__(self, period: int, rows: NDArray, columns: NDArray, taper: NDArray | float = 1.0) -> None:
        """`forward` multiplies the map by `taper` along each axis."""
        vertical, horizontal = frequencies(period)
        down, across = np.exp(-1j * np.outer(vertical, rows)), np.exp(-1j * np.outer(horizontal, columns))
        mirrored = np.where(vertical > 0, 2, 1)[:, None] / period**2
        self._count = len(vertical)
        self._down, self._up = _split(down * taper), _split(down * mirrored).T.copy()
        self._across, self._back = _split_both(across * taper), _split_both(across).T.copy()

    def forward(self, values: NDArray[np.float32]) -> Spectrum:
        """The spectrum of a rows x columns x C map that is zero at all other positions."""
        channels = values.shape[2]
        halfway = self._down @ values.reshape(len(values), -1)
        return (self._across @ halfway.reshape(self._count, -1, channels)).reshape(-1, 2, channels)

    def inverse(self, spectrum: Spectrum) -> NDArray[np.float32]:
        """The rows x columns x C values of a spectrum."""
        channels = spectrum.shape[2]
        if channels == 1:
            halfway = spectrum.reshape(self._count, -1) @ self._back.T
        else:
            halfway = self._back @ spectrum.reshape(self._count, -1, channels)
        return (self._up @ halfway.reshape(2 * self._count, -1)).reshape(len(self._up), -1, channels)


def recentre(spectrum: Spectrum, period: int, offset: NDArray) -> None:
    """Shift a map in place so that the point at `offset` (x, y) comes to the origin."""
    vertical, horizontal = frequencies(period)
    phases = np.outer(np.exp(1j * vertical * offset[1]), np.exp(1j * horizontal * offset[0]))
    _turn(spectrum, phases.astype(np.complex64).ravel())


def correlate(weights: Spectrum, sample: Spectrum) -> Spectrum:
    """The F x 2 x 1 spectrum of the response r(d) = Σ w(p) · x(p + d)."""
    response = np.empty((len(sample), 2, 1), np.float32)
    _correlate(weights, sample, response)
    return response


@kernel
def _correlate(weights: NDArray, sample: NDArray, response: NDArray) -> None:
    for f in range(len(sample)):
        real = imaginary = np.float32(0)
        for c in range(sample.shape[2]):
            real += weights[f, 0, c] * sample[f, 0, c] + weights[f, 1, c] * sample[f, 1, c]
            imaginary += weights[f, 0, c] * sample[f, 1, c] - weights[f, 1, c] * sample[f, 0, c]
        response[f, 0, 0], response[f, 1, 0] = real, imaginary


@kernel
def _turn(spectrum: NDArray, phases: NDArray) -> None:
    for f in range(len(spectrum)):
        cosine, sine = phases[f].real, phases[f].imag
        for c in range(spectrum.shape[2]):
            real, imaginary = spectrum[f, 0, c], spectrum[f, 1, c]
            spectrum[f, 0, c] = cosine * real - sine * imaginary
            spectrum[f, 1, c] = cosine * imaginary + sine * real


def _split(matrix: NDArray) -> NDArray[np.float32]:
    """The real form of a complex matrix that takes real vectors: each row becomes two."""
    return np.stack([matrix.real, matrix.imag], axis=1).reshape(2 * len(matrix), -1).astype(np.float32)


def _split_both(matrix: NDArray) -> NDArray[np.float32]:
    """The same for complex vectors, given as all real parts and then all imaginary parts."""
    return _split(np.hstack([matrix, 1j * matrix]))
