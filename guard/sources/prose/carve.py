"""Cuts a masked sentence into what it bans, what it allows and what it only remarks."""

import re
from dataclasses import dataclass, field

from guard.sources.prose import words
from guard.sources.prose.spans import PATH, SPAN, Kind, any_of

_NEGATION = re.compile(
    r"""^(?:(?:please|also|and|but|so)\s+)?(?:(?:we|you|i|agents?|the\s+(?:agent|assistant|bot))\s+)?
    (?:(?:(?:must|should|shall|will|may|do|can)\s+)?never(?:\s+(?:ever|again))?
      |(?:must|should|shall|will|may|do|can)\s*not(?:\s+ever)?|(?:do|wo|ca|must|should)n'?t(?:\s+ever)?
      |(?:are\s+|am\s+)?not\s+(?:going|allowed)\s+to|decided\s+(?:not\s+to|against)|no\s+(?:more|longer)|no|not
      |avoid|stop|refrain\s+from|forbidden|banned|prohibited|under\s+no\s+circumstances)(?::\s*|,?\s+)""",
    re.I | re.X,
)
_PASSIVE = re.compile(
    r"\s+(?:is|are)\s+(?:strictly\s+)?(?:forbidden|banned|prohibited|rejected|off[ -]limits"
    r"|not\s+(?:allowed|permitted))\b",
    re.I,
)
_ALLOWS = re.compile(
    r"""\b(?:(?:is|are|'s|remains?|stays?)\s+(?:(?:still|all|both|of\s+course|always|perfectly)\s+)*
      (?:fine|ok|okay|allowed|permitted|exempt|acceptable|welcome|unaffected)
    |(?:does|do)(?:n't|\s+not)\s+count|(?:is|are)\s+not\s+affected
    |(?:can|may)\s+stay|(?:stays?|remains?|ok|fine)$|excepted)\b""",
    re.I | re.X,
)
_REPLACES = re.compile(
    r"^(?:(?:always|just|please|we|only)\s+)?(?:use|prefer|stick|keep|go\s+through)\b|\binstead\b(?! of)", re.I
)
_EXCEPT = re.compile(
    rf"""(?:^|,?\s+)(?:(?:except(?:\s+for)?|unless|other\s+than|apart\s+from|aside\s+from|besides|excluding|but\s+not
      |save\s+for|with\s+the\s+exception\s+of|exceptions?:|(?<=thing\s)but|(?<=where\s)but)\s+
      |outside\s+(?:of\s+)?(?=(?:the\s+)?(?:{PATH}|tests?\b)))""",
    re.I | re.X,
)
_RATHER = re.compile(r",?\s+(?:instead\s+of|rather\s+than|in\s+place\s+of)\s+", re.I)
_PREFERENCE = re.compile(
    r"^(?:always\s+)?(?:use|prefer)\s+(.+?),?\s+(?:instead\s+of|rather\s+than|over|not|never)\s+(.+)", re.I
)
_EXAMPLES = re.compile(r"(?:,\s*|\s+)(?:such as|e\.g\.,?|for example,?|including)\s+|:\s+|,\s+like\s+", re.I)
_REASON = re.compile(r"(?:,\s*(?:because|since|as\s+(?:it|they|this))|(?<!just)(?<!only)\s+because)\s.*", re.I)
_EMPHASIS = re.compile(
    r""",\s*(?:(?:not\s+)?even|however|whatever\s+the|no\s+matter|regardless)\b[^,]*
    |\s+even\s+(?:if|when|for|in|as|from|with)\b[^,]*
    |,\s*[^,]+\s(?:included|or\s+not)(?=,|$)""",
    re.I | re.X,
)
_FILLER = re.compile(
    r""",?\s+(?:of\s+any\s+(?:kind|sort|type|form)|in\s+any\s+(?:way|form|shape)|under\s+any\s+(?:name|circumstances)
    |for\s+any\s+reason|by\s+any\s+(?:other\s+)?(?:means|route)|at\s+all|whatsoever|ever(?:\s+again)?|any\s?more|again$
    |(?:or|and)\s+(?:anything\s+)?(?:similar|equivalent|the\s+like|so\s+on|friends|like\s+it)(?=,|$)|etc\b\.?
    |anywhere(?:\s+in\s+(?:the|this|our)\s+(?:repo|repository|project|codebase))?(?=,|$))(?!\w)""",
    re.I | re.X,
)
_BREAK = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!]\s+|;\s*|\s*—\s*|\s+(?:–|--?|->|→)\s+"
    r"|[,:]\s+(?=(?:use|prefer|but(?! not)|though|although)\s)",
    re.I,
)
_REMARK = re.compile(r"^(?:it|it's|this|that|they|we|i|see|because|since|too|there|the\s+last)\b", re.I)
_LIMITS = re.compile(r"^(?:only|but|when|if|while|until|for|in|on|to|during|without|at|before|after)\b|\bonly$", re.I)


