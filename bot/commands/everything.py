"""The catalog of all commands."""

from dataclasses import replace

from bot.commands import (
    aliases,
    counts,
    effects,
    entering,
    fights,
    helping,
    history,
    house_rules,
    importing,
    l5r,
    logs,
    managing,
    odds,
    privacy,
    queueing,
    resting,
    settings,
    sheets,
    tracker,
)
from bot.commands.catalog import Catalog

_GAMES = (l5r.GAME, counts.GAME)
_SHARED = (
    odds.COMMANDS,
    aliases.COMMANDS,
    sheets.COMMANDS,
    importing.COMMANDS,
    resting.COMMANDS,
    fights.COMMANDS,
    entering.COMMANDS,
    tracker.COMMANDS,
    managing.COMMANDS,
    effects.COMMANDS,
    history.COMMANDS,
    logs.COMMANDS,
    queueing.COMMANDS,
    house_rules.COMMANDS,
    settings.COMMANDS,
    privacy.COMMANDS,
    helping.COMMANDS,
)

CATALOG = Catalog(
    (command for group in _SHARED for command in group),
    [
        replace(game, commands=(*game.commands, *entering.commands_for(game), *effects.commands_for(game)))
        for game in _GAMES
    ],
)
