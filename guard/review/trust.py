"""Checks the audit log's chain, and prunes the log."""

import re
import time
from datetime import datetime

from guard.core.errors import InputError, LedgerError
from guard.ledger.chain import Verification
from guard.ledger.pruning import BATCH, Pruned
from guard.review.glance import Reviewable

_TURN_FOR_CHECKS = 0.01
"""Seconds between two batches: longer than a waiting writer sleeps between its tries."""


def verify(engine: Reviewable, head: str | None = None) -> Verification:
    """`head` is a hash that was noted earlier, or at least its first 16 digits."""
    if head is not None and not re.fullmatch(r"[0-9a-f]{16,64}", head := head.strip().lower()):
        raise InputError("a head is a hash that `guard log verify` printed, or at least its first 16 digits")
    with engine.ledger().read() as tables:
        return tables.records.verify(head)


def prune(engine: Reviewable, before: datetime, *, dry_run: bool = False) -> Pruned:
    """Drop the records from before a time that nothing needs. Stopping half-way leaves the chain whole."""
    if problem := verify(engine).problem:
        raise LedgerError(f"nothing was pruned, since that would hide that the chain is broken: {problem}")
    ledger, now, total = engine.ledger(), engine.now(), Pruned()
    with ledger.read() as tables:
        end = tables.records.next_id()
    for first in range(1, end, BATCH):
        with ledger.read() as tables:
            batch = tables.pruning.count(first, before, now)
        if batch.dropped and not dry_run:
            with ledger.write() as tables:
                batch = tables.pruning.drop(first, before, now)
            time.sleep(_TURN_FOR_CHECKS)
        total += batch
    return total
