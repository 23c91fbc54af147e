"""Text in, typed tree out: the one grammar for commands and dice. It knows no game."""

from grammar.dice import parse_dice, parse_number
from grammar.errors import ParseError
from grammar.lines import parse_line, quote
from grammar.rolls import parse_roll
from grammar.tree import Arg, Expr, RollLine, Statement, has_dice
from grammar.words import inline_rolls, nearest

__all__ = [
    "Arg",
    "Expr",
    "ParseError",
    "RollLine",
    "Statement",
    "has_dice",
    "inline_rolls",
    "nearest",
    "parse_dice",
    "parse_line",
    "parse_number",
    "parse_roll",
    "quote",
]
