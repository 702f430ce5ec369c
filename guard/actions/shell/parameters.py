"""What `${name...}` makes of a known value: an item of it, or the value with a part cut off or replaced."""

import re
from fnmatch import fnmatchcase

from guard.actions.shell.scope import Budget, Words

_LONGEST = 256
"""Every cut of the value is tried, so this is for names and not for texts."""
_ITEM = re.compile(r"\[([0-9]{1,6})\]")
_TRIM = re.compile(r"(##?|%%?)([^$]*)")
_REPLACE = re.compile(r"(//?)([^/*?\[#%$]+)(?:/([^&]*))?")


def modified(value: str, modifier: str, budget: Budget) -> str | None:
    """None where the modifier is not understood."""
    if modifier in ("", "[@]", "[*]"):
        return value
    if isinstance(value, Words) and (item := _ITEM.fullmatch(modifier)):
        return value.items[int(item[1])] if int(item[1]) < len(value.items) else ""
    if max(len(value), len(modifier)) > _LONGEST or "$" in value or not budget.spend(len(value) * len(modifier)):
        return None
    if trim := _TRIM.fullmatch(modifier):
        return _trimmed(value, trim[1], trim[2])
    if swap := _REPLACE.fullmatch(modifier):
        return value.replace(swap[2], swap[3] or "", 1 if swap[1] == "/" else -1)
    return {"^^": value.upper(), ",,": value.lower()}.get(modifier)


def _trimmed(value: str, operator: str, pattern: str) -> str:
    cuts = range(len(value) + 1) if operator in ("#", "%%") else range(len(value), -1, -1)
    if operator.startswith("#"):
        return next((value[cut:] for cut in cuts if fnmatchcase(value[:cut], pattern)), value)
    return next((value[:cut] for cut in cuts if fnmatchcase(value[cut:], pattern)), value)
