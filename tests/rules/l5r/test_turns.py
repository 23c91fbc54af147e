"""Initiative, the action budget, movement, delays and group orders."""

import pytest

from tests.rules.l5r.skirmish import numbers


def test_initiative_is_rank_and_reflexes_without_wounds(skirmish):
    assert numbers(skirmish("rank:2 wounds:30")("ken> /leave; join"), "initiative") == "5k3"


def test_ties_go_to_reflexes_and_then_to_who_joined_first(table):
    reply = table("gm> /fight add Ronin init:30 called:Slow; fight add Ronin init:15 count:2 called:Twin")
    assert reply.fight["order"] == ["Kenji", "Slow", "Ronin", "Aiko", "Twin1", "Twin2"]


def test_a_latecomer_whose_place_has_passed_waits_for_the_next_round(table):
    table("gm> /fight add Ronin init:40 called:Late")
    assert table.until("Late").fight["round"] == 2


def test_a_turn_holds_two_simple_actions(table):
    table("ken> /action free; action simple")
    table.refuse("ken> /action complex")
    assert table("ken> /action simple").fight["turn"] == "Ronin"


def test_without_auto_next_the_turn_waits(skirmish):
    table = skirmish(rules="auto-next off")
    assert table("ken> /attack; drop").fight["turn"] == "Kenji"
    table.refuse("ken> /pickup")
    assert table("ken> :press end turn").fight["turn"] == "Ronin"


@pytest.mark.parametrize(
    ("kenji", "stance", "moves", "turn"),
    [
        ("", "water", (10, 20), "Kenji"),
        ("", "water", (30,), "Kenji"),
        ("", "water", (20, 20), "Ronin"),
        ("", "water", (5, 5, 5), "Ronin"),
        ("", "fire", (15, 20), "Kenji"),
        ("", "fire", (35,), "Kenji"),
        ("", "earth", (10,), "Kenji"),
        ("", "earth", (20,), "Ronin"),
        ("wounds:40", "water", (20,), "Ronin"),
        ("wounds:40", "earth", (10,), "Ronin"),
    ],
)
def test_what_moves_cost(skirmish, kenji, stance, moves, turn):
    line = "; ".join(f"move {feet}" for feet in moves)
    assert skirmish(kenji)(f"ken> /stance {stance}; {line}").fight["turn"] == turn


@pytest.mark.parametrize(
    ("before", "most"),
    [("stance water", 40), ("stance fire", 40), ("stance earth", 20), ("move 10; move 20", 10)],
)
def test_how_far_a_round_goes(table, before, most):
    table(f"ken> /{before}")
    table.refuse(f"ken> /move {most + 1}")
    assert f"moves {most} ft" in table("ken> :press as far").text


def test_the_free_move_leaves_a_whole_attack(table):
    assert numbers(table("ken> /move 10; attack")) == "7k5 vs 15"


def test_a_delay_is_for_this_round(table):
    assert table("ken> /delay after:Aiko").fight["order"] == ["Ronin", "Aiko", "Kenji"]
    assert table.until("Kenji").fight["round"] == 1
    table.refuse("ken> /delay")
    reply = table("ken> /next")
    assert (reply.fight["round"], reply.fight["turn"]) == (2, "Kenji")


def test_no_delay_after_acting(table):
    table("ken> /move 5")
    table.refuse("ken> /delay")


def test_the_gm_reorders_for_good(table):
    table("gm> /fight reorder Aiko before:Ronin")
    assert table.until("Kenji", 2).fight["order"] == ["Kenji", "Aiko", "Ronin"]


def test_effects_end_by_rounds_and_by_turns(table):
    table("gm> /effect add Aiko Ward armor-tn:5 rounds:1; effect add Aiko Haze armor-tn:1 turns:2")
    assert table.until("Aiko").fighter("Aiko")["armor_tn"] == 21
    assert table.until("Aiko", 2).fighter("Aiko")["armor_tn"] == 16
    assert table("aiko> /next").fighter("Aiko")["armor_tn"] == 15


@pytest.fixture
def bandits(table):
    table("gm> /fight add Ronin init:25 count:3 called:Bandit")
    return table


def test_only_the_named_members_act_together(bandits):
    reply = bandits("ken> /next\ngm> /attack Kenji as:Bandit1,Bandit3")
    assert ([roll["actor"] for roll in reply.all("attack")], reply.fight["turn"]) == (
        ["Bandit1", "Bandit3"],
        "Bandit2",
    )
    bandits.refuse("gm> /attack Kenji as:Bandit3")
    assert bandits("gm> /next").fight["turn"] == "Ronin"


def test_each_of_a_group_finishes_its_own_earth_attack(bandits):
    bandits("ken> /next\ngm> /attack Aiko as:Bandit1,Bandit2 stance:earth")
    bandits.until("Bandit1")
    assert [roll["actor"] for roll in bandits("gm> :press go on").all("attack")] == ["Bandit1"]


def test_a_grappled_member_does_not_come_forward(bandits):
    bandits("ken> /grapple Bandit2")
    assert "own turn" in bandits.refuse("gm> /attack Kenji as:Bandit2").text


def test_a_turn_spent_early_by_force_is_passed_over(table):
    table("gm> /attack Kenji as:Ronin force")
    assert table("ken> /next").fight["turn"] == "Aiko"


def test_with_everyone_fallen_the_fight_waits(table):
    assert table("gm> /damage target:Kenji,Aiko,Ronin amount:200").fight["turn"] is None
    assert table("gm> /heal Aiko amount:200").fight["turn"] == "Aiko"
