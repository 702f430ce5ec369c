"""The fitted weights that turn features into a probability."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from guard.matching.embedding import Embedder

FOLDER = Path(__file__).with_name("calibrations")
_DEFAULT = "all-minilm-l6-v2.toml"
_NO_MODEL = "no-model.toml"


@dataclass(frozen=True, slots=True)
class Calibration:
    """Scores and thresholds are log-odds."""

    weights: Mapping[str, float]
    screen: Mapping[str, float]
    """Weights for the features that need no run of the model. Empty where there is no model."""
    look: float
    """The model runs only on a line whose `screen` score reaches this."""
    flag: float
    pause: float


def weigh(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weight * features[name] for name, weight in weights.items())


def probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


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
    tables = tomllib.loads(path.read_text("utf-8"))
    return Calibration(tables["weights"], tables["screen"], **tables["thresholds"])
