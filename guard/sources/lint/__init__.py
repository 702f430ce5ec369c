"""Finds the faults that keep a decision from doing its job."""

from guard.sources.lint.checks import lint_rulebook
from guard.sources.lint.problem import Kind, Problem

__all__ = ["Kind", "Problem", "lint_rulebook"]
