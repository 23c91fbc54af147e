import pytest

from tests.importing.reading import cause, noted, read, sample, stats

TABLE = {"wound-table": "20=5,40=10,80=dead"}


def test_a_whole_block():
    imported = read(sample("block.txt"))
    assert imported.name == "Café Ogre"
    assert noted(imported.left_out, "Fear 2")
    assert stats(sample("block.txt")) == {
        "air": "1",
        "earth": "3",
        "fire": "2",
        "water": "2",
        "void": "0",
        "reflexes": "3",
        "strength": "6",
        "attack.club": "5k4,8k2",
        "attack.bite": "3k3,3k1,simple",
        "initiative": "7k3",
        "armor": "light",
        "armor-tn": "30",
        "reduction": "0",
        **TABLE,
        "athletics": "2",
        "emphasis.athletics": "climbing",
        "skill.lore-swamps": "1",
    }


def test_order_and_separators_do_not_matter():
    lines = sample("block.txt").splitlines()
    expected = stats(sample("block.txt"))
    assert stats(" | ".join(lines)) == stats("\n".join(lines[::-1])) == stats("\t".join(lines)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Air 1 Earth 3, Void: 2", {"air": "1", "earth": "3", "void": "2"}),
        ("**Earth:** 3\n- *Reflexes* 4", {"earth": "3", "reflexes": "4"}),
        ("Rings: Air 2, Fire 3", {"air": "2", "fire": "3"}),
        ("Earth:\t３", {"earth": "3"}),
        ("| Air | Earth |\n|---|---|\n| 1 | 3 |", {"air": "1", "earth": "3"}),
        ("Air Earth Fire\n1 3 2", {"air": "1", "earth": "3", "fire": "2"}),
        ("| Earth | 3 |\n| Initiative | 4k3 |", {"earth": "3", "initiative": "4k3"}),
        ("Earth 3\nFire Breath: deals 3k3\nWater Walking", {"earth": "3"}),
        ("Earth 3 Taint Rank: 4", {"earth": "3"}),
        ("Earth 3\nHonor: 2.5 Insight Rank: 2", {"earth": "3", "rank": "2"}),
        ("Earth 3\nSpecial Abilities:\nSwift 2\nArmored: it has Reduction 5 against fire", {"earth": "3"}),
        ("Initiative: 7k3+5 Armor TN: 20", {"initiative": "7k3+5", "armor-tn": "20"}),
        ("TN to be Hit 25", {"armor-tn": "25"}),
        ("Armor TN: 20 (25 in light armor)", {"armor-tn": "25", "armor": "light"}),
        ("Armor TN: 20 (30 when flying)", {"armor-tn": "20"}),
        ("Wounds: 20: +5, 40: +10, 80: dead", TABLE),
        ("Wounds: 20 (+5); 40 (+10);\n80 (Dead)", TABLE),
        ("Earth 3 | Wounds: Human-type", {"earth": "3"}),
        ("Attack: 5k2 | Damage: 4k2", {"attack": "5k2", "damage": "4k2"}),
        ("Attack: 3k3 bite | Damage: 2k2", {"attack.bite": "3k3,2k2"}),
        ("Attack: Katana (9k3) | Strength 3", {"attack.katana": "9k3,6k2", "strength": "3"}),
        ("Attack: Claws (4k4, Simple) | Damage: 2k2 (claw)", {"attack.claws": "4k4,2k2,simple"}),
        (
            "Attack: 4k3 | Damage: 3k1 (fist) or 5k2 (sword)",
            {"attack.fist": "4k3,3k1", "attack.sword": "4k3,5k2"},
        ),
        (
            "Attack: Bite 3k3\nDamage: 2k2\nAttack: Claw 4k4\nDamage: 2k2\nAttack: Tail 2k2\nDamage: 5k1",
            {"attack.bite": "3k3,2k2", "attack.claw": "4k4,2k2", "attack.tail": "2k2,5k1"},
        ),
        ("Skills: Defense 2, Lore: Fire 3", {"defense": "2", "skill.lore-fire": "3"}),
        ("agility:3 kenjutsu:2 weapon:katana", {"agility": "3", "kenjutsu": "2", "weapon": "katana"}),
    ],
)
def test_each_way_to_write_it(text, expected):
    assert {key: value for key, value in stats(text).items() if (key, value) != ("void", "0")} == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Earth 3\nEarth 4", "earth is given twice, as 3 and as 4"),
        ("Name: A\nEarth 3\nName: B", "second name"),
        ("Attack: 3k3\nAttack: 4k4", "attack is given twice"),
        ("Attack: 3k3\nDamage: 2k2\nDamage: 4k4", "damage is given twice"),
        ("Attack: A 3k3, B 4k4, C 5k5 | Damage: 1k1 (x), 2k2 (y)", "no telling which damage"),
        ("Air 2\nEarth: three", "On line 2, Earth cannot be three"),
        ("Earth: 3.5", "Earth cannot be 3.5"),
        ("Earth: -3", "Earth cannot be -3"),
        ("Earth: 3 or 4", "Earth cannot be 3 or 4"),
        ("Earth: " + "9" * 5000, "Earth cannot be 999"),
        ("Attack: Club 1d20+5", "Attack cannot be"),
        ("Attack: 900k900 | Damage: 1k1", "at most 50 dice"),
        ("Wounds: 40", "Wounds cannot be 40"),
        ("Wounds: 40: +5, 20: Dead", "rises and ends in dead"),
        ("Wounds: Human-type | Wounds: 20: Dead", "given twice"),
        ("Armor: 20", "Armor TN or Reduction"),
        ("Air Earth Fire Water\n1 3 2", "4 headings on line 1 have 3 figures"),
        ("Dear diary", "no stat block"),
        ("Earth 3\n" * 5000, "at most 20,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_for_sure_is_refused(text, words):
    assert words in cause(text)
