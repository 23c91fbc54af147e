"""Moving, standing up, mounting. There is no map: only the allowance is tracked."""

from msgspec.structs import replace

from bot.refusal import Fix, Refusal
from bot.rules.effects import cure, inflict
from bot.rules.l5r.actions import Speed, act, actions_left, complex_action, require_able, require_time, spend
from bot.rules.l5r.health import health
from bot.rules.l5r.state import L5RFighter, L5RScene

FIRE_STEP = 5
_FREE, _SIMPLE = Speed.FREE, Speed.SIMPLE
# Cheapest first. The Free move comes once a turn.
_WAYS = ((_FREE,), (_SIMPLE,), (_FREE, _SIMPLE), (_SIMPLE, _SIMPLE), (_FREE, _SIMPLE, _SIMPLE))


def move(scene: L5RScene, fighter: L5RFighter, feet: int | None, *, away: bool) -> None:
    """Move by the cheapest actions that cover the distance; with none given, as far as the cheapest goes."""
    require_able(scene, fighter, "Moving away", fire=not away)
    if fighter.has("prone"):
        scene.forbid(
            f"{fighter} is prone and cannot move.", fixes=[Fix("Stand up", line=f"stand as:{fighter.ref}")]
        )
    water, turn = fighter.sheet.trait("water"), fighter.turn
    slower = (fighter.stance == "earth") + (health(scene.rules, fighter).rank == "crippled")
    step = FIRE_STEP * (fighter.stance == "fire" and not turn.fire_step)
    left = max(0, water * 20 - turn.feet)
    ways = [
        (
            sum(speed + slower for speed in way),
            min(left, sum(water * 5 * (speed + 1) for speed in way) + step),
            way,
        )
        for way in _WAYS
        if not (_FREE in way and turn.free_move)
    ]
    possible = [way for way in ways if way[0] <= turn.actions]
    chosen = next((way for way in possible if way[1] >= (feet or 1)), None)
    if chosen is None:
        most = max((reach for _, reach, _ in possible), default=0)
        far = scene.guarded(
            fighter, f"{fighter} can move {most} ft more this turn", f"{fighter} cannot move that far"
        )
        fixes = [Fix("Move as far as that", {"feet": str(most)})] if most else []
        scene.forbid(
            f"{far}, with {actions_left(fighter)} left.",
            hint="Free: Water × 5 ft, once. Simple: Water × 10 ft. At most Water × 20 ft a round.",
            fixes=fixes,
        )
    cost, reach, way = chosen or ways[0]
    speed, feet = Speed(min(cost, Speed.COMPLEX)), feet or reach
    require_time(scene, fighter, "That move", speed)
    fighter = spend(scene, fighter, speed)
    stepped = turn.fire_step or (step > 0 and feet > sum(water * 5 * (each + 1) for each in way))
    scene.change(
        fighter,
        turn=replace(
            fighter.turn, feet=turn.feet + feet, free_move=turn.free_move or _FREE in way, fire_step=stepped
        ),
    )
    scene.headline(f"{fighter} moves {feet} ft{' closer' if fighter.stance == 'fire' else ''}")
    scene.say(f"That takes {'both Simple Actions' if cost > 1 else speed}.")


def stand(scene: L5RScene, fighter: L5RFighter) -> None:
    if not fighter.has("prone"):
        raise Refusal(f"{fighter} is not prone.")
    act(scene, fighter, "Standing up", Speed.SIMPLE)
    scene.headline(f"{cure(scene, fighter, 'prone')} stands up")


def mount(scene: L5RScene, fighter: L5RFighter) -> None:
    if fighter.has("mounted") or fighter.has("prone"):
        raise Refusal(f"{fighter} is {'already mounted' if fighter.has('mounted') else 'prone'}.")
    if complex_action(scene, fighter, "Mounting", f"mount as:{fighter.ref}"):
        scene.headline(f"{inflict(scene, fighter, 'mounted')} mounts")


def dismount(scene: L5RScene, fighter: L5RFighter) -> None:
    if not fighter.has("mounted"):
        raise Refusal(f"{fighter} is not mounted.")
    act(scene, fighter, "Dismounting", Speed.SIMPLE)
    scene.headline(f"{cure(scene, fighter, 'mounted')} dismounts")
