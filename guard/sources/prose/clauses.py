"""Reads what a sentence bans outright. A clause blocks, so any word left unread means that there is none."""

import re
from collections.abc import Iterator

from guard.core.action import ActionKind
from guard.core.decision import Clause
from guard.sources.prose import lists, words
from guard.sources.prose.files import file_clauses
from guard.sources.prose.spans import PATH, SPAN, Kind, Spans, any_of

_WHOLE_PROJECT = re.compile(
    r",?\s+(?:(?:to|in|into|for|from|about)\s+(?:the|this|our)\s+"
    r"(?:project|repo|repository|codebase|site|app|product|stack|dependencies)|as\s+an?\s+(?:\w+\s+)?dependency"
    r"|about\s+anything|directly)$",
    re.I,
)
_QUALIFIER = re.compile(
    rf"\s(?:{words.either(words.PREPOSITIONS - {'of'})}|when|while|if|until|where|only|as)\s|\sonly$", re.I
)
_SEQUENCE = re.compile(r"\b(?:then|together|both|followed\s+by)\b|\S\s+\S+\s+and\s+(?!any)\w+ing\b", re.I)
_CONDITION = re.compile(r"\s(?:without|when|while|if|until|before|after|during|by\s+hand|manually)\b", re.I)
_OTHERS = re.compile(r"(?:any|some|an?)\s*other\b|(?:other|similar)\s|any(?:thing|one|body)\s+else\b", re.I)


def _verbs(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{pattern})(?:,?\s+(?:or|and)\s+|,\s*|/|\s+))+", re.I)


_INSTALL = _verbs(
    r"(?:re-?)?(?:install|import|add)(?:ing)?(?:\s+back)?|(?:re-?)?introduc(?:e|ing)|requir(?:e|ing)|us(?:e|ing)(?:\s+of)?"
    r"|(?:depend|rely)(?:ing)?\s+on|(?:bring|pull)(?:ing)?\s+(?:in|back)|adopt(?:ing)?|(?:switch|go)(?:ing)?\s+(?:back\s+)?to"
)
_RUN = _verbs(r"run(?:ning)?|execut(?:e|ing)|us(?:e|ing)(?:\s+of)?|call(?:ing)?|invok(?:e|ing)|doing|do")
_CONTACT = _verbs(
    r"(?:e-?)?mail(?:ing)?|b?cc(?:'?ing|-ing)?|contact(?:ing)?|messag(?:e|ing)|dm(?:'?ing)?|ping(?:ing)?|tag(?:ging)?"
    r"|(?:@-?)?mention(?:ing)?|notify(?:ing)?|(?:writ(?:e|ing)|reply(?:ing)?|reach(?:ing)?\s+out)\s+to"
    r"|post(?:ing)?(?:\s+anything)?\s+(?:in|to)|contact\s+with|(?:any\s+)?(?:e-?mails?|mail|messages?)\s+to"
    r"|send(?:ing)?\s+(?:any\s+|an?\s+)?(?:anything|e-?mails?|mail|messages?)\s+to"
)
_SENDER = re.compile(r"^(?:the\s+)?(?:agent|assistant|bot|anyone|support|staff|any)\s+", re.I)
_RECIPIENT = re.compile(
    r"(?:(?:(?:any(?:one|body)(?:\s+else)?|any\s+address|people)\s+(?:at|from|on)|(?-i:[A-Z]\w+(?:\s[A-Z]\w+)?)(?:\s+at)?|the)\s+)?"
    rf"<?({any_of(Kind.PERSON, Kind.CHANNEL, Kind.DOMAIN)})>?(?:\s+(?:channel|domain))?",
    re.I,
)
_PACKAGE = re.compile(
    rf"(?:the\s+(?=\S+\s))?([\w.-]+|{SPAN})(\s+(?:(?:npm|python|go)\s+)?(?:package|library|module|crate|gem|dependency))?",
    re.I,
)
_INTRODUCES_NAMES = re.compile(rf"(?!the\s\S$|.*\b(?:packages?|librar|dependenc|crates?|gems?\b)).+\s{SPAN}", re.I)
"""The words before the first name, as in "anything named `a` or `b`", say what all of the names are."""
_PACKAGE_NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_.][a-z0-9]+)*")


def clauses(ban: str, spans: Spans) -> list[Clause]:
    if _SEQUENCE.search(ban):
        return []
    branches = [_WHOLE_PROJECT.sub("", branch) for branch in lists.branches(ban)]
    if len(branches) > 1 and _shares_qualifier(branches[-1]):
        branches = branches[-1:]
    return [clause for branch in branches for clause in _branch_clauses(branch, spans)]


def qualified_names(ban: str, spans: Spans) -> list[str]:
    """The packages and paths that the ban would forbid outright, but for the condition that it ends with."""
    condition = _CONDITION.search(ban)
    core = ban[: condition.start()] if condition else ban
    names = [span.text for span in spans.within(core, Kind.FILE, Kind.FOLDER)] if file_clauses(core, spans) else []
    core = _QUALIFIER.split(core)[0]
    if re.search(r"^(?:install|import)|\b(?:package|library|dependency|framework)$", core, re.I):
        names += _packages(core, spans)
    return names


