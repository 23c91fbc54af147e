"""The plan of one attack: every check made and every number worked out, with nothing yet changed.

The real attack, Why?, the odds and the advisor all read this, so they cannot disagree.
"""

from dataclasses import dataclass

from bot.dice import Pool
from bot.refusal import Fix, Refusal
from bot.rules.l5r.actions import Speed, in_stance, require_able, require_time, stance_fixes
from bot.rules.l5r.arms import (
    Arm,
    choose_arm,
    final_pools,
    hand_penalty,
    ignored_reduction,
    mastery_raises,
    weapon_damage,
)
from bot.rules.l5r.damage import Damage
from bot.rules.l5r.defence import armor_tn, reduction
from bot.rules.l5r.gear import UNARMED
from bot.rules.l5r.maneuvers import MANEUVERS, part_cost
from bot.rules.l5r.orders import Order
from bot.rules.l5r.raises import Raises, share
from bot.rules.l5r.rolls import (
    RAISE,
    Check,
    as_action,
    center_bonus,
    pool_check,
    require_raises,
    skill_check,
    trait_check,
)
from bot.rules.l5r.stances import STANCES
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.tally import Tally
from bot.rules.l5r.void import require_point
from bot.text import counted, listed


@dataclass
class Plan:
    attacker: L5RFighter
    target: L5RFighter | None
    order: Order
    arm: Arm
    raises: Raises
    check: Check
    # The target's share of the TN, and the attacker's.
    defence: Tally
    difficulty: Tally
    damage: Damage | None
    contest: tuple[Check, Check] | None
    on_hit: Speed
    on_miss: Speed

    @property
    def tn(self) -> int:
        return self.defence.number + self.difficulty.number


def plan_attack(scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order) -> Plan:
    """`target` is None for something that is not tracked; then the order has a `tn`."""
    names = [*order.maneuvers, *["called"] * bool(order.called)]
    if order.duel is None:
        require_able(scene, attacker, "An attack", fire=True)
    arm = choose_arm(scene, attacker, order)
    _check_maneuvers(scene, attacker, target, order, arm, names)
    check = _attack_check(scene, attacker, target, order, arm)
    costs = {name: MANEUVERS[name].raises(scene.rules, attacker, target) for name in names}
    costs |= {"called": part_cost(order.called)} if order.called else {}
    earned = mastery_raises(arm, set(names)) + sum(
        value.bonus for _, value in attacker.modifiers("free-raises")
    )
    earned += (order.duel or 0) + (0 if "feint" in names else attacker.free_raises)
    raises = share(order, costs, order.free + (0 if check.unskilled else max(0, earned)))
    if not order.sheetless:
        require_raises(scene, check, raises.called, raises.free)
    difficulty = Tally().add(counted(raises.called, "Raise"), RAISE * raises.called)
    difficulty.add("unspent Free Raises", -RAISE * raises.unspent).parts.extend(check.hindrance.parts)
    on_hit, on_miss = _speeds(scene, attacker, order, arm, names)
    damage = _damage(scene, attacker, target, order, arm, raises)
    defence = _defence(scene, attacker, target, order, arm, names)
    return Plan(
        attacker,
        target,
        order,
        arm,
        raises,
        check,
        defence,
        difficulty,
        damage,
        _contest(scene, attacker, target, raises),
        on_hit,
        on_miss,
    )


