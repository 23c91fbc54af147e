"""The chance of each kind of roll, with its reasons."""

from collections.abc import Collection

from bot.rules.counts import maneuvers, skills, words
from bot.rules.counts.action import Action
from bot.rules.counts.chance import Chance, Mod
from bot.rules.counts.skills import SUPPORT_PER_RANK
from bot.rules.counts.state import CountsFighter
from bot.rules.settings import Rules
from bot.text import titled

TRANCE_BASE = 15
BATTLE = "battle"


def trance_skill(kind: str) -> str:
    return "trance" if kind == BATTLE else f"trance.{kind}"


def _trance(rules: Rules, fighter: CountsFighter, skill: str, base: int, feinted: bool) -> list[Mod]:
    sheet, kind = fighter.sheet, fighter.trance
    if not kind:
        return []
    if kind == BATTLE:
        covered = feinted or skills.is_weapon_skill(sheet, skill)
    else:
        covered = not feinted and skill in sheet.links.get(f"covers.{kind}", ())
    if covered:
        bonus = TRANCE_BASE + SUPPORT_PER_RANK * skills.rank(sheet, trance_skill(kind))
        return [Mod("Trance", min(bonus, skills.rsc(rules, sheet, skill)))]
    return [Mod("Trance", base // 2 - base)] if skill == "perception" else []


def plain_chance(
    rules: Rules,
    fighter: CountsFighter,
    skill: str,
    *,
    physical: bool = False,
    busy: Collection[str] = (),
    also: str = "",
    feinted: bool = False,
) -> Chance:
    """A skill or a save, with what always weighs on it: a trance, armor and effects."""
    sheet = fighter.sheet
    base = skills.fsc(rules, sheet, skill, busy, also)
    if skill in words.SAVES:
        ours = skill not in sheet.numbers
    else:
        typed = skill in sheet.skills and sheet.skills[skill].fsc is not None
        ours = not typed and ("lvf" not in sheet.numbers or base != skills.rsc(rules, sheet, skill))
    mods = [Mod(titled(skill.replace(".", " ")) + "†" * ours, base)]
    mods += _trance(rules, fighter, skill, base, feinted)
    if physical or skills.is_weapon_skill(sheet, skill):
        mods.append(Mod("armor", -skills.armor_penalty(sheet)))
    return Chance((*mods, *(Mod(name, pool.bonus) for name, pool in fighter.modifiers("rolls"))))


def called_size(rules: Rules, part: str) -> int:
    return rules.number(f"called-{words.PARTS[part]}") if part else 0


def skill_chance(action: Action) -> Chance:
    """An order's own roll, before anything about its target."""
    rules, order = action.rules, action.order
    busy = [*action.supports, *(name for name in order.maneuvers if name in ("feint", "quickstrike"))]
    physical = order.nature != "mental"
    mods = list(plain_chance(rules, action.fighter, action.skill, physical=physical, busy=busy).mods)
    mods += [Mod(option.title, option.chance) for option in action.options]
    mods += [
        Mod(f"{titled(skill)} skill", SUPPORT_PER_RANK * action.support(skill)) for skill in action.supports
    ]
    called = called_size(rules, order.called)
    ladder = maneuvers.INSTANT_PENALTIES
    mods += [
        Mod(f"called {order.called}†", -called),
        Mod("Instant Attack", ladder[min(action.instant, len(ladder)) - 1] if action.instant else 0),
        Mod("Florentine", action.florentine[0]),
        Mod(f"feint {action.feint}", {"won": 1, "lost": -1, "": 0}[action.feint] * maneuvers.FEINT_CHANCE),
        Mod("Ki", action.ki_chance[1]),
        Mod("Set-up", action.setup_bonus(order.setup)),
        Mod("typed mod", order.mod),
    ]
    return Chance(tuple(mods), called, action.uses("desperate"))


def defense(rules: Rules, fighter: CountsFighter, count: int) -> int:
    """DEF with Evasion, effects and a Lunge under way."""
    total = skills.boosted(rules, fighter, "def")
    total += skills.rank(fighter.sheet, "evasion") * rules.number("evasion-bonus")
    plan = fighter.plan
    if plan and plan.stage == "act":
        for order in plan.orders:
            if "lunge" in order.maneuvers:
                return total + SUPPORT_PER_RANK * Action(rules, fighter, order).support("lunge")
    return total + (fighter.lunge_def if count <= fighter.lunge_until else 0)


def hit_chance(action: Action, target: CountsFighter, count: int) -> Chance:
    """The roll to hit, or for a Disarm the chapter's own formula, which has no DEF."""
    rules, fighter = action.rules, action.fighter
    chance = skill_chance(action).plus(*(Mod(name, pool.bonus) for name, pool in fighter.modifiers("attack")))
    if action.uses("disarm"):
        prf = Mod("PRF", skills.number(rules, fighter.sheet, "prf"))
        return chance.plus(prf, Mod("their weapon rank", -3 * weapon_rank(rules, target), theirs=True))
    typed = action.order.defense
    guard = defense(rules, target, count) if typed is None else typed
    label = "typed DEF" if typed is not None else "DEF" + "†" * (skills.rank(target.sheet, "evasion") > 0)
    if action.feint == "won" and guard > 0:
        guard, label = guard // 2, f"half {label}"
    return chance.plus(Mod(label, -guard, theirs=True))


def weapon_rank(rules: Rules, fighter: CountsFighter) -> int:
    return skills.rank(fighter.sheet, skills.weapon_of(rules, fighter).name)


def defence_chance(defence: Action, blow: Action) -> Chance:
    chance = skill_chance(defence)
    if defence.order.kind == "block":
        return chance
    return chance.plus(Mod("their weapon rank", -3 * blow.rank, theirs=True))


def support_chance(action: Action, skill: str) -> Chance:
    """Feint or Quickstrike rolled as a primary. A feint has the weapon's skill as a secondary."""
    key = skills.support_key(action.fighter.sheet, skill, action.skill)
    feint = skill == "feint"
    return plain_chance(action.rules, action.fighter, key, physical=feint, also=action.skill if feint else "")


def feint_works(feint_level: int, perception_level: int) -> bool:
    return feint_level > 0 and perception_level <= feint_level


def nerve_chance(action: Action) -> Chance:
    """After a plain hold, the called shot is on this roll."""
    rules, order = action.rules, action.order
    busy = ("called-shot",) if order.method == "hold" else ()
    chance = plain_chance(rules, action.fighter, "nerve", physical=True, busy=busy)
    called = called_size(rules, "small") if order.method == "hold" else 0
    mods = (
        Mod("steps", maneuvers.NERVE_STEP * order.steps),
        Mod("limb", rules.number("nerve-limb-bonus") * order.limb),
        Mod("called small†", -called),
        Mod("Called Shot skill", SUPPORT_PER_RANK * action.support("called-shot") * (order.method == "hold")),
        Mod("Florentine", action.florentine[0]),
    )
    return Chance(chance.mods + mods, called)


def grip_chance(rules: Rules, fighter: CountsFighter) -> Chance:
    return plain_chance(rules, fighter, "dex-save").plus(Mod("weapon rank", 3 * weapon_rank(rules, fighter)))


def shock_chance(rules: Rules, fighter: CountsFighter, step: int) -> Chance:
    penalty = Mod(f"step {step}†", -step * rules.number("shock-penalty"))
    return plain_chance(rules, fighter, "shock-save").plus(penalty)
