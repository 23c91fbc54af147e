"""A database in a file of the test's own."""

import pytest

from tests.storage.helpers import opened


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gunbai.db"


@pytest.fixture
async def database(path):
    async with opened(path) as database:
        yield database
