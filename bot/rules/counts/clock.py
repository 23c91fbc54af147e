"""The clock: it skips empty counts and runs until someone must decide."""

from bot.rules import effects
from bot.rules.counts import defending, legality, skills, timing
from bot.rules.counts.blows import release
from bot.rules.counts.declaring import go_on, repeat
from bot.rules.counts.landing import land_due
from bot.rules.counts.stages import start_due
from bot.rules.counts.state import CountsFight, CountsFighter, CountsScene, Plan
from bot.rules.fight import TURN
from bot.text import listed

# One command stops once this many actions have landed; the count in hand is always finished.
MAX_ACTIONS = 25


def settle(scene: CountsScene) -> None:
    if not scene.fight.begun:
        return
    landed = 0
    while True:
        _tidy(scene)
        for fighter in undeclared(scene):
            if fighter.standing_order:
                repeat(scene, fighter, fighter.standing_order)
        start_due(scene)
        if _tidy(scene):
            continue
        upcoming = _next_count(scene)
        if upcoming is None or undeclared(scene) or any(each.threats for each in scene.fighters):
            scene.update(paused=False)
            break
        if scene.fight.paused or landed >= MAX_ACTIONS:
            scene.update(paused=True)
            break
        scene.update(count=max(upcoming, scene.fight.count))
        landed += land_due(scene)
        _expire(scene)
    _ask(scene)


def undeclared(scene: CountsScene) -> list[CountsFighter]:
    return [each for each in scene.fighters if each.plan is None and skills.can_act(scene.rules, each)]


def _next_count(scene: CountsScene) -> int | None:
    """Effects run out by themselves only while somebody is left to act after them."""
    if all(skills.is_down(scene.rules, each) for each in scene.fighters):
        return None
    dues = [each.plan.due for each in scene.fighters if each.plan and each.plan.stage != "defend"]
    dues += [effect.until for each in scene.fighters for effect in each.effects if effect.unit]
    return min(dues, default=None)


def _expire(scene: CountsScene) -> None:
    for fighter in scene.fighters:
        if any(effect.unit and effect.until <= scene.fight.count for effect in fighter.effects):
            scene.paragraph(fighter)
            effects.expire(scene, fighter, lambda each: bool(each.unit) and each.until <= scene.fight.count)


def _tidy(scene: CountsScene) -> bool:
    """Drop whatever has lost its point. Returns whether anything had."""
    before = scene.fight
    for fighter in scene.fighters:
        _tidy_fighter(scene, scene.fresh(fighter))
    for fighter in scene.fighters:
        threats = tuple(
            key
            for key in fighter.threats
            if (attacker := scene.find(key)) and defending.choices(scene, fighter, attacker)
        )
        if threats != fighter.threats:
            scene.change(fighter, threats=threats)
    return scene.fight is not before


def _tidy_fighter(scene: CountsScene, fighter: CountsFighter) -> None:
    able = skills.can_act(scene.rules, fighter)
    held = scene.find(fighter.holding)
    if fighter.holding and not (able and held and held.has("held")):
        release(scene, fighter)
    if returned := set(fighter.dropped) & set(skills.in_hand(fighter)):
        scene.change(fighter, dropped=tuple(name for name in fighter.dropped if name not in returned))
    if skills.is_down(scene.rules, fighter) and (fighter.trance or fighter.standing_order):
        scene.change(fighter, trance="", standing_order=None)
    if not able and (fighter.plan or fighter.threats):
        scene.change(fighter, plan=None, threats=())
    elif fighter.plan:
        _tidy_plan(scene, fighter, fighter.plan)


def _tidy_plan(scene: CountsScene, fighter: CountsFighter, plan: Plan) -> None:
    obstacles = (legality.hindrance(scene, fighter, order) for order in plan.orders)
    if obstacle := next(filter(None, obstacles), ""):
        scene.change(fighter, plan=None, standing_order=None)
        scene.paragraph(fighter)
        scene.say(timing.intent(fighter, f"{fighter} breaks off. {obstacle}"))
    elif plan.stage == "defend" and defending.lands_on(scene.find(plan.against), fighter) is None:
        scene.paragraph(fighter)
        scene.say(f"The blow that {fighter} was ready for does not come.")
        go_on(scene, fighter, plan)


def _questions(scene: CountsScene) -> list[str]:
    """Each is also the name of a moment, which lasts for as long as the question is open."""
    count = scene.fight.count
    if scene.fight.paused:
        busy = [each for each in scene.fighters if each.plan]
        running = [each for each in busy if each.standing_order or (each.plan and each.plan.done)]
        return [question("pause", each, count) for each in running or busy]
    questions = [question("declare", each, count) for each in undeclared(scene)]
    return questions + [
        question("defend", each, count, key) for each in scene.fighters for key in each.threats
    ]


def question(kind: str, fighter: CountsFighter, count: int, attacker: int = 0) -> str:
    return f"{kind}-{fighter.id}-{count}-{attacker}"


def waiting(fight: CountsFight) -> tuple[int, ...]:
    asked = dict.fromkeys(int(each.split("-")[1]) for each in fight.asked)
    return tuple(key for key in asked if key in fight.fighters)


def _ask(scene: CountsScene) -> None:
    """Only a new question is announced, so one answer leaves the others' buttons working."""
    before, now = scene.fight.asked, tuple(_questions(scene))
    for over in set(before) - set(now):
        scene.close_moment(over)
    new = [each for each in now if each not in before]
    for each in new:
        scene.open_moment(each)
    if now != before:
        scene.update(asked=now)
    if new or (before and not now) or TURN not in scene.fight.moments:
        scene.open_moment(TURN)
    elif now != before:
        scene.paragraph()
        scene.say(f"Waiting for {waiting_names(scene)}.")


def waiting_names(scene: CountsScene) -> str:
    fighters = [scene.fight.fighters[key] for key in waiting(scene.fight)]
    names = [each.name for each in fighters if not each.hidden]
    return listed([*names[:8], f"{len(names) - 8} more"] if len(names) > 8 else names) or "the GM"
