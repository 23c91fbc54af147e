"""Skill and Trait rolls and contests: building the pool, rolling it, and telling it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.dice import Pool, PoolRoll, roll_pool, show
from bot.refusal import Fix, Refusal
from bot.rules.events import Roll
from bot.rules.l5r.defence import armor_of
from bot.rules.l5r.health import health
from bot.rules.l5r.state import L5RFighter, L5RScene
from bot.rules.l5r.tally import Tally
from bot.rules.l5r.void import require_point, spend_point
from bot.text import bold, code, counted, strike, titled

RAISE = 5
MAX_TIES = 10


@dataclass(frozen=True)
class Boosts:
    """What a player adds to one roll by choice."""

    void: bool = False
    # A Void Point makes a skill of 0 count as 1.
    void_skill: bool = False
    # Which roll takes Void Stance's bonus: "first", "damage" or "hold".
    center: str = "first"
    mod: Pool | None = None
    emphasis: bool = False


NO_BOOSTS = Boosts()


@dataclass
class Check:
    """One roll, ready to be made."""

    fighter: L5RFighter
    label: str
    dice: Tally
    # What makes it harder: added to a TN, or taken off the total in a contest.
    hindrance: Tally = field(default_factory=Tally)
    explode: int | None = 10
    emphasis: bool = False
    unskilled: bool = False
    spends_void: bool = False
    spends_center: bool = False
    spends_assist: bool = False
    # A Void Point stands in for the skill.
    lent_skill: bool = False

    @property
    def contest_pool(self) -> Pool:
        return self.dice.pool - self.hindrance.pool


def keeps_secrets(scene: L5RScene, fighter: L5RFighter) -> bool:
    """Whether the fighter's own numbers are kept from the table."""
    return fighter.npc and scene.rules.word("npc-numbers") == "words"


def center_bonus(fighter: L5RFighter) -> Pool:
    return Pool(1, 1, fighter.sheet.trait("void"))


def pool_check(scene: L5RScene, fighter: L5RFighter, label: str, pool: Pool, reason: str = "") -> Check:
    check = Check(fighter, label, Tally().add(reason or label, pool, "base").add_effects(fighter, "rolls"))
    check.hindrance.add("wounds", health(scene.rules, fighter).penalty, "own")
    check.hindrance.add("fatigue", 5 * fighter.fatigue, "own")
    return check


def trait_check(scene: L5RScene, fighter: L5RFighter, trait: str) -> Check:
    rank = fighter.sheet.trait(trait)
    return pool_check(scene, fighter, titled(trait), Pool(rank, rank))


def skill_check(
    scene: L5RScene, fighter: L5RFighter, skill: str, trait: str, boosts: Boosts = NO_BOOSTS
) -> Check:
    sheet = fighter.sheet
    if boosts.void_skill and sheet.skill(skill):
        scene.forbid(f"A Void Point stands in only for a skill of 0, and {fighter} has {titled(skill)}.")
    rank, kept = max(sheet.skill(skill), boosts.void_skill), sheet.trait(trait)
    reason = f"{titled(trait)} {kept} and {titled(skill)} {rank} ="
    check = pool_check(scene, fighter, titled(skill), Pool(kept + rank, kept), reason)
    check.unskilled, check.explode = not rank, 10 if rank else None
    check.lent_skill = boosts.void_skill
    weighed_down = armor_of(fighter).heavy and trait in ("agility", "reflexes")
    if weighed_down or (sheet.armor == "light" and skill in ("athletics", "stealth")):
        check.hindrance.add("own armor", 5, "own")
    return check


def as_action(scene: L5RScene, check: Check, boosts: Boosts = NO_BOOSTS) -> Check:
    """Add what goes on the first roll of an action of the fighter's own."""
    fighter, dice = check.fighter, check.dice
    if boosts.void_skill and not check.lent_skill:
        raise Refusal("This roll uses no skill that a Void Point could stand in for.", word="void-skill")
    if boosts.void and boosts.void_skill:
        scene.forbid("That is two Void Points, and the limit is one a round.")
    if boosts.void or boosts.void_skill:
        require_point(scene, fighter)
        dice.add("Void Point", Pool(1, 1) if boosts.void else 0)
        check.spends_void = True
    if fighter.has("dazed"):
        dice.add("dazed", Pool(-3, 0))
    if fighter.turn.center and boosts.center == "first":
        dice.add("Center", center_bonus(fighter), "own")
        check.spends_center = True
    if fighter.assist is not None:
        dice.add("Assist", fighter.assist, "own")
        check.spends_assist = True
    dice.add("typed mod", boosts.mod or 0)
    check.emphasis |= boosts.emphasis
    return check


def _pay(scene: L5RScene, check: Check) -> None:
    if check.spends_void:
        spend_point(scene, check.fighter)
    if check.spends_center:
        scene.change(check.fighter, turn=replace(scene.fresh(check.fighter).turn, center=False))
    if check.spends_assist:
        scene.change(check.fighter, assist=None)


