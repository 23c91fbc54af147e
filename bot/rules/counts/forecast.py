"""Exact odds of a routine, from the same actions that the clock carries out. Importing it loads NumPy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from bot.dice.exact import expression_odds
from bot.refusal import Refusal
from bot.rules.counts import aiming, blows, defending, maneuvers, skills, timing
from bot.rules.counts.action import Action, actions
from bot.rules.counts.chance import Chance, Mod
from bot.rules.counts.state import BLOWS, CountsFighter, Plan, Routine
from bot.rules.settings import Rules
from grammar import parse_dice

Spread = dict[int, float]
# A forearm block weighs every total of the blow against every total of the punch.
MAX_PAIRS = 5000


@dataclass
class BlowOdds:
    """`lands` is a hit that is not blocked; `effect` a lost weapon, a hold or a forced shock."""

    chance: Chance
    target: int
    lands: float = 0
    critical: float = 0
    effect: float = 0
    wounds: Spread = field(default_factory=lambda: defaultdict(float))


@dataclass
class Forecast:
    blows: list[BlowOdds] = field(default_factory=list)
    feint: float | None = None
    # From the declaration to the last blow, and then the delay on the next reaction.
    counts: float = 0
    recovery: float = 0
    # That the first target's wounds reach its HP, system shock aside.
    drops: float = 0

    @property
    def wounds(self) -> float:
        return sum(amount * share for blow in self.blows for amount, share in blow.wounds.items())

    @property
    def per_count(self) -> float:
        return self.wounds / (self.counts + self.recovery)


@lru_cache(maxsize=64)
def _totals(dice: str) -> Spread:
    odds = expression_odds(parse_dice(dice))
    return {odds.lowest + at: float(share) for at, share in enumerate(odds.chances) if share > 0}


def forecast(
    rules: Rules, fighter: CountsFighter, routine: Routine, targets: Mapping[int, CountsFighter], count: int
) -> Forecast:
    """One pass through the routine, with the targets standing as they are now."""
    found = Forecast(recovery=timing.delay_left(fighter, count))
    for done in range(1 if routine.together else len(routine.orders)):
        first, *rest = actions(rules, fighter, Plan(routine, "act", count, done))
        found.counts += found.recovery + (0 if done else _reaction(first))
        found.counts += maneuvers.KI_COUNTS * bool(first.men) + first.setup_counts
        branches = [(1.0, first)]
        if first.uses("feint"):
            found.feint = won = _feint(first, targets[first.order.target])
            found.counts += timing.feint_time(first) + _reaction(first, preset=True)
            branches = [(won, replace(first, feint="won")), (1 - won, replace(first, feint="lost"))]
        odds = {
            at: BlowOdds(aiming.hit_chance(each, targets[each.order.target], count), each.order.target)
            for at, each in enumerate((first, *rest))
            if each.order.kind in BLOWS
        }
        found.recovery = 0
        for share, action in branches:
            doing, times = [action, *rest], _times([action, *rest])
            found.counts += share * sum(counts * part for counts, part in times.items())
            found.recovery += share * max(each.recovery for each in doing)
            for at, blow in odds.items():
                target = targets[blow.target]
                covered = bool(at) and action.order.target == blow.target
                for part, defence in _defences(doing[at], target, {} if covered else times):
                    _weigh(blow, share * part, doing[at], target, defence, count)
        found.blows += odds.values()
    if found.blows:
        found.drops = _drops(rules, found.blows, targets[found.blows[0].target])
    return found


def _reaction(action: Action, *, preset: bool = False) -> float:
    faces = range(1, action.rules.number("reaction-die") + 1)
    return fmean(timing.reaction(action, face, preset=preset) for face in faces)


def _feint(action: Action, target: CountsFighter) -> float:
    ours = aiming.support_chance(action, "feint").levels(action.rules)
    theirs = aiming.plain_chance(action.rules, target, "perception", feinted=True).levels(action.rules)
    return sum(
        a * b for one, a in ours.items() for other, b in theirs.items() if aiming.feint_works(one, other)
    )


def _times(doing: list[Action]) -> Spread:
    """How long the slower of the actions takes, Quickstrike and all."""
    slowest: Spread = {0: 1.0}
    for action in doing:
        extras = Counter([0])
        if action.uses("quickstrike"):
            results = aiming.support_chance(action, "quickstrike").results(action.rules)
            extras = Counter(timing.quickstrike_speed(action, result) for result in results)
        longer: Spread = defaultdict(float)
        for extra, ways in extras.items():
            for counts, share in slowest.items():
                longer[max(counts, timing.action_time(action, extra))] += share * ways / extras.total()
        slowest = longer
    return slowest


def _defences(action: Action, target: CountsFighter, times: Spread) -> Iterator[tuple[float, Action | None]]:
    rules, standing, ready = action.rules, defending.standing_defence(target), 0.0
    if standing in defending.CHOICES and skills.can_act(rules, target) and not action.fighter.hidden:
        order = defending.defence_order(rules, target, standing)
        ready = sum(share for counts, share in times.items() if defending.fits(rules, target, order, counts))
        if ready:
            yield ready, Action(rules, target, order)
    if ready < 1 - 1e-12:
        yield 1 - ready, None


def _hits(action: Action, chance: Chance, defence: Action | None) -> dict[tuple[int, bool], float]:
    """The chance of each Success Level of a hit, and whether it came through a parry."""
    margins: Counter[int | None] = Counter([None])
    if defence and defence.order.kind == "parry":
        parry = aiming.defence_chance(defence, action)
        results = parry.results(action.rules)
        margins = Counter(max(parry.total - each.face, 0) if each.level else None for each in results)
    hits: dict[tuple[int, bool], float] = defaultdict(float)
    for margin, ways in margins.items():
        for level, share in chance.plus(Mod("parry", -(margin or 0))).levels(action.rules).items():
            if level:
                hits[level, margin is not None] += share * ways / margins.total()
    return hits


def _weigh(
    odds: BlowOdds, share: float, action: Action, target: CountsFighter, defence: Action | None, count: int
) -> None:
    rules, blocked = action.rules, 0.0
    if defence and defence.order.kind == "block":
        blocked = aiming.defence_chance(defence, action).succeeds(rules)
    forearm = _resistances(defence) if defence and blocked else {}
    if len(forearm) * len(_totals(action.weapon.damage)) > MAX_PAIRS:
        raise Refusal("Those damage dice against that forearm block have too many outcomes to work out.")
    for (level, parried), hit in _hits(action, aiming.hit_chance(action, target, count), defence).items():
        lands = share * hit * (1 - blocked)
        odds.lands += lands
        odds.critical += lands * (level > 1)
        odds.effect += lands * _effect(action, target)
        for dice, part in _totals(action.weapon.damage).items() if action.does_damage else ():
            damage = action.damage(dice, level)
            odds.wounds[blows.after_soak(rules, target, damage // (1 + parried))] += lands * part
            for resisted, other in forearm.items():
                wounds = blows.after_soak(rules, target, blows.through_block(rules, damage, resisted))
                odds.wounds[wounds] += share * hit * blocked * part * other


def _resistances(defence: Action) -> Spread:
    """What a forearm offers. A blow that a weapon blocks wounds nobody."""
    spread: Spread = defaultdict(float)
    if defence.weapon not in defence.fighter.sheet.weapons:
        for dice, share in _totals(defence.weapon.damage).items():
            spread[blows.resistance(defence, dice)] += share
    return spread


def _effect(action: Action, target: CountsFighter) -> float:
    if action.uses("disarm"):
        return 1 - aiming.grip_chance(action.rules, target).succeeds(action.rules)
    if action.order.kind == "nerve":
        return aiming.nerve_chance(action).succeeds(action.rules)
    return float(action.grapples)


def _drops(rules: Rules, all_blows: list[BlowOdds], target: CountsFighter) -> float:
    left = skills.number(rules, target.sheet, "hp") - target.wounds
    if left <= 0:
        return 1.0
    short = np.ones(1)
    for blow in all_blows:
        if blow.target == target.id:
            spread = np.zeros(min(left, max(blow.wounds, default=0) + 1))
            spread[0] = 1 - sum(share for amount, share in blow.wounds.items() if amount)
            for amount, share in blow.wounds.items():
                if 0 < amount < left:
                    spread[amount] = share
            short = np.convolve(short, spread)[:left]
    return min(max(1 - float(short.sum()), 0.0), 1.0)
