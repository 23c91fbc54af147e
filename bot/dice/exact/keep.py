"""The sum of the best few of several like dice.

Condition on the lowest kept die, the threshold. If `above` of the kept dice beat it, the sum is the
threshold times the number kept, plus the margins of those dice, which are independent of one another.
So each threshold gives a polynomial in the transform of one margin, and all are evaluated together.
"""

from math import comb, exp, lgamma, log

import numpy as np
from numpy.typing import NDArray

from bot.dice.exact.distribution import Chances
from bot.dice.exact.spectra import NEGLIGIBLE, chances_from, fast_length

_TINY = 1e-300
_BLOCK = 1 << 16
_TILTS = np.array([2.0, 8.0, 16.0, 24.0, 28.0, 32.0])


def likely_width(die: Chances, count: int, kept: int) -> int:
    """How many sums hold all but a negligible chance, by Chernoff's bound over every choice of dice."""
    rates = _TILTS / len(die)
    growth = np.log(np.exp(rates[:, None] * np.arange(len(die))) @ die)
    bound = (kept * growth + log(comb(count, kept)) - log(NEGLIGIBLE * 100)) / rates
    return min(int(bound.min()), kept * (len(die) - 1)) + 1


def likely_thresholds(die: Chances, count: int, kept: int) -> int:
    """How many faces, from the lowest up, have more than a negligible chance to be the lowest kept."""
    rarest = exp((log(NEGLIGIBLE) - log(comb(count, kept))) / kept)
    return int(np.count_nonzero(die[::-1].cumsum() > rarest))


def sum_of_all(die: Chances, count: int, width: int) -> Chances:
    length = fast_length(width)
    return chances_from(np.fft.rfft(die, length) ** count, length, width)


def best_one(die: Chances, count: int) -> Chances:
    reach: Chances = np.minimum(die.cumsum(), 1.0) ** count
    reach[1:] -= reach[:-1].copy()
    return reach


def best_few(die: Chances, count: int, kept: int, width: int, thresholds: int) -> Chances:
    """The chances of the sum of the `kept` highest of `count` dice, whose faces count from 0."""
    length = fast_length(width)
    padded = np.zeros(len(die) + length)
    padded[: len(die)] = die
    shares = np.empty((3, thresholds))
    shares[0] = padded[len(die) : 0 : -1].cumsum()[::-1][:thresholds]
    shares[1] = die[:thresholds]
    shares[2] = shares[1].cumsum() - shares[1]
    np.maximum(shares, _TINY, out=shares)
    weights = _weights(shares, count, kept)
    frequencies = np.arange(length // 2 + 1)
    turns = np.exp(np.arange(length) * (-2j * np.pi / length))
    # Row t is the die's chances from face t up, without copying them.
    windows: Chances = np.ndarray((thresholds, length), float, padded, 0, padded.strides * 2)
    spectrum = np.zeros(len(frequencies), complex)
    rows = max(_BLOCK // length, 1)
    for start in range(0, thresholds, rows):
        block = slice(start, start + rows)
        margins = windows[block] * (1 / shares[0, block, None])
        margins[:, 0] = 0.0
        terms = _polynomial(weights[:, block, None], np.fft.rfft(margins))
        shifts = kept * np.arange(start, start + len(terms))
        terms *= turns.take(shifts[:, None] * frequencies % length)
        spectrum += terms.sum(axis=0)
    return chances_from(spectrum, length, width)


def _weights(shares: Chances, count: int, kept: int) -> Chances:
    """By `above` and threshold, the chance of that case. `shares` is one die's chance above, at and below."""
    cases = [
        (above, count - above - below, below) for above in range(kept) for below in range(count - kept + 1)
    ]
    splits = np.array(cases)
    log_factorials = np.array([lgamma(number + 1) for number in range(count + 1)])
    ways = log_factorials[count] - log_factorials[splits].sum(axis=1, keepdims=True)
    chances: Chances = np.exp(np.maximum(splits @ np.log(shares) + ways, -200.0))
    weights: Chances = chances.reshape(kept, count - kept + 1, -1).sum(axis=1)
    return weights


def _polynomial(weights: Chances, margin: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Horner's rule, in place."""
    terms: NDArray[np.complex128] = margin * weights[-1]
    for weight in weights[-2:0:-1]:
        terms += weight
        terms *= margin
    terms += weights[0]
    return terms
