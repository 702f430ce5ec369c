"""What the ledger needs from a database. Its SQL is written once, in the subset that every back end shares."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Protocol

from guard.core.errors import LedgerError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def to_micros(moment: datetime) -> int:
    """Times are stored as whole microseconds since 1970, UTC."""
    return (moment - _EPOCH) // _MICROSECOND


def from_micros(micros: int) -> datetime:
    return _EPOCH + micros * _MICROSECOND


def storable(text: str) -> str:
    """Text without the NULs and lone surrogates that databases refuse."""
    return text.encode("utf-8", "replace").decode().replace("\0", "\ufffd")


def marks(values: Sequence[object]) -> str:
    """The placeholders for an `IN (...)` list."""
    return ", ".join("?" * len(values))


class Sql(Protocol):
    def __call__(self, statement: str, /, *parameters: object) -> list[Any]:
        """Run one statement, with `?` for each parameter, and give its rows."""


class Database(ABC):
    """One connection, opened when first needed, shared by threads, and opened again after any failure."""

    name: str
    """Where the data is, fit to show: no password."""
    timeout = 10.0
    """Seconds to wait for another writer."""
    column_types: Mapping[str, str]
    """This database's words for an integer primary `key` and for `bytes`."""
    _errors: type[Exception]

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._connection: Any = None
        self._process = os.getpid()
        self._inherited: list[Any] = []

    @contextmanager
    def transaction(self, *, write: bool, on_connect: Callable[[Sql], None]) -> Iterator[Sql]:
        """Writers run one at a time, across threads, processes and machines. Raises `LedgerError`."""
        self._leave_parent()
        if not self._lock.acquire(timeout=self.timeout):
            raise LedgerError(f"the ledger {self.name} stayed busy for {self.timeout:g} s; try again")
        try:
            if self._connection is None or not self._is_current():
                self.close()
                self._connection = self._connect()
                on_connect(self._run)
            self._begin(write)
            yield self._run
            self._run("COMMIT")
        except BaseException as error:
            self.close()  # which rolls back
            if isinstance(error, self._errors | OSError):
                raise LedgerError(self._explain(error)) from error
            raise
        finally:
            self._lock.release()

    def close(self) -> None:
        self._leave_parent()
        with self._lock:
            connection, self._connection = self._connection, None
            if connection is not None:
                self._disconnect(connection)

    def _disconnect(self, connection: Any) -> None:
        with suppress(self._errors):
            connection.close()

    def _leave_parent(self) -> None:
        """After a fork, the connection is the parent's: the child must neither use it nor close it."""
        if self._process != os.getpid():
            self._inherited.append(self._connection)
            self._connection, self._lock, self._process = None, threading.RLock(), os.getpid()

    @abstractmethod
    def exists(self) -> bool:
        """False only when it is certain that nothing was ever stored."""

    @abstractmethod
    def has_table(self, table: str) -> bool: ...

    @abstractmethod
    def begin_writing(self) -> None:
        """Start a transaction that shuts out every other writer."""

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _is_current(self) -> bool:
        """Whether the open connection still leads to the ledger."""

    @abstractmethod
    def _run(self, statement: str, /, *parameters: object) -> list[Any]: ...

    @abstractmethod
    def _explain(self, error: BaseException) -> str:
        """The cause of a failure, and its mend."""

    def _begin(self, write: bool) -> None:
        if write:
            self.begin_writing()
        else:
            self._run("BEGIN")
