"""A blow landing: the parry, the roll to hit, the block, then damage, a disarm or a hold."""

from dataclasses import dataclass

from bot.dice import evaluate, show
from bot.rules import effects
from bot.rules.counts import aiming, harm, maneuvers, skills, tournament
from bot.rules.counts.action import Action
from bot.rules.counts.chance import Mod, explain, roll
from bot.rules.counts.declaring import delay
from bot.rules.counts.state import CountsFighter, CountsScene
from bot.rules.counts.words import UNARMED
from bot.rules.events import Roll
from bot.rules.settings import Rules
from bot.text import bold, counted, signed, strike
from grammar import parse_dice

_DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def through_block(rules: Rules, damage: int, resisted: int) -> int:
    """What reaches the blocking surface."""
    if damage <= resisted:
        return 0
    return (damage if rules.word("block-damage") == "whole" else damage - resisted) // 2


def resistance(defence: Action, dice: int) -> int:
    damage = defence.damage(dice, 1)
    return damage // 2 if defence.weapon.name == UNARMED else damage


def soak(rules: Rules, target: CountsFighter) -> int:
    return max(skills.boosted(rules, target, "soak"), 0)


@dataclass
class Blow:
    """Both fighters are as they stood when the count began."""

    scene: CountsScene
    action: Action
    target: CountsFighter
    defence: Action | None = None
    parried: bool = False
    shock_step: int = -1

    @property
    def attacker(self) -> CountsFighter:
        return self.action.fighter

    def land(self) -> None:
        scene, order = self.scene, self.action.order
        scene.paragraph(self.attacker, self.target)
        found = order.method == "strike" and self._find_nerve()
        if self.action.uses("lunge"):
            self._press()
        hit = self._strike()
        if hit and order.method.startswith("hold"):
            found = self._find_nerve()
        harm.shock(scene, self.target, self.shock_step)
        if hit and found:
            harm.shock(scene, self.target, order.steps, limb=order.limb)

    def _find_nerve(self) -> bool:
        chance = aiming.nerve_chance(self.action)
        return roll(self.scene, self.attacker, "nerve", "Nerve technique", chance).level > 0

    def _tell(self, text: str, instead: str = "") -> None:
        stamp = f"Count {self.scene.fight.count} · "
        self.scene.headline(stamp + text, instead and stamp + instead)

    def _strike(self) -> bool:
        """Whether it reached its target."""
        scene, action, target = self.scene, self.action, self.target
        chance = aiming.hit_chance(action, target, scene.fight.count)
        unparried = chance.total
        if self.defence and self.defence.order.kind == "parry":
            parry = aiming.defence_chance(self.defence, action)
            result = roll(scene, target, "parry", f"{target}'s parry", parry, self.attacker)
            self.parried = result.level > 0
            chance = chance.plus(Mod("parry", -max(parry.total - result.face, 0) * self.parried, theirs=True))
        disarm = action.uses("disarm")
        label = "Disarm" if disarm else "Grapple" if action.grapples else "Attack"
        result = roll(scene, self.attacker, "disarm" if disarm else "attack", label, chance, target)
        self._note_defense()
        if not result.level:
            turned = (
                self.parried and result.face <= unparried and result.face < scene.rules.number("sure-miss")
            )
            verb = "fails to disarm" if disarm else "misses"
            self._tell(f"{target} parries {self.attacker}" if turned else f"{self.attacker} {verb} {target}")
            return False
        if self.defence and self.defence.order.kind == "block":
            block = aiming.defence_chance(self.defence, action)
            if roll(scene, target, "block", f"{target}'s block", block).level:
                self._block(self.defence, result.level)
                return False
        if disarm:
            self._disarm()
        elif action.grapples:
            self._hold()
        else:
            self._wound(result.level)
        return True

    def _note_defense(self) -> None:
        scene, action = self.scene, self.action
        public = scene.rules.on("show-tn") and not scene.concealed and not self.attacker.npc
        if public and action.order.defense is None and not action.uses("disarm"):
            scene.change(self.target, seen_def=aiming.defense(scene.rules, self.target, scene.fight.count))

    def _roll_damage(self, action: Action, label: str, level: int) -> int:
        """The dice alone; the card shows what is added to them."""
        scene, fighter = self.scene, action.fighter
        dice = evaluate(parse_dice(action.weapon.damage), scene.dice)
        flat = sum(value for _, value in action.flat_damage)
        steps = [f"{signed(value)} {name}" for name, value in action.flat_damage]
        steps += [f"×{float(factor):g} {name}" for name, factor in action.multipliers(level)]
        steps += [f"+{action.ki_damage[1]} Ki"] if action.ki_damage[1] else []
        total = action.damage(dice.total, level)
        record = Roll("damage", fighter.name, dice.total + flat, count=scene.fight.count)
        faces = show(dice, bold, strike, 200)
        detail = scene.guarded(fighter, " ".join((faces, *steps, "= ")).replace("†", ""))
        scene.rolled(record, f"{label} {detail}{total}")
        ours = " (a punch†)" * (action.weapon.name == UNARMED and not fighter.sheet.punch)
        explain(
            scene, scene.guarded(fighter, " ".join((f"{label}: {dice.total}{ours}", *steps, f"= {total}")))
        )
        return dice.total

    def _wound(self, level: int) -> None:
        scene, action, target = self.scene, self.action, self.target
        dice = self._roll_damage(action, "Damage", level)
        share = 2 if self.parried else 1
        damage = action.damage(dice, level) // share
        if self.parried:
            scene.say(f"Halved by the parry: {damage}")
        wounds = self._hurt(damage)
        where = f" ({action.order.called})" if action.order.called else ""
        outcome = f"{counted(wounds, 'wound')}, {harm.health(scene, scene.fresh(target))}"
        verb = "critically hits" if level > 1 else "hits"
        self._tell(f"{self.attacker} {verb} {target}{where}: {outcome}", f"{target} is hit: {outcome}")
        if action.uses("bash"):
            points = action.weapon_damage(dice, level) // share
            feet = int(points * scene.rules.fraction("knockback-feet"))
            scene.change(target, knockback=scene.fresh(target).knockback + feet)
            scene.say(f"Knockback {points}: {target} is driven back {feet} ft.")
            explain(scene, f"Knockback is {scene.rules.word('knockback-feet')} ft† a point.")
        tournament.judge(scene, self.attacker, damage)

    def _hurt(self, damage: int) -> int:
        wounds = max(damage - soak(self.scene.rules, self.target), 0)
        if wounds < damage:
            self.scene.say(self.scene.guarded(self.target, f"Soak takes {damage - wounds}."))
        self.shock_step = harm.add_wounds(self.scene, self.target, wounds)
        return wounds

    def _block(self, defence: Action, level: int) -> None:
        scene, target, blocks = self.scene, self.target, f"{self.target} blocks {self.attacker}"
        if not self.action.does_damage:
            self._tell(blocks)
            return
        damage = self.action.damage(self._roll_damage(self.action, "Damage", level), level)
        resisted = resistance(defence, self._roll_damage(defence, "Block's damage", 1))
        passed, surface = through_block(scene.rules, damage, resisted), defence.weapon.name
        explain(scene, f"{damage} against {resisted}: {passed} reaches the blocking surface.")
        if not passed:
            self._tell(blocks)
        elif surface == UNARMED:
            wounds = counted(self._hurt(passed), "wound")
            self._tell(f"{blocks} with a forearm: {wounds}, {harm.health(scene, scene.fresh(target))}")
        else:
            tally = scene.fresh(target).weapon_damage
            scene.change(target, weapon_damage={**tally, surface: tally.get(surface, 0) + passed})
            self._tell(f"{blocks}: the {surface} takes {passed}")
        tournament.judge(scene, self.attacker, damage - resisted, blocked=True)

    def _disarm(self) -> None:
        scene, target = self.scene, self.target
        kept = roll(scene, target, "save", f"{target}'s DEX save", aiming.grip_chance(scene.rules, target))
        held = skills.in_hand(scene.fresh(target))
        if kept.level or not held:
            self._tell(f"{self.attacker} jars {target}, who loses no weapon")
        else:
            feet, direction = scene.dice.draw(6) - 1, _DIRECTIONS[scene.dice.draw(8) - 1]
            dropped = tuple(dict.fromkeys((held[0], *scene.fresh(target).dropped)))
            # With the last weapon the hands are left as they were, so clearing the condition returns it.
            scene.change(target, hands=held[1:] or held, dropped=dropped)
            if not held[1:]:
                effects.inflict(scene, target, "disarmed")
            self._tell(f"{self.attacker} disarms {target}", f"{target} is disarmed")
            scene.say(f"The {held[0]} lands {f'{feet} ft to the {direction}' if feet else 'underfoot'}.")
        delay(scene, target, maneuvers.DISARM_DELAY)
        scene.say(f"{target} reacts {maneuvers.DISARM_DELAY} counts later.")

    def _hold(self) -> None:
        if self.scene.fresh(self.attacker).holding != self.target.id:
            release(self.scene, self.attacker)
        self.scene.change(self.attacker, holding=self.target.id)
        effects.inflict(self.scene, self.target, "held")
        self._tell(f"{self.attacker} holds {self.target}", f"{self.target} is held")

    def _press(self) -> None:
        scene = self.scene
        before = scene.fresh(self.attacker).press.get(self.target.id, 0)
        stages = min(before + maneuvers.LUNGE_PRESS, scene.rules.number("press-limit"))
        set_press(scene, self.attacker, self.target, stages)
        explain(scene, f"The Lunge brings the press between them to {stages}†.")


def release(scene: CountsScene, holder: CountsFighter) -> None:
    held = scene.find(scene.fresh(holder).holding)
    scene.change(holder, holding=0)
    if held is not None and not any(each.holding == held.id for each in scene.fighters):
        effects.cure(scene, held, "held")


def set_press(scene: CountsScene, first: CountsFighter, second: CountsFighter, stages: int) -> None:
    for one, other in ((first, second), (second, first)):
        scene.change(one, press={**scene.fresh(one).press, other.id: stages})
