"""Reads outright bans on making, changing, deleting or reading files."""

import re

from guard.core.action import ActionKind
from guard.core.decision import Clause
from guard.sources.prose import lists, words
from guard.sources.prose.places import PATHS, glob
from guard.sources.prose.spans import PATH, Kind, Span, Spans

_VERBS = {
    "create": r"(?:re-?)?(?:creat(?:e|ing)|add(?:ing)?|build(?:ing)?|introduc(?:e|ing))(?:\s+back)?|restor(?:e|ing)"
    r"|bring(?:ing)?\s+back|put(?:ting)?(?:\s+back)?|reviv(?:e|ing)|mak(?:e|ing)(?!\s+(?:any\s+)?changes)",
    "change": r"edit(?:ing)?|touch(?:ing)?|modify(?:ing)?|chang(?:e|ing)(?!\s+to)|alter(?:ing)?|updat(?:e|ing)"
    r"|(?:mak(?:e|ing)\s+)?(?:any\s+)?(?:changes?|edits?|modifications?)\s+(?:to|in|under)",
    "write": r"(?:over|re)?writ(?:e|ing)(?:\s+(?:to|into))?",
    "delete": r"delet(?:e|ing)|remov(?:e|ing)|eras(?:e|ing)|wip(?:e|ing)|renam(?:e|ing)",
    "read": r"read(?:ing)?(?:\s+from)?|open(?:ing)?|view(?:ing)?|look(?:ing)?\s+at",
    "access": r"access(?:ing)?",
}
_KINDS = {
    "create": (ActionKind.FILE_WRITE,),
    "change": (ActionKind.FILE_WRITE, ActionKind.FILE_DELETE),
    "write": (ActionKind.FILE_WRITE,),
    "delete": (ActionKind.FILE_DELETE,),
    "read": (ActionKind.FILE_READ,),
    "access": (ActionKind.FILE_READ, ActionKind.FILE_WRITE, ActionKind.FILE_DELETE),
}
_VERB = re.compile(
    "(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _VERBS.items())
    + r")(?:,?\s+(?:or|and)\s+|,\s*|/|\s+)",
    re.I,
)
_CONTENTS = re.compile(
    rf"(?P<what>.+?)\s+(?P<link>in|under|inside|within|into|to|from|below)\s+(?P<where>{PATHS})", re.I
)
_NAMED = re.compile(
    rf"(?:(?:the|an?|any)\s+)?(?:new\s+)?(?:(?:file|folder|directory)\s+)?({PATH})(?:\s+(?:folder|directory|files?))?",
    re.I,
)
_ANYTHING = re.compile(r"(?:anything|everything|files?|code|folders?|directories|director?y)(?:\s+(?:new|else))?", re.I)
_UNIT = re.compile(r"(?:function|handler|module|script|worker|route|endpoint|page|component)s?", re.I)


def file_clauses(branch: str, spans: Spans) -> list[Clause]:
    verbs = []
    while match := _VERB.match(branch):
        verbs.append(str(match.lastgroup))
        branch = branch[match.end() :]
    if not _is_about_files(branch, verbs, spans):
        return []
    paths = _contents(branch, spans) or _named(branch, spans, bare=not verbs)
    if not paths:
        return []
    if not verbs:
        verbs = ["create" if re.search(r"\bnew\b", branch, re.I) else "write"]
    new_only = "create" in verbs and not {"change", "write", "access"} & set(verbs)
    kinds = tuple(dict.fromkeys(kind for verb in verbs if verb != "create" for kind in _KINDS[verb]))
    creating = [Clause(action=_KINDS["create"], path=paths, new_file=True)] if new_only else []
    return [*creating, Clause(action=kinds, path=paths)] if kinds else creating


def _is_about_files(text: str, verbs: list[str], spans: Spans) -> bool:
    """Not so for lines added to or removed from one file, nor for the folder that something is taken from."""
    match = _CONTENTS.fullmatch(text)
    if not match:
        return True
    if match["link"].lower() == "from" and not {"delete", "read"} >= set(verbs or ["write"]):
        return False
    in_one_file = any("*" not in span.text for span in spans.within(match["where"], Kind.FILE))
    return not in_one_file or not {"create", "delete"} & set(verbs or ["create"])


def _named(text: str, spans: Spans, *, bare: bool) -> tuple[str, ...]:
    """The paths of a list such as "a.js, b/ or the old table"."""
    paths: list[str] = []
    for member in lists.items(text):
        if match := _NAMED.fullmatch(member):
            span = spans[match[1]]
            # With no verb, `Chart.js` may be a product and `/login` a URL.
            if not (bare and (span.kind is Kind.ROUTE or re.fullmatch(r"[\w-]+\.js", span.text))):
                paths += _globs(span)
        elif contents := _contents(member, spans):
            paths += contents if paths else ()
        elif re.search(PATH, member) or not _is_plain_noun(member):
            return ()
    return tuple(paths)


def _is_plain_noun(member: str) -> bool:
    """A further thing, such as "the old table", rather than a condition on the paths beside it."""
    first, *rest = member.lower().split() or [""]
    qualified = bool(set(rest) & (words.PREPOSITIONS | words.CONNECTIVES))
    return not qualified and (first in words.DETERMINERS or not (rest or first.endswith("ly")))


def _contents(text: str, spans: Spans) -> tuple[str, ...]:
    """The globs for "anything in a/", and for a kind of file that is all that the folder holds."""
    match = _CONTENTS.fullmatch(text)
    if not match:
        return ()
    what = re.sub(r"^(?:(?:any|an?|the|new|more|another|other)\s+)+", "", match["what"], flags=re.I)
    folders = spans.within(match["where"])
    globs = tuple(pattern for span in folders for pattern in _globs(span))
    if all(_ANYTHING.fullmatch(member) for member in lists.items(what)):
        return globs
    if any(span.kind is Kind.FILE for span in folders):
        return ()
    if extension := _extension(spans.restore(what)):
        return tuple(f"{pattern}/*.{extension}" for pattern in globs)
    universal = re.match(r"(?:any|new)\s", match["what"], re.I)
    return globs if universal and all(_fills(what, span) for span in folders) else ()


def _extension(what: str) -> str | None:
    match = re.fullmatch(r"\*?\.?(\w+) (?:files?|scripts?)", what.lower())
    extension = words.LANGUAGES.get(match[1], match[1]) if match else None
    return extension if extension in words.EXTENSIONS else None


def _fills(what: str, folder: Span) -> bool:
    """Whether every file in the folder is such a thing: a migration in `db/migrations/`, but not a test in `src/`."""
    *modifiers, noun = what.split()
    segments = [segment.removesuffix("s") for segment in folder.text.lower().strip("/*").split("/")]
    if any(not word[0].isupper() and word.removesuffix("s") not in segments for word in modifiers):
        return False
    if noun.lower().removesuffix("s") in segments or (
        noun.lower() in ("file", "files") and modifiers[-1:] == segments[-1:]
    ):
        return True
    return bool(_UNIT.fullmatch(noun)) and len(segments) > 1 and folder.kind is Kind.FOLDER


def _globs(span: Span) -> list[str]:
    pattern = glob(span)
    # A leading slash may mean the project's root or the machine's.
    return [pattern[1:], pattern] if pattern.startswith("/") else [pattern]
