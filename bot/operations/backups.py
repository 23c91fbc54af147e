"""Backing up while the bot runs, and restoring while it does not."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.operations.files import alone_with, blamed_on, check_pages, draft_of, existing, refuse_to_overwrite
from bot.storage.errors import StorageError

_STAMP = "%Y%m%d-%H%M%S"


def back_up(database: Path, target: Path, keep: int | None = None) -> Path:
    """Copy the database to a new file, or into a folder under a dated name, and give the copy's path."""
    with blamed_on(target):
        dated = target.is_dir()
    if keep is not None and not dated:
        raise StorageError(f"--keep needs a folder, and {target} is not one")
    copy = target / f"{database.stem}-{_now()}.db" if dated else target
    refuse_to_overwrite(copy)
    with existing(database) as source, draft_of(copy) as draft:
        _copy(source, draft)
    if keep is not None:
        _prune(copy, database.stem, keep)
    return copy


def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. What was there is kept, and its new path given."""
    with alone_with(database), existing(backup) as source:
        if database.exists() and database.samefile(backup):
            raise StorageError(f"{backup} is the database itself")
        with draft_of(database) as draft:
            _copy(source, draft)
            return _set_aside(database)


def _copy(source: sqlite3.Connection, draft: Path) -> None:
    # One snapshot that blocks no writer, and without the free pages where deleted text could linger.
    source.execute("VACUUM INTO ?", (str(draft.resolve()),))
    with closing(sqlite3.connect(draft)) as copy:
        check_pages(copy)


def _set_aside(database: Path) -> Path | None:
    """Keep the old bytes, which may be too damaged to open. Its log must never meet the restored file."""
    aside = Path(f"{database}.before-restore-{_now()}")
    refuse_to_overwrite(aside)
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            with draft_of(Path(f"{aside}{suffix}")) as draft:
                shutil.copyfile(f"{database}{suffix}", draft)
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    return aside if aside.exists() else None


def _prune(newest: Path, stem: str, keep: int) -> None:
    ours = re.compile(re.escape(stem) + r"-\d{8}-\d{6}\.db")
    with blamed_on(newest.parent):
        others = [each for each in newest.parent.iterdir() if ours.fullmatch(each.name) and each != newest]
        for old in sorted(others, reverse=True)[keep - 1 :]:
            old.unlink()


def _now() -> str:
    return datetime.now(UTC).strftime(_STAMP)
