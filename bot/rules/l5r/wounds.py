"""Taking and healing Wounds, with the buttons that a hit brings."""

from bot.offers import Offer
from bot.rules.l5r.health import health
from bot.rules.l5r.state import Hit, L5RFighter, L5RScene
from bot.rules.l5r.void import SOFTENED, can_spend, hit_moment

MAX_WOUNDS = 999_999


def change_wounds(scene: L5RScene, fighter: L5RFighter, amount: int) -> str:
    """Add Wounds, or heal them if negative. Gives `, now Hurt` if the rank changed."""
    before = scene.fresh(fighter)
    after = scene.change_sheet(before, wounds=min(MAX_WOUNDS, max(0, before.wounds + amount)))
    old, new = health(scene.rules, before).rank, health(scene.rules, after).rank
    scene.why(scene.guarded(after, f"{after} has {after.wounds} Wounds and is {new.title()}."))
    if new != "dying":
        scene.close_moment(f"dying:{after.id}")
    return f", now {new.title()}" if new != old else ""


def take_hit(scene: L5RScene, fighter: L5RFighter, wounds: int) -> str:
    """Wounds from one blow, which a Void Point may yet soften."""
    rank = change_wounds(scene, fighter, wounds)
    fighter = scene.change(fighter, hit=Hit(wounds, scene.fight.this_round) if wounds else None)
    scene.close_moment(hit_moment(fighter))
    # A template that never mentions Void would put this button under every blow.
    if (
        wounds
        and can_spend(fighter, scene.fight.this_round)
        and (not fighter.npc or "void" in fighter.sheet.rings)
    ):
        scene.open_moment(hit_moment(fighter))
        label = f"Void Point: −{min(SOFTENED, wounds)} Wounds ({fighter})"
        line = f"void wounds as:{fighter.ref}"
        scene.offer(
            Offer(label, line, "fighter", fighter=fighter.id, moment=hit_moment(fighter), style="main")
        )
    if wounds and health(scene.rules, fighter).rank == "dying":
        scene.open_moment(moment := f"dying:{fighter.id}")
        line = f"verdict dead target:{fighter.ref}"
        scene.offer(Offer(f"GM: {fighter} is dead", line, "gm", moment=moment, closes=True, style="danger"))
    return rank
