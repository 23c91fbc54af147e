"""What a sheet's numbers come to: RSC, FSC, support ranks, rank bonuses, weapons in hand and armor."""

from collections.abc import Collection
from fractions import Fraction
from math import floor

from bot.rules.counts import words
from bot.rules.counts.settings import SHEET_DEFAULTS
from bot.rules.counts.state import CountsFighter, CountsSheet, Skill, Weapon
from bot.rules.settings import Rules

SUPPORT_PER_RANK = 3
_UNTRAINED = Skill()


def number(rules: Rules, sheet: CountsSheet, key: str) -> int:
    if key in SHEET_DEFAULTS and key not in sheet.numbers:
        return rules.number(f"default-{key}")
    return sheet.numbers.get(key, 0)


def boosted(rules: Rules, fighter: CountsFighter, key: str) -> int:
    """A sheet's number with the effects on it."""
    return number(rules, fighter.sheet, key) + from_effects(fighter, key)


def from_effects(fighter: CountsFighter, key: str) -> int:
    return sum(pool.bonus for _, pool in fighter.modifiers(key))


def men_left(sheet: CountsSheet) -> int:
    return max(sheet.numbers.get("men", 0) - sheet.numbers.get("men-spent", 0), 0)


def rank(sheet: CountsSheet, skill: str) -> int:
    return sheet.skills.get(skill, _UNTRAINED).rank


def rsc(rules: Rules, sheet: CountsSheet, skill: str) -> int:
    """The Raw Success Chance. A save has none, so its own value stands in."""
    if skill in words.SAVES:
        return number(rules, sheet, skill)
    return rank(sheet, skill) * 10 + number(rules, sheet, "lvf")


def fsc(rules: Rules, sheet: CountsSheet, skill: str, busy: Collection[str] = (), also: str = "") -> int:
    """The Full Success Chance. `busy` skills are supporting the roll; `also` is one more secondary."""
    typed = sheet.skills.get(skill, _UNTRAINED).fsc
    if typed is not None:
        return typed
    name = skill.partition(".")[0]
    secondaries = {*sheet.links.get(f"secondary.{name}", ()), also} - {*busy, name}
    tertiaries = {*sheet.links.get(f"tertiary.{name}", ())} - {*busy, name} - secondaries
    return (
        rsc(rules, sheet, skill)
        + rules.number("secondary-bonus") * sum(rank(sheet, each) for each in secondaries)
        + rules.number("tertiary-bonus") * sum(rank(sheet, each) for each in tertiaries)
    )


def support_key(sheet: CountsSheet, skill: str, primary: str) -> str:
    """Where the sheet keeps a support skill for this weapon or other primary skill."""
    families = {weapon.name: weapon.family for weapon in sheet.weapons} | {words.UNARMED: words.UNARMED}
    grouped = f"{skill}.{families.get(primary, primary)}"
    first = next(iter(families.values()))
    return grouped if grouped in sheet.skills or families.get(primary, first) != first else skill


def support_rank(sheet: CountsSheet, skill: str, primary: str) -> int:
    return rank(sheet, support_key(sheet, skill, primary))


def speed_points(rules: Rules, ranks: int) -> int:
    return ranks // rules.number("ranks-per-speed")


def damage_points(rules: Rules, ranks: int) -> int:
    return ranks // rules.number("ranks-per-damage")


def is_weapon_skill(sheet: CountsSheet, skill: str) -> bool:
    return skill in (words.UNARMED, "grapple") or any(weapon.name == skill for weapon in sheet.weapons)


def in_hand(fighter: CountsFighter) -> tuple[str, ...]:
    if fighter.has("disarmed"):
        return ()
    names = [weapon.name for weapon in fighter.sheet.weapons]
    kept = tuple(name for name in fighter.hands or () if name in names)
    return kept or tuple(name for name in names[:1] if fighter.hands != ())


def weapon_of(rules: Rules, fighter: CountsFighter, name: str = "") -> Weapon:
    """The named weapon, else the one in hand, else bare hands."""
    name = name or next(iter(in_hand(fighter)), "")
    for weapon in fighter.sheet.weapons:
        if weapon.name == name:
            return weapon
    punch = fighter.sheet.punch or rules.word("default-punch")
    return Weapon(words.UNARMED, rules.number("unarmed-wsd"), punch, "crush")


def wearing_rank(sheet: CountsSheet) -> Fraction:
    """The best Armor Wearing skill for what is worn: a fifth is lost for each class between them."""
    worn = words.ARMOR_CLASSES.index(sheet.armor_class or words.ARMORS[sheet.armor])
    return max(
        rank(sheet, f"wearing-{kind}") * Fraction(5 - abs(at - worn), 5)
        for at, kind in enumerate(words.ARMOR_CLASSES)
    )


def armor_penalty(sheet: CountsSheet) -> int:
    if not sheet.armor:
        return 0
    return max(sheet.numbers.get("armor-penalty", 0) - floor(SUPPORT_PER_RANK * wearing_rank(sheet)), 0)


def in_armor(sheet: CountsSheet, key: str) -> float:
    """MVM or AGL as worn, to the half point."""
    bare = sheet.numbers.get(key, 0)
    if not sheet.armor:
        return bare
    ranks = wearing_rank(sheet)
    regained = floor(ranks) / 2 if ranks else -1
    return max(min(bare - sheet.numbers.get(f"armor-{key}", 0) + regained, bare), 0)


def is_down(rules: Rules, fighter: CountsFighter) -> bool:
    fallen = any(fighter.has(condition) for condition in ("unconscious", "dying", "dead"))
    return fallen or fighter.wounds >= number(rules, fighter.sheet, "hp")


def can_act(rules: Rules, fighter: CountsFighter) -> bool:
    return not is_down(rules, fighter) and not fighter.has("stunned")
