"""The two maneuvers that need no attack, Assist and Guard, and getting out of a Bind or a tangle."""

from bot.dice import Pool
from bot.refusal import Refusal
from bot.rules.effects import cure
from bot.rules.l5r.actions import Speed, act, complex_action
from bot.rules.l5r.arms import final_pools
from bot.rules.l5r.health import standing
from bot.rules.l5r.rolls import (
    NO_BOOSTS,
    Boosts,
    Check,
    as_action,
    contest,
    make,
    modifiers,
    pool_check,
    skill_check,
    trait_check,
)
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.ties import release_bind
from bot.text import titled

TANGLE_TN = 20


def assist(scene: L5RScene, fighter: L5RFighter, ally: L5RFighter, skill: str, trait: str) -> None:
    scene.concealed |= ally.hidden
    act(scene, fighter, "Assist", Speed.SIMPLE)
    if ally.id == fighter.id or ally.side != fighter.side:
        scene.forbid("Assist helps an ally: not yourself, and not a foe.")
    if ally.has("deafened") or not standing(scene.rules, ally):
        scene.forbid(f"{ally} cannot hear {fighter}, so Assist would not help.")
    ranks = fighter.sheet.skill(skill) + fighter.sheet.trait(trait)
    bonus = Pool(0, 0, ranks) if scene.rules.word("assist") == "flat" else Pool(ranks, 0)
    held = ally.assist or Pool(0, 0)
    best = held if held.rolled + held.bonus > ranks else bonus
    scene.change(ally, assist=best)
    scene.headline(f"{fighter} assists {ally}{scene.guarded(fighter, ': ' + best.signed())}")
    scene.say(f"{titled(skill)} and {titled(trait)}, on the first roll of the next action.")
    if best != bonus:
        scene.say("An earlier Assist was higher, and only the highest counts.")


def guard(scene: L5RScene, fighter: L5RFighter, ward: L5RFighter) -> None:
    scene.concealed |= ward.hidden
    if ward.id == fighter.id:
        raise Refusal("Guard protects someone else. Air or Earth Stance protects yourself.")
    act(scene, fighter, "Guard", Speed.SIMPLE)
    scene.change(fighter, ward=ward.id, ward_in_reach=True)
    scene.headline(f"{fighter} guards {ward}")
    scene.say(f"Until {fighter}'s next turn: {ward} Armor TN +10, {fighter} −5.")


def set_reach(scene: L5RScene, fighter: L5RFighter, in_reach: bool) -> None:
    ward = scene.find(fighter.ward)
    if ward is None:
        raise Refusal(f"{fighter} is guarding nobody.")
    scene.change(fighter, ward_in_reach=in_reach)
    scene.headline(f"{ward} is {'back in' if in_reach else 'out of'} {fighter}'s reach")


def _bind_check(scene: L5RScene, fighter: L5RFighter, boosts: Boosts = NO_BOOSTS) -> Check:
    assert fighter.bind is not None
    final, _ = final_pools(fighter.sheet, fighter.bind.weapon)
    if final is not None:
        check = pool_check(scene, fighter, "weapon skill", final)
    else:
        check = skill_check(scene, fighter, fighter.sheet.gear(fighter.bind.weapon).skill, "agility", boosts)
    check.dice.add("Raises on the Bind", Pool(fighter.bind.extra, 0))
    return check


def break_bind(scene: L5RScene, fighter: L5RFighter, boosts: Boosts) -> None:
    assert fighter.bind is not None
    other = scene.fight.fighters[fighter.bind.other]
    fighter = act(scene, fighter, "Breaking a Bind", Speed.SIMPLE)
    check = as_action(scene, _bind_check(scene, fighter, boosts), boosts)
    won = contest(scene, check, _bind_check(scene, other)) > 0
    scene.headline(
        f"{fighter} breaks the Bind" if won else f"{other} holds the Bind on {fighter}",
        f"{fighter} is still bound",
    )
    if notes := modifiers(scene, check):
        scene.say(" · ".join(notes))
    if won:
        release_bind(scene, fighter)


def let_go(scene: L5RScene, fighter: L5RFighter) -> None:
    """The binder may do this at any time, at no cost."""
    if fighter.bind is None or not fighter.bind.binder:
        raise Refusal(f"{fighter} holds no Bind to let go of.")
    release_bind(scene, fighter)
    scene.headline(f"{fighter} lets the Bind go")


def break_free(scene: L5RScene, fighter: L5RFighter, tn: int, boosts: Boosts, line: str) -> None:
    if not complex_action(scene, fighter, "Breaking free", line, held="entangled"):
        return
    check = as_action(scene, trait_check(scene, scene.fresh(fighter), "strength"), boosts)
    tn += check.hindrance.number
    freed = make(scene, check, "plain", tn).total >= tn
    scene.headline(
        f"{cure(scene, fighter, 'entangled')} breaks free" if freed else f"{fighter} is still entangled"
    )
