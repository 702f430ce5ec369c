"""A share of cases, with how far it can be trusted."""

import math
from dataclasses import dataclass
from typing import Any

_Z = 1.959964  # for 95%


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    of: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound for few cases and for shares near 0 or 1."""
        if not self.of:
            return 0.0, 1.0
        middle = self.count + _Z**2 / 2
        spread = _Z * math.sqrt(self.count * (self.of - self.count) / self.of + _Z**2 / 4)
        scale = self.of + _Z**2
        return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)

    def to_dict(self) -> dict[str, Any]:
        return {
            "count": self.count,
            "of": self.of,
            "rate": round(self.count / self.of, 4) if self.of else None,
            "interval": [round(end, 4) for end in self.interval],
        }
