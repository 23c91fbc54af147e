import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.everything import CATALOG
from tests.openings import CLOCK, SKIRMISH
from tests.table import Table


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Ronin raises:2 stance:fire",
        "!Atk ron Raises: 2 Stance=Fire",
        "!attack STANCE:“full attack” raises:２",
        "/attack stance:Full Attack raises 2",
        "/attack stance:full_attack raise=2 # for the Crane",
        "/attack raises:2 more:stance:fire",
        "@Gunbai attack raises:2 stance:fire",
        "/do line:attack raises:2 stance:fire",
        "!stance full attack; attack raises:2",
    ],
)
def test_spellings_of_one_attack(sit, line):
    roll = sit(SKIRMISH)(f"ken> {line}").roll("attack")
    assert (roll["pool"], roll["tn"]) == ("9k6", 25)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("/roll expression:2d6 + 1 tn:5", 7),
        ("/roll tn:5 expression:2d6", 6),
        ("/r 2d6 − 1", 5),
        ("!2d6", 6),
        ("2d6+1", 7),
        ("I swing [[2d6]] hard", 6),
    ],
)
def test_spellings_of_a_roll(sit, line, total):
    assert sit(":dice d6=3")(f"ken> {line}").roll("plain")["total"] == total


@pytest.mark.parametrize(
    "line",
    [
        "hello there",
        "7",
        "2 + 2",
        "d4rk lord",
        "7k3 is my pool",
        "1d6/0",
        "see [[the wiki]]",
        "`[[1d6]]`",
        "[[fight end]]",
        "[[1d6; fight end]]",
        "1d6; fight end",
        "!play a song",
        "!rank",
        "!role red",
        "!!!",
        "/shrug",
        '/me says "hi',
        ":) nice",
    ],
)
def test_ordinary_talk_gets_silence(sit, line):
    reply = sit(SKIRMISH)(f"gm> {line}")
    assert (reply.text, reply.rolls) == ("", [])
    assert reply.fight is not None


@pytest.mark.parametrize(
    ("line", "word", "label"),
    [
        ("/attack rases:2", "rases", "use raises"),
        ("/atack raises:2", "atack", "use attack"),
        ("/attack stance:fier", "fier", "use fire"),
        ("/attack maneuver:knockdwn", "knockdwn", "use knockdown"),
        ("/attack ronin viod", "viod", "use void"),
        ("/attack fire", "fire", "use stance:fire"),
        ("/attack target:Ronan", "Ronan", "ronin"),
        ("/roll 7k3 tn:20 -1k0", "-1k0", "fix"),
        ("/roll tn:20 7k3", "7k3", "fix"),
        ("/roll courteir", "courteir", "use courtier"),
    ],
)
def test_a_slip_is_pointed_at_and_its_fix_works(sit, line, word, label):
    table = sit(SKIRMISH)
    assert f"▸{word}◂" in table.refuse(f"ken> {line}").text
    assert table(f"ken> :press {label}").rolls


def test_raises_may_be_called_against_a_tn_that_the_gm_keeps(sit):
    reply = sit()("ken> /roll 7k3 raises:2")
    assert "2 Raises (TN +10)" in reply.text
    assert "success" not in reply.roll("plain")


def test_a_sheet_key_is_corrected_too(sit):
    table = sit()
    assert "agility" in table.refuse("ken> /sheet new Kenji agilty:4").text
    assert "Agility 4" in table("ken> :press agility").text


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/attack raises:1 raises:2", "twice"),
        ("/attack raises:many", "whole number"),
        ("/sheet new Doji Sumata agility:3", "quotes"),
        ("/sheet set Kenji agility 3", "no key"),
        ("/fight", "second word"),
        ("/fight stat", "start"),
        ("/damage Ronin", "amount"),
        ("/roll " + "1d6; roll " * 20 + "1d6", "20"),
        ("/roll " + "1+" * 1000 + "1", "2,000"),
        ("/roll 11#100d6", "dice"),
        ("/roll 7k3 tn:10 raises:1 unskilled", "unskilled"),
    ],
)
def test_refusals_name_the_cause(sit, line, says):
    assert says in sit(SKIRMISH).refuse(f"ken> {line}").text


