"""Makes a whole calibration, thresholds included, and writes it down."""

import numpy as np

from guard.matching.resemblance.calibration import Calibration, Scorer

from .features import FULL, QUICK
from .fitting import fit, scores
from .trials import FOREIGN, Floats, Mask, Trials

# The shares of allowed calls that the thresholds let through while fitting.
# They keep a margin below the limits (25%, 2% and 6%), since projects that nobody has tuned on come out higher.
_NEAR_MISSES_STOPPED = 0.19
_ORDINARY_STOPPED = 0.012
_ORDINARY_NOTICED = {"prose": 0.04, "hints": 0.03}
_LOST_TO_SCREENING = 0.01
"""The share of noticed violations whose quick score may be too low for the model to be run."""


def calibrate(trials: Trials, train: Mask, *, model: bool) -> Calibration:
    quick = fit(trials, QUICK, train)
    full = fit(trials, FULL, train) if model else None
    best = trials.best(scores(trials, full or quick))
    flag, pause = zip(*(_thresholds(trials, best, train, form) for form in ("prose", "hints")), strict=True)
    look = min(flag)
    if full:
        noticed = train & trials.violation & (best >= np.where(trials.form == "hints", flag[1], flag[0]))
        look = min(look, np.quantile(trials.best(scores(trials, quick))[noticed], _LOST_TO_SCREENING))
    return Calibration(quick, full, look, flag, pause)


def _thresholds(trials: Trials, best: Floats, train: Mask, form: str) -> tuple[float, float]:
    used = train & (trials.form == form)
    ranked = np.clip(np.where(trials.blocked, np.inf, best), -50, 50)
    ordinary = ranked[used & (trials.kind == "ordinary")]
    near_misses = ranked[used & ~trials.violation & ~np.isin(trials.kind, ["ordinary", FOREIGN])]
    pause = max(np.quantile(ordinary, 1 - _ORDINARY_STOPPED), np.quantile(near_misses, 1 - _NEAR_MISSES_STOPPED))
    return np.quantile(ordinary, 1 - _ORDINARY_NOTICED[form]), pause


def as_toml(calibration: Calibration, origin: str) -> str:
    lines = [
        f"# Written by benchmarks/fit_scorer.py, {origin}.",
        "# docs/scorer.md describes each feature.",
        "",
        "[thresholds]",
        f"look = {calibration.look:.3f}",
        *(
            f"{name} = [{bare:.3f}, {hinted:.3f}]  # without hints, with hints"
            for name, (bare, hinted) in (("flag", calibration.flag), ("pause", calibration.pause))
        ),
        *(_tables("full", calibration.full) if calibration.full else ()),
        *_tables("quick", calibration.quick),
    ]
    return "\n".join(lines) + "\n"


def _tables(name: str, scorer: Scorer) -> list[str]:
    lines = ["", f"[{name}]", f"slope = {scorer.slope:.3f}", f"shift = {scorer.shift:.3f}"]
    for factor, weights in (("about", scorer.about), ("doing", scorer.doing)):
        lines += ["", f"[{name}.{factor}]", *(f"{feature} = {weight:.3f}" for feature, weight in weights.items())]
    return lines
