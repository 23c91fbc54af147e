"""A user's rate."""

from bot.discord_app.pace import UserRate


def test_a_user_gets_sixty_commands_then_one_refusal_in_each_window():
    now = 0
    rate = UserRate(lambda: now)
    for now in (0, 10):  # noqa: B007
        assert [rate.judge("aiko") for _ in range(63)] == ["run"] * 60 + ["refuse", "ignore", "ignore"]
        assert rate.judge("ken") == "run"
    now = 19.9
    assert rate.judge("aiko") == "ignore"
