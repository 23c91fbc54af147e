"""Declaring a routine, going on to its next step, and delays."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules.counts import legality, timing
from bot.rules.counts.action import Action, actions
from bot.rules.counts.chance import explain
from bot.rules.counts.describing import describe_routine
from bot.rules.counts.state import BLOWS, CountsFighter, CountsScene, Order, Plan, Routine

PASS_COUNTS = 5
PASS = Routine((Order("wait", counts=PASS_COUNTS),))


def declare(scene: CountsScene, fighter: CountsFighter, routine: Routine) -> None:
    """Whatever was pending is dropped, and an open offer of a defence is let pass."""
    legality.check_routine(scene, fighter, routine)
    if scene.force:
        routine = replace(routine, orders=tuple(replace(order, forced=True) for order in routine.orders))
    target = next((order.target for order in routine.orders if order.kind in BLOWS), fighter.last_target)
    standing = routine if routine.repeat else None
    scene.change(fighter, standing_order=standing, last_target=target, threats=())
    scene.update(paused=False)
    plan = begin(scene, fighter, routine)
    verb = "changes to" if fighter.plan else "declares"
    said = f"{fighter} {verb}: {describe_routine(scene, routine)}"
    reacts = f" · reacts on {plan.due}" if plan.stage == "react" else ""
    scene.say(timing.intent(fighter, said + reacts, f"{fighter} has declared."))
    if fighter.threats:
        scene.say(f"{fighter} does not defend.")


def begin(scene: CountsScene, fighter: CountsFighter, routine: Routine) -> Plan:
    fighter, count, first = scene.fresh(fighter), scene.fight.count, routine.orders[0]
    if first.kind == "wait":
        plan = Plan(routine, "act", count + first.counts)
    else:
        plan = Plan(
            routine, "react", count + timing.roll_reaction(scene, Action(scene.rules, fighter, first))
        )
    _set_off(scene, fighter, plan)
    return plan


def _set_off(scene: CountsScene, fighter: CountsFighter, plan: Plan) -> None:
    """A Lunge's recovery ends with the reaction that follows it."""
    fighter = scene.fresh(fighter)
    until = plan.due if fighter.recovering and plan.stage == "react" else fighter.lunge_until
    scene.change(fighter, plan=plan, recovering=False, lunge_until=until)


def go_on(scene: CountsScene, fighter: CountsFighter, plan: Plan) -> None:
    """After an action: the sequence's next step, with a reaction of 0 and any delay owed."""
    fighter = scene.change(fighter, plan=None)
    following = Plan(plan.routine, "react", scene.fight.count, plan.done + 1)
    if not following.orders:
        return
    scene.paragraph(fighter)
    if plan.routine.loop and following.done >= max(
        scene.rules.number("loop-limit"), len(plan.routine.orders)
    ):
        scene.change(fighter, standing_order=None)
        scene.say(f"{fighter}'s loop has run for {following.done} actions, and stops.")
        explain(scene, f"A loop stops and asks after {scene.rules.number('loop-limit')}† actions.")
        return
    try:
        if not following.orders[0].forced:
            legality.check_men(scene, fighter, actions(scene.rules, fighter, following)[0].men)
    except Refusal as refusal:
        scene.say(timing.intent(fighter, f"{fighter}'s sequence ends. {refusal}"))
        return
    _set_off(scene, fighter, replace(following, due=following.due + timing.serve_delay(scene, fighter)))


def repeat(scene: CountsScene, fighter: CountsFighter, routine: Routine) -> None:
    """Declare a standing order again, or end it if it no longer can be."""
    scene.paragraph(fighter)
    try:
        if not routine.orders[0].forced:
            legality.check_routine(scene, fighter, routine)
        elif obstacle := next(
            filter(None, (legality.hindrance(scene, fighter, o) for o in routine.orders)), ""
        ):
            raise Refusal(obstacle)
    except Refusal as refusal:
        scene.change(fighter, standing_order=None)
        scene.say(timing.intent(fighter, f"{fighter}'s standing order ends. {refusal}"))
    else:
        begin(scene, fighter, routine)


def delay(scene: CountsScene, fighter: CountsFighter, counts: int, *, anything: bool = False) -> None:
    """Make the pending reaction later, else the next one. With `anything`, whatever is under way."""
    fighter = scene.fresh(fighter)
    plan = fighter.plan
    if plan and (plan.stage in ("react", "preset") or (anything and plan.stage != "defend")):
        until = max(fighter.late_until, scene.fight.count) + counts
        scene.change(fighter, plan=replace(plan, due=plan.due + counts), late_until=until)
    else:
        scene.change(fighter, owed=fighter.owed + counts)
