"""A call's arguments as plain data, and as text that patterns can read."""

import dataclasses
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")
_MAX_DEPTH = 80


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """The words of a snake, camel, kebab or dotted name, in lower case."""
    return tuple(word.lower() for word in _WORD.findall(name))


@lru_cache(maxsize=4096)
def _snake(name: str) -> str:
    return "_".join(words(name))


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """Any object as strings, numbers, lists and dicts. Iterators are left unread: the tool still needs them."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if id(value) in within or len(within) > _MAX_DEPTH:
        return None
    try:
        return _convert(value, (*within, id(value)))
    except Exception:  # noqa: BLE001 - a foreign object's own methods may raise anything
        return f"<{type(value).__name__}>"


def _convert(value: Any, within: tuple[int, ...]) -> Any:
    if isinstance(value, Mapping):
        return {key if type(key) is str else str(plain(key)): plain(item, within) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item, within) for item in value]
    if isinstance(value, Enum):
        return plain(value.value, within)
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value).decode("utf-8", "replace")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: plain(getattr(value, field.name), within) for field in dataclasses.fields(value)}
    if hasattr(type(value), "model_dump"):
        return plain(dict(value), within)
    return str(value)


def decoded(text: str) -> Any:
    """The object or list that a string holds as JSON; else the string."""
    if text.lstrip().startswith(("{", "[")):
        try:
            return plain(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            pass
    return text


def strings(value: Any) -> Iterator[str]:
    """Every value in a nest of plain data, without the keys."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)
    elif value is not None and value != "":
        yield _scalar(value)


def lines(value: Any, label: str = "") -> Iterator[str]:
    """Plain data as `key: value` lines, a nested key after its parents."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from lines(item, f"{label}.{key}" if label else key)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for item in value:
            yield from lines(item, label)
    elif text := ", ".join(strings(value)):
        yield f"{label}: {text}" if label else text


def _scalar(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return hex(value) if isinstance(value, int) and value.bit_length() > 2000 else str(value)


class Arguments:
    """Arguments that a reader takes one by one, by their names in snake case, so that the rest are never lost."""

    __slots__ = ("_left", "all")

    def __init__(self, args: Mapping[str, Any]) -> None:
        self.all = args
        self._left: dict[str, str] = {}
        for key in args:
            name = _snake(key)
            self._left[f"{name} {key}" if name in self._left else name] = key

    def names(self) -> list[str]:
        """The names not yet taken."""
        return list(self._left)

    def left(self) -> dict[str, Any]:
        """The arguments not yet taken, under their own names."""
        return {key: self.all[key] for key in self._left.values()}

    def has(self, *names: str) -> bool:
        return any(self.all[key] is not None for name, key in self._left.items() if name in names)

    def peek(self, name: str) -> Any:
        return self.all[self._left[name]] if name in self._left else None

    def take(self, *names: str) -> Any:
        """The first of these that has a value."""
        for name in names:
            if name in self._left and (value := self.all[self._left.pop(name)]) is not None:
                return value
        return None

    def text(self, *names: str) -> str | None:
        """The first of these that has a value, as text."""
        value = self.take(*names)
        if value is None or isinstance(value, str):
            return value
        return "\n".join(line for item in (value if isinstance(value, list) else [value]) for line in lines(item))

    def every(self, *names: str) -> list[Any]:
        """The values of all of these."""
        return [value for name in names if (value := self.take(name)) is not None]

    def flag(self, *names: str) -> bool:
        return any(value is True or value in ("true", "True") for value in self.every(*names))

    def rename(self, names: Iterable[str], new: str) -> None:
        """Let the first of these that has a value go by another name."""
        if old := next(filter(self.has, names), None):
            self._left[new] = self._left.pop(old)

    def drop(self, *names: str) -> None:
        """Leave out arguments that steer the tool, and that it neither writes nor sends."""
        for name in names:
            self._left.pop(name, None)

    def rest(self) -> str:
        """The text in what was not taken, as `key: value` lines. Switches and numbers only steer a known tool."""
        return "\n".join(lines({key: item for key, item in self.left().items() if isinstance(item, str | list | dict)}))


def joined(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))
