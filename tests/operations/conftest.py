"""A database with two servers, and the `gunbai` command aimed at it."""

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.operations.servers import EVEN, ODD
from tests.storage.helpers import opened, save


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "gunbai.db"
    async with opened(path) as database:
        for server in (EVEN, ODD):
            await save(database, "aiko", "健二 \u2028 ’", server)
            await save(database, "bo", "ronin", server)
    return path


@pytest.fixture
def gunbai(path):
    def run(*words, fails=""):
        result = CliRunner().invoke(
            main, map(str, words), env={"GUNBAI_DB": str(path)}, catch_exceptions=False
        )
        assert result.exit_code == (1 if fails else 0), result.output
        if fails:
            assert fails in result.output and result.output.count("\n") == 1
        assert list(path.parent.rglob("*.part")) == []
        return result.output

    return run
