"""The baseline for the load benchmark: a discord.py bot that answers an attack with one fixed embed."""

import os
import sys

import discord
from discord import app_commands
from yarl import URL

CARD = discord.Embed(
    title="Kenji hits Ronin: 21 Wounds, now Hurt",
    description="Attack 6k3: **10+6**, **8**, **7**, 4, 3, 1 = 31 against TN 20\n"
    "Damage 6k2: **10+5**, **9**, 6, 5, 2, 2 = 24, less Reduction 3",
)


def loopback_url(name):
    url = URL(os.environ.get(name, ""))
    if url.host != "127.0.0.1":
        sys.exit(f"{name} must be a URL on 127.0.0.1: this bot talks only to the loopback Discord.")
    return url


def point_at_loopback():
    discord.http.Route.BASE = str(loopback_url("GUNBAI_API_URL"))
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = loopback_url("GUNBAI_GATEWAY_URL")


@app_commands.command(description="Attack, always with the same result")
async def attack(interaction: discord.Interaction, target: str = "", raises: int = 0):
    await interaction.response.send_message(embed=CARD)


class FixedBot(discord.AutoShardedClient):
    def __init__(self, **options):
        intents = discord.Intents(guilds=True, messages=True, message_content=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), **options)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(attack)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Loopback does not need the five seconds that discord.py leaves between logins."""

    async def on_message(self, message):
        if not message.author.bot and message.content.startswith("!attack"):
            await message.channel.send(embed=CARD)


def main():
    """Arguments, if any, are a shard count and then the shards to run."""
    point_at_loopback()
    numbers = [int(argument) for argument in sys.argv[1:]]
    shards = {"shard_count": numbers[0], "shard_ids": numbers[1:] or None} if numbers else {}
    FixedBot(**shards).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
