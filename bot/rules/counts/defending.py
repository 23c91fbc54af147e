"""Who may block or parry which blow, and taking up a defence."""

from msgspec.structs import replace

from bot.rules.counts import skills, timing
from bot.rules.counts.action import Action
from bot.rules.counts.chance import explain
from bot.rules.counts.state import BLOWS, DEFENCES, CountsFighter, CountsScene, Order, Plan, Routine
from bot.rules.counts.words import UNARMED
from bot.rules.settings import Rules

CHOICES = ("block", "forearm", "parry")


def standing_defence(fighter: CountsFighter) -> str:
    return fighter.sheet.defend or ("ask" if fighter.owner else "none")


def defence_order(rules: Rules, fighter: CountsFighter, choice: str, weapon: str = "") -> Order:
    if choice == "forearm":
        return Order("block", weapon=UNARMED)
    return Order(choice, weapon=skills.weapon_of(rules, fighter, weapon).name)


def lands_on(attacker: CountsFighter | None, target: CountsFighter) -> int | None:
    """The count on which a blow that is under way reaches the target. An unseen one allows no defence."""
    plan = attacker.plan if attacker and not attacker.hidden else None
    if plan and plan.stage == "act" and any(o.kind in BLOWS and o.target == target.id for o in plan.orders):
        return plan.due
    return None


def fits(rules: Rules, fighter: CountsFighter, order: Order, counts: int) -> bool:
    return not rules.on("defence-needs-time") or timing.action_time(Action(rules, fighter, order)) <= counts


def in_time(scene: CountsScene, fighter: CountsFighter, order: Order, attacker: CountsFighter) -> bool:
    due = lands_on(attacker, fighter)
    return due is not None and fits(scene.rules, fighter, order, due - scene.fight.count)


def choices(scene: CountsScene, fighter: CountsFighter, attacker: CountsFighter) -> list[str]:
    """The defences that would be ready. With empty hands a block is the forearm's."""
    return [
        choice
        for choice in CHOICES
        if (choice != "block" or skills.in_hand(fighter))
        and in_time(scene, fighter, defence_order(scene.rules, fighter, choice), attacker)
    ]


def incoming(scene: CountsScene, fighter: CountsFighter) -> list[CountsFighter]:
    """Those whose blows are under way against the fighter, the soonest first."""
    attackers = [each for each in scene.fighters if lands_on(each, fighter) is not None]
    return sorted(attackers, key=lambda each: lands_on(each, fighter) or 0)


def defend(scene: CountsScene, fighter: CountsFighter, order: Order, attacker: CountsFighter) -> None:
    """It drops the pending action, unless that is this very defence as a step of a sequence."""
    due, pending = lands_on(attacker, fighter) or scene.fight.count, fighter.plan
    if pending and pending.orders[0] is order:
        plan = replace(pending, stage="defend", due=due, against=attacker.id)
    else:
        plan = Plan(Routine((order,)), "defend", due, against=attacker.id)
    scene.change(fighter, plan=plan, threats=())
    scene.paragraph(fighter)
    surface = "a forearm" if order.weapon == UNARMED else f"the {order.weapon}"
    scene.say(f"{fighter} will {order.kind} {attacker}'s blow with {surface} on count {due}.")
    takes = timing.action_time(Action(scene.rules, fighter, order))
    explain(scene, scene.guarded(fighter, f"The {order.kind} takes {takes}†, and drops what was pending†."))


def threaten(scene: CountsScene, fighter: CountsFighter, attacker: CountsFighter) -> None:
    """A blow has started: follow the target's standing order, or ask."""
    if not skills.can_act(scene.rules, fighter) or lands_on(attacker, fighter) is None:
        return
    plan, standing = fighter.plan, standing_defence(fighter)
    if plan and plan.stage == "act" and plan.orders[0].kind in DEFENCES:
        if in_time(scene, fighter, plan.orders[0], attacker):
            defend(scene, fighter, plan.orders[0], attacker)
    elif standing == "ask":
        if choices(scene, fighter, attacker) and attacker.id not in fighter.threats:
            scene.change(fighter, threats=(*fighter.threats, attacker.id))
    elif standing != "none" and not (plan and plan.stage == "defend"):
        order = defence_order(scene.rules, fighter, standing)
        if in_time(scene, fighter, order, attacker):
            defend(scene, fighter, order, attacker)
