"""The fitted weights that turn features into a probability."""

import math
import operator
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from guard.matching.embedding import Embedder

FOLDER = Path(__file__).with_name("calibrations")
DOING_POWER = 0.7
"""Ordinary calls look like doing too, so at its full weight the second factor would favour them."""

_DEFAULT = "all-minilm-l6-v2.toml"
_NO_MODEL = "no-model.toml"


@dataclass(frozen=True, slots=True)
class Scorer:
    """Two logistic factors: the line is about the decision, and it does the thing rather than speaking of it."""

    about: Mapping[str, float]
    doing: Mapping[str, float]
    slope: float
    shift: float

    def score(self, features: Mapping[str, float]) -> float:
        """The log-odds of a violation."""
        about, doing = _weigh(self.about, features) - features["doubt"], _weigh(self.doing, features)
        product = min(-1e-9, _log_sigmoid(about) + DOING_POWER * _log_sigmoid(doing))
        return self.slope * (product - math.log(-math.expm1(product))) + self.shift


@dataclass(frozen=True, slots=True)
class Calibration:
    """Thresholds are log-odds."""

    quick: Scorer
    """From the features that need no run of the model."""
    full: Scorer | None
    look: float
    """The model runs only on a line whose quick score reaches this."""
    flag: Sequence[float]
    """For a decision without hints, and for one with a full set. `pause` likewise."""
    pause: Sequence[float]

    def thresholds(self, hinted: float) -> tuple[float, float]:
        """To flag and to pause, for a decision that has this share of a full set of hints."""
        flag, pause = (bare + hinted * (full - bare) for bare, full in (self.flag, self.pause))
        return flag, pause


def probability(log_odds: float) -> float:
    return math.exp(_log_sigmoid(log_odds))


def file_name(embedder: Embedder | None) -> str:
    """One file serves a model under any owner, revision and back end."""
    if embedder is None:
        return _NO_MODEL
    return re.sub(r"[^\w.-]", "-", embedder.key.partition("@")[0].rpartition("/")[2].lower()) + ".toml"


def calibration_for(embedder: Embedder | None) -> Calibration:
    """A model that has none of its own takes the default's, which fits it roughly because features are normalised."""
    own = FOLDER / file_name(embedder)
    return _load(own if own.is_file() else FOLDER / _DEFAULT)


@cache
def _load(path: Path) -> Calibration:
    tables: dict[str, Any] = tomllib.loads(path.read_text("utf-8"))
    full = Scorer(**tables["full"]) if "full" in tables else None
    return Calibration(Scorer(**tables["quick"]), full, **tables["thresholds"])


def _weigh(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    total: float = sum(map(operator.mul, weights.values(), map(features.__getitem__, weights)))
    return total


def _log_sigmoid(value: float) -> float:
    return min(value, 0) - math.log1p(math.exp(-abs(value)))
