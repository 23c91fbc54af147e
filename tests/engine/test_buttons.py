from bot.engine import Request
from bot.terminal.seat import SERVER
from tests.openings import SKIRMISH


def test_a_button_of_a_past_turn_says_why_it_is_stale(sit):
    table = sit(SKIRMISH + "ken> :press end turn")
    reply = table.attempt("ken> :press end turn")
    assert not reply.ok
    assert reply.fight["turn"] == "Ronin"


def test_a_double_click_acts_once(sit):
    table = sit(SKIRMISH)
    table.refuse("ken> /attack rases:0 maneuver:light")
    table("ken> :press use raises")
    assert "already been made" in table.refuse("ken> :press use raises").text


def test_a_fix_is_for_whoever_was_refused(sit):
    table = sit(SKIRMISH)
    table.refuse("ken> /attack rases:1")
    assert "@ken" in table.refuse("aiko> :press use raises").text


def test_a_fix_holds_ids_so_a_rename_does_not_misdirect_it(sit):
    table = sit(SKIRMISH)
    table.refuse("ken> /attack target:Ronin called:head raises:1")
    table("gm> /fight rename Ronin Jubei\ngm> /fight rename Aiko Ronin")
    assert table("ken> :press call 3").fighter("Jubei")["wounds"] == 15


def test_the_gm_overrules_by_button_and_the_log_shows_it(sit):
    table = sit(SKIRMISH)
    table.refuse("ken> /attack raises:6")
    table.refuse("ken> :press overrule")
    assert table("gm> :press overrule").roll("attack")["actor"] == "Kenji"
    assert "GM overrules" in table("ken> /fight log").public


def test_a_player_cannot_force(sit):
    assert "GM" in sit(SKIRMISH).refuse("ken> /attack raises:6 force").text


def test_buttons_die_with_their_fight_but_why_does_not(sit):
    table = sit(SKIRMISH + "ken> /attack\ngm> /fight end\ngm> /fight start")
    assert "ended" in table.refuse("gm> :press end turn").text
    assert "Kenjutsu 2" in table("ken> :press why").text


def test_a_button_works_only_where_it_was_made(sit):
    table = sit(SKIRMISH)
    outcome = table.run(table.engine.command(Request(SERVER, "main", "ken"), "attack rases:1"))
    button = outcome.reply.message.buttons[0].id
    for server, channel in ((SERVER, "other"), ("elsewhere", "main")):
        assert not table.run(table.engine.press(Request(server, channel, "ken"), button)).ok
    for forged in ("", "1", "9:x:0", button[:-1] + "77", button[:-1] + "²"):
        assert not table.run(table.engine.press(Request(SERVER, "main", "ken"), forged)).fault
    assert table.run(table.engine.press(Request(SERVER, "main", "ken"), button)).rolls


def test_a_repeated_event_changes_nothing(sit):
    table = sit(SKIRMISH)
    request = Request(SERVER, "main", "ken", event="42")
    assert table.run(table.engine.command(request, "attack maneuver:light")).rolls
    before = table.state
    assert table.run(table.engine.command(request, "attack maneuver:light")) is None
    assert table.state == before


def test_a_direct_message_rolls_and_stores_nothing(sit):
    table = sit()
    request = Request("", "dm", "ken", event="1")
    for line in ("roll 7k3 secret", "help", "odds 2d6 tn:7"):
        assert table.run(table.engine.command(request, line)).ok
    for line in ("sheet new Kenji", "attack called:head stance:fire", "roll courtier"):
        assert not table.run(table.engine.command(request, line)).ok
    assert table.run(table.database.query("SELECT * FROM records")) == []


def test_with_no_fight_anyone_may_allow_the_authors_attack(sit):
    table = sit("ken> /sheet new Kenji void:3 kenjutsu:3 weapon:katana")
    table.refuse("ken> /attack tn:5 raises:3 stance:fire called:head")
    assert table("aiko> :press allow").roll("attack")["actor"] == "Kenji"
