"""The values of a JSONL file or a JSON array, one at a time, however large the file or a line of it."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from guard.continuity.transcripts.cursor import WINDOW, Cursor

TRUNCATED = "truncated last row"
DAMAGED = "damaged row"
CUT = "end of an overlong text"
OVERLONG = "overlong row"

_LONGEST_ROW = 8 * WINDOW
_SHORT_TEXT = 2_000
"""What is kept of each string once a row has used half its room."""
_BLANK = re.compile(r"[\s\ufeff\0]+")
_BETWEEN = re.compile(r"[\s,]+")
_STRING = re.compile(r'(?:[^"\\\n]++|\\u[0-9a-fA-F]{4}|\\[^u\n])*+')
_SCALARS = re.compile(r'[^"\[\]{}\n]+')
_REST_OF_LINE = re.compile(r"[^\n]+")
_LONGEST_ESCAPE = 6
_DECODER = json.JSONDecoder(strict=False)
_UNREADABLE = object()


def rows(cursor: Cursor, skipped: Counter[str], *, lines: bool) -> Iterator[tuple[int, object]]:
    """Each row with its line. A row that is passed over is None; a truncated last one is left for a later read."""
    while True:
        cursor.skip(_BLANK if lines else _BETWEEN)
        if not cursor.more() or (not lines and cursor.text[cursor.at] == "]"):
            return
        line = cursor.line
        row, whole = _line(cursor, skipped) if lines else _element(cursor, skipped)
        if row is _UNREADABLE:
            skipped[DAMAGED if whole else TRUNCATED] += 1
            if not whole:
                return
        yield line, None if row is _UNREADABLE else row


def _line(cursor: Cursor, skipped: Counter[str]) -> tuple[object, bool]:
    if end := cursor.line_end():
        text = cursor.take(end)
        return _parse(text), text.endswith("\n")
    row, _ = _shortened(cursor, skipped, one_line=True)
    cursor.skip(_REST_OF_LINE)
    whole = cursor.more()
    cursor.take(cursor.at + whole)
    return row, whole


def _element(cursor: Cursor, skipped: Counter[str]) -> tuple[object, bool]:
    try:
        row, end = _DECODER.raw_decode(cursor.text, cursor.at)
    except (ValueError, RecursionError):
        return _shortened(cursor, skipped, one_line=False)
    cursor.take(end)
    return row, True


def _parse(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return _UNREADABLE


def _shortened(cursor: Cursor, skipped: Counter[str], *, one_line: bool) -> tuple[object, bool]:
    """Walk over a value that does not fit the window, keeping the start of each string. Also whether it ended."""
    kept = bytearray()
    depth, ended = 0, False
    while not ended and cursor.more() and not (one_line and cursor.text[cursor.at] == "\n"):
        if cursor.text[cursor.at] == '"':
            piece = _string(cursor, WINDOW if len(kept) < _LONGEST_ROW / 2 else _SHORT_TEXT, skipped)
        else:
            scalars = _SCALARS.match(cursor.text, cursor.at)
            piece = cursor.take(scalars.end() if scalars else cursor.at + 1)
            depth += (piece in "[{") - (piece in "]}")
        if len(kept) <= _LONGEST_ROW:
            kept += piece.encode(errors="surrogatepass")
        ended = depth <= 0
    if ended and len(kept) > _LONGEST_ROW:
        skipped[OVERLONG] += 1
        return None, True
    return _parse(kept.decode(errors="surrogatepass")), ended


def _string(cursor: Cursor, room: int, skipped: Counter[str]) -> str:
    cursor.take(cursor.at + 1)
    cursor.more()
    kept = cursor.take(_string_end(cursor, room))
    after_kept = cursor.offset
    while cursor.more() and cursor.text[cursor.at] not in '"\n':
        cursor.take(max(_string_end(cursor, WINDOW - _LONGEST_ESCAPE), cursor.at + 1))
    if cursor.offset > after_kept:
        skipped[CUT] += 1
    closed = cursor.text.startswith('"', cursor.at)
    return f'"{kept}{cursor.take(cursor.at + closed)}'


def _string_end(cursor: Cursor, room: int) -> int:
    found = _STRING.match(cursor.text, cursor.at, cursor.at + room)
    return found.end() if found else cursor.at
