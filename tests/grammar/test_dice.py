import pytest

from grammar import ParseError, has_dice, parse_dice, parse_line, parse_number, parse_roll
from grammar.tree import Keep, Labelled, Negative, Number, PlainDice, Product, RollAndKeep, Sum


def roll_line(text):
    return parse_roll(parse_line(text)[0])


def test_the_tree_follows_precedence():
    product = Product(Number(2), (("*", PlainDice("d%", 1, 100)),))
    assert parse_dice("7K3 - 2*D%") == Sum((RollAndKeep(7, 3), Negative(product)))


@pytest.mark.parametrize(
    ("text", "keep"),
    [
        ("4d6k3", Keep(3, True)),
        ("4d6kh3", Keep(3, True)),
        ("4d6dl1", Keep(3, True)),
        ("4d6d1", Keep(3, True)),
        ("4d6dh1", Keep(3, False)),
        ("2d20kl", Keep(1, False)),
        ("2d6k5", Keep(2, True)),
        ("2d6dl5", Keep(0, True)),
    ],
)
def test_keeps_and_drops(text, keep):
    assert parse_dice(text).keep == keep


def test_typographic_forms_are_read_but_labels_are_left_alone():
    assert parse_dice("１Ｄ２０ − ２×３") == parse_dice("1d20-2*3")
    assert parse_dice("２[火−２]") == Labelled(Number(2), "火−２")


@pytest.mark.parametrize(
    ("text", "word", "fix"),
    [
        ("7k3+", "+", "7k3"),
        ("  2d6x2", "x2", "  2d6*2"),
        ("2(1d6)", "(1d6)", "2*(1d6)"),
        ("2d6 3", "3", "2d6 + 3"),
        ("7 k3", "k3", "7k3"),
        ("2d6**3", "*3", "2d6*3"),
        ("(1d8+4", "(1d8+4", "(1d8+4)"),
        ("1d8+4)", ")", "1d8+4"),
        ("2d6[fire", "[fire", "2d6[fire]"),
        ("7k", "k", None),
        ("fire", "fire", None),
        ("4d6k3kl1", "kl1", None),
        ("1d6e7", "e7", None),
        ("1d6r1rr2", "rr2", None),
    ],
)
def test_a_slip_is_pointed_at(text, word, fix):
    with pytest.raises(ParseError) as caught:
        parse_dice(text)
    error = caught.value
    assert (error.source, text[error.start : error.end], error.fix) == (text, word, fix)


def test_a_space_is_part_of_the_cache_key():
    assert parse_dice("1d20").sides == 20
    with pytest.raises(ParseError):
        parse_dice("1d2 0")


@pytest.mark.parametrize("opening", ["(", "(1[))]+"])
def test_depth_is_limited_whatever_the_labels_hold(opening):
    assert has_dice(parse_dice(opening * 50 + "d6" + ")" * 50))
    with pytest.raises(ParseError, match="50 deep"):
        parse_dice(opening * 51 + "d6" + ")" * 51)


def test_has_dice():
    assert [has_dice(parse_dice(text)) for text in ("7", "-(1+2)*3[d6]", "2*(1+d4)", "1k1")] == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(("text", "number"), [("3", 3), ("+3", 3), ("−５", -5), (" 007 ", 7)])
def test_numbers(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "-", "1.5", "1_0", "2d6", "20-1k0", "²", "1" * 10, "1" * 5000])
def test_what_is_not_a_number(text):
    with pytest.raises(ParseError):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "repeat", "expression", "rest"),
    [
        ("r 7k3 emphasys", 1, "7k3", ["emphasys"]),
        ("r 7k3 tn 20", 1, "7k3", ["tn", "20"]),
        ("r 1D20 − 2 tn:5 # hit", 1, "1D20 − 2", ["5"]),
        ("r 6#4d6k3", 6, "4d6k3", []),
        ("r ６ # 4d6k3 +1", 6, "4d6k3 +1", []),
        ("r 2d6[fire damage] +\n1d4 [a: b] secret", 1, "2d6[fire damage] + 1d4 [a: b]", ["secret"]),
        ("r ( 1d8 + 4 ) * 2", 1, "( 1d8 + 4 ) * 2", []),
        ('r "2d6 + 3" secret', 1, "2d6 + 3", ["secret"]),
    ],
)
def test_a_roll_splits_into_expression_and_options(text, repeat, expression, rest):
    line = roll_line(text)
    assert (line.repeat, line.text, [arg.value for arg in line.args]) == (repeat, expression, rest)
    assert line.expression == parse_dice(expression)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("r 7k3 tn:20 -1k0", "r 7k3-1k0 tn:20"),
        ("r 7k3 tn 20 − 1k0 secret # x", "r 7k3− 1k0 tn 20 secret # x"),
        ("r tn:20 7k3 + 1", "r 7k3 + 1 tn:20"),
        ("r emphasis 7k3", "r 7k3 emphasis"),
        ("r 2d6x2 secret; next", "r 2d6*2 secret; next"),
        ("r", None),
        ("r tn:20", None),
        ("r 0#1d6", None),
        ("r 1001#1d6", None),
    ],
)
def test_a_refused_roll_offers_the_whole_line_mended(text, fix):
    with pytest.raises(ParseError) as caught:
        roll_line(text)
    assert (caught.value.source, caught.value.fix) == (text, fix)
