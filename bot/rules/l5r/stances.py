"""The five stances, and taking one."""

from dataclasses import dataclass

from bot.dice import Pool
from bot.rules.l5r.state import L5RFighter, L5RScene

_NOTHING = Pool(0, 0)


@dataclass(frozen=True)
class Stance:
    other_name: str
    summary: str
    attack: Pool = _NOTHING
    armor_tn: int = 0


STANCES = {
    "air": Stance("defense", "Armor TN + Air + Defense; attacks −2k0", Pool(-2, 0)),
    "earth": Stance(
        "full-defense",
        "Armor TN +10, Reduction + Earth; attacks −2k1; every action a step slower",
        Pool(-2, -1),
        10,
    ),
    "fire": Stance(
        "full-attack", "attacks +2k1, Armor TN −10; melee attacks and closing moves only", Pool(2, 1), -10
    ),
    "void": Stance("center", "no actions; next round +10 Initiative and +1k1 + Void on one roll"),
    "water": Stance("attack", "no bonus and no limits"),
}
SYNONYMS = {stance.other_name: name for name, stance in STANCES.items()} | {
    "centre": "void",
    "defence": "air",
    "full-defence": "earth",
}


def barred(fighter: L5RFighter, stance: str) -> str:
    """Why the fighter may not choose a stance, or nothing if it may."""
    if fighter.has("dazed") and stance not in ("air", "earth"):
        return f"{fighter} is dazed, and may choose only Air or Earth."
    if fighter.has("prone") and stance not in ("water", "air"):
        return f"{fighter} is prone, and may choose only Water or Air."
    if stance == "fire" and (fighter.fatigue or fighter.has("mounted")):
        return f"Fire Stance is closed to {fighter}, who is {'fatigued' if fighter.fatigue else 'mounted'}."
    return ""


def open_stances(fighter: L5RFighter) -> list[str]:
    return [stance for stance in ("water", "air", "earth", "fire", "void") if not barred(fighter, stance)]


def set_stance(scene: L5RScene, fighter: L5RFighter, stance: str) -> L5RFighter:
    """Change stance with no check, and drop what depended on the old one."""
    fighter = scene.change(fighter, stance=stance)
    if fighter.task is not None and fighter.task.earth and stance != "earth":
        scene.say(f"{fighter} leaves Earth and drops the {fighter.task.label}.")
        fighter = scene.change(fighter, task=None)
    return fighter


def choose_stance(scene: L5RScene, fighter: L5RFighter, stance: str) -> L5RFighter:
    if stance != fighter.stance and fighter.turn.acted:
        scene.forbid(f"{fighter} has acted this turn, so the stance stays {fighter.stance.title()}.")
    if not fighter.turn.acted and (reason := barred(fighter, stance)):
        scene.forbid(reason)
    return set_stance(scene, fighter, stance)
