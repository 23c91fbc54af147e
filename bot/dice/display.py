"""Dice as text. The caller supplies the styles, so no markup is decided here."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.dice.handful import Die

Style = Callable[[str], str]


def die_texts(dice: Iterable[Die], kept: Style, spare: Style, dropped: Style) -> list[str]:
    """Each die, styled `kept` or `spare`, after any faces that it was rerolled from."""
    texts = []
    for die in dice:
        faces = str(die.total) if len(die.faces) == 1 else "+".join(map(str, die.faces))
        text = kept(faces) if die.kept else spare(faces)
        if die.rerolled:
            text = "".join([dropped(str(face)) + "→" for face in die.rerolled]) + text
        texts.append(text)
    return texts


def woven(texts: Sequence[str], handfuls: Sequence[list[str]]) -> str:
    """An expression's text with each handful's dice in its place."""
    text = texts[0]
    for at, dice in enumerate(handfuls, 1):
        text += ", ".join(dice) + texts[at]
    return text


def abridged(texts: Sequence[str], handfuls: Sequence[list[str]], limit: int) -> str:
    """As `woven`, within `limit`: long handfuls lose their last dice first, then the text its end."""
    most = max(map(len, handfuls), default=0)
    shorter = handfuls
    while len(text := woven(texts, shorter)) > limit:
        if most <= 1:
            return _cut(_pieces(texts, shorter), limit)
        most = min(most - 1, most * 9 // 10)
        shorter = [dice if len(dice) <= most else [*dice[:most], "…"] for dice in handfuls]
    return text


def _pieces(texts: Sequence[str], handfuls: Sequence[list[str]]) -> Iterator[str]:
    """What may not be cut through: a styled die, or a single character of the text around the dice."""
    yield from texts[0]
    for dice, after in zip(handfuls, texts[1:], strict=True):
        yield from (f", {die}" if at else die for at, die in enumerate(dice))
        yield from after


def _cut(pieces: Iterable[str], limit: int) -> str:
    text = ""
    for piece in pieces:
        if len(text) + len(piece) >= limit:
            break
        text += piece
    return text.removesuffix("…") + "…"
