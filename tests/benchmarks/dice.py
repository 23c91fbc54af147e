"""Rolling speed beside d20: `python -m tests.benchmarks.dice [--peer PYTHON]`.

d20 pins an old Lark, so it runs in an environment of its own: a temporary one unless --peer names one.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median

PEER = "d20==1.1.2"
ROUNDS = 15
BATCH = 100
BARS = {"repeated": 3.0, "first seen": 1.5}
ORDINARY = [
    "1d20",
    "1d20+5",
    "2d6+3",
    "8d6",
    "4d6kh3",
    "2d20kl1+7",
    "(1d8+4)*2",
    "5d10e10kh3",
    "2d6ro1+4",
    "1d8+2d6[fire]+3",
]


@contextmanager
def worker(python, module):
    """Yield a function that times a list of texts in one library's process."""
    script = Path(__file__).with_name("dice_worker.py")
    # -P keeps this folder off the path, where its modules could shadow a library's.
    command = [python, "-P", script, module]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def timed(texts):
            print(json.dumps(texts), file=process.stdin, flush=True)
            return float(process.stdout.readline()) / len(texts)

        timed(ORDINARY)
        yield timed


def install_peer(folder):
    venv.create(folder, with_pip=True)
    python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return python


def compare(name, batch, ours, theirs):
    """Alternate the two libraries on the same texts, and judge by the median of the rounds' ratios."""
    rounds = [(ours(texts), theirs(texts)) for texts in (batch() for _ in range(ROUNDS))]
    ratio = median(peer / own for own, peer in rounds)
    own, peer = (median(times) * 1e6 for times in zip(*rounds, strict=True))
    print(f"{name:<11} gunbai {own:6.1f} µs   d20 {peer:6.1f} µs   {ratio:4.1f}× (bar {BARS[name]}×)")
    return ratio >= BARS[name]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help=f"a Python that has {PEER}")
    peer = parser.parse_args().peer
    fresh = count(10)

    def unseen():
        return [f"{text}+{next(fresh)}" for text in ORDINARY * BATCH]

    with (
        tempfile.TemporaryDirectory() as folder,
        worker(sys.executable, "bot.dice") as ours,
        worker(peer or install_peer(folder), "d20") as theirs,
    ):
        held = [
            compare("repeated", lambda: ORDINARY * BATCH * 3, ours, theirs),
            compare("first seen", unseen, ours, theirs),
        ]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
