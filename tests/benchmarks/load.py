"""Throughput and memory of `gunbai run`, beside a bot that only answers with a fixed embed. Linux only."""

import asyncio
import os
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.load_fight import set_up_lines
from tests.loopback.process import FIXED_BOT, GUNBAI, BotProcess
from tests.loopback.server import FakeDiscord

AT_ONCE = 100
STORED = 1000
ROUNDS = 5
ATTACKS = 20


class Duel:
    def __init__(self, discord, shard):
        self.discord = discord
        server = discord.add_server(shard=shard)
        self.channel = discord.add_channel(server)
        self.players = [discord.add_user(name, server) for name in ("ken", "aiko")]

    async def set_up(self):
        for speaker, line in set_up_lines(*self.players):
            await self.discord.slash(speaker, self.channel, "do", line=line)

    async def fight(self, attacks):
        """Each attack is sent when the one before is answered."""
        latencies = []
        for _ in range(attacks):
            answer = await self.discord.slash(self.players[0], self.channel, "attack")
            assert answer.deferred or "Ronin" in answer.text or "Aiko" in answer.text, answer.text
            assert answer.deferred or not answer.message.ephemeral, answer.text
            latencies.append(answer.latency)
            self.players.reverse()
        return latencies


@dataclass
class Round:
    per_second: float
    cpu_ms: float
    slowest: float


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def until_quiet(discord):
    """Announcements and tracker edits follow the last answer."""
    while time.monotonic() - discord.requests[-1].at < 2:
        await asyncio.sleep(0.2)


async def in_hundreds(duels, act):
    for at in range(0, len(duels), AT_ONCE):
        await asyncio.gather(*map(act, duels[at : at + AT_ONCE]))


async def measure(bot, duels):
    cpu, start = cpu_seconds(bot), time.perf_counter()
    latencies = [
        each for fight in await asyncio.gather(*(duel.fight(ATTACKS) for duel in duels)) for each in fight
    ]
    seconds = time.perf_counter() - start
    await until_quiet(bot.discord)
    return Round(len(latencies) / seconds, 1000 * (cpu_seconds(bot) - cpu) / len(latencies), max(latencies))


def report(name, bot, rounds):
    per_second, cpu = (
        statistics.median(getattr(each, key) for each in rounds) for key in ("per_second", "cpu_ms")
    )
    slowest = max(each.slowest for each in rounds)
    print(f"{name}: {per_second:.0f} commands/s, {cpu:.2f} ms CPU each, slowest answer {slowest:.2f} s")
    print(f"{name}: {peak_megabytes(bot):.0f} MB at the peak, with {STORED} fights")


async def main():
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir="."))
        discord = await stack.enter_async_context(FakeDiscord(validate=False))
        # Each bot takes one shard of the same Discord.
        theirs, ours = ([Duel(discord, (shard, 2)) for _ in range(STORED)] for shard in (0, 1))
        folder = Path(folder).resolve()
        fixed = await stack.enter_async_context(
            BotProcess(discord, folder, [*FIXED_BOT, "2", "0"], name="fixed")
        )
        shards = {"GUNBAI_SHARD_COUNT": 2, "GUNBAI_SHARDS": 1, "GUNBAI_LOG_LEVEL": "WARNING"}
        gunbai = await stack.enter_async_context(BotProcess(discord, folder, GUNBAI, env=shards))
        await discord.until(lambda: len(discord.commands) > 1)
        await in_hundreds(ours[:AT_ONCE], Duel.set_up)
        await until_quiet(discord)
        pairs = [
            (await measure(fixed, theirs[:AT_ONCE]), await measure(gunbai, ours[:AT_ONCE]))
            for _ in range(ROUNDS)
        ]
        await in_hundreds(ours[AT_ONCE:], Duel.set_up)
        await in_hundreds(theirs + ours, lambda duel: duel.fight(2))
        report("fixed embed", fixed, [pair[0] for pair in pairs])
        report("gunbai", gunbai, [pair[1] for pair in pairs])
        ratios = sorted(own.per_second / base.per_second for base, own in pairs)
        print(f"ratio {statistics.median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f} (bar 0.20)")
        print(f"memory bar {2 * peak_megabytes(fixed) + 60:.0f} MB")
        deferred = sum(each.deferred for each in discord.interactions.values())
        print(f"{len(discord.missed_deadlines)} missed deadlines, {deferred} deferred")


if __name__ == "__main__":
    asyncio.run(main())
