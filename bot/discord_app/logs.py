"""Logging to standard error, never with a token or anyone's chat."""

import logging
import re

from bot.discord_app.config import Config

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+")


class Redacting(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def set_up(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(config.token))
    level = logging.getLevelNamesMapping()[config.log_level]
    # The libraries' debug lines hold whole messages and rows.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # Its only news is that it is logging in, which would make a bad token two lines.
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))
    logging.captureWarnings(True)
