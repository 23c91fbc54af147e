"""Floods, against a loopback that enforces Discord's rate limits."""

import asyncio

import pytest

from bot.discord_app.outbox import MAX_OWED
from bot.storage import kinds
from tests.discord_app.tables import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_user_over_the_rate_gets_one_refusal_and_then_silence(table):
    flood = [table.do(table.ken, "help") for _ in range(70)]
    await asyncio.gather(*flood[:61])
    await table.do(table.aiko, "roll d6")
    assert ["more than 60" in each.text for each in flood[:61]] == [False] * 60 + [True]
    assert not any(each.messages for each in flood[61:])


async def test_a_channel_far_behind_drops_chat_before_rolling_and_announces_first(table):
    discord = (await table.begin()).discord
    discord.enforce_rate_limits(scale=0.04)
    jam = discord.inject("POST", table.messages_path, hang=True)
    start = len(table.channel.bot_messages)
    for _ in range(MAX_OWED + 10):
        table.say(table.gm, "!damage Kenji 1")
    await discord.until(lambda: table.wounds("Kenji") == MAX_OWED)
    await table.do(table.ken, "next")
    await table.do(table.gm, "next")
    jam.release()
    await table.settled()
    assert table.wounds("Kenji") == MAX_OWED
    assert len(table.showing("too far behind")) == 1
    sent = [message for message in table.channel.bot_messages[start:] if message.nonce]
    assert table.channel.pinged == [table.ken, table.aiko]
    assert sent[1].pinged == [table.aiko]
    assert sum(message.reply_to is not None for message in sent) == MAX_OWED
    assert discord.rate_limited == []


async def test_tracker_edits_are_merged_into_the_newest(table):
    discord = (await table.begin()).discord
    tracker = await table.pinned()
    jam, edits = discord.inject("PATCH", table.messages_path, hang=True), tracker.edits
    for _ in range(13):
        await table.do(table.gm, "damage Kenji 1")
    assert [owed.sort for owed in table.stored(kinds.OWED)].count("tracker") == 1
    jam.release()
    await table.settled()
    assert tracker.edits - edits <= 2
    assert "13" in tracker.text


async def test_many_channels_at_once_are_all_answered_within_the_overall_limit(table):
    discord = table.discord
    discord.enforce_rate_limits()
    await table.ask(table.ken, "!roll d20")
    tables = [Table(table.bot) for _ in range(60)]
    for each in tables * 2:
        each.say(each.ken, "!roll d20")
    await discord.until(lambda: all(len(each.channel.bot_messages) == 2 for each in tables))
    # A busy machine can bunch a few paced requests; unpaced, more than half are refused.
    assert len(discord.rate_limited) < len(tables) // 3
