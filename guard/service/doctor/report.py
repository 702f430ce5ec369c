"""What the doctor examines, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from guard.facade.guard import Guard


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """The guard works, at less than full strength."""
    PROBLEM = "problem"
    """Calls go unchecked, or are refused for no decision."""


@dataclass(frozen=True, slots=True)
class Result:
    subject: str
    status: Health
    message: str
    mend: str = ""


@dataclass(frozen=True, slots=True)
class Setting:
    guard: Guard
    start: Path
    guarded: bool
    """A hook takes the root for a project."""
    trust_project: bool
    """Any hook command in the project's settings may be run."""


def ok(subject: str, message: str) -> Result:
    return Result(subject, Health.OK, message)


def warning(subject: str, message: str, mend: str) -> Result:
    return Result(subject, Health.WARNING, message, mend)


def problem(subject: str, message: str, mend: str) -> Result:
    return Result(subject, Health.PROBLEM, message, mend)


def at(value: object, *keys: str) -> object:
    """A value deep in a host's settings, whatever their shape. None if it is not there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
