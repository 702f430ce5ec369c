"""World knowledge: what decisions call a concept, and the terms by which a call shows it.

Each line of a .txt file here is `names of a concept: terms that show it`, both separated by commas.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate, chain, compress, count
from operator import add
from typing import NamedTuple

from guard.matching.resemblance.words import content_words, stem

_MOST_WORDS = 5
_JOINTS = re.compile(r"'s\b|[^a-z0-9',\n]+")


class Concept:
    def __init__(self, names: str) -> None:
        self.names = [name.strip() for name in names.split(",")]

    @cached_property
    def _stems(self) -> list[set[str]]:
        return [stems for name in self.names if (stems := set(map(stem, content_words(name))))]

    def share_of(self, stems: set[str]) -> float:
        """How much of a phrase is made up of the concept's names. Zero if it has none of them whole."""
        named = set[str]().union(*filter(stems.issuperset, self._stems))
        return len(named) / len(stems) if named else 0


class Term(NamedTuple):
    """Some words of a text that show a concept."""

    concept: Concept
    words: tuple[str, ...]


class Glossary:
    """A term is kept with its words run together, so that it is found however they are joined or cased."""

    def __init__(self, text: str) -> None:
        self._by_term: dict[str, tuple[Concept, ...]] = {}
        self._by_name: dict[str, Concept] = {}
        for line in text.lower().splitlines():
            names, colon, terms = line.partition(": ")
            if not colon or line.startswith("#"):
                continue
            concept = Concept(names)
            self._by_name.update(dict.fromkeys(concept.names, concept))
            for key in _JOINTS.sub("", terms).split(","):
                if len(key) > 2 and not key.isdigit():
                    self._by_term[key] = self._by_term[key + "s"] = (*self._by_term.get(key, ()), concept)

    def named(self, name: str) -> Concept | None:
        return self._by_name.get(name)

    def find(self, lines: Sequence[Sequence[str]]) -> Iterator[tuple[int, Term]]:
        """Each term in some lines of words, with the number of its line."""
        words = list(chain.from_iterable([*line, " "] for line in lines))
        ends = list(accumulate(len(line) + 1 for line in lines))
        runs = words
        for size in range(1, _MOST_WORDS + 1):
            runs = list(map(add, runs, words[size - 1 :])) if size > 1 else words
            for at in compress(count(), map(self._by_term.__contains__, runs)):
                for concept in self._by_term[runs[at]]:
                    yield bisect_right(ends, at), Term(concept, tuple(words[at : at + size]))


@cache
def glossary() -> Glossary:
    paths = sorted((path for path in files(__name__).iterdir() if path.name.endswith(".txt")), key=str)
    return Glossary("\n".join(path.read_text("utf-8") for path in paths))
