"""The typed syntax tree: statements, their arguments, and dice expressions."""

from __future__ import annotations

from typing import TypeAlias

from msgspec import Struct


class Arg(Struct, frozen=True):
    """`key:value` or a bare value. The span covers both, with any quotes."""

    key: str | None
    value: str
    quoted: bool
    start: int
    end: int


class Statement(Struct, frozen=True):
    """One command of a line. The span covers its name and arguments, not its comment."""

    name: str
    args: tuple[Arg, ...]
    comment: str
    source: str
    start: int
    end: int


class Number(Struct, frozen=True, gc=False):
    value: int


class RollAndKeep(Struct, frozen=True, gc=False):
    """`7k3`."""

    rolled: int
    kept: int


class Keep(Struct, frozen=True, gc=False):
    """`kh3` or `kl1`. A drop is stored as the keep that it amounts to."""

    count: int
    highest: bool


class PlainDice(Struct, frozen=True, gc=False):
    """`4d6r1!kh3`, with the runs of faces that explode and that are rerolled."""

    text: str
    count: int
    sides: int
    keep: Keep | None = None
    explode: tuple[range, ...] = ()
    reroll: tuple[range, ...] = ()
    reroll_again: bool = False


class Negative(Struct, frozen=True, gc=False):
    inner: Expr


class Group(Struct, frozen=True, gc=False):
    """An expression in round brackets."""

    inner: Expr


class Labelled(Struct, frozen=True, gc=False):
    inner: Expr
    label: str


class Sum(Struct, frozen=True, gc=False):
    """Terms added together; one that is subtracted is a `Negative`. Flat, so a long sum is not deep."""

    terms: tuple[Expr, ...]


class Product(Struct, frozen=True, gc=False):
    """A first factor, then each further one with its `*` or `/`."""

    first: Expr
    rest: tuple[tuple[str, Expr], ...]


Expr: TypeAlias = Number | RollAndKeep | PlainDice | Negative | Group | Labelled | Sum | Product


class RollLine(Struct, frozen=True):
    """A roll's arguments: `text` is the expression as typed, without its repeat."""

    repeat: int
    expression: Expr
    text: str
    args: tuple[Arg, ...]


def has_dice(expr: Expr) -> bool:
    """Whether the expression holds a die, as opposed to plain arithmetic."""
    match expr:
        case Number():
            return False
        case Negative() | Group() | Labelled():
            return has_dice(expr.inner)
        case Sum():
            return any(map(has_dice, expr.terms))
        case Product():
            return has_dice(expr.first) or any(has_dice(factor) for _, factor in expr.rest)
    return True
