"""Picks out what a sentence names: the words that a call breaking it would be likely to contain."""

import re

from guard.sources.prose import lists, words
from guard.sources.prose.places import place_spans
from guard.sources.prose.spans import SPAN, Kind, Span, Spans, any_of

_WORD = re.compile(rf"{SPAN}|--?[a-zA-Z][\w-]*|[@\w][\w.=/+#'-]*[\w+#](?:\(\))?|\w|[,:]")
_IDENTIFIER = re.compile(r"--[a-z].*|.*[^\W_]_+[^\W_].*|\w{2,}(?:\.\w{2,})+|\w+=\S+|.+\(\)|[A-Z]+\d[A-Z\d]*|0x\w{4,}")
_SETTING = frozenset(
    {"in", "on", "inside", "within", "against", "under", "at", "for", "from", "of", "into", "to"}
    | {"above", "below", "its"}
)
_BEFORE_SUBJECT = frozenset({"saying", "claiming", "implying", "that", "say", "claim", "telling", "tell"})
_VERB_PARTICLES = re.compile(
    r"(?:turn|switch|swapp?|bring|pull|depend|rel[yi]|mov|migrat|port|upgrad|us|deploy|build)\w*|use|back|support", re.I
)
_OBJECT = rf"(?:{any_of(Kind.CODE, Kind.QUOTE)}|\w+[._][\w.]*[\w*]|(?<=the )\w+(?= (?:table|schema)\b))"
_AIM = re.compile(rf"\s(?:on|against|from|into|to)\s+(?:the\s+)?({_OBJECT}(?:(?:,\s*|,?\s+(?:or|and)\s+){_OBJECT})*)")


def literals(ban: str, spans: Spans, *, example: bool = False) -> list[str]:
    """The names in a ban, or in a list of its examples."""
    places = place_spans(ban, spans)
    tokens = _WORD.findall(ban)
    found: list[str] = []
    setting = False
    run_end = -1
    for index, token in enumerate(tokens):
        if re.fullmatch(SPAN, token):
            if spans[token] not in places and _is_named(spans[token], setting=setting):
                found += _span_literals(spans[token])
        elif _IDENTIFIER.fullmatch(token) or (token in words.PROGRAMS and not setting):
            found.append(token.removesuffix(")"))
        elif _is_proper(token, opens=index == 0 and not example) and not setting and not _is_aside(tokens, index):
            if run_end == index - 1 and index and not token.isupper():
                found[-1] += f" {token}"
            else:
                found.append(token.removesuffix("'s"))
            run_end = index
        setting = _in_setting(tokens, index, setting)
    return [*_aimed(found, ban, spans), *_listed_names(ban)]


def _aimed(found: list[str], ban: str, spans: Spans) -> list[str]:
    """In "DELETE on `audit.*`", neither the statement nor its object is banned without the other."""
    aim = _AIM.search(ban)
    if not aim or words.STATEMENTS.isdisjoint(found):
        return found
    objects = [spans.restore(member).rstrip("*") for member in lists.items(aim[1])]
    pairs = [f"{verb} ... {name}" for verb in found if verb in words.STATEMENTS for name in objects]
    return [*pairs, *(name for name in found if name not in words.STATEMENTS and name not in objects)]


def _in_setting(tokens: list[str], index: int, setting: bool) -> bool:
    """Whether the words after this one say where or to whom, rather than what."""
    word = tokens[index].lower()
    if word in _SETTING:
        return not (index and _VERB_PARTICLES.fullmatch(tokens[index - 1]))
    return setting and not (words.is_verb(word) or word in ("with", "via", "like", "through", ":"))


def _is_aside(tokens: list[str], index: int) -> bool:
    """The subject of a claim, or a name that only says what sort of code or file comes next."""
    before, after = tokens[index - 1].lower() if index else "", "".join(tokens[index + 1 : index + 2])
    return before in _BEFORE_SUBJECT or bool(re.fullmatch(rf"{any_of(Kind.CODE)}|files?|scripts?", after))


def _is_named(span: Span, *, setting: bool) -> bool:
    return not (setting and span.kind is Kind.CHANNEL)


def _span_literals(span: Span) -> list[str]:
    text = span.text.removeprefix("$ ").removeprefix("./")
    if span.kind in (Kind.CODE, Kind.FOLDER, Kind.ROUTE, Kind.MODULE):
        text = text.rstrip("*")
    return (
        [text.removesuffix(")") if text.endswith("()") else text]
        if len(text) > 1 and text not in words.FUNCTION_WORDS
        else []
    )


def _is_proper(word: str, *, opens: bool) -> bool:
    """A product's name or a code. The capital that opens a sentence shows nothing."""
    stem = word.removesuffix("'s").removesuffix("s")
    if (
        len(stem) < 2
        or stem in words.COMMON_ACRONYMS
        or stem.lower() in words.CALENDAR | words.FUNCTION_WORDS | words.VAGUE
    ):
        return False
    if re.fullmatch(r"[A-Z]{2,}-[a-z].*|I'\w+", word) or word.lower() in words.FUNCTION_WORDS:
        return False
    return bool(re.search(r"[a-z][A-Z]|^[A-Z]{2}", word)) or (word[0].isupper() and not opens)


def _listed_names(ban: str) -> list[str]:
    """Lone members of a list that are spelt as no English word is, such as `owner/tool` or `pg8000`."""
    return [item for item in lists.items(ban) if re.fullmatch(r"[a-z][\w-]*/[\w-]+|[a-z]{2,}\d\w*", item)]
