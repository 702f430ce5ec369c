"""Turns what a sentence bans into short phrases for an embedding model."""

import re

from guard.sources.prose import lists, words
from guard.sources.prose.carve import Parts, is_vague
from guard.sources.prose.places import without_places
from guard.sources.prose.spans import PATH, Spans

_MOST_PHRASES = 8
_CATCH_ALL = re.compile(
    r"^(?:any\s+(?:other\s+)?(?:way|means)\s+(?:of|to|for)|anything\s+(?:else\s+)?(?:that|which))\s+"
    r"|\b(?:any|some)\s+(?:(?:other|kind\s+of|sort\s+of|form\s+of)\s+)?(?!way\b)",
    re.I,
)


def meaning(parts: Parts, spans: Spans) -> tuple[str, ...]:
    """The core of each ban first, then its alternatives, then the examples."""
    cores = [core for ban in parts.bans if _says_something(core := without_places(ban))]
    alternatives = [phrase for core in cores for phrase in lists.alternatives(core)]
    examples = [item for example in parts.examples for item in lists.items(example)]
    phrases: dict[str, str] = {}
    for masked in filter(_says_something, [*cores, *alternatives, *examples]):
        phrase = spans.restore(_CATCH_ALL.sub("", _split_slashes(masked))).strip(" ,")
        phrases.setdefault(phrase.lower(), phrase)
    return tuple(phrases.values())[:_MOST_PHRASES]


def _split_slashes(masked: str) -> str:
    return re.sub(r"(?<=[a-z]{3})/(?=[a-z]{3})", " or ", masked)


def _says_something(masked: str) -> bool:
    """A verb with nothing to act on, as in "editing any file", would resemble every call."""
    rest = re.sub(
        rf"\b(?:{words.either(words.VERBS)}(?:ting|ing)?|(?:creat|chang|delet|remov|writ|us)ing|back|new|files?)\b|{PATH}",
        "",
        masked,
        flags=re.I,
    )
    return not is_vague(rest)
