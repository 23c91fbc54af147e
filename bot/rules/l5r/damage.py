"""A damage roll and the Reduction that comes off it."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.dice import Pool
from bot.rules.l5r.rolls import dice_line, explain, keeps_secrets, throw
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.tally import Tally
from bot.rules.l5r.void import spend_point
from bot.text import bold


@dataclass
class Damage:
    dice: Tally
    reduction: Tally = field(default_factory=Tally)
    explode: int | None = 10
    light: bool = False
    spends_void: bool = False
    spends_center: bool = False

    @property
    def pool(self) -> Pool | None:
        """What is rolled; None is a Light Attack's single point."""
        pool = self.dice.pool
        settled = pool.settled()
        if not self.light:
            return settled
        if settled.kept > 1:
            # One die is kept however many are rolled, so the Ten Dice Rule gives none back.
            return Pool(settled.rolled, 1, pool.bonus)
        return Pool(pool.rolled - 3, 1, pool.bonus).settled() if pool.rolled > 3 else None

    @property
    def reduced_by(self) -> int:
        return max(0, self.reduction.number)


def roll_damage(scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, damage: Damage) -> int:
    """The Wounds that get through. They are not yet on the target."""
    if damage.spends_void:
        spend_point(scene, attacker)
    if damage.spends_center:
        scene.change(attacker, turn=replace(scene.fresh(attacker).turn, center=False))
    total = 1
    if damage.pool is None:
        scene.say("Damage: 1 point, for a Light Attack with no dice left")
    else:
        roll = throw(scene, "damage", attacker, damage.pool, explode=damage.explode)
        total = max(0, roll.total)
        shown = target is not None and damage.reduced_by and not keeps_secrets(scene, target)
        scene.say(dice_line("Damage", roll) + (f" − {damage.reduced_by} Reduction" if shown else ""))
        explain(scene, attacker, "Damage", damage.dice, roll.pool)
    wounds = max(0, total - damage.reduced_by)
    if target is not None:
        scene.why(
            scene.guarded(
                target,
                f"{bold('Reduction')} {damage.reduction} → {damage.reduced_by}",
                "Reduction comes off the damage.",
            )
        )
        if wounds and not attacker.hidden and all(part.source != "open" for part in damage.reduction.parts):
            scene.change(target, seen=replace(scene.fresh(target).seen, reduction=damage.reduced_by))
    return wounds
