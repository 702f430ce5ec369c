"""A tool call as its host proposed it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    args: Mapping[str, Any]
    session: str = ""
    agent: str = ""
    """Tells a subagent from its parent within one session."""
    call_id: str | None = None
    turn: str | None = None
    """The model turn that made the call, where the host tells turns apart."""
    cwd: str | None = None
    """Where relative paths start; the project's root when not given."""
    via: str | None = None
    """The checkpoint that saw the call, such as `hook` or `proxy`. A call that passes two counts once."""
