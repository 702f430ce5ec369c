"""Dates as people write them in a log."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m\b)?(?:\s?(?:Z\b|UTC\b|[+-]\d\d:?\d\d(?::\d\d)?))?"
DATE = (
    r"(?<![\w.])(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,?\s+)?"
    r"(?P<day>\d{4}[-/.–]\d{1,2}[-/.–]\d{1,2}|\d{4}\s?[年년]\s?\d{1,2}\s?[月월]\s?\d{1,2}\s?[日일]|(?:19|20)\d{6}"
    rf"|\d{{1,2}}[-/.]\d{{1,2}}[-/.]\d{{4}}|\d{{1,2}}/\d{{1,2}}/\d\d|{_MONTH}\s{_DAY},?\s\d{{4}}"
    rf"|{_DAY}[\s-]{_MONTH},?[\s-](?:\d\d){{1,2}})(?!\d)(?:(?:T|,?\s)(?P<time>{_TIME}))?"
)
_DATE = re.compile(DATE, re.I)


@dataclass(frozen=True, slots=True)
class WrittenDate:
    text: str
    readings: tuple[datetime, ...]
    """Earliest first: none when no such day exists, two for `03/04/2026`. In UTC unless the text gives an offset."""


def find_date(text: str) -> WrittenDate | None:
    match = _DATE.search(text)
    if not match:
        return None
    readings = {_moment(*order, match["time"]) for order in _orders(match["day"].lower())}
    return WrittenDate(match[0], tuple(sorted(moment for moment in readings if moment)))


def _orders(text: str) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the text could mean."""
    if text.isdecimal():
        return [(int(text[:4]), int(text[4:6]), int(text[6:]))]
    digits = re.findall(r"\d+", text)
    numbers = [int(number) for number in digits]
    year = numbers[-1] + (2000 if len(digits[-1]) == 2 else 0)
    if name := re.search(_MONTH, text):
        return [(year, _MONTH_NAMES.index(name[0][:3]) + 1, numbers[0])]
    if len(digits[0]) == 4:
        return [(numbers[0], numbers[1], numbers[2])]
    day_first = (year, numbers[1], numbers[0])
    return [day_first] if "." in text else [day_first, (year, numbers[0], numbers[1])]


def _moment(year: int, month: int, day: int, time: str | None) -> datetime | None:
    clock = re.sub(r"\s|[AP]M", "", (time or "00:00").upper()).replace("UTC", "Z")
    try:
        moment = datetime.fromisoformat(f"{year:04}-{month:02}-{day:02}T{'0' * (clock[1] == ':')}{clock}")
    except ValueError:
        return None
    if half := re.search(r"[ap]m", time or "", re.I):
        moment = moment.replace(hour=moment.hour % 12 + 12 * (half[0].lower() == "pm"))
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
