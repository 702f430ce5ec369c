"""From a `store` setting to a database."""

import re
from pathlib import Path

from guard.core.errors import ConfigError
from guard.ledger.database import Database
from guard.ledger.sqlite import SqliteDatabase

FILE_NAME = "ledger.sqlite3"


def choose_database(store: str, base: Path) -> Database:
    """The database that `store` names: a file or folder (from `base`), `sqlite:///FILE`, or `:memory:`."""
    location = re.sub(r"^sqlite:(///|//$)?", "", store)
    if location in ("", ":memory:"):
        return SqliteDatabase(None)
    if scheme := re.match(r"[A-Za-z][\w+.-]+://", location):
        raise ConfigError(f"store {scheme[0]}... is not supported: give a file's path, or sqlite:///FILE")
    path = base / Path(location).expanduser()
    return SqliteDatabase(path / FILE_NAME if location.endswith("/") or path.is_dir() else path)
