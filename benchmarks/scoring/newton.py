"""Newton's method, for weights that may each be held to one sign."""

from collections.abc import Callable

import numpy as np

from .trials import Floats

Loss = Callable[[Floats], float]
Derivatives = Callable[[Floats], tuple[Floats, Floats]]
"""Gives the gradient, and a positive estimate of the curvature."""

_MOST_STEPS = 60
_SMALL_GAIN = 0.02


def minimise(loss: Loss, derivatives: Derivatives, weights: Floats, signs: Floats) -> Floats:
    value = loss(weights)
    for _ in range(_MOST_STEPS):
        gradient, curvature = derivatives(weights)
        steps = (_newton_step(weights, signs, gradient, curvature), -gradient / np.diag(curvature))
        tried = (_clipped(weights + step / 2**halvings, signs) for step in steps for halvings in range(10))
        better, lower = next(((each, found) for each in tried if (found := loss(each)) < value), (weights, value))
        weights, value, gain = better, lower, value - lower
        if gain < _SMALL_GAIN:
            break
    return weights


def _newton_step(weights: Floats, signs: Floats, gradient: Floats, curvature: Floats) -> Floats:
    """Each weight that would cross zero stops there, and the step is worked out again for the others."""
    held = (weights == 0) & (gradient * signs > 0)
    while True:
        free, step = ~held, np.where(held, -weights, 0.0)
        step[free] = -np.linalg.solve(curvature[np.ix_(free, free)], (gradient + curvature @ step)[free])
        crossing = free & ((weights + step) * signs < 0)
        if not crossing.any():
            return step
        held |= crossing


def _clipped(weights: Floats, signs: Floats) -> Floats:
    return np.where(weights * signs < 0, 0.0, weights)
