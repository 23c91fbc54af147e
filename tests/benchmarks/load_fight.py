"""The fight that the load benchmarks play: two players attack in turn, and neither ever falls."""

_STATS = "agility:3 reflexes:3 kenjutsu:2 weapon:katana armor:light"
_IRON = "name:Iron reduction:99"


def set_up_lines(first, second):
    """Each line with its speaker. The first player is also the GM."""
    return [
        (first, f"fight start; sheet new Kenji {_STATS}; join init:30"),
        (second, f"sheet new Aiko {_STATS}; join init:20 side:rivals"),
        (first, f"effect add target:Kenji {_IRON}; effect add target:Aiko {_IRON}; fight begin"),
    ]
