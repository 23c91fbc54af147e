"""What the rules report. Texts are marked text; `bot.replies` decides who sees which part."""

from typing import Literal

from msgspec import Struct

from bot.offers import Offer


class Roll(Struct, frozen=True, omit_defaults=True):
    """A roll as the terminal's JSON gives it."""

    purpose: str
    actor: str
    total: int
    pool: str | None = None
    bonus: int | None = None
    tn: int | None = None
    success: bool | None = None
    count: int | None = None
    chance: int | None = None
    critical: int | None = None
    level: int | None = None


class Said(Struct, frozen=True):
    """A paragraph's headline is shown before its lines, whenever it was said. `why` waits behind Why?."""

    place: Literal["paragraph", "headline", "line", "why"]
    text: str = ""


Event = Said | Roll | Offer
