"""Stops what is aimed at a person, thread, path or topic that is on hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from guard.core.action import MESSAGE_KINDS, OUTWARD_KINDS, Action, ActionKind, Effect
from guard.core.addresses import is_issue_thread
from guard.core.attempt import Attempt, Matcher
from guard.core.decision import Clause, Decision, DecisionKind, Prohibition
from guard.core.hold import Hold
from guard.core.outcome import Certainty
from guard.core.people import People, is_mail
from guard.core.verdict import Finding
from guard.ledger.store import Ledger
from guard.matching.audience import goes_by_thread, thread_of, traced
from guard.matching.globs import PathGlobs
from guard.matching.history import Found


class HoldMatcher:
    def __init__(self, people: People, by_meaning: Callable[[Sequence[Decision]], Matcher]) -> None:
        """`by_meaning` builds the matcher for topics; it is called only while there is a hold on one."""
        self._people = people
        self._by_meaning = by_meaning
        self._topics: tuple[list[Hold], Matcher] | None = None

    def claim(self, attempt: Attempt, ledger: Ledger) -> Found | None:
        actions = [action for action in attempt.actions if action.effect is not Effect.READ and not action.draft]
        if not actions:
            return None
        with ledger.read() as tables:
            holds = tables.holds.open(attempt.now)
            behind = [traced(action, tables.replies) if holds else () for action in actions]
        findings = [
            finding
            for hold in holds
            for action, people in zip(actions, behind, strict=True)
            for finding in self._against(hold, action, people)
        ]
        if topics := [hold for hold in holds if hold.topic]:
            findings += self._on_topics(topics, replace(attempt, actions=actions))
        return Found(findings) if findings else None

    def _against(self, hold: Hold, action: Action, behind: tuple[str, ...]) -> Iterator[Finding]:
        def found(certainty: Certainty, evidence: str, note: str = "") -> Finding:
            return Finding.of(_decision(hold), certainty, "hold", evidence, action, detail=_detail(hold) + note)

        if hold.path and action.kind in (ActionKind.FILE_WRITE, ActionKind.FILE_DELETE):
            path = next(filter(PathGlobs([hold.path]).match, action.paths), None)
            yield from [found(Certainty.CERTAIN, path)] if path else ()
        if action.kind not in OUTWARD_KINDS or action.effect is not Effect.ADD:
            return
        # Another tool that names the person or the thread may or may not reach them.
        certainty = Certainty.CERTAIN if action.kind in MESSAGE_KINDS else Certainty.STRONG
        if hold.thread and hold.thread == thread_of(action):
            yield found(certainty, f"thread {hold.thread}")
        elif person := held_person(hold, action.recipients + action.mentions + behind, self._people):
            yield found(certainty, f"thread {action.thread}, which reaches {person}" if person in behind else person)
        elif hold.recipients and not behind and self._could_reach(hold, action):
            note = " The guard does not know whom this thread reaches: make sure that it is somebody else."
            yield found(Certainty.STRONG, f"thread {action.thread}", note)

    def _could_reach(self, hold: Hold, action: Action) -> bool:
        """A chat or issue thread can reach only somebody who has a handle."""
        if not goes_by_thread(action):
            return False
        public = bool(action.recipients) or is_issue_thread(action.thread or "")
        return not public or not all(map(is_mail, self._people.addresses(*hold.recipients)))

    def _on_topics(self, holds: list[Hold], attempt: Attempt) -> Iterable[Finding]:
        topics = self._topics
        if topics is None or topics[0] != holds:
            topics = self._topics = holds, self._by_meaning([_decision(hold) for hold in holds])
        details = {_decision(hold).id: _detail(hold) for hold in holds}
        return [replace(each, matcher="hold", detail=details[each.decision_id]) for each in topics[1].match(attempt)]


def held_person(hold: Hold, addresses: Iterable[str], people: People) -> str | None:
    """The first of the addresses that belongs to the hold's person."""
    held = people.addresses(*hold.recipients)
    for address in addresses:
        if any(
            fnmatchcase(alias, pattern) or alias == pattern for alias in people.addresses(address) for pattern in held
        ):
            return address
    return None


def _decision(hold: Hold) -> Decision:
    source = f"hold {hold.id}"
    return Decision(
        id=f"hold:{hold.id}",
        title=f"Hold on {hold.target}",
        source=source,
        reason=hold.reason,
        kind=DecisionKind.BOUNDARY if hold.recipients else DecisionKind.DELIBERATE_INACTION,
        prohibitions=(Prohibition(source, clauses=(Clause(similar_to=(hold.topic,)),)),) if hold.topic else (),
    )


def _detail(hold: Hold) -> str:
    return f"On hold since {hold.since:%Y-%m-%d %H:%M %Z}, until {hold.end}."
