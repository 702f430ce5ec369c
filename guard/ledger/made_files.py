"""The files that agents made, in each work tree."""

from guard.ledger.database import Sql


class MadeFiles:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
