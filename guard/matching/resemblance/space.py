"""The weights and vectors of words and lines under one model, or under none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from guard.matching.embedding import Embedder, Vectors
from guard.matching.embedding.arrays import digest, load_array, save_array, user_cache
from guard.matching.embedding.embedder import unit
from guard.matching.resemblance import background
from guard.matching.resemblance.words import FUNCTION_WORDS, content_words, split_words, stem

_FORMAT = "2"
"""Changes whenever the same text would get another vector, so that no older cache is read."""
_RAREST_RANK = 30_000


@dataclass(frozen=True, slots=True)
class Gauge:
    """Measures how like some phrases a line is, in standard deviations above what ordinary lines score.

    A raw cosine cannot be compared between phrases, or between models: a bland phrase resembles everything.
    """

    vectors: Vectors
    offsets: Vectors

    @classmethod
    def of(cls, phrases: Vectors, ordinary: Vectors) -> "Gauge":
        cosines = phrases @ ordinary.T
        spread = np.maximum(cosines.std(axis=1), 1e-6)
        return cls(phrases / spread[:, None], cosines.mean(axis=1) / spread)

    def read(self, lines: Vectors) -> Vectors:
        """A row for each line, a column for each phrase."""
        return lines @ self.vectors.T - self.offsets


class Space:
    """With no model, every vector is zero and only spelling is left to go by."""

    def __init__(self, embedder: Embedder | None) -> None:
        self.embedder = embedder
        self.dimensions = embedder.dimensions if embedder else 1
        self.word = lru_cache(maxsize=20_000)(self._word)
        self.embed = lru_cache(maxsize=2048)(self._embed)
        self._ordinary = self._encode(background.ordinary_lines(), user_cache())
        self.unrelated = self.gauges(background.unrelated_bans(), user_cache())

    def _word(self, word: str) -> tuple[float, Vectors]:
        """How much the word tells, from 0 to 1, and its unit vector."""
        if self.embedder is None:
            rarity, vector = min(1.0, 0.2 + len(word) / 12), np.zeros(1, np.float32)
        else:
            rank = self.embedder.rank(word)
            rarity = 1.0 if rank is None else min(1.0, math.log(2 + rank) / math.log(_RAREST_RANK)) ** 2
            vector = self.embedder.sketch([word])[0]
        if word in FUNCTION_WORDS:
            return 0.0, vector
        if word.isdigit() or len(word) < 3:
            rarity *= 0.4
        return rarity / (1 + 0.25 * background.stem_counts()[stem(word)]), vector

    def words(self, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        """The weight and the unit vector of each word."""
        known = [self.word(word) for word in words]
        vectors = np.array([vector for _, vector in known], np.float32).reshape(len(known), self.dimensions)
        return np.array([weight for weight, _ in known], np.float32), vectors

    def _embed(self, line: str) -> Vectors:
        if self.embedder is None:
            return np.zeros(1, np.float32)
        vector: Vectors = self.embedder.embed([" ".join(split_words(line)[:48])])[0]
        return vector

    def gauges(self, phrases: Sequence[str], cache_dir: Path | None) -> tuple[Gauge, Gauge]:
        """One gauge for sketches, and one for the model's full vectors."""
        sketches, vectors = self._encode(phrases, cache_dir)
        return Gauge.of(sketches, self._ordinary[0]), Gauge.of(vectors, self._ordinary[1])

    def _encode(self, lines: Sequence[str], cache_dir: Path | None) -> Vectors:
        shape = (2, len(lines), self.dimensions)
        if self.embedder is None:
            return np.zeros(shape, np.float32)
        path = cache_dir and cache_dir / f"phrases-{digest(_FORMAT, self.embedder.key, *lines)}.npy"
        stored = path and load_array(path, shape)
        if stored is not None and np.allclose(np.linalg.norm(stored[1], axis=1), 1, atol=1e-3):
            return np.array(stored)
        sums = [weights @ vectors for weights, vectors in (self.words(content_words(line)) for line in lines)]
        encoded = np.array([unit(np.array(sums)), [self.embed(line) for line in lines]], np.float32)
        if path:
            save_array(path, encoded)
        return encoded


@cache
def space_for(embedder: Embedder | None) -> Space:
    return Space(embedder)
