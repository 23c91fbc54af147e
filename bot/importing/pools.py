"""Finding a roll-and-keep pool in text."""

import re

from bot.dice import Pool

POOL = re.compile(r"(?<![\w.])(\d{1,4}) ?k ?(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?(?!\w|\.\d)", re.IGNORECASE)


def pool_of(found: re.Match[str]) -> Pool:
    return Pool(int(found[1]), int(found[2]), int(found[3] + found[4]) if found[3] else 0)
