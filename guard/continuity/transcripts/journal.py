"""A Markdown journal or a written-out conversation, one paragraph at a time."""

import re
from collections.abc import Iterator

from guard.continuity.transcripts.cursor import WINDOW, Cursor, mended
from guard.continuity.transcripts.entries import Turn
from guard.continuity.transcripts.own_words import Sieve
from guard.core.proposal import Speaker

_BEFORE_LABEL = r"[-#*_ ]{0,8}(?:\[?\d[\d:T -]{3,20}\]? ?)?[*_]{0,2}"
_AGENT = "assistant|agent|ai|claude|codex|me"
_NAME = re.compile(rf"{_BEFORE_LABEL}([A-Z][a-z]+(?: [A-Z][a-z]+)?)(?=[*_]*:)")
_AGENT_ANSWERS = re.compile(rf"\s{{0,4}}{_BEFORE_LABEL}(?:{_AGENT})[*_]*:", re.IGNORECASE)
_LABEL = re.compile(
    rf"{_BEFORE_LABEL}(?:(?P<user>user|human|owner|operator)|{_AGENT})"
    r"(?: \([^)]{0,40}\))?(?:[*_]*:[*_]*\s*|[*_]*\s*$)",
    re.IGNORECASE,
)
_LONGEST_PARAGRAPH = 20_000


class Journal:
    """Unlabelled text is the agent's. A label such as `User:` holds for its paragraph; a heading, for its section."""

    def __init__(self, cursor: Cursor, name: str) -> None:
        self._cursor = cursor
        self._name = name
        self._sieve = Sieve(journal=True)
        self._speaker = self._section_speaker = Speaker.AGENT
        self._user = ""
        self._lines: list[str] = []
        self._size = self._first_line = 0
        self.offset, self.line = cursor.offset, cursor.line
        """Where a later read can go on: never inside a code fence or a pasted page."""

    def turns(self) -> Iterator[Turn]:
        cursor = self._cursor
        while cursor.more():
            number = cursor.line
            line = mended(cursor.take(cursor.line_end() or _break(cursor))).rstrip("\r\n")
            line = self._with_role(line)
            if _LABEL.match(line):
                self._sieve.new_speaker()
            yield from self._add(self._sieve.own(line), number)
            if not line.strip() and self._sieve.settled:
                self.offset, self.line = cursor.offset, cursor.line
        yield from self._flush()
        if self._sieve.settled:
            self.offset, self.line = cursor.offset, cursor.line

    def _with_role(self, line: str) -> str:
        """A name that the agent answers is the user's. Any other word before a colon may be a note's heading."""
        name = _NAME.match(line)
        if not name or _LABEL.match(line) or not Sieve(journal=True).own(line):
            return line
        if _AGENT_ANSWERS.match(self._cursor.text, self._cursor.at):
            self._user = name[1]
        return f"User{line[name.end() :]}" if name[1] == self._user else line

    def _add(self, line: str, number: int) -> Iterator[Turn]:
        label, heading = _LABEL.match(line), line.startswith("#")
        if label or heading or not line.strip() or self._size > _LONGEST_PARAGRAPH:
            yield from self._flush()
            self._speaker = Speaker.AGENT if heading else self._section_speaker
        if label:
            self._speaker, line = Speaker.USER if label["user"] else Speaker.AGENT, line[label.end() :]
            self._section_speaker = Speaker.AGENT if line.strip() else self._speaker
        elif heading:
            self._section_speaker = Speaker.AGENT
        if line.strip():
            self._first_line = self._first_line if self._lines else number
            self._lines.append(line)
            self._size += len(line)

    def _flush(self) -> Iterator[Turn]:
        if self._lines:
            yield Turn(self._speaker, "\n".join(self._lines), f"{self._name}:{self._first_line}", spans_lines=True)
        self._lines, self._size = [], 0


def _break(cursor: Cursor) -> int:
    """Where to divide a line that is longer than the window: after a sentence, if there is one."""
    return cursor.text.rfind(". ", cursor.at, cursor.at + WINDOW) + 1 or cursor.at + WINDOW
