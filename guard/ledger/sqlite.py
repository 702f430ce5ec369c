"""The ledger in a SQLite file."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any

from guard.ledger.database import Database, storable

_DAMAGED = (
    "is damaged, and was left as it is. Restore it from a backup or with `sqlite3 FILE .recover`, "
    "or move it and its -wal and -shm files aside to start a new one"
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another process. The guard recovers as soon as that process lets go",
    sqlite3.SQLITE_FULL: "is on a full disk. The guard recovers as soon as there is room",
    sqlite3.SQLITE_IOERR: "cannot be written; its disk may be full or failing. The guard recovers once it can write",
    sqlite3.SQLITE_READONLY: "is read-only. Give this user write access to it and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Give this user write access to it and to its folder",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class SqliteDatabase(Database):
    column_types = MappingProxyType({"key": "INTEGER PRIMARY KEY", "bytes": "BLOB"})
    _errors = sqlite3.Error

    def __init__(self, path: Path | None) -> None:
        """With no path, the ledger lives in memory and ends with this object."""
        super().__init__()
        self.name = str(path or ":memory:")
        self._path = path
        self._file: tuple[int, int] | None = None
        self._memory = None if path else self._open()

    def exists(self) -> bool:
        try:
            os.stat(self.name)
        except OSError as error:
            return self._path is None or not isinstance(error, FileNotFoundError)
        return True

    def has_table(self, table: str) -> bool:
        return bool(self._run("SELECT 1 FROM sqlite_master WHERE name = ?", table))

    def begin_writing(self) -> None:
        self._run("BEGIN IMMEDIATE")

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(self.name, timeout=self.timeout, isolation_level=None, check_same_thread=False)

    def _connect(self) -> sqlite3.Connection:
        if self._memory is not None:
            return self._memory
        if self._path and not self.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):  # for the mode: calls are stored in it
                os.close(os.open(self._path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        connection = self._open()
        try:
            self._use_write_ahead_log(connection)
            # A commit then outlives a killed process, at a fifteenth of the cost of outliving a power cut.
            connection.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            connection.close()
            raise
        self._file = self._identity()
        return connection

    def _use_write_ahead_log(self, connection: sqlite3.Connection) -> None:
        """SQLite does not wait for its lock when changing the journal mode, so processes that start together retry."""
        give_up = time.monotonic() + self.timeout
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.005)

    def _disconnect(self, connection: Any) -> None:
        if self._path is None:
            connection.rollback()
        else:
            super()._disconnect(connection)

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.name)
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def _is_current(self) -> bool:
        """A deleted or replaced file would take writes that nobody can read."""
        return self._path is None or self._identity() == self._file

    def _run(self, statement: str, /, *parameters: object) -> list[Any]:
        values = [storable(value) if isinstance(value, str) else value for value in parameters]
        rows: list[Any] = self._connection.execute(statement, values).fetchall()
        return rows

    def _explain(self, error: BaseException) -> str:
        return f"the ledger {self.name} {_CAUSES.get(_code(error), 'cannot be used')} ({error})"


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
