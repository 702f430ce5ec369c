"""Dates as people write them: found within a log's text, or given alone as the end of a period."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH = rf"(?:{'|'.join(_MONTHS)}|{'|'.join(name[:3] for name in _MONTHS)}|sept)\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = (
    r"(?P<hour>\d\d?)(?=:\d\d|\s?[ap]m\b)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?"
    r"(?:\s?(?P<half>[ap]m)\b)?(?:\s?(?:z|utc|gmt)\b)?"
    r"(?:\s?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?::(?P<seconds>\d\d))?(?!\w))?"
)
DATE = (
    r"(?<![\w.])(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day|s|rs?)?\.?,?\s+)?"
    rf"(?P<day>\d{{4}}[-/.–](?:\d{{1,2}}|{_MONTH})[-/.–]\d{{1,2}}|(?:19|20)\d{{6}}"
    r"|\d{4}\s?[年년]\s?\d{1,2}\s?[月월]\s?\d{1,2}\s?[日일]"
    rf"|\d{{1,2}}[-/.]\d{{1,2}}[-/.]\d{{4}}|\d{{1,2}}/\d{{1,2}}/\d\d|{_MONTH}[\s-]{_DAY},?[\s-]\d{{4}}"
    rf"|{_DAY}(?:\sof)?[\s/-]{_MONTH},?[\s/-](?:\d\d){{1,2}})(?!\d)(?:(?:T|,?\s(?:at\s)?){_TIME})?"
)
_DATE = re.compile(DATE, re.I)
_EXAMPLE = "write a date such as 2027-03-31, or a time such as 2027-03-31 17:00 +01:00"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    text: str
    readings: tuple[datetime, ...]
    """Earliest first: none when no such day exists, two for `03/04/2026`. In UTC unless the text gives an offset."""
    timed: bool = False

    @property
    def end(self) -> datetime:
        """The first moment after a period that runs until the latest reading: a bare date lasts through that day."""
        try:
            return self.readings[-1] + timedelta(days=not self.timed)
        except OverflowError:
            return datetime.max.replace(tzinfo=UTC)


def find_date(text: str) -> WrittenDate | None:
    match = _DATE.search(text)
    return _written(match, dots_lead_with_day=True) if match else None


def parse_until(text: str) -> datetime:
    """The end of a period, from a text that is one date and cannot be misread."""
    match = _DATE.fullmatch(" ".join(text.split()).removesuffix("."))
    written = _written(match, dots_lead_with_day=False) if match and re.search(r"\d{4}", match["day"]) else None
    if not written or not written.readings:
        raise ValueError(f"is `{text}`, which is not a date: {_EXAMPLE}")
    if len(written.readings) > 1:
        raise ValueError(f"is `{text}`, which could start with the day or the month: {_EXAMPLE}")
    return written.end


def _written(match: re.Match[str], *, dots_lead_with_day: bool) -> WrittenDate:
    orders = _orders(match["day"].lower())
    readings = set()
    for order in orders[:1] if dots_lead_with_day and "." in match["day"] else orders:
        with suppress(ValueError):
            readings.add(datetime.combine(date(*order), _time(match)))
    return WrittenDate(match[0], tuple(sorted(readings)), timed=bool(match["hour"]))


def _orders(text: str) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the text could mean, day-first before month-first."""
    if text.isdecimal():
        return [(int(text[:4]), int(text[4:6]), int(text[6:]))]
    digits = re.findall(r"\d+", text)
    numbers = [int(number) for number in digits]
    year_first = len(digits[0]) == 4
    year = numbers.pop(0) if year_first else numbers.pop() + (2000 if len(digits[-1]) == 2 else 0)
    if month := next((number for number, name in enumerate(_MONTHS, 1) if name[:3] in text), None):
        return [(year, month, numbers[0])]
    first, second = numbers
    return [(year, first, second)] if year_first else [(year, second, first), (year, first, second)]


def _time(match: re.Match[str]) -> time:
    hour, minute, second, hours, minutes, seconds = (
        int(match[name] or 0) for name in ("hour", "minute", "second", "hours", "minutes", "seconds")
    )
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"].lower() == "pm" else 0)
    offset = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    microsecond = int((match["fraction"] or "").ljust(6, "0")[:6])
    return time(hour, minute, second, microsecond, timezone(-offset if match["sign"] == "-" else offset))
