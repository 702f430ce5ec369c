"""The hash chain, and the check of it and of the review index that is derived from it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from guard.ledger.database import Sql
from guard.ledger.findings import JUDGED, PRUNED, THE_LOG, Judgement, results_of, subject_of

_PAGE = 1_000
_ROWS = "SELECT id, at, event, session, tool, outcome, body, hash FROM guard_records"


def link(previous: str, row: Iterable[object]) -> str:
    """SHA-256 over the previous hash and the row's fields, joined by NUL, which none of them can hold."""
    return hashlib.sha256("\0".join(map(str, (previous, *row))).encode()).hexdigest()


class Gap(NamedTuple):
    """A run of pruned records, with the hashes that join the chain across it."""

    first: int
    last: int
    before: str
    hash: str


@dataclass(frozen=True, slots=True)
class Verification:
    verified: int
    """How many records check out."""
    pruned: int
    head: str
    """The hash of the last record that checks out."""
    problem: str | None


def verify(sql: Sql, head: str | None = None) -> Verification:
    """`head` is a hash that was noted earlier, or its start. It must still be in the chain."""
    walk = _Walk(_gaps(sql), head)
    problem = next(filter(None, map(walk.step, _records(sql))), None)
    if not problem and walk.sought:
        pruned = ", or that record was pruned" * bool(walk.pruned)
        problem = f"no record has the hash {head}: the log was cut off after record {walk.last} or rewritten{pruned}"
    problem = problem or walk.index.problem(sql)
    return Verification(walk.last - walk.pruned, walk.pruned, walk.hash, problem)


def _records(sql: Sql) -> Iterator[Sequence[Any]]:
    after = -(2**63)
    while rows := sql(f"{_ROWS} WHERE id > ? ORDER BY id LIMIT ?", after, _PAGE):
        yield from rows
        after = rows[-1][0]


def _gaps(sql: Sql) -> dict[int, Gap]:
    """The records that tell of them come later in the chain, and are checked when the walk gets there."""
    inner = "SELECT record_id FROM guard_sequels WHERE subject = ?"
    gaps: dict[int, Gap] = {}
    for (body,) in sql(f"SELECT body FROM guard_records WHERE id IN ({inner}) AND event = ?", THE_LOG, PRUNED):
        try:
            gaps |= {gap[0]: Gap(*gap) for gap in json.loads(body)["gaps"] if gap[0] <= gap[1]}
        except (ValueError, LookupError, TypeError):
            continue  # the records that it stood for are then reported as missing
    return gaps


class _Walk:
    def __init__(self, gaps: dict[int, Gap], sought: str | None) -> None:
        self._gaps = gaps
        self.sought = sought
        self.last = self.pruned = 0
        self.hash = ""
        self.index = _Index(max((gap.last for gap in gaps.values()), default=0))

    def step(self, stored: Sequence[Any]) -> str | None:
        *row, digest = stored
        while row[0] > self.last + 1 and (gap := self._gaps.get(self.last + 1)):
            if gap.before != self.hash:
                return f"record {self.last} was altered"
            self.pruned += gap.last - self.last
            self._reach(gap.last, gap.hash)
        if row[0] != self.last + 1:
            return f"record {self.last + 1} is missing" if row[0] > self.last else f"record {row[0]} was inserted"
        if link(self.hash, row) != digest or not self.index.expect(row):
            return f"record {row[0]} was altered"
        self._reach(row[0], digest)
        return None

    def _reach(self, record_id: int, digest: str) -> None:
        self.last, self.hash = record_id, digest
        if self.sought and digest.startswith(self.sought):
            self.sought = None


class _Index:
    """Adds up each record's rows as the chain gives them, and takes away those that the tables hold."""

    def __init__(self, last_pruned: int) -> None:
        self._last_pruned = last_pruned
        self._sums: Counter[int] = Counter()
        self._judged: dict[tuple[str, int], str] = {}
        self._dismissed: dict[tuple[str, str], int] = {}

    def expect(self, row: Sequence[Any]) -> bool:
        """False for a body that the guard cannot have written."""
        record_id, at, event, _, _, outcome, text = row
        try:
            body = json.loads(text)
            for name, result in results_of(event, outcome, body).items():
                self._sums[record_id] += hash((name, result.value, at))
            if (subject := subject_of(event, body)) is not None:
                self._sums[record_id] += hash(("sequel", subject))
            if event == JUDGED and body["judgement"] != Judgement.MISSED:
                self._judged[body["decision_id"], body["record"]] = body["judgement"]
                group = (body["decision_id"], body["group"])
                self._dismissed[group] = max(body["record"], self._dismissed.get(group, 0))
        except (ValueError, LookupError, TypeError, AttributeError):
            return False
        return True

    def problem(self, sql: Sql) -> str | None:
        for name, record_id, result, judgement, at in _findings(sql):
            self._sums[record_id] -= hash((name, result, at)) + (not self._agrees(name, record_id, result, judgement))
        for subject, record_id in sql("SELECT subject, record_id FROM guard_sequels"):
            self._sums[record_id] -= hash(("sequel", subject))
        first = min((record_id for record_id, rest in self._sums.items() if rest), default=None)
        return None if first is None else f"the review index does not agree with record {first}"

    def _agrees(self, name: str, record_id: int, result: str, judgement: str) -> bool:
        if said := self._judged.get((name, record_id)):
            return judgement == said
        if record_id < self._last_pruned:  # the record of its judgement may be gone
            return True
        return judgement == (Judgement.DISMISSED if record_id < self._dismissed.get((name, result), 0) else "")


def _findings(sql: Sql) -> Iterator[Sequence[Any]]:
    select = "SELECT decision_id, record_id, result, judgement, at FROM guard_findings"
    after = ("", -(2**63))
    while rows := sql(f"{select} WHERE (decision_id, record_id) > (?, ?) ORDER BY 1, 2 LIMIT ?", *after, _PAGE):
        yield from rows
        after = rows[-1][0], rows[-1][1]
