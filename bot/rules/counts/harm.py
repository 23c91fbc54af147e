"""Wounds and system shock."""

from bot.offers import Offer
from bot.rules import effects
from bot.rules.counts import aiming, skills
from bot.rules.counts.chance import explain, roll
from bot.rules.counts.state import CountsFighter, CountsScene
from bot.rules.settings import Rules

LAST_STEP = 6
MAX_WOUNDS = 99999


def shock_step(rules: Rules, wounds: int, hp: int) -> int:
    """0 to 6, or −1 short of the first. The last step lies just beyond the one before it."""
    past = wounds * 100 - rules.number("shock-start") * hp
    size = rules.number("shock-step") * hp
    return LAST_STEP if past > (LAST_STEP - 1) * size else max(past // size, -1)


def health_word(rules: Rules, fighter: CountsFighter) -> str:
    hp = skills.number(rules, fighter.sheet, "hp")
    if fighter.wounds >= hp:
        return "out"
    if not fighter.wounds:
        return "unhurt"
    return ("scratched", "hurt", "badly hurt", "barely standing")[fighter.wounds * 4 // hp]


def health(scene: CountsScene, fighter: CountsFighter) -> str:
    word = health_word(scene.rules, fighter)
    hp = skills.number(scene.rules, fighter.sheet, "hp")
    return word + scene.guarded(fighter, f" ({fighter.wounds}/{hp})")


def add_wounds(scene: CountsScene, fighter: CountsFighter, amount: int) -> int:
    """Returns the step of system shock that this enters, or −1."""
    before = scene.fresh(fighter).wounds
    after = scene.change_sheet(fighter, wounds=min(max(before + amount, 0), MAX_WOUNDS))
    hp = skills.number(scene.rules, after.sheet, "hp")
    if amount > 0 and "hp" not in after.sheet.numbers:
        explain(scene, scene.guarded(fighter, f"{fighter}'s sheet gives no HP, so it is {hp}†."))
    step = shock_step(scene.rules, after.wounds, hp)
    return step if step > shock_step(scene.rules, before, hp) else -1


def shock(scene: CountsScene, fighter: CountsFighter, step: int, *, limb: bool = False) -> None:
    fighter, rules = scene.fresh(fighter), scene.rules
    if step < 0 or fighter.has("dead"):
        return
    scene.paragraph(fighter)
    explain(scene, f"System shock† for {fighter}, at step {step} of 0 to {LAST_STEP}.")
    if roll(scene, fighter, "shock", "System shock", aiming.shock_chance(rules, fighter, step)).level:
        scene.headline(f"{fighter} withstands the shock")
    elif limb:
        effects.inflict(scene, fighter, "limb-disabled")
        scene.headline(f"{fighter} loses the use of a limb")
    elif step >= rules.number("shock-dead"):
        effects.inflict(scene, fighter, "dying")
        scene.headline(f"{fighter} dies of shock, if the GM confirms it")
        _offer_fate(scene, fighter)
    elif step >= rules.number("shock-unconscious"):
        effects.inflict(scene, fighter, "unconscious")
        scene.headline(f"{fighter} falls unconscious")
    else:
        until = scene.fight.count + rules.number("stun-counts")
        effects.inflict(scene, fighter, "stunned", "counts", until)
        scene.headline(f"{fighter} is stunned until count {until}")


def _offer_fate(scene: CountsScene, fighter: CountsFighter) -> None:
    moment = f"fate-{fighter.id}"
    scene.open_moment(moment)
    scene.offer(Offer(f"GM: {fighter} dies", f"fate dead {fighter.ref}", "gm", moment=moment, style="danger"))
    scene.offer(Offer(f"GM: {fighter} lives", f"fate alive {fighter.ref}", "gm", moment=moment))


def decide_fate(scene: CountsScene, fighter: CountsFighter, *, dead: bool) -> None:
    scene.close_moment(f"fate-{fighter.id}")
    for condition in ("dying", "dead", "unconscious"):
        effects.cure(scene, fighter, condition)
    effects.inflict(scene, fighter, "dead" if dead else "unconscious")
    scene.paragraph(fighter)
    scene.headline(f"{fighter} is dead" if dead else f"{fighter} lives, unconscious")
