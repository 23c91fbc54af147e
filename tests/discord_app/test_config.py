"""Settings from the environment."""

from pathlib import Path

import pytest

from bot.discord_app.access import PERMISSIONS, invite_link, is_loopback
from bot.discord_app.config import Config, ConfigError

TOKEN = "abc.def.ghi"


def read(**environ):
    return Config.from_environment({"DISCORD_TOKEN": TOKEN} | environ)


def test_a_token_is_enough_and_is_never_shown():
    assert read(GUNBAI_DB=" ") == Config(TOKEN, Path("gunbai.db"))
    assert TOKEN not in repr(read())


def test_every_setting_is_read(tmp_path):
    (tmp_path / "token").write_text(f"\ufeffBot {TOKEN}\r\n", encoding="utf-8")
    config = read(
        DISCORD_TOKEN="",
        DISCORD_TOKEN_FILE=str(tmp_path / "token"),
        GUNBAI_DB="a.db",
        GUNBAI_API_URL="http://127.0.0.1:1/api/v10/",
        GUNBAI_GATEWAY_URL="ws://127.0.0.1:1",
        GUNBAI_SHARD_COUNT="8",
        GUNBAI_SHARDS="0-2, 7",
        GUNBAI_HEALTH="8080",
        GUNBAI_LOG_LEVEL="debug",
        GUNBAI_REQUEST_RATE="500",
    )
    urls = ("http://127.0.0.1:1/api/v10", "ws://127.0.0.1:1")
    assert config == Config(TOKEN, Path("a.db"), *urls, 8, (0, 1, 2, 7), ("127.0.0.1", 8080), "DEBUG", 500)
    assert config.share == 0.5
    assert [shard for shard in range(8) if config.owns(str(shard + 8 << 22))] == [0, 1, 2, 7]
    assert read(GUNBAI_HEALTH="[::1]:9").health == ("::1", 9)


@pytest.mark.parametrize(
    ("environ", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "No token"),
        ({"DISCORD_TOKEN": f'"{TOKEN}"'}, "stray character"),
        ({"DISCORD_TOKEN_FILE": "x"}, "both set"),
        ({"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": TOKEN}, "cannot be read"),
        ({"GUNBAI_API_URL": "http://127.0.0.1"}, "/api/v10"),
        ({"GUNBAI_GATEWAY_URL": "http://127.0.0.1"}, "ws://"),
        ({"GUNBAI_SHARD_COUNT": "0"}, "GUNBAI_SHARD_COUNT"),
        ({"GUNBAI_SHARDS": "0"}, "needs GUNBAI_SHARD_COUNT"),
        ({"GUNBAI_SHARDS": "1-2", "GUNBAI_SHARD_COUNT": "2"}, "from 0 to 1"),
        ({"GUNBAI_HEALTH": "70000"}, "HOST:PORT"),
        ({"GUNBAI_LOG_LEVEL": "loud"}, "DEBUG"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(environ, cause):
    with pytest.raises(ConfigError, match=cause) as raised:
        read(**environ)
    assert "\n" not in str(raised.value)
    assert TOKEN not in str(raised.value)


def test_the_invite_asks_for_no_more_than_is_needed():
    assert f"client_id=42&scope=bot+applications.commands&permissions={PERMISSIONS.value}" in invite_link(42)
    assert PERMISSIONS.pin_messages
    assert not (PERMISSIONS.administrator or PERMISSIONS.mention_everyone)


def test_only_a_loopback_address_counts_as_one():
    urls = ("ws://127.0.0.1:1/x", "ws://[::1]", "wss://127.0.0.1.example", None)
    assert [is_loopback(url) for url in urls] == [True, True, False, False]
