from datetime import date, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from swotup.errors import UserError
from swotup.model.dates import read_date

MONDAY = date(2027, 1, 4)
PIECES = [
    "1",
    "31",
    "29",
    "0",
    "9999",
    "2027",
    "Feb",
    "may",
    "fri",
    "next",
    "in",
    "months",
    "²",
    "٣",
]


@pytest.mark.parametrize(
    "text",
    [
        *("2027-02-01", "2027/2/1", "20270201", "1 Feb", " 1 FEBRUARY 2027 ", "Feb 1st, 2027"),
        *("the 1st of February", "Mon 1 Feb", "1feb", "1-Feb-27", "2027 Feb 1", "Mon 1/2/2027"),
        *("in 28 days", "28d", "+28 days", "in 4 weeks"),
    ],
)
def test_one_day_in_many_spellings(text):
    assert read_date(text, MONDAY) == date(2027, 2, 1)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("today", "2027-01-04"),
        ("Tomorrow", "2027-01-05"),
        ("friday", "2027-01-08"),
        ("Monday", "2027-01-11"),
        ("next Monday", "2027-01-11"),
        ("in a month", "2027-02-04"),
        ("13/2/2027", "2027-02-13"),
        ("2/13", "2027-02-13"),
        ("3.3.", "2027-03-03"),
        ("2 Feb", "2027-02-02"),
        ("1 Sept", "2027-09-01"),
    ],
)
def test_other_days(text, meant):
    assert read_date(text, MONDAY).isoformat() == meant


def test_a_date_without_a_year_may_be_in_the_next():
    assert read_date("15 Jan", date(2026, 12, 1)) == date(2027, 1, 15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027", "could mean Thu 4 Mar 2027 or Sat 3 Apr 2027"),
        ("next friday", "could mean Fri 8 Jan 2027 or Fri 15 Jan 2027"),
        ("2026-02-01", "in the past"),
        ("2 Jan", "Sat 2 Jan 2027 is in the past"),
        ("20 Dec", "Sun 20 Dec 2026 is in the past"),
        ("yesterday", "in the past"),
        ("30 Feb", "no such day"),
        ("2027-13-01", "no such day"),
        ("Tue 1 Feb", "Mon 1 Feb 2027"),
        ("1 Feb 2207", "Check the year"),
        ("February", "not a date"),
        ("Feb 2027", "no such day"),
        ("in -3 days", "not a date"),
        ("in 1.5 weeks", "not a date"),
        ("10", "not a date"),
        ("", "Type a date"),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_date(text, MONDAY)


@given(st.integers(0, 3000), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%a, %b %d %Y"]))
def test_what_strftime_writes_is_read_back(days, form):
    day = MONDAY + timedelta(days)
    assert read_date(day.strftime(form), MONDAY) == day


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join))
@example("in 9999 months")
def test_any_text_gives_a_day_to_come_or_a_message(text):
    try:
        assert read_date(text, MONDAY) >= MONDAY
    except UserError as error:
        assert str(error)
