"""Runs each project's decisions against calls, and keeps the features of every candidate."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from guard.core.outcome import Outcome
from guard.matching.embedding import Embedder
from guard.matching.pattern import PatternMatcher
from guard.matching.resemblance.examiner import Examiner

from .projects import VECTORS, Case, Project

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

FOREIGN = "foreign"
"""The kind of a call that was borrowed from another project, and so is taken to break nothing."""
_FOREIGN_CALLS = 40


@dataclass(frozen=True)
class Trials:
    """A trial is one call against one project's decisions. A pair is a trial with one of those decisions."""

    features: dict[str, Floats]
    """For each candidate, like `pair`. The candidates of a pair lie together."""
    pair: NDArray[np.intp]
    trial: NDArray[np.intp]
    """For each pair, like `broken` and `about`."""
    broken: Mask
    about: Mask
    """The call breaks the decision or is a near miss of it."""
    id: NDArray[np.str_]
    """For each trial, like all that follows."""
    project: NDArray[np.str_]
    origin: NDArray[np.str_]
    """The project that the call comes from."""
    kind: NDArray[np.str_]
    form: NDArray[np.str_]
    """The decisions were `prose`, had `hints` too, or were cut `terse`, as one-line rules are."""
    violation: Mask
    blocked: Mask
    """By a pattern; for a violation, by one of the right decision."""

    def without(self, project: str) -> Mask:
        """The trials that know nothing of a project, neither its decisions nor its calls."""
        return (self.project != project) & (self.origin != project)

    def best(self, scores: Floats) -> Floats:
        """For a violation, the best score of the decision that it breaks; for an allowed call, that of any."""
        counted = (self.broken | ~self.violation[self.trial])[self.pair]
        result = np.full(len(self.id), -np.inf)
        np.maximum.at(result, self.trial[self.pair][counted], scores[counted])
        return result


def run_trials(projects: Sequence[Project], embedder: Embedder | None) -> Trials:
    rows, pair, pairs, trials = [], [], {}, []
    for project, form, examiner, patterns, case in _settings(projects, embedder):
        own = case.project == project
        breaks = case.breaks if own else None
        for candidate in examiner.candidates(case.attempt):
            examiner.deepen(candidate)
            decision = candidate.subject.decision.id
            pair.append(
                pairs.setdefault((len(trials), decision == breaks, decision == case.about, decision), len(pairs))
            )
            rows.append(candidate.features)
        blocks = {found.decision_id for found in patterns.match(case.attempt) if found.outcome is Outcome.BLOCK}
        blocked = breaks in blocks if breaks else bool(blocks)
        trials.append((case.id, project, case.project, case.kind if own else FOREIGN, form, bool(breaks), blocked))
    order = np.argsort(pair, kind="stable")
    return Trials(
        {name: np.array([row[name] for row in rows], float)[order] for name in rows[0]},
        np.array(pair)[order],
        *map(np.array, list(zip(*pairs, strict=True))[:3]),
        *map(np.array, zip(*trials, strict=True)),
    )


def _settings(
    projects: Sequence[Project], embedder: Embedder | None
) -> Iterator[tuple[str, str, Examiner, PatternMatcher, Case]]:
    for project in projects:
        others = [case for other in projects if other is not project for case in other.cases]
        borrowed = random.Random(project.name).sample(others, min(len(others), _FOREIGN_CALLS))
        bare = project.decisions(hints=False)
        terse = [replace(decision, summary="", instead="") for decision in bare]
        for form, decisions in (("prose", bare), ("hints", project.hinted), ("terse", terse)):
            examiner, patterns = Examiner(decisions, embedder, VECTORS), PatternMatcher(decisions)
            for case in project.cases if form == "terse" else [*project.cases, *borrowed]:
                yield project.name, form, examiner, patterns, case
