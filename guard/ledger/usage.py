"""What has been spent of each limit: one row for each counted action, found by key and time."""

from collections.abc import Iterable
from datetime import datetime

from guard.ledger.database import Sql, from_micros, to_micros

Moment = tuple[datetime, int]
"""A time and a record's id, which orders things that happened at the same time."""


class Usage:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def spend(self, key: str, at: datetime, record_id: int) -> None:
        self._sql("INSERT INTO guard_usage VALUES (?, ?, ?)", key, to_micros(at), record_id)

    def free(self, record_id: int) -> None:
        self._sql("DELETE FROM guard_usage WHERE record_id = ?", record_id)

    def latest(self, keys: Iterable[str], count: int) -> list[Moment]:
        """The last `count` uses under any of the keys, newest first. The cost does not grow with the history."""
        statement = "SELECT at, record_id FROM guard_usage WHERE key = ? ORDER BY at DESC, record_id DESC LIMIT ?"
        rows = sorted((tuple(row) for key in keys for row in self._sql(statement, key, count)), reverse=True)
        return [(from_micros(at), record_id) for at, record_id in rows[:count]]
