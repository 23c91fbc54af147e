"""Sums of dice as products of their Fourier transforms."""

import numpy as np
from numpy.typing import NDArray

from bot.dice.exact.distribution import Chances

# Endless explosions are followed until what is left has less than this chance.
NEGLIGIBLE = 1e-15

_ROUNDING_NOISE = 5e-17
_DIRECT_PRODUCTS = 200_000


def fast_length(width: int) -> int:
    """The next length that is 4, 5, 6 or 8 times a power of two, which transforms quickly."""
    unit = 1 << max(width.bit_length() - 3, 0)
    units = -(-width // unit)
    return unit * (8 if units == 7 else units)


def chances_from(spectrum: NDArray[np.complex128], length: int, width: int) -> Chances:
    """Transform back, and clear the rounding noise so that no chance is negative."""
    chances = np.fft.irfft(spectrum, length)[:width]
    chances[chances < _ROUNDING_NOISE] = 0.0
    return chances


def convolve(first: Chances, second: Chances) -> Chances:
    """The chances of the sum of two independent totals."""
    if len(first) * len(second) <= _DIRECT_PRODUCTS or min(len(first), len(second)) == 1:
        return np.convolve(first, second)
    width = len(first) + len(second) - 1
    length = fast_length(width)
    return chances_from(np.fft.rfft(first, length) * np.fft.rfft(second, length), length, width)
