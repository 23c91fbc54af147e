"""Whole turns in one stance: each first attack, with what is best done after its hit and after its miss."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.dice.exact.distribution import Chances, Distribution
from bot.rules.l5r.actions import Speed
from bot.rules.l5r.advice_moves import Move, Repertoire
from bot.rules.l5r.forecast import Victim
from bot.rules.l5r.health import health
from bot.rules.l5r.state import L5RFighter, L5RScene

# How far ahead the search looks, for tables that allow attacks without end.
MOST_ATTACKS = 3
STEP = 5
PRONE = 10


class Moment(NamedTuple):
    """What the attacks so far have left for the next."""

    actions: int
    free_attacks: int
    extra_missed: bool
    free_raises: int
    # How much lower the target's Armor TN has become.
    opening: int = 0
    attacks: int = 0


class Branch(NamedTuple):
    """`kind` is "miss", "hit", or a hit whose contest is "won" or "lost"."""

    kind: str
    chance: float
    moment: Moment | None


@dataclass(eq=False)
class Course:
    """An attack and, for each way that it can go, the rest of the turn."""

    move: Move
    hit: float
    rest: list[tuple[Branch, "Course | None"]]

    def __post_init__(self) -> None:
        later = sum(branch.chance * course.wounds for branch, course in self.rest if course)
        self.wounds: float = self.hit * self.move.wounds_on_hit + later

    @classmethod
    def alone(cls, move: Move) -> "Course":
        branches = (Branch("miss", 1 - move.hit, None), Branch("hit", move.hit, None))
        return cls(move, move.hit, [(branch, None) for branch in branches])

    @cached_property
    def spread(self) -> Chances:
        """The chance of each total of Wounds that leaves the target standing."""
        assert self.move.victim is not None
        left = self.move.victim.left
        parts = []
        for branch, course in self.rest:
            first = _share(self.move, self.hit, branch.kind)
            parts.append(np.convolve(first, course.spread)[:left] if course else first)
        total = np.zeros(max(map(len, parts)))
        for part in parts:
            total[: len(part)] += part
        return total

    @cached_property
    def drops(self) -> float:
        return max(0.0, 1 - float(self.spread.sum()))

    def risk(self, threat: Distribution, held: int, on_miss: bool) -> float:
        """The chance that `threat`, an attack less the Armor TN, gets past the highest Parry of the turn."""
        total = 0.0
        for branch, course in self.rest:
            now = _held(self.move, branch, held, on_miss)
            total += branch.chance * (course.risk(threat, now, on_miss) if course else threat.at_least(now))
        return total


def _held(move: Move, branch: Branch, held: int, on_miss: bool) -> int:
    works = not move.slow and (on_miss or branch.kind != "miss")
    return max(held, STEP * move.bonus("parry") * works)


def _share(move: Move, hit: float, kind: str) -> Chances:
    """The chance that the move goes this way and deals each number of Wounds."""
    if kind == "miss":
        return np.array([1 - hit])
    if kind == "hit":
        return hit * move.spread
    return hit * (move.winning_spread if kind == "won" else move.spread - move.winning_spread)


class Search:
    """Every course is planned for the attacker as given, so in one stance."""

    def __init__(
        self,
        scene: L5RScene,
        attacker: L5RFighter,
        target: L5RFighter,
        victim: Victim,
        weapon: str,
        threat: Distribution,
    ) -> None:
        self._scene, self._attacker, self._target = scene, attacker, target
        self._victim, self._weapon, self._threat = victim, weapon, threat
        self.first = Repertoire(scene, attacker, target, victim, weapon)
        turn, limit = attacker.turn, scene.rules.word("free-attacks")
        self.start = Moment(turn.actions, turn.free_attacks, turn.extra_missed, attacker.free_raises)
        self.on_miss = scene.rules.on("parry-on-miss")
        self._free_attacks = turn.free_attacks + MOST_ATTACKS if limit == "unlimited" else int(limit)
        # Whoever is Down pays a Void Point for each action, and has one a round.
        self._attacks = 1 if health(scene.rules, attacker).rank == "down" else MOST_ATTACKS
        self._fewest_actions = int(scene.rules.on("auto-next"))
        unaided = not (attacker.free_raises or attacker.assist or turn.center)
        self._repertoires = {(0, turn.actions): self.first} if unaided else {}
        self._followers: dict[Moment, list[Course]] = {}
        self._safest: dict[tuple[Moment, int], Course | None] = {}
        self._survivals: dict[Moment, Chances] = {}

    def _repertoire(self, moment: Moment) -> Repertoire:
        """Free Raises change what can be bought. With none, one repertoire serves the whole turn."""
        key = (moment.free_raises, moment.actions if moment.free_raises else self.start.actions)
        if key not in self._repertoires:
            turn = replace(self._attacker.turn, center=False, actions=key[1])
            attacker = replace(self._attacker, turn=turn, assist=None, free_raises=key[0])
            self._repertoires[key] = Repertoire(
                self._scene, attacker, self._target, self._victim, self._weapon
            )
        return self._repertoires[key]

    def _affordable(self, moment: Moment, moves: list[Move]) -> Iterator[Move]:
        for move in moves:
            plan = move.plan
            spent = plan.on_hit is Speed.FREE and moment.free_attacks >= self._free_attacks
            barred = spent or move.slow or (moment.extra_missed and "extra" in plan.raises.on)
            if plan.on_miss <= moment.actions and not barred:
                yield move

    def _after(self, moment: Moment, move: Move, hit: bool, opening: int = 0) -> Moment | None:
        speed = move.plan.on_hit if hit else move.plan.on_miss
        if moment.actions - speed < self._fewest_actions or moment.attacks + 1 >= self._attacks or move.slow:
            return None
        feint = move.bonus("feint")
        return Moment(
            moment.actions - speed,
            moment.free_attacks + (speed is Speed.FREE),
            moment.extra_missed or (not hit and "extra" in move.plan.raises.on),
            max(moment.free_raises, feint * hit) if feint else 0,
            moment.opening + opening,
            moment.attacks + 1,
        )

    def _branches(self, moment: Moment, move: Move) -> tuple[float, list[Branch]]:
        plan, target = move.plan, self._target
        hit = move.totals.at_least(move.tn - moment.opening)
        branches = [Branch("miss", 1 - hit, self._after(moment, move, False))]
        if "knockdown" in plan.raises.on and not (target.has("prone") or plan.arm.ranged):
            # A Knockdown is only ever a turn's first attack, so its own odds hold.
            branches.append(Branch("won", move.wins, self._after(moment, move, True, PRONE)))
            return hit, [*branches, Branch("lost", hit - move.wins, self._after(moment, move, True))]
        opening = max(0, STEP * move.bonus("pommel") - target.shaken)
        return hit, [*branches, Branch("hit", hit, self._after(moment, move, True, opening))]

    def _follow(self, moment: Moment | None) -> list[Course]:
        """The ways to go on, the most damaging first."""
        if moment is None:
            return []
        if moment not in self._followers:
            moves = self._affordable(moment, self._repertoire(moment).blows)
            courses = (self.hardest(move, moment) for move in moves)
            self._followers[moment] = sorted(courses, key=lambda course: -course.wounds)
        return self._followers[moment]

    def hardest(self, move: Move, moment: Moment) -> Course:
        hit, branches = self._branches(moment, move)
        return Course(move, hit, [(each, next(iter(self._follow(each.moment)), None)) for each in branches])

    def deadliest(self, move: Move) -> Course:
        hit, branches = self._branches(self.start, move)
        return Course(move, hit, [(each, self._finisher(move, hit, each)) for each in branches])

    def _finisher(self, move: Move, hit: float, branch: Branch) -> Course | None:
        followers, left = self._follow(branch.moment), self._victim.left
        if branch.moment is None or not followers:
            return None
        if branch.moment not in self._survivals:
            spreads = np.zeros((len(followers), left))
            for row, course in zip(spreads, followers, strict=True):
                row[: len(course.spread)] = course.spread
            # By follower and by Wounds already dealt, the chance that the target still stands.
            self._survivals[branch.moment] = spreads.cumsum(axis=1)[:, ::-1].copy()
        dealt = _share(move, hit, branch.kind)
        return followers[int((self._survivals[branch.moment][:, : len(dealt)] @ dealt).round(12).argmin())]

    def safest(self, move: Move, moment: Moment, held: int) -> Course:
        hit, branches = self._branches(moment, move)
        rest = [(each, self._shield(each.moment, _held(move, each, held, self.on_miss))) for each in branches]
        return Course(move, hit, rest)

    def _shield(self, moment: Moment | None, held: int) -> Course | None:
        if moment is None:
            return None
        if (moment, held) not in self._safest:
            moves = self._affordable(moment, self._repertoire(moment).parries)
            courses = [self.safest(move, moment, held) for move in moves if STEP * move.bonus("parry") > held]
            self._safest[moment, held] = min(
                self._follow(moment)[:1] + courses,
                key=lambda course: round(course.risk(self._threat, held, self.on_miss), 3),
                default=None,
            )
        return self._safest[moment, held]
