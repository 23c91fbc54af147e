"""Judging blows in a tournament."""

from bot.offers import Offer
from bot.rules.counts.state import CountsFighter, CountsScene

CLEAR_BLOW = 6
# A fighter's older calls lapse, so that a fight's open moments stay few.
OPEN_CALLS = 10


def judge(scene: CountsScene, striker: CountsFighter, damage: int, *, blocked: bool = False) -> None:
    """For a block, `damage` is the excess before it is halved."""
    if not scene.rules.on("tournament"):
        return
    if damage >= CLEAR_BLOW:
        scene.say(award(scene, striker) + ".")
    elif blocked:
        scene.say("The judges count the block: no point.")
    elif not damage:
        scene.say("Only a tap: the judges count a miss.")
    else:
        scene.say(f"Under {CLEAR_BLOW} damage: the judges' call.")
        moment = f"call-{striker.id}-{scene.fresh(striker).calls % OPEN_CALLS}"
        scene.change(striker, calls=scene.fresh(striker).calls + 1)
        scene.open_moment(moment)
        for label, verdict in ((f"GM: point to {striker}", "point"), ("GM: no point", "miss")):
            scene.offer(Offer(label, f"judge {verdict} {striker.ref}", "gm", moment=moment, closes=True))


def award(scene: CountsScene, fighter: CountsFighter) -> str:
    fighter = scene.change(fighter, score=scene.fresh(fighter).score + 1)
    return f"The judges give {fighter} a point, for {fighter.score} in all"
