"""Three fighters in round 1, with every d10 loaded to 9, in the order Kenji, Ronin, Aiko.

Kenji: attack 7k5, damage 6k2, Armor TN 20, Air 3, Earth 3, Water 2, Void 5.
Ronin: attack 5k3, damage 5k2, Armor TN 15 (10 without armor), Reduction 3, Vigilance 13, Earth 5.
Aiko: attack 4k3, damage 5k2, Armor TN 15, Earth 2, Void 2.
"""

import pytest

from tests.table import Table

KENJI = (
    "agility:5 reflexes:3 awareness:3 strength:3 stamina:3 willpower:3 void:5 kenjutsu:2 defense:2 "
    "weapon:katana rank:1"
)
RONIN = (
    "agility:3 reflexes:1 stamina:5 willpower:5 kenjutsu:2 investigation:1 weapon:katana armor:light rank:1"
)
AIKO = "agility:3 perception:3 kenjutsu:1 investigation:2 weapon:katana rank:1"


def changed(stats, changes):
    merged = dict(word.split(":", 1) for word in f"{stats} {changes}".split())
    return " ".join(f"{key}:{value}" for key, value in merged.items())


class Skirmish(Table):
    def __init__(self, kenji="", ronin="", aiko="", rules=""):
        super().__init__(f"""
            ken> /sheet new Kenji {changed(KENJI, kenji)}
            aiko> /sheet new Aiko {changed(AIKO, aiko)}
            gm> /npc new Ronin {changed(RONIN, ronin)}; fight start system:l5r
            {f"gm> /rules set {rules}" if rules else ""}
            ken> /join init:30
            aiko> /join init:15
            gm> /fight add Ronin init:20; fight begin
            :dice d10=9
        """)

    @property
    def view(self):
        return self(":wait 1s")

    def fighter(self, name):
        return self.view.fighter(name)

    def until(self, name, round=None):
        """End turns until it is this fighter's, and give the last reply."""
        reply = self.view
        for _ in range(30):
            if reply.fight["turn"] == name and round in (None, reply.fight["round"]):
                return reply
            reply = self("gm> /next")
        raise AssertionError(f"{name} never got a turn")


def numbers(reply, purpose="attack", number=1):
    """A roll as `7k5+2 vs 15`."""
    roll = reply.roll(purpose, number)
    bonus = f"{roll['bonus']:+}" if roll.get("bonus") else ""
    return roll["pool"] + bonus + (f" vs {roll['tn']}" if "tn" in roll else "")


@pytest.fixture
def skirmish():
    tables = []

    def start(*args, **kwargs):
        tables.append(Skirmish(*args, **kwargs))
        return tables[-1]

    yield start
    for table in tables:
        table.close()


@pytest.fixture
def table(skirmish):
    return skirmish()
