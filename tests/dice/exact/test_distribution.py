import pytest

from bot.dice import odds
from bot.dice.exact import contest_odds


@pytest.mark.parametrize("target", range(-2, 13))
def test_questions_about_one_die(target):
    die, totals = odds("1d6").shifted(2), range(3, 9)
    assert die.at_least(target) == pytest.approx(sum(total >= target for total in totals) / 6)
    assert die.at_most(target) == pytest.approx(sum(total <= target for total in totals) / 6)
    assert die.mean_over(target) == pytest.approx(sum(max(0, total - target) for total in totals) / 6)


def test_cached_chances_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        odds("7k3").chances[0] = 1


@pytest.mark.parametrize("bonus", range(-8, 9))
def test_contests_match_counting(bonus):
    pairs = [(first + bonus, second) for first in range(1, 5) for second in range(1, 7)]
    win, tie = sum(a > b for a, b in pairs) / 24, sum(a == b for a, b in pairs) / 24
    assert contest_odds(odds("1d4").shifted(bonus), odds("1d6")) == pytest.approx(
        win * (1 - tie**10) / (1 - tie)
    )


def test_after_ten_ties_the_second_wins():
    assert contest_odds(odds("5"), odds("5")) == 0
    assert contest_odds(odds("1d2"), odds("1")) == pytest.approx(1 - 2**-10)
    assert contest_odds(odds("7k3"), odds("7k3")) == pytest.approx(0.5)
