"""Gunbai's own file: a sheet as the keys and values that would be typed to make it."""

import json
import re
import unicodedata

from bot.importing.draft import Draft, Imported
from bot.importing.nodes import Node
from bot.refusal import Refusal
from bot.rules.fight import Sheet
from bot.rules.systems import SYSTEMS
from bot.text import counted, keyed, listed

FORMAT = 1
_KEYS = ("gunbai", "format", "name", "system", "stats")
_VALUE_LENGTH = 2000


def export(name: str, sheet: Sheet) -> str:
    values = ("sheet", FORMAT, name, sheet.system, SYSTEMS[sheet.system].stats(sheet))
    return json.dumps(dict(zip(_KEYS, values, strict=True)), ensure_ascii=False, indent=1) + "\n"


def file_name(name: str) -> str:
    """Only ASCII letters, digits and hyphens. The prefix keeps clear of device names such as `con`."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return f"gunbai-{'-'.join(re.findall('[a-z0-9]+', letters))[:40] or 'sheet'}.json"


def read_export(root: Node) -> Imported:
    if root["gunbai"].word() != "sheet":
        raise root["gunbai"].wrong("sheet")
    if (number := root["format"].number(low=1)) > FORMAT:
        raise Refusal(
            f"That export has format {number}, and this bot reads up to {FORMAT}. It needs updating."
        )
    if root["system"].word() not in SYSTEMS:
        raise root["system"].wrong(listed(list(SYSTEMS), "or"))
    if not root["stats"].is_object:
        raise root["stats"].wrong("an object")
    draft = Draft("Gunbai export", root["name"].text(), root["system"].word())
    for key, value in root["stats"].entries():
        draft.set(keyed(key)[:_VALUE_LENGTH], value.text(_VALUE_LENGTH))
    draft.read.append(f"{counted(len(draft.stats), 'value')} of a sheet for {draft.system}")
    draft.leave("Unknown keys", (key for key, _ in root.entries() if keyed(key) not in _KEYS))
    return draft.finish()
