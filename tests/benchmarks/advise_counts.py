"""`/advise` in counts from cold beside icepool's one 10k5: `python -m tests.benchmarks.advise_counts`.

The command runs through the engine and its database, and the CPU time of every thread counts.
"""

import sys
import time
from statistics import median

from bot.dice.exact import clear_caches
from bot.dice.plan import plan_of
from grammar import parse_dice
from tests.benchmarks.odds import cold_icepool
from tests.table import Table

ROUNDS = 5
REPEATS = 3
BAR = 1
EVERY_OPTION = (
    "kif:6 drive:9 men:40 ki-focus:6 set-up:3 feint:4 quickstrike:5 instant-attack:4 "
    "lunge:3 great-blow:3 bash:2"
)
CASES = {
    "a plain sheet": ("damage:1d8+2", "none"),
    "every option": (f"{EVERY_OPTION} damage:2d8+2", "parry"),
    "the same, 20d49": (f"{EVERY_OPTION} damage:20d49", "forearm"),
    "two improvised": (
        f"{EVERY_OPTION} damage:20d49 improvised:true stool:4 in-hand:sword,stool "
        "weapon.stool:wsd=9,damage=20d48,type=crush,group=swords,improvised",
        "parry",
    ),
}
OPENING = """
bob> /sheet new Bob system:counts weapon:sword group:swords wsd:8 type:slice sword:7/110
gm> /npc new Guard system:counts hp:60 def:20 soak:2 weapon:axe wsd:4 damage:1d6 axe:5/90 defend:{1}
gm> /fight start system:counts
bob> /join
gm> /fight add Guard
gm> /edit Bob {0}
gm> /fight begin
gm> /advise as:Bob
"""


def cold_advice(table):
    for cache in (parse_dice, plan_of):
        cache.cache_clear()
    clear_caches()
    start = time.process_time()
    table("gm> /advise as:Bob")
    return time.process_time() - start


def main():
    ratios = []
    for name, case in CASES.items():
        with Table(OPENING.format(*case)) as table:
            rounds = [
                (median(cold_advice(table) for _ in range(REPEATS)), cold_icepool(10, 5))
                for _ in range(ROUNDS)
            ]
        ratios.append(median(peer / own for own, peer in rounds))
        own, peer = (median(times) * 1e3 for times in zip(*rounds, strict=True))
        print(
            f"{name:<16} /advise {own:6.1f} ms   icepool {peer:6.1f} ms   {ratios[-1]:4.1f}× (bar {BAR}×)",
            flush=True,
        )
    return 0 if min(ratios) > BAR else 1


if __name__ == "__main__":
    sys.exit(main())