def _check_maneuvers(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm, names: list[str]
) -> None:
    in_fire = attacker.stance == "fire"
    if target is not None and target.id == attacker.id:
        raise Refusal(f"{attacker} cannot be their own target.")
    if in_fire and arm.ranged:
        scene.forbid("Fire Stance allows no ranged attacks.", fixes=stance_fixes(attacker, "fire"))
    special = [MANEUVERS[name].title for name in names if MANEUVERS[name].damage != "weapon"]
    if len(special) > 1:
        raise Refusal(f"{listed(special)} each replace the attack's damage, so only one can be used.")
    for name in names:
        maneuver = MANEUVERS[name]
        permitted = name == "called" and (order.allowed or scene.rules.on("fire-called-shot"))
        if in_fire and not (maneuver.in_fire or permitted):
            scene.forbid(
                f"{maneuver.title} is not allowed in Fire Stance.", fixes=stance_fixes(attacker, "fire")
            )
        if maneuver.melee and arm.ranged:
            scene.forbid(f"{maneuver.title} needs a melee attack.")
        if clash := [MANEUVERS[other].title for other in maneuver.not_with if other in names]:
            scene.forbid(f"{maneuver.title} cannot be combined with {clash[0]}.")
        if special and name in ("damage", "knockdown"):
            scene.forbid(f"{special[0]} cannot be combined with {maneuver.title}.")
        if (
            maneuver.needs_weapon
            and not order.sheetless
            and (arm.name == UNARMED or not attacker.sheet.is_weapon(arm.name))
        ):
            scene.forbid(f"{maneuver.title} needs a weapon in hand.")
        if maneuver.needs_armed_target and target is not None and not target.weapon:
            scene.forbid(f"{maneuver.title} needs a target who holds a weapon, and {target} holds none.")
    if "bind" in names and (attacker.bind or (target and target.bind)):
        raise Refusal("A fighter can be in only one Bind at a time.")
    if "grapple" in names and target is not None and target.grapple:
        raise Refusal(f"{target} is already in a grapple.")
    if "grapple" in names and arm.name != UNARMED and not arm.mastery("chain-weapons", 3):
        scene.forbid("A grapple is started bare-handed, or with a chain weapon at rank 3.")


def _attack_check(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm
) -> Check:
    final = order.pool or final_pools(attacker.sheet, arm.name)[0]
    if final is not None and not (order.duel is not None and attacker.sheet.skill("iaijutsu")):
        check = pool_check(scene, attacker, "Attack", final, "Typed" if order.pool else "Base")
    else:
        skill, trait = (
            ("iaijutsu", "reflexes")
            if order.duel is not None
            else (arm.weapon.skill, "reflexes" if arm.weapon.bow else "agility")
        )
        check = skill_check(scene, attacker, skill, trait, order.boosts)
        check.emphasis = arm.name in attacker.sheet.emphases.get(skill, ())
    dice = check.dice.add(attacker.stance.title(), STANCES[attacker.stance].attack)
    if attacker.has("prone"):
        dice.add("prone", Pool(-2, 0))
    if attacker.has("blinded"):
        dice.add("blinded", Pool(-3, -3) if arm.ranged else Pool(-1, -1))
    if attacker.has("mounted") and not (target and target.has("mounted")):
        dice.add("mounted", Pool(1, 0))
    dice.add(*hand_penalty(attacker, arm, order)).add_effects(attacker, "attack")
    return as_action(scene, check, order.boosts)


def _defence(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm, names: list[str]
) -> Tally:
    if target is None or order.tn is not None:
        return Tally().add("Typed", order.tn or 0, "base")
    against = {MANEUVERS[name].against for name in names}
    if "vigilance" in against:
        return Tally().add("Vigilance", target.sheet.vigilance, "base")
    bare = "no-armor" in against or ("helmet" in against and not target.sheet.helmeted)
    return armor_tn(
        scene.fight, target, attacker=attacker.id, ranged=arm.ranged, armor=0 if bare else arm.armor
    )


