"""How `check` of a limited call slows as the ledger grows: python benchmarks/ledger_scaling.py

Runs on SQLite, and on the PostgreSQL server that GUARD_TEST_POSTGRES names, in schemas that it drops afterwards.
Fails if a ledger of 1,000,000 events takes over 1.5 times as long as one of 1,000.
"""

import hashlib
import os
import random
import statistics
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from guard import Guard, Verdict

SIZES = (1_000, 1_000_000)
WARM_UP = 50
ROUNDS = 500
MOST_RATIO = 1.5
BATCH = 20_000
RULES = "rules: [{id: three, limit: {action: email.send, max: 3, per: 1h, by: recipient}}]"
BUSY, SPENT = "busy@example.org", "spent@example.org"
CASES = {"new recipient": "allow", "long history": "allow", "limit spent": "block"}
RANDOM = random.Random(0)


class Subject:
    """A guard whose ledger has `size` records and as many uses of the limit, half of them under two keys."""

    def __init__(self, root: Path, store: str, size: int) -> None:
        self.now = datetime(2026, 5, 4, tzinfo=UTC)
        self.guard = Guard.open(root, store, lambda: self.now)
        self.send(BUSY)
        self.send(SPENT)
        self._fill(size)

    def send(self, to: str) -> Verdict:
        args = {"to": to, "subject": uuid.uuid4().hex, "body": "The report is attached."}
        return self.guard.check("send_email", args, call_id=uuid.uuid4().hex)

    def _fill(self, size: int) -> None:
        """Copies of a real record, one a second back in time. Their hashes are not chained; a check reads only one."""
        database = self.guard.engine.ledger().database
        with database.transaction(write=True) as sql:
            keys = [key for (key,) in sql("SELECT key FROM guard_usage ORDER BY record_id")]
            sql("CREATE TABLE numbers (n BIGINT PRIMARY KEY, digest TEXT, key TEXT)")
        for first in range(3, size + 1, BATCH):
            rows = [(n, hashlib.sha256(b"%d" % n).hexdigest()[:32]) for n in range(first, min(first + BATCH, size + 1))]
            values = ", ".join(f"({n}, '{digest}', '{keys[n % 4] if n % 4 < 2 else digest}')" for n, digest in rows)
            past = f"at - (7200 + {size} - n) * 1000000"
            with database.transaction(write=True) as sql:
                sql(f"INSERT INTO numbers VALUES {values}")
                sql(
                    "INSERT INTO guard_records (id, at, event, session, tool, outcome, body, hash, fingerprint)"
                    f" SELECT n, {past}, event, session, tool, outcome, body, hash, digest"
                    " FROM numbers, guard_records WHERE id = 1"
                )
                sql(f"INSERT INTO guard_usage SELECT key, {past}, n FROM numbers, guard_records WHERE id = 1")
                sql("DELETE FROM numbers")
        with database.transaction(write=True) as sql:
            sql("DROP TABLE numbers")
            for table in ("guard_records", "guard_usage"):
                if sql(f"SELECT COUNT(*) FROM {table}")[0][0] != size:
                    sys.exit(f"{table} was not filled, so the times would mean nothing")

    def time(self, case: str) -> float:
        self.now += timedelta(hours=2)
        for _ in range(3 if case == "limit spent" else 0):
            self.send(SPENT)
        to = {"long history": BUSY, "limit spent": SPENT}.get(case, f"{uuid.uuid4().hex}@example.org")
        started = time.perf_counter()
        verdict = self.send(to)
        seconds = time.perf_counter() - started
        if verdict.outcome != CASES[case] or verdict.id is None:
            sys.exit(f"{case}: expected {CASES[case]}, got {verdict.outcome}: {verdict.message}")
        return seconds


@contextmanager
def new_store(kind: str, root: Path) -> Iterator[str]:
    name = f"scaling_{uuid.uuid4().hex}"
    if kind == "SQLite":
        yield str(root / f"{name}.sqlite3")
        return
    import psycopg

    url = os.environ["GUARD_TEST_POSTGRES"]
    try:
        yield f"{url}{'&' if '?' in url else '?'}schema={name}"
    finally:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"DROP SCHEMA IF EXISTS {name} CASCADE")


def medians(kind: str) -> dict[tuple[str, int], float]:
    """Cases and sizes take turns in a shuffled order, so that a busy machine slows them all alike."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (root / ".guard/rules").mkdir(parents=True)
        (root / ".guard/rules/rules.yaml").write_text(RULES, encoding="utf-8")
        (root / ".guard/config.yaml").write_text("{packs: [], deadline: 2m}", encoding="utf-8")
        subjects = {size: Subject(root, stack.enter_context(new_store(kind, root)), size) for size in SIZES}
        for subject in subjects.values():
            stack.enter_context(subject.guard)
        seconds: dict[tuple[str, int], list[float]] = {(case, size): [] for case in CASES for size in SIZES}
        for _ in range(WARM_UP + ROUNDS):
            for case, size in RANDOM.sample(list(seconds), len(seconds)):
                seconds[case, size].append(subjects[size].time(case))
    return {key: statistics.median(times[WARM_UP:]) for key, times in seconds.items()}


def main() -> int:
    os.environ.pop("GUARD_MODE", None)
    kinds = ["SQLite", "PostgreSQL"] if os.environ.get("GUARD_TEST_POSTGRES") else ["SQLite"]
    print(f"{'median ms':<28}{SIZES[0]:>10,}{SIZES[1]:>11,}{'ratio':>7}")
    worst = 0.0
    for kind in kinds:
        measured = medians(kind)
        for case in CASES:
            small, large = (1000 * measured[case, size] for size in SIZES)
            print(f"{kind:<12}{case:<16}{small:>10.3f}{large:>11.3f}{large / small:>7.2f}", flush=True)
            worst = max(worst, large / small)
    if len(kinds) == 1:
        print("PostgreSQL was not measured: GUARD_TEST_POSTGRES names no server")
    return 0 if worst <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
