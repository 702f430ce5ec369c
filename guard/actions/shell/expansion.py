"""Turns the words of a skeleton into arguments. What cannot be known stays as it was written."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass

from guard.actions.shell.quoting import PLACEHOLDER, Piece, Pieces, Quoted, Substitution, Variable
from guard.actions.shell.scope import Scope

_MAX_ALTERNATIVES = 64
_BRACES = re.compile(r"\{([^{},]*+,[^{}]*+)\}|\{([0-9]{1,6})\.\.([0-9]{1,6})\}")


@dataclass(frozen=True, slots=True)
class Expander:
    pieces: Pieces
    scope: Scope
    substitute: Callable[[Substitution], tuple[str, bool]]
    """Reads a substitution, and gives the text that stands for it and whether that is its real output."""

    def arguments(self, words: list[str]) -> list[str]:
        return [field for word in words for variant in self._braces(word) for field in self._fields(variant)]

    def word(self, word: str) -> str:
        """A word that is not split: an assignment's value, or a redirect's target."""
        return self._text(self._tilde(word))

    def _text(self, skeleton: str) -> str:
        return PLACEHOLDER.sub(lambda match: self._value(self.pieces.items[int(match[1])])[0], skeleton)

    def _fields(self, word: str) -> list[str]:
        fields: list[list[str]] = [[]]
        for position, part in enumerate(PLACEHOLDER.split(self._tilde(word))):
            text, splits = self._value(self.pieces.items[int(part)]) if position % 2 else (part, False)
            if not splits:
                fields[-1] += [text] if text or position % 2 else []
                continue
            first, *others = ([item] if item else [] for item in re.split(r"\s+", text))
            fields[-1] += first
            fields += others
        return ["".join(parts) for parts in fields if parts]

    def _value(self, piece: Piece) -> tuple[str, bool]:
        """The piece's text, and whether the shell splits that into words when it is not quoted."""
        if isinstance(piece, str):
            return piece, False
        if isinstance(piece, Quoted):
            return self._text(piece.skeleton), False
        if isinstance(piece, Substitution):
            return self.substitute(piece)
        return self._variable(piece)

    def _variable(self, variable: Variable) -> tuple[str, bool]:
        value, operand = self._lookup(variable.name), self._text(variable.operand)
        if variable.operator and not value:
            return operand, False
        whole = variable.operator or operand in ("", "[@]", "[*]")
        if value is not None and whole and self.scope.budget.spend(len(value)):
            return value, True
        return (f"${{{variable.name}{operand}}}" if variable.braced else f"${variable.name}"), False

    def _lookup(self, name: str) -> str | None:
        if name in self.scope.variables:
            return self.scope.variables[name]
        if name == "PWD":
            return os.path.normpath(self.scope.absolute("."))
        return os.path.expanduser("~") if name == "HOME" else None

    def _tilde(self, word: str) -> str:
        if word == "~" or word.startswith("~/"):
            return self.pieces.add(self._lookup("HOME") or "~") + word[1:]
        return word

    def _braces(self, word: str) -> list[str]:
        if "{" not in word:
            return [word]
        done, waiting = [], [word]
        while waiting:
            current = waiting.pop()
            if not (match := _BRACES.search(current)):
                done.append(current)
                continue
            items = match[1].split(",") if match[1] else range(int(match[2]), int(match[3]) + 1)
            too_many = len(done) + len(waiting) + len(items) > _MAX_ALTERNATIVES
            if not items or too_many or not self.scope.budget.spend(len(items) * (len(current) + 20)):
                return [word]
            waiting += [f"{current[: match.start()]}{item}{current[match.end() :]}" for item in reversed(items)]
        return list(dict.fromkeys(done))
