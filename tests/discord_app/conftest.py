"""The loopback Discord: one for a test's own processes, or one with a process that a module shares."""

import pytest
import pytest_asyncio

from tests.discord_app.tables import Table, quick_bot
from tests.loopback.server import FakeDiscord


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake
        assert fake.violations == []


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    async with FakeDiscord() as fake, quick_bot(fake, tmp_path_factory.mktemp("bot")) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def table(shared_bot):
    """For a module marked `pytest.mark.asyncio(loop_scope="module")`."""
    discord, logged = shared_bot.discord, len(shared_bot.log)
    yield Table(shared_bot)
    problems, log = discord.violations, shared_bot.log[logged:]
    print(log)
    discord.requests.clear()
    discord.rest.faults.clear()
    discord.rest.rate_limits, discord.pin_cap, discord.old_edit_cap = None, 250, None
    assert problems == []
    assert log.count("Traceback") == log.count("RuntimeError: a bug that quotes")
