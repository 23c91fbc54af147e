"""Moving servers between databases."""

import pytest

from tests.operations.servers import EVEN, ODD
from tests.storage.helpers import opened, records, save


@pytest.fixture
def file(tmp_path):
    return tmp_path / "servers.jsonl"


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other.db"


def of(server, path):
    return [record for record in records(path) if record[0] == server]


async def test_everything_round_trips_exactly_while_the_bot_runs(gunbai, path, file, other):
    async with opened(path):
        assert gunbai("export", file) == "Exported 2 servers, 4 records.\n"
    assert gunbai("import", file, "--db", other) == "Imported 2 servers, 4 records.\n"
    assert records(other) == records(path)


@pytest.mark.parametrize("choice", [("--server", ODD), ("--shards", "1/2"), ("--shards", "3-4/8")])
@pytest.mark.parametrize("chooser", ["export", "import"])
def test_either_end_can_choose_the_servers(gunbai, path, file, other, choice, chooser):
    gunbai("export", file, *(choice if chooser == "export" else ()))
    gunbai("import", file, "--db", other, *(choice if chooser == "import" else ()))
    assert records(other) == of(ODD, path)


async def test_removing_needs_the_bot_stopped_and_takes_only_the_chosen(gunbai, path, file):
    before, staying = records(path), of(EVEN, path)
    async with opened(path):
        gunbai("export", file, "--server", ODD, "--remove", fails="another Gunbai process")
    gunbai("export", file, "--server", ODD, "--remove")
    assert records(path) == staying
    async with opened(path):
        gunbai("import", file, fails="another Gunbai process")
    gunbai("import", file)
    assert records(path) == before


async def test_a_server_is_overwritten_only_when_asked(gunbai, path, file, other):
    gunbai("export", file)
    async with opened(other) as database:
        await save(database, "newcomer", "already here", ODD)
    before = records(other)
    gunbai("import", file, "--db", other, fails=f"already holds server {ODD}")
    assert records(other) == before
    gunbai("import", file, "--db", other, "--replace")
    assert records(other) == records(path)


def test_a_mistyped_server_or_a_taken_name_is_refused(gunbai, path, file):
    gunbai("export", file, "--server", "5", fails="holds nothing of server 5")
    gunbai("export", path, fails="exists already")
    gunbai("import", file, fails="servers.jsonl")
    assert not file.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not written by gunbai export"),
        (lambda data: b"\xff\xfe" + data, "not written by gunbai export"),
        (lambda data: data.replace(b'"gunbai_export":1', b'"gunbai_export":2'), "newer version"),
        (lambda data: data[:-20], "line 5"),
        (lambda data: b"".join(data.splitlines(True)[:-1]), "incomplete"),
        (lambda data: data + data.splitlines(True)[-1], "repeated"),
        (lambda data: data.replace(b'"ronin"', b"7"), "line 3"),
        (lambda data: data.replace(b"ronin", b"\xff"), "line 3"),
        (lambda data: data.replace(b'"format":1', b'"format":9'), "newer version"),
        (lambda data: data.replace(b'"format":1', b'"format":0'), "damaged"),
        (lambda data: data.replace(b'"profile"', b'"novelty"'), "newer version"),
    ],
)
def test_a_bad_file_changes_nothing(gunbai, path, file, spoil, cause):
    gunbai("export", file)
    before = records(path)
    file.write_bytes(spoil(file.read_bytes()))
    gunbai("import", file, "--replace", fails=cause)
    assert records(path) == before
