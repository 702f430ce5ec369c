"""Keeps the policy in step with the project's files, and falls back on the last good ones."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from guard.core.errors import ConfigError
from guard.engine.last_good import LastGood
from guard.engine.policy import Policy
from guard.engine.project import state_folder
from guard.engine.watcher import Watcher
from guard.sources.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Loaded:
    policy: Policy | None
    """None when the files are broken and no good version is known."""
    error: ConfigError | None
    """What is wrong with the files as they are now."""


class Loader:
    def __init__(self, root: Path, *, download: bool) -> None:
        self.state = state_folder(root)
        self._root = root
        self._download = download
        self._watcher = Watcher(root)
        self._last_good = LastGood(root, self.state)
        self._lock = threading.Lock()
        self._files: Mapping[str, bytes] | None = None
        self._loaded = Loaded(None, None)

    def current(self) -> Loaded:
        with self._lock:
            if self._files is None or not self._watcher.unchanged():
                self._loaded = self._load()
            return self._loaded

    def _load(self) -> Loaded:
        known, self._files = self._files, None
        try:
            snapshot = self._watcher.read()
        except ConfigError as error:
            return self._fall_back(error)
        try:
            loaded = self._loaded if snapshot.files == known else Loaded(self._build(snapshot), None)
        except ConfigError as error:
            loaded = self._fall_back(error)
        self._files = snapshot.files
        return loaded

    def _build(self, snapshot: Snapshot) -> Policy:
        policy = self._policy(snapshot)
        try:
            if snapshot.files or self.state.exists():
                self._last_good.save(snapshot)
        except OSError as error:
            policy.notices.append(f"no copy of the last good decisions could be kept in {self.state}: {error.strerror}")
        return policy

    def _fall_back(self, error: ConfigError) -> Loaded:
        policy = self._loaded.policy
        if policy is None and (snapshot := self._last_good.load()):
            with suppress(ConfigError):
                policy = self._policy(snapshot)
        return Loaded(policy, error)

    def _policy(self, snapshot: Snapshot) -> Policy:
        return Policy(self._root, snapshot, self.state, download=self._download)
