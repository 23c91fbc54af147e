"""The uses of a Void Point that go with no roll. None is an action, and none needs the fighter's turn."""

from bot.refusal import Refusal
from bot.rules.l5r.health import standing
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.void import SOFTENED, hit_moment, require_point, spend_point
from bot.rules.l5r.wounds import change_wounds


def _spend(scene: L5RScene, fighter: L5RFighter) -> None:
    if not standing(scene.rules, fighter):
        scene.forbid(f"{fighter} has fallen.")
    require_point(scene, fighter)
    spend_point(scene, fighter)


def soften(scene: L5RScene, fighter: L5RFighter) -> None:
    """The point counts for the round of the hit, even if the turn has passed into the next."""
    if fighter.hit is None:
        raise Refusal(f"A Void Point softens a hit only until {fighter} next acts or is hit again.")
    require_point(scene, fighter, fighter.hit.round)
    spend_point(scene, fighter, fighter.hit.round)
    spared = min(SOFTENED, fighter.hit.wounds)
    scene.change(fighter, hit=None)
    scene.close_moment(hit_moment(fighter))
    scene.headline(
        f"{fighter} spends a Void Point: {spared} fewer Wounds{change_wounds(scene, fighter, -spared)}"
    )


def raise_armor(scene: L5RScene, fighter: L5RFighter) -> None:
    _spend(scene, fighter)
    scene.change(fighter, void_armor=scene.fight.this_round)
    scene.headline(f"{fighter} spends a Void Point: +10 Armor TN this round")


def raise_initiative(scene: L5RScene, fighter: L5RFighter) -> None:
    if fighter.void_initiative:
        raise Refusal(f"{fighter} already has a Void Point's +10 Initiative for this skirmish.")
    _spend(scene, fighter)
    scene.change(fighter, void_initiative=True)
    scene.headline(f"{fighter} spends a Void Point: +10 Initiative for the skirmish")


def swap_initiative(scene: L5RScene, fighter: L5RFighter, ally: L5RFighter) -> None:
    if ally.id == fighter.id or ally.side != fighter.side:
        scene.forbid("Initiative is swapped with an ally.")
    _spend(scene, fighter)
    scene.change(fighter, initiative=ally.initiative, tiebreak=ally.tiebreak)
    scene.change(ally, initiative=fighter.initiative, tiebreak=fighter.tiebreak)
    scene.headline(f"{fighter} spends a Void Point and swaps Initiative with {ally}")
