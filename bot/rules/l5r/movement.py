"""Moving, standing up, mounting. There is no map: only the allowance is tracked."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.refusal import Fix, Refusal
from bot.rules.effects import cure, inflict
from bot.rules.l5r.actions import Speed, act, actions_left, complex_action, require_able, require_time, spend
from bot.rules.l5r.health import health
from bot.rules.l5r.state import L5RFighter, L5RScene

FIRE_STEP = 5
_FREE, _SIMPLE = Speed.FREE, Speed.SIMPLE
_FEET = {_FREE: 5, _SIMPLE: 10}
# Cheapest first. The Free move comes once a turn.
_WAYS = ((_FREE,), (_SIMPLE,), (_FREE, _SIMPLE), (_SIMPLE, _SIMPLE), (_FREE, _SIMPLE, _SIMPLE))


@dataclass(frozen=True)
class _Way:
    """One set of move actions: its cost in Simple Actions, and how far it goes without Fire's step."""

    cost: int
    feet: int
    uses_free: bool


def _ways(scene: L5RScene, fighter: L5RFighter) -> list[_Way]:
    slower = (fighter.stance == "earth") + (health(scene.rules, fighter).rank == "crippled")
    water = fighter.sheet.trait("water")
    ways = (
        _Way(sum(speed + slower for speed in way), water * sum(_FEET[speed] for speed in way), _FREE in way)
        for way in _WAYS
    )
    return [way for way in ways if not (way.uses_free and fighter.turn.free_move)]


def _too_far(scene: L5RScene, fighter: L5RFighter, most: int) -> None:
    far = scene.guarded(
        fighter, f"{fighter} can move {most} ft more this turn", f"{fighter} cannot move that far"
    )
    scene.forbid(
        f"{far}, with {actions_left(fighter)} left.",
        hint="Free: Water × 5 ft, once. Simple: Water × 10 ft. At most Water × 20 ft a round.",
        fixes=[Fix("Move as far as that", {"feet": str(most)})] if most else [],
    )


def move(scene: L5RScene, fighter: L5RFighter, feet: int | None, *, away: bool) -> None:
    """Move by the cheapest actions that cover the distance; with none given, as far as the cheapest goes."""
    require_able(scene, fighter, "Moving away", fire=not away)
    if fighter.has("prone"):
        scene.forbid(
            f"{fighter} is prone and cannot move.", fixes=[Fix("Stand up", line=f"stand as:{fighter.ref}")]
        )
    turn, ways = fighter.turn, _ways(scene, fighter)
    step = FIRE_STEP if fighter.stance == "fire" and not turn.fire_step else 0
    left = max(0, fighter.sheet.trait("water") * 20 - turn.feet)
    reach = {way: min(left, way.feet + step) for way in ways if way.cost <= turn.actions}
    way = next((way for way in reach if reach[way] >= (feet or 1)), None)
    if way is None:
        _too_far(scene, fighter, max(reach.values(), default=0))
        way = ways[0]
    speed, feet = Speed(min(way.cost, Speed.COMPLEX)), feet or reach.get(way) or way.feet
    require_time(scene, fighter, "That move", speed)
    turn = replace(
        spend(scene, fighter, speed).turn,
        feet=turn.feet + feet,
        free_move=turn.free_move or way.uses_free,
        fire_step=turn.fire_step or (step > 0 and feet > way.feet),
    )
    scene.change(fighter, turn=turn)
    scene.headline(f"{fighter} moves {feet} ft{' closer' if fighter.stance == 'fire' else ''}")
    scene.say(f"That takes {'both Simple Actions' if way.cost > 1 else speed}.")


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
