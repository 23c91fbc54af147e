import pytest

from bot.commands.counts import GAME

EXAMPLES = [(command.who, line) for command in GAME.commands for line in command.examples]


@pytest.mark.parametrize(("who", "line"), EXAMPLES)
def test_an_example_works(table, who, line):
    assert table(f"{'gm' if who == 'gm' or 'as:' in line else 'bob'}> {line}").text
