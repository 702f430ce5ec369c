"""Reads the paths that a sentence is limited to, or exempts, as globs."""

import re

from guard.sources.prose import words
from guard.sources.prose.spans import PATH, Kind, Span, Spans

PATHS = (
    rf"(?:the\s+)?{PATH}(?:(?:,\s*|,?\s+(?:or|and)\s+)(?:(?:in|under)\s+)?{PATH})*"
    r"(?:\s+(?:folder|directory|dir|tree|file)s?)?"
)
"""A list of paths, as in "the `a/` or `b/` folders"."""

_PLACE = re.compile(
    rf"(?:^|\s+)(?:(?:on|to|in)\s+(?:anything|any\s+file|files)\s+)?(?:anywhere\s+)?"
    rf"(?:in|under|inside|within|into|below|beneath|to|on|at|for|from|against)\s+{PATHS}",
    re.I,
)
_MOVES_CONTENT = re.compile(
    r"^(?:send|shar|e?mail|upload|publish|attach|forward|post|copy|leak|link|point|redirect|refer|import\w* from)", re.I
)
_TESTS = r"(?:the\s+)?(?:unit\s+)?test(?:s|\s+(?:files|code))"
_ONLY_PLACES = re.compile(
    rf"(?:(?:not|anything|files|those)\s+)?(?:(?:in|under|inside|for)\s+)?(?:{PATHS}|{_TESTS})"
    r"(?:\s+(?:is|are)\s+(?:still\s+)?\w+|\s+ok|\s+excepted)?",
    re.I,
)


def glob(span: Span) -> str:
    """The glob for a path as it is written: from the root, a folder with all below it."""
    path = span.text.replace("\\", "/").removeprefix("./")
    if not span.text.endswith(("/", "*")) and (span.kind is Kind.FILE or "*" in path.rpartition("/")[2]):
        if span.text.startswith(("./", ".\\")) and "/" not in path:
            return f"./{path}"  # a bare name would match at any depth
        return re.sub(r"^\.(?=(?!env$)\w+$)", "*.", path) if path[1:] in words.EXTENSIONS else path
    return re.sub(r"(?:/\*{1,2})*/?$", "", path, count=1) + "/**"


def places(ban: str, spans: Spans) -> list[str]:
    return [pattern for span in place_spans(ban, spans) for pattern in _loose_globs(span)]


def place_spans(ban: str, spans: Spans) -> list[Span]:
    return [span for phrase in _phrases(ban) for span in spans.within(phrase)]


def without_places(ban: str) -> str:
    for phrase in _phrases(ban):
        ban = ban.replace(phrase, "")
    return ban


def exempt_places(exception: str, spans: Spans) -> list[str]:
    found = [
        pattern
        for span in spans.within(exception, Kind.FILE, Kind.FOLDER, Kind.ROUTE)
        for pattern in _loose_globs(span)
    ]
    in_tests = re.search(rf"(?:^|\b(?:in|for)\s+){_TESTS}\b", exception, re.I)
    return [*found, *words.TEST_PLACES] if in_tests else found


def only_places(exception: str) -> bool:
    """Whether `exempt_places` holds all that the exception says."""
    return bool(_ONLY_PLACES.fullmatch(exception))


def _phrases(ban: str) -> list[str]:
    # In "sharing anything in secrets/" the path is what is sent, not where the call happens.
    return [] if _MOVES_CONTENT.match(ban) else _PLACE.findall(ban)


def _loose_globs(span: Span) -> list[str]:
    pattern = glob(span)
    if span.kind is not Kind.ROUTE:
        return [pattern]
    # The files behind a URL may sit under any folder, and a single page may be one file.
    page = [] if span.text.endswith(("/", "*")) else [f"**{span.text}.*"]
    return [f"**{pattern}", *page]
