"""What a decision's fellows change about its evidence."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from guard.matching.embedding import Vectors
from guard.matching.embedding.embedder import dots, unit
from guard.matching.resemblance.doubt import USUAL_DECISIONS
from guard.matching.resemblance.space import Gauge
from guard.matching.resemblance.subject import Side, Subject

_SHARED_TERM = 2.0
"""How much a word loses when, of the usual number of decisions, one other has it too."""
_SAME_MEANING = 0.68
_SAME_WORDS = 0.5


class Crowd:
    """Two decisions that say the same thing, as a log entry and a rule may, are twins: neither weakens the other."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._subjects = subjects
        self._meanings = Gauge.joined([each.gauge.mean(each.banned_phrases) for each in subjects])
        self._directions = unit(self._meanings.vectors)
        self.sharing = Counter(root for subject in subjects for root in set(subject.stems))
        """How many decisions have each stem."""
        self._twins: dict[Subject, dict[int, set[str]]] = {}

    def distinctness(self, subject: Subject, root: str) -> float:
        """A word that many decisions have is the project's, and tells little about any one of them."""
        others = self.sharing[root] - sum(root in stems for stems in self._twins_of(subject).values())
        return 1 / (1 + _SHARED_TERM * others * min(1, USUAL_DECISIONS / len(self._subjects)))

    def meaning(self, subject: Subject, vector: Vectors) -> tuple[float, float]:
        """How like the decision a line is, and how much more like some other one."""
        readings = self._meanings.read_one(vector)
        own = float(readings[self._subjects.index(subject)])
        return own, float(np.delete(readings, list(self._twins_of(subject))).max(initial=own)) - own

    def _twins_of(self, subject: Subject) -> dict[int, set[str]]:
        """The number and the stems of the decision itself and of each twin."""
        if subject not in self._twins:
            cosines = dots(self._directions[self._subjects.index(subject)][None], self._directions)[0]
            self._twins[subject] = {
                number: set(other.stems)
                for number, other in enumerate(self._subjects)
                if other is subject or cosines[number] > _SAME_MEANING or _same_words(subject, other)
            }
        return self._twins[subject]


def _same_words(one: Subject, other: Subject) -> bool:
    ours, theirs = one.sides[Side.BANNED], other.sides[Side.BANNED]
    return len(ours & theirs) > _SAME_WORDS * len(ours | theirs)
