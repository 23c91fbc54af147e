"""`gunbai doctor` as a real process against the fake Discord."""

import pytest

from bot.discord_app.access import PERMISSIONS
from tests.loopback.process import GUNBAI, BotProcess
from tests.loopback.server import FakeDiscord
from tests.storage.helpers import damage


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


async def doctor(discord, folder, *words, **env):
    process = BotProcess(discord, folder, [GUNBAI[0], "doctor", *words], env=env)
    code = await process.run()
    assert discord.token not in process.log and "Traceback" not in process.log
    assert {request.method for request in discord.requests} <= {"GET"}
    assert not discord.gateway.identifies
    return code, [tuple(line.split()[:2]) for line in process.log.splitlines()], process.log


async def test_all_is_well(discord, path):
    server = discord.add_server()
    discord.join(discord.bot, server, roles=[discord.add_role(server, "Gunbai", PERMISSIONS.value)])
    code, verdicts, log = await doctor(discord, path.parent)
    assert code == 0
    assert verdicts[:-1] == [("ok", topic) for topic in ("token", "intents", "permissions", "database")]
    assert "4 records of 2 servers" in log


async def test_a_missing_intent_and_a_channels_permission_are_warnings(discord, tmp_path):
    discord.message_content = False
    server = discord.add_server()
    discord.add_channel(server, "fine")
    table = discord.add_channel(server)
    discord.set_permissions(table, embed_links=False)
    code, verdicts, log = await doctor(discord, tmp_path, "--server", str(server.id))
    assert code == 0
    assert {("warn", "intents"), ("warn", "invite")} <= set(verdicts)
    assert f"#table ({table.id}) lacks Embed Links" in log and "complete in 1 channel" in log
    assert not (tmp_path / "gunbai.db").exists()


async def test_a_bad_token_does_not_hide_a_damaged_database(discord, path):
    damage(path)
    code, verdicts, log = await doctor(discord, path.parent, DISCORD_TOKEN="wrong")
    assert (code, verdicts) == (1, [("FAIL", "token"), ("FAIL", "database")])
    assert "damaged" in log


async def test_without_a_token_the_database_is_still_checked(discord, path):
    code, verdicts, _ = await doctor(discord, path.parent, DISCORD_TOKEN=None)
    assert (code, verdicts[:2]) == (1, [("FAIL", "settings"), ("ok", "database")])


async def test_a_server_that_the_bot_is_not_in(discord, tmp_path):
    code, _, log = await doctor(discord, tmp_path, "--server", "5")
    assert code == 1
    assert "Unknown Guild" in log
