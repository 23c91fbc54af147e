"""Pool odds checked against icepool. `python -m tests.dice.oracle` checks every pool in every mode."""

import sys
from itertools import product

import icepool

from bot.dice import Pool
from bot.dice.exact import pool_odds

TOLERANCE = 1e-9
# Deep enough that what icepool leaves out is far below the tolerance, even in a mean.
DEPTHS = {10: 13, 9: 19}


def icepool_die(explode, emphasis):
    first = icepool.d10.reroll([1], depth=1) if emphasis else icepool.d10
    if explode is None:
        return first
    further = icepool.d10.explode(range(explode, 11), depth=DEPTHS[explode] - 1)
    return first.map(lambda face: face + further if face >= explode else face)


def largest_error(rolled, kept, explode, emphasis):
    """The worst difference in the mean or in the chance to meet any target."""
    theirs = icepool_die(explode, emphasis).pool(rolled).highest(kept).sum()
    ours = pool_odds(Pool(rolled, kept), explode, emphasis)
    errors = [abs(ours.mean - float(theirs.mean()))]
    left = theirs.denominator()
    for total in range(theirs.max_outcome() + 2):
        errors.append(abs(ours.at_least(total) - left / theirs.denominator()))
        left -= theirs.quantity(total)
    return max(errors)


def main():
    pools = [(rolled, kept) for rolled in range(1, 11) for kept in range(1, rolled + 1)]
    worst = 0.0
    for explode, emphasis in product((None, 10, 9), (False, True)):
        error = max(largest_error(rolled, kept, explode, emphasis) for rolled, kept in pools)
        print(f"explode {explode}, emphasis {emphasis}: {len(pools)} pools within {error:.1e}", flush=True)
        worst = max(worst, error)
    return 0 if worst < TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
