"""`/odds` for attacks, contests and sheet rolls."""

from bot.commands.args import Args
from bot.commands.context import Context


async def attack_odds(ctx: Context, args: Args) -> None:
    raise NotImplementedError


async def roll_odds(ctx: Context, args: Args) -> None:
    raise NotImplementedError
