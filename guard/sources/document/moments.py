"""The end of a period, in the spellings of a date that cannot be misread."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_TIME = re.compile(
    r"(?:(?<=\d)t|,?\s(?:at\s)?)(?P<hour>\d\d?)(?=:|\s?[ap]m)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r"\s?(?P<half>[ap]m)?\s?(?:z|utc|gmt)?\s?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_EXAMPLE = "write a date such as 2027-03-31, or a time such as 2027-03-31 17:00 +01:00"


class _Ambiguous(ValueError):
    pass


def parse_until(text: str) -> datetime:
    """The first moment after the period: a bare date lasts through that day. The zone is UTC unless one is given."""
    lowered = _WEEKDAY.sub("", " ".join(text.lower().split()))
    clock = _TIME.search(lowered)
    try:
        if clock:
            return datetime.combine(_date(lowered[: clock.start()]), _time(clock))
        return datetime.combine(_date(lowered), time(tzinfo=UTC)) + timedelta(days=1)
    except _Ambiguous:
        raise ValueError(f"is `{text}`, which could start with the day or the month: {_EXAMPLE}") from None
    except OverflowError:
        return datetime.max.replace(tzinfo=UTC)
    except ValueError:
        raise ValueError(f"is `{text}`, which is not a date: {_EXAMPLE}") from None


def _date(text: str) -> date:
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    words = re.split(r"[\s,./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b( of\b)?", "", text).strip(" ."))
    first, second, third = words
    if len(first) == 4 and first.isdecimal():
        return date(int(first), _month(second), int(third))
    if len(third) != 4:
        raise ValueError(text)
    if first.isdecimal() and second.isdecimal() and int(first) != int(second) and max(int(first), int(second)) <= 12:
        raise _Ambiguous(text)
    month_first = not first.isdecimal() or (second.isdecimal() and int(second) > 12)
    month, day = (first, second) if month_first else (second, first)
    return date(int(third), _month(month), int(day))


def _month(word: str) -> int:
    named = (number for number, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word))
    return next(named, 0) or int(word)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), tzinfo=zone)
