import datetime as dt

import pytest

from xlregress import DataError
from xlregress.data.dates import Order

JANUARY_5, FEBRUARY_13 = 45296, 45335  # of 2024, as Excel counts them


@pytest.fixture
def days(read):
    def days(*cells, separator="\t", **choices):
        rows = "".join(f"{cell}{separator}{i * i}\n" for i, cell in enumerate(cells))
        return read(f"Date{separator}y\n{rows}", y="y", x=["Date"], **choices).x[0].tolist()

    return days


@pytest.mark.parametrize(
    "cells",
    [
        ("5/1/2024", "13/2/2024"),
        ("1/5/24", "2/13/24"),
        ("05.01.24", "13.02.24"),
        ("5. 1. 2024", "13. 2. 2024"),
        ("2024/1/5", "2024.02.13"),
        ("2024年1月5日", "2024年2月13日"),
        ("05-Jan-24", "13FEB2024"),
        ("Fri, 5th January 2024", "Feb 13, 2024"),
        ("5. Jänner 2024", "13 févr. 2024"),
        ("2024-01-05", "13/02/2024"),
        ("20240105", "20240213"),
        ("05012024", "13022024"),
        ("2024/01/05 1:00:00 AM GMT+1", "2024/02/13 1:00:00 AM GMT+1"),
        ("1/5/2024 12:00 AM", "2/13/2024 0:00:00"),
    ],
)
def test_the_same_days_however_they_are_written(days, cells):
    assert days(*cells) == [JANUARY_5, FEBRUARY_13]


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-01", "2024-04"),
        ("1/2024", "4/2024"),
        ("Jan-24", "Apr-24"),
        ("January 2024", "April 2024"),
        ("2024M1", "2024M4"),
        ("2024Q1", "Q2 2024"),
        ("202401", "202404"),
        ("01.2024", "04.2024"),
        ("1/1/2024", "2024-04-01"),
    ],
)
def test_a_month_or_a_quarter_is_its_first_day(days, cells):
    assert days(*cells) == [45292, 45383]


def test_times_of_day(days):
    assert days("1/5/24 6:00 PM", "2/13/24 12:00 PM") == [JANUARY_5 + 0.75, FEBRUARY_13 + 0.5]


def test_the_order_can_be_given(days):
    assert days("01/02/03", "04/05/06", dates=Order.DAY_FIRST)[0] == 37653
    assert days("01/02/03", "04/05/06", dates=Order.MONTH_FIRST)[0] == 37623
    assert days("01/02/03", "04/05/06", dates=Order.YEAR_FIRST)[0] == 36925


def test_dots_are_day_first_in_a_continental_file(days):
    assert days("05.01.2024", "06.01.2024", separator=";") == [JANUARY_5, JANUARY_5 + 1]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (("05/01/2024", "06/01/2024"), "5 January 2024 or 1 May 2024. .*--dates"),
        (("24-01-05", "24-02-13"), "24 January 2005 or 5 January 2024"),
        (("13/01/2024", "14/01/2024", "01/15/2024"), "A4 .* not a date when .* day-first"),
        (("2024/02/28", "2024/02/30"), "A3 .* not a date"),
        (("13/01/45", "14/01/46"), "1945 or 2045"),
        (("Jan-05", "Jan-12", "Feb-02"), "a day or a year"),
        (("2009-10", "2010-11"), "two years"),
        (("202311", "202313"), '"202313", which is not a date'),
        (("30.01", "01.02"), "write it in full"),
        (("5-Jan", "6-Jan"), "write it in full"),
        (("13/01/2024", "14/01/2024", "3.5"), "the others are dates"),
    ],
)
def test_a_date_in_doubt_is_never_guessed(days, cells, reason):
    with pytest.raises(DataError, match=reason):
        days(*cells)


def test_dates_that_a_spreadsheet_has_half_converted(read):
    rows = [["d", "y"], [dt.date(2024, 5, 1), 1], ["13/01/2024", 2], [dt.date(2024, 2, 2), 4]]
    with pytest.raises(DataError, match="swapped their days and months"):
        read({"Sheet": rows})


def test_eight_digits_are_a_number_under_any_other_heading(read):
    assert read("People,y\n20240105,1\n20240213,2\n").x.tolist() == [[20240105, 20240213]]


def test_months_are_labels_beside_two_columns_of_numbers(read):
    assert read("When,Ads,Sales\nJan 2024,1,5\nFeb 2024,2,7\n").names == ["Sales", "Ads"]
