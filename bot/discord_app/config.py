"""The bot's settings, read from the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

DEFAULT_DATABASE = "gunbai.db"
REQUEST_RATE = 50
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_SHARDS = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")
_ADDRESS = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]:|([\w.-]+):)?([0-9]{1,5})")


class ConfigError(Exception):
    """A setting is missing or wrong. The message is one line and never holds the token."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path = Path(DEFAULT_DATABASE)
    # None means Discord's own.
    api_url: str | None = None
    gateway_url: str | None = None
    # None means as many as Discord recommends, and all of them in this process.
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    health: tuple[str, int] | None = None
    log_level: str = "INFO"
    # What Discord allows the whole bot in a second.
    request_rate: int = REQUEST_RATE

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> Self:
        given = {name: value.strip() for name, value in environ.items() if value.strip()}
        count = _count(given, "GUNBAI_SHARD_COUNT")
        return cls(
            _token(given),
            database_path(given),
            _api_url(given),
            _url(given, "GUNBAI_GATEWAY_URL", ("ws", "wss")),
            count,
            _shard_ids(given.get("GUNBAI_SHARDS"), count),
            health_address(given),
            _log_level(given.get("GUNBAI_LOG_LEVEL", "INFO")),
            _count(given, "GUNBAI_REQUEST_RATE") or REQUEST_RATE,
        )

    @property
    def share(self) -> float:
        """This process's part of the shards."""
        return len(self.shard_ids) / self.shard_count if self.shard_ids and self.shard_count else 1

    def owns(self, server: str) -> bool:
        """Whether a server's events come to this process."""
        if self.shard_ids is None or self.shard_count is None:
            return True
        return server.isdecimal() and (int(server) >> 22) % self.shard_count in self.shard_ids


def database_path(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("GUNBAI_DB", "").strip() or DEFAULT_DATABASE)


def health_address(environ: Mapping[str, str]) -> tuple[str, int] | None:
    text = environ.get("GUNBAI_HEALTH", "").strip()
    if not text:
        return None
    found = _ADDRESS.fullmatch(text)
    if found is None or not 0 < int(found[3]) < 65536:
        raise ConfigError(f"GUNBAI_HEALTH must be PORT or HOST:PORT, such as 8080, not {text!r}.")
    return found[1] or found[2] or "127.0.0.1", int(found[3])


def _token(given: Mapping[str, str]) -> str:
    token, path = given.get("DISCORD_TOKEN"), given.get("DISCORD_TOKEN_FILE")
    if token and path:
        raise ConfigError("DISCORD_TOKEN and DISCORD_TOKEN_FILE are both set. Keep one of them.")
    if path:
        token = _read_token(path)
    if not token:
        raise ConfigError("No token: set DISCORD_TOKEN, or DISCORD_TOKEN_FILE to a file that holds it.")
    token = token.removeprefix("Bot ")
    if not re.fullmatch(r"[\w.+/=-]+", token, re.ASCII):
        raise ConfigError("The token holds a space, a quote or another stray character. Copy it again.")
    return token


def _read_token(path: str) -> str:
    # The path stays out of the messages: it may be the token, put in the wrong variable.
    try:
        token = Path(path).read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise ConfigError(f"DISCORD_TOKEN_FILE cannot be read: {error.strerror}.") from None
    except ValueError:
        raise ConfigError("DISCORD_TOKEN_FILE is not UTF-8 text.") from None
    if not token:
        raise ConfigError("DISCORD_TOKEN_FILE is an empty file.")
    return token


def _url(given: Mapping[str, str], name: str, schemes: tuple[str, str]) -> str | None:
    if name not in given:
        return None
    try:
        parts = urlsplit(given[name])
        valid = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ConfigError(f"{name} must be a URL that starts with {schemes[0]}:// or {schemes[1]}://.")
    return given[name].rstrip("/")


def _api_url(given: Mapping[str, str]) -> str | None:
    url = _url(given, "GUNBAI_API_URL", ("http", "https"))
    if url is not None and not url.endswith("/api/v10"):
        raise ConfigError("GUNBAI_API_URL must end in /api/v10.")
    return url


def _count(given: Mapping[str, str], name: str) -> int | None:
    text = given.get(name)
    if text is not None and not re.fullmatch(r"[1-9][0-9]{0,4}", text):
        raise ConfigError(f"{name} must be a whole number from 1, not {text!r}.")
    return None if text is None else int(text)


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise ConfigError("GUNBAI_SHARDS needs GUNBAI_SHARD_COUNT, the number of shards over all processes.")
    ids: set[int] = set()
    for part in text.split(","):
        found = _SHARDS.fullmatch(part.strip())
        if found is None or not int(found[1]) <= int(found[2] or found[1]) < count:
            raise ConfigError(
                f"GUNBAI_SHARDS must be shards or ranges from 0 to {count - 1}, such as 0-{count - 1}, "
                f"not {text!r}."
            )
        ids.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return tuple(sorted(ids))


def _log_level(text: str) -> str:
    if text.upper() not in LOG_LEVELS:
        raise ConfigError(f"GUNBAI_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {text!r}.")
    return text.upper()
