"""Opening a database file: the numbered migrations, with a backup before any is run."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.errors import StorageError

# "GNBI": tells our files from other programs' databases.
APPLICATION_ID = 0x474E4249


def migrations() -> list[str]:
    """The scripts in order. The database's `user_version` counts those that have run."""
    scripts = (entry for entry in files("bot.storage").joinpath("migrations").iterdir())
    ordered = sorted((entry for entry in scripts if entry.name.endswith(".sql")), key=lambda each: each.name)
    return [entry.read_text(encoding="utf-8") for entry in ordered]


def transactional(script: str, number: int) -> str:
    stamps = f"PRAGMA user_version={number}; PRAGMA application_id={APPLICATION_ID};"
    return f"BEGIN IMMEDIATE;\n{script}\n{stamps} COMMIT;"


def version_of(connection: sqlite3.Connection) -> int:
    """The schema's version, if the database is ours and not from a later release."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise StorageError("the file is another program's database")
    if version > len(migrations()):
        raise StorageError(
            f"the database is from a newer version of Gunbai (schema {version}; this one knows "
            f"{len(migrations())}); upgrade Gunbai"
        )
    return version


def migrate(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection)
        connection.execute("PRAGMA journal_mode=WAL")
        for number, script in enumerate(migrations()[version:], version + 1):
            if number > 1:
                with closing(sqlite3.connect(f"{path}.before-{number}")) as backup:
                    connection.backup(backup)
            connection.executescript(transactional(script, number))
