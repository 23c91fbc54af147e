"""Moving a plan from one stage to the next: reaction, Ki Focus, Set-up, feint, the action itself."""

from msgspec.structs import replace

from bot.rules.counts import aiming, defending, maneuvers, skills, timing
from bot.rules.counts.action import Action, actions
from bot.rules.counts.chance import explain, roll
from bot.rules.counts.describing import describe
from bot.rules.counts.settings import OPENINGS
from bot.rules.counts.state import BLOWS, DEFENCES, CountsFighter, CountsScene, Plan, Stage
from bot.rules.events import Roll
from bot.text import counted

PREPARING = ("react", "ki", "setup", "preset")


def start_due(scene: CountsScene) -> None:
    """Move on all who have finished preparing. Every action starts before any is answered."""
    started: list[tuple[Plan, CountsFighter]] = []
    for fighter in scene.fighters:
        plan = fighter.plan
        if plan and plan.stage in PREPARING and plan.due <= scene.fight.count:
            plan = _next_stage(scene, fighter, plan)
            scene.change(fighter, plan=plan)
            if plan.stage == "act":
                started.append((plan, fighter))
    for plan, fighter in sorted(started, key=lambda pair: pair[0].due):
        for order in plan.orders:
            if order.kind in BLOWS and (target := scene.find(order.target)):
                defending.threaten(scene, target, scene.fresh(fighter))
            elif order.kind in DEFENCES:
                for attacker in defending.incoming(scene, fighter):
                    defending.threaten(scene, scene.fresh(fighter), attacker)


def _next_stage(scene: CountsScene, fighter: CountsFighter, plan: Plan) -> Plan:
    doing = actions(scene.rules, fighter, plan)
    first = doing[0]
    scene.paragraph(fighter, *filter(None, (scene.find(order.target) for order in plan.orders)))
    stage: Stage
    if plan.stage == "react" and first.men:
        spend_men(scene, fighter, first.men)
        stage, counts = "ki", maneuvers.KI_COUNTS
    elif plan.stage in ("react", "ki") and first.setup_counts:
        stage, counts = "setup", first.setup_counts
        explain(scene, timing.intent(fighter, f"{fighter} sets up for {counted(counts, 'count')}."))
    elif plan.stage != "preset" and first.uses("feint"):
        _show_opening(scene, first)
        stage, counts = "feint", timing.feint_time(first)
        explain(scene, scene.guarded(fighter, f"{fighter}'s feint takes {counted(counts, 'count')}†."))
    else:
        stage, counts = "act", max(_time(scene, action) for action in doing)
        what = " with ".join(describe(scene, order) for order in plan.orders)
        scene.why(
            f"{fighter} starts on count {scene.fight.count}: {timing.intent(fighter, what, 'an action')}."
        )
    return replace(plan, stage=stage, due=scene.fight.count + counts)


def spend_men(scene: CountsScene, fighter: CountsFighter, men: int) -> None:
    sheet = scene.fresh(fighter).sheet
    spent = sheet.numbers.get("men-spent", 0) + min(men, skills.men_left(sheet))
    left = skills.men_left(scene.change_sheet(fighter, numbers={**sheet.numbers, "men-spent": spent}).sheet)
    scene.say(timing.intent(fighter, f"{fighter} focuses Ki: {men} MEN spent, {left} left."))


def _time(scene: CountsScene, action: Action) -> int:
    fighter, extra = action.fighter, 0
    if action.uses("quickstrike"):
        chance = aiming.support_chance(action, "quickstrike")
        extra = timing.quickstrike_speed(
            action, roll(scene, fighter, "quickstrike", f"{fighter}'s Quickstrike", chance)
        )
    counts = timing.action_time(action, extra)
    if action.order.kind != "trance":
        how = f"base {action.base_time}, speed {action.speed + extra} before ACT"
        explain(
            scene, scene.guarded(fighter, f"{fighter}'s action takes {counted(counts, 'count')}†: {how}.")
        )
    return counts


def _show_opening(scene: CountsScene, action: Action) -> None:
    faces = [part for part in OPENINGS for _ in range(scene.rules.number(f"opening-{part}"))]
    face, count, target = scene.dice.draw(len(faces)), scene.fight.count, scene.find(action.order.target)
    scene.rolled(
        Roll("opening", action.fighter.name, face, count=count),
        f"Count {count} · {action.fighter} feints at an opening: {target}'s {faces[face - 1]}.",
    )
    explain(scene, f"The opening† is {face} on a d{len(faces)}.")
