import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.replies.secrets import EVERYONE, Reader, reveal
from bot.terminal.printing import as_text, labels
from bot.terminal.seat import SERVER
from bot.text import secret
from tests.openings import CLOCK, SKIRMISH, WITH_OGRE
from tests.table import Table


def test_secrets_nest_and_a_cut_one_shows_nothing():
    text = secret(f"a {secret('b', 'c', reader='ken', gm=False)}", "d", reader="ken")
    assert [reveal(text, each) for each in (Reader("ken"), Reader("gm", True), EVERYONE)] == [
        "a b",
        "a c",
        "d",
    ]
    assert reveal("x " + secret("hush")[:-1], EVERYONE) == "x "


def test_a_hidden_name_gets_the_same_refusal_as_no_name(sit):
    with_it, without = sit(WITH_OGRE), sit(SKIRMISH)
    for line in (
        "/attack target:Ogre",
        "/attack Ogr",
        "/attack Orge",
        "/status Ogre",
        "/guard O",
        "/delay Ogre",
    ):
        seen, expected = with_it.refuse(f"ken> {line}"), without.refuse(f"ken> {line}")
        assert (seen.text, seen.buttons) == (expected.text, expected.buttons)


def test_a_hidden_fighter_gives_up_its_name_and_its_number(sit):
    table = sit(WITH_OGRE + "gm> /fight add Ronin count:2 called:Thug hidden")
    assert "Thug1 and Thug2 join" in table("gm> /fight add Ronin count:2 called:Thug").public
    reply = table("oni> /sheet new Ogre\noni> /join")
    assert reply.public.startswith("Ogre joins")
    assert len(reply.fight["fighters"]) == 9


def test_a_hidden_attack_shows_only_its_wounds(sit):
    reply = sit(WITH_OGRE + "ken> /next")("gm> /attack Kenji")
    assert reply.public.startswith("Kenji is hit: 18 Wounds")
    assert "5k4" not in reply.public
    assert "Ogre hits Kenji" in reply.text


def test_an_order_aimed_at_a_hidden_fighter_is_wholly_secret(sit):
    assert sit(WITH_OGRE)("gm> /attack as:Ronin target:Ogre force").public == "A private answer for @gm."


def test_a_private_answer_opens_for_its_author_and_the_gm_alone(sit):
    table = sit(SKIRMISH)
    reply = table("ken> /roll 1k1+700 secret")
    assert "709" not in reply.public
    assert not table.attempt("aiko> :press open").ok
    assert "709" in table("ken> :press open").text
    assert "709" in table("gm> :press open").text


def test_running_a_later_fight_opens_no_earlier_secrets(sit):
    table = sit(WITH_OGRE + "ken> /attack\ngm> /fight end\nken> /fight start")
    assert not table.attempt("ken> :press open").ok
    assert "Reflexes" not in table("ken> :press why").text


def test_an_ended_fights_gm_reads_no_later_secrets(sit):
    table = sit("aiko> /fight start\naiko> /fight end\n:dice d10=9\nken> /roll 1k1+700 secret")
    assert "709" not in table.attempt("aiko> :press open").text


def test_a_templates_numbers_are_not_for_this_channels_gm(sit):
    table = sit("ken> /fight start\naiko> /npc new Oni armor-tn:47")
    assert not table.attempt("ken> :press open").ok
    table.refuse("ken> /npc show Oni")
    table.refuse("ken> /fight add Oni")
    table("ken> /fight gm @aiko")
    table.refuse("ken> /fight add Oni")
    assert "47" in table("gm> /npc show Oni").text


def test_the_tn_is_public_unless_turned_off(sit):
    table = sit(SKIRMISH)
    assert "TN 15" in table("ken> /attack maneuver:light").public
    table("gm> /rules set show-tn off")
    assert "TN 15" not in table("ken> /attack maneuver:light").text
    assert "15" not in table("ken> :press why").text
    assert "→ 15" in table("gm> :press why").text


def test_npc_numbers_are_words_unless_shown(sit):
    table = sit(SKIRMISH + "gm> /damage Ronin 27")
    assert re.search(r"Ronin · Water · Nicked$", table("ken> /status").text, re.MULTILINE)
    table("gm> /rules set npc-numbers shown")
    assert "27/85" in table("ken> /status").text


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("attack as:Ogre", True),
        ("attack as:Ogr targt:Kenji", True),
        ("roll d6 # for the Ogre", True),
        ("roll d6 secret", True),
        ("npc set Ronin earth:4", True),
        ("edit Ronin wounds:3", True),
        ("fight add Ronin hiden", True),
        ("fight add Ronin", False),
        ("damage Kenji 1", False),
    ],
)
def test_which_typed_lines_hold_a_secret(sit, line, holds):
    table = sit(WITH_OGRE)
    outcome = table.run(table.engine.chat(table.terminal.request(chat=True), "!" + line))
    assert outcome.secret_line is holds


