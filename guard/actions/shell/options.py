"""Splits a program's arguments into options and operands, the way getopt does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache


class Argument(str):
    """An argument, or the value part of one, that knows where it stands in its command."""

    position: int
    offset: int

    def __new__(cls, text: str, position: int, offset: int = 0) -> "Argument":
        argument = super().__new__(cls, text)
        argument.position, argument.offset = position, offset
        return argument

    def after(self, length: int) -> "Argument":
        return Argument(self[length:], self.position, self.offset + length)


@cache
def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


@dataclass(slots=True)
class Options:
    """Methods take the spellings of an option in one string: `"-m --message"`."""

    operands: list[Argument] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    pairs: list[tuple[str, Argument]] = field(default_factory=list)

    def has(self, spellings: str) -> bool:
        return not self.flags.isdisjoint(names(spellings))

    def values(self, spellings: str) -> list[Argument]:
        return [value for name, value in self.pairs if name in names(spellings)]

    def value(self, spellings: str) -> str:
        return str(values[-1]) if (values := self.values(spellings)) else ""

    def operand(self, index: int) -> str:
        return str(self.operands[index]) if index < len(self.operands) else ""


def parse_options(
    arguments: Sequence[Argument], valued: str = "", *, attached: str = "", stop: bool = False
) -> Options:
    """`valued` options take a value; `attached` ones only in the same word. `stop` ends them at an operand."""
    options, remaining = Options(), iter(arguments)
    for argument in remaining:
        if argument == "--":
            options.operands += remaining
        elif argument == "-" or not argument.startswith("-"):
            options.operands.append(argument)
            options.operands += remaining if stop else ()
        else:
            name, value = _option(argument, options.flags, names(valued), names(attached))
            if value is None and name in names(valued):
                value = next(remaining, None)
            if value is not None:
                options.pairs.append((name, value))
    return options


def _option(
    argument: Argument, flags: set[str], valued: frozenset[str], attached: frozenset[str]
) -> tuple[str, Argument | None]:
    name, equals, _ = argument.partition("=")
    if name.startswith("--") or (len(name) > 2 and name in valued):
        flags.add(name)
        return name, argument.after(len(name) + 1) if equals else None
    for end, letter in enumerate(argument[1:], 2):
        flags.add(name := f"-{letter}")
        if name in valued or name in attached:
            return name, argument.after(end) or None
    return name, None
