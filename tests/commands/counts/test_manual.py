"""The manual's worked fight and its table of settings are true."""

import re
from pathlib import Path

from bot.rules.counts.settings import SETTINGS
from tests.table import Table

DOCS = Path(__file__).parents[3] / "docs"


def test_the_worked_fight():
    blocks = re.findall(r"```text\n(.*?)```", (DOCS / "counts.md").read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    reply = None
    with Table() as table:
        for line in filter(None, "".join(blocks).splitlines()):
            if line.startswith("  "):
                assert line.strip() in reply.text
            else:
                reply = table(line)


def test_every_setting_is_listed_with_its_default():
    page = (DOCS / "counts-rules.md").read_text(encoding="utf-8")
    assert [each.key for each in SETTINGS if f"| `{each.key}` | {each.default} |" not in page] == []
