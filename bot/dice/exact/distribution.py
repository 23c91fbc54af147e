"""The chance of every total, and the questions that a table asks of it."""

from __future__ import annotations

from copy import copy
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Chances: TypeAlias = NDArray[np.float64]

CONTEST_ROUNDS = 10


class Distribution:
    """`chances[i]` is the chance of the total `lowest + i`. Read-only, so caches and threads share it."""

    __slots__ = ("_excess", "_tail", "chances", "lowest")

    def __init__(self, lowest: int, chances: Chances) -> None:
        chances.setflags(write=False)
        self.lowest = lowest
        self.chances = chances
        from_top = chances[::-1].cumsum()
        self._tail = from_top[::-1]
        self._excess = from_top.cumsum()[::-1]

    def __repr__(self) -> str:
        return f"<Distribution from {self.lowest}, mean {self.mean:.2f}>"

    @property
    def mean(self) -> float:
        return self.lowest + self.mean_over(self.lowest)

    def at_least(self, total: int) -> float:
        at = total - self.lowest
        if at <= 0:
            return 1.0
        return min(self._tail.item(at), 1.0) if at < len(self._tail) else 0.0

    def at_most(self, total: int) -> float:
        return 1.0 - self.at_least(total + 1)

    def mean_over(self, total: int) -> float:
        """The mean of max(0, X − total): damage after Reduction, for instance."""
        at = total - self.lowest + 1
        if at < 1:
            return 1 - at + self.mean_over(self.lowest)
        return self._excess.item(at) if at < len(self._excess) else 0.0

    def shifted(self, bonus: int) -> Distribution:
        if not bonus:
            return self
        moved = copy(self)
        moved.lowest += bonus
        return moved


def contest_odds(first: Distribution, second: Distribution) -> float:
    """The chance that `first` wins. A tie is rerolled, and after ten ties `second` wins."""
    low = max(first.lowest, second.lowest)
    high = min(first.lowest + len(first.chances), second.lowest + len(second.chances))
    win, tie = second.at_most(low - 1), 0.0
    if low < high:
        theirs = second.chances[low - second.lowest : high - second.lowest]
        ours = first.chances[low - first.lowest :]
        beyond = first.at_least(low) - ours[: high - low].cumsum()
        win += float(theirs @ beyond)
        tie = float(theirs @ ours[: high - low])
    return min(max(win * sum(tie**ties for ties in range(CONTEST_ROUNDS)), 0.0), 1.0)
