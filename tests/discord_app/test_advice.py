"""Odds and advice through Discord; the simulation checks each request against its limits."""

from tests.discord_app.simulated import simulated, text


@simulated
async def test_advice_can_be_pressed_and_the_gms_stays_private(sim):
    await sim.begin()
    odds = await sim.slash(sim.gm, "odds", expression="attack as:Kenji")
    secret = await sim.slash(sim.gm, "advise", **{"as": "Kenji"})
    assert "to hit Ronin" in text(odds.response)
    assert "Most damage" in text(secret.response)
    assert odds.response.ephemeral
    assert secret.response.ephemeral
    advice = await sim.slash(sim.ken, "advise", tn=20, reduction=3)
    pressed = await sim.press(sim.ken, advice.response, "(1)")
    assert "vs TN" in text(pressed.response)
