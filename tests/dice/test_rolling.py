import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import DiceError, Pool, SeededDice, evaluate, roll, roll_pool, show
from grammar import ParseError, parse_dice
from tests.dice.helpers import NoDice, loaded
from tests.grammar.test_properties import texts

kept, dropped = "<{}>".format, "{{{}}}".format


def table_dice():
    return loaded(d6=[2, 5, 1, 6, 1, 1, 3], d8=[7], d10=[10, 4, 10, 5, 8, 5, 1], d20=[12, 3], d100=[40])


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("5k3", 37),
        ("5d10!k3", 37),
        ("5d10!!k3", 37),
        ("5d10e10k3", 37),
        ("5k3 unskilled", 28),
        ("2k1 explode:4 # low", 43),
        ("3k2 + (2k1[void] + 5)", 42),
        ("1d20+-5", 7),
        ("1d20 - -5", 17),
        ("d%", 40),
        ("(1d8+4)*2", 22),
        ("1+1d8*2", 15),
        ("1d8/2", 3),
        ("-1d8/2", -4),
        ("10-1d8/2", 7),
        ("1d8*3/2*2", 20),
        ("1d8*-2", -14),
        ("4d6k3", 13),
        ("4d6dh1", 8),
        ("2d20kl1", 3),
        ("4d6!", 15),
        ("4d6r1", 14),
        ("4d6ro1", 14),
        ("4d6rr1", 16),
        ("2d6r<3", 11),
        ("2d6r5", 3),
        ("3d6e2e6", 15),
        ("1d20-2k1", -3),
        ("0d6", 0),
        ("1d20-2-3*2+1d8+(1-4)-10", -2),
    ],
)
def test_totals(text, total):
    assert roll(text, table_dice()).total == total


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("5k3+2k1", Pool(7, 4)),
        ("5 + 13k9 - 1", Pool(10, 10, 6)),
        ("-1k0+7k3", Pool(6, 3)),
        ("7k3-(1k0+2)", Pool(6, 3, -2)),
        ("7k3+1d6", None),
        ("7k3*2", None),
        ("10-2k1", None),
        ("5d10!k3", None),
    ],
)
def test_which_rolls_are_pools(text, pool):
    assert roll(text, table_dice()).pool == pool


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("9999999d999999999", "too many dice"),
        ("600d6+401d6", "too many dice"),
        ("1d1000001", "sides"),
        ("1d0!", "sides"),
        ("1d1!", "explode for ever"),
        ("1d2e1e2", "explode for ever"),
        ("1d6rr<7", "rerolled for ever"),
        ("1d1000r<200r500", "too many faces"),
        ("1d6/0", "divides by zero"),
        ("1d6/(3-3)", "divides by zero"),
        ("1d6/(1d2-1)", "could divide by zero"),
        ("1d6*99999999*99999999", "too large"),
        ("1d6+" + "9" * 1900, "too large"),
        ("9" * 900 + "k1", "too large"),
        ("2d6 emphasis", "for pools"),
        ("7k3 emphasys", "emphasis"),
        ("7k3 emphasis:maybe", "true or false"),
        ("7k3 explode", "needs a face"),
        ("7k3 unskilled explode:9", "does not explode"),
        ("2#7k3", "one roll"),
    ],
)
def test_refused_before_any_die_is_drawn(text, says):
    with pytest.raises(DiceError, match=says):
        roll(text, NoDice())


def test_unreadable_text_is_pointed_at_in_the_callers_own_text():
    with pytest.raises(ParseError) as caught:
        roll("7k3 emphasis +1")
    assert (caught.value.start, caught.value.fix) == (13, "7k3+1 emphasis")


def test_the_limit_counts_every_face():
    expr = parse_dice("2d6r1!")
    assert evaluate(expr, loaded(d6=[1, 6, 2]), limit=4).drawn == 4
    with pytest.raises(DiceError, match="has 3 left"):
        evaluate(expr, loaded(d6=[1, 6, 2]), limit=3)
    with pytest.raises(DiceError, match="has 1 left"):
        evaluate(expr, NoDice(), limit=1)


@pytest.mark.parametrize(
    "text",
    [
        "+".join("1" * 1000),
        "-" * 1998 + "1",
        "1" + "*1" * 999,
        "1" + "[]" * 999,
        "-(1*" * 50 + "1" + ")" * 50,
    ],
)
def test_the_longest_and_deepest_expressions_roll(text):
    assert roll(text).total in (1, 1000)


def test_a_pool_shows_its_dice_alone():
    faces = [4, 10, 6, 1, 2, 9]
    from_pool = roll_pool(Pool(4, 2, 3), loaded(d10=faces), emphasis=True)
    from_text = roll("4k2+3 emphasis", loaded(d10=faces))
    assert show(from_pool, kept, dropped) == show(from_text, kept, dropped) == "<10+6>, <9>, 4, {1}→2"
    assert str(from_text) == "4k2+3 (10+6, 9, ~4~, ~1~→~2~) = 28"


def test_other_rolls_show_their_expression():
    result = roll("(3D6k2[fire]-1)*2+d%", table_dice())
    assert show(result, kept, dropped) == "(3d6k2 (<2>, <5>, {1}) [fire] − 1) × 2 + d% (<40>)"
    assert str(result) == "(3d6k2 (2, 5, ~1~) [fire] − 1) × 2 + d% (40) = 52"


def test_a_long_roll_keeps_its_shape():
    assert show(roll("999d8+d%+3", table_dice()), kept, dropped, 36) == "999d8 (<7>, <7>, …) + d% (<40>) + 3"


@given(st.sampled_from(["900d6k3", "10k5", "d6!+" * 200 + "1", f"d6[{'x' * 500}]"]), st.integers(1, 400))
def test_abridging_never_cuts_a_styled_die(text, limit):
    shown = show(roll(text, SeededDice(limit)), kept, dropped, limit)
    assert len(shown) <= limit
    assert (shown.count("<"), shown.count("{")) == (shown.count(">"), shown.count("}"))


sums = st.recursive(
    st.integers(0, 9).map(str),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "*-", " / -"]), inner).map("".join),
        inner.map("({})".format),
        inner.map("(-{})".format),
    ),
)


@settings(max_examples=300)
@given(sums)
def test_arithmetic_agrees_with_python_and_with_what_is_shown(text):
    try:
        expected = eval(text.replace("/", "//"))
    except ZeroDivisionError:
        with pytest.raises(DiceError, match="zero"):
            roll(text)
    else:
        result = roll(text)
        assert result.total == roll(show(result, str, str)).total == expected


@settings(max_examples=500)
@given(texts)
def test_any_text_rolls_or_is_cleanly_refused(text):
    try:
        result = roll(text, SeededDice(1))
    except (ParseError, DiceError) as error:
        assert str(error).endswith((".", "?"))
    else:
        assert str(result).endswith(f" = {result.total}")


def test_rolling_loads_neither_numpy_nor_matplotlib():
    code = "import sys; from bot.dice import odds, roll; str(roll('7k3')); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "bot.dice" in modules.split()
    assert not {"numpy", "matplotlib"} & set(modules.split())
