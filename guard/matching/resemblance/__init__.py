"""Recognises what a decision rules out, in other words and by other routes. docs/scorer.md tells how."""

from guard.matching.resemblance.matcher import ResemblanceMatcher, needs_model

__all__ = ["ResemblanceMatcher", "needs_model"]
