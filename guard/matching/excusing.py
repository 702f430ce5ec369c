"""An action that a clause's `except` lets through is not then stopped for resembling that clause."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from guard.core.attempt import Attempt, Matcher
from guard.core.verdict import Finding
from guard.matching.clauses import ClauseTest, fold_package


class Excusing:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher

    def match(self, attempt: Attempt) -> Iterable[Finding]:
        return [finding for finding in self._matcher.match(attempt) if not any(_excuses(attempt, finding))]


def _excuses(attempt: Attempt, finding: Finding) -> Iterator[bool]:
    # The line that adds a package is one action, and adding the package is another.
    line = fold_package(finding.evidence)
    actions = [
        action
        for action in attempt.actions
        if action is finding.action or (action.package and fold_package(action.package) in line)
    ]
    for prohibition in finding.decision.prohibitions:
        for clause in prohibition.clauses:
            if clause.exceptions and not (clause.similar_to or clause.fuzzy):
                plain, excepted = ClauseTest(replace(clause, exceptions=())), ClauseTest(clause)
                for action in actions:
                    named = plain.evidence(attempt.call, action) is not None
                    yield named and excepted.evidence(attempt.call, action) is None
