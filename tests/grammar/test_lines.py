import pytest

from grammar import ParseError, parse_line, quote
from grammar.parser import build_parser


def pairs(text):
    (statement,) = parse_line(f"go {text}")
    return [(arg.key, arg.value) for arg in statement.args]


def refusal(text):
    with pytest.raises(ParseError) as caught:
        parse_line(text)
    return caught.value


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).parse("-12", "number") == -12


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Raises: 2", "raises", "2"),
        ("raises = 2", "raises", "2"),
        ("raises：２", "raises", "２"),
        ("Armor_TN=18", "armor-tn", "18"),
        ("maneuver:parry=3,damage=1", "maneuver", "parry=3,damage=1"),
        ("maneuver: parry=3", "maneuver", "parry=3"),
        ("maneuver = parry=3", "maneuver", "parry=3"),
        ("sword:5/75", "sword", "5/75"),
        ("target:<@123>", "target", "<@123>"),
        ("target:d4rk", "target", "d4rk"),
        ("mod:+1k0", "mod", "+1k0"),
        ('wounds:"20:+5,40:dead"', "wounds", "20:+5,40:dead"),
        ("wounds: 20:+5,40:dead", "wounds", "20:+5,40:dead"),
        ("skill.lore-heraldry:3", "skill.lore-heraldry", "3"),
        ("attack2:5k2", "attack2", "5k2"),
        ("first:“attack Guard”", "first", "attack Guard"),
        ('first:"attack Guard”', "first", "attack Guard"),
        ("first:‘attack O’Hara’", "first", "attack O’Hara"),
        ('as:"Old Ji","Young Ji"', "as", "Old Ji,Young Ji"),
        (r'file:"C:\sheets\"', "file", "C:\\sheets\\"),
        ('x:""', "x", ""),
        ("x:[a b]", "x", "a b"),
        ("x:[a; #b :)]", "x", "a; #b :)"),
        ("x:(1d8 + (4))*2", "x", "(1d8 + (4))*2"),
        ("x:\n5", "x", "5"),
    ],
)
def test_keyed_arguments(text, key, value):
    assert pairs(text) == [(key, value)]


@pytest.mark.parametrize(
    "word", ["O'Hara", "O’Hara", "'Tis", "剣士", "Ｂ２", "<@&1>", "<#1>", "<:bow:12>", "a\ufdd0b", "2d6[a b]"]
)
def test_bare_words_come_back_as_typed(word):
    assert pairs(f"{word} next") == [(None, word), (None, "next")]


def test_statements_carry_their_names_spans_and_comments():
    text = " ATK  Ronin x:'a b' # for honor; /End_Turn;; !7k3 "
    first, second, third = parse_line(text)
    assert [each.name for each in (first, second, third)] == ["atk", "end-turn", "7k3"]
    assert (first.comment, second.comment, first.source) == ("for honor", "", text)
    assert text[first.start : first.end] == "ATK  Ronin x:'a b'"
    assert [(text[arg.start : arg.end], arg.quoted) for arg in first.args] == [
        ("Ronin", False),
        ("x:'a b'", True),
    ]


@pytest.mark.parametrize(
    ("text", "values", "comment"),
    [
        ("r 6#4d6k3", ["6#4d6k3"], ""),
        ("r 6 # 4d6k3 # stats", ["6 # 4d6k3"], "stats"),
        ("r 7k3#2d6", ["7k3"], "2d6"),
        ("r 7k3 tn 20 # 2d6 next", ["7k3", "tn", "20"], "2d6 next"),
        ("undo 2 # 3 slips", ["2"], "3 slips"),
        ('r 1d6 # he said "(no', ["1d6"], 'he said "(no'),
        ('say "#1"', ["#1"], ""),
    ],
)
def test_a_hash_repeats_or_comments(text, values, comment):
    (statement,) = parse_line(text)
    assert ([arg.value for arg in statement.args], statement.comment) == (values, comment)


@pytest.mark.parametrize(
    ("text", "word", "fix"),
    [
        ("go raises:", "raises:", None),
        ("go raises: stance:fire", "raises:", None),
        ("go raises= stance=fire", "raises=", None),
        ("go raises: ; next", "raises:", None),
        ('go "Old Ji x:1', '"Old Ji', 'go "Old Ji" x:1'),
        ('go "Ji"x:1', '"Ji"', 'go "Ji" x:1'),
        ('go Ji" x:1', '"', "go Ji x:1"),
        ("go (1d8+4 x:1", "(1d8+4", "go (1d8+4) x:1"),
        ("go 1d8) x:1", ")", "go 1d8 x:1"),
    ],
)
def test_a_refusal_points_at_the_word(text, word, fix):
    error = refusal(text)
    assert (error.source, text[error.start : error.end], error.fix) == (text, word, fix)


@pytest.mark.parametrize("text", ["", "  ", ";", "# only a comment"])
def test_a_line_needs_a_command(text):
    assert "no command" in refusal(text).message


@pytest.mark.parametrize(
    ("line_of", "limit", "says"),
    [
        (lambda size: "a" * size, 2000, "2,000"),
        (lambda size: ";".join(["next"] * size), 20, "20"),
        (lambda size: "r " + "(" * size + "1" + ")" * size, 50, "50"),
        (lambda size: "r " + "[" * size + "1" + "]" * size, 50, "50"),
    ],
)
def test_limits_hold_exactly(line_of, limit, says):
    assert parse_line(line_of(limit))
    assert says in refusal(line_of(limit + 1)).message


def test_quote_leaves_safe_words_bare():
    assert [quote(text) for text in ("O'Hara", "<#1>", "Old Ji", "", 'a"b')] == [
        "O'Hara",
        "<#1>",
        '"Old Ji"',
        '""',
        '"a""b"',
    ]
