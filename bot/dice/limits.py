"""What a roll may ask for, and the error for one that asks for more."""

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_TOTAL = 10**15


class DiceError(ValueError):
    """A roll that cannot be made or worked out. The message is for the user."""


def too_many_dice(limit: int) -> DiceError:
    left = "" if limit >= MAX_DICE else f", and this one has {max(limit, 0):,} left"
    return DiceError(f"That is too many dice. A message may draw {MAX_DICE:,}, explosions included{left}.")
