from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.table import Table

# Shrinking a whole fight takes minutes, so a failure is reported as it was found.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    phases=(Phase.explicit, Phase.generate),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def sit():
    """Opens terminal tables, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda opening="", **options: stack.enter_context(Table(opening, **options))
