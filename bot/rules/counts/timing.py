"""How long things take: reactions, and an action's time."""

from math import ceil, floor

from bot.rules.counts import maneuvers, skills
from bot.rules.counts.action import Action
from bot.rules.counts.chance import Result, critical_multiplier, explain
from bot.rules.counts.state import CountsFighter, CountsScene
from bot.rules.events import Roll
from bot.rules.settings import Rules
from bot.text import counted


def scaled(rules: Rules, fighter: CountsFighter, base: int, speed: int) -> int:
    speed += skills.number(rules, fighter.sheet, "act") + skills.from_effects(fighter, "spd")
    scale = rules.number("time-scale")
    divisor = max(scale + max(speed, rules.number("speed-floor")), 1)
    return max((2 * base * scale + divisor) // (2 * divisor), 1)


def action_time(action: Action, quickstrike: int = 0) -> int:
    if action.order.kind == "trance":
        return maneuvers.TRANCE_COUNTS
    return scaled(action.rules, action.fighter, action.base_time, action.speed + quickstrike)


def feint_time(action: Action) -> int:
    speed = skills.speed_points(action.rules, action.support("feint"))
    return scaled(action.rules, action.fighter, ceil(action.weapon.wsd / 2), speed)


def quickstrike_speed(action: Action, result: Result) -> int:
    ranks = action.support("quickstrike")
    if result.fumble:
        return ranks // result.fumble
    return floor(ranks * critical_multiplier(action.rules, result.level))


def reaction(action: Action, face: int, *, preset: bool = False) -> int:
    """Without any delay owed. A feint is declared by its own skill, and its real attack by the weapon's."""
    rules = action.rules
    ranks = action.support("feint") if action.uses("feint") and not preset else action.rank
    counts = max(face - skills.boosted(rules, action.fighter, "init") - skills.speed_points(rules, ranks), 1)
    return max(ceil(counts * rules.fraction("preset-share")), 1) if preset else counts


def delay_left(fighter: CountsFighter, count: int) -> int:
    return fighter.owed + max(fighter.late_until - count, 0)


def serve_delay(scene: CountsScene, fighter: CountsFighter) -> int:
    """Start on all the delay that is still owed, and say how long it is."""
    counts = delay_left(scene.fresh(fighter), scene.fight.count)
    scene.change(fighter, owed=0, late_until=scene.fight.count + counts if counts else 0)
    return counts


def roll_reaction(scene: CountsScene, action: Action, *, preset: bool = False) -> int:
    """The counts until the fighter reacts, with the delay that it owed and has now paid."""
    fighter = scene.fresh(action.fighter)
    sides = scene.rules.number("reaction-die")
    face = scene.dice.draw(sides)
    owed = serve_delay(scene, fighter)
    counts = reaction(action, face, preset=preset) + owed
    scene.events.append(Roll("reaction", fighter.name, counts, count=scene.fight.count))
    late = f", {owed} of them owed" if owed else ""
    how = f"d{sides} shows {face}, less INIT and speed points{', pre-set' * preset}"
    explain(scene, intent(fighter, f"{fighter} reacts† in {counted(counts, 'count')}{late}: {how}."))
    return counts


def intent(fighter: CountsFighter, text: str, instead: str = "") -> str:
    """What an NPC means to do is the GM's until its action starts."""
    return fighter.private(text, instead) if fighter.npc else text
