"""What a tool's name says about it."""

import re
from dataclasses import dataclass

from guard.actions.arguments import words
from guard.core.action import Effect


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_READING = vocabulary(
    "get read list ls search find fetch query lookup look view show describe inspect retrieve browse grep glob cat "
    "count check calculate compute estimate compare preview validate peek analyze analyse explain"
)
_REMOVING = vocabulary("delete remove rm rmdir unlink erase destroy purge trash uninstall unsubscribe unpublish revoke")
_CHANGING = vocabulary(
    "add append apply approve archive assign attach cancel change charge clear close compose copy create deploy "
    "disable drop edit enable exec execute export forward grant import increment insert install invite mark merge "
    "modify move notify open overwrite pay publish push put rebuild refresh register rename replace reset respond "
    "restart restore run save send set share start stop submit subscribe sync toggle transfer trigger update upload "
    "upsert write"
)
_ALSO_NOUNS = vocabulary(
    "post comment reply draft message email mail sms dm tweet broadcast announce issue book order schedule refund "
    "record log file patch new"
)
_READING_NOUNS = vocabulary("list search query view count check preview estimate")
_REPORTS = vocabulary("status info details stats statistics history output summary tree diff replies exists")
_VERBS = _READING | _REMOVING | _CHANGING
_SEPARATOR = re.compile(r"__|[.:/]")


@dataclass(frozen=True, slots=True)
class ToolName:
    bare: str
    """The name as its server or toolkit gives it, without the host's prefix."""
    words: tuple[str, ...]
    """The words of `bare`."""
    context: frozenset[str]
    """The words of the whole name, the server's included."""
    verb: str
    phrase: str
    """The whole name in words."""

    @property
    def key(self) -> str:
        return "_".join(self.words)

    @property
    def effect(self) -> Effect:
        if not self.verb and self.words and self.words[-1] in _REPORTS:
            return Effect.READ
        return effect_of(self.verb)

    @property
    def subject(self) -> tuple[str, ...]:
        """What the verb acts on: `comment` in `add_comment_to_issue`."""
        found = [word for word in self.words if word != self.verb]
        ends = (place for place, word in enumerate(found) if place and word in ("to", "on", "for", "in", "with"))
        return tuple(found[: next(ends, None)])


def parse_name(tool: str) -> ToolName:
    bare = _SEPARATOR.split(tool)[-1] or tool
    if bare == tool and tool.startswith("mcp_"):  # Gemini's mcp_<server>_<tool>
        bare = tool.split("_", 2)[-1]
    whole = [word for word in words(tool) if word != "mcp"]
    return ToolName(bare, words(bare), frozenset(whole), verb_of(words(bare)), " ".join(whole))


def effect_of(verb: str) -> Effect:
    return Effect.READ if verb in _READING else Effect.REMOVE if verb in _REMOVING else Effect.ADD


def verb_of(parts: tuple[str, ...]) -> str:
    """The word that says what a tool does. In doubt it is the one that changes something."""
    verbs = [word for word in parts if word in _VERBS or word in _ALSO_NOUNS]
    if not verbs:
        return ""
    if parts[:2] in (("check", "in"), ("check", "out")):
        return "_".join(parts[:2])
    if "and" in parts or "or" in parts:  # get_or_create, find_and_delete
        return min(verbs, key=lambda verb: (verb not in _CHANGING, verb in _READING))
    first, last = verbs[0], parts[-1]
    if first in _ALSO_NOUNS:  # comment_delete and email_send_draft, but post_search_results
        later = (word for word in verbs if word in _VERBS and (word == last or word not in _READING_NOUNS))
        return next(later, first)
    if first in _READING_NOUNS and last in _VERBS and last not in _READING:  # list_item_delete
        return last
    return first
