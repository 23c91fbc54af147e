"""Every number carries its reasons: a tally is a list of labelled modifiers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from bot.dice import Pool
from bot.rules.fight import Fighter

# "base" and "own" come from a fighter's sheet or state, which for an NPC is secret; "open" is seen by all.
Source = Literal["base", "own", "open"]


@dataclass(frozen=True, slots=True)
class Modifier:
    label: str
    value: Pool
    source: Source

    def __str__(self) -> str:
        if self.source == "base":
            return f"{self.label} {self.value if self.value.rolled or self.value.kept else self.value.bonus}"
        return f"{self.label} {self.value.signed()}"


@dataclass(slots=True)
class Tally:
    parts: list[Modifier] = field(default_factory=list)

    def add(self, label: str, value: Pool | int, source: Source = "open") -> "Tally":
        pool = Pool(0, 0, value) if isinstance(value, int) else value
        if pool or source == "base":
            self.parts.append(Modifier(label, pool, source))
        return self

    def add_effects(self, fighter: Fighter, *keys: str) -> "Tally":
        for name, value in fighter.modifiers(*keys):
            self.add(name, value, "own")
        return self

    def subtract(self, others: Iterable[Modifier]) -> "Tally":
        for other in others:
            self.add(other.label, -other.value, other.source)
        return self

    @property
    def pool(self) -> Pool:
        return sum((part.value for part in self.parts), Pool(0, 0))

    @property
    def number(self) -> int:
        return sum(part.value.bonus for part in self.parts)

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts))
