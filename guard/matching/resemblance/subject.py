"""One decision, made ready to be compared with any text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from guard.core.decision import Decision
from guard.core.outcome import Outcome
from guard.matching.embedding import Vectors
from guard.matching.globs import PathGlobs
from guard.matching.resemblance import cues
from guard.matching.resemblance.bans import Ban
from guard.matching.resemblance.space import Space
from guard.matching.resemblance.spelling import Spellings
from guard.matching.resemblance.words import content_words, stem

_SENTENCE_END = re.compile(r"(?<=\w\w[.!?])\s+|;\s+|\n+")
_FOLDER = re.compile(r"(?<![\w/.:-])(?:[\w.-]+/)+(?![\w-])")
_MOST_SENTENCES = 4
_USUAL_SIGNS = 20
_USUAL_EXAMPLES = 6
_SLIGHT_PHRASE = 0.6
"""Added to each phrase's weight, so that matching all of a phrase that says little is not a full match."""


class Part(IntEnum):
    """The groups of a decision's phrases. One group for each ban comes before them, hence the negative indexes."""

    TITLE = -5
    STORY = -4
    EXAMPLES = -3
    INSTEAD = -2
    FINE = -1


class Side(IntEnum):
    """The sets of words that belong to one part of a decision, and not to the parts that it must be told from."""

    BANNED = 0
    STORY = 1
    HINTED = 2
    INSTEAD = 3
    FINE = 4


@dataclass(frozen=True, slots=True)
class Terms:
    """A row for each of a decision's words."""

    vectors: Vectors
    shares: Vectors
    """A column for each phrase: how much of it the word is."""
    sides: Vectors
    """A column for each `Side`: the word's weight there."""
    spellings: Spellings


class Subject:
    def __init__(self, decision: Decision, bans: list[Ban], space: Space, cache_dir: Path | None) -> None:
        self.decision = decision
        self.bans = bans
        hints = decision.hints
        self.signs = frozenset(hints.signs)
        self.names = self.signs.union(*(ban.literals for ban in bans))
        self.settings = set().union(*(ban.settings for ban in bans))
        self.hinted = (min(1, len(hints.signs) / _USUAL_SIGNS) + min(1, len(hints.examples) / _USUAL_EXAMPLES)) / 2
        self.terse = not decision.summary
        self._space = space

        groups = _groups(decision, bans)
        self._phrases = [phrase for group in groups for phrase in group or [""]]
        self._bounds = np.cumsum([0, *(len(group) or 1 for group in groups[:-1])])
        self._present = np.array([bool(group) for group in groups], np.float32)
        self.sketch_gauge, self.gauge = space.gauges(self._phrases, cache_dir)
        self.banned_phrases = int(self._bounds[Part.INSTEAD])
        """The phrases from here on say what is allowed."""
        self.technicality = space.technicality(self.gauge.mean(self._bounds[Part.EXAMPLES]))
        self.allowed_places = PathGlobs(_FOLDER.findall(" ".join(groups[Part.INSTEAD])))

        self._words = list(dict.fromkeys(w for text in [*self._phrases, *hints.signs] for w in content_words(text)))
        self.stems = [stem(word) for word in self._words]
        self.sides = _sides(groups, hints.signs)
        self.banned_stems = [_stems([phrase]) for group in groups[: Part.STORY] for phrase in group]
        """For each phrase of the bans, and for the title."""
        self.advised_stems = [_stems([text]) for text in groups[Part.INSTEAD] if not cues.DENIAL.search(text)]
        """For each sentence that says what to do or what is allowed. "Say that we give no refunds" allows none."""
        self.fine = groups[Part.FINE]
        self._terms: Terms | None = None

    def best_per_group(self, per_phrase: Vectors) -> Vectors:
        """From a column for each phrase to a column for each group. An empty group gives zero."""
        return np.maximum.reduceat(per_phrase, self._bounds, axis=-1) * self._present

    def terms(self, distinctness: Callable[["Subject", str], float]) -> Terms:
        """Built on first use, since most decisions are never close to a call."""
        if self._terms is None:
            weights, vectors = self._space.words(self._words)
            rows = {word: row for row, word in enumerate(self._words)}
            table = np.zeros((len(rows), len(self._phrases)), np.float32)
            for column, phrase in enumerate(self._phrases):
                own = [rows[word] for word in content_words(phrase)]
                table[own, column] = weights[own]
            sides = np.zeros((len(rows), len(Side)), np.float32)
            for root, row in {root: row for row, root in reversed(list(enumerate(self.stems)))}.items():
                weight = weights[row] * distinctness(self, root)
                sides[row] = [weight * (root in side) for side in self.sides]
            shares = table / (table.sum(axis=0) + _SLIGHT_PHRASE)
            self._terms = Terms(vectors, shares, sides, Spellings(self.stems))
        return self._terms


def _groups(decision: Decision, bans: list[Ban]) -> list[Sequence[str]]:
    told = [*_sentences(decision.summary), *_sentences(decision.reason)]
    permitted = [sentence for sentence in told if cues.PERMISSION.search(sentence)]
    exceptions = [text for prohibition in decision.prohibitions for text in prohibition.exceptions]
    leading = [ban.meaning[0] for ban in bans]
    # A rule's title may be a mere id, and its `similar_to` is its author's own account of the thing.
    titles = leading if all(ban.clause for ban in bans) else [decision.title]
    story = [" ".join([*titles, *leading]), *(sentence for sentence in told if sentence not in permitted)]
    return [
        *(ban.meaning for ban in bans),
        _without_places(titles, bans),
        _without_places(story, bans),
        decision.hints.examples,
        [*_sentences(decision.instead), *exceptions, *permitted],
        () if decision.outcome is Outcome.BLOCK else decision.hints.fine,  # a hint never softens a block
    ]


def _without_places(phrases: list[str], bans: list[Ban]) -> list[str]:
    """Everything in a folder is about the folder's subject, so its name shows nothing."""
    places = {stem(word) for ban in bans for word in ban.place_words} - _stems(ban.meaning[0] for ban in bans)
    return [re.sub(r"\w+", lambda word: "" if stem(word[0].lower()) in places else word[0], each) for each in phrases]


def _sides(groups: list[Sequence[str]], signs: Iterable[str]) -> list[set[str]]:
    *bans, story, examples, instead, fine = map(_stems, groups)
    banned = set().union(*bans)
    hinted = examples | _stems(signs)
    taken = banned | instead
    return [banned, story - taken, hinted - taken - fine, instead - banned, fine - taken - hinted]


def _stems(phrases: Iterable[str]) -> set[str]:
    return {stem(word) for phrase in phrases for word in content_words(phrase)}


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()][:_MOST_SENTENCES]
