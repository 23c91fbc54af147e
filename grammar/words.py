"""Finding things in free text: rolls inside prose, and the known word nearest to a slip."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from grammar.build import fold

_CODE_SPAN = r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)"
_INLINE = re.compile(_CODE_SPAN + r"|\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\]", re.DOTALL)


def inline_rolls(text: str) -> list[str]:
    """What stands inside each `[[…]]` of a message, leaving out those in code spans."""
    return [inside.strip() for _, inside in _INLINE.findall(text) if inside.strip()]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, or None if none is close."""
    typed = fold(word)
    spellings = {fold(each): each for each in known}
    # Swapped letters spoil a short word's similarity score, so look for them first.
    letters = sorted(typed)
    swapped = [each for each in spellings if len(each) == len(typed) and sorted(each) == letters]
    found = get_close_matches(typed, swapped, 1, 0.5) or get_close_matches(typed, spellings, 1, 0.6)
    return spellings[found[0]] if found else None
