"""Fuzz the grammar and the dice: `python -m tests.fuzz.fuzz_grammar -max_total_time=90`."""

import atheris

from tests.fuzz.running import fuzz

with atheris.instrument_imports(include=["bot", "grammar"]):
    from tests.fuzz.targets import check_line

SEEDS = (
    "7k3+2k1-5 emphasis explode:9 # courtier",
    "(1d8+4)*2/d%-2d6[fire]",
    "5d10!!k3+4d6dl1+2d20kl1+3d6ro1+3d6rr1+5d10e10k3",
    "roll 6#4d6kh3 tn 20; r ７K３−１ raises=2",
    'attack target:"Big Ogre" maneuver:parry=3,light mod:(+1k0) <@123> “so”',
    "I swing [[7k3]] and `[[1d6]]`",
)
WORDS = (
    "d",
    "k",
    "kh",
    "kl",
    "dl",
    "!",
    "!!",
    "rr",
    "ro",
    "e",
    "1000",
    "1000000",
    "999999999",
    "/0",
    "“",
    "²",
)

if __name__ == "__main__":
    fuzz(check_line, [seed.encode() for seed in SEEDS], WORDS, longest=2100)
