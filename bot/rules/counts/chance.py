"""A percentile roll: its chance with every reason, its criticals and Success Levels, and rolling it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bot.rules.counts.state import CountsFighter, CountsScene
from bot.rules.events import Roll, Said
from bot.rules.settings import Rules
from bot.text import bold, signed

STAND_IN = "† marks a stand-in of ours, not the chapter's number. Each is a setting in /rules."


class Mod(NamedTuple):
    label: str
    value: int
    # It comes from the opponent's sheet.
    theirs: bool = False


@dataclass(frozen=True)
class Result:
    face: int
    level: int
    # The level of a critical miss; 0 for any other result.
    fumble: int = 0

    @property
    def word(self) -> str:
        if self.fumble:
            return f"critical miss (level {self.fumble})"
        return ("failure", "success", "critical (SL 2)", "critical (SL 3)")[self.level]


@dataclass(frozen=True)
class Chance:
    """The first modifier is the base. `called` is the size of a called shot's penalty."""

    mods: tuple[Mod, ...]
    called: int = 0
    desperate: bool = False

    @cached_property
    def total(self) -> int:
        return sum(mod.value for mod in self.mods)

    @property
    def critical(self) -> int:
        share = 15 if self.desperate else 25
        return max(min(self.total * share // 100 + self.called // 4, self.total), 0)

    @property
    def fumbles_from(self) -> int:
        return self.total + (40 if self.desperate else 50)

    def plus(self, *mods: Mod) -> "Chance":
        return Chance((*self.mods, *mods), self.called, self.desperate)

    def judge(self, rules: Rules, face: int) -> Result:
        sure_miss = face >= rules.number("sure-miss")
        if not sure_miss and face <= max(self.total, rules.number("sure-success")):
            top = self.critical // rules.number("top-level-share")
            return Result(face, 1 + (face <= self.critical) + (face <= top))
        if not sure_miss and face < self.fumbles_from:
            return Result(face, 0)
        further = max(face - self.fumbles_from, 0) // rules.number("miss-level-step")
        return Result(face, 0, rules.number("miss-level") + further)

    def results(self, rules: Rules) -> list[Result]:
        return [self.judge(rules, face) for face in range(1, 101)]

    def faces(self, rules: Rules) -> tuple[int, ...]:
        """How many faces of the d100 give each Success Level."""
        hits = min(max(self.total, rules.number("sure-success")), rules.number("sure-miss") - 1)
        span = self.critical
        critical, top = min(span, hits), min(span // rules.number("top-level-share"), hits)
        return 100 - hits, hits - critical, critical - top, top

    def levels(self, rules: Rules) -> dict[int, float]:
        """The chance of each Success Level that can come up."""
        return {level: ways / 100 for level, ways in enumerate(self.faces(rules)) if ways}

    def succeeds(self, rules: Rules) -> float:
        return 1 - self.levels(rules).get(0, 0)


def critical_multiplier(rules: Rules, level: int) -> Fraction:
    if level < 2:
        return Fraction(1)
    return rules.fraction("critical-damage" if level == 2 else "top-critical-damage")


def explain(scene: CountsScene, text: str) -> None:
    """A line for Why?. The first † of a card is explained."""
    if "†" in text and not scene.concealed and Said("why", STAND_IN) not in scene.events:
        scene.why(STAND_IN)
    scene.why(text)


def spell_mods(chance: Chance, scene: CountsScene | None = None, other: CountsFighter | None = None) -> str:
    """The sum on one line. With a scene, what comes from the opponent's sheet is guarded."""
    base, *rest = chance.mods
    parts = [f"{base.label} {base.value}"]
    for mod in rest:
        part = f" · {mod.label} {signed(mod.value)}" if mod.value else ""
        parts.append(scene.target_number(other, part, "") if scene and mod.theirs and part else part)
    return "".join(parts)


def roll(
    scene: CountsScene,
    roller: CountsFighter,
    purpose: str,
    label: str,
    chance: Chance,
    other: CountsFighter | None = None,
) -> Result:
    """Roll it and put it on the card. `other` is the opponent whose numbers are in the chance."""
    result = chance.judge(scene.rules, scene.dice.draw(100))
    other = other if any(mod.theirs for mod in chance.mods) else None

    def shown(text: object, instead: str) -> str:
        return scene.target_number(roller, scene.target_number(other, text, instead), instead)

    record = Roll(
        purpose,
        roller.name,
        result.face,
        success=result.level > 0,
        count=scene.fight.count if scene.fight.begun else None,
        chance=chance.total,
        critical=chance.critical,
        level=result.level,
    )
    scene.rolled(
        record, f"{label} {bold(f'{result.face:02}')}{shown(f' vs {chance.total}%', '')}: {result.word}"
    )
    mods = spell_mods(chance, scene, other)
    if purpose in ("attack", "disarm", "plain", "contest") and any(mod.value for mod in chance.mods[1:]):
        scene.say(scene.guarded(roller, mods.replace("†", "")))
    if typed := sum(mod.value for mod in chance.mods if mod.label == "typed mod") * roller.npc:
        scene.say(f"Typed mod {signed(typed)}")
    ranges = f" = {chance.total}%; critical to {chance.critical}, critical miss from {chance.fumbles_from}"
    explain(scene, scene.guarded(roller, f"{label}: {mods}{shown(ranges, '')}"))
    if result.level > 1 or result.fumble or (result.level > 0) != (result.face <= chance.total):
        explain(scene, f"{result.face:02} is a {result.word}†.")
    return result
