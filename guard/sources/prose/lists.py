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
    acts = words.is_verb(masked.partition(" ")[0])
    for separator, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        waiting = _only_verbs(found[-1]) or words.is_verb(found[-1].rpartition(" ")[2])
        if words.is_verb(piece.partition(" ")[0]) and not waiting and (acts or separator.strip() == ", or"):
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
    if choice := re.search(r"(?<=\s)[a-z]{3,}(?:/[a-z]{3,})+(?=\s|$)", branch):
        return [branch[: choice.start()] + word + branch[choice.end() :] for word in choice[0].split("/")]
    separators = list(_SEPARATOR.finditer(branch))
    # The list ends at the member that "or" introduces; whatever follows a later separator belongs to the tail.
    last = next((index for index, match in enumerate(separators) if match[0].strip(", ")), len(separators) - 1)
    if last < 0:
        return [branch]
    first, *middle = (member.split() for member in _SEPARATOR.split(branch)[: 2 * last + 1 : 2])
    final = branch[separators[last].end() :].split()
    if not first or not final or (final[0] in _BOUNDARIES and not separators[last][0].strip(", ")):
        return [branch]
    if words.is_verb(final[0]) and _only_verbs(" ".join(first)):
        return [" ".join(verb + final[1:]) for verb in (first, *middle, final[:1])]
    cut = _member_length(final)
    apart = not middle and separators[last][0].startswith(",")
    catch_all = bool({"other", "else"} & set(final[:3]))
    head = first[: _head_length(first, final[:cut], apart=apart)]
    shared = [] if catch_all or apart else final[cut:]
    phrases = [first + shared, *(head + member + shared for member in middle), head + final]
    return [" ".join(phrase) for phrase in phrases]


def _head_length(first: list[str], final: list[str], *, apart: bool) -> int:
    """How many of the first member's words lead into the whole list."""
    verb = int(words.is_verb(first[0]) and len(first) > 1)
    verb += bool(verb and first[1] in _PARTICLES)
    if "way" in final or "anything" in final:
        return 0
    if apart:
        return verb
    if final[0] in words.PREPOSITIONS:
        return max((index for index, word in enumerate(first) if word in words.PREPOSITIONS), default=verb)
    boundary = max((index + 1 for index, word in enumerate(first[:-1]) if word in _BOUNDARIES), default=verb)
    # "a red car or bike": members tend to be as long as each other, unless the last has an article of its own.
    return boundary if final[0] in words.DETERMINERS else max(boundary, len(first) - len(final))


def _ends_member(member: list[str], index: int) -> bool:
    return member[index] in _BOUNDARIES or member[index - 1].endswith(",")


def _member_length(final: list[str]) -> int:
    return next((index for index in range(1, len(final)) if _ends_member(final, index)), len(final))
