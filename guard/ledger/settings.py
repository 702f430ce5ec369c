"""Small named values that must outlive a process."""

from guard.ledger.database import Sql


class Settings:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def get(self, name: str) -> str | None:
        rows = self._sql("SELECT value FROM guard_settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set(self, name: str, value: str) -> None:
        self._sql(
            "INSERT INTO guard_settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            name,
            value,
        )
