"""The never and do-not rules of an agent's notes, such as AGENTS.md. Each rule is a decision of its own."""

import hashlib
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from guard.core.decision import Decision
from guard.sources.log.fields import Item, items_below, read_items
from guard.sources.log.labels import Field, field_named, says_forbidden
from guard.sources.log.markdown import Line, front_matter, plain, shielded, unlinked
from guard.sources.log.reading import read_lines
from guard.sources.log.sentences import Sentences
from guard.sources.log.wording import REFUSAL, first_words, rejecting, sentences, stands_as_ban
from guard.sources.names import slug

_BAN_HEADING = re.compile(
    r"(?:(?:things|what|patterns|commands|actions|practices)\s+(?:to\s+|you\s+(?:must|should)\s+)?)?"
    r"(?:strictly\s+|absolutely\s+)?"
    r"(?:forbidden|prohibited|banned|never|do not|don['’]?ts?|must not|not to do|avoid|anti-?patterns)"
    r"(?:\s+(?:to avoid|do|these|this|things|the following|any of|actions|patterns|practices|commands|operations"
    r"|libraries|packages|dependencies|tools|rules|list))*",
    re.I,
)
_OTHER_HEADING = re.compile(
    r"\W*(?:(?:allowed|do|dos|always|instead|good|correct|preferred|exceptions?|ask first|why)\b)", re.I
)
_PASSED_OVER = re.compile(r"\W*(?:examples?|templates?|changelog|(?:old|retired|lifted|proposed) rules)\W*$", re.I)
_CLAUSE = re.compile(rf"(?:[;:]|\s[—–-]+|—|,\s(?:and|but|so))\s*(?={REFUSAL}\s|avoid\s)", re.I)
_CONDITION = re.compile(rf"((?:in|on|under|inside|for|when|while|during|if)\s[^,:]+)[,:]\s+({REFUSAL}\s.+)", re.I)
_PREFERENCE = re.compile(
    r"(?:^|(?<=: )|(?<=always )|(?<=only ))(?:use|prefer)\s+\S+(?: \S+)?(?:,\s+(?:not|never)|\s+instead of)\s+\S.*",
    re.I,
)
_BOTH_WAYS = re.compile(r":\s+`[^`]+`,?\s+(?:not|instead of)\s.*")
"""An example that shows the right way beside the wrong one."""
_LED = re.compile(r"(?:never|do not|don['’]t)(?: do)?:\s+(\S.*)", re.I)
_LABELLED = re.compile(r"(?:(?i:forbidden|prohibited|banned):|FORBIDDEN|PROHIBITED|BANNED)\s+(\S.*)")
_PASSIVE = re.compile(r"(?:\S+\s){1,6}(?:is|are)\s+(?:strictly\s+)?(?:forbidden|banned|prohibited|not allowed)\b", re.I)
_POINTER = re.compile(r"\s*\b(?:(?:any|all) of\s+)?(?:the following|these)\b.*|:$", re.I)
_EXCEPTION = re.compile(r"(?:(?:the\s+)?only\s+)?except(?:ions?)?\b:?\s*|unless\s+", re.I)
_ADVICE = re.compile(r"(?:(?:always|only|just)\s+)?(?:use|prefer|instead)\b|.*\binstead\W*$", re.I)
_ALLOWING_MARKS = frozenset("✅✓✔☑👍")


@dataclass(frozen=True, slots=True)
class _Rule:
    line: int
    text: str
    around: list[str]
    """The sentences that follow it in its item, and the items below."""
    listed: bool = False


def read_notes(text: str, reader: Sentences) -> tuple[list[Decision], list[str]]:
    warnings: list[str] = []
    lines = read_lines(front_matter(text)[1], reader.file, warnings)
    decisions: dict[str, Decision] = {}
    for heading, body in _chapters(lines):
        for rule in _rules(read_items(body), heading):
            decision = _decision(rule, reader)
            if decision.prohibitions[0].understood or rule.listed:
                decisions.setdefault(decision.id, decision)
    return list(decisions.values()), warnings


