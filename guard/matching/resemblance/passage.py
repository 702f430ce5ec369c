"""One action's text, made ready to be compared with any decision."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from guard.core.action import MESSAGE_KINDS, Action, ActionKind
from guard.core.attempt import Attempt
from guard.matching.embedding import Vectors
from guard.matching.embedding.embedder import unit
from guard.matching.resemblance import cues
from guard.matching.resemblance.names import Hit, NameIndex
from guard.matching.resemblance.segments import Role, Segment, split_segments
from guard.matching.resemblance.space import Space
from guard.matching.resemblance.words import FUNCTION_WORDS, content_words, split_words, stem
from guard.matching.text import line_at

_LONGEST_TARGET = 2000
_AROUND_A_NAME = 160
_EXCERPTS_PER_NAME = 8
_REMOVED_CHARS = 4000


class Passage:
    """The action's target is the first segment, and its text the rest."""

    def __init__(
        self, attempt: Attempt, action: Action, names: NameIndex, space: Space, budget: int, *, removal: bool = False
    ) -> None:
        """Beyond `budget` characters, only the lines that hold a name are kept. `removal` reads what is taken away."""
        self.action = action
        self.removal = removal
        target = _target(attempt, action)
        body = "\n".join((action.removed, action.added if action.command else "")) if removal else action.added
        self.skipped = max(0, len(body) - budget)
        if self.skipped:
            body = body[:budget] + _excerpts(body, names.find(body, attempt.check_deadline), budget)
        self.text = f"{target}\n{body}"
        self.in_document = bool(action.path and cues.PROSE_FILE.search(action.path))
        self.in_test = bool(action.path and cues.TEST_FILE.search(action.path))
        prose = self.in_document or action.kind in MESSAGE_KINDS
        self.segments = [
            Segment(0, len(target), split_words(target), Role.TARGET),
            *split_segments(self.text, len(target) + 1, prose=prose),
        ]
        self._starts = [segment.start for segment in self.segments]
        self.hits = names.find(self.text, attempt.check_deadline)
        self._space = space
        self._index_words()

    def _index_words(self) -> None:
        # Row 0 is the empty word, with which each segment opens, so that none is empty.
        rows = {"": 0}
        members = [
            [0, *{rows.setdefault(word, len(rows)) for word in segment.words if word not in FUNCTION_WORDS}]
            for segment in self.segments
        ]
        self.words = list(rows)
        self.stems = [stem(word) for word in self.words]
        self.weights, self.vectors = self._space.words(self.words)
        self._members = np.fromiter(chain.from_iterable(members), np.intp)
        self._bounds = np.cumsum([0, *map(len, members[:-1])])
        self.sketches = unit(np.array([self.weights[row] @ self.vectors[row] for row in members]))
        self.gist = unit((self.weights @ self.vectors)[None])

    def best_per_segment(self, per_word: Vectors) -> Vectors:
        """From a row for each word to a row for each segment, which holds the largest values among its words."""
        return np.maximum.reduceat(per_word[self._members], self._bounds)

    def segment_of(self, hit: Hit) -> int:
        return bisect_right(self._starts, hit.start) - 1

    def line(self, index: int) -> str:
        segment = self.segments[index]
        return self.text[segment.start : segment.end]

    def surroundings(self, index: int) -> str:
        """The target, and the segment with its neighbours."""
        near = self.segments[max(1, index - 1) : index + 2]
        return f"{self.line(0)[:80]} {self.text[near[0].start : near[-1].end] if near else ''}"

    def evidence(self, index: int) -> str:
        segment = self.segments[index]
        return line_at(self.text, segment.start, segment.end)[:200]

    @cached_property
    def removed_stems(self) -> frozenset[str]:
        return frozenset(() if self.removal else map(stem, content_words(self.action.removed[:_REMOVED_CHARS])))


def _target(attempt: Attempt, action: Action) -> str:
    tool = attempt.call.tool.rpartition("__")[2] if action.kind is ActionKind.OTHER else None
    parts = (tool, action.path, *action.origins, action.package, action.url, *action.recipients, *action.mentions)
    return " ".join(filter(None, parts)).replace("\n", " ")[:_LONGEST_TARGET]


def _excerpts(text: str, hits: Sequence[Hit], start: int) -> str:
    """The lines after `start` that hold a name."""
    lines: dict[str, dict[str, None]] = {}
    for hit in hits:
        if hit.end > start and len(kept := lines.setdefault(hit.name, {})) < _EXCERPTS_PER_NAME:
            before = text[max(0, hit.start - _AROUND_A_NAME) : hit.start].rpartition("\n")[2]
            after = text[hit.end : hit.end + _AROUND_A_NAME].partition("\n")[0]
            kept[f"\n\n{before}{text[hit.start : hit.end]}{after}"] = None
    return "".join(dict.fromkeys(chain.from_iterable(lines.values())))
