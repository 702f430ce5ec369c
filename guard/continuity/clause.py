"""The words that make a summariser keep negative decisions. This module imports nothing."""

COMPACTION_CLAUSE = "including any decisions NOT to take action and any constraints that were maintained"


def with_compaction_clause(prompt: str | None = None) -> str:
    """A summariser's prompt with the clause added at its end, unless it has the clause already."""
    if prompt is not None and not isinstance(prompt, str):
        raise TypeError(f"the prompt must be text, not {type(prompt).__name__}")
    prompt = prompt or ""
    if COMPACTION_CLAUSE in " ".join(prompt.split()):
        return prompt
    return "\n\n".join(filter(None, (prompt.rstrip(), f"Summarise what happened, {COMPACTION_CLAUSE}.")))
