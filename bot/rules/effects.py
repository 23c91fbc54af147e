"""Effects and conditions: putting them on, taking them off, and their spelling on a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.dice import Pool
from bot.refusal import Refusal, choose
from bot.rules.fight import Effect, Fighter
from bot.rules.scene import F, Scene
from bot.text import keyed, titled
from bot.values import read_modifier, read_name, read_number, spell_pool

MAX_EFFECTS = 20
# The start of the sheet key of a permanent effect: `effect.way-of-the-crab:damage=+1k0`.
EFFECT_KEY = "effect."


@dataclass(frozen=True)
class EffectWords:
    """What effects can do in one game, each word with its help."""

    dice: Mapping[str, str]
    numbers: Mapping[str, str]
    conditions: Mapping[str, str]
    units: Mapping[str, str]

    def modifier(self, key: str, value: str) -> Pool:
        if key in self.dice:
            return read_modifier(key, value)
        return Pool(0, 0, read_number(key, value, -999, 999))

    def read(self, name: str, words: str) -> Effect:
        """An effect from `attack=+1k0,simple-attacks`."""
        modifiers, conditions = {}, []
        for word in filter(None, map(str.strip, words.split(","))):
            key, has_value, value = word.replace(":", "=").partition("=")
            if has_value:
                key = choose("something that an effect changes", key, [*self.dice, *self.numbers])
                modifiers[key] = self.modifier(key, value)
            else:
                conditions.append(choose("a condition", word, self.conditions))
        return Effect(name, modifiers, tuple(dict.fromkeys(conditions)))

    def edit(self, effects: tuple[Effect, ...], key: str, value: str) -> tuple[Effect, ...]:
        """A sheet's permanent effects with one set, or taken off by `none`."""
        name = titled(keyed(read_name(key.removeprefix(EFFECT_KEY))))
        if keyed(value) == "none":
            return tuple(effect for effect in effects if keyed(effect.name) != keyed(name))
        return with_effect(effects, self.read(name, value))


def spell_effects(effects: tuple[Effect, ...]) -> dict[str, str]:
    """Permanent effects as sheet keys."""
    return {
        EFFECT_KEY + keyed(effect.name): ",".join(
            [*(f"{key}={spell_pool(pool)}" for key, pool in effect.modifiers.items()), *effect.conditions]
        )
        for effect in effects
    }


def describe(effect: Effect) -> str:
    parts = [f"{key} {pool.signed()}" for key, pool in effect.modifiers.items()]
    parts += [name for name in effect.conditions if name != keyed(effect.name)]
    return f"{effect.name} ({', '.join(parts)})" if parts else effect.name


def with_effect(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    """An effect replaces one of the same name."""
    others = _others(effects, new)
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"A fighter or sheet holds at most {MAX_EFFECTS} effects. Remove one first.")
    return (*others, new)


def _others(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    return tuple(effect for effect in effects if keyed(effect.name) != keyed(new.name))


def apply(scene: Scene[Any, F], fighter: F, effect: Effect) -> F:
    """Put on an effect that a rule causes. The cap does not count: a blow cannot be refused once rolled."""
    return scene.change(fighter, effects=(*_others(scene.fresh(fighter).effects, effect), effect))


def inflict(scene: Scene[Any, F], fighter: F, condition: str, unit: str = "", until: int = 0) -> F:
    return apply(scene, fighter, Effect(condition, conditions=(condition,), unit=unit, until=until))


def cure(scene: Scene[Any, F], fighter: F, condition: str) -> F:
    """End a condition. An effect that brought other things too keeps them."""
    if not scene.fresh(fighter).has(condition):
        return scene.fresh(fighter)
    kept = []
    for effect in scene.fresh(fighter).effects:
        rest = tuple(name for name in effect.conditions if name != condition)
        if rest == effect.conditions:
            kept.append(effect)
        elif rest or effect.modifiers:
            kept.append(Effect(effect.name, effect.modifiers, rest, effect.unit, effect.until, effect.level))
    return scene.change(fighter, effects=tuple(kept))


def expire(scene: Scene[Any, Any], fighter: Fighter, over: Callable[[Effect], bool]) -> None:
    """End the effects whose time is up, and say so."""
    effects = scene.fresh(fighter).effects
    ended = [effect for effect in effects if over(effect)]
    if ended:
        scene.change(fighter, effects=tuple(effect for effect in effects if effect not in ended))
    for effect in ended:
        scene.say(f"{effect.name} ends for {fighter}.")
