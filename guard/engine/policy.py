"""A rulebook made ready for checking: its reader, its matchers and its model."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from guard.actions import ActionReader
from guard.core.action import Action
from guard.core.attempt import Attempt, Matcher
from guard.core.decision import Clause, Decision, Status
from guard.core.errors import ModelError
from guard.core.verdict import Finding
from guard.matching.embedding import Embedder, load_embedder
from guard.matching.pattern import PatternMatcher
from guard.matching.resemblance import ResemblanceMatcher, needs_model
from guard.sources.rulebook import Rulebook


class Policy:
    def __init__(self, root: Path, rulebook: Rulebook, state: Path, *, download: bool) -> None:
        self.rulebook = rulebook
        self.config = rulebook.config
        self.reader = ActionReader(root, self.config.mappings)
        self.notices = list(rulebook.warnings)
        self._root = root
        self._download = download
        self._own_files = {*rulebook.files, rulebook.log}
        self.active = [_anchored(each, root) for each in rulebook.decisions if each.status is Status.ACTIVE]
        self._matchers: list[Matcher] = [PatternMatcher(self.active)]
        if needs_model(self.active):
            self._matchers.append(ResemblanceMatcher(self.active, self.embedder, cache_dir=state / "vectors"))

    @cached_property
    def embedder(self) -> Embedder | None:
        model = self.config.model
        if model is None:
            return None
        folder = self._root / os.path.expanduser(model.name) if model.name else None
        name = str(folder) if folder and os.path.isdir(folder) else model.name
        try:
            return load_embedder(name, model.backend, model.revision, model.device, download=self._download)
        except ModelError as error:
            self.notices.append(f"without the embedding model, reworded actions are missed: {error}")
            return None

    def match(self, attempt: Attempt, into: list[Finding]) -> None:
        """Add each matcher's findings as they come, so that a later failure loses none of them."""
        attempt = replace(attempt, actions=[self._as_matched(action) for action in attempt.actions])
        for matcher in self._matchers:
            into += matcher.match(attempt)

    def _as_matched(self, action: Action) -> Action:
        """Writing about a forbidden thing is what decision files are for."""
        if action.path and (action.path in self._own_files or action.path.startswith(".guard/")):
            return replace(action, added="", removed="")
        return action

    @cached_property
    def digests(self) -> dict[str, str]:
        """For each decision, and for the config under the empty name, a digest that ignores line numbers."""
        parts: dict[str, object] = {"": self.config, **{each.id: each for each in self.rulebook.decisions}}
        return {name: _digest(part) for name, part in parts.items()}


def _digest(part: object) -> str:
    text = re.sub(r"source='[^']*'", "", repr(part))
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]


def _anchored(decision: Decision, root: Path) -> Decision:
    """Actions name the project's files from its root, so absolute paths in clauses must do the same."""
    clauses = [clause for prohibition in decision.prohibitions for clause in prohibition.clauses]
    if list(_from_root(clauses, root)) == clauses:
        return decision
    prohibitions = (replace(each, clauses=_from_root(each.clauses, root)) for each in decision.prohibitions)
    return replace(decision, prohibitions=tuple(prohibitions))


def _from_root(clauses: Iterable[Clause], root: Path) -> tuple[Clause, ...]:
    def relative(path: str) -> str:
        full = os.path.realpath(os.path.expanduser(path)) if path.startswith(("/", "~/")) else ""
        return "./" + Path(full).relative_to(root).as_posix() if full and Path(full).is_relative_to(root) else full

    return tuple(
        replace(
            clause,
            path=tuple(dict.fromkeys(filter(None, (*clause.path, *map(relative, clause.path))))),
            exceptions=_from_root(clause.exceptions, root),
        )
        for clause in clauses
    )
