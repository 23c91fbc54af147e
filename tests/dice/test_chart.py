import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.dice import odds
from bot.dice.chart import chart


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "title", "marks"),
    [
        ("7k3", r"$\nonsense{ 剣士" + " long" * 300, range(5, 500, 5)),
        ("5", "", [-999_999_999]),
        ("d100000+999999999999999/2", "wide", []),
    ],
)
def test_awkward_charts_draw_without_warnings(text, title, marks):
    image = chart(odds(text), title, marks)
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">II", image[16:24]) == (880, 660)


def test_threads_draw_the_same_picture_and_marks_change_it():
    with ThreadPoolExecutor(3) as threads:
        first, second, marked = threads.map(lambda marks: chart(odds("7k3"), "7k3", marks), [(), (), (25,)])
    assert first == second != marked
