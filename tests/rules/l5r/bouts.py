"""A fight on Kenji's turn, for the tests of odds and advice."""

from statistics import fmean, stdev

import pytest

from bot.dice import SeededDice
from bot.rules.l5r.state import L5RScene
from bot.rules.settings import Rules
from bot.rules.systems import SETTINGS
from tests.table import Table

OPENING = """
ken> /sheet new Kenji agility:5 reflexes:3 strength:3 void:5 kenjutsu:2 defense:2 weapon:katana rank:1
aiko> /sheet new Aiko agility:3 perception:3 kenjutsu:1 investigation:2 weapon:katana rank:1
gm> /npc new Ronin agility:3 reflexes:1 strength:3 kenjutsu:2 investigation:1 weapon:katana armor:light
gm> /fight start system:l5r
ken> /join init:30
aiko> /join init:15
gm> /fight add Ronin init:20
gm> /fight begin
"""
KENJI, AIKO, RONIN = 1, 2, 3


def staged(lines="", **rules):
    """A scene after these lines, with Kenji and the Ronin."""
    with Table(OPENING + lines) as table:
        fight = table.state
    chosen = {key.replace("_", "-"): value for key, value in rules.items()}
    scene = L5RScene(fight, Rules(SETTINGS, chosen), SeededDice(lines))
    return scene, fight.fighters[KENJI], fight.fighters[RONIN]


def replay(scene):
    """The same moment again, with the dice running on."""
    return L5RScene(scene.fight, scene.rules, scene.dice)


def assert_agrees(seen, predicted):
    """Within four standard errors, or three cases for what is too rare to show."""
    seen = list(map(float, seen))
    assert fmean(seen) == pytest.approx(predicted, abs=4 * stdev(seen) / len(seen) ** 0.5 + 3 / len(seen))
