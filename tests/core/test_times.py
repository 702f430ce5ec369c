from datetime import timedelta

import pytest

from guard import InputError
from guard.core.times import format_duration, parse_duration


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("1h30m", 5400), (" 3 Days", 259200), ("week", 604800), ("250ms", 0.25)]
)
def test_durations_read_as_people_write_them(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "24", "-1h", "3 fortnights", "1h30", "9999999999d"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_duration(text)


def test_a_duration_shows_its_two_largest_units():
    assert format_duration(timedelta(days=2, hours=3, minutes=4)) == "2d 3h"
