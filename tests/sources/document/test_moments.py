from datetime import UTC, datetime

import pytest

from guard.sources.document.moments import parse_until


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027/3/14", "2027.03.14", "20270314", "14.03.2027", "3/14/2027", "14-Mar-2027"),
        *("14 March 2027", "March 14, 2027", "Sunday, 14th of March 2027", "MAR. 14 2027"),
    ],
)
def test_a_bare_date_lasts_through_that_day(text):
    assert parse_until(text) == datetime(2027, 3, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14T17:00", "2027-03-14 17:00:00", "2027-03-14T17:00:00.000Z", "2027-03-14 17:00 UTC"),
        *("2027-03-14T18:00+01:00", "2027-03-14 12:00 -0500", "14 March 2027 at 5pm", "Mar 14, 2027, 7:00 PM GMT+2"),
    ],
)
def test_a_time_is_in_utc_unless_it_says_otherwise(text):
    assert parse_until(text) == datetime(2027, 3, 14, 17, tzinfo=UTC)


def test_the_last_date_does_not_overflow():
    assert parse_until("9999-12-31").year == 9999


def test_day_and_month_are_never_guessed():
    with pytest.raises(ValueError, match="the day or the month"):
        parse_until("03/04/2027")


@pytest.mark.parametrize(
    "text", ["soon", "3d", "2027", "14/3/27", "2027-02-30", "2027-03-14 25:00", "2027-03-14 9:00 CST"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="not a date: write a date such as"):
        parse_until(text)
