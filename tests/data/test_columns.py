import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress import DataError
from xlregress.data.column import Column
from xlregress.data.reading import read_column


def read(*cells):
    return read_column(Column("x", cells, lambda i: f"Cell {i + 1}")).numbers.tolist()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.50", "1,200"], [1234.5, 1200]),
        (["1.015,50 €", "1.200"], [1015.5, 1200]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["12,34,567", "1"], [1234567, 1]),
        (["−3", "(4)", "$(5.00)", "-$6"], [-3, -4, -5, -6]),
        (["+13%", "0.7%", "0", 0.5], [0.13, 0.007, 0, 0.5]),
        (["2024-01-01", 45300.0], [45292, 45300]),
        (["6:00:00", "36:00:00"], [0.25, 1.5]),
        (
            ["1700000000000010000", "1700000000000020000"],
            [1.70000000000001e18, 1.70000000000002e18],
        ),
        (["1.234", "-.18", "760."], [1.234, -0.18, 760]),
        (["７８．５-", "2"], [-78.5, 2]),  # noqa: RUF001
        (["0,125", "2"], [0.125, 2]),
        ([" 1,200.00 ", " -   "], [1200, 0]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert read(*cells) == numbers


@pytest.mark.parametrize(
    "text",
    ["1_000", "1,23,4", "1 2", "--1", "(1", "1)", "22-23", "65+", "<5", "5 kg", "0x10", "none"],
)
def test_near_numbers_are_refused(text):
    with pytest.raises(DataError, match="Cell 2 holds"):
        read("1", text)


def test_a_comma_that_could_be_either_is_not_guessed():
    with pytest.raises(DataError, match=r"could mean 1234 or 1\.234"):
        read("1,234", "2")


def test_one_column_has_one_decimal_mark():
    with pytest.raises(DataError, match="not both"):
        read("1.5", "2,5")


@given(st.decimals(-(10**12), 10**12, places=2), st.booleans())
def test_any_amount_in_either_convention(amount, european):
    text = f"{amount:,}".translate(str.maketrans(",.", ".,") if european else {})
    assert read(text) == [float(amount)]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["45%", "50", "55%"], "Cell 2 .* the others are percentages"),
        ([2.5, dt.date(2024, 5, 3), 4.5], "Cell 2 .* others are not dates"),
        (["2024-01-01", 2021.0, "2024-03-01"], "Cell 2 .* the others are dates"),
        (["1700000000000001000", "1700000000000002000"], "more digits than a spreadsheet keeps"),
        ([10**17 + 1, 10**17 + 2], "more digits than a spreadsheet keeps"),
        ([10**17 + 1, 10**17 + 2, None], "more digits than a spreadsheet keeps"),
        (["1", "22:30"], "hours, minutes and seconds"),
    ],
)
def test_a_value_that_would_be_far_from_what_was_meant(cells, reason):
    with pytest.raises(DataError, match=reason):
        read(*cells)
