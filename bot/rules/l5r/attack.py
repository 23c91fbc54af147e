"""Carrying out an attack's plan: hit, damage, wound rank, contest, condition."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.l5r.actions import Speed, spend, work_on
from bot.rules.l5r.blows import Blow, parry
from bot.rules.l5r.damage import roll_damage
from bot.rules.l5r.equipment import take_in_hand
from bot.rules.l5r.health import standing
from bot.rules.l5r.maneuvers import MANEUVERS
from bot.rules.l5r.orders import Order
from bot.rules.l5r.plan import Plan, plan_attack
from bot.rules.l5r.rolls import contest, keeps_secrets, make, modifiers, trait_check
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
        scene.concealed |= target.hidden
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
    if arm.drawn and not arm.thrown:
        take_in_hand(scene, attacker, arm.name, off_hand=plan.order.off_hand)
    if "feint" not in plan.raises.on:
        scene.change(attacker, free_raises=0)
    roll = make(scene, plan.check, "attack", plan.tn, against=target, label="Attack")
    _explain_tn(scene, plan)
    _remember_tn(scene, plan)
    hit = roll.total >= plan.tn
    if hit:
        _land(scene, plan)
    else:
        scene.headline(f"{attacker} misses{f' {target}' if target else ''}")
        if "parry" in plan.raises.on and scene.rules.on("parry-on-miss"):
            parry(_blow(scene, plan, "parry", 0, None))
    if notes := list(_notes(scene, plan)):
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


def _wound(scene: L5RScene, target: L5RFighter | None, wounds: int) -> str:
    if target is None:
        return f"{wounds} damage"
    # The target's own buttons are public even when its attacker is hidden.
    concealed, scene.concealed = scene.concealed, target.hidden
    rank = take_hit(scene, target, wounds)
    scene.concealed = concealed
    return counted(wounds, "Wound") + rank


def _strength_contest(scene: L5RScene, plan: Plan) -> bool | None:
    """Whether the attacker won it; None if none was rolled."""
    if plan.target is None:
        if any(MANEUVERS[name].contest for name in plan.raises.on):
            scene.say("Now both roll Strength, with /contest.")
        return None
    # The wound that was just dealt already counts against the defender.
    target = scene.fresh(plan.target)
    if plan.contest is None or not standing(scene.rules, target):
        return None
    return contest(scene, plan.contest[0], trait_check(scene, target, "strength")) > 0


def _land(scene: L5RScene, plan: Plan) -> None:
    attacker, target = plan.attacker, plan.target
    wounds, results = 0, []
    if plan.damage is not None:
        wounds = roll_damage(scene, attacker, target, plan.damage)
        results.append(_wound(scene, target, wounds))
    won = _strength_contest(scene, plan)
    for name in plan.raises.on:
        # How far a Body Slam pushes depends on a Strength that only a sheet can give.
        if not (plan.order.sheetless and name == "body-slam"):
            results.append(MANEUVERS[name].effect(_blow(scene, plan, name, wounds, won)))
    ending = f" in the {plan.order.called.replace('-', ' ')}" if plan.order.called else ""
    if outcome := ", ".join(filter(None, results)):
        ending += f": {outcome}"
    if target is None:
        scene.headline(f"{attacker} hits{ending}")
    elif "grapple" in plan.raises.on:
        scene.headline(f"{attacker} grapples {target}", f"{target} is grappled")
    elif "feint" in plan.raises.on:
        scene.headline(f"{attacker} feints past {target}{ending}")
    else:
        scene.headline(f"{attacker} hits {target}{ending}", f"{target} is hit{ending}")


def _explain_tn(scene: L5RScene, plan: Plan) -> None:
    target = plan.target
    theirs = scene.guarded(target, plan.defence, "the target's defence") if target else str(plan.defence)
    hidden = keeps_secrets(scene, plan.attacker)
    ours = "".join(
        plan.attacker.private(f", {part}") if hidden and part.source == "own" else f", {part}"
        for part in plan.difficulty.parts
    )
    scene.why(f"{bold('TN')} {theirs}{ours}{scene.target_number(target, f' → {plan.tn}', '')}")


def _remember_tn(scene: L5RScene, plan: Plan) -> None:
    """Note what the players have learned of the target from the TN that they were shown."""
    target = plan.target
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


def _notes(scene: L5RScene, plan: Plan) -> Iterator[str]:
    """The card's one line of modifiers."""
    order, raises = plan.order, plan.raises
    for name, on in raises.on.items():
        yield f"{MANEUVERS[name].title} ({on})" if on else MANEUVERS[name].title
    if raises.called:
        yield counted(raises.called, "Raise")
    if raises.free:
        yield counted(raises.free, "Free Raise") + (f" ({order.free} typed)" if order.free else "")
    yield from modifiers(scene, plan.check)
    spent_void = scene.fresh(plan.attacker).void_rounds != plan.attacker.void_rounds
    marks = {
        titled(plan.arm.arrow): plan.arm.weapon.bow,
        "thrown": order.thrown,
        "charge": order.charge,
        "Void Point on damage": order.void_damage and spent_void,
        "allowed in Fire this once": order.allowed and plan.attacker.stance == "fire",
    }
    yield from (mark for mark, applies in marks.items() if applies)
    if plan.target is not None:
        typed = {"pool": order.pool, "tn": order.tn, "damage": order.damage, "bypass": order.bypass or None}
        yield from (f"typed {key}" for key, value in typed.items() if value is not None)
