"""Hints without effort: from a language model's answer, from a commit, or one line at a time."""
