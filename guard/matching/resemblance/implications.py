"""Signs that nobody wrote down: the glossary's terms for the concepts that a decision bans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guard.matching.embedding.embedder import unit
from guard.matching.resemblance.glossary import Concept, Term, glossary
from guard.matching.resemblance.passage import Block
from guard.matching.resemblance.space import Space
from guard.matching.resemblance.subject import Side, Subject
from guard.matching.resemblance.words import content_words, stem

_CENTRAL = 0.5
"""A name that is less of its phrase than this may be only a detail, as in "sending metrics to an outside tracker"."""
_SAME_SENSE = 4.0
"""How like a decision, in standard deviations, a concept is when the decision surely means it."""
_UNKNOWN_SENSE = 0.6
_LONGEST_TEXT = 64_000
"""In a longer one, a term would seldom outlast the doubt, and is not worth the search."""


class Implied(NamedTuple):
    line: int
    term: str
    """Its words run together. A form has none."""
    strength: float


class Implications:
    """Nothing is worked out for a concept until a call shows it."""

    def __init__(self, subjects: Sequence[Subject], space: Space) -> None:
        self._subjects, self._space = subjects, space
        self._glossary = glossary()
        self._banning: dict[Concept, list[tuple[int, float]]] = {}

    def of(self, block: Block) -> dict[int, list[Implied]]:
        """By the number of the decision."""
        found = defaultdict(list)
        for line, (concept, words) in self._terms(block):
            if concept not in self._banning:
                self._banning[concept] = list(self._banners(concept))
            for number, fit in self._banning[concept]:
                if not _is_spoken_for(self._subjects[number], words):
                    rarity = self._space.name_strength(" ".join(words)) if words else 1
                    found[number].append(Implied(line, "".join(words), fit * (1 + rarity) / 2))
        return found

    def _terms(self, block: Block) -> Iterator[tuple[int, Term]]:
        if len(block.passage.text) > _LONGEST_TEXT:
            return
        yield from self._glossary.find([segment.words for segment in block.segments])
        for line, segment in enumerate(block.segments):
            for name in segment.forms:
                if concept := self._glossary.named(name):
                    yield line, Term(concept, ())

    def _banners(self, concept: Concept) -> Iterator[tuple[int, float]]:
        """Each decision that names the concept, with how surely that is the thing that it bans."""
        for number, subject in enumerate(self._subjects):
            if not concept.share_of(subject.sides[Side.BANNED]) or any(map(concept.share_of, subject.advised_stems)):
                continue
            if share := max(map(concept.share_of, subject.banned_stems)):
                yield number, min(1, share / _CENTRAL) * max(share, self._sense(concept, subject))

    def _sense(self, concept: Concept, subject: Subject) -> float:
        weights, vectors = self._space.words(content_words(" ".join(concept.names)))
        sketch = unit((weights @ vectors)[None])[0]
        reading = float(subject.sketch_gauge.mean(subject.banned_phrases).read_one(sketch)[0])
        return min(1, max(0, reading / _SAME_SENSE)) if sketch.any() else _UNKNOWN_SENSE


def _is_spoken_for(subject: Subject, words: Sequence[str]) -> bool:
    """The decision has these very words: in a ban, where they count already, or in what it allows."""
    stems = set(map(stem, content_words(" ".join(words))))
    return bool(stems) and any(map(stems.issubset, (subject.sides[Side.BANNED], *subject.advised_stems)))
