"""The action budget: whose turn it is, who is able to act, and paying for an action."""

from enum import IntEnum

from msgspec.structs import replace

from bot.refusal import Fix, Refusal
from bot.rules.l5r.health import health
from bot.rules.l5r.stances import barred, open_stances
from bot.rules.l5r.state import L5RFighter, L5RScene, Task
from bot.rules.l5r.void import hit_moment, require_point, spend_point
from bot.text import counted


class Speed(IntEnum):
    """Up to Complex, the value is what it costs in Simple Actions."""

    FREE = 0
    SIMPLE = 1
    COMPLEX = 2
    TWO_TURNS = 3

    def __str__(self) -> str:
        return f"a {self.name.title()} Action" if self < Speed.TWO_TURNS else "two Complex Actions"


def in_stance(scene: L5RScene, fighter: L5RFighter, speed: Speed) -> Speed:
    """Earth makes everything a step slower."""
    exempt = speed is Speed.COMPLEX and scene.rules.word("earth-complex") == "one-turn"
    if fighter.stance != "earth" or exempt:
        return speed
    return Speed(speed + 1)


def actions_left(fighter: L5RFighter) -> str:
    words = ("only Free Actions", "one Simple Action", "one Complex or two Simple Actions")
    return words[min(fighter.turn.actions, 2)]


def require_able(
    scene: L5RScene, fighter: L5RFighter, doing: str, *, fire: bool = False, held: str = ""
) -> None:
    """`fire` says that Fire Stance allows it; `held` names the hold that it may be done in."""
    if (rank := health(scene.rules, fighter)).fallen:
        scene.forbid(f"{fighter} is {rank.rank.title()} and cannot act.")
    if fighter.has("stunned"):
        scene.forbid(f"{fighter} is stunned and can take no actions.", fixes=[end_turn_fix(fighter)])
    if fighter.has("entangled") and held != "entangled":
        scene.forbid(
            f"{fighter} is entangled and may only try to break free.",
            fixes=[Fix("Break free", line=f"break as:{fighter.ref}")],
        )
    if fighter.grapple is not None and held not in ("grappled", "entangled"):
        scene.forbid(
            f"{fighter} is in a grapple, where only the one in control acts, with /grapple.",
            fixes=[end_turn_fix(fighter)],
        )
    if fighter.stance == "void":
        scene.forbid("Void Stance gives up every action.", fixes=stance_fixes(fighter, "void"))
    if not fighter.turn.acted and (reason := barred(fighter, fighter.stance)):
        scene.forbid(reason, fixes=stance_fixes(fighter, fighter.stance))
    if fighter.stance == "fire" and not fire:
        hint = "Fire allows only melee attacks and moving closer."
        scene.forbid(
            f"{doing} is not allowed in Fire Stance.", hint=hint, fixes=stance_fixes(fighter, "fire")
        )


def end_turn_fix(fighter: L5RFighter) -> Fix:
    return Fix("End turn", line=f"next as:{fighter.ref}")


def stance_fixes(fighter: L5RFighter, *not_these: str) -> list[Fix]:
    if fighter.turn.acted:
        return []
    stances = [each for each in open_stances(fighter) if each not in (*not_these, "void")]
    return [Fix(f"Do it in {stance.title()}", {"stance": stance}) for stance in stances[:2]]


def require_time(scene: L5RScene, fighter: L5RFighter, doing: str, speed: Speed, *fixes: Fix) -> None:
    if health(scene.rules, fighter).rank == "down":
        if speed > Speed.FREE:
            scene.forbid(
                f"{fighter} is Down: only Free Actions, each for a Void Point.", fixes=[end_turn_fix(fighter)]
            )
        require_point(scene, fighter)
    if min(speed, Speed.COMPLEX) > fighter.turn.actions:
        earth = " in Earth Stance" if fighter.stance == "earth" else ""
        scene.forbid(
            f"{doing} takes {speed}{earth}, and {fighter} has {actions_left(fighter)} left.",
            fixes=[*fixes, end_turn_fix(fighter)],
        )


def spend(scene: L5RScene, fighter: L5RFighter, speed: Speed) -> L5RFighter:
    """Take an action that `require_time` has allowed out of the turn."""
    fighter = scene.fresh(fighter)
    if health(scene.rules, fighter).rank == "down" and speed is Speed.FREE:
        spend_point(scene, fighter)
    scene.close_moment(hit_moment(fighter))
    turn = replace(fighter.turn, acted=True, actions=max(0, fighter.turn.actions - speed))
    return scene.change(fighter, turn=turn, hit=None)


def act(
    scene: L5RScene, fighter: L5RFighter, doing: str, speed: Speed, *, fire: bool = False, held: str = ""
) -> L5RFighter:
    """Check and pay for an action that takes no more than this turn."""
    require_able(scene, fighter, doing, fire=fire, held=held)
    speed = in_stance(scene, fighter, speed)
    require_time(scene, fighter, doing, speed)
    return spend(scene, fighter, speed)


def work_on(scene: L5RScene, fighter: L5RFighter, task: Task, *, anew: bool = False) -> bool:
    """Put this turn into something that takes `task.turns` Complex Actions. True if this is the last."""
    begun = fighter.task
    if begun is not None and begun.key != task.key and not anew:
        raise Refusal(
            f"{fighter} has begun a different {begun.label}.",
            fixes=[Fix("Go on with it", line=begun.line), Fix("Drop it and start this", {"anew": "true"})],
        )
    if begun is not None and not anew:
        # Taking Earth in the middle of a long spell doubles what is left of it.
        task = replace(task, turns=begun.turns * 2 if task.earth and not begun.earth else begun.turns)
    if task.turns <= 1:
        scene.change(fighter, task=None)
        return True
    fighter = spend(scene, fighter, Speed.COMPLEX)
    scene.change(fighter, task=replace(task, turns=task.turns - 1, round=scene.fight.round))
    scene.headline(f"{fighter} {'goes on with the' if begun and not anew else 'commits to the'} {task.label}")
    when = "next turn" if task.turns == 2 else f"after {counted(task.turns - 1, 'more Complex Action')}"
    earth = "In Earth a Complex Action takes two turns. " if task.earth else ""
    scene.say(f"{earth}It is rolled {when}, by the same command or its button.")
    return False


def complex_action(
    scene: L5RScene, fighter: L5RFighter, doing: str, line: str, *, fire: bool = False, held: str = ""
) -> bool:
    """Check and pay for a Complex Action, which Earth spreads over two turns. True if it happens now."""
    require_able(scene, fighter, doing, fire=fire, held=held)
    speed = in_stance(scene, fighter, Speed.COMPLEX)
    require_time(scene, fighter, doing, speed)
    if speed is Speed.TWO_TURNS:
        other = fighter.task is not None and fighter.task.key != doing
        if not work_on(scene, fighter, Task(doing, doing.lower(), line, 2, earth=True), anew=other):
            return False
    spend(scene, fighter, Speed.COMPLEX)
    return True