def _chapters(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """The text under each heading, with the heading above it that makes its bullets bans, if there is one."""
    above: list[Line] = []
    body: list[Line] = []
    for line in [*lines, Line(0, "", 1)]:
        if not line.level:
            body.append(line)
            continue
        if not any(_PASSED_OVER.match(heading.text) for heading in above):
            telling = [each.text for each in above if _bans(each.text) or _OTHER_HEADING.match(each.text)]
            yield (telling[-1] if telling and _bans(telling[-1]) else ""), body
        above = [*(heading for heading in above if heading.level < line.level), line]
        body = [] if _bans(line.text) or not re.match(rf"(?i)\W*{REFUSAL}\s", line.text) else [line, Line(0, "")]


def _bans(label: str) -> bool:
    words = re.sub(r"^[\W\d]+|(?<=\w)\W++$", "", re.sub(r"\([^()]*+\)|\*", "", label))
    return bool(_BAN_HEADING.fullmatch(words)) or field_named(words) is Field.FORBIDDEN


def _rules(items: list[Item], heading: str) -> Iterator[_Rule]:
    index = 0
    while index < len(items):
        item = items[index]
        below = items_below(items, index)
        text = _text(item)
        leads = bool(below) and (text.endswith(":") or _bans(text))
        index += 1
        if text.startswith("~~") or (heading and item.mark and _ALLOWING_MARKS & set(item.mark)):
            index += len(below)
        elif leads and _bans(text):
            yield from _rules(below, text)
            index += len(below)
        elif leads and (_OTHER_HEADING.match(text) and not rejecting(text)):
            yield from _rules(below, "")
            index += len(below)
        elif leads and re.match(rf"(?i){REFUSAL}\s", last := sentences(text)[-1]) and "instead" not in last.lower():
            joined = (_Rule(each.number, f"{_POINTER.sub('', last)} {_text(each)}", []) for each in below)
            yield from (rule for rule in joined if stands_as_ban(rule.text))
            index += len(below)
        elif heading and item.mark and leads:
            yield from _rules(below, heading)
            index += len(below)
        elif heading and item.mark:
            yield from _listed(item, below, heading)
            index += len(below)
        elif not text.startswith("|"):
            yield from _said(item, below if item.mark else [])


def _text(item: Item) -> str:
    return re.sub(r"^([*_]{1,2})(\w[^*_]*)\1", r"\2", plain(unlinked(item.text)))


def _listed(item: Item, below: list[Item], heading: str) -> Iterator[_Rule]:
    """A bullet under a heading such as "Never" needs no negative word of its own."""
    first, *rest = sentences(_text(item)) or [""]
    if not first or re.match(r"(?i)always\b|none\W*$", first) or _EXCEPTION.match(first) or _ADVICE.fullmatch(first):
        return
    if not re.match(rf"(?i)(?:{REFUSAL}|no|avoid)\s", first) and re.search(r"(?i)\b(?:never|not|don)", heading):
        first = _never(first)
    if says_forbidden(heading) or stands_as_ban(first):
        yield _Rule(item.number, first, [*rest, *map(_text, below)], says_forbidden(heading))


def _never(deed: str) -> str:
    return f"Never {deed[0].lower() + deed[1:] if deed.split()[0].istitle() else deed}"


def _said(item: Item, below: list[Item]) -> Iterator[_Rule]:
    said = sentences(_text(item))
    for place, sentence in enumerate(said):
        around = [*said[place + 1 :], *map(_text, below)]
        if labelled := _LABELLED.match(sentence):
            yield _Rule(item.number, labelled[1], around, listed=True)
        elif (led := _LED.match(sentence)) and stands_as_ban(ban := _never(led[1])):
            yield _Rule(item.number, ban, around)
        elif text := _refusal(sentence, bulleted=bool(item.mark)):
            yield _Rule(item.number, text, around)


def _refusal(sentence: str, *, bulleted: bool) -> str | None:
    """The part of the sentence that bans something. In running text, "No X" only describes."""
    if conditional := _CONDITION.fullmatch(sentence):
        return f"{conditional[2].rstrip('.')} ({conditional[1]})" if rejecting(conditional[2]) else None
    starts = [0, *(match.end() for match in _CLAUSE.finditer(shielded(sentence)))]
    # "Avoid clutter: never add banners" has a label before its rule.
    labelled = len(starts) > 1 and sentence[: starts[1]].rstrip().endswith(":")
    for clause in (sentence[start:] for start in starts[labelled:]):
        if re.match(r"(?i)no\s", clause) and not bulleted:
            continue
        opens = rejecting(clause) and clause.startswith(rejecting(clause)[0])
        if opens or (re.match(r"(?i)avoid\s", clause) and stands_as_ban(clause)):
            return _BOTH_WAYS.sub("", clause)
    if preference := _PREFERENCE.search(sentence):
        return preference[0]
    return sentence if _PASSIVE.match(sentence) and not re.match(r"(?i)(?:it|this|that|they)\b", sentence) else None


def _decision(rule: _Rule, reader: Sentences) -> Decision:
    """The id is made of the sentence alone, so nothing else in the file can change it."""
    allowed = [text[cue.end() :] for text in rule.around if (cue := _EXCEPTION.match(text))]
    remarks = [text for text in rule.around if not _EXCEPTION.match(text) and not _refusal(text, bulleted=True)]
    remarks = [*re.split(r"\s[—–-]+\s|;\s|,?\s(?=because\s)", rule.text)[1:], *remarks]
    instead = next((text for text in remarks if _ADVICE.match(text) and not text.endswith(":")), "")
    reason = next((text for text in remarks if not _ADVICE.match(text) and not _EXCEPTION.match(text)), "")
    stem = posixpath.splitext(posixpath.basename(reader.file))[0]
    mark = hashlib.sha256(ascii((reader.file, unicodedata.normalize("NFC", rule.text))).encode()).hexdigest()[:4]
    title = first_words(rule.text, 16)
    return Decision(
        id=f"{slug(stem)}-{'-'.join(slug(title).split('-')[:5])}-{mark}",
        title=title[:1].upper() + title[1:],
        source=f"{reader.file}:{rule.line}",
        reason=reason,
        instead=instead,
        prohibitions=(reader.read(rule.text, rule.line, allowed=allowed, inferred=not rule.listed),),
    )
