"""Starts atheris on seeds in a scratch folder, where it also leaves any input that fails."""

import sys
import tempfile
from pathlib import Path

import atheris


def fuzz(check, seeds, words, longest, **setup):
    scratch = Path(tempfile.mkdtemp(prefix="gunbai-fuzz-"))
    (corpus := scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (scratch / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    flags = [
        f"-max_len={longest}",
        "-timeout=10",
        "-len_control=20",
        f"-dict={scratch / 'words'}",
        f"-artifact_prefix={scratch}/",
    ]
    atheris.Setup([sys.argv[0], *flags, *sys.argv[1:], str(corpus)], check, **setup)
    atheris.Fuzz()
