"""A negative decision that was found in a transcript, and that nobody has accepted yet."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from guard.core.decision import DecisionKind


class Speaker(StrEnum):
    USER = "user"
    AGENT = "agent"


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    """The decision, with what it refers to where the quote alone does not say."""
    kind: DecisionKind
    quote: str = ""
    """The speaker's own words."""
    place: str = ""
    """`file:line`."""
    speaker: Speaker = Speaker.AGENT
    score: float = 1.0
    """From 0 to 1: how much it reads like a decision."""
    explicit: bool = False
    """It carries a marker, such as `DECIDED NOT TO:`."""
    recipient: str | None = None
    """An address, handle or channel. A bare name is left in `text`, since no call is addressed by it."""
    thread: str | None = None
    path: str | None = None
    until: str | None = None
    """`reply`, `event:NAME`, `never`, a duration such as `3d`, or a date such as `2027-03-01`."""

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "kind": self.kind.value, "speaker": self.speaker.value}
