"""The matcher for clauses that need no model: patterns, which are certain, and fuzzy phrases."""

from collections.abc import Iterator, Sequence

from guard.core.action import Action
from guard.core.attempt import Attempt
from guard.core.decision import Decision
from guard.core.outcome import Certainty
from guard.core.verdict import Finding
from guard.matching.clauses import ClauseTest
from guard.matching.fuzzy import fold
from guard.matching.index import ClauseIndex


class PatternMatcher:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._entries = [
            (decision, prohibition, ClauseTest(clause))
            for decision in decisions
            for prohibition in decision.prohibitions
            for clause in prohibition.clauses
            if not clause.similar_to
        ]
        self._index = ClauseIndex([test for _, _, test in self._entries])

    def match(self, attempt: Attempt) -> list[Finding]:
        shell = attempt.shell
        return [finding for action in attempt.actions for finding in self._findings(attempt, action, shell)]

    def _findings(self, attempt: Attempt, action: Action, shell: bool) -> Iterator[Finding]:
        folded = None
        for number in self._index.candidates(attempt.call, action):
            attempt.check_deadline()
            decision, prohibition, test = self._entries[number]
            evidence = test.evidence(attempt.call, action, shell=shell)
            if evidence is None:
                continue
            # A draft reaches nobody, so it is only a reminder, unless the clause bans the drafting tool.
            ceiling = Certainty.WEAK if action.draft and not test.clause.tool else None
            if not test.clause.fuzzy:
                yield Finding.of(decision, ceiling or Certainty.CERTAIN, "pattern", evidence, action, prohibition)
                continue
            folded = folded or fold(action.added)
            if alike := test.fuzzy.search(action.added, folded):
                certainty, score, line = alike
                yield Finding.of(decision, ceiling or certainty, "fuzzy", line, action, prohibition, score=score)
