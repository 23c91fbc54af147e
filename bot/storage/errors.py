"""What can go wrong with the database."""


class StorageError(Exception):
    """The database cannot be opened, read or written. The message names the cause in one line."""


class Conflict(Exception):
    """A record changed between being read and being written; nothing of the transaction was saved."""


_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_BUSY": "another program has locked the database",
    "SQLITE_LOCKED": "another program has locked the database",
    "SQLITE_CORRUPT": "the database is damaged; restore a backup",
    "SQLITE_NOTADB": "the file is damaged or is not a database",
    "SQLITE_READONLY": "the database is read-only",
    "SQLITE_CANTOPEN": "the database file cannot be opened",
    "SQLITE_IOERR": "the disk failed to read or write, and may be full",
}


def explained(error: Exception) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    return StorageError(next((cause for code, cause in _CAUSES.items() if name.startswith(code)), str(error)))
