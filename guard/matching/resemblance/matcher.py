"""Scores the candidates of a call, and reports those that pass a threshold."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from guard.core.attempt import Attempt
from guard.core.decision import Decision
from guard.core.errors import InputError
from guard.core.outcome import Certainty
from guard.core.verdict import Finding
from guard.matching.embedding import Embedder
from guard.matching.resemblance.calibration import calibration_for, probability, weigh
from guard.matching.resemblance.comparison import Candidate, deepen
from guard.matching.resemblance.examiner import Examiner
from guard.matching.resemblance.subject import bans_of

_SENSITIVITY_RANGE = 4.0
"""How far the thresholds move, in log-odds, from the quietest setting to the keenest."""
_USUAL_DECISIONS = 5
_LINES_PER_DECISION = 3


def needs_model(decisions: Sequence[Decision]) -> bool:
    """Whether any of the decisions is matched by meaning."""
    return any(map(bans_of, decisions))


class ResemblanceMatcher:
    def __init__(
        self,
        decisions: Sequence[Decision],
        embedder: Embedder | None,
        *,
        cache_dir: Path | None = None,
        sensitivity: float = 0.5,
    ) -> None:
        """`sensitivity` runs from 0, the quietest, to 1, the keenest."""
        if not 0 <= sensitivity <= 1:
            raise InputError(f"the sensitivity is {sensitivity}: give a number from 0 to 1")
        self._examiner = Examiner(decisions, embedder, cache_dir)
        self._calibration = calibration_for(embedder)
        self._keenness = (sensitivity - 0.5) * _SENSITIVITY_RANGE
        self._crowd = math.log(max(1, len(self._examiner.subjects) / _USUAL_DECISIONS))

    def match(self, attempt: Attempt) -> list[Finding]:
        best: dict[tuple[str, int], Finding] = {}
        for candidate, score in self._scored(attempt):
            if score + self._keenness >= self._calibration.flag:
                finding = self._finding(candidate, score)
                key = (finding.decision_id, id(finding.action))
                best[key] = max(best.get(key, finding), finding, key=_firmness)
        return sorted(best.values(), key=_firmness, reverse=True)

    def _scored(self, attempt: Attempt) -> Iterator[tuple[Candidate, float]]:
        calibration = self._calibration
        for candidate in self._examiner.candidates(attempt):
            candidate.features["bias"] = 1
            if calibration.screen:
                if weigh(calibration.screen, candidate.features) - self._crowd + self._keenness < calibration.look:
                    continue
                attempt.check_deadline()
                deepen(candidate, self._examiner.space)
            yield candidate, weigh(calibration.weights, candidate.features) - self._crowd

    def _finding(self, candidate: Candidate, score: float) -> Finding:
        action, features = candidate.passage.action, candidate.features
        strong = score + self._keenness >= self._calibration.pause and not action.draft  # a draft reaches nobody
        return Finding.of(
            candidate.subject.decision,
            Certainty.STRONG if strong else Certainty.WEAK,
            "literal" if features["literal"] else "sign" if features["sign"] else "semantic",
            candidate.passage.evidence(candidate.segment),
            action,
            candidate.ban.prohibition,
            score=probability(score),
        )


def _firmness(finding: Finding) -> tuple[int, float]:
    return finding.outcome.rank, finding.score or 0
