"""The wounds worked out for all totals at once are those of a real blow."""

import pytest

from bot.rules.counts import blows
from bot.rules.counts.action import Action
from bot.rules.counts.damage_odds import totals
from bot.rules.counts.state import CountsFighter, Order
from bot.rules.settings import Rules
from bot.rules.systems import SETTINGS
from tests.rules.counts.test_sheet import sheet

FIGHTER = CountsFighter(
    id=1, name="Ann", side="", sheet=sheet("weapon:mace damage:2d6-3 type:crush mace:7 ki-focus:5 men:9")
)


@pytest.mark.parametrize("maneuvers", [(), ("lunge",), ("great-blow",), ("bash",), ("lunge", "desperate")])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_damage(maneuvers, level):
    rules = Rules(SETTINGS, {"crush-multiplier": "1.3"})
    action = Action(rules, FIGHTER, Order("attack", 2, "mace", maneuvers, ki_damage=5, pull=3))
    damage = totals("2d6-3").scaled(action.scalings[level])
    assert damage.amounts.tolist() == [action.damage(dice, level) for dice in range(-1, 10)]


@pytest.mark.parametrize("reading", ["excess", "whole"])
def test_a_block(reading):
    rules = Rules(SETTINGS, {"block-damage": reading})
    passed = totals("1d12").blocked(rules, totals("1d5"))
    pairs = [(damage, resisted) for damage in range(1, 13) for resisted in range(1, 6)]
    assert passed.amounts.tolist() == [blows.through_block(rules, *pair) for pair in pairs]
    assert passed.shares.tolist() == pytest.approx([1 / 60] * 60)
