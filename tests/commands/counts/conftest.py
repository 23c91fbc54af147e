import pytest

from tests.commands.counts.duel import DUEL
from tests.table import Table


@pytest.fixture
def table():
    with Table(DUEL) as playing:
        yield playing