def _shares_qualifier(last: str) -> bool:
    """In "installing A or importing it in workers", the last words may limit both actions."""
    return bool(
        re.search(
            rf"(?:,|\b(?:it|them|her|him))\s+about\s|\s(?:in|on|against)\s(?!{PATH})"
            r"|\s(?:without|when|while|if|until|before|during)\s",
            last,
        )
    )


def _branch_clauses(branch: str, spans: Spans) -> Iterator[Clause]:
    yield from file_clauses(branch, spans)
    if packages := _packages(branch, spans):
        yield Clause(action=(ActionKind.PACKAGE_ADD,), package=packages)
    if commands := _commands(branch, spans):
        yield Clause(command=commands)
    if recipients := _recipients(branch, spans):
        yield Clause(recipient=recipients)


def _objects(text: str) -> list[str]:
    """The members of a list; none when a qualifier, which may bear on all of them, comes with one."""
    members = lists.items(text)
    for member in members:
        described = re.split(r"\s(?:that|which)\s", member)[0] if _OTHERS.match(member) else member
        if _QUALIFIER.search(described) or re.search(r"\s(?:that|which)\s", described):
            return []
        if member.partition(" ")[0].lower() in words.PREPOSITIONS | words.CONNECTIVES:
            return []
    # "`a` or `b` columns": a plain word after the last name says what all of them are.
    last = members[-1] if members else ""
    return [] if re.match(rf"{SPAN}\s", last) and not _PACKAGE.fullmatch(last) else members


def _packages(branch: str, spans: Spans) -> tuple[str, ...]:
    verb = _INSTALL.match(branch)
    members = _objects(branch[verb.end() :] if verb else branch)
    # Without such a cue, a plain word is only a package in a list that holds nothing but names.
    sure = bool(verb and re.search(r"install|import|depend", verb[0], re.I))
    if not sure and members and _INTRODUCES_NAMES.fullmatch(members[0]):
        return ()
    plain = sure or all(_PACKAGE.fullmatch(member) or _OTHERS.match(member) for member in members)
    if verb and verb[0].lower().startswith("add") and not sure and len(members) == 1:
        plain = False
    names = (_package(member, spans, plain=plain, capital=bool(verb)) for member in members)
    return tuple(name for name in names if name and (sure or name not in words.KEYWORDS | words.PROGRAMS))


def _package(member: str, spans: Spans, *, plain: bool, capital: bool) -> str | None:
    match = _PACKAGE.fullmatch(member)
    if not match:
        return None
    name, called_package = match[1], bool(match[2])
    if re.fullmatch(SPAN, name):
        span = spans[name]
        if span.kind is Kind.MODULE:
            return span.text.lower()
        if span.kind is Kind.FILE and re.fullmatch(r"[A-Z][\w-]*\.js", span.text):
            return span.text.lower().removesuffix(".js")
        return span.text if span.kind is Kind.CODE and _PACKAGE_NAME.fullmatch(span.text) else None
    if (
        name.lower() in words.VAGUE | words.FUNCTION_WORDS | words.KINDS_OF_PACKAGE
        or name.endswith("ing")
        or name in words.COMMON_ACRONYMS
    ):
        return None
    if member.lower().startswith("the ") and not called_package:
        return None
    name = name.lower() if capital or called_package else name
    return name if (plain or called_package) and _PACKAGE_NAME.fullmatch(name) else None


def _commands(branch: str, spans: Spans) -> tuple[str, ...]:
    verb = _RUN.match(branch)
    runs = bool(verb and re.search(r"run|execut", verb[0], re.I))
    found = []
    for member in _objects(re.sub(r"\s+commands?$", "", branch[verb.end() :] if verb else branch)):
        member = member.removeprefix("the ")
        text = spans.restore(member).removeprefix("$ ")
        kind = spans[member].kind if re.fullmatch(SPAN, member) else None
        if kind is Kind.COMMAND or text in words.PROGRAMS or (runs and kind is Kind.CODE and text[0].islower()):
            found.append(text)
        elif runs and re.fullmatch(PATH, member) and kind is Kind.FILE:
            found.append(text.rpartition("/")[2])
    # A pipeline or a placeholder is more than one program's arguments can express.
    return tuple(command for command in found if not re.search(r"[|&;<>(){}$]|\.\.\.|…", command))


def _recipients(branch: str, spans: Spans) -> tuple[str, ...]:
    branch = _SENDER.sub("", branch)
    verb = _CONTACT.match(branch)
    members = lists.items(branch[verb.end() :] if verb else branch)
    matches = [_RECIPIENT.fullmatch(member) for member in members]
    if any(not match and _QUALIFIER.search(f" {member}") for member, match in zip(members, matches, strict=True)):
        return ()
    named = [spans[match[1]] for match in matches if match]
    if not verb:
        named = [span for span in named if "@" in span.text[1:]] if all(matches) else []
    return tuple(address(span.kind, span.text) for span in named)


def address(kind: Kind, text: str) -> str:
    """An address or handle as actions spell it; a domain as the glob of its addresses."""
    return f"*@{text.lower().lstrip('@')}" if kind is Kind.DOMAIN else text.lower()
