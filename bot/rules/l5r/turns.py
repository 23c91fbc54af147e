"""Turns and rounds: what starts and ends with each, and passing the turn on."""

from msgspec.structs import replace

from bot.refusal import Fix, Refusal
from bot.rules.effects import expire
from bot.rules.fight import TURN
from bot.rules.l5r.grapple import contest_control
from bot.rules.l5r.health import standing
from bot.rules.l5r.order import beside, turn_order
from bot.rules.l5r.recovery import recover
from bot.rules.l5r.stances import barred, open_stances, set_stance
from bot.rules.l5r.state import L5RFighter, L5RScene, Turn
from bot.rules.l5r.ties import loosen


def _may_join(scene: L5RScene, fighter: L5RFighter, current: L5RFighter) -> bool:
    if not (fighter.npc and current.npc and fighter.owner == current.owner):
        return False
    return current.id in scene.acting or (bool(current.group) and current.group == fighter.group)


def require_turn(scene: L5RScene, fighter: L5RFighter) -> L5RFighter:
    """The fighter with its turn open. NPCs may come forward to act with the one whose turn it is."""
    fight = scene.fight
    current = scene.find(fight.current)
    if not fight.begun:
        raise Refusal("The fight has not begun.", fixes=[Fix("GM: begin", line="fight begin", gm=True)])
    if current is not None and current.id == fighter.id:
        return fighter
    together = current is not None and _may_join(scene, fighter, current)
    if not standing(scene.rules, fighter):
        scene.forbid(f"{fighter} has fallen and cannot act.")
    elif together and fighter.grapple and not (fighter.turn.open or fighter.turn.done):
        # Its turn opens with a contest, which must not be rolled for an order that may yet be refused.
        scene.forbid(f"{fighter} is in a grapple, and acts only when its own turn comes.")
    elif together and not fighter.turn.done:
        return fighter if fighter.turn.open else start_turn(scene, fighter)
    elif together:
        scene.forbid(f"{fighter} has already had a turn this round.")
    else:
        whose = "" if current is None or current.hidden else f"; it is {current}'s"
        scene.forbid(f"It is not {fighter}'s turn{whose}.", hint="/queue gives an order ahead of time.")
    return fighter


def start_turn(scene: L5RScene, fighter: L5RFighter) -> L5RFighter:
    centered = fighter.center_round == scene.fight.round
    delayed = fighter.turn.place is not None
    turn = replace(
        fighter.turn, open=True, center=fighter.turn.center if delayed else centered, shaken=fighter.shaken
    )
    fighter = scene.change(fighter, turn=turn, ward=0, ward_in_reach=True, parries={}, shaken=0)
    if centered and not delayed and fighter.stance == "void" and fighter.duel is None:
        fighter = set_stance(scene, fighter, "water")
    if reason := barred(fighter, fighter.stance):
        fighter = set_stance(scene, fighter, open_stances(fighter)[0])
        scene.say(f"{reason} The stance is now {fighter.stance.title()}.")
    if fighter.grapple is not None and not delayed:
        contest_control(scene, fighter)
    return scene.fresh(fighter)


def end_turn(scene: L5RScene, fighter: L5RFighter) -> None:
    fighter = scene.fresh(fighter)
    round = scene.fight.round
    if fighter.task is not None and fighter.task.round < round:
        scene.say(f"{fighter} lets the {fighter.task.label} go.")
        scene.change(fighter, task=None)
    turn = replace(fighter.turn, open=False, done=True, center=False)
    fighter = scene.change(fighter, turn=turn, turns_taken=fighter.turns_taken + 1)
    expire(scene, fighter, lambda effect: effect.unit == "turns" and effect.until <= fighter.turns_taken)


def delay(scene: L5RScene, fighter: L5RFighter, after: L5RFighter | None) -> None:
    later = [each for each in _to_come(scene) if each.id not in scene.acting]
    # A player's delay must not tell whether a hidden fighter is still to come.
    seen = [each for each in later if fighter.hidden or not each.hidden]
    if after is None and seen:
        after = seen[0]
    if after is None or after.id not in (each.id for each in later):
        lacking = f"{after} has no" if after else "nobody else has a"
        raise Refusal(f"A turn is delayed within the round, and {lacking} turn left in it.")
    if fighter.turn.acted:
        scene.forbid(f"{fighter} has already acted, so the turn cannot be delayed.")
    turn = replace(fighter.turn, open=False, place=beside(scene.fight, after, after=True))
    scene.change(fighter, turn=turn, shaken=max(fighter.shaken, fighter.turn.shaken))
    scene.headline(f"{fighter} waits until after {after}", f"{fighter} waits")


def _to_come(scene: L5RScene) -> list[L5RFighter]:
    return [each for each in turn_order(scene.fight) if not each.turn.done and standing(scene.rules, each)]


def settle(scene: L5RScene) -> None:
    loosen(scene)
    if not scene.fight.begun:
        return
    scene.update(round=scene.fight.this_round)
    while True:
        for fighter in scene.fighters:
            if fighter.turn.open and _is_over(scene, fighter):
                end_turn(scene, fighter)
        current = scene.find(scene.fight.current)
        if current is not None and current.turn.open:
            return
        _pass_turn(scene)
        scene.paragraph()
        loosen(scene)
        if not scene.fight.current:
            return


def _is_over(scene: L5RScene, fighter: L5RFighter) -> bool:
    if not standing(scene.rules, fighter):
        return True
    committed = fighter.task is not None and fighter.task.earth and fighter.task.round == scene.fight.round
    return fighter.turn.actions == 0 and (committed or scene.rules.on("auto-next"))


def _pass_turn(scene: L5RScene) -> None:
    to_come = _to_come(scene)
    if not to_come and any(standing(scene.rules, each) for each in scene.fighters):
        _end_round(scene)
        to_come = _to_come(scene)
    if not to_come:
        scene.update(current=0)
        scene.close_moment(TURN)
        return
    scene.update(current=to_come[0].id)
    scene.open_moment(TURN)
    if not to_come[0].turn.open:
        scene.paragraph(to_come[0])
        start_turn(scene, to_come[0])


def _end_round(scene: L5RScene) -> None:
    round = scene.fight.round
    for fighter in scene.fighters:
        if fighter.effects:
            scene.paragraph(fighter)
            expire(scene, fighter, lambda effect: effect.unit == "rounds" and effect.until <= round)
            recover(scene, scene.fresh(fighter))
    fighters = {}
    for each in scene.fighters:
        centered = each.stance == "void" and each.turn.done and standing(scene.rules, each)
        fighters[each.id] = replace(each, turn=Turn(), center_round=round + 1 if centered else 0)
    scene.update(round=round + 1, fighters=fighters)
    loosen(scene)
