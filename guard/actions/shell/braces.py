"""Brace expansion: `{a,b}`, `{01..12}` and `{a..f}`."""

import re

from guard.actions.shell.scope import Budget

_MAX_ALTERNATIVES = 64
_BRACES = re.compile(
    r"\{(?P<list>[^{},]*+,[^{}]*+)\}|\{(?P<numbers>[0-9]{1,6}\.\.[0-9]{1,6})\}|\{(?P<letters>[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z])\}"
)


def expand_braces(word: str, budget: Budget) -> list[str]:
    """The word itself, if it stands for too many."""
    if "{" not in word:
        return [word]
    done, waiting = [], [word]
    while waiting:
        current = waiting.pop()
        if not (match := _BRACES.search(current)):
            done.append(current)
            continue
        items = _items(match)
        too_many = len(done) + len(waiting) + len(items) > _MAX_ALTERNATIVES
        if too_many or not budget.spend(len(items) * (len(current) + 20)):
            return [word]
        waiting += [f"{current[: match.start()]}{item}{current[match.end() :]}" for item in reversed(items)]
    # Nested lists are opened from the inside, which repeats the outer items.
    return done if word.count("{") == 1 else list(dict.fromkeys(done))


def _items(match: re.Match[str]) -> list[str]:
    if match["list"]:
        return match["list"].split(",")
    ends = match[0][1:-1].split("..")
    if match["letters"]:
        return list(map(chr, _between(*map(ord, ends))))
    padded = any(len(end) > 1 and end.startswith("0") for end in ends)
    width = max(map(len, ends)) if padded else 0
    return [str(number).zfill(width) for number in _between(*map(int, ends))[: _MAX_ALTERNATIVES + 1]]


def _between(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)
