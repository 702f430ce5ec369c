"""Whether one text says what another did: the gist must agree, and the particulars must not differ."""

import re
from collections.abc import Collection

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Indel

from guard.matching.embedding import Embedder
from guard.matching.repeats.wording import Wording

SAME = 20.0
"""The log odds of texts that differ only in their trimmings."""
OTHER = -20.0

FEATURES = ("bias", "meaning", "rest_meaning", "terms", "conflicts", "swapped", "one_asks")
WITH_MODEL = (-7.77, 13.23, 5.07, -3.43, -2.7, -7.2, -0.68)
WITHOUT_MODEL = (-1.65, 0.0, 0.0, 5.77, -1.26, -5.72, -0.96)
"""Log odds for each of `FEATURES`, from `benchmarks/repeats.py --fit`."""

_ONE_FORM = 0.7
"""Texts that share this much of their wording, in order, were filled into one form."""
_MOST_REST_WORDS = 24
_FREE_FIELD = re.compile(
    r"[^:]*(?:reason|note|comment|description|memo|message|idempotency|request.?id)[^:]*:", re.IGNORECASE
)


def log_odds(new: Wording, old: Wording, terms: float, meaning: float, embedder: Embedder | None) -> float:
    """`terms` and `meaning` are the cosines of the texts' term weights and of their vectors."""
    if (plain := plain_answer(new, old)) is not None:
        return plain
    values = features(new, old, terms, meaning, embedder)
    return sum(weight * value for weight, value in zip(WITH_MODEL if embedder else WITHOUT_MODEL, values, strict=True))


def plain_answer(new: Wording, old: Wording) -> float | None:
    """`SAME` or `OTHER` for texts so alike that their few differences settle it."""
    if new.tokens == old.tokens:
        return SAME if new.tokens or new.text == old.text else OTHER
    if Indel.normalized_similarity(new.tokens, old.tokens) < _ONE_FORM:
        return None
    added, dropped = _rest(new, old), _rest(old, new)
    if _conflicts(new, old) or new.turns_round(old) or _reversed(new, old) or _negated(new, old):
        return OTHER
    if added and dropped:
        return None
    return SAME if 2 * len(added) <= len(old.words) else None


def features(new: Wording, old: Wording, terms: float, meaning: float, embedder: Embedder | None) -> list[float]:
    """What two texts share gives their topic. Only if the rest of them agrees too do they say the same."""
    added, dropped = _rest(new, old), _rest(old, new)
    rest_meaning = meaning
    if embedder and added and dropped:
        one, other = embedder.embed([" ".join(words[:_MOST_REST_WORDS]) for words in (added, dropped)])
        rest_meaning = float(one @ other)
    likeness = Indel.normalized_similarity(new.tokens, old.tokens)
    swapped = min(1.0, max(0.0, (likeness - 0.5) / 0.25)) if added and dropped else 0.0
    meanings = [meaning, rest_meaning] if embedder else [0.0, 0.0]
    return [1.0, *meanings, terms, min(2, _conflicts(new, old)), swapped, float(new.asks != old.asks)]


def same_fields(new: str, old: str) -> bool:
    """Whether two calls of a business tool, as lines of `name: value`, differ only in their free text."""
    kept = [{line for line in text.splitlines() if not _FREE_FIELD.match(line)} for text in (new, old)]
    return kept[0] == kept[1] and len(kept[0]) > 1


def _conflicts(new: Wording, old: Wording) -> int:
    """In how many sorts of particular each text has one that the other lacks."""
    new_tokens, old_tokens = {*new.tokens, *new.words.values()}, {*old.tokens, *old.words.values()}
    (new_numbers, *new_named), (old_numbers, *old_named) = new.particulars, old.particulars
    return bool(new_numbers - old_numbers and old_numbers - new_numbers) + sum(
        bool(mine - theirs - old_tokens and theirs - mine - new_tokens)
        for mine, theirs in zip(new_named, old_named, strict=True)
    )


def _negated(new: Wording, old: Wording) -> bool:
    """A "not" in a sentence that was merely added turns nothing round."""
    shorter, longer = sorted((" ".join(new.tokens), " ".join(old.tokens)), key=len)
    return new.negations != old.negations and (shorter not in longer or len(longer) - len(shorter) < 12)


def _reversed(new: Wording, old: Wording) -> bool:
    """From A to B, against from B to A."""
    if len(new.tokens) != len(old.tokens):
        return False
    moved = {pair for pair in zip(new.tokens, old.tokens, strict=True) if pair[0] != pair[1]}
    return len(moved) == 2 and moved == {pair[::-1] for pair in moved}


def _rest(one: Wording, other: Wording) -> list[str]:
    """The words that only the first text has."""
    theirs = [word for key, word in other.words.items() if key not in one.words]
    mine = [word for key, word in one.words.items() if key not in other.words]
    return [word for word in mine if not _misspelt(word, theirs)] if len(mine) <= 3 else mine


def _misspelt(word: str, others: Collection[str]) -> bool:
    return word.isalpha() and any(
        word[0] == other[0] and OSA.distance(word, other) == 1 and fuzz.ratio(word, other) > 82 for other in others
    )
