"""Splits code and prose alike into plain words."""

import re
from functools import lru_cache
from itertools import chain

_TOKEN = re.compile(r"[^\W_]{1,128}(?:['’][a-z]{1,2}\b)?")
_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+(?:['’][a-z]+)?|\d+")
_SUFFIX = re.compile(r"(?:(?<=\w{3})(?:ations?|ments?|ing|ed|ly)|(?<=\w\w[^sui])s|(?<=\w\w)ies)$")
_LONGEST_WORD = 32

FUNCTION_WORDS = frozenset(
    """a about above after again all also am an and another any anybody anyone anything anywhere are as at be because
    been before being between both but by can could did do does doing done each either else etc even ever every for
    from had has have having he her here hers him his how however i if in inside into is it its itself just let me
    might more most much must my no nor not of off on onto or other others our ours out over own per same shall she
    should so some somebody someone something still such than that the their theirs them then there these they this
    those through to too under until up us very via was way ways we were what whatever when where whether which while
    who whom whose why will with within without would you your yours""".split()
)


def split_words(text: str) -> list[str]:
    """`getUserID(max_age)` gives get, user, id, max and age."""
    return list(chain.from_iterable(map(_parts, _TOKEN.findall(text))))


@lru_cache(maxsize=1 << 16)
def _parts(token: str) -> tuple[str, ...]:
    parts = _PART.findall(token) if token.replace("’", "").isascii() else [token]
    if len(parts) > 3 and len(token) < 3 * len(parts):  # a hash or a key, which says nothing
        return ()
    return tuple(part.lower().replace("’", "'").removesuffix("'s")[:_LONGEST_WORD] for part in parts)


def content_words(text: str) -> list[str]:
    """The words that carry a text's subject, each once."""
    return [word for word in dict.fromkeys(split_words(text)) if word not in FUNCTION_WORDS and "'" not in word]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What `cache`, `caches`, `cached` and `caching` share."""
    root = _SUFFIX.sub("", word).replace("iz", "is")
    if len(root) > 3 and (root[-1] in "eyi" or root[-1] == root[-2]):
        root = root[:-1]
    return root
