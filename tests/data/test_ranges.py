import datetime as dt

import numpy as np
import pandas as pd
import pytest

import xlregress
from tests.samples import X, Y, Z, changed, column, rows
from xlregress import DataError
from xlregress.data import from_ranges


@pytest.mark.parametrize(
    "x",
    [
        rows(X, Z),
        [X, Z],
        np.array([X, Z]).T,
        [np.array(X), np.array(Z)],
        {"a": X, "b": Z},
        pd.DataFrame({"a": X, "b": pd.array(Z, dtype="Int64")}),
        zip(X, Z, strict=True),
    ],
    ids=lambda x: type(x).__name__,
)
def test_anything_array_like(x):
    assert from_ranges(Y, x).x.tolist() == [X, Z]


def test_a_square_range_follows_the_way_that_y_lies():
    square = [[1, 2], [3, 5]]
    assert from_ranges([[1], [2]], square).x.tolist() == [[1, 3], [2, 5]]
    assert from_ranges([[1, 2]], square).x.tolist() == square


def test_pandas_gives_names_and_gaps():
    frame = pd.DataFrame({"pay": pd.array(changed(Y, 2, pd.NA), dtype="Float64"), "age": X})
    fit = xlregress.fit(frame["pay"], frame[["age"]])
    assert (fit.response, fit.terms, fit.coefficients) == ("pay", ("Intercept", "age"), (1.95, 0.6))
    assert fit.left_out == ((3, "no value for pay"),)


@pytest.mark.parametrize("holder", [lambda s: s, lambda s: [pd.Series(X), s], lambda s: {"z": s}])
def test_series_in_different_orders_are_not_paired_by_position(holder):
    with pytest.raises(DataError, match="different indexes"):
        xlregress.fit(pd.Series(Y), holder(pd.Series(Z).sort_values()))


def test_masked_values_are_gaps():
    assert xlregress.fit(np.ma.masked_equal(changed(Y, 2, -99), -99), X).coefficients == (1.95, 0.6)


@pytest.mark.parametrize(
    "x",
    [
        [dt.datetime(2024, 1, 1, 6), None, dt.date(2024, 3, 1)],
        ["2024-01-01 06:00", "NA", "2024-03-01"],
        np.array(["2024-01-01T06", "NaT", "2024-03-01"], dtype="datetime64[ns]"),
        pd.Series(pd.to_datetime(["2024-01-01 06:00", None, "2024-03-01 00:00"], utc=True)),
    ],
)
def test_dates_are_serial_days(x):
    assert from_ranges([1, 2, 3], x).x.tolist() == [[45292.25, 45352]]


def test_times_and_excels_first_days():
    x = [dt.time(18), dt.timedelta(hours=36), dt.date(1900, 1, 1), dt.date(1900, 3, 1)]
    assert from_ranges([1, 2, 3, 5], x).x.tolist() == [[0.75, 1.5, 1, 61]]


def test_na_may_be_a_name_but_not_every_name():
    assert from_ranges(column(["NA", *Y]), column(["EU", *X])).y_name == "NA"
    assert from_ranges(column(["NA", *Y]), column(["NA", *X])).left_out == {1: "no values"}


@pytest.mark.parametrize(
    ("x", "reason"),
    [
        ([[1, 2], [3], [4, 5], [6, 7], [8, 9]], "not all the same length"),
        ({"a": X, "b": Z[:4]}, "not all the same length"),
        ([], "empty"),
        (set(X), "not a set"),
        (np.zeros((5, 1, 1)), "3 dimensions"),
        (np.array(X) * 1j, "not a number"),
        (changed(X, 0, 10**400), "not a finite number"),
    ],
)
def test_shapes_and_values_that_make_no_sense(x, reason):
    with pytest.raises(DataError, match=reason):
        from_ranges(Y, x)


def test_the_callers_arrays_are_not_changed():
    y, x = np.array(Y) / 10, np.array(X) / 7
    xlregress.fit(y, x)
    assert (y.tolist(), x.tolist()) == ([v / 10 for v in Y], [v / 7 for v in X])


def test_a_heading_may_look_like_a_date():
    assert from_ranges(["Feb 2024", *Y], ["Jan 2024", *X]).names == ["Feb 2024", "Jan 2024"]
