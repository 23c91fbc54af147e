"""The one error that the grammar raises, and the limits on what it reads."""

MAX_CHARACTERS = 2000
MAX_COMMANDS = 20
MAX_DEPTH = 50


class ParseError(Exception):
    """Text that cannot be read: why, where, and the whole corrected text if there is a likely one."""

    def __init__(
        self, message: str, source: str = "", start: int = 0, end: int = 0, fix: str | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.source = source
        self.start = start
        self.end = end
        self.fix = fix

    def within(self, source: str, offset: int) -> "ParseError":
        """The same error, seen from a longer text that holds this one's source at `offset`."""
        after = source[offset + len(self.source) :]
        fix = None if self.fix is None else source[:offset] + self.fix + after
        return ParseError(self.message, source, self.start + offset, self.end + offset, fix)


def cite(word: str) -> str:
    """A user's word as a message shows it: quoted, on one line, and short."""
    word = " ".join(word.split())
    return f"“{word}”" if len(word) <= 40 else f"“{word[:39]}…”"


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        message = f"That is {len(text):,} characters long. Shorten it to {MAX_CHARACTERS:,}."
        raise ParseError(message, text, MAX_CHARACTERS, len(text))


def check_depth(source: str, start: int, end: int) -> None:
    """Refuse brackets nested too deeply. A round bracket inside a square one closes nothing outside it."""
    opened: list[str] = []
    for at in range(start, end):
        character = source[at]
        if character in "([":
            opened.append(")" if character == "(" else "]")
        elif opened and character == opened[-1]:
            opened.pop()
        if len(opened) > MAX_DEPTH:
            raise ParseError(f"Brackets go {MAX_DEPTH} deep at most. Remove some.", source, at, at + 1)
