"""The `gunbai` command. Each subcommand imports what it needs, so the terminal never loads discord.py."""

import os
from pathlib import Path
from typing import Any

import click

from bot.discord_app.config import Config, ConfigError
from bot.storage.errors import StorageError

FILE = click.Path(dir_okay=False, path_type=Path)
NO_TOKEN = """\
No DISCORD_TOKEN is set, so here is the table in your terminal. To play in Discord:
  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Set DISCORD_TOKEN to it and run gunbai again. It prints the link that invites the bot.
"""


class Program(click.Group):
    """Whatever an operator can mend ends as one line on standard error."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (ConfigError, StorageError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=Program, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="gunbai", prog_name="gunbai", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A Discord bot that rolls the dice and referees the fight.

    Alone, it connects to Discord if it has a token, and else opens a sample fight in the terminal.
    """
    if ctx.invoked_subcommand is not None:
        return
    if os.environ.get("DISCORD_TOKEN") or os.environ.get("DISCORD_TOKEN_FILE"):
        ctx.invoke(run)
    else:
        from bot.terminal import table

        click.echo(NO_TOKEN)
        raise SystemExit(table.play(None, sample=True))


@main.command()
def run() -> None:
    """Connect to Discord, with the settings in the environment."""
    config = Config.from_environment(os.environ)
    from bot.discord_app.run import run as connect

    raise SystemExit(connect(config))


@main.command()
@click.option("--db", type=FILE, help="Keep the table in this file, not in memory.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(db: Path | None, as_json: bool) -> None:
    """Play in the terminal, reading standard input."""
    from bot.terminal import table

    raise SystemExit(table.play(db, as_json=as_json))