# Numbers that no die, total or public sum of these fights can come to.
SECRETS = re.compile(r"zarg|\b(873|951|777|640|639|641)\b", re.IGNORECASE)
GAMES = {
    "l5r": (
        SKIRMISH
        + """
        :dice
        gm> /npc new Zargul attack:8k4 damage:3k2 armor-tn:873 reduction:951 earth:9 void:3 weapon:yari
        gm> /npc new Brute attack:6k3 damage:3k2 armor-tn:873 reduction:951 wound-table:640=dead weapon:bo
        """,
        [
            "attack {t}", "attack {t} maneuver:light,knockdown", "attack {t} maneuver:bind", "guard {t}",
            "attack {t} maneuver:parry", "attack {t} maneuver:disarm", "attack {t} stance:earth",
            "assist {t}", "attack {t} maneuver:pommel", "grapple {t}", "grapple move:hit", "break",
            "stance void", "delay", "delay {t}", "duel {t}", "cast fire 1 target:{t} damage:2k2",
            "contest {t} skill:strength", "void swap {t}", "void armor", "harm {t} 3k2",
            "effect add {t} dazed rounds:1", "move 5", "effect add {t} Ward armor-tn:777 turns:1",
            "fight reorder {t} before:Kenji", "roll earth", "drop",
        ],
    ),
    "counts": (
        CLOCK
        + """
        :dice
        gm> /npc new Zargul system:counts hp:640 def:873 soak:951 weapon:claw wsd:3 damage:1d4 claw:8
        gm> /npc new Brute system:counts hp:640 def:873 soak:951 weapon:club wsd:5 damage:1d4 club:6
        """,
        [
            "attack {t}", "attack {t} maneuver:feint", "attack {t} maneuver:lunge",
            "attack {t} maneuver:bash", "attack {t} maneuver:disarm", "defend block", "defend parry",
            "defend none", "declare wait counts:3", "defend parry always",
            "declare nerve target:{t} method:hold", "delay {t} 3", "roll perception",
            "effect add {t} Ward def:777 counts:4", "attack {t} repeat", "contest perception {t}",
        ],
    ),
}  # fmt: skip
SHARED = [
    "next", "fight skip", "undo", "redo", "status", "status {t}", "recap", "effect list", "menu", "advise",
    "odds attack {t}", "queue attack {t}", "damage {t} 3", "heal {t} 1", "fight log", "attack {t} rases:1",
    "fight side {t} players", "edit {t} wounds:1", "fight remove {t}", "fight rename {t} {t}x",
]  # fmt: skip


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_no_player_ever_sees_a_hidden_name_or_number(game, data):
    opening, own = GAMES[game]
    adding = "gm> /rules set show-tn off\ngm> /fight add Zargul count:2 hidden\ngm> /fight add Brute"
    with Table(opening + adding, seed=data.draw(st.integers(0, 999))) as table:
        for _ in range(30):
            user = data.draw(st.sampled_from(["gm", "gm", "ken"]))
            names = ["Kenji", "Brute", "Ronin", *(["Zargul1", "Zargul2", "Zar"] if user == "gm" else ["Z"])]
            line = data.draw(st.sampled_from(own * 2 + SHARED)).format(t=data.draw(st.sampled_from(names)))
            if user == "gm":
                line += data.draw(st.sampled_from(["", "", " as:Zargul1 force", " as:Brute force", " as:Z*"]))
            if "777" in line and (user == "ken" or "Kenji" in line):
                # A player's own effects are no secret.
                continue
            answer = table.run(table.terminal.play(f"{user}> /{line}"))
            seen = answer.public if user == "gm" else answer.own
            seen += table.run(table.terminal.play("ken> :press why")).own
            seen.append(table.run(table.engine.tracker(SERVER, "main"))[2])
            shown = [as_text(seen), *(label for message in seen for label in labels(message))]
            shown += table.complete("ken", "attack", "target") + table.complete(
                "ken", "effect remove", "name"
            )
            assert "went wrong" not in as_text(answer.own), line
            assert not SECRETS.search("\n".join(shown)), (line, shown)
        assert not SECRETS.search(table("gm> /fight end").public)
