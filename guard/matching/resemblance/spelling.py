"""How alike words are by their letters alone."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process

from guard.matching.embedding import Vectors

_SAME_SPELLING = 86
_SHORTEST_CLIPPING = 4
_CLIPPED = 0.8


class Spellings:
    """A decision's stems, ready to be compared with any others."""

    def __init__(self, stems: Sequence[str]) -> None:
        self._stems = stems
        self._by_start: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for column, root in enumerate(stems):
            if len(root) >= _SHORTEST_CLIPPING:
                self._by_start[root[:_SHORTEST_CLIPPING]].append((column, root))

    def alike(self, others: Sequence[str]) -> Vectors:
        """From 0 to 1, in a row for each of the others: nearly the same letters, or clipped, as `config` is."""
        ratios = process.cdist(others, self._stems, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING)
        alike = np.asarray(ratios / 100, np.float32)
        for row, other in enumerate(others):
            for column, root in self._by_start.get(other[:_SHORTEST_CLIPPING], ()):
                if root.startswith(other) or other.startswith(root):
                    alike[row, column] = max(alike[row, column], _CLIPPED)
        return alike
