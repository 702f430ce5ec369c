"""Compares one block of text with one decision, and describes its likeliest lines by named features."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from guard.matching.embedding.embedder import unit
from guard.matching.resemblance import structure
from guard.matching.resemblance.bans import Ban
from guard.matching.resemblance.passage import AROUND, Block
from guard.matching.resemblance.subject import Part, Side, Subject, Terms

Features = dict[str, float]

_UNRELATED_WORDS = 0.3
"""The cosine up to which two words have nothing to do with each other."""
_SAME_SPELLING = 86
_SAME_WORD = 0.85
_NAMED_LINES = 4


@dataclass(slots=True)
class Candidate:
    """A line that may break a ban. docs/scorer.md describes the features."""

    subject: Subject
    ban: Ban
    block: Block
    line: int
    features: Features


class Comparison:
    def __init__(self, subject: Subject, terms: Terms, block: Block, strengths: dict[str, float]) -> None:
        """`strengths` has each of the decision's names that the block holds."""
        self._subject, self._terms, self._block, self._strengths = subject, terms, block, strengths
        related = (block.vectors @ terms.vectors.T - _UNRELATED_WORDS) / (1 - _UNRELATED_WORDS)
        spelt = process.cdist(block.stems, subject.stems, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING) / 100
        self._found = block.best_per_segment(np.maximum(related, spelt))
        """For each segment and each of the decision's words, from 0 to 1: whether it, or a word like it, is there."""
        self._mass = np.log1p(self._found**2 @ terms.sides)
        self._topical = (self._mass[:, Side.BANNED] + self._mass[:, Side.HINTED] / 2 + 0.01).tolist()
        self._names = [{hit.name for hit in each.hits if hit.name in strengths} for each in block.segments]
        self._lines: dict[int, tuple[Features, list[float], list[float]]] = {}

    def candidates(self, bans: Sequence[Ban]) -> Iterator[Candidate]:
        """For each of the bans, its best line, its best line elsewhere, and the lines that hold a name."""
        subject, own = self._subject, self._block.own
        sketch = subject.best_per_group(subject.sketch_gauge.read(self._block.sketches))
        cover = subject.best_per_group(self._found @ self._terms.shares)
        alike = sketch + 6 * cover
        named = np.array([max(map(self._strengths.__getitem__, names), default=0) for names in self._names])
        shared = 0.3 * sketch[:, Part.TITLE] + 0.5 * alike[:, Part.EXAMPLES] + 3 * np.array(self._topical) + 4 * named
        for ban in bans:
            group = subject.bans.index(ban)
            ranked = sorted(own, key=(alike[:, group] + shared).tolist().__getitem__, reverse=True)
            elsewhere = [line for line in ranked if abs(line - ranked[0]) > 2][:1]
            with_names = [line for line in ranked if self._names[line]][:_NAMED_LINES]
            for line in dict.fromkeys([ranked[0], *with_names, *elsewhere]):
                yield Candidate(subject, ban, self._block, line, self._features(ban, group, line))

    def _features(self, ban: Ban, group: int, line: int) -> Features:
        if line not in self._lines:
            self._lines[line] = self._line_features(line)
        features, near, around = self._lines[line]
        literals = self._names[line] & ban.literals
        nearby = {name for at in self._block.within(line, AROUND) for name in self._names[at]} & ban.literals
        return {
            **features,
            "literal": max(map(self._strengths.__getitem__, literals), default=0),
            "more_literals": math.log1p(sum(map(self._strengths.__getitem__, nearby - literals))),
            "literal_missing": bool(ban.literals) and not nearby,
            "ban_words_near": near[group],
            "ban_words": around[group],
            **structure.of_ban(self._subject, ban, self._block, line, self._names[line]),
        }

    def _line_features(self, line: int) -> tuple[Features, list[float], list[float]]:
        """What is the same for every ban; then the share of each group's words that is next to the line, and around."""
        subject, block = self._subject, self._block
        window = block.within(line, AROUND)
        near, around = self._found[block.within(line, 1)].max(axis=0), self._found[window].max(axis=0)
        near_cover, cover = subject.best_per_group(np.array([near, around]) @ self._terms.shares).tolist()
        present = around > _SAME_WORD
        removed = block.passage.removed_stems
        gone = np.array([root in removed for root in subject.stems], bool) & ~present
        near_mass, mass, exact, lost = np.log1p(np.array([near**2, around**2, present, gone]) @ self._terms.sides)
        sketch = unit(block.sketches[window].sum(axis=0, keepdims=True))[0]
        gist = subject.best_per_group(subject.sketch_gauge.read(sketch)).tolist()
        signs = self._names[line] & subject.signs
        more_signs = {name for at in window for name in self._names[at]} & subject.signs - signs
        features = {
            "hinted": subject.hinted,
            "sign": max(map(self._strengths.__getitem__, signs), default=0),
            "any_sign": bool(signs),
            "more_signs": math.log1p(sum(map(self._strengths.__getitem__, more_signs))),
            "title_words": near_cover[Part.TITLE],
            "example_words_near": near_cover[Part.EXAMPLES],
            "example_words": cover[Part.EXAMPLES],
            "instead_words": cover[Part.INSTEAD],
            "fine_words": cover[Part.FINE],
            "banned_terms_near": near_mass[Side.BANNED],
            "banned_terms": mass[Side.BANNED],
            "story_terms": mass[Side.STORY],
            "hinted_terms_in_line": self._mass[line, Side.HINTED],
            "hinted_terms": exact[Side.HINTED],
            "instead_terms": near_mass[Side.INSTEAD],
            "fine_terms": near_mass[Side.FINE],
            "instead_removed": lost[Side.INSTEAD],
            "banned_removed": lost[Side.BANNED],
            "sketch": max(gist[: Part.INSTEAD]),
            "sketch_story": gist[Part.STORY],
            "sketch_nearer_fine": max(0, gist[Part.FINE] - max(gist[: Part.INSTEAD])),
            **structure.of_line(subject, block, line, self._topical, self._strengths),
        }
        return {name: float(value) for name, value in features.items()}, near_cover, cover
