"""The advisor: the best few turns for damage, for dropping the target and for staying safe."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.dice.exact import Distribution, pool_odds
from bot.refusal import Refusal
from bot.rules.l5r.advice_moves import Move, Repertoire
from bot.rules.l5r.advice_options import stances_now
from bot.rules.l5r.advice_turns import Course, Search
from bot.rules.l5r.defence import armor_tn
from bot.rules.l5r.forecast import Victim, check_odds
from bot.rules.l5r.forecast_basis import USUAL_ATTACK, on_a_turn, scratch
from bot.rules.l5r.orders import Order
from bot.rules.l5r.plan import plan_attack
from bot.rules.l5r.state import L5RFighter, L5RScene, Turn

FOR_DAMAGE, FOR_DROPPING, FOR_SAFETY = 3, 2, 2
# A smaller chance to drop the target is not worth advising.
WORTH_TRYING = 0.001


@dataclass(eq=False)
class Choice:
    """A stance, and what is done in it. Void Stance's course is that of the turn after."""

    stance: str
    course: Course | None
    # Against the target, before any further Parry.
    armor_tn: int
    # The chance that the target's next plain attack hits, should it get to make one.
    risk: float
    # It finishes the attack that was committed last turn.
    resumes: bool = False

    @property
    def turns(self) -> int:
        slow = self.stance == "void" or (self.course is not None and self.course.move.slow)
        return 2 if slow and not self.resumes else 1

    @property
    def wounds(self) -> float:
        """A turn's worth."""
        return self.course.wounds / self.turns if self.course else 0.0

    @property
    def drops(self) -> float:
        """In this turn."""
        return self.course.drops if self.course and self.turns == 1 else 0.0

    @property
    def idea(self) -> object:
        """What is the same about choices that differ only in their number of Raises."""
        maneuvers = self.course and frozenset(self.course.move.plan.raises.on) - {"damage"}
        return self.stance, maneuvers


@dataclass
class Advice:
    damage: list[Choice]
    dropping: list[Choice]
    safety: list[Choice]
    # For each maneuver that is made for its effect, the likeliest way to bring it off.
    tricks: list[Move]


def works(move: Move) -> float:
    return move.wins if move.plan.contest else move.hit


def _best(choices: list[Choice], count: int, worth: Callable[[Choice], tuple[float, ...]]) -> list[Choice]:
    """One choice for each idea. The same attacks in another order are no new idea either."""
    best: list[Choice] = []
    told: set[object] = set()
    for choice in sorted(choices, key=worth, reverse=True):
        marks = {choice.idea, (choice.stance, round(choice.wounds, 9))}
        best += [choice] * marks.isdisjoint(told)
        told |= marks
        if len(best) == count:
            break
    return best


def _riposte(scene: L5RScene, foe: L5RFighter, fighter: L5RFighter) -> Distribution:
    """The totals of the foe's plain attack, less its penalties. One that cannot attack now may soon."""
    scene = scratch(scene)
    foe = scene.change(on_a_turn(scene, foe), turn=Turn(open=True))
    try:
        plan = plan_attack(scene, foe, fighter, Order())
    except Refusal:
        return pool_odds(USUAL_ATTACK)
    return check_odds(plan.check).shifted(-plan.difficulty.number)


class _Advisor:
    def __init__(self, scene: L5RScene, fighter: L5RFighter, target: L5RFighter, weapon: str) -> None:
        self._scene, self._fighter, self._target, self._weapon = scene, fighter, target, weapon
        self._victim, self._riposte = Victim(scene, target), _riposte(scene, target, fighter)
        self.hard: list[Choice] = []
        self.deadly: list[Choice] = []
        self.safe: list[Choice] = []
        self.tricks: list[Move] = []

    def _armor_tn(self, stance: str) -> int:
        fighter = replace(self._fighter, stance=stance)
        ranged = bool(self._target.sheet.gear(self._target.weapon).bow)
        return armor_tn(self._scene.fight, fighter, attacker=self._target.id, ranged=ranged).number

    def weigh(self, stance: str, committed: Order | None) -> None:
        fighter, tn = replace(self._fighter, stance=stance), self._armor_tn(stance)
        held = fighter.parries.get(self._target.id, 0)
        threat = self._riposte.shifted(held - tn)
        search = Search(self._scene, fighter, self._target, self._victim, self._weapon, threat)
        first = search.first

        def choice(course: Course, *, resumes: bool = False) -> Choice:
            return Choice(stance, course, tn, course.risk(threat, held, search.on_miss), resumes)

        for move in (*first.blows, *first.openers):
            self.hard.append(choice(search.hardest(move, search.start)))
            self.deadly.append(choice(search.deadliest(move)))
        for move in (*first.blows, *first.parries, *first.openers):
            self.safe.append(choice(search.safest(move, search.start, held)))
        self.safe.append(Choice(stance, None, tn, threat.at_least(held)))
        self.tricks += first.tricks
        if stance == "earth" and committed and (begun := first.planned(committed)):
            for choices in (self.hard, self.deadly, self.safe):
                choices.append(choice(Course.alone(begun), resumes=True))

    def weigh_void(self, then: list[str]) -> None:
        """Next turn is taken as one attack with the bonus, and no more."""
        tn = self._armor_tn("void")
        for stance in then:
            fighter = replace(self._fighter, stance=stance, turn=Turn(open=True, center=True))
            moves = Repertoire(self._scene, fighter, self._target, self._victim, self._weapon).full_blows()
            self.hard += [
                Choice("void", Course.alone(move), tn, self._riposte.at_least(tn)) for move in moves
            ]

    def best_tricks(self) -> list[Move]:
        best: dict[object, Move] = {}
        for move in self.tricks:
            name = (frozenset(move.plan.raises.on) - {"light"}, move.plan.order.called)
            if not move.slow and (name not in best or works(move) > works(best[name])):
                best[name] = move
        return list(best.values())


def advise(
    scene: L5RScene, fighter: L5RFighter, target: L5RFighter, weapon: str = "", committed: Order | None = None
) -> Advice:
    """The target must be standing. `committed` is an attack on it that was begun in Earth last turn."""
    advisor, stances = _Advisor(scene, fighter, target, weapon), stances_now(fighter)
    for stance in stances:
        if stance == "void":
            advisor.weigh_void([each for each in stances if each in ("water", "fire")])
        else:
            advisor.weigh(stance, committed)
    deadly = [choice for choice in advisor.deadly if choice.drops >= WORTH_TRYING]
    return Advice(
        _best(advisor.hard, FOR_DAMAGE, lambda choice: (round(choice.wounds, 1), choice.armor_tn)),
        _best(deadly, FOR_DROPPING, lambda choice: (round(choice.drops, 3), choice.armor_tn)),
        _best(
            advisor.safe, FOR_SAFETY, lambda choice: (-round(choice.risk, 3), choice.armor_tn, choice.wounds)
        ),
        advisor.best_tricks(),
    )
