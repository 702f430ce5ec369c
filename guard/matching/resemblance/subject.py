"""One decision, made ready to be compared with any passage."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from guard.core.decision import Decision, Prohibition
from guard.matching.clauses import ClauseTest
from guard.matching.embedding import Vectors
from guard.matching.globs import NameGlobs, PathGlobs
from guard.matching.resemblance import cues
from guard.matching.resemblance.space import Space
from guard.matching.resemblance.words import content_words, stem

_SENTENCE_END = re.compile(r"(?<=\w\w[.!?])\s+|;\s+|\n+")
_MOST_SENTENCES = 4
_FULL_HINTS = 20
"""With this many signs and examples, the absence of all of them counts in full."""


@dataclass(frozen=True, slots=True)
class Ban:
    """One prohibition, or one `similar_to` clause of it."""

    prohibition: Prohibition | None
    meaning: tuple[str, ...]
    literals: tuple[str, ...] = ()
    filter: ClauseTest | None = None
    places: PathGlobs | None = None
    exempt_places: PathGlobs | None = None
    people: NameGlobs | None = None
    of_removal: bool = False
    of_speech: bool = False
    negative: bool = False
    """What it bans is itself put as a denial, as in "a pass that never expires"."""


def bans_of(decision: Decision) -> list[Ban]:
    """What the decision bans by resemblance. Hints give a decision that has only patterns something to resemble."""
    bans = [ban for prohibition in decision.prohibitions for ban in _bans(prohibition)]
    if not bans and (decision.hints.signs or decision.hints.examples):
        listed = [prohibition for prohibition in decision.prohibitions if not prohibition.inferred]
        bans.append(Ban(next(iter(listed or decision.prohibitions), None), (decision.title,)))
    return bans


def _bans(prohibition: Prohibition) -> Iterator[Ban]:
    for clause in prohibition.clauses:
        if clause.similar_to:
            yield Ban(prohibition, clause.similar_to, filter=ClauseTest(clause), **_grammar(clause.similar_to))
    if prohibition.meaning or prohibition.literals:
        meaning = prohibition.meaning or prohibition.literals
        yield Ban(
            prohibition,
            meaning,
            prohibition.literals,
            places=PathGlobs(prohibition.places) if prohibition.places else None,
            exempt_places=PathGlobs(prohibition.exempt_places) if prohibition.exempt_places else None,
            people=NameGlobs(prohibition.people) if prohibition.people else None,
            **_grammar(meaning[:1]),
        )


def _grammar(phrases: Iterable[str]) -> dict[str, bool]:
    patterns = {"of_removal": cues.BANS_REMOVAL, "of_speech": cues.BANS_SPEECH, "negative": cues.DENIAL}
    return {name: any(map(pattern.search, phrases)) for name, pattern in patterns.items()}


class Subject:
    """A decision's phrases lie in groups: one for each ban, then those of `GROUPS`."""

    GROUPS = ("title", "story", "examples", "instead", "fine")

    def __init__(self, decision: Decision, bans: list[Ban], space: Space, cache_dir: Path | None) -> None:
        self.decision = decision
        self.bans = bans
        self._space = space
        hints = decision.hints
        self.hinted = min(1.0, (len(hints.signs) + len(hints.examples)) / _FULL_HINTS)
        exceptions = [text for prohibition in decision.prohibitions for text in prohibition.exceptions]
        whole = " ".join([decision.title, *(ban.meaning[0] for ban in bans)])
        groups = [
            *(ban.meaning for ban in bans),
            [decision.title],
            [whole, *_sentences(decision.summary), *_sentences(decision.reason)],
            hints.examples,
            [*_sentences(decision.instead), *exceptions],
            hints.fine,
        ]
        self.phrases = [phrase for group in groups for phrase in group or [""]]
        self._bounds = np.cumsum([0, *(len(group) or 1 for group in groups[:-1])])
        self._present = np.array([bool(group) for group in groups], np.float32)
        self.banned_phrases = int(self._bounds[-2])
        """The phrases from here on say what is allowed."""
        self.sketch_gauge, self.gauge = space.gauges(self.phrases, cache_dir)
        self.signs = frozenset(hints.signs)
        self.names = self.signs.union(*(ban.literals for ban in bans))
        self.terms = list(dict.fromkeys(word for phrase in self.phrases for word in content_words(phrase)))
        self.stems = [stem(term) for term in self.terms]
        self.banned_stems = {stem(word) for ban in bans for phrase in ban.meaning for word in content_words(phrase)}
        self.banned_stems.update(map(stem, content_words(decision.title)))

    def best_per_group(self, per_phrase: Vectors) -> Vectors:
        """From a column for each phrase to a column for each group. An empty group gives zero."""
        return np.maximum.reduceat(per_phrase, self._bounds, axis=-1) * self._present

    @cached_property
    def term_table(self) -> tuple[Vectors, Vectors]:
        """Each term's vector, and its weight in each phrase."""
        weights, vectors = self._space.words(self.terms)
        rows = {term: row for row, term in enumerate(self.terms)}
        table = np.zeros((len(self.terms), len(self.phrases)), np.float32)
        for column, phrase in enumerate(self.phrases):
            own = [rows[word] for word in content_words(phrase)]
            table[own, column] = weights[own]
        return vectors, table


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()][:_MOST_SENTENCES]
