"""Notices changed decision files with a few `stat` calls, so that every check can ask."""

import os
import time
from pathlib import Path

from guard.sources.snapshot import Snapshot, read_snapshot

_Stamp = tuple[int, int, int, int] | None
_FINE_TICK_NS = 30_000_000
_COARSE_TICK_NS = 2_000_000_000


class Watcher:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._seen: tuple[tuple[str, ...], list[_Stamp]] | None = None

    def unchanged(self) -> bool:
        seen = self._seen
        return seen is not None and list(map(_stamp, seen[0])) == seen[1]

    def read(self) -> Snapshot:
        self._seen = None
        started = time.time_ns()
        snapshot = read_snapshot(self._root)
        stamps = list(map(_stamp, snapshot.watched))
        # A file changed within one tick of the file system's clock could change again and keep its stamp.
        if not any(stamp and _is_recent(stamp[0], started) for stamp in stamps):
            self._seen = snapshot.watched, stamps
        return snapshot


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino


def _is_recent(changed_ns: int, now_ns: int) -> bool:
    tick = _FINE_TICK_NS if changed_ns % 10_000_000 else _COARSE_TICK_NS
    return changed_ns > now_ns - tick
