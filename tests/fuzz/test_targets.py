"""The fuzzers' checks on awkward inputs, so that they keep working where atheris is not installed."""

import pytest

from tests.fuzz.targets import check_file, check_line
from tests.importing.reading import SAMPLES


@pytest.mark.parametrize(
    "line", ["", "1/0", "1000d1!", "(" * 900, "²d²", "7k3 # “\\", "9" * 1999, "[[d6]]"], ids=len
)
def test_a_line_is_rolled_or_refused(line):
    check_line(line.encode())


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_file_cut_anywhere_is_read_or_refused(path):
    data = path.read_bytes()
    for length in range(len(data), 0, -7):
        check_file(data[:length])
