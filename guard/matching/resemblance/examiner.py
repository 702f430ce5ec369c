"""Finds, among all decisions and all lines of a call, the few pairs that are worth scoring."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from guard.core.action import Action, ActionKind, Effect
from guard.core.attempt import Attempt
from guard.core.decision import Decision
from guard.matching.embedding import Embedder
from guard.matching.resemblance.comparison import Candidate, compare
from guard.matching.resemblance.names import Hit, NameIndex
from guard.matching.resemblance.passage import Passage
from guard.matching.resemblance.space import Gauge, space_for
from guard.matching.resemblance.subject import Ban, Subject, bans_of

MEANING_CHARS = 256_000
"""How much of a call's text is compared by meaning. Literals and signs are sought in all of it."""

_SHORTLIST = 4


class Examiner:
    def __init__(self, decisions: Sequence[Decision], embedder: Embedder | None, cache_dir: Path | None) -> None:
        self.space = space_for(embedder)
        self.subjects = [
            Subject(decision, bans, self.space, cache_dir) for decision in decisions if (bans := bans_of(decision))
        ]
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for number, subject in enumerate(self.subjects):
            for name in sorted(subject.names):
                self._by_name[name].append(number)
            for root in subject.banned_stems:
                self._by_stem[root].append(number)
        self._names = NameIndex(self._by_name)
        self._records = {decision.source.rpartition(":")[0] for decision in decisions}
        self._watches_removals = any(ban.of_removal for subject in self.subjects for ban in subject.bans)
        if self.subjects:
            parts = [(subject.sketch_gauge, subject.banned_phrases) for subject in self.subjects]
            self._gauge = Gauge(
                np.concatenate([gauge.vectors[:count] for gauge, count in parts]),
                np.concatenate([gauge.offsets[:count] for gauge, count in parts]),
            )
            self._bounds = np.cumsum([0, *(count for _, count in parts[:-1])])

    def candidates(self, attempt: Attempt) -> Iterator[Candidate]:
        budget, skipped = MEANING_CHARS, 0
        for action in attempt.actions:
            for removal in self._readings(action):
                attempt.check_deadline()
                passage = Passage(attempt, action, self._names, self.space, budget, removal=removal)
                budget = max(0, budget - len(passage.text))
                skipped += passage.skipped
                yield from self._examine(attempt, passage)
        if skipped:
            attempt.notices.append(
                f"{skipped:,} characters of this call were checked for patterns, literals and signs, "
                f"but not by meaning, which reads the first {MEANING_CHARS:,}"
            )

    def _readings(self, action: Action) -> list[bool]:
        """Whether to read what the action adds (False), what it takes away (True), both or neither."""
        if not self.subjects or action.effect is Effect.READ or action.path in self._records:
            return []
        removes = self._watches_removals and (action.effect is Effect.REMOVE or bool(action.removed))
        return [False] * (action.effect is Effect.ADD) + [True] * removes

    def _examine(self, attempt: Attempt, passage: Passage) -> Iterator[Candidate]:
        named: dict[int, list[Hit]] = defaultdict(list)
        for hit in passage.hits:
            for number in self._by_name[hit.name]:
                named[number].append(hit)
        room = _SHORTLIST
        for number in self._ranking(passage):
            if room <= 0 and number not in named:
                continue
            subject = self.subjects[number]
            if bans := [ban for ban in subject.bans if _applies(ban, attempt, passage)]:
                room -= 1
                attempt.check_deadline()
                yield from compare(subject, bans, passage, named.get(number, ()), self.space)

    def _ranking(self, passage: Passage) -> list[int]:
        """The subjects' numbers, likeliest first."""
        promise = np.maximum.reduceat(self._gauge.read(passage.sketches).max(axis=0), self._bounds)
        shared: dict[int, float] = defaultdict(float)
        for root, weight in dict(zip(passage.stems, passage.weights.tolist(), strict=True)).items():
            for number in self._by_stem.get(root, ()):
                shared[number] += weight
        for number, weight in shared.items():
            promise[number] += min(weight, 3)
        return list(np.argsort(-promise, kind="stable").tolist())


def _applies(ban: Ban, attempt: Attempt, passage: Passage) -> bool:
    action = passage.action
    if passage.removal and not ban.of_removal:
        return False
    if ban.exempt_places and any(map(ban.exempt_places.match, action.paths)):
        return False
    shell = any(each.kind is ActionKind.COMMAND_RUN for each in attempt.actions)
    return ban.filter is None or ban.filter.evidence(attempt.call, action, shell=shell) is not None
