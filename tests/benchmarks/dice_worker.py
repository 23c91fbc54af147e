"""Time `str(roll(text))` for one library, in a process of its own.

Reads a JSON list of texts from each line of standard input and prints the CPU seconds that they took.
"""

import importlib
import json
import sys
import time


def main():
    roll = importlib.import_module(sys.argv[1]).roll
    for line in sys.stdin:
        texts = json.loads(line)
        start = time.process_time()
        for text in texts:
            str(roll(text))
        print(time.process_time() - start, flush=True)


if __name__ == "__main__":
    main()
