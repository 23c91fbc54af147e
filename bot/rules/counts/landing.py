"""Everything that lands on one count."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules import effects
from bot.rules.counts import aiming, maneuvers, skills, timing
from bot.rules.counts.action import Action, actions
from bot.rules.counts.blows import Blow
from bot.rules.counts.chance import explain, roll
from bot.rules.counts.declaring import go_on
from bot.rules.counts.describing import describe
from bot.rules.counts.state import BLOWS, CountsFighter, CountsScene, Plan


def land_due(scene: CountsScene) -> int:
    """Resolve the count from how everyone stood when it began. Returns how many actions that was."""
    count, before = scene.fight.count, scene.fight.fighters
    due = [
        (fighter, plan)
        for fighter in scene.fighters
        if (plan := fighter.plan) and plan.stage in ("act", "feint") and plan.due <= count
    ]
    defended: dict[int, Plan] = {}
    finished = []
    for fighter, plan in due:
        if not skills.can_act(scene.rules, scene.fresh(fighter)):
            if not scene.rules.on("simultaneous-blows"):
                continue
            scene.paragraph(fighter)
            explain(scene, f"{fighter} finishes the action: all that is due on one count lands at once†.")
        doing = actions(scene.rules, fighter, plan)
        if plan.stage == "feint":
            _feint(scene, doing[0], before[doing[0].order.target], plan)
            continue
        for action in doing:
            _carry_out(scene, action, before, defended)
        _recover(scene, fighter, doing)
        finished.append((fighter, plan))
    for fighter, plan in (*finished, *((before[key], plan) for key, plan in defended.items())):
        go_on(scene, fighter, plan)
    return len(due)


def _carry_out(
    scene: CountsScene, action: Action, before: Mapping[int, CountsFighter], defended: dict[int, Plan]
) -> None:
    fighter, order = action.fighter, action.order
    if order.kind in BLOWS:
        target, defence = before[order.target], None
        guard = target.plan
        if guard and guard.against == fighter.id and target.id not in defended:
            defended[target.id], defence = guard, Action(scene.rules, target, guard.orders[0])
        Blow(scene, action, target, defence).land()
        return
    scene.paragraph(fighter)
    stamp = f"Count {scene.fight.count} · {fighter}"
    if order.kind == "skill":
        result = roll(scene, fighter, "plain", "Roll", aiming.skill_chance(action))
        scene.headline(f"{stamp}'s {describe(scene, order)}: {result.word}")
    elif order.kind == "trance":
        entered = roll(scene, fighter, "trance", "Trance", aiming.skill_chance(action)).level
        if entered:
            scene.change(fighter, trance=order.skill.partition(".")[2] or aiming.BATTLE)
        scene.headline(f"{stamp} {'enters' if entered else 'fails to enter'} {describe(scene, order)}")
    elif order.kind in ("draw", "pickup"):
        _ready(scene, scene.fresh(fighter), order.weapon)
        scene.headline(f"{stamp} {'draws' if order.kind == 'draw' else 'picks up'} the {order.weapon}")
    elif order.kind != "wait":
        scene.say(f"{stamp}'s {order.kind} meets no blow.")


def _ready(scene: CountsScene, fighter: CountsFighter, weapon: str) -> None:
    """Two hands: a third weapon puts the oldest away."""
    hands = tuple(dict.fromkeys((weapon, *skills.in_hand(fighter))))[:2]
    scene.change(fighter, hands=hands, dropped=tuple(name for name in fighter.dropped if name not in hands))
    effects.cure(scene, fighter, "disarmed")


def _recover(scene: CountsScene, fighter: CountsFighter, doing: list[Action]) -> None:
    recovery = max(action.recovery for action in doing)
    scene.change(fighter, owed=scene.fresh(fighter).owed + recovery)
    if recovery:
        scene.paragraph(fighter)
        scene.why(scene.guarded(fighter, f"{fighter}'s next reaction comes {recovery} counts later."))
    for action in doing:
        if action.uses("lunge"):
            bonus = skills.SUPPORT_PER_RANK * action.support("lunge")
            scene.change(fighter, lunge_def=bonus, lunge_until=scene.fight.count + recovery, recovering=True)


def _feint(scene: CountsScene, action: Action, target: CountsFighter, plan: Plan) -> None:
    fighter, count = action.fighter, scene.fight.count
    scene.paragraph(fighter, target)
    feint = roll(scene, fighter, "feint", "Feint", aiming.support_chance(action, "feint"))
    perception = aiming.plain_chance(scene.rules, target, "perception", feinted=True)
    seen = roll(scene, target, "perception", f"{target}'s perception", perception)
    won = aiming.feint_works(feint.level, seen.level)
    scene.headline(f"Count {count} · {fighter}'s feint {'fools' if won else 'does not fool'} {target}")
    due = count + timing.roll_reaction(scene, action, preset=True)
    scene.say(timing.intent(fighter, f"The real attack starts on count {due}."))
    scene.change(fighter, plan=replace(plan, stage="preset", due=due, feint="won" if won else "lost"))
    if not won:
        # Owed from now on, so that dropping the real attack does not shed it.
        scene.change(fighter, owed=scene.fresh(fighter).owed + maneuvers.FEINT_DELAY)
        scene.why(
            f"The failed feint makes {fighter}'s reaction after that {maneuvers.FEINT_DELAY} counts later."
        )
