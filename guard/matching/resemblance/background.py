"""Text that is about nothing in particular, against which a resemblance is measured."""

from collections import Counter
from functools import cache
from importlib.resources import files

from guard.matching.resemblance.words import split_words, stem


@cache
def ordinary_lines() -> tuple[str, ...]:
    """Everyday code, commands and messages."""
    return _lines("ordinary.txt")


@cache
def unrelated_bans() -> tuple[str, ...]:
    """Prohibitions on assorted subjects."""
    return _lines("bans.txt")


@cache
def stem_counts() -> Counter[str]:
    """How many background lines hold each stem."""
    lines = ordinary_lines() + unrelated_bans()
    return Counter(root for line in lines for root in {stem(word) for word in split_words(line)})


def _lines(name: str) -> tuple[str, ...]:
    return tuple(files("guard.matching.resemblance").joinpath(name).read_text("utf-8").splitlines())
