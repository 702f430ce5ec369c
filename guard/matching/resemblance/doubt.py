"""More decisions and more text give more chances of a chance resemblance. Doubt offsets them, in log-odds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

USUAL_DECISIONS = 5
_USUAL_SEGMENTS = 24
_VERY_MANY_SEGMENTS = 400
_PER_DECISIONS = 0.65
_PER_SEGMENTS = 0.9
_PER_VERY_MANY = 1.2
_SPARED = 0.35
_DISTINCTIVE = 0.85
_VAGUE_MEANING = 1.5
_PLAIN_MEANING = 3.0


@dataclass(frozen=True, slots=True)
class Doubt:
    crowd: float
    length: float
    bulk: float
    """In so much text, even signs turn up by chance."""

    @classmethod
    def of(cls, decisions: int, segments: int) -> "Doubt":
        return cls(
            _PER_DECISIONS * math.log(max(1, decisions / USUAL_DECISIONS)),
            _PER_SEGMENTS * math.log(max(1, segments / _USUAL_SEGMENTS)),
            _PER_VERY_MANY * math.log(max(1, segments / _VERY_MANY_SEGMENTS)),
        )

    @property
    def spared_a_flag(self) -> float:
        """A flag stops nothing, so it can bear more of the chances that other decisions bring, in a short call."""
        return _SPARED * max(0, self.crowd - self.length)

    def on(self, features: Mapping[str, float]) -> float:
        """How much applies to one line.

        A distinctive literal hardly turns up by chance, while a sign is only a guess. A line that plainly means what
        the decision does is no less plain for there being other decisions.
        """
        literal, sign = min(1, features["literal"] / _DISTINCTIVE) ** 2, 0.4 * features["sign"] ** 4
        vague = (_PLAIN_MEANING - features.get("meaning", 0)) / (_PLAIN_MEANING - _VAGUE_MEANING)
        return (self.crowd * min(1, max(0, vague)) + self.length) * (1 - max(literal, sign)) + self.bulk * (1 - literal)
