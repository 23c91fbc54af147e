"""The tracker, the turn announcement, and the fight as JSON."""

from typing import Any

from bot.offers import Offer, Style
from bot.replies.cards import Card
from bot.rules.effects import describe
from bot.rules.fight import TURN
from bot.rules.l5r.actions import actions_left
from bot.rules.l5r.defence import armor_tn, reduction
from bot.rules.l5r.duel import STAGES, challenger
from bot.rules.l5r.health import health
from bot.rules.l5r.order import score, turn_order
from bot.rules.l5r.rolls import center_bonus
from bot.rules.l5r.stances import open_stances
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.text import bold, code, counted, secret, strike

_SHOWN_STATES = 6


def states(scene: L5RScene, fighter: L5RFighter) -> list[str]:
    """What anyone watching can tell."""
    found = [effect.name for effect in fighter.effects] + ["fatigued"] * bool(fighter.sheet.fatigue)
    ward = scene.find(fighter.ward)
    found += [f"guards {ward}"] if ward is not None and not ward.hidden else []
    found += [f"Armor TN −{fighter.shaken}"] * bool(fighter.shaken) + ["dueling"] * bool(fighter.duel)
    return found + ([f"readying {fighter.task.label}"] if fighter.task else [])


def holdings(scene: L5RScene, fighter: L5RFighter) -> list[str]:
    """Bonuses that are waiting to be used."""
    held = [counted(fighter.free_raises, "Free Raise")] * bool(fighter.free_raises)
    held += [f"Assist {fighter.assist.signed()}"] if fighter.assist else []
    held += [f"Center {center_bonus(fighter).signed()}"] * fighter.turn.center
    foes = ((scene.find(each), bonus) for each, bonus in fighter.parries.items())
    return held + [
        f"Parry +{bonus} against {foe}" for foe, bonus in foes if foe is not None and not foe.hidden
    ]


def _row(scene: L5RScene, fighter: L5RFighter) -> str:
    fight, state = scene.fight, health(scene.rules, fighter)
    name = (
        bold(f"▶ {fighter}")
        if fighter.id == fight.current
        else strike(fighter)
        if state.fallen
        else str(fighter)
    )
    row = f"{code(f'{score(fight, fighter):>2}')} {name}"
    if state.fallen:
        return f"{row} · {state.rank.title()}"
    row += f" · {fighter.stance.title()} · {state.rank.title()}"
    row += scene.guarded(
        fighter, f" {fighter.wounds}/{state.falls_at - 1} · TN {armor_tn(fight, fighter).number}"
    )
    seen = states(scene, fighter)
    return row + "".join(f" · {word}" for word in seen[:_SHOWN_STATES]) + " …" * (len(seen) > _SHOWN_STATES)


def tracker(scene: L5RScene) -> Card:
    fight = scene.fight
    rows = [
        secret(_row(scene, each) + " · hidden") if each.hidden else _row(scene, each)
        for each in turn_order(fight)
    ]
    title = f"Round {fight.round}" if fight.begun else "Getting ready"
    return Card(title, (*rows, *([] if fight.begun else ["", "Join, then the GM begins."])))


def own_offer(
    fighter: L5RFighter, label: str, line: str, *, once: bool = False, style: Style = "plain", row: int = 0
) -> Offer:
    """A button for whoever runs a fighter, good for this turn."""
    line = f"{line} as:{fighter.ref}"
    return Offer(
        label,
        line,
        "fighter",
        fighter=fighter.id,
        moment=TURN,
        once=label if once else "",
        secret=fighter.hidden,
        style=style,
        row=row,
    )


def _next_step(scene: L5RScene, fighter: L5RFighter) -> tuple[str, list[Offer]]:
    """What the turn is most likely for, in a line and as buttons."""

    def offer(label: str, line: str) -> Offer:
        return own_offer(fighter, label, line, once=True, style="main")

    if fighter.has("stunned"):
        return "Stunned: no actions this turn.", []
    if fighter.task is not None:
        go_on = Offer(
            f"Go on with the {fighter.task.label}",
            fighter.task.line,
            "fighter",
            fighter=fighter.id,
            moment=TURN,
            once="task",
            secret=fighter.hidden,
            style="main",
        )
        return f"The {fighter.task.label} that was begun is waiting.", [go_on]
    if fighter.duel is not None:
        return f"In a duel: the {STAGES[fighter.duel.stage]} is next.", [
            offer(STAGES[fighter.duel.stage], "duel")
        ]
    if fighter.grapple is not None:
        moves = ("hit", "throw", "break") if fighter.grapple.control else ()
        return f"{'In' if moves else 'Not in'} control of the grapple.", [
            offer(move.title(), f"grapple move:{move}") for move in moves
        ]
    if fighter.has("entangled"):
        return "", [offer("Break free", "break")]
    offers = [offer("Stand up", "stand")] * fighter.has("prone") + [offer("Pick up", "pickup")] * bool(
        fighter.dropped
    )
    offers += (
        [offer("Let go", "release") if fighter.bind.binder else offer("Break the Bind", "break")]
        if fighter.bind
        else []
    )
    if (foe := challenger(scene, fighter)) is not None and not foe.hidden:
        return f"{foe} has challenged {fighter} to a duel.", [offer("Accept the duel", "duel"), *offers]
    return "", offers if fighter.bind else [offer("Attack", "attack"), *offers]


def announcement(scene: L5RScene) -> Card:
    fight = scene.fight
    fighter = fight.fighters[fight.current]
    state = health(scene.rules, fighter)
    note, offers = _next_step(scene, fighter)
    left = actions_left(fighter)
    lines = [f"{fighter.stance.title()} Stance · {left[0].upper()}{left[1:]}"]
    if seen := [state.rank.title() + scene.guarded(fighter, f" (TN +{state.penalty})")] * bool(
        state.penalty
    ) + [scene.guarded(fighter, describe(effect), effect.name) for effect in fighter.effects]:
        lines.append(" · ".join(seen))
    held = (
        holdings(scene, fighter)
        if not fighter.npc
        else [each for each in holdings(scene, fighter) if "+" not in each]
    )
    lines += ["Holding: " + ", ".join(held)] if held else []
    lines += [note] if note else []
    offers += [own_offer(fighter, "More…", "menu"), own_offer(fighter, "End turn", "next", once=True)]
    stances = [] if fighter.turn.acted else open_stances(fighter)
    offers += [own_offer(fighter, stance.title(), f"stance {stance}", row=1) for stance in stances]
    title = f"Round {fight.round}: {fighter}'s turn"
    if fighter.hidden:
        title, lines = secret(title, f"Round {fight.round}: over to the GM"), [secret(line) for line in lines]
    return Card(title, tuple(lines), offers=tuple(offers))


def summary(scene: L5RScene) -> dict[str, Any]:
    fight = scene.fight
    current = scene.find(fight.current)
    return {
        "round": fight.round,
        "turn": current.name if current else None,
        "order": [each.name for each in turn_order(fight)],
        "fighters": {
            each.name: {
                "wounds": each.wounds,
                "conditions": list(dict.fromkeys([*each.conditions, *["fatigued"] * bool(each.fatigue)])),
                "rank": health(scene.rules, each).rank,
                "stance": each.stance,
                "armor_tn": armor_tn(fight, each).number,
                "reduction": max(0, reduction(each).number),
                "void_points": each.sheet.void_points,
                "free_raises": each.free_raises,
            }
            for each in scene.fighters
        },
    }
