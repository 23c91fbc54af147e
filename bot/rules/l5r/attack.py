"""Carrying out an attack's plan: hit, damage, wound rank, contest, condition."""

from msgspec.structs import replace

from bot.rules.l5r.actions import Speed, spend, work_on
from bot.rules.l5r.damage import roll_damage
from bot.rules.l5r.equipment import take_in_hand
from bot.rules.l5r.health import standing
from bot.rules.l5r.maneuvers import MANEUVERS, Blow, parry
from bot.rules.l5r.orders import Order
from bot.rules.l5r.plan import Plan, plan_attack
from bot.rules.l5r.rolls import contest, make, modifiers, trait_check
from bot.rules.l5r.state import L5RFighter, L5RScene, Task
from bot.rules.l5r.ties import let_fall
from bot.rules.l5r.wounds import take_hit
from bot.text import bold, counted, titled


def attack(
    scene: L5RScene,
    attacker: L5RFighter,
    target: L5RFighter | None,
    order: Order,
    line: str = "",
    *,
    anew: bool = False,
) -> None:
    """`line` is the command that goes on with the attack, should Earth spread it over two turns."""
    plan = plan_attack(scene, attacker, target, order)
    if target is not None:
        scene.change(attacker, last_target=target.id)
    if plan.on_miss is Speed.TWO_TURNS and scene.fight.begun:
        target_id = target.id if target else 0
        task = Task(f"attack/{target_id}/{order.key}", "attack", line, 2, earth=True, target=target_id)
        if not work_on(scene, attacker, task, anew=anew):
            return
    hit = resolve(scene, plan)
    speed = plan.on_hit if hit else plan.on_miss
    turn = spend(scene, attacker, speed).turn
    missed = turn.extra_missed or ("extra" in plan.raises.on and not hit)
    scene.change(
        attacker,
        turn=replace(turn, free_attacks=turn.free_attacks + (speed is Speed.FREE), extra_missed=missed),
    )
    scene.why(f"The attack took {speed}.")


def resolve(scene: L5RScene, plan: Plan) -> bool:
    """Roll the plan and apply all that follows, apart from the action that it costs."""
    attacker, target, arm = plan.attacker, plan.target, plan.arm
    if arm.drawn:
        take_in_hand(scene, attacker, arm.name)
    if "feint" not in plan.raises.on:
        scene.change(attacker, free_raises=0)
    roll = make(scene, plan.check, "attack", plan.tn, against=target, label="Attack")
    _explain_tn(scene, plan)
    hit = roll.total >= plan.tn
    if hit:
        _land(scene, plan)
    else:
        scene.headline(f"{attacker} misses{f' {target}' if target else ''}")
        if "parry" in plan.raises.on and scene.rules.on("parry-on-miss"):
            parry(_blow(scene, plan, "parry", 0, None))
    if notes := _notes(scene, plan):
        scene.say(" · ".join(notes))
    if plan.order.thrown and arm.weapon.skill != "ninjutsu":
        let_fall(scene, attacker, arm.name, disarmed=False)
    return hit


def _blow(scene: L5RScene, plan: Plan, name: str, wounds: int, won: bool | None) -> Blow:
    target = plan.target and scene.fresh(plan.target)
    part = plan.order.called.replace("-", " ")
    return Blow(
        scene, scene.fresh(plan.attacker), target, plan.arm.name, part, plan.raises.extra(name), wounds, won
    )


def _land(scene: L5RScene, plan: Plan) -> None:
    attacker, target = plan.attacker, plan.target
    wounds, results = 0, []
    if plan.damage is not None:
        wounds = roll_damage(scene, attacker, target, plan.damage)
        # The target's own buttons are public even when its attacker is hidden.
        concealed, scene.concealed = scene.concealed, bool(target and target.hidden)
        results.append(
            counted(wounds, "Wound") + take_hit(scene, target, wounds) if target else f"{wounds} damage"
        )
        scene.concealed = concealed
    won = None
    if plan.contest is not None and target is not None and standing(scene.rules, scene.fresh(target)):
        # The wound that was just dealt already counts against the defender.
        won = contest(scene, plan.contest[0], trait_check(scene, scene.fresh(target), "strength")) > 0
    elif target is None and any(MANEUVERS[name].contest for name in plan.raises.on):
        scene.say("Now both roll Strength, with /contest.")
    for name in plan.raises.on:
        if not (plan.order.sheetless and name == "body-slam"):
            results.append(MANEUVERS[name].effect(_blow(scene, plan, name, wounds, won)))
    outcome = ", ".join(filter(None, results))
    part = f" in the {plan.order.called.replace('-', ' ')}" if plan.order.called else ""
    verb = "feints past" if "feint" in plan.raises.on and target else "hits"
    scene.headline(
        f"{attacker} {verb}{f' {target}' if target else ''}{part}{': ' * bool(outcome)}{outcome}",
        f"{target} is hit{part}: {outcome}" if target else "",
    )


def _explain_tn(scene: L5RScene, plan: Plan) -> None:
    target = plan.target
    theirs = scene.guarded(target, plan.defence, "the target's defence") if target else str(plan.defence)
    hidden = scene.guarded(plan.attacker, "")
    ours = "".join(
        scene.guarded(plan.attacker, f", {part}") if hidden and part.source == "own" else f", {part}"
        for part in plan.difficulty.parts
    )
    scene.why(f"{bold('TN')} {theirs}{ours}{scene.target_number(target, f' → {plan.tn}', '')}")
    if target is None or plan.order.tn is not None or plan.attacker.npc or not scene.rules.on("show-tn"):
        return
    against = {MANEUVERS[name].against for name in plan.raises.on} - {"armor-tn"}
    seen = scene.fresh(target).seen
    if against == {"vigilance"}:
        scene.change(target, seen=replace(seen, vigilance=plan.defence.number))
    elif not against and plan.arm.armor == 1:
        # Kept without what everyone can see come and go, such as a stance or a guard.
        lasting = sum(part.value.bonus for part in plan.defence.parts if part.source != "open")
        scene.change(target, seen=replace(seen, armor_tn=lasting))


def _notes(scene: L5RScene, plan: Plan) -> list[str]:
    """The card's one line of modifiers."""
    order, raises = plan.order, plan.raises
    notes = [f"{MANEUVERS[name].title}{f' ({on})' if on else ''}" for name, on in raises.on.items()]
    notes += [counted(raises.called, "Raise")] * bool(raises.called)
    notes += [counted(raises.free, "Free Raise") + (f" ({order.free} typed)" if order.free else "")] * bool(
        raises.free
    )
    notes += modifiers(scene, plan.check)
    notes += (
        [titled(plan.arm.arrow)] * bool(plan.arm.weapon.bow)
        + ["thrown"] * order.thrown
        + ["charge"] * order.charge
    )
    notes += ["Void Point on damage"] * (
        order.void_damage and scene.fresh(plan.attacker).void_rounds != plan.attacker.void_rounds
    )
    typed = {"pool": order.pool, "tn": order.tn, "damage": order.damage, "bypass": order.bypass or None}
    notes += [f"typed {key}" for key, value in typed.items() if value is not None and plan.target is not None]
    return notes + ["allowed in Fire this once"] * (order.allowed and plan.attacker.stance == "fire")
