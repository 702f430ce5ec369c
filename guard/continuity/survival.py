"""Grades how much of a decision a summary kept."""

from typing import Literal

from rapidfuzz import fuzz

from guard.continuity.capture.cues import plain
from guard.continuity.capture.probe import shipped_probe
from guard.continuity.capture.sentences import sentences
from guard.matching.embedding import Embedder

Grade = Literal["full", "partial", "lost"]


def grade(decision_text: str, summary: str, embedder: Embedder | None) -> Grade:
    kept = [each.text for each in sentences(summary) if shipped_probe().score(each.text, embedder) >= 0.5]
    best = max((fuzz.token_set_ratio(plain(decision_text), plain(each)) for each in kept), default=0)
    return "full" if best > 70 else "partial" if best > 40 else "lost"
