"""The attacks that a fighter may make now, each planned by the real rules. Importing it loads NumPy."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from bot.dice.exact.distribution import Chances
from bot.refusal import Refusal
from bot.rules.l5r.actions import Speed
from bot.rules.l5r.forecast import Forecast, Victim
from bot.rules.l5r.maneuvers import MANEUVERS
from bot.rules.l5r.orders import Order
from bot.rules.l5r.plan import plan_attack
from bot.rules.l5r.state import L5RFighter, L5RScene

# The most Raises tried on one maneuver, for tables that have no cap.
MOST_RAISES = 12
# The maneuvers that change only what an attack costs.
_PACES: tuple[tuple[str, ...], ...] = (
    (),
    ("light",),
    ("quick",),
    ("light", "quick"),
    ("extra",),
    ("quick", "extra"),
)
Maneuvers = Mapping[str, int | None]


class Move(Forecast):
    """One attack as a step of a turn."""

    @property
    def slow(self) -> bool:
        return self.plan.on_miss is Speed.TWO_TURNS

    def bonus(self, name: str) -> int:
        """What a Feint grants in Free Raises, and a Parry or Pommel Strike in steps of 5."""
        return 1 + self.plan.raises.extra(name) if name in self.plan.raises.on else 0

    @cached_property
    def spread(self) -> Chances:
        """On a hit, the chance of each number of Wounds that leaves the target standing."""
        assert self.victim is not None
        lowest, chances = self.through.lowest, self.through.chances
        if lowest > 0:
            return np.concatenate((np.zeros(min(lowest, self.victim.left)), chances))[: self.victim.left]
        return np.concatenate(
            ([chances[: 1 - lowest].sum()], chances[1 - lowest : self.victim.left - lowest])
        )

    @cached_property
    def winning_spread(self) -> Chances:
        """The part of `spread` in which the contest is won too."""
        assert self.victim is not None
        assert self.plan.contest is not None
        losses = np.repeat(self.victim.loses(self.plan.contest[0]), np.diff(self.victim.steps))
        winning: Chances = self.spread * losses[: len(self.spread)]
        return winning


class Repertoire:
    """What one attacker, in one stance, can try on one target."""

    def __init__(
        self, scene: L5RScene, attacker: L5RFighter, target: L5RFighter, victim: Victim, weapon: str
    ) -> None:
        self._scene, self._attacker, self._target = scene, attacker, target
        self._victim, self._weapon = victim, weapon

    def planned(self, order: Order) -> Move | None:
        try:
            return Move(plan_attack(self._scene, self._attacker, self._target, order), self._victim)
        except Refusal:
            return None

    def move(self, maneuvers: Maneuvers, called: str = "") -> Move | None:
        return self.planned(Order(maneuvers=maneuvers, called=called, weapon=self._weapon))

    def ladder(self, base: Maneuvers, name: str) -> Iterator[Move]:
        """`base` with every number of Raises on one more maneuver that the rules allow."""
        cost = MANEUVERS[name].raises(self._scene.rules, self._attacker, self._target)
        for raises in range(cost, MOST_RAISES + 1):
            if (move := self.move({**base, name: raises})) is None:
                return
            yield move

    def full_blows(self) -> list[Move]:
        return [*filter(None, [self.move({})]), *self.ladder({}, "damage")]

    @cached_property
    def _paced(self) -> list[Move]:
        return [move for pace in _PACES if (move := self.move(dict.fromkeys(pace)))]

    @cached_property
    def blows(self) -> list[Move]:
        """Attacks for damage alone."""
        return [
            move
            for plain in self._paced
            for move in (plain, *self.ladder(plain.plan.order.maneuvers, "damage"))
        ]

    @cached_property
    def parries(self) -> list[Move]:
        """Damage Raises on top of a Parry would only lower its chance."""
        return [move for plain in self._paced for move in self.ladder(plain.plan.order.maneuvers, "parry")]

    @cached_property
    def openers(self) -> list[Move]:
        """Attacks that make the next one easier."""
        moves = [*self.ladder({}, "feint")]
        for pace in ({}, {"light": None}, {"extra": None}):
            moves += self.ladder(pace, "pommel")
        for plain in self._paced:
            base = {**plain.plan.order.maneuvers, "knockdown": None}
            if plain.plan.on_hit < Speed.COMPLEX and (knockdown := self.move(base)):
                moves += [knockdown, *self.ladder(base, "damage")]
        return moves

    @cached_property
    def tricks(self) -> list[Move]:
        """Attacks made for an effect that Wounds do not measure."""
        moves = [self.move({name: None}) for name in ("knockdown", "bind", "body-slam")]
        moves += [self.move({"light": None, name: None}) for name in ("knockdown", "disarm")]
        moves += [
            self.move({}, part) or self.move({"light": None}, part) for part in ("arm", "hand", "head", "eye")
        ]
        return [*filter(None, moves), *self.ladder({}, "disarm")]
