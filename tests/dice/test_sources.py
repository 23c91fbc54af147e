import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from bot.dice import DiceError, LoadedDice, SeededDice, SystemDice, odds, roll, sources


def assert_fits(seen, chances):
    """Pearson's chi-squared test at about one in a thousand, by the Wilson-Hilferty approximation."""
    draws = seen.total()
    assert set(seen) <= set(chances)
    statistic = sum(
        (seen[value] - draws * chance) ** 2 / (draws * chance) for value, chance in chances.items()
    )
    freedom = len(chances) - 1
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3


@pytest.fixture
def seeded_system(monkeypatch):
    """The system's dice, fed seeded bytes in place of the operating system's."""
    stream = random.Random(5)
    monkeypatch.setattr(os, "urandom", stream.randbytes)
    monkeypatch.setattr(sources.secrets, "randbelow", stream.randrange)
    monkeypatch.setattr(sources, "_ready", {})
    return SystemDice()


@pytest.mark.parametrize("sides", [2, 6, 10, 20, 100, 129, 255, 256, 300])
def test_faces_are_equally_likely(sides, seeded_system):
    for dice in (seeded_system, SeededDice(sides)):
        seen = Counter(dice.draw(sides) for _ in range(30_000))
        assert_fits(seen, dict.fromkeys(range(1, sides + 1), 1 / sides))


@pytest.mark.parametrize(
    "text", ["7k3", "5k2 emphasis explode:9", "12k4 unskilled", "4d6r1!kl3", "3d6rr1*2-d4"]
)
def test_rolls_follow_their_exact_odds(text, seeded_system):
    exact = odds(text)
    chances = {exact.lowest + at: chance for at, chance in enumerate(exact.chances) if chance > 0.002}
    totals = (roll(text, seeded_system).total for _ in range(10_000))
    seen = Counter(total if total in chances else "rare" for total in totals)
    rare = 1 - sum(chances.values())
    assert_fits(seen, chances | ({"rare": rare} if rare > 1e-9 else {}))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_does_not_repeat_its_parents_dice():
    code = (
        "import os; from bot.dice import SystemDice; dice = SystemDice(); dice.draw(10); child = os.fork(); "
        "child and os.wait(); print([dice.draw(10) for _ in range(40)])"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert len(set(printed.splitlines())) == 2


def test_loaded_dice_run_in_order_and_repeat_the_last():
    dice, twin = LoadedDice(SeededDice(3)), SeededDice(3)
    dice.load(10, [10, 4])
    dice.load(6, [2])
    assert [dice.draw(sides) for sides in (10, 6, 10, 10, 20)] == [10, 2, 4, 4, twin.draw(20)]
    dice.unload()
    assert [dice.draw(10) for _ in range(9)] == [twin.draw(10) for _ in range(9)]


@pytest.mark.parametrize(("sides", "faces"), [(10, []), (10, [11]), (10, [0]), (0, [1])])
def test_impossible_loads_are_refused(sides, faces):
    with pytest.raises(DiceError):
        LoadedDice().load(sides, faces)
