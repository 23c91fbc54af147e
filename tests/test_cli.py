"""The `gunbai` command as a real process. Any run with a token is pointed at the fake Discord."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from bot.cli import main
from tests.loopback.process import GUNBAI, BotProcess, is_inherited
from tests.loopback.server import FakeDiscord


@pytest.fixture
def gunbai(tmp_path):
    def run(*words, typed="", program=GUNBAI[:1]):
        env = {name: value for name, value in os.environ.items() if is_inherited(name)}
        return subprocess.run(
            [*program, *words], input=typed, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )

    return run


def test_version_by_either_name(gunbai):
    for program in (GUNBAI[:1], [sys.executable, "-m", "bot"]):
        assert gunbai("--version", program=program).stdout == f"gunbai {version('gunbai')}\n"


def test_without_a_token_it_explains_and_opens_the_sample_fight(gunbai, tmp_path):
    result = gunbai(typed="/roll 1d1+41\n")
    assert result.returncode == 0
    assert all(text in result.stdout for text in ("DISCORD_TOKEN", "Kenji", "42"))
    assert list(tmp_path.iterdir()) == []


async def test_with_a_token_it_connects(tmp_path):
    async with FakeDiscord() as discord, BotProcess(discord, tmp_path, GUNBAI[:1]) as bot:
        assert "forget" in [command["name"] for command in discord.commands]
        assert await bot.stop() == 0


def test_play_keeps_its_table_in_a_file_and_loads_no_discord(gunbai):
    gunbai("play", "--db", "table.db", typed="aiko> /sheet new Aiko\n")
    traced = [sys.executable, "-X", "importtime", "-m", "bot"]
    result = gunbai("play", "--db", "table.db", "--json", typed="aiko> /sheet list\n", program=traced)
    assert "Aiko" in json.loads(result.stdout)["text"]
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "aiosqlite" in loaded
    assert not loaded & {"discord", "aiohttp", "matplotlib"}


@pytest.mark.parametrize(
    ("words", "cause"), [(["run"], "DISCORD_TOKEN"), (["play", "--db", "notes.txt"], "not a database")]
)
def test_an_operators_mistake_is_one_line(gunbai, tmp_path, words, cause):
    (tmp_path / "notes.txt").write_text("words " * 99)
    result = gunbai(*words)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize("words", [["--shards", "2/2"], ["--shards", "all"], ["--remove"]])
def test_an_unclear_export_is_a_usage_error(gunbai, words):
    result = gunbai("export", "out.jsonl", *words)
    assert result.returncode == 2
    assert "--shards" in result.stderr


def test_the_operators_page_has_every_subcommand_and_option(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "operating.md").read_text(encoding="utf-8")
    for name, command in main.commands.items():
        row = next(line for line in page.splitlines() if line.startswith(f"| `gunbai {name}"))
        flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
        assert [flag for flag in flags if flag not in row] == []
