"""Runs a set of decisions over calls that were already made, and records nothing."""
