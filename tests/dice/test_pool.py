import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import DiceError, Pool, PoolRoll, parse_pool, roll_pool
from grammar import ParseError
from tests.dice.helpers import NoDice, loaded

numbers = st.integers(-30, 30)
pools = st.builds(Pool, numbers, numbers, numbers)


@pytest.mark.parametrize(
    ("typed", "settled"),
    [
        ("11k4", "10k4"),
        ("12k4", "10k5"),
        ("13k4", "10k5"),
        ("11k9", "10k9"),
        ("13k9", "10k10+2"),
        ("15k9", "10k10+6"),
        ("11k10", "10k10+2"),
        ("14k12", "10k10+12"),
        ("10k12", "10k10+4"),
        ("9k12", "9k9"),
        ("6k4-3k0", "3k3"),
        ("2k1-3k3-5", "1k1−5"),
        ("0k2", "1k1"),
    ],
)
def test_settling(typed, settled):
    assert str(parse_pool(typed).settled()) == settled


@given(pools)
def test_a_settled_pool_is_rollable_and_stays_settled(pool):
    settled = pool.settled()
    assert 1 <= settled.kept <= settled.rolled <= 10
    assert settled.settled() == settled


@given(pools)
def test_both_spellings_read_back(pool):
    assert parse_pool(str(pool)) == parse_pool(pool.signed()) == pool


def test_modifiers():
    assert parse_pool("-2k1+3") == Pool(-2, -1, 3)
    assert [pool.signed() for pool in (Pool(1, 0), Pool(-2, -1), Pool(0, 0, 5))] == ["+1k0", "−2k1", "+5"]
    assert Pool(7, 3) + Pool(1, 1, 2) - Pool(2, 0) == Pool(6, 4, 2)
    assert not Pool(0, 0)
    assert Pool(0, 0, -1)


@pytest.mark.parametrize("text", ["2d6", "7k3*2", "fire", "9999999999k1"])
def test_what_is_not_a_pool(text):
    with pytest.raises(ParseError):
        parse_pool(text)


def test_a_die_is_finished_before_the_next_and_before_keeping():
    rolled = roll_pool(Pool(4, 2, 1), loaded(d10=[1, 10, 1, 1, 1, 9, 3, 8]), explode=9, emphasis=True)
    assert [(die.rerolled, die.faces, die.kept) for die in rolled.dice] == [
        ((), (9, 3), True),
        ((1,), (10, 1), True),
        ((), (8,), False),
        ((1,), (1,), False),
    ]
    assert rolled.total == 24
    assert msgspec.json.decode(msgspec.json.encode(rolled), type=PoolRoll) == rolled


def test_unskilled_tens_stand():
    assert roll_pool(Pool(13, 9), loaded(d10=[10]), explode=None).total == 102


def test_a_die_stuck_on_ten_is_refused():
    with pytest.raises(DiceError, match="too many dice"):
        roll_pool(Pool(1, 1), loaded(d10=[10]))


@pytest.mark.parametrize("explode", [1, 11])
def test_the_exploding_face_must_make_sense(explode):
    with pytest.raises(DiceError, match="between 2 and 10"):
        roll_pool(Pool(1, 1), NoDice(), explode=explode)
