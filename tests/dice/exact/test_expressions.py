"""Odds against plain enumeration: the real roller is led down every path of faces."""

from collections import Counter

import icepool
import pytest
from hypothesis import given, settings

from bot.dice import DiceError, odds, roll
from bot.dice.exact import expression_odds, handfuls
from grammar import ParseError, parse_dice
from tests.grammar.test_properties import texts


class Undecided(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = iter(faces)

    def draw(self, sides):
        if (face := next(self.faces, None)) is None:
            raise Undecided(sides)
        return face


def enumerated(text):
    chances = Counter()
    paths = [((), 1.0)]
    while paths:
        faces, chance = paths.pop()
        try:
            chances[roll(text, Path(faces)).total] += chance
        except Undecided as undecided:
            (sides,) = undecided.args
            if chance > 1e-13:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *["7", "0d6", "3d1k2", "2d6k0", "d%", "2d6+3", "1d20-1d4", "(1d8+4)*2", "-1d8/3", "10-2d4/1d3"],
        *["1d4*(1d4-2)", "1d6/-1d2", "4d6k3", "4d4dh1", "2d20kl1", "3d6kh1", "3d4r1k2", "2d6r1r5[x]"],
        *["2d4rr1", "2d4!", "1d6r6!", "2d4!kl1", "3d2!k2", "3d2!kl2", "1d4-1d4!", "1k1 emphasis"],
        *["3k2 unskilled emphasis", "2k1+1d4 unskilled", "1d4-2k1 unskilled", "(1k1+1k0)*2 unskilled"],
    ],
)
def test_odds_match_enumeration(text):
    exact, counted = odds(text), enumerated(text)
    worked = dict(enumerate(exact.chances, exact.lowest))
    for total in {*worked, *counted}:
        assert worked.get(total, 0) == pytest.approx(counted[total], abs=1e-9), total


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("30d6k10", lambda: icepool.d6.pool(30).highest(10).sum()),
        ("12d20kl5", lambda: icepool.d20.pool(12).lowest(5).sum()),
        ("3d300k2", lambda: icepool.d(300).pool(3).highest(2).sum()),
        ("6d100-5d100", lambda: 6 @ icepool.d100 - 5 @ icepool.d100),
        ("2d6e>4", lambda: 2 @ icepool.d6.explode([5, 6], depth=25)),
    ],
)
def test_larger_expressions_match_icepool(text, oracle):
    exact = expression_odds(parse_dice(text))
    theirs = oracle()
    for total, chance in enumerate(exact.chances, exact.lowest):
        assert chance == pytest.approx(theirs.quantity(total) / theirs.denominator(), abs=1e-9)
    assert exact.chances.sum() == pytest.approx(1)


def test_a_thousand_dice_are_affordable():
    assert odds("1000d6").mean == pytest.approx(3500)
    assert odds("1000d6k3").at_least(18) == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    ["1000d1000000", "500d1000k250", "d1000000!", "d10000*d10000", "d6*1000000000", "d1000+" * 300 + "1"],
)
def test_costly_expressions_are_refused_before_the_work(text, monkeypatch):
    monkeypatch.setattr(handfuls.Calculation, "run", lambda _: pytest.fail("the work began"))
    with pytest.raises(DiceError, match="too many outcomes"):
        odds(text)


@settings(max_examples=400)
@given(texts)
def test_any_text_has_odds_or_is_cleanly_refused(text):
    try:
        chances = odds(text).chances
    except (ParseError, DiceError) as error:
        assert str(error).endswith((".", "?"))
    else:
        assert chances.min() >= 0
        assert chances.sum() == pytest.approx(1)
