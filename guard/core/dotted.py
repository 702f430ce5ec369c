"""Dotted paths into a call's arguments."""

from collections.abc import Mapping


def values_at(args: object, dotted: str) -> list[object]:
    """The values that a path such as `passengers.name` reaches.

    A list stands for each of its items, unless the next step is an index. `*` is any key.
    """
    if isinstance(args, list | tuple):
        step, _, rest = dotted.partition(".")
        if step == "*":
            return [value for item in args for value in values_at(item, rest)]
        if step.isdecimal():
            return values_at(args[int(step)], rest) if int(step) < len(args) else []
        return [value for item in args for value in values_at(item, dotted)]
    if not dotted:
        return [args]
    if not isinstance(args, Mapping):
        return []
    if dotted in args:  # a key may itself hold a dot
        return values_at(args[dotted], "")
    step, _, rest = dotted.partition(".")
    children = args.values() if step == "*" else [args[step]] if step in args else []
    return [value for child in children for value in values_at(child, rest)]