def _speeds(
    scene: L5RScene, attacker: L5RFighter, order: Order, arm: Arm, names: list[str]
) -> tuple[Speed, Speed]:
    """What the attack costs if it hits, and if it misses."""
    if order.duel is not None:
        return Speed.FREE, Speed.FREE
    strike = attacker.sheet.strikes.get(arm.name)
    simple = (
        attacker.has("simple-attacks")
        or (strike and strike.simple)
        or any(MANEUVERS[name].simple for name in names)
    )
    if simple and "quick" in names:
        raise Refusal("Quick Attack makes a Complex attack Simple, and this one is Simple already.")
    usual = (Speed.SIMPLE if simple or "quick" in names else Speed.COMPLEX).slower(-("light" in names))
    on_miss = in_stance(scene, attacker, usual)
    on_hit = in_stance(scene, attacker, Speed.FREE) if "extra" in names else on_miss
    if "extra" in names and attacker.turn.extra_missed:
        scene.forbid("An Extra Attack has already missed this turn.")
    if "extra" in names and on_miss is Speed.TWO_TURNS:
        raise Refusal(
            "Extra Attack needs an action left that can pay for a miss, and in Earth that takes two turns.",
            fixes=stance_fixes(attacker, "earth"),
        )
    limit = scene.rules.word("free-attacks")
    if on_hit is Speed.FREE and limit != "unlimited" and attacker.turn.free_attacks >= int(limit):
        scene.forbid(f"A turn holds {counted(int(limit), 'Free attack')} at most (the setting free-attacks).")
    lighter = on_miss - 1 <= attacker.turn.actions and not {"light", *MANEUVERS["light"].not_with} & set(
        names
    )
    spelled = [name if raises is None else f"{name}={raises}" for name, raises in order.maneuvers.items()]
    fixes = [Fix("Make it a Light Attack", {"maneuver": ",".join([*spelled, "light"])})] if lighter else []
    require_time(
        scene, attacker, "A miss on that attack" if "extra" in names else "That attack", on_miss, *fixes
    )
    return on_hit, on_miss


def _damage(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm, raises: Raises
) -> Damage | None:
    kinds = {MANEUVERS[name].damage for name in raises.on}
    centered = order.boosts.center == "damage"
    if centered and not attacker.turn.center:
        raise Refusal(f"{attacker} holds no bonus from Void Stance.", word="center")
    if order.void_damage:
        if arm.name != "katana" or kinds - {"weapon"} or order.boosts.void or order.boosts.void_skill:
            scene.forbid(
                "A Void Point goes on damage only with a katana's own damage, and only one is spent a round."
            )
        require_point(scene, attacker)
    if "none" in kinds or (order.sheetless and order.damage is None and "1k1" not in kinds):
        return None
    if "1k1" in kinds:
        damage = Damage(Tally().add("The maneuver's own", Pool(1, 1), "base"))
    else:
        dice = (
            Tally().add("Typed", order.damage, "base")
            if order.damage
            else weapon_damage(attacker, target, arm, order)
        )
        bought = raises.on.get("damage", 0)
        dice.add("Increased Damage", Pool(bought + (bought // 3 if attacker.stance == "fire" else 0), 0))
        damage = Damage(dice.add_effects(attacker, "damage"), explode=arm.explode)
    damage.dice.add("Void Point", Pool(1, 1) if order.void_damage else 0)
    damage.dice.add("Center", center_bonus(attacker) if centered else 0, "own")
    damage.light, damage.spends_void, damage.spends_center = "light" in raises.on, order.void_damage, centered
    if target is not None:
        damage.reduction = (
            reduction(target)
            .add("mastery", -ignored_reduction(arm, scene.fight.round))
            .add("bypass", -order.bypass)
        )
    return damage


def _contest(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, raises: Raises
) -> tuple[Check, Check] | None:
    name = next((name for name in raises.on if MANEUVERS[name].contest), "")
    if not name or target is None:
        return None
    own = trait_check(scene, attacker, "strength")
    own.dice.add(f"Raises on {MANEUVERS[name].title}", Pool(raises.extra(name), 0))
    own.dice.add("Light Attack", Pool(-1, -1) if "light" in raises.on else 0)
    own.dice.add("dazed", Pool(-3, 0) if attacker.has("dazed") else 0)
    return own, trait_check(scene, target, "strength")
