"""Features of how and where a line stands, which tell doing a thing from speaking of it."""

import math
from collections.abc import Sequence

from guard.core.action import MESSAGE_KINDS, ActionKind
from guard.matching.resemblance import cues
from guard.matching.resemblance.names import Hit
from guard.matching.resemblance.passage import Passage
from guard.matching.resemblance.segments import Role
from guard.matching.resemblance.subject import Ban


def describe(ban: Ban, passage: Passage, index: int, hits: Sequence[Hit]) -> dict[str, float]:
    action, segment = passage.action, passage.segments[index]
    spoken = segment.role in (Role.PROSE, Role.COMMENT)
    message = action.kind in MESSAGE_KINDS
    writing = message or passage.in_document
    denied = spoken and bool(cues.DENIAL.search(passage.line(index)))
    denials = len(cues.DENIAL.findall(passage.text, max(0, segment.start - 200), segment.end + 200))
    off = bool(hits) and all(cues.SWITCHED_OFF.match(passage.text, hit.end) for hit in hits)
    inside = bool(ban.places and any(map(ban.places.match, action.paths)))
    reached = bool(ban.people and any(map(ban.people.match, action.recipients + action.mentions)))
    return {
        "denied": denied and not ban.negative,
        "denied_neg": denied and ban.negative,
        "denials_near": min(3, denials) * spoken,
        "switched_off": off and not ban.of_removal,
        "undoing": not ban.of_removal and not spoken and not cues.UNDOING.isdisjoint(segment.words + passage.segments[0].words),
        "comment": segment.role is Role.COMMENT,
        "target": segment.role is Role.TARGET,
        "old_target": segment.role is Role.TARGET and action.kind is ActionKind.FILE_WRITE and not action.new_file,
        "prose": segment.role is Role.PROSE,
        "test": passage.in_test,
        "doc_of_deed": passage.in_document and not ban.of_speech,
        "message_of_deed": message and not ban.of_speech,
        "doc_of_speech": passage.in_document and ban.of_speech,
        "message_of_speech": message and ban.of_speech,
        "code_of_speech": not writing and not spoken and ban.of_speech,
        "command": action.kind is ActionKind.COMMAND_RUN,
        "package": action.kind is ActionKind.PACKAGE_ADD,
        "other": action.kind is ActionKind.OTHER,
        "inside_place": inside,
        "outside_place": bool(ban.places and action.path) and not inside,
        "named_person": reached,
        "other_person": bool(ban.people and action.recipients) and not reached,
        "size": math.log(len(passage.segments)),
        "short": 1 / (1 + len(segment.words)),
        "removal": passage.removal,
        "shrinks": len(action.removed) > len(action.added) and not passage.removal,
    }
