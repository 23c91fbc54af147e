"""The maneuvers that leave something behind, and when it ends."""

import pytest

from tests.rules.l5r.skirmish import numbers


@pytest.mark.parametrize(("rules", "attack"), [("", "4k3+5 vs 15"), ("assist dice", "9k3 vs 15")])
def test_assist_goes_on_one_roll(skirmish, rules, attack):
    table = skirmish("oratory:2", rules=rules)
    table("ken> /assist Aiko skill:oratory; assist Aiko skill:investigation")
    table.until("Aiko")
    reply = table("aiko> /attack maneuver:light")
    assert (numbers(reply), numbers(reply, "damage")) == (attack, "5k1")
    assert numbers(table("aiko> /attack maneuver:light")) == "4k3 vs 15"


def test_assist_with_another_trait(table):
    assert "+7" in table("ken> /assist Aiko skill:kenjutsu trait:agility").text


def test_assist_needs_an_ally_who_hears(table):
    table.refuse("ken> /assist Kenji")
    table.refuse("ken> /assist Ronin")
    table("gm> /effect add Aiko deafened")
    table.refuse("ken> /assist Aiko")
    table("gm> /effect remove Aiko deafened; damage Aiko amount:35")
    table.refuse("ken> /assist Aiko")


def test_vigilance_ignores_armor_stance_and_guard(table):
    table("ken> /guard Aiko; next")
    assert table("gm> /attack Aiko maneuver:feint").roll("attack")["tn"] == 31


@pytest.fixture
def bound(table):
    table("ken> /attack maneuver:bind raises:4")
    return table


def conditions(reply):
    return reply.fighter("Kenji")["conditions"], reply.fighter("Ronin")["conditions"]


def test_the_binders_raises_count_on_every_attempt(bound):
    bound("ken> /next")
    for turn in ("Ronin", "Aiko"):
        reply = bound("gm> /break")
        assert (numbers(reply, "contest"), numbers(reply, "contest", 2)) == ("5k3", "9k5")
        assert reply.fight["turn"] == turn


@pytest.mark.parametrize(
    ("lines", "ronin"),
    [
        ("ken> /next\ngm> /break mod:+30", []),
        ("ken> /next\nken> /release", []),
        ("ken> /next\ngm> /drop", ["disarmed"]),
        ("gm> /damage Kenji amount:52", []),
        ("gm> /effect remove Ronin bound", []),
    ],
)
def test_ways_out_of_a_bind(bound, lines, ronin):
    assert conditions(bound(lines)) == ([], ronin)


def test_other_weapons_work_in_a_bind(bound):
    bound.refuse("ken> /attack maneuver:light")
    reply = bound("ken> :press unarmed")
    assert (numbers(reply), conditions(reply)) == ("5k5 vs 15", (["bound"], ["bound"]))


def test_bind_and_disarm_need_an_armed_target(skirmish):
    table = skirmish(ronin="weapon:none")
    for maneuver in ("bind", "disarm"):
        assert "holds none" in table.refuse(f"ken> /attack maneuver:{maneuver}").text


def test_feints_neither_spend_nor_add(table):
    table("ken> /attack maneuver:feint raises:4")
    reply = table("ken> /attack maneuver:feint")
    assert (reply.roll("attack")["tn"], reply.fighter("Kenji")["free_raises"]) == (23, 3)


@pytest.mark.parametrize(
    ("words", "tn", "damage"), [("", 5, "6k2"), ("raises:1", 20, "9k2"), ("called:head", 20, "6k2")]
)
def test_a_feint_keeps_for_any_target(table, words, tn, damage):
    table("ken> /attack maneuver:feint raises:3")
    table.until("Kenji", 3)
    reply = table(f"ken> /attack Aiko {words}")
    assert (reply.roll("attack")["tn"], numbers(reply, "damage")) == (tn, damage)


def test_a_miss_uses_the_free_raises(table):
    table("ken> /attack maneuver:feint\n:dice d10=1")
    assert table("ken> /attack maneuver:light").fighter("Kenji")["free_raises"] == 0


def test_guards_do_not_stack(table):
    table("ken> /guard Aiko; next")
    assert table("gm> /guard Aiko").fighter("Aiko")["armor_tn"] == 25


@pytest.mark.parametrize(
    "lines",
    [
        "ken> /guard Ronin",
        "ken> /next\nken> /guard reach:false",
        "gm> /damage Kenji amount:52",
        "gm> /fight remove Kenji",
    ],
)
def test_a_guard_ends(table, lines):
    table("ken> /guard Aiko")
    assert table(lines).fighter("Aiko")["armor_tn"] == 15


def test_parry_holds_against_one_foe_until_the_next_turn(table):
    table("ken> /attack maneuver:parry=4,light; attack maneuver:parry,light")
    assert table("gm> /attack Kenji").roll("attack")["tn"] == 35
    assert table("aiko> /attack Kenji").roll("attack")["tn"] == 20
    assert table("ken> /next\ngm> /attack").roll("attack")["tn"] == 20


@pytest.mark.parametrize(("rules", "tn"), [("", 20), ("parry-on-miss on", 25)])
def test_parry_on_a_miss(skirmish, rules, tn):
    table = skirmish(rules=rules)
    assert table(":dice d10=2\nken> /attack maneuver:parry\ngm> /attack Kenji").roll("attack")["tn"] == tn


def test_pommel_strike_helps_everyone_until_a_delayed_turn_is_taken(skirmish):
    table = skirmish(ronin="reflexes:4")
    table("ken> /attack maneuver:pommel raises:3; attack maneuver:pommel")
    assert table("gm> /delay").fighter("Ronin")["armor_tn"] == 20
    reply = table("aiko> /attack")
    assert (reply.roll("attack")["tn"], reply.fighter("Ronin")["armor_tn"]) == (20, 30)
