"""Turns what a sentence bans into short phrases for an embedding model."""

import re

from guard.sources.prose import lists
from guard.sources.prose.carve import Parts, is_vague
from guard.sources.prose.places import without_places
from guard.sources.prose.spans import PATH, Spans

_MOST_PHRASES = 8
_CATCH_ALL = re.compile(
    r"^(?:any\s+(?:other\s+)?(?:way|means)\s+(?:of|to|for)|anything\s+(?:else\s+)?(?:that|which))\s+"
    r"|\s+(?:in\s+)?(?:any|some)\s+other\s+way(?=,|$)"
    r"|\b(?:any|some)\s+(?:(?:other|kind\s+of|sort\s+of|form\s+of)\s+)?(?!(?:other\s+)?way\b)",
    re.I,
)


_EMPTY = re.compile(
    r"\b(?:(?:re-?)?(?:add|creat|edit|modify|chang|touch|delet|remov|read|writ|putt?|mak|bring|restor)(?:e|ing)?"
    rf"|back|new|files?|folders?)\b|{PATH}",
    re.I,
)


def meaning(parts: Parts, spans: Spans, *, paths_are_patterns: bool) -> tuple[str, ...]:
    """The core of each ban first, then its alternatives, then the examples.

    A path that a pattern already bans is left out, since its words resemble all of its neighbours.
    """
    cores = [core for ban in parts.bans if _says_something(core := without_places(ban))]
    alternatives = [phrase for core in cores for phrase in lists.alternatives(core)]
    examples = [item for example in parts.examples for item in lists.items(example)]
    phrases: dict[str, str] = {}
    for masked in filter(_says_something, [*cores, *alternatives, *examples]):
        if paths_are_patterns and re.search(PATH, masked) and alternatives != cores:
            continue
        phrase = spans.restore(_CATCH_ALL.sub("", masked)).strip(" ,")
        phrases.setdefault(phrase.lower(), phrase)
    return tuple(phrases.values())[:_MOST_PHRASES]


def _says_something(masked: str) -> bool:
    """A verb with nothing to act on, as in "editing any file", would resemble every call."""
    return not is_vague(_EMPTY.sub("", masked))
