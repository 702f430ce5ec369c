"""Reads a `postgresql://` store, so that its password reaches the server and nothing else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from guard.core.errors import ConfigError

_UNREADABLE = (
    "store is not a PostgreSQL URL that can be read (it is not shown, as it may hold a password). Write "
    "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? % and spaces in the password percent-encoded; "
    "after a ? it takes libpq's parameters and schema=NAME"
)
_SCHEMA = re.compile(r"(?<=[?&])schema=([^&@]*)(?:&|$)")


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    name: str
    """The URL, fit to show."""
    schema: str | None
    settings: Mapping[str, str] = field(repr=False)
    """What libpq needs to connect."""


def read_url(url: str) -> PostgresUrl:
    found = _SCHEMA.search(url)
    schema = unquote(found[1]) if found else None
    if schema is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,63}", schema):
        raise ConfigError("the `schema` in store must be 1 to 63 letters, digits, dashes or underscores")
    settings = _settings(_SCHEMA.sub("", url))
    user, host, port, database = (settings.get(name, "") for name in ("user", "host", "port", "dbname"))
    # An unescaped @ or / in the password would put a piece of it in one of these, and so in every message.
    if "@" in host + database or not re.fullmatch(r"[\d,]*", port):
        raise ConfigError(_UNREADABLE)
    name = f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{database}"
    return PostgresUrl(f"{name}?schema={schema}" if schema else name, schema, settings)


def _settings(url: str) -> dict[str, str]:
    try:
        return {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise ConfigError(_UNREADABLE) from None  # libpq's message quotes the URL
