"""Casting a spell: its time, its slot and its roll. What a spell does is for `/effect` and `/harm`."""

from dataclasses import dataclass

from bot.dice import Pool
from bot.rules.l5r.actions import Speed, in_stance, require_able, require_time, spend, work_on
from bot.rules.l5r.rolls import RAISE, Boosts, Check, as_action, make, modifiers, pool_check, require_raises
from bot.rules.l5r.stances import STANCES
from bot.rules.l5r.state import L5RFighter, L5RScene, Task
from bot.text import counted, listed


@dataclass(frozen=True)
class Spell:
    ring: str
    mastery: int
    raises: int
    offensive: bool
    name: str
    boosts: Boosts
    targets: tuple[L5RFighter, ...] = ()


def _check(scene: L5RScene, caster: L5RFighter, spell: Spell) -> Check:
    ring, school = caster.sheet.trait(spell.ring), caster.sheet.school_rank or caster.sheet.insight_rank
    check = pool_check(
        scene,
        caster,
        "Spell",
        Pool(ring + school, ring),
        f"{spell.ring.title()} {ring} and School Rank {school} =",
    )
    if caster.stance == "earth" or (caster.stance == "air" and spell.offensive):
        check.dice.add(caster.stance.title(), STANCES[caster.stance].attack)
    check.dice.add_effects(caster, "spells")
    require_raises(scene, check, spell.raises)
    return as_action(scene, check, spell.boosts)


def cast(scene: L5RScene, caster: L5RFighter, spell: Spell, line: str, *, anew: bool = False) -> bool:
    """True if the spell has now been cast. The slot is spent with the roll, whatever comes of it."""
    require_able(scene, caster, "Casting a spell")
    slot = next((ring for ring in (spell.ring, "void") if caster.sheet.slots(ring)), "")
    if not slot:
        scene.forbid(
            f"{caster} has no {spell.ring.title()} or Void spell slot left.", hint="/rest brings them back."
        )
    check, speed = _check(scene, caster, spell), in_stance(scene, caster, Speed.COMPLEX)
    require_time(scene, caster, "Casting", speed)
    earth = speed is Speed.TWO_TURNS
    turns = max(1, spell.mastery - spell.raises) * (1 + earth)
    task = Task(f"cast/{spell.ring}/{spell.mastery}/{spell.raises}", "spell", line, turns, earth)
    if scene.fight.begun and not work_on(scene, caster, task, anew=anew):
        return False
    spent = spend(scene, caster, Speed.COMPLEX).sheet.slots_spent
    if slot:
        scene.change_sheet(caster, slots_spent={**spent, slot: spent.get(slot, 0) + 1})
    tn = 5 + 5 * spell.mastery + RAISE * spell.raises + check.hindrance.number
    done = make(scene, check, "spell", tn).total >= tn
    what = spell.name or f"a Mastery {spell.mastery} spell of {spell.ring.title()}"
    scene.headline(f"{caster} {'casts' if done else 'fails to cast'} {what}")
    for hidden in (False, True):
        if names := [str(each) for each in spell.targets if each.hidden == hidden]:
            scene.say(f"On {listed(names)}")
    scene.why(f"The TN is 5 + 5 × Mastery {spell.mastery}, and 5 a Raise.")
    notes = [counted(spell.raises, "Raise")] if spell.raises else []
    notes += modifiers(scene, check)
    if slot and not caster.npc:
        notes.append(f"{counted(scene.fresh(caster).sheet.slots(slot), f'{slot.title()} slot')} left")
    if notes:
        scene.say(" · ".join(notes))
    return done
