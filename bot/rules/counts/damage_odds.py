"""The wounds of one hit, for every total of its dice at once. Importing it loads NumPy."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.dice.exact import expression_odds
from bot.refusal import Refusal
from bot.rules.counts.action import Scaling
from bot.rules.settings import Rules
from grammar import parse_dice

# A forearm block weighs every total of the blow against every total of the punch.
MAX_PAIRS = 5000


@dataclass(frozen=True)
class Spread:
    """Amounts, which may repeat, and the chance of each."""

    amounts: NDArray[np.int64]
    shares: NDArray[np.float64]

    @cached_property
    def mean(self) -> float:
        return float((self.amounts * self.shares).sum())

    def scaled(self, scaling: Scaling) -> "Spread":
        """Dice totals to damage, as `Action.damage` does for one."""
        raised = np.maximum(self.amounts + scaling.flat, 0) * scaling.numerator + scaling.rounding
        return Spread(raised // scaling.denominator + scaling.ki, self.shares)

    def halved(self) -> "Spread":
        return Spread(self.amounts // 2, self.shares)

    def soaked(self, soak: int) -> "Spread":
        return Spread(np.maximum(self.amounts - soak, 0), self.shares)

    def blocked(self, rules: Rules, resisted: "Spread") -> "Spread":
        """What reaches the blocking surface, as `through_block` gives for one pair."""
        if len(self.amounts) * len(resisted.amounts) > MAX_PAIRS:
            raise Refusal("Those damage dice against that forearm block have too many outcomes to work out.")
        damage = self.amounts[:, None]
        excess = np.maximum(damage - resisted.amounts, 0)
        passed = damage * (excess > 0) if rules.word("block-damage") == "whole" else excess
        return Spread(passed.ravel() // 2, np.outer(self.shares, resisted.shares).ravel())


# The ways in which one blow can wound, each with its chance. What is left over does nothing.
Mixture = list[tuple[float, Spread]]


def totals(dice: str) -> Spread:
    odds = expression_odds(parse_dice(dice))
    shares = np.asarray(odds.chances, dtype=np.float64)
    possible = np.flatnonzero(shares > 0)
    return Spread(possible.astype(np.int64) + odds.lowest, shares[possible])


def reaches(blows: Iterable[Mixture], wounds: int) -> float:
    """The chance that the blows together do at least this many wounds."""
    if wounds <= 0:
        return 1.0
    short = np.ones(1)
    for mixture in blows:
        most = max((int(spread.amounts.max()) for _, spread in mixture), default=0)
        chances = np.zeros(min(most, wounds) + 1)
        for share, spread in mixture:
            np.add.at(chances, np.minimum(spread.amounts, wounds), share * spread.shares)
        chances[0] = 1 - chances[1:].sum()
        short = np.convolve(short, chances)[:wounds]
    return min(max(1 - float(short.sum()), 0.0), 1.0)
