"""Finds the objects in a tool's result, whether it is data, JSON text, MCP content or lines of `Name: value`."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from guard.actions.arguments import plain

_MAX_DEPTH = 12
_FIELD = re.compile(r"[ \t*-]*([A-Za-z][\w -]{0,24}?)\**:\**[ \t]+(\S.*)")
_QUOTED_MAIL = re.compile(r"(?im)^\W*(original message|forwarded message|begin forwarded)")
_ID_KEYS = re.compile(r"(thread|message|email|conversation)?[_ -]?(id|ts)", re.IGNORECASE)
_ID_IN_TEXT = re.compile(r"\bID:?\s+<?([\w.@+=-]{6,})")

_Wanted = Callable[[Mapping[str, object]], bool]


def objects_in(result: object, wanted: _Wanted) -> Iterator[Mapping[str, object]]:
    """The outermost objects that are wanted."""
    return _search(plain(result), wanted, _MAX_DEPTH)


def ids_in(result: object) -> list[str]:
    """The ids that the result of sending a message gives to it and to its thread."""
    items = objects_in(result, lambda item: any(map(_ID_KEYS.fullmatch, item)))
    ids = [value for item in items for key, value in item.items() if _ID_KEYS.fullmatch(key)]
    ids += _ID_IN_TEXT.findall(str(result)[:2_000])
    return [str(each) for each in ids[:10] if isinstance(each, str | int)]


def _search(value: object, wanted: _Wanted, depth: int) -> Iterator[Mapping[str, object]]:
    if isinstance(value, str):
        value = _parse(value)
    if isinstance(value, dict) and wanted(value):
        yield value
    elif isinstance(value, dict | list) and depth:
        for child in value.values() if isinstance(value, dict) else value:
            yield from _search(child, wanted, depth - 1)


def _parse(text: str) -> object:
    if text.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return list(_blocks(text)) if "\n" in text else None


def _blocks(text: str) -> Iterator[dict[str, str]]:
    """Runs of `Name: value` lines. A name that comes again starts the next run."""
    block: dict[str, str] = {}
    for line in _QUOTED_MAIL.split(text, maxsplit=1)[0].splitlines():
        field = _FIELD.match(line)
        if block and (not field or field[1] in block):
            yield block
            block = {}
        if field:
            block[field[1]] = field[2].strip()
    if block:
        yield block
