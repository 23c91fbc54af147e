"""Dice: pools, rolling and exact odds. NumPy loads only when odds are asked for."""

from bot.dice.handful import Die, PoolRoll, roll_pool
from bot.dice.limits import MAX_DICE, DiceError
from bot.dice.pool import Pool, parse_pool
from bot.dice.rolling import Result, evaluate, roll, show
from bot.dice.sources import Dice, LoadedDice, SeededDice, SystemDice

__all__ = [
    "MAX_DICE",
    "Dice",
    "DiceError",
    "Die",
    "LoadedDice",
    "Pool",
    "PoolRoll",
    "Result",
    "SeededDice",
    "SystemDice",
    "evaluate",
    "parse_pool",
    "roll",
    "roll_pool",
    "show",
]
