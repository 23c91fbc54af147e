"""What each maneuver does once its attack has hit. Each gives the words that it adds to the outcome."""

from dataclasses import dataclass

from bot.offers import Field, Form, Offer
from bot.rules.effects import cure, inflict
from bot.rules.l5r.health import maiming_wounds, standing
from bot.rules.l5r.state import Bind, Grapple, L5RFighter, L5RScene
from bot.rules.l5r.ties import let_fall
from bot.text import counted
from grammar import quote


@dataclass(frozen=True)
class Blow:
    """An attack that has hit, as a maneuver's effect sees it."""

    scene: L5RScene
    attacker: L5RFighter
    target: L5RFighter | None
    weapon: str
    part: str
    # Raises on the maneuver above its cost.
    extra: int
    wounds: int
    # Whether the attacker won the maneuver's contest; None if there was none.
    won: bool | None


def bind(blow: Blow) -> str:
    scene, attacker, target = blow.scene, blow.attacker, blow.target
    if target is not None and target.weapon and not (attacker.bind or target.bind):
        inflict(scene, scene.change(attacker, bind=Bind(target.id, blow.weapon, True, blow.extra)), "bound")
        inflict(scene, scene.change(target, bind=Bind(attacker.id, target.weapon)), "bound")
    return "both weapons are bound"


def body_slam(blow: Blow) -> str:
    steps = blow.attacker.sheet.trait("strength") + blow.extra
    if blow.target is not None:
        form = Form("Pushed into something", (Field("amount", "Wounds", "5"),))
        line, once = f"damage target:{blow.target.ref}", f"slam:{blow.attacker.id}:{blow.target.id}"
        blow.scene.offer(Offer("GM: into an obstacle", line, "gm", once=once, form=form))
    return f"pushed back {steps * 1.5:g} m ({steps * 5} ft)"


def called(blow: Blow) -> str:
    scene, target = blow.scene, blow.target
    if target is not None and blow.wounds > maiming_wounds(scene.rules, target.sheet):
        scene.open_moment(moment := f"called:{target.id}")
        for verdict, label in (
            ("penalty", f"{blow.part} penalty"),
            ("destroyed", f"{blow.part} destroyed"),
            ("nothing", "nothing more"),
        ):
            line = f"verdict {verdict} target:{target.ref} part:{quote(blow.part)}"
            scene.offer(Offer(f"GM: {label}", line, "gm", moment=moment, closes=True))
    return ""


def disarm(blow: Blow) -> str:
    scene, target = blow.scene, blow.target
    if target is None or not target.weapon:
        return ""
    mine, theirs = blow.attacker.sheet.gear(blow.weapon), target.sheet.gear(target.weapon)
    if theirs.wooden and not mine.wooden and mine.skill not in ("", "jiujutsu"):
        scene.open_moment(moment := f"splinter:{target.id}")
        line = f"verdict broken target:{target.ref} part:{quote(target.weapon)}"
        scene.offer(Offer(f"GM: break the {target.weapon}", line, "gm", moment=moment, closes=True))
    if blow.won is False:
        return f"keeps the {target.weapon}"
    let_fall(scene, target, target.weapon, disarmed=True)
    return "disarmed"


def feint(blow: Blow) -> str:
    held = max(blow.attacker.free_raises, 1 + blow.extra)
    blow.scene.change(blow.attacker, free_raises=held)
    return f"{counted(held, 'Free Raise')} on the next attack"


def knockdown(blow: Blow) -> str:
    if blow.target is None or blow.won is None:
        return ""
    if blow.won:
        inflict(blow.scene, cure(blow.scene, blow.target, "mounted"), "prone")
    return "knocked prone" if blow.won else "stays up"


def parry(blow: Blow) -> str:
    bonus = 5 * (1 + blow.extra)
    if blow.target is not None:
        bonus = max(bonus, blow.attacker.parries.get(blow.target.id, 0))
        blow.scene.change(blow.attacker, parries={**blow.attacker.parries, blow.target.id: bonus})
    blow.scene.say(
        f"Parry: Armor TN +{bonus} against {blow.target or 'the target'} until {blow.attacker}'s next turn."
    )
    return ""


def pommel(blow: Blow) -> str:
    loss = 5 * (1 + blow.extra)
    if blow.target is not None:
        loss = blow.scene.change(blow.target, shaken=max(loss, blow.target.shaken)).shaken
    return f"Armor TN −{loss} until their turn"


def grapple(blow: Blow) -> str:
    scene, attacker, target = blow.scene, blow.attacker, blow.target
    if target is not None and standing(scene.rules, target) and not (attacker.grapple or target.grapple):
        chain = blow.weapon if attacker.sheet.gear(blow.weapon).skill == "chain-weapons" else ""
        inflict(scene, scene.change(attacker, grapple=Grapple(target.id, True, chain)), "grappled")
        inflict(scene, scene.change(target, grapple=Grapple(attacker.id)), "grappled")
    return "grappled"
