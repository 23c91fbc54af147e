"""What ties two fighters together, a Bind, a grapple, a guard or a duel, and when it comes undone."""

from bot.rules.effects import cure, inflict
from bot.rules.l5r.health import standing
from bot.rules.l5r.state import Bind, Grapple, L5RFighter, L5RScene


def _both_ends(scene: L5RScene, fighter: L5RFighter, tie: Bind | Grapple | None) -> list[L5RFighter]:
    other = scene.find(tie.other) if tie else None
    return [scene.fresh(fighter), other] if other else [scene.fresh(fighter)]


def release_bind(scene: L5RScene, fighter: L5RFighter) -> None:
    for each in _both_ends(scene, fighter, scene.fresh(fighter).bind):
        if each.bind is not None and each.bind.weapon not in (*each.hands, *each.dropped, *each.broken):
            scene.change(each, weapon=each.bind.weapon)
        cure(scene, scene.change(each, bind=None), "bound")


def release_grapple(scene: L5RScene, fighter: L5RFighter) -> None:
    for each in _both_ends(scene, fighter, scene.fresh(fighter).grapple):
        cure(scene, scene.change(each, grapple=None), "grappled")


def end_duel(scene: L5RScene, fighter: L5RFighter) -> None:
    duel = scene.fresh(fighter).duel
    other = duel and scene.find(duel.other)
    scene.change(fighter, duel=None)
    if other and other.duel and other.duel.other == fighter.id:
        scene.change(other, duel=None)


def let_fall(
    scene: L5RScene, fighter: L5RFighter, weapon: str, *, disarmed: bool, broken: bool = False
) -> None:
    """A weapon leaves the hand for the ground. A Bind on it ends."""
    fighter = scene.fresh(fighter)
    hands = [*fighter.hands, "", ""]
    if weapon in hands:
        hands.remove(weapon)
    dropped = tuple(each for each in fighter.dropped if each != weapon) + (() if broken else (weapon,))
    scene.change(
        fighter,
        weapon=hands[0],
        off_hand=hands[1],
        dropped=dropped,
        broken=(*fighter.broken, weapon) if broken else fighter.broken,
    )
    if fighter.bind is not None and fighter.bind.weapon == weapon:
        release_bind(scene, fighter)
    if disarmed:
        inflict(scene, fighter, "disarmed")


def loosen(scene: L5RScene) -> None:
    """Undo each tie whose other end has fallen or left, or whose condition was taken off by hand."""

    def up(fighter_id: int) -> bool:
        other = scene.find(fighter_id)
        return other is not None and standing(scene.rules, other)

    for fighter_id in scene.fight.fighters:
        fighter = scene.fight.fighters[fighter_id]
        if fighter.bind and not (up(fighter.id) and up(fighter.bind.other) and fighter.has("bound")):
            release_bind(scene, fighter)
            scene.say(f"{fighter} is no longer in a Bind.")
        if fighter.grapple and not (up(fighter.id) and up(fighter.grapple.other) and fighter.has("grappled")):
            release_grapple(scene, fighter)
            scene.say(f"{fighter} is no longer in a grapple.")
        if fighter.ward and not (up(fighter.id) and scene.find(fighter.ward)):
            scene.change(fighter, ward=0)
        target_gone = fighter.task and fighter.task.target and not scene.find(fighter.task.target)
        if fighter.task and (target_gone or not up(fighter.id)):
            scene.change(fighter, task=None)
            scene.say(f"{fighter}'s {fighter.task.label} comes to nothing.")
        if fighter.duel and not (up(fighter.id) and up(fighter.duel.other) and fighter.stance == "void"):
            end_duel(scene, fighter)
            scene.say(f"{fighter}'s duel is off.")
        if fighter.weapon and not (fighter.dropped or fighter.broken) and fighter.has("disarmed"):
            let_fall(scene, fighter, fighter.weapon, disarmed=False)
