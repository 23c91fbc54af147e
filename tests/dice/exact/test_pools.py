import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.dice import Pool, odds
from bot.dice.exact import clear_caches, pool_odds
from tests.dice.oracle import TOLERANCE, largest_error

SIMULATED = Path(__file__).parents[4] / "shared" / "data" / "roll-and-keep-odds.csv"


@pytest.mark.parametrize("emphasis", [False, True])
@pytest.mark.parametrize("explode", [None, 10, 9])
@pytest.mark.parametrize("pool", [(1, 1), (4, 1), (3, 3), (5, 3), (10, 2)])
def test_a_sample_of_pools_agrees_with_icepool(pool, explode, emphasis):
    assert largest_error(*pool, explode, emphasis) < TOLERANCE


@pytest.mark.parametrize("case", [(8, 5, 10, True), (10, 9, None, True), (10, 10, 10, False)])
def test_large_pools_agree_with_icepool(case):
    assert largest_error(*case) < TOLERANCE


@pytest.mark.skipif(not SIMULATED.exists(), reason="the table of simulated odds is absent")
def test_every_pool_agrees_with_the_simulated_table():
    rows = list(csv.DictReader(SIMULATED.read_text().splitlines()))
    assert len(rows) == 330
    for row in rows:
        explode = None if row["explode"] == "none" else int(row["explode"])
        exact = pool_odds(Pool(int(row["rolled"]), int(row["kept"])), explode, row["emphasis"] == "1")
        # The table's means and its stated error are both given to two decimals.
        assert round(abs(exact.mean - float(row["mean"])), 2) <= 0.06, row
        for column in (column for column in row if column.startswith("tn")):
            assert exact.at_least(int(column[2:])) == pytest.approx(float(row[column]), abs=0.005), row


@pytest.mark.parametrize("explode", [2, 5, 8])
def test_low_explosions_lose_no_chance(explode):
    one_die = 5.5 / ((explode - 1) / 10)
    assert pool_odds(Pool(10, 10), explode).mean == pytest.approx(10 * one_die, abs=1e-8)
    assert pool_odds(Pool(10, 4), explode).chances.sum() == pytest.approx(1, abs=1e-11)


def test_the_ten_dice_rule_and_the_bonus_apply():
    assert odds("13k9+3").mean == pytest.approx(odds("10k10").mean + 5)
    assert pool_odds(Pool(13, 9, 3)).lowest == 15
    assert pool_odds(Pool(10, 10)).lowest == 10


def test_threads_get_the_same_answers():
    pools = [Pool(rolled, kept) for rolled in range(5, 11) for kept in range(1, 6)]
    expected = [pool_odds(pool).mean for pool in pools]
    clear_caches()
    with ThreadPoolExecutor(4) as threads:
        assert [each.mean for each in threads.map(pool_odds, pools * 3)] == pytest.approx(expected * 3)
