"""What may be declared. Each check names its rule, and the GM may overrule it."""

from bot.refusal import Fix, Refusal
from bot.rules.counts import skills
from bot.rules.counts.action import Action
from bot.rules.counts.maneuvers import MANEUVERS
from bot.rules.counts.state import BLOWS, DEFENCES, CountsFighter, CountsScene, Order, Routine
from bot.rules.counts.words import UNARMED
from bot.text import code, counted, listed


def setup_limit(fighter: CountsFighter) -> int:
    return 10 + fighter.sheet.numbers.get("kif", 0) // 2


def instant_limit(action: Action) -> int:
    return action.support("instant-attack") + action.fighter.sheet.numbers.get("drive", 0) // 3


def check_routine(scene: CountsScene, fighter: CountsFighter, routine: Routine) -> None:
    if not skills.can_act(scene.rules, fighter):
        state = "out of the fight" if skills.is_down(scene.rules, fighter) else "stunned"
        raise Refusal(
            f"{fighter} is {state} and cannot act.", hint="The GM can heal it or remove the effect."
        )
    actions = [Action(scene.rules, fighter, order) for order in routine.orders]
    if routine.together:
        _check_florentine(*routine.orders)
    elif len(actions) > 1 or routine.loop:
        limit = instant_limit(next((each for each in actions if each.order.kind in BLOWS), actions[0]))
        if len(actions) > limit:
            allowed = scene.guarded(fighter, counted(limit, "action"), "fewer actions")
            scene.forbid(
                f"Instant Attack allows RANK + DRIVE/3 actions, the opening one included: "
                f"{fighter} may declare {allowed}, not {len(actions)}."
            )
    for action in actions:
        check_order(scene, action)
    check_men(scene, fighter, sum(action.men for action in actions))


def _check_florentine(first: Order, second: Order) -> None:
    if first.kind in DEFENCES or second.kind in DEFENCES:
        raise Refusal("A block or parry answers a blow, so it cannot be half of a Florentine.")
    if second.ki or second.ki_damage or second.setup or "feint" in second.maneuvers:
        raise Refusal(f"In a Florentine, Ki, Set-up and a feint go on the {code('first')} action.")


def check_men(scene: CountsScene, fighter: CountsFighter, men: int) -> None:
    if men > (left := skills.men_left(fighter.sheet)):
        has = scene.guarded(fighter, left, "less")
        scene.forbid(f"That Ki Focus takes {men} MEN, and {fighter} has {has}.")


def check_order(scene: CountsScene, action: Action) -> None:
    fighter, order = action.fighter, action.order
    if obstacle := hindrance(scene, fighter, order):
        undrawn = order.weapon not in (UNARMED, "", *skills.in_hand(fighter)) and order.kind in BLOWS
        verb = "pickup" if order.weapon in fighter.dropped else "draw"
        ready = Fix(f"Ready the {order.weapon}", line=f"{verb} {order.weapon} as:{fighter.ref}")
        scene.forbid(obstacle, fixes=[ready] if undrawn else [])
    check_preparation(scene, action)
    committed = [option.title for option in action.options if option.committed]
    if len(committed) > 1:
        free = [name for name in order.maneuvers if not MANEUVERS[name].committed]
        fixes = [
            Fix(f"{MANEUVERS[name].title} only", {"maneuver": ",".join([name, *free])})
            for name in order.maneuvers
            if name not in free
        ]
        scene.forbid(f"An attack takes only one of {listed(committed)}.", fixes=fixes)
    if action.uses("desperate") and action.rank and not action.weapon.improvised:
        scene.forbid(
            f"Desperate Offense is for improvised or unfamiliar weapons, and {fighter} "
            f"is trained in {action.weapon.name}."
        )
    if action.uses("great-blow") and not action.weapon.type:
        hint = f"Give the sheet one, as in {code('type:slice')}."
        scene.forbid(f"A Great Blow goes by damage type, and the {action.weapon.name} has none.", hint=hint)


def check_preparation(scene: CountsScene, action: Action) -> None:
    fighter, order = action.fighter, action.order
    if (order.ki or order.ki_damage) and not skills.rank(fighter.sheet, "ki-focus"):
        without = Fix("Without Ki", {"ki": None, "ki-damage": None})
        raise Refusal(f"Ki Focus needs a rank in it, and {fighter} has none.", fixes=[without])
    if order.ki_damage and not action.does_damage:
        raise Refusal("That action does no damage for Ki to add to.", word="ki-damage")
    if order.setup > (limit := setup_limit(fighter)):
        most = scene.guarded(fighter, limit, "fewer")
        fixes = [] if fighter.npc else [Fix(f"Set up for {limit}", {"setup": str(limit)})]
        scene.forbid(f"Set-up lasts at most 10 + KIF/2 counts: {most} for {fighter}.", fixes=fixes)


def hindrance(scene: CountsScene, fighter: CountsFighter, order: Order) -> str:
    """Why an order cannot go ahead as things stand now, if it cannot."""
    if order.kind in BLOWS:
        target = scene.find(order.target)
        if target is None:
            return "The target has left the fight."
        if skills.is_down(scene.rules, target) and not order.forced:
            return f"{target} is out of the fight."
        if "disarm" in order.maneuvers and not skills.in_hand(target) and not order.forced:
            return f"{target} holds no weapon to lose."
    wielded = order.kind in (*BLOWS, *DEFENCES) and order.weapon != UNARMED
    if wielded and order.weapon not in skills.in_hand(fighter) and not order.forced:
        return f"{fighter} does not have the {order.weapon} in hand."
    return ""
