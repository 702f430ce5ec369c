"""Which ledger a guard uses: its `store` argument, else `GUARD_STORE`, else the config's, else the project's own."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from guard.ledger.choosing import FILE_NAME, choose_database
from guard.ledger.store import Ledger
from guard.sources.config import Config


class Ledgers:
    def __init__(self, root: Path, state: Path, store: str | None) -> None:
        self._root = root
        self._state = state
        self._given = store or os.environ.get("GUARD_STORE")
        self._start = Path.cwd() if store else root
        self._lock = threading.Lock()
        self._open: dict[str | None, Ledger] = {}
        self._news = ""

    def get(self, config: Config) -> Ledger:
        store = self._given or config.store
        with self._lock:
            if store not in self._open:
                database = choose_database(store or str(self._state / FILE_NAME), self._start)
                self._open[store] = Ledger(database, on_new=self._announce)
            ledger = self._open[store]
        ledger.database.timeout = config.deadline.total_seconds()
        return ledger

    def take_news(self) -> str:
        """Once, that a new ledger was started: an owner who expected the old one must hear of it."""
        news, self._news = self._news, ""
        return news

    def close(self) -> None:
        for ledger in list(self._open.values()):
            ledger.close()

    def _announce(self, name: str) -> None:
        if name != ":memory:":
            self._news = f"started a new ledger at {name}"
        if self._state.is_dir() and self._state.is_relative_to(self._root / ".guard"):
            with suppress(OSError):  # in case the folder becomes a git repository
                (self._state / ".gitignore").write_text("*\n")
