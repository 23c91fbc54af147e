"""Exact odds of a routine, from the same actions that the clock carries out. Importing it loads NumPy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial, wraps
from statistics import fmean
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.rules.counts import aiming, blows, damage_odds, defending, maneuvers, skills, timing
from bot.rules.counts.action import Action, Scaling, actions
from bot.rules.counts.chance import Chance, Mod
from bot.rules.counts.damage_odds import Mixture, Spread
from bot.rules.counts.state import BLOWS, CountsFighter, Plan, Routine
from bot.rules.counts.words import UNARMED
from bot.rules.settings import Rules

Times = dict[int, float]
_Given = ParamSpec("_Given")
_Found = TypeVar("_Found")


@dataclass
class BlowOdds:
    """`lands` is a hit that is not blocked; `effect` a lost weapon, a hold or a forced shock."""

    action: Action
    lands: float = 0
    critical: float = 0
    effect: float = 0
    wounds: Mixture = field(default_factory=list)


@dataclass
class Forecast:
    blows: list[BlowOdds] = field(default_factory=list)
    feint: float | None = None
    wounds: float = 0
    # From the declaration to the last blow, and then the delay on the next reaction.
    counts: float = 0
    recovery: float = 0

    @property
    def per_count(self) -> float:
        return self.wounds / (self.counts + self.recovery)


def _shared(
    key: Callable[..., Hashable],
) -> Callable[
    [Callable[Concatenate["Forecaster", _Given], _Found]], Callable[Concatenate["Forecaster", _Given], _Found]
]:
    """Work a method out once for all the arguments that have the same key."""

    def decorate(method: Callable[..., _Found]) -> Callable[..., _Found]:
        @wraps(method)
        def once(self: "Forecaster", *given: Any) -> _Found:
            known: dict[Hashable, _Found] = self.known[method]
            if (found := known.get(name := key(*given))) is None:
                found = known[name] = method(self, *given)
            return found

        return once

    return decorate


class Forecaster:
    """One fighter against one target as they stand now. Routines share whatever they have in common."""

    def __init__(self, rules: Rules, fighter: CountsFighter, target: CountsFighter, count: int) -> None:
        self.rules, self.fighter, self.target, self.count = rules, fighter, target, count
        self.known: dict[object, dict[Hashable, Any]] = defaultdict(dict)
        self._totals = cache(damage_odds.totals)
        self._faces = cache(partial(_faces, rules))
        standing = defending.standing_defence(target)
        defends = standing in defending.CHOICES and skills.can_act(rules, target) and not fighter.hidden
        self._defence = (
            Action(rules, target, defending.defence_order(rules, target, standing)) if defends else None
        )

    def forecast(self, routine: Routine) -> Forecast:
        """One pass through the routine."""
        found = Forecast(recovery=timing.delay_left(self.fighter, self.count))
        for done in range(1 if routine.together else len(routine.orders)):
            doing = actions(self.rules, self.fighter, Plan(routine, "act", self.count, done))
            step = self._step(doing)
            found.counts += found.recovery + step.counts + (0 if done else self._reaction(doing[0], False))
            found.recovery = step.recovery
            found.feint = found.feint if step.feint is None else step.feint
            found.wounds += step.wounds
            found.blows += step.blows
        return found

    def drops(self, odds: Forecast) -> float:
        """That the target's wounds reach its HP, system shock aside."""
        left = skills.number(self.rules, self.target.sheet, "hp") - self.target.wounds
        return damage_odds.reaches((blow.wounds for blow in odds.blows), left)

    @_shared(lambda doing: (doing[0].order, doing[0].partner, doing[0].instant))
    def _step(self, doing: list[Action]) -> Forecast:
        """One action, or the two of a Florentine, from the end of the reaction."""
        first, *rest = doing
        step = Forecast(counts=maneuvers.KI_COUNTS * bool(first.men) + first.setup_counts)
        branches = [(1.0, first)]
        if first.uses("feint"):
            step.feint = won = self._feint(first)
            step.counts += timing.feint_time(first) + self._reaction(first, True)
            step.recovery = (1 - won) * maneuvers.FEINT_DELAY
            branches = [(won, replace(first, feint="won")), (1 - won, replace(first, feint="lost"))]
        step.recovery += max(each.recovery for each in doing)
        odds = {at: BlowOdds(each) for at, each in enumerate(doing) if each.order.kind in BLOWS}
        for share, action in branches:
            doing = [action, *rest]
            counts, ready = self._pace(doing)
            step.counts += share * counts
            for at, blow in odds.items():
                # A defence covers only the first blow.
                self._weigh(blow, share, doing[at], 0 if at and 0 in odds else ready)
        step.blows = list(odds.values())
        step.wounds = sum(share * spread.mean for blow in step.blows for share, spread in blow.wounds)
        return step

    @_shared(lambda action, preset: (action.skill, action.uses("feint"), preset))
    def _reaction(self, action: Action, preset: bool) -> float:
        faces = range(1, self.rules.number("reaction-die") + 1)
        return fmean(timing.reaction(action, face, preset=preset) for face in faces)

    @_shared(lambda action: action.skill)
    def _feint(self, action: Action) -> float:
        ours = aiming.support_chance(action, "feint").levels(self.rules)
        theirs = aiming.plain_chance(self.rules, self.target, "perception", feinted=True).levels(self.rules)
        return sum(
            a * b for one, a in ours.items() for other, b in theirs.items() if aiming.feint_works(one, other)
        )

    @_shared(lambda doing: tuple((e.skill, e.order.maneuvers, e.order.counts, e.speed) for e in doing))
    def _pace(self, doing: list[Action]) -> tuple[float, float]:
        """How long the slower action takes on average, and the chance that the defence is ready by then."""
        slowest: Times = {0: 1.0}
        for action in doing:
            extras = self._quickstrike(action) if action.uses("quickstrike") else {0: 1.0}
            longer: Times = defaultdict(float)
            for extra, part in extras.items():
                for counts, share in slowest.items():
                    longer[max(counts, timing.action_time(action, extra))] += share * part
            slowest = longer
        ready = sum(share for counts, share in slowest.items() if self._defends(counts))
        return sum(counts * share for counts, share in slowest.items()), ready

    @_shared(lambda counts: counts)
    def _defends(self, counts: int) -> bool:
        defence = self._defence
        return defence is not None and defending.fits(self.rules, self.target, defence.order, counts)

    @_shared(lambda action: action.skill)
    def _quickstrike(self, action: Action) -> dict[int, float]:
        results = aiming.support_chance(action, "quickstrike").results(self.rules)
        speeds = Counter(timing.quickstrike_speed(action, result) for result in results)
        return {speed: ways / 100 for speed, ways in speeds.items()}

    def _weigh(self, odds: BlowOdds, share: float, action: Action, ready: float) -> None:
        effect, scalings = _effect(action, self.target), self._scalings(action) if action.does_damage else []
        for part, level, met in self._hits(aiming.hit_chance(action, self.target, self.count), action, ready):
            if met != "block":
                odds.lands += share * part
                odds.critical += share * part * (level > 1)
                odds.effect += share * part * effect
            if scalings:
                spread = self._wounds(action.weapon.damage, scalings[level], met)
                odds.wounds.append((share * part, spread))

    @_shared(
        lambda chance, action, ready: (chance.total, chance.called, chance.desperate, action.rank, ready)
    )
    def _hits(self, chance: Chance, action: Action, ready: float) -> list[tuple[float, int, str]]:
        """The chance of each Success Level of a hit, and of the defence that it meets on the way."""
        faces = partial(self._faces, chance.called, chance.desperate)
        defence = self._defence
        if defence is None or not ready:
            return _levels(faces(chance.total), 1, "")
        guard, stops = self._guard(defence, action)
        hits = _levels(faces(chance.total), 1 - ready * stops / 100, "")
        if defence.order.kind == "parry":
            # The margin is the parry's chance less its face; a sure success above that chance has none.
            left = range(chance.total - guard + 1, chance.total)[:stops]
            parried = map(faces, (*left, *[chance.total] * (stops - len(left))))
            hits += _levels(map(sum, zip(*parried, strict=True)), ready / 100, "parry")
        elif defence.weapon.name == UNARMED:
            hits += _levels(faces(chance.total), ready * stops / 100, "block")
        return hits

    @_shared(lambda defence, action: action.rank)
    def _guard(self, defence: Action, action: Action) -> tuple[int, int]:
        """The defence's chance, and on how many faces it succeeds."""
        chance = aiming.defence_chance(defence, action)
        return chance.total, 100 - chance.faces(self.rules)[0]

    @_shared(
        lambda action: (action.weapon.name, action.order.maneuvers, *action.flat_damage, action.ki_damage)
    )
    def _scalings(self, action: Action) -> list[Scaling]:
        return action.scalings

    @_shared(lambda *given: given)
    def _wounds(self, dice: str, scaling: Scaling, met: str) -> Spread:
        damage = self._totals(dice).scaled(scaling)
        if met == "parry":
            damage = damage.halved()
        elif met and self._defence:
            punch = self._totals(self._defence.weapon.damage).scaled(self._defence.scalings[1])
            damage = damage.blocked(self.rules, punch.halved())
        return damage.soaked(blows.soak(self.rules, self.target))


def _faces(rules: Rules, called: int, desperate: bool, total: int) -> tuple[int, ...]:
    return Chance((Mod("", total),), called, desperate).faces(rules)


def _levels(faces: Iterable[int], share: float, met: str) -> list[tuple[float, int, str]]:
    return [(share * ways / 100, level, met) for level, ways in enumerate(faces) if level and ways and share]


def _effect(action: Action, target: CountsFighter) -> float:
    if action.uses("disarm"):
        return 1 - aiming.grip_chance(action.rules, target).succeeds(action.rules)
    if action.order.kind == "nerve":
        return aiming.nerve_chance(action).succeeds(action.rules)
    return float(action.grapples)
