"""Reads one sentence of prose into what it bans, names and allows."""

from guard.sources.prose.sentence import read_sentence

__all__ = ["read_sentence"]
