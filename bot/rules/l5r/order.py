"""Initiative and the order of turns."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.l5r.rolls import dice_line, explain, throw
from bot.rules.l5r.state import L5RFight, L5RFighter, L5RScene, Place
from bot.rules.l5r.tally import Tally


def score(fight: L5RFight, fighter: L5RFighter) -> int:
    sheet, round = fighter.sheet, fight.this_round
    reach = round == 1 and sheet.skill("polearms") >= 3 and sheet.gear(sheet.main_weapon).skill == "polearms"
    effects = sum(value.bonus for _, value in fighter.modifiers("initiative"))
    return (
        fighter.initiative
        + 10 * fighter.void_initiative
        + 10 * (fighter.center_round == round)
        + 5 * reach
        + effects
    )


def place(fight: L5RFight, fighter: L5RFighter) -> Place:
    """Sorts first to last: by score, then Reflexes, then who joined first."""
    reflexes, joined = fighter.tiebreak or (-fighter.sheet.trait("reflexes"), fighter.id)
    return fighter.turn.place or (-score(fight, fighter), reflexes, joined)


def turn_order(fight: L5RFight) -> list[L5RFighter]:
    return sorted(fight.fighters.values(), key=lambda fighter: place(fight, fighter))


def beside(fight: L5RFight, other: L5RFighter, *, after: bool) -> Place:
    """A free place just after or before another fighter's."""
    here, step = place(fight, other), 1 if after else -1
    places = (place(fight, each) for each in fight.fighters.values())
    gaps = [gap for each in places if each[:2] == here[:2] and (gap := step * (each[2] - here[2])) > 0]
    return (here[0], here[1], here[2] + step * min([1, *gaps]) / 2)


def roll_initiative(scene: L5RScene, fighter: L5RFighter, *, tell: bool) -> L5RFighter:
    pool = fighter.sheet.initiative_pool
    roll = throw(scene, "initiative", fighter, pool)
    (scene.say if tell else scene.why)(dice_line("Initiative" if tell else f"{fighter}: Initiative", roll))
    if tell and fighter.sheet.initiative is None:
        explain(
            scene, fighter, "Initiative", Tally().add("Insight Rank and Reflexes =", pool, "base"), roll.pool
        )
    return scene.change(fighter, initiative=roll.total)


def reorder(scene: L5RScene, fighter: L5RFighter, other: L5RFighter, *, after: bool) -> None:
    """Move a fighter for the rest of the skirmish."""
    if other.id == fighter.id:
        raise Refusal("Name another fighter to go before or after.")
    undelayed = replace(other, turn=replace(other.turn, place=None))
    new = beside(scene.fight, undelayed, after=after)
    bonuses = score(scene.fight, fighter) - fighter.initiative
    scene.change(
        fighter, initiative=int(-new[0]) - bonuses, tiebreak=new[1:], turn=replace(fighter.turn, place=None)
    )
    scene.headline(
        f"{fighter} now goes {'after' if after else 'before'} {other}", f"{fighter} moves in the order"
    )
