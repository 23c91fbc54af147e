"""What is stored of a sheet, a fighter and a fight. Defaults are part of the stored format."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bot.rules.fight import Fight, Fighter, Sheet
from bot.rules.scene import Scene

Stage = Literal["react", "ki", "setup", "feint", "preset", "act", "defend"]
DEFENCES = ("block", "parry")
# Orders that a target can block or parry.
BLOWS = ("attack", "nerve", "hold")


class Skill(Struct, frozen=True, omit_defaults=True):
    rank: int = 0
    fsc: int | None = None


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    wsd: int = 0
    damage: str = "0"
    type: str = ""
    group: str = ""
    improvised: bool = False

    @property
    def family(self) -> str:
        return self.group or self.name


class CountsSheet(Sheet, frozen=True, kw_only=True, omit_defaults=True, tag="counts"):
    # Only what was typed: a number left out follows the table's settings.
    numbers: Mapping[str, int] = {}
    skills: Mapping[str, Skill] = {}
    # Lists of skills under keys such as `secondary.sword` and `covers.mage`.
    links: Mapping[str, tuple[str, ...]] = {}
    weapons: tuple[Weapon, ...] = ()
    punch: str = ""
    armor: str = ""
    armor_class: str = ""
    defend: str = ""


class Order(Struct, frozen=True, omit_defaults=True):
    """One declared action: attack, nerve, hold, skill, trance, draw, pickup, wait, block or parry."""

    kind: str
    target: int = 0
    weapon: str = ""
    maneuvers: tuple[str, ...] = ()
    called: str = ""
    ki: int = 0
    ki_damage: int = 0
    setup: int = 0
    pull: int = 0
    mod: int = 0
    # Stands in for the target's DEF.
    defense: int | None = None
    skill: str = ""
    nature: str = "physical"
    counts: int = 0
    method: str = ""
    steps: int = 0
    limb: bool = False
    forced: bool = False


class Routine(Struct, frozen=True, omit_defaults=True):
    """A whole declaration: two orders at once are a Florentine, several in a row an Instant Attack."""

    orders: tuple[Order, ...]
    together: bool = False
    # The step, counted from 1, that a loop goes back to.
    loop: int = 0
    repeat: bool = False

    def step(self, done: int) -> tuple[Order, ...]:
        """What comes after this many actions; nothing once it is over."""
        if self.together:
            return () if done else self.orders
        if done < len(self.orders):
            return (self.orders[done],)
        circle = self.orders[self.loop - 1 :] if self.loop else ()
        return (circle[(done - len(self.orders)) % len(circle)],) if circle else ()


class Plan(Struct, frozen=True, omit_defaults=True):
    """How far a fighter is through a routine. The present stage ends on count `due`."""

    routine: Routine
    stage: Stage
    due: int
    done: int = 0
    feint: Literal["", "won", "lost"] = ""
    # While defending: whose blow it is.
    against: int = 0

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.routine.step(self.done)

    @property
    def instant(self) -> int:
        """Which instant attack of its sequence this is; 0 for the opening action."""
        return sum(self.routine.step(at)[0].kind in BLOWS for at in range(1, self.done + 1))


class CountsFighter(Fighter, frozen=True, kw_only=True, omit_defaults=True):
    sheet: CountsSheet
    plan: Plan | None = None
    # Declared again whenever the fighter is free.
    standing_order: Routine | None = None
    # Counts that the next reaction comes late.
    owed: int = 0
    # A delay being served runs to this count, even if the declaration that it fell on is dropped.
    late_until: int = 0
    # Attackers whose blows this fighter has been asked about.
    threats: tuple[int, ...] = ()
    # None until something is drawn or lost: the sheet's first weapon.
    hands: tuple[str, ...] | None = None
    dropped: tuple[str, ...] = ()
    weapon_damage: Mapping[str, int] = {}
    trance: str = ""
    lunge_def: int = 0
    lunge_until: int = 0
    recovering: bool = False
    holding: int = 0
    press: Mapping[int, int] = {}
    knockback: int = 0
    score: int = 0
    calls: int = 0
    # The DEF that the players last saw on a card.
    seen_def: int | None = None


class CountsFight(Fight, frozen=True, kw_only=True, omit_defaults=True, tag="counts"):
    fighters: Mapping[int, CountsFighter] = {}
    count: int = 0
    # Standing orders have run for as long as one command allows.
    paused: bool = False
    # The questions that have been announced.
    asked: tuple[str, ...] = ()


CountsScene = Scene[CountsFight, CountsFighter]
