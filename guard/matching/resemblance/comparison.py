"""Compares one block of text with one decision, and describes its likeliest lines by named features."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from guard.core.action import ActionKind
from guard.matching.embedding.embedder import dots, unit
from guard.matching.resemblance import structure
from guard.matching.resemblance.bans import Ban
from guard.matching.resemblance.doubt import Doubt
from guard.matching.resemblance.implications import Implied
from guard.matching.resemblance.passage import AROUND, Block
from guard.matching.resemblance.subject import Part, Side, Subject, Terms

Features = dict[str, float]

_UNRELATED_WORDS = 0.15
"""The cosine up to which two words have nothing to do with each other."""
_SAME_WORD = 0.85
_NAMED_LINES = 4


@dataclass(slots=True)
class Candidate:
    """A line that may break a ban. docs/scorer.md describes the features."""

    subject: Subject
    ban: Ban
    block: Block
    line: int
    doubt: Doubt
    features: Features


class Comparison:
    def __init__(
        self, subject: Subject, terms: Terms, block: Block, strengths: dict[str, float], implied: Sequence[Implied]
    ) -> None:
        """`strengths` has each of the decision's names that the block holds."""
        self._subject, self._terms, self._block, self._strengths = subject, terms, block, strengths
        related = (dots(block.vectors, terms.vectors) - _UNRELATED_WORDS) / (1 - _UNRELATED_WORDS)
        self._found = block.best_per_segment(np.maximum(related, terms.spellings.alike(block.stems)))
        """For each segment and each of the decision's words, from 0 to 1: whether it, or a word like it, is there."""
        self._mass = np.log1p(self._found**2 @ terms.sides)
        self._topical = (self._mass[:, Side.BANNED] + self._mass[:, Side.HINTED] / 2 + 0.01).tolist()
        self._removed = np.fromiter(map(block.passage.removed_stems.__contains__, subject.stems), bool)
        self._implied = implied
        self._implied_strengths = np.zeros(len(block.segments))
        for each in implied:
            self._implied_strengths[each.line] = max(each.strength, self._implied_strengths[each.line])
        self._names = [{hit.name for hit in each.hits if hit.name in strengths} for each in block.segments]

    def candidates(self, bans: Sequence[Ban], doubt: Doubt) -> Iterator[Candidate]:
        """The best line, the best one elsewhere, and the lines that hold a name, each with each of the bans."""
        subject, own = self._subject, self._block.own
        sketch = subject.best_per_group(subject.sketch_gauge.read(self._block.sketches))
        cover = subject.best_per_group(dots(self._found, self._terms.shares.T))
        alike = sketch + 6 * cover
        named = np.array([max(map(self._strengths.__getitem__, names)) if names else 0 for names in self._names])
        named = np.maximum(named, self._implied_strengths)
        shared = 0.3 * sketch[:, Part.TITLE] + 0.5 * alike[:, Part.EXAMPLES] + 3 * np.array(self._topical) + 4 * named
        groups = [subject.bans.index(ban) for ban in bans]
        promise = (alike[:, groups].max(axis=1) + shared).tolist()
        ranked = sorted(own, key=promise.__getitem__, reverse=True)
        elsewhere = [line for line in ranked if abs(line - ranked[0]) > 2][:1]
        with_names = [line for line in ranked if self._names[line] or self._implied_strengths[line]][:_NAMED_LINES]
        for line in dict.fromkeys([ranked[0], *with_names, *elsewhere]):
            features, around = self._line_features(line)
            best_around = max(promise[at] for at in self._block.within(line, AROUND))
            features["lesser_line"] = min(1, (best_around - promise[line]) / max(1, best_around))
            for ban, group in zip(bans, groups, strict=True):
                if ban.only_paths and (line == 0 or ban.literals.isdisjoint(self._names[line])):
                    continue
                both = features | self._ban_features(ban, line) | {"ban_words": around[group]}
                yield Candidate(subject, ban, self._block, line, doubt, both | {"doubt": doubt.on(both)})

    def _ban_features(self, ban: Ban, line: int) -> Features:
        literals = self._names[line] & ban.literals
        terms = {each.term for each in self._implied if each.line == line and each.term}
        return {
            "literal": max(map(self._strengths.__getitem__, literals), default=0),
            **structure.of_ban(self._subject, ban, self._block, line, self._names[line], terms),
        }

    def _line_features(self, line: int) -> tuple[Features, list[float]]:
        """What is the same for every ban; then the share of each group's words that is around the line."""
        subject, block = self._subject, self._block
        window = block.within(line, AROUND)
        near, around = self._found[block.within(line, 1)].max(axis=0), self._found[window].max(axis=0)
        near_cover, cover = subject.best_per_group(np.array([near, around]) @ self._terms.shares).tolist()
        present = around > _SAME_WORD
        gone = self._removed & ~present
        amounts = np.array([near**2, around**2, present, gone]) @ self._terms.sides
        near_mass, mass, exact, lost = np.log1p(amounts).tolist()
        sketch = unit(block.sketches[window].sum(axis=0, keepdims=True))[0]
        gist = subject.best_per_group(subject.sketch_gauge.read_one(sketch)).tolist()
        signs = self._names[line] & subject.signs
        implied = {each.term: each.strength for each in self._implied if each.line in window}
        named = 1 if self._names[line] else float(self._implied_strengths[line])
        features: Features = {
            "bias": 1,
            "hinted": subject.hinted,
            "terse": subject.terse,
            "sign": max(map(self._strengths.__getitem__, signs), default=0),
            "any_sign": bool(signs),
            "implied": float(self._implied_strengths[line]),
            "implied_around": math.log1p(sum(implied.values())),
            "named_package": named * (block.passage.action.kind is ActionKind.PACKAGE_ADD),
            "title_words": near_cover[Part.TITLE],
            "example_words_near": near_cover[Part.EXAMPLES],
            "example_words": cover[Part.EXAMPLES],
            "fine_words": cover[Part.FINE],
            "banned_terms": mass[Side.BANNED],
            "story_terms": mass[Side.STORY],
            "hinted_terms_in_line": float(self._mass[line, Side.HINTED]),
            "hinted_terms": exact[Side.HINTED],
            "instead_terms": near_mass[Side.INSTEAD],
            "fine_terms": near_mass[Side.FINE],
            "instead_removed": lost[Side.INSTEAD],
            "banned_removed": lost[Side.BANNED],
            "sketch_nearer_fine": max(0, gist[Part.FINE] - max(gist[: Part.INSTEAD])),
            **structure.of_line(subject, block, line, self._topical, self._strengths),
        }
        return features, cover
