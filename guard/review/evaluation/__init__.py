"""Scores labelled cases through the real engine."""
