"""The iaijutsu duel. Each duelist declares on their own turn, and a stage is rolled once both have."""

from msgspec.structs import replace

from bot.dice import Pool
from bot.refusal import Refusal
from bot.rules.l5r.attack import resolve
from bot.rules.l5r.health import health, standing
from bot.rules.l5r.orders import Order
from bot.rules.l5r.plan import Plan, plan_attack
from bot.rules.l5r.rolls import Boosts, Check, as_action, contest, make, skill_check
from bot.rules.l5r.stances import choose_stance
from bot.rules.l5r.state import Duel, L5RFighter, L5RScene
from bot.rules.l5r.ties import end_duel
from bot.rules.l5r.turns import end_turn
from bot.rules.l5r.void import can_spend, require_point
from bot.text import counted

STAGES = ("Assessment", "Focus", "Strike")


def challenger(scene: L5RScene, fighter: L5RFighter) -> L5RFighter | None:
    return next((each for each in scene.fighters if each.duel and each.duel.other == fighter.id), None)


def declare(
    scene: L5RScene,
    fighter: L5RFighter,
    foe: L5RFighter,
    *,
    void: bool,
    raises: int | None,
    first_blood: bool,
) -> None:
    """Challenge, accept, or go on to the next stage. It takes the whole turn."""
    if foe.id == fighter.id or not standing(scene.rules, foe):
        raise Refusal("A duel needs another fighter who is standing.")
    if (foe.duel and foe.duel.other != fighter.id) or (fighter.duel and fighter.duel.other != foe.id):
        raise Refusal("A fighter can be in only one duel at a time.")
    if fighter.turn.acted or fighter.grapple or fighter.has("stunned") or fighter.has("entangled"):
        scene.forbid(f"A duel takes {fighter}'s whole turn, free of any hold.")
    if health(scene.rules, fighter).rank == "down":
        scene.forbid(f"{fighter} is Down, and a duel takes more than a Free Action.")
    duel = fighter.duel or Duel(foe.id, first_blood=foe.duel.first_blood if foe.duel else first_blood)
    if raises and duel.stage < 2:
        raise Refusal("Raises are called on the Strike, the duel's third stage.", word="raises")
    if void:
        require_point(scene, fighter)
    choose_stance(scene, fighter, "void")
    fighter = scene.change(fighter, duel=replace(duel, ready=True, void=void, raises=raises))
    if duel.stage == 2:
        _strike_plan(scene, fighter, foe)
    if foe.duel is None:
        scene.headline(f"{fighter} challenges {foe} to a duel{' to first blood' if first_blood else ''}")
        scene.say(f"{foe} accepts with /duel on their turn. Leaving Void Stance calls it off.")
    elif not foe.duel.ready:
        scene.headline(f"{fighter} is ready for the {STAGES[duel.stage]}")
    else:
        (_assess, _focus, _strike)[duel.stage](scene, foe, fighter)
    end_turn(scene, fighter)


def _side(fighter: L5RFighter) -> Duel:
    assert fighter.duel is not None
    return fighter.duel


def _poised(scene: L5RScene, fighter: L5RFighter) -> tuple[L5RFighter, Boosts]:
    """The stance holds throughout, so its bonus comes in each round after the first, in or out of turn."""
    centered = replace(fighter, turn=replace(fighter.turn, center=fighter.center_round == scene.fight.round))
    return centered, Boosts(void=_side(fighter).void and can_spend(fighter, scene.fight.round))


def _check(scene: L5RScene, fighter: L5RFighter, trait: str) -> Check:
    fighter, boosts = _poised(scene, fighter)
    return as_action(scene, skill_check(scene, fighter, "iaijutsu", trait), boosts)


def _advance(scene: L5RScene, fighter: L5RFighter, **gains: object) -> None:
    side = _side(fighter)
    scene.change(fighter, duel=replace(side, stage=side.stage + 1, ready=False, void=False, **gains))


def _assess(scene: L5RScene, first: L5RFighter, second: L5RFighter) -> None:
    scene.headline(f"Assessment: {first} and {second}")
    totals = {}
    for fighter, foe in ((first, second), (second, first)):
        check = _check(scene, fighter, "awareness")
        tn = 10 + 5 * foe.sheet.insight_rank + check.hindrance.number
        totals[fighter.id] = make(scene, check, "plain", tn, against=foe, label=str(fighter)).total
        if totals[fighter.id] >= tn:
            scene.say(f"{fighter} takes {foe}'s measure, and may ask the GM one thing about them.")
    for fighter, foe in ((first, second), (second, first)):
        edge = totals[fighter.id] - totals[foe.id] >= 10
        _advance(scene, fighter, edge=edge)
        if edge:
            scene.say(f"{fighter} is ahead by 10 or more: +1k1 on the Focus.")


def _focus(scene: L5RScene, first: L5RFighter, second: L5RFighter) -> None:
    checks = [_check(scene, fighter, "void") for fighter in (first, second)]
    for check in checks:
        check.dice.add("Assessment", Pool(1, 1) if _side(check.fighter).edge else 0)
    margin = contest(scene, checks[0], checks[1], ties_stand=True)
    for fighter, lead in ((first, margin), (second, -margin)):
        free = max(0, lead // 5 - 1)
        _advance(scene, fighter, first=lead >= 5, free=free)
        if lead >= 5:
            bonus = f", with {counted(free, 'Free Raise')}" if free else ""
            scene.headline(f"Focus: {fighter} will strike first{bonus}")
    if abs(margin) < 5:
        scene.headline("Focus: they will strike at the same instant")


def _strike_plan(scene: L5RScene, fighter: L5RFighter, foe: L5RFighter, *, checked: bool = False) -> Plan:
    """A strike that was `checked` when it was declared stands, whatever has happened since."""
    side = _side(fighter)
    fighter, boosts = _poised(scene, scene.fresh(fighter))
    trial = L5RScene(scene.fight, scene.rules, scene.dice)
    trial.force = checked or scene.force
    order = Order(raises=side.raises, boosts=boosts, duel=side.free, weapon=fighter.weapon or "unarmed")
    return plan_attack(trial, fighter, scene.fresh(foe), order)


def _strike(scene: L5RScene, first: L5RFighter, second: L5RFighter) -> None:
    if _side(second).first:
        first, second = second, first
    together = None if _side(first).first else _strike_plan(scene, second, first, checked=True)
    drew_blood = resolve(scene, _strike_plan(scene, first, second, checked=True))
    decided = not standing(scene.rules, scene.fresh(second)) or (drew_blood and _side(first).first_blood)
    if together or not decided:
        scene.paragraph(second)
        resolve(scene, together or _strike_plan(scene, second, first, checked=True))
    scene.say("The duel is over.")
    end_duel(scene, first)
