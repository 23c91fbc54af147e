"""Exact odds, by calculation. Importing this package loads NumPy."""

from bot.dice.exact.distribution import Distribution, contest_odds
from bot.dice.exact.expressions import expression_odds, plan_odds
from bot.dice.exact.handfuls import clear_caches, pool_odds

__all__ = ["Distribution", "clear_caches", "contest_odds", "expression_odds", "plan_odds", "pool_odds"]