def test_a_refusal_before_any_die_cancels_the_whole_line(sit):
    table = sit(SKIRMISH)
    table.refuse("ken> /sheet set Kenji agility:9; stance fire; attack raises:9")
    assert "Agility 5" in table("ken> /sheet show").text


def test_everything_is_parsed_before_anything_is_rolled(sit):
    sit(SKIRMISH).refuse("ken> /attack; roll 2d")


def test_after_a_die_the_line_stands_up_to_where_it_stopped(sit):
    reply = sit(SKIRMISH)("ken> /attack; attack")
    assert len(reply.all("attack")) == 1
    assert reply.fighter("Ronin")["wounds"] == 15
    assert "Stopped at /attack" in reply.text


def test_a_fix_after_a_stop_does_not_repeat_what_stood(sit):
    table = sit(SKIRMISH)
    table("ken> /attack maneuver:light; attack maneuver:lihgt")
    assert len(table("ken> :press use light").all("attack")) == 1


def test_the_dice_limit_counts_the_whole_message(sit):
    reply = sit()("ken> /roll 600d6; roll 600d6")
    assert len(reply.rolls) == 1
    assert "Stopped" in reply.text


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        (SKIRMISH, "/attack maneuver:lunge"),
        (SKIRMISH, "/attack ki:3"),
        (SKIRMISH, "/declare trance"),
        (SKIRMISH, "/rules show great-blow"),
        (SKIRMISH, "/help defend"),
        (CLOCK, "/attack maneuver:knockdown"),
        (CLOCK, "/attack raises:2"),
        (CLOCK, "/stance fire"),
    ],
)
def test_the_other_games_word_says_so(sit, opening, line):
    assert "other game" in sit(opening).refuse(f"ken> {line}").text


def test_autocomplete_shows_only_the_channels_game(sit):
    assert sit(SKIRMISH).complete("ken", "attack", "maneuver", "light,kn") == ["light,knockdown"]
    assert sit(CLOCK).complete("ken", "attack", "maneuver", "l")[0] == "lunge"
    assert "light" not in sit(CLOCK).complete("ken", "attack", "maneuver")


def test_chat_modes_and_prefix(sit):
    table = sit("gm> /settings prefix g.\ngm> /settings chat prefixed")
    assert [bool(table(f"ken> {line}").rolls) for line in ("d6", "!r d6", "g.r d6")] == [False, False, True]
    table("gm> /settings chat off")
    assert not table("ken> /roll d6").text
    assert table(":channel other\nken> d6").rolls
    assert table(":channel main\ngm> /settings chat all\nken> d6").rolls


def test_marks_cannot_be_typed(sit):
    reply = sit(SKIRMISH).refuse("ken> /attack target:\ufddc3")
    assert "No fighter" in reply.text


COMMANDS = sorted(CATALOG.variants)
KEYS = sorted({key for variants in CATALOG.variants.values() for each in variants for key in each.keys})
VALUES = st.sampled_from(["Ronin", "Kenji", "1", "-3", "99999", "3k2", "true", '""', "a,b", "*", "none", "="])
WORDS = st.one_of(
    VALUES,
    st.sampled_from(KEYS),
    st.builds("{}:{}".format, st.sampled_from(KEYS), VALUES),
    st.text(max_size=6),
)


@settings(max_examples=40)
@given(
    st.sampled_from(["", SKIRMISH, CLOCK]),
    st.lists(
        st.tuples(st.sampled_from(["gm", "ken"]), st.sampled_from(COMMANDS), st.lists(WORDS, max_size=3)),
        min_size=20,
        max_size=30,
    ),
)
def test_any_line_is_carried_out_or_cleanly_refused(opening, lines):
    with Table(opening) as table:
        for user, command, words in lines:
            before = table.state
            reply = table.attempt(f"{user}> /{command} {' '.join(words)}")
            assert reply.ok or (reply.text and not reply.rolls and table.state == before)
