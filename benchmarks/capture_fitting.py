"""Fits the capture probe: ridge logistic regression on cues, words and sentence vectors."""

import json
from collections import Counter

import numpy as np

from guard.continuity.capture.probe import WEIGHTS, Probe, Weights, features
from guard.core.decision import DecisionKind

CUE_VARIANCE = 0.7
WORD_VARIANCE = 0.15
VECTOR_VARIANCE = 3.0
SMALLEST_WEIGHT = 0.04
LEVELS = {"screen": -2.0, "threshold_by_words": -0.4, "threshold_by_meaning": -0.3}


class Remembering:
    """An embedder that runs the model once for each text."""

    def __init__(self, embedder):
        self._embedder, self._vectors = embedder, {}
        self.key, self.dimensions = embedder.key, embedder.dimensions

    def embed(self, texts):
        for text in set(texts) - self._vectors.keys():
            self._vectors[text] = self._embedder.embed([text])[0]
        return np.array([self._vectors[text] for text in texts])


def fit(examples, embedder):
    """`examples` are pairs of a sentence and its kind, or `none`."""
    found = [features(text) for text, _ in examples]
    names = sorted(name for name, count in Counter(name for each in found for name in each).items() if count > 1)
    present = np.array([[name in each for name in names] for each in found], np.float32)
    variances = np.array([CUE_VARIANCE if name[0] == "<" or name == "^" else WORD_VARIANCE for name in names])
    labels = np.array([kind != "none" for _, kind in examples])
    vectors = embedder.embed([text for text, _ in examples])
    by_words = _logistic(present, variances, labels)
    by_meaning = _logistic(
        np.hstack([present, vectors]), np.r_[variances, np.full(vectors.shape[1], VECTOR_VARIANCE)], labels
    )
    stated = np.array([kind for _, kind in examples])[labels]
    kinds = {
        DecisionKind(kind): _weights(names, _logistic(present[labels], variances, stated == kind))
        for kind in sorted(set(stated))
    }
    return Probe(_weights(names, by_words), _weights(names, by_meaning), kinds, **LEVELS)


def _logistic(rows, variances, labels):
    """Newton's method on one coefficient for each example, since there are fewer examples than features."""
    scaled = rows * variances.astype(np.float32)
    kernel = (scaled @ rows.T).astype(float)
    coefficients = np.zeros(len(labels))
    for _ in range(7):
        odds = kernel @ coefficients
        chance = 1 / (1 + np.exp(-odds))
        slope = chance * (1 - chance)
        coefficients = np.linalg.solve(slope[:, None] * kernel + np.eye(len(labels)), slope * odds + labels - chance)
    return coefficients @ scaled


def _weights(names, fitted):
    strongest_first = sorted(zip(names, fitted.round(2).tolist(), strict=False), key=lambda pair: -pair[1])
    words = {name: weight for name, weight in strongest_first if abs(weight) >= SMALLEST_WEIGHT}
    return Weights(words, fitted[len(names) :].round(3).astype(np.float32))


def ship(probe):
    stored = {
        "levels": LEVELS,
        "by_words": _stored(probe.by_words),
        "by_meaning": _stored(probe.by_meaning),
        "kinds": {kind: _stored(weights) for kind, weights in probe.kinds.items()},
    }
    WEIGHTS.write_text(json.dumps(stored, indent=0) + "\n")


def _stored(weights):
    return {"words": weights.words, "vector": " ".join(f"{each:.3f}" for each in weights.vector)}
