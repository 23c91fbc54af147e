"""An attack as it was asked for, before any rule has looked at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.dice import Pool
from bot.rules.l5r.rolls import NO_BOOSTS, Boosts


@dataclass(frozen=True)
class Order:
    # The total called; None is the least that the maneuvers need.
    raises: int | None = None
    # Each maneuver, with all the Raises on it if that was said.
    maneuvers: Mapping[str, int | None] = field(default_factory=dict)
    called: str = ""
    weapon: str = ""
    arrow: str = ""
    off_hand: bool = False
    thrown: bool = False
    charge: bool = False
    free: int = 0
    boosts: Boosts = NO_BOOSTS
    void_damage: bool = False
    # Typed numbers that replace the sheet's and the target's.
    pool: Pool | None = None
    tn: int | None = None
    damage: Pool | None = None
    bypass: int = 0
    # A Called Shot in Fire is permitted, this once.
    allowed: bool = False
    # The attacker has no sheet, so nothing is known of its Void, Strength or weapon.
    sheetless: bool = False
    # A duel's strike: Iaijutsu/Reflexes, outside the action budget, with Free Raises from the Focus.
    duel: int | None = None

    @property
    def names(self) -> list[str]:
        """Its maneuvers, a Called Shot among them."""
        return [*self.maneuvers, "called"] if self.called else list(self.maneuvers)

    @property
    def key(self) -> str:
        """What makes two attacks the same one, for a commitment in Earth."""
        maneuvers = ",".join(f"{name}={raises}" for name, raises in sorted(self.maneuvers.items()))
        manner = f"{self.weapon}/{self.arrow}/{self.thrown:d}{self.off_hand:d}"
        return f"{self.raises or 0}/{maneuvers}/{self.called}/{manner}"
