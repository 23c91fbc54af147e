"""Bob against a Guard who waits. Bob: FSC 75, RSC 60, 2 speed points, +1 damage. Guard: FSC 50, DEF 20."""

SHEETS = """
bob> /sheet new Bob system:counts prf:5 kif:4 drive:6 men:20 hp:40 def:20 sword:5/75 feint:4/60 weapon:sword
bob> /sheet set Bob wsd:4 damage:1d8+2 type:slice defend:none
gm> /npc new Guard system:counts hp:200 def:20 perception:40 dex-save:40 weapon:axe wsd:6 damage:1d6 axe:2/50
"""
DUEL = f"""{SHEETS}
gm> /fight start system:counts
bob> /join
gm> /fight add Guard
gm> /fight begin
:dice d10=4 d8=6 d6=3 d100=40
gm> /declare wait counts:100 as:Guard
"""
