"""Reads the "A, B or C" lists of a masked sentence."""

import re

from guard.sources.prose import words

_SEPARATOR = re.compile(r"(,\s*(?:(?:or|and|nor)\s+)?|\s+(?:or|nor|and/or)\s+)", re.I)
_PARTICLES = frozenset({"back", "up", "out", "off", "away", "on", "in", "to"})
_BOUNDARIES = words.PREPOSITIONS | words.CONNECTIVES


def items(masked: str) -> list[str]:
    """The members of a list, whether joined by commas, "or" or "and"."""
    return [item for part in _SEPARATOR.split(masked)[::2] for item in re.split(r"\s+and\s+", part.strip()) if item]


def branches(masked: str) -> list[str]:
    """The actions of "installing A or calling B". Verbs that share an object, "adding or using A", stay together."""
    pieces = _SEPARATOR.split(masked)
    found = [pieces[0]]
    for separator, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if words.is_verb(piece.partition(" ")[0]) and not _only_verbs(found[-1]):
            found.append(piece)
        else:
            found[-1] += separator + piece
    return found


def alternatives(masked: str) -> list[str]:
    """Each member of the text's first list, with the words that the members share."""
    return [phrase for branch in branches(masked) for phrase in _expand(branch)]


def _only_verbs(text: str) -> bool:
    return all(words.is_verb(word) or word in _PARTICLES for item in items(text) for word in item.split())


def _expand(branch: str) -> list[str]:
    members = [member.split() for member in _SEPARATOR.split(branch)[::2] if member.strip()]
    if len(members) < 2:
        return [branch]
    # The list ends at the member that "or" introduces; whatever follows a later separator belongs to the tail.
    separators = list(_SEPARATOR.finditer(branch))
    last = next((index for index, match in enumerate(separators) if match[0].strip(", ")), len(separators) - 1)
    first, *middle = members[: last + 1]
    final = branch[separators[last].end() :].split()
    if not final:
        return [branch]
    if words.is_verb(final[0]) and _only_verbs(" ".join(first)):
        head, cut = 0, 1
    else:
        head, cut = _head_length(first, final), _member_length(final)
    shared = [] if {"other", "else"} & set(final[:3]) else final[cut:]
    phrases = [first + shared, *(first[:head] + member + shared for member in middle), first[:head] + final]
    return [" ".join(phrase) for phrase in phrases]


def _head_length(first: list[str], final: list[str]) -> int:
    """How many of the first member's words lead into the whole list."""
    if final[0] in words.PREPOSITIONS and final[0] in first:
        return first.index(final[0])
    verb = int(words.is_verb(first[0]) and len(first) > 1)
    if final[0] in ("any", "anything") and not verb:
        return 0
    return max((index + 1 for index, word in enumerate(first[:-1]) if word in _BOUNDARIES), default=verb)


def _member_length(final: list[str]) -> int:
    return next((index for index, word in enumerate(final) if index and word in _BOUNDARIES), len(final))
