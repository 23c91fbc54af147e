"""The plan of one attack: every check made and every number worked out, with nothing yet changed.

The real attack, Why?, the odds and the advisor all read this, so they cannot disagree.
"""

from dataclasses import dataclass

from bot.dice import Pool
from bot.refusal import Refusal
from bot.rules.l5r.actions import Speed, require_able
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
from bot.rules.l5r.legality import check_maneuvers, speeds
from bot.rules.l5r.maneuvers import MANEUVERS, part_cost
from bot.rules.l5r.orders import Order
from bot.rules.l5r.raises import Raises, share, within_cap
from bot.rules.l5r.rolls import (
    RAISE,
    Check,
    as_action,
    center_bonus,
    pool_check,
    raise_cap,
    require_raises,
    skill_check,
    trait_check,
)
from bot.rules.l5r.stances import STANCES
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.tally import Tally
from bot.rules.l5r.void import require_point
from bot.text import counted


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
    if target is not None and target.id == attacker.id:
        raise Refusal(f"{attacker} cannot be their own target.")
    if order.duel is None:
        require_able(scene, attacker, "An attack", fire=True)
    arm = choose_arm(scene, attacker, order)
    check_maneuvers(scene, attacker, target, order, arm)
    check = _attack_check(scene, attacker, target, order, arm)
    costs = {name: MANEUVERS[name].raises(scene.rules, attacker, target) for name in order.maneuvers}
    if order.called:
        costs["called"] = part_cost(order.called)
    earned = 0 if check.unskilled else _earned_raises(attacker, order, arm)
    raises = share(order, costs, order.free + earned)
    if not order.sheetless:
        cap = 0 if check.unskilled else raise_cap(scene, attacker)
        # A button would give an NPC's cap away.
        fewer = within_cap(order, raises, cap) if raises.called > cap and not attacker.npc else []
        require_raises(scene, check, raises.called, raises.free, fewer=fewer)
    difficulty = Tally().add(counted(raises.called, "Raise"), RAISE * raises.called)
    difficulty.add("unspent Free Raises", -RAISE * raises.unspent).parts.extend(check.hindrance.parts)
    on_hit, on_miss = speeds(scene, attacker, order, arm)
    damage = _damage(scene, attacker, target, order, arm, raises)
    defence = _defence(scene, attacker, target, order, arm)
    contest = _contest(scene, attacker, target, raises)
    return Plan(
        attacker, target, order, arm, raises, check, defence, difficulty, damage, contest, on_hit, on_miss
    )


def _skill_and_trait(order: Order, arm: Arm) -> tuple[str, str]:
    if order.duel is not None:
        return "iaijutsu", "reflexes"
    return arm.weapon.skill, "reflexes" if arm.weapon.bow else "agility"


def _earned_raises(attacker: L5RFighter, order: Order, arm: Arm) -> int:
    """Free Raises from masteries, effects, a duel's Focus and a Feint."""
    earned = mastery_raises(arm, set(order.maneuvers)) + (order.duel or 0)
    earned += sum(value.bonus for _, value in attacker.modifiers("free-raises"))
    if attacker.sheet.skill(_skill_and_trait(order, arm)[0]) >= 10:
        earned += 1
    if "feint" not in order.maneuvers:
        earned += attacker.free_raises
    return max(0, earned)


def _attack_check(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm
) -> Check:
    final = order.pool or final_pools(attacker.sheet, arm.name)[0]
    if final is not None and not (order.duel is not None and attacker.sheet.skill("iaijutsu")):
        check = pool_check(scene, attacker, "Attack", final, "Typed" if order.pool else "Base")
    else:
        skill, trait = _skill_and_trait(order, arm)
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
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm
) -> Tally:
    if target is None or order.tn is not None:
        return Tally().add("Typed", order.tn or 0, "base")
    against = {MANEUVERS[name].against for name in order.maneuvers}
    if "vigilance" in against:
        return Tally().add("Vigilance", target.sheet.vigilance, "base")
    bare = "no-armor" in against or ("helmet" in against and not target.sheet.helmeted)
    return armor_tn(
        scene.fight, target, attacker=attacker.id, ranged=arm.ranged, armor=0 if bare else arm.armor
    )


def _damage(
    scene: L5RScene, attacker: L5RFighter, target: L5RFighter | None, order: Order, arm: Arm, raises: Raises
) -> Damage | None:
    kinds = {MANEUVERS[name].damage for name in raises.on}
    centered = order.boosts.center == "damage"
    if centered and not attacker.turn.center:
        raise Refusal(f"{attacker} holds no bonus from Void Stance.", word="center")
    if order.void_damage:
        if kinds - {"weapon"} or not (arm.name == "katana" or order.sheetless):
            scene.forbid("A Void Point goes on damage only when that is a katana's own.")
        if order.boosts.void or order.boosts.void_skill:
            scene.forbid("That is two Void Points, and the limit is one a round.")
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