@dataclass(slots=True)
class Parts:
    """Every piece is masked text."""

    bans: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
    """Cases in which the ban does not hold."""
    replacements: list[str] = field(default_factory=list)
    """What to do instead, which leaves the ban whole."""
    limits: list[str] = field(default_factory=list)
    """Asides that narrow the ban, such as `(in production)`."""


def carve(masked: str) -> Parts:
    parts = Parts()
    masked = re.sub(rf"(?<=\w )\(({any_of(Kind.PERSON)})\)", r"<\1>", masked)  # a name and its address
    asides = re.findall(r"(?<!\w)\(([^()]*)\)", masked)
    first, *rest = _pieces(re.sub(r"\s*(?<!\w)\([^()]*\)", "", masked)) or [""]
    if _REPLACES.match(first) and rest and _NEGATION.match(rest[0]):
        parts.replacements.append(first)
        first = rest.pop(0)
    _add_ban(first, parts)
    for piece in rest:
        _add_aside(piece, parts, bracketed=False)
    for aside in asides:
        for piece in _pieces(aside):
            _add_aside(piece, parts, bracketed=True)
    return parts


def without_cue(exception: str) -> str:
    """An exception without the word that introduces it."""
    cue = _EXCEPT.match(exception)
    return exception[cue.end() if cue else 0 :].rstrip(".")


def _pieces(text: str) -> list[str]:
    return [piece for raw in _BREAK.split(text) if (piece := raw.strip(" .!,:"))]


def _add_aside(piece: str, parts: Parts, *, bracketed: bool) -> None:
    if exception := _EXCEPT.match(piece):
        parts.exceptions.append(piece[exception.end() :])
    elif _ALLOWS.search(piece) or (bracketed and piece.lower().startswith("not ")):
        parts.exceptions.append(piece)
    elif _REPLACES.search(piece):
        parts.replacements.append(piece)
    elif _NEGATION.match(piece) and not re.match(r"no exceptions|not even|no matter", piece, re.I):
        _add_ban(piece, parts)
    elif _LIMITS.search(piece) and not piece.lower().startswith("for example"):
        parts.limits.append(piece)
    elif not _REMARK.match(piece) and (bracketed or re.match(r"(?:e\.g|such as|including|or)\b", piece, re.I)):
        parts.examples.append(
            _trim(re.sub(r"^(?:e\.g\.|i\.e\.|such as|like|including|for example|or),?\s+", "", piece))
        )


def _add_ban(text: str, parts: Parts) -> None:
    if preference := _PREFERENCE.match(text):
        parts.replacements.append(preference[1])
        text = preference[2]
    text = _REASON.sub("", _PASSIVE.sub("", _NEGATION.sub("", text)))
    head, comma, tail = text.rpartition(", ")
    if comma and _ALLOWS.search(tail) and not _EXCEPT.search(text):
        text = head
        parts.exceptions.append(tail)
    text, *exceptions = _EXCEPT.split(text)
    parts.exceptions += exceptions
    text, *preferred = _RATHER.split(text)
    parts.replacements += preferred
    text, *examples = _EXAMPLES.split(text)
    parts.examples += map(_trim, examples)
    for ban in re.split(r",\s+(?:and\s+)?(?:no|never)\s+|\s+and\s+(?:no|never)\s+", text):
        parts.bans.append(_trim(ban))


def _trim(text: str) -> str:
    # Emphasis that holds a span ("even a soft one like ...") names something, so it stays.
    text = _EMPHASIS.sub(lambda match: match[0] if re.search(SPAN, match[0]) else "", text)
    return _FILLER.sub("", text).strip(" ,.:")


def is_vague(masked: str) -> bool:
    """Whether the text names nothing that a call could be compared with."""
    empty = words.VAGUE | words.FUNCTION_WORDS
    return not re.search(SPAN, masked) and all(word in empty for word in re.findall(r"[^\W\d][\w'/]*", masked.lower()))
