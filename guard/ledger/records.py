"""The audit log: one record for each verdict or other event, each chained to the one before by a hash."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from guard.core.outcome import Outcome
from guard.ledger.database import Sql, from_micros, marks, storable, to_micros

VERDICT = "verdict"
_COLUMNS = "id, at, event, session, tool, outcome, body, hash, settled"


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    at: datetime
    event: str
    """`verdict`, or what else happened, such as `decisions_changed`."""
    session: str
    tool: str
    outcome: Outcome | None
    body: Mapping[str, Any]
    hash: str
    settled: str | None
    """`ok` or `failed`, once the host has said how the call went. It comes later, so the hash does not cover it."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "at": self.at.isoformat(),
            "event": self.event,
            "session": self.session,
            "tool": self.tool,
            "outcome": self.outcome and self.outcome.value,
            "findings": [],
            **self.body,
            "settled": self.settled,
            "hash": self.hash,
        }


@dataclass(frozen=True, slots=True)
class Query:
    """Which records to read. Every field that is set must match."""

    outcomes: Sequence[Outcome] = ()
    decision: str | None = None
    tool: str | None = None
    session: str | None = None
    since: datetime | None = None


class Records:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._last: tuple[int, str] | None = None

    def next_id(self) -> int:
        """The number that the next record will get. Within a write transaction nobody else can take it."""
        return self._tail()[0] + 1

    def append(
        self,
        at: datetime,
        event: str,
        body: Mapping[str, Any],
        *,
        session: str = "",
        tool: str = "",
        outcome: Outcome | None = None,
        fingerprint: str | None = None,
    ) -> int:
        last_id, last_hash = self._tail()
        texts = map(storable, (event, session, tool))
        row = (last_id + 1, to_micros(at), *texts, outcome and outcome.value, _json(body))
        self._last = last_id + 1, _chain(last_hash, row)
        self._sql(
            "INSERT INTO guard_records (id, at, event, session, tool, outcome, body, hash, fingerprint)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *row,
            self._last[1],
            fingerprint,
        )
        for finding in body.get("findings", ()):
            fields = (finding[name] for name in ("decision_id", "outcome", "matcher", "lifted"))
            self._sql("INSERT INTO guard_findings VALUES (?, ?, ?, ?, ?)", last_id + 1, *fields)
        return last_id + 1

    def settle(self, record_id: int, ok: bool) -> Record | None:
        """Note how a call that went ahead ended. None if it did not go ahead, or was settled before."""
        record = self.get(record_id)
        if record is None or record.settled or record.outcome is None or not record.outcome.proceeds:
            return None
        self._sql("UPDATE guard_records SET settled = ? WHERE id = ?", "ok" if ok else "failed", record_id)
        return record

    def get(self, record_id: int) -> Record | None:
        found = self._select("WHERE id = ?", record_id) if 0 < record_id < 2**63 else []
        return found[0] if found else None

    def with_fingerprint(self, fingerprint: str, since: datetime, limit: int = 50) -> list[Record]:
        """The latest checks that had these arguments, newest first."""
        found = self._select("WHERE fingerprint = ? ORDER BY id DESC LIMIT ?", fingerprint, limit)
        return [record for record in found if record.at >= since]

    def latest(self, query: Query, limit: int) -> list[Record]:
        """The last `limit` records that match, oldest first."""
        where, parameters = _where(query)
        return self._select(f"WHERE {where} ORDER BY id DESC LIMIT ?", *parameters, limit)[::-1]

    def after(self, record_id: int, query: Query, limit: int) -> list[Record]:
        """The next `limit` records that match, oldest first."""
        where, parameters = _where(query)
        return self._select(f"WHERE id > ? AND {where} ORDER BY id LIMIT ?", record_id, *parameters, limit)

    def first_break(self) -> tuple[int, str | None]:
        """How many records check out, and what is wrong with the next, if anything."""
        count, previous = 0, ""
        while rows := self._sql(f"SELECT {_COLUMNS} FROM guard_records WHERE id > ? ORDER BY id LIMIT 1000", count):
            for *row, stored, _ in rows:
                if row[0] != count + 1:
                    return count, f"record {count + 1} is missing"
                if _chain(previous, row) != stored:
                    return count, f"record {count + 1} was altered"
                count, previous = count + 1, stored
        return count, None

    def _tail(self) -> tuple[int, str]:
        if self._last is None:
            rows = self._sql("SELECT id, hash FROM guard_records ORDER BY id DESC LIMIT 1")
            self._last = (rows[0][0], rows[0][1]) if rows else (0, "")
        return self._last

    def _select(self, rest: str, *parameters: object) -> list[Record]:
        rows = self._sql(f"SELECT {_COLUMNS} FROM guard_records {rest}", *parameters)
        return [
            Record(number, from_micros(at), event, session, tool, outcome and Outcome(outcome), json.loads(body), *more)
            for number, at, event, session, tool, outcome, body, *more in rows
        ]


def _json(body: Mapping[str, Any]) -> str:
    return storable(json.dumps(body, ensure_ascii=False, separators=(",", ":")))


def _chain(previous: str, row: Iterable[object]) -> str:
    """SHA-256 over the previous hash and the row's fields, joined by NUL, which none of them can hold."""
    return hashlib.sha256("\0".join(map(str, (previous, *row))).encode()).hexdigest()


def _where(query: Query) -> tuple[str, list[object]]:
    tests = ["1 = 1"]
    parameters: list[object] = [outcome.value for outcome in query.outcomes]
    if query.outcomes:
        tests.append(f"outcome IN ({marks(query.outcomes)})")
    for test, value in (
        ("id IN (SELECT record_id FROM guard_findings WHERE decision_id = ?)", query.decision),
        ("tool = ?", query.tool),
        ("session = ?", query.session),
        ("at >= ?", query.since and to_micros(query.since)),
    ):
        if value is not None:
            tests.append(test)
            parameters.append(value)
    return " AND ".join(tests), parameters
