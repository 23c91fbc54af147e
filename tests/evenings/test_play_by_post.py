from tests.openings import CLOCK, SKIRMISH


def test_a_week_by_post(sit, tmp_path):
    path = tmp_path / "post.db"
    table = sit(SKIRMISH + "gm> /rules set turn-timer 24h\naiko> /queue attack ronin", path=path)

    # Monday to Wednesday: one reminder, even across a restart, and then the GM's choice.
    assert table(":wait 23h").text == ""
    assert table(":wait 2h").pings == ["ken"]
    table.close()
    table = sit(":dice d10=9", path=path)
    assert table(":wait 47h").text == ""
    reply = table(":wait 3h")
    assert (reply.pings, reply.buttons, reply.fight["turn"]) == (["gm"], ["Skip the turn"], "Kenji")
    assert table(":wait 48h").text == ""
    table.refuse("ken> :press skip")
    assert table("gm> :press skip").fight["turn"] == "Ronin"

    # Friday: Aiko's queued attack runs by itself and follows its target through a rename.
    reply = table("gm> /fight rename Ronin Jubei\ngm> /attack kenji")
    assert [roll["actor"] for roll in reply.all("attack")] == ["Jubei", "Aiko"]
    assert (reply.fighter("Jubei")["wounds"], reply.pings) == (15, ["ken"])
    recap = table("ken> /recap").text
    assert (
        recap.index("The GM skips Kenji") < recap.index("Jubei hits Kenji") < recap.index("Aiko hits Jubei")
    )

    # Sunday: her next one is checked again, and waits for her instead.
    table(":wait 20h\naiko> /queue attack weapon:katana\nken> /attack")
    reply = table("gm> /effect add Aiko disarmed\ngm> /next")
    assert "Aiko's queued turn no longer works" in reply.public
    assert (reply.fight["turn"], reply.pings) == ("Aiko", ["aiko"])
    assert "Kenji hits" not in table("ken> /recap").text
    assert table(":wait 20h").text == ""
    assert "fight-log.txt" in table("gm> /fight end").public
    assert table(":wait 100h").text == ""


def test_the_timer_and_the_queue_work_on_the_clock_too(sit):
    table = sit(CLOCK + "gm> /rules set turn-timer 1d")
    assert table(":wait 25h").pings == ["ken"]
    assert table(":wait 25h").pings == ["gm"]
    assert table("ken> /queue attack").fighter("Ronin")["wounds"] == 9
