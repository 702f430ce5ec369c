"""Finds the parts of a sentence that are not English: code, quotations, paths and addresses.

Each is swapped for one private-use character that tells its kind, so that the grammar can be written as plain regular
expressions and never trips over the dots, commas and words inside a span.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from guard.sources.prose import words


class Kind(IntEnum):
    CODE = 0
    QUOTE = 1
    FILE = 2
    FOLDER = 3
    ROUTE = 4
    """Starts with a slash: the path of a URL, or an absolute one."""
    PERSON = 5
    CHANNEL = 6
    DOMAIN = 7
    MODULE = 8
    COMMAND = 9


_FIRST = 0xF0000
_PER_KIND = 4096


def any_of(*kinds: Kind) -> str:
    """A regular expression for one span of these kinds."""
    starts = (_FIRST + kind * _PER_KIND for kind in kinds)
    return "[" + "".join(f"{chr(start)}-{chr(start + _PER_KIND - 1)}" for start in starts) + "]"


SPAN = any_of(*Kind)
PATH = any_of(Kind.FILE, Kind.FOLDER, Kind.ROUTE)

_DELIMITED = re.compile(
    r"""(?P<ticks>`+)(?P<code>[^`]+)(?P=ticks)
    | (?<!\w)["“„«](?P<double>[^"“”«»]+)["”“»]
    | (?<!\w)['‘](?P<single>[^\s'‘’](?:[^'‘’]|(?<=\w)['’](?=\w)){0,200})['’](?!\w)""",
    re.VERBOSE,
)
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]+\)")
_EMPHASIS = re.compile(r"(?<![\w/*.])(\*{1,3})(?=[^\s*./])([^*]+)(?<=[^\s/])\1(?![\w*])")
_TOKEN = re.compile(r"[^\s,;()<>—–]*[^\s,;()<>—–.:!?](?:\(\))?")
_PLAIN_COMMAND = re.compile(
    rf"(?<![\w./@-]){words.either(words.PROGRAMS)}"
    rf"(?: (?!{words.either(words.FUNCTION_WORDS | {'anywhere', 'ever', 'again', 'instead', 'directly'})}\b(?![-/]))"
    r"(?:[a-z0-9/~*+]|--?\w)(?:[\w./=:~*+-]*[\w/*])?)+"
)
_BEFORE_FOLDER = re.compile(r"\b(?:in|under|inside|within|into|outside|against|editing|touching|modifying) $", re.I)
_CODE_WORDS = frozenset({"import", "from", "use", "new", "as", "return", "async", "await", "except", "raise", "def"})


@dataclass(frozen=True, slots=True)
class Span:
    kind: Kind
    text: str
    marked: bool
    """Its author set it off with backticks or quotation marks."""


class Spans:
    """The spans of one sentence. `masked` is the sentence with each of them swapped for its character."""

    def __init__(self, sentence: str) -> None:
        self._spans: dict[str, Span] = {}
        self.masked = self.mask(sentence)

    def mask(self, sentence: str) -> str:
        text = _DELIMITED.sub(self._delimited, " ".join(re.sub(SPAN, "", sentence).split()))
        text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)).replace("’", "'")
        text = _PLAIN_COMMAND.sub(lambda match: self._mask(Kind.COMMAND, match[0], marked=False), text)
        return _TOKEN.sub(self._token, text)

    def __getitem__(self, character: str) -> Span:
        return self._spans[character]

    def within(self, masked: str, *kinds: Kind) -> list[Span]:
        return [self[character] for character in re.findall(any_of(*kinds) if kinds else SPAN, masked)]

    def restore(self, masked: str) -> str:
        return re.sub(SPAN, lambda match: self[match[0]].text, masked)

    def _mask(self, kind: Kind, text: str, *, marked: bool) -> str:
        if len(self._spans) >= _PER_KIND:
            return text
        character = chr(_FIRST + kind * _PER_KIND + len(self._spans))
        self._spans[character] = Span(kind, text, marked)
        return character

    def _delimited(self, match: re.Match[str]) -> str:
        text = (match["code"] or match["double"] or match["single"]).strip()
        if not text.strip(",. "):
            return text
        kind = _kind_of_token(text, _before(match)) if " " not in text else None
        if match["code"] and _is_command(text):
            kind = Kind.COMMAND
        if kind is None:
            kind = Kind.CODE if match["code"] else Kind.QUOTE
        return self._mask(kind, text.rstrip(",.") if kind is Kind.QUOTE else text, marked=True)

    def _token(self, match: re.Match[str]) -> str:
        kind = None if re.search(SPAN, match[0]) else _kind_of_token(match[0], _before(match))
        return match[0] if kind is None else self._mask(kind, match[0], marked=False)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 16) : match.start()]


def _is_command(code: str) -> bool:
    program, *arguments = code.removeprefix("$ ").split() or [""]
    if not arguments or program in _CODE_WORDS or not re.fullmatch(r"(?:\./)?[a-z][\w./-]*", program):
        return False
    known = program in words.PROGRAMS or program in words.WORDLIKE_PROGRAMS or program.startswith("./")
    return known or any(re.match(r"--?[a-zA-Z]", argument) for argument in arguments)


def _kind_of_token(token: str, before: str) -> Kind | None:
    if re.fullmatch(r"[\w.+*'-]+@[\w-]+(?:\.[\w-]+)+|@[a-zA-Z][a-zA-Z0-9-]*", token):
        return Kind.PERSON
    if re.fullmatch(r"#[a-z][\w-]*", token):
        return Kind.CHANNEL
    if re.fullmatch(r"@[\w.-]+/[\w.*-]+", token):
        return Kind.MODULE
    if "://" in token:
        return Kind.CODE
    host = re.fullmatch(r"@?(?:[a-z0-9-]+\.)+([a-z]+)(/[\w./-]+)?", token)
    if host and host[1] in words.TOP_LEVEL_DOMAINS:
        return Kind.MODULE if host[2] else Kind.DOMAIN
    return _kind_of_path(token.replace("\\", "/"), before)


def _kind_of_path(token: str, before: str) -> Kind | None:
    if not re.fullmatch(r"[\w.~*/@\[\]{}+-]+", token) or not re.search(r"[^\W\d]", token):
        return None
    name = token.rpartition("/")[2]
    if name in words.BARE_FILES or name.startswith(".env.") or ("." in name and _extension(name) in words.EXTENSIONS):
        return Kind.CODE if token == "process.env" else Kind.FILE
    if "/" not in token:
        return None
    if token.startswith("/"):
        return Kind.ROUTE
    surely = token.endswith("/") or "*" in token or token[0] in ".~" or token.split("/")[0] in words.COMMON_FOLDERS
    return Kind.FOLDER if surely or (_BEFORE_FOLDER.search(before) and not token.isupper()) else None


def _extension(name: str) -> str:
    return name.rpartition(".")[2]
