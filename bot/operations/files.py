"""Opening a database beside the running bot, and writing a file whole or not at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.database import claim
from bot.storage.errors import StorageError, explained
from bot.storage.kinds import KINDS
from bot.storage.schema import version_of


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Turn a failure of SQLite or the disk into one line that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(f"{path}: {explained(error)}") from error
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror or error}") from error


@contextmanager
def existing(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a database of ours. A mistyped path makes no new file."""
    with blamed_on(path):
        if not path.is_file():
            raise StorageError(f"{path}: there is no such database")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if not version_of(connection):
                raise StorageError(f"{path}: the file is empty")
            yield connection


@contextmanager
def alone_with(database: Path) -> Iterator[None]:
    """Keep the bot off a database, or refuse because it is running."""
    with blamed_on(database):
        lock = claim(database)
        try:
            yield
        finally:
            lock.release()


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise StorageError("the database is damaged")


def check_record(kind: str, body: str, format: int) -> None:
    if kind not in KINDS:
        raise StorageError(f"a record of the kind {kind!r} was written by a newer version of Gunbai")
    KINDS[kind].decode(body, format)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which takes the target's place if all goes well."""
    with blamed_on(target):
        handle, name = tempfile.mkstemp(prefix=f".{target.name}.", suffix=".part", dir=target.parent)
        os.close(handle)
        draft = Path(name)
        try:
            yield draft
            _flush(draft, os.O_RDWR)
            draft.replace(target)
            if os.name == "posix":
                _flush(target.parent, os.O_RDONLY)
        finally:
            draft.unlink(missing_ok=True)


def refuse_to_overwrite(target: Path) -> None:
    with blamed_on(target):
        if target.exists():
            raise StorageError(f"{target} exists already; choose another name")


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