def throw(
    scene: L5RScene,
    purpose: str,
    fighter: L5RFighter,
    pool: Pool,
    *,
    tn: int | None = None,
    explode: int | None = 10,
    emphasis: bool = False,
) -> PoolRoll:
    """Roll a pool and record it, without telling it."""
    roll = roll_pool(pool, scene.dice, explode=explode, emphasis=emphasis)
    settled, success = roll.pool, None if tn is None else roll.total >= tn
    scene.events.append(
        Roll(
            purpose, fighter.name, roll.total, f"{settled.rolled}k{settled.kept}", settled.bonus, tn, success
        )
    )
    return roll


def dice_line(label: object, roll: PoolRoll) -> str:
    return f"{label} {code(roll.pool)} {show(roll, bold, strike, 300)} = {bold(roll.total)}"


def explain(scene: L5RScene, fighter: L5RFighter, label: str, tally: Tally, rolled: Pool) -> None:
    settled = f", rolled as {rolled}" if rolled != tally.pool else ""
    scene.why(f"{bold(label)} {scene.guarded(fighter, f'{tally} → {tally.pool}{settled}', str(rolled))}")


def modifiers(scene: L5RScene, check: Check) -> list[str]:
    """The modifiers that belong on the card. What an NPC's sheet adds stays behind Why?."""
    shown = ("open",) if keeps_secrets(scene, check.fighter) else ("open", "own")
    words = [str(part) for part in check.dice.parts if part.source in shown]
    words += [
        f"{part.label} TN {part.value.signed()}" for part in check.hindrance.parts if part.source in shown
    ]
    marks = {
        "Void Point for the skill": check.lent_skill,
        "unskilled": check.unskilled,
        "emphasis": check.emphasis,
    }
    return words + [mark for mark, applies in marks.items() if applies]


def make(
    scene: L5RScene,
    check: Check,
    purpose: str,
    tn: int | None,
    *,
    against: L5RFighter | None = None,
    label: str = "",
) -> PoolRoll:
    """Roll a check against its whole TN, hindrance included, and tell it."""
    _pay(scene, check)
    roll = throw(
        scene, purpose, check.fighter, check.dice.pool, tn=tn, explode=check.explode, emphasis=check.emphasis
    )
    versus = "" if tn is None else scene.target_number(against, f" vs TN {tn}", "")
    scene.say(dice_line(label or check.label, roll) + versus)
    explain(scene, check.fighter, label or check.label, check.dice, roll.pool)
    return roll


def _contest_roll(scene: L5RScene, check: Check) -> PoolRoll:
    pool = check.contest_pool
    return throw(scene, "contest", check.fighter, pool, explode=check.explode, emphasis=check.emphasis)


def contest(scene: L5RScene, first: Check, second: Check, *, ties_stand: bool = False) -> int:
    """The first one's total less the second's. Ties are rolled again, and after ten the second wins."""
    _pay(scene, first)
    _pay(scene, second)
    ties: list[str] = []
    while len(ties) < MAX_TIES:
        rolls = _contest_roll(scene, first), _contest_roll(scene, second)
        if rolls[0].total != rolls[1].total or ties_stand:
            break
        ties.append(str(rolls[0].total))
    for check, roll in zip((first, second), rolls, strict=True):
        label = f"{check.fighter}'s {check.label}"
        scene.say(dice_line(label, roll))
        explain(
            scene, check.fighter, label, Tally([*check.dice.parts]).subtract(check.hindrance.parts), roll.pool
        )
    if len(ties) == MAX_TIES:
        scene.say(f"After {MAX_TIES} ties ({', '.join(ties)}), the defender wins.")
        return -1
    if ties:
        scene.say(f"Rolled again after {counted(len(ties), 'tie')} ({', '.join(ties)}).")
    return rolls[0].total - rolls[1].total


def raise_cap(scene: L5RScene, fighter: L5RFighter) -> int:
    setting = scene.rules.word("raise-cap")
    return fighter.sheet.raise_cap if setting == "void" else 999 if setting == "off" else int(setting)


def require_raises(
    scene: L5RScene, check: Check, called: int, free: int = 0, *, fewer: Sequence[Fix] = ()
) -> None:
    """`fewer` are ways to do with less."""
    fighter = check.fighter
    if check.unskilled and (called or free):
        scene.forbid(
            f"{fighter} is unskilled in {check.label}, and an unskilled roll takes no Raises.", fixes=fewer
        )
    if called > (cap := raise_cap(scene, fighter)):
        by = "the Void Ring" if fighter.sheet.trait("void") else "the lowest Ring, for want of Void"
        if scene.rules.word("raise-cap") != "void":
            by = "this table's raise-cap"
        limit = scene.guarded(fighter, f", which allows {fighter} {cap}")
        scene.forbid(f"That calls {counted(called, 'Raise')}. Raises are capped by {by}{limit}.", fixes=fewer)
