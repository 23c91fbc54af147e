"""The one Lark parser, built on first use."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken

from grammar.build import Builder
from grammar.errors import ParseError


def build_parser(*, strict: bool = False) -> Lark:
    return Lark(
        files("grammar").joinpath("gunbai.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["line", "roll", "dice", "number"],
        transformer=Builder(),
        maybe_placeholders=False,
        strict=strict,
    )


_parser = cache(build_parser)


def parse(text: str, start: str, source: str, explain: Callable[[str, int], ParseError]) -> Any:
    """Parse `text`, a tidied `source` with the same offsets. `explain` words a failure at an offset."""
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        ran_out = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise explain(source, len(text) if ran_out else error.pos_in_stream or 0) from None
    except ParseError as error:
        error.source = source
        raise
