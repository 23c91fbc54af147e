"""Any text parses or is cleanly refused, and any text can be spelled as one value."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from grammar import ParseError, parse_dice, parse_line, parse_number, parse_roll, quote

PIECES = [
    *"0126dkrex%!<>+-*/#;:=,()[]\"“”'’ \n−２İK\x1c\ufdd0",
    *["7k3", "2d6", "kl", "rr1", "tn:", " + ", "<#1>", "roll ", "emphasis", "999999999999"],
]
texts = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=14).map("".join))


def rolls_of(text):
    return [parse_roll(statement) for statement in parse_line(text)]


@settings(max_examples=1000)
@given(texts)
def test_any_text_parses_or_is_cleanly_refused(text):
    for read, source in (
        (parse_line, text),
        (rolls_of, f"r {text}"),
        (parse_dice, text),
        (parse_number, text),
    ):
        try:
            read(source)
        except ParseError as error:
            assert error.source == source
            assert 0 <= error.start <= error.end <= len(source)
            assert error.message.endswith((".", "?"))
            assert not re.search(r"Token|\$END|Unexpected|[A-Z]{4,}", re.sub("“.*”", "", error.message))
            assert error.fix != source


@settings(max_examples=500)
@given(texts, texts)
def test_quoted_text_reads_back_exactly(first, second):
    (statement,) = parse_line(f"go {quote(first)} key:{quote(second)} {quote(second)} end:1")
    found = [(arg.key, arg.value) for arg in statement.args]
    assert found == [(None, first), ("key", second), (None, second), ("end", "1")]
