"""How firmly the guard answers, and how sure a matcher is."""

from collections.abc import Iterable
from enum import Enum, StrEnum


class Outcome(StrEnum):
    """What happens to a call, weakest first."""

    ALLOW = "allow"
    FLAG = "flag"
    PAUSE = "pause"
    ASK = "ask"
    BLOCK = "block"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def proceeds(self) -> bool:
        return self is Outcome.ALLOW or self is Outcome.FLAG


_RANKS = {outcome: rank for rank, outcome in enumerate(Outcome)}


def strongest(outcomes: Iterable[Outcome]) -> Outcome:
    return max(outcomes, key=_RANKS.__getitem__, default=Outcome.ALLOW)


class Certainty(Enum):
    """How good a matcher's evidence is."""

    WEAK = "weak"
    STRONG = "strong"
    CERTAIN = "certain"


class Mode(StrEnum):
    """Whether findings take effect, or are only logged."""

    ENFORCE = "enforce"
    SHADOW = "shadow"
