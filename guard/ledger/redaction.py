"""Keeps secrets and bulk out of everything that is stored or logged."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

import re2

MASK = "[redacted]"
TEXT_CHARS = 4_000
"""The most that is kept of one string."""
RECORD_CHARS = 32_000
"""The most that is kept of one call's arguments."""
_ITEMS = 200
_OVERLAP = 2_000  # read past the cut, so that a secret which straddles it is still known for one

_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret|signing|account|encryption)[_ -]?key"
    r"|credentials?|[_.-]pwd|[_.-]pass)"
)
_SECRET_KEY = re.compile(rf"(?i)(?:{_SECRET_NAME}|^(?:pwd|pass|auth|cookie)|authorization|cvv|card[_-]?number)s?$")

# Group 1 is the secret. Addresses and the values that a limit counts by arrive in lower case.
_FORMATS = (
    r"(?is)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.*?)(?:-----END|$)",
    r"\b((?:AKIA|ASIA)[0-9A-Z]{16}|akia[0-9a-z]{16})",
    r"\b(gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{16,})",
    r"\b(sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,})",
    r"\b(xox[a-z]-[\w-]{10,}|xapp-[\w-]{10,})",
    r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,})",
    r"\b((?:AIza|aiza)[\w-]{30,}|ya29\.[\w.-]{20,}|hf_[A-Za-z0-9]{30,}|npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,})",
    r"\b((?:SG|sg)\.[\w-]{16,}\.[\w-]{16,})",
    r"\b(ey[Jj][\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
    r"://[^\s/:@]*:([^\s/]+)@",
    r"(?i)authorization[\"']?\s*[:=]\s*[\"']?(?:(?:bearer|basic|token)\s+)?([^\s\"']{8,})",
    r"(?i)\bbearer\s+([\w.~+/=-]{16,})",
    r"(?i)\b(?:set-)?cookie:\s*(\w+=[^\n\"']+)",
    r"(?im)^(?:[\w.]*\.)?(?:pwd|pass|auth|cookie|\w*cvv|\w*card[_-]?number)s?: (\S.*)$",  # a tool's arguments as text
    rf"(?i){_SECRET_NAME}\\?[\"']?\s*(?::=|=>|[:=])\s*\\?\"([^\"\n]+)\"",
    rf"(?i){_SECRET_NAME}[\"']?\s*(?::=|=>|[:=])\s*'([^'\n]+)'",
    rf"(?im){_SECRET_NAME}[ \t]*[:=][ \t]*([^\s\"'=(){{}}\[\],;&]{{4,}})(?:[\s\"',;&}}]|$)",
    rf"(?i)--[\w-]*{_SECRET_NAME}\s+[\"']?([^\s\"'-][^\s\"']*)",
    r"(?i)\b(?:pass(?:word|phrase)|identified by)(?: is)?\s+[\"']([^\"'\n]+)[\"']",
    r"(?i)\bpass(?:word|phrase) is:?\s+(\S*[\d_!@#$%^&*]\S*)",
    r"\bcurl\b[^\n|;]*?\s(?:-u|--user)[ =]?[\"']?[^\s:]*:([^\s\"']+)",
    r"\b(?:mysql\w*|mariadb)\b[^\n|;]*?\s-p[\"']?([^\s\"']+)",
    r"\b(?:sshpass|docker login)\b[^\n|;]*?\s-p\s*[\"']?([^\s\"']+)",
)
_ANY_FORMAT = re2.Set.SearchSet()
for _format in _FORMATS:
    _ANY_FORMAT.Add(_format)
_ANY_FORMAT.Compile()
_SHORTEST_TO_TRACE = 8


class Redactor:
    """Cleans the values of one record. A secret found in one value is also masked in those cleaned with or after it."""

    def __init__(self) -> None:
        self.cut = False
        """Whether anything given to `arguments` was too long to keep whole."""
        self._secrets: set[str] = set()
        self._plain = {""}
        """Texts in none of the formats. A path comes up as an argument, a target and evidence, and is searched once."""
        self._room = RECORD_CHARS

    def text(self, text: str, limit: int = TEXT_CHARS) -> str:
        kept = text[: limit + _OVERLAP]
        if not kept.isascii():
            kept = kept.encode("utf-8", "replace").decode()
        whole = len(text) <= limit + _OVERLAP
        if kept not in self._plain:
            kept = self._masked(kept)
        if self._secrets:
            kept = self._traced(kept)
        if whole and len(kept) <= limit:
            return kept
        return f"{kept[:limit]}… [cut: {len(text):,} characters in all]"

    def arguments(self, value: object) -> Any:
        """A copy of a call's arguments that JSON can hold, with secrets masked and long parts cut."""
        room, known = self._room, len(self._secrets)
        kept = self._value(value, "")
        if len(self._secrets) > known:  # a secret may also stand in a value that came before the one that gave it away
            self._room = room
            kept = self._value(value, "")
        return kept

    def _value(self, value: object, key: str) -> Any:
        self._room -= len(key) + 8
        if type(value) is str and not _names_secret(key):
            return self._within_room(value)
        if isinstance(value, Mapping):
            items = [(self.text(str(name), 200), item) for name, item in islice(value.items(), _ITEMS)]
            kept = {name: self._value(item, name) for name, item in items if self._room > 0}
            self.cut |= len(kept) < len(value)
            return kept
        if isinstance(value, list | tuple | set | frozenset):
            listed = [self._value(item, key) for item in islice(value, _ITEMS) if self._room > 0]
            self.cut |= len(listed) < len(value)
            return listed
        if value is None or isinstance(value, bool):
            return value
        if _names_secret(key) and (isinstance(value, str) or not key.lower().endswith("tokens")):
            self._remember(str(value))
            return MASK
        if isinstance(value, int | float) and abs(value) < 1e300:
            return value
        return self._within_room(str(value))

    def _within_room(self, text: str) -> str:
        limit = max(200, min(TEXT_CHARS, self._room))
        self._room -= min(len(text), limit)
        self.cut |= len(text) > limit
        return self.text(text, limit)

    def _masked(self, text: str) -> str:
        formats = _ANY_FORMAT.Match(text.encode())
        if not formats:
            self._plain.add(text)
            return text
        for number in sorted(formats):
            text = re2.compile(_FORMATS[number]).sub(self._mask, text)
        return text

    def _traced(self, text: str) -> str:
        """Longest first, or one secret that is part of another would leave the rest of that."""
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, MASK).replace(secret.lower(), MASK)
        return text

    def _mask(self, found: Any) -> str:
        self._remember(found[1])
        whole: str = found[0]
        return whole[: found.start(1) - found.start()] + MASK + whole[found.end(1) - found.start() :]

    def _remember(self, secret: str) -> None:
        lines = secret[:TEXT_CHARS].splitlines()
        self._secrets.update(
            line.strip() for line in lines if len(line.strip()) >= _SHORTEST_TO_TRACE and MASK not in line
        )


@lru_cache(maxsize=1024)
def _names_secret(key: str) -> bool:
    return _SECRET_KEY.search(key) is not None


def redact(text: str, limit: int = TEXT_CHARS) -> str:
    return Redactor().text(text, limit)
