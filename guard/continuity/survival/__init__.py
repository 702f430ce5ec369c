"""Grades how much of a decision a summary kept."""

from guard.continuity.survival.grading import Grade, grade

__all__ = ["Grade", "grade"]
