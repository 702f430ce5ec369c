"""Features of how and where a line stands, which tell doing a thing from speaking of it."""

from collections.abc import Collection, Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from guard.core.action import MESSAGE_KINDS, ActionKind
from guard.matching.resemblance import cues
from guard.matching.resemblance.bans import Ban
from guard.matching.resemblance.passage import AROUND, Block
from guard.matching.resemblance.segments import Role
from guard.matching.resemblance.subject import Subject
from guard.matching.resemblance.words import split_words

_SPOKEN = (Role.PROSE, Role.COMMENT)


def of_line(
    subject: Subject, block: Block, line: int, topical: Sequence[float], names: Container[str]
) -> dict[str, float]:
    """`topical` says how much each segment has to do with the decision, and `names` are the decision's."""
    action, segment = block.passage.action, block.segments[line]
    window = block.within(line, AROUND)
    spoken = {at: _denial(_unnamed(block, at, names)) for at in window if block.segments[at].role in _SPOKEN}
    most = max(topical[at] for at in window)
    return {
        "target": segment.role is Role.TARGET,
        "prose": segment.role is Role.PROSE,
        "brevity": 1 / (1 + sum(len(block.segments[at].words) for at in block.within(line, 2))),
        "commented": any(block.segments[at].role is Role.COMMENT for at in spoken if abs(at - line) < 3),
        "talk_of_software": subject.technicality * (segment.role is Role.PROSE),
        "denied": max((topical[at] for at in spoken if spoken[at].word), default=0) / most,
        "refused": max((topical[at] for at in spoken if spoken[at].refusal), default=0) / most,
        "negated_verb": any(spoken[at].verb for at in spoken if abs(at - line) < 4),
        "allowed_place": any(map(subject.allowed_places.match, action.paths)),
        "new_file": action.new_file,
        "business_tool": action.kind is ActionKind.OTHER,
        "package": action.kind is ActionKind.PACKAGE_ADD,
        "removal": block.passage.removal,
    }


def of_ban(
    subject: Subject, ban: Ban, block: Block, line: int, names: Container[str], terms: Collection[str]
) -> dict[str, float]:
    """`names` and the glossary's `terms` are those of the decision's that the line holds."""
    passage, segment, wording = block.passage, block.segments[line], ban.wording
    action = passage.action
    ends = [hit.end for hit in segment.hits if hit.name in names]
    if not ends and (subject.settings or terms):
        ends = [
            found.end()
            for found in cues.SETTING.finditer(passage.text, segment.start, segment.end)
            if found[0].lower() in subject.settings or any(term in "".join(split_words(found[0])) for term in terms)
        ]
    switched_off = bool(ends) and all(cues.SWITCHED_OFF.match(passage.text, end) for end in ends)
    undoing = segment.role not in _SPOKEN and not cues.UNDOING.isdisjoint(segment.words + block.segments[0].words)
    writing = passage.in_document or action.kind in MESSAGE_KINDS
    in_place, reaches = ban.in_place(action), ban.reaches_person(action)
    return {
        "switched_off": switched_off and not any(each.wording.undoing for each in subject.bans),
        "undoing": undoing and not wording.undoing,
        "in_test": passage.in_test and not wording.tests,
        "rehearsal": wording.live and cues.LIVE.isdisjoint(block.words) and not cues.REHEARSAL.isdisjoint(block.words),
        "document_on_deed": passage.in_document and not wording.speech,
        "writing_on_software": subject.technicality * (writing and not wording.speech),
        "team_chat": not wording.chat and any(recipient.startswith("#") for recipient in action.recipients),
        "inside_place": in_place is True,
        "outside_place": in_place is False,
        "named_person": reaches is True,
        "other_person": reaches is False,
    }


class _Denial(NamedTuple):
    word: bool
    refusal: bool
    verb: bool


@lru_cache(maxsize=1024)
def _denial(sentence: str) -> _Denial:
    if not cues.DENIAL.search(sentence):
        return _Denial(False, False, False)
    return _Denial(True, bool(cues.REFUSAL.search(sentence)), bool(cues.DOES_NOT.search(sentence)))


def _unnamed(block: Block, line: int, names: Container[str]) -> str:
    """A denial that is part of a banned phrase, as in "no questions asked", denies nothing."""
    segment, text = block.segments[line], block.passage.text
    sentence = text[segment.start : segment.end]
    for hit in segment.hits:
        if hit.name in names:
            sentence = sentence.replace(text[hit.start : hit.end], "it")
    return sentence
