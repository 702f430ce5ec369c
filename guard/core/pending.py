"""Work that was done for somebody who has not been told yet."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True, slots=True)
class PendingResponse:
    id: int
    made: str
    """What there is to tell them about."""
    since: datetime
    who: str = ""
    """Who asked: an address, a handle or a name."""
    where: str = ""
    """Where they asked: `owner/name#12`, a channel, or the id of a mail or chat thread."""
    suggested: bool = False
    """The guard inferred it from an issue or pull request that cites that thread."""

    @property
    def summary(self) -> str:
        place = " in ".join(filter(None, (self.who, self.where)))
        if self.suggested:
            return f"{place} may be waiting to hear of {self.made}, which cites it"
        return f"reply {'to' if self.who else 'in'} {place}: {self.made}"

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "since": self.since.isoformat()}
