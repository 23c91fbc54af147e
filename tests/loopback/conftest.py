"""A fake Discord with one server, one channel and two people, for the tests of the kit itself."""

import discord as library
import pytest
from yarl import URL

from tests.loopback.server import FakeDiscord


@pytest.fixture
async def discord(monkeypatch):
    async with FakeDiscord() as fake:
        monkeypatch.setattr(library.http.Route, "BASE", fake.api_url)
        monkeypatch.setattr(library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(fake.gateway_url))
        yield fake
        assert fake.rest.failures == []


@pytest.fixture
def table(discord):
    return discord.add_channel(discord.add_server())


@pytest.fixture
def aiko(discord, table):
    return discord.add_user("aiko", table.server)


@pytest.fixture
def gm(discord, table):
    return discord.add_user("gm", table.server, manager=True)
