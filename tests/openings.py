"""Fights that many tests start from. In each it is ken's turn, and the dice are loaded."""

SHEETS = """
ken> /sheet new Kenji agility:5 reflexes:3 awareness:3 strength:3 stamina:3 willpower:3 void:5 rank:1
ken> /sheet set Kenji kenjutsu:2 defense:2 weapon:katana
aiko> /sheet new Aiko agility:3 perception:3 kenjutsu:1 investigation:2 weapon:katana rank:1
gm> /npc new Ronin agility:3 reflexes:1 earth:5 kenjutsu:2 investigation:1 weapon:katana armor:light rank:1
"""

# Kenji attacks with 7k5 for 6k2 and has Armor TN 20. Ronin: 5k3 for 5k2, Armor TN 15, Reduction 3.
SKIRMISH = f"""{SHEETS}
gm> /fight start system:l5r
ken> /join init:30
aiko> /join init:15
gm> /fight add Ronin init:20
gm> /fight begin
:dice d10=9
"""

WITH_OGRE = f"""{SKIRMISH}
gm> /npc new Ogre attack:5k4 damage:3k2 armor-tn:25 reduction:10 initiative:4k3 earth:6
gm> /fight add Ogre init:25 hidden
"""

CLOCK = """
ken> /sheet new Kenji system:counts hp:40 def:20 drive:6 weapon:sword wsd:4 damage:1d8+2 type:slice sword:5/75
gm> /npc new Ronin system:counts hp:200 def:20 weapon:axe wsd:6 damage:1d6 type:chop axe:2/50
gm> /fight start system:counts
ken> /join
gm> /fight add Ronin
gm> /fight begin
:dice d10=4 d8=6 d6=3 d100=40
gm> /declare wait counts:100 as:Ronin
"""
