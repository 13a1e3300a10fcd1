import datetime as dt
import json
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import xlregress
from tests.rational import correct_digits, exactly, rational_fit
from tests.samples import X, Y
from xlregress.stats import least_squares
from xlregress.stats.cross_products import cross_products
from xlregress.stats.sample import Sample

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"] + [
    f"Wampler{i}" for i in range(1, 6)
]


def assert_nearest_floats(y, columns, **model):
    names = [f"x{j}" for j in range(len(columns))]
    fit = least_squares(Sample(np.array(y, float), np.array(columns, float)), "y", names, **model)
    exact = rational_fit(y, columns, **model)
    assert fit.coefficients == tuple(map(float, exact.coefficients))
    assert fit.std_errors == tuple(map(float, exact.std_errors))
    assert fit.r_squared == float(1 - exact.ss_error / exact.ss_total)


@pytest.mark.parametrize("name", NIST)
def test_nist_certified_values_to_14_digits(name, reference_data):
    certified = json.loads((reference_data / "nist" / "certified.json").read_text())[name]
    data = np.loadtxt(reference_data / "nist" / f"{name}.csv", delimiter=",", skiprows=1)
    model = {"intercept": certified["intercept"], "degree": certified["degree"] or 1}
    fit = xlregress.fit(data[:, 0], data[:, 1:], **model)
    found = [*fit.coefficients, *fit.std_errors, fit.residual_sd, fit.r_squared]
    expected = certified["coefficients"] + certified["standard_errors"]
    expected += [certified["residual_sd"], certified["r_squared"]]
    assert min(correct_digits(*pair) for pair in zip(found, expected, strict=True)) >= 14


def saved(values, style):
    """As full floats, as a table of 6 places, or with 15 digits each, as Excel and R save them."""
    return values if style == "float" else np.array([float(format(v, style)) for v in values])


@pytest.mark.parametrize("style", ["float", ".6f", ".15g", ".9g"])
@pytest.mark.parametrize("seed", range(12))
def test_nearly_collinear_and_offset_predictors(seed, style):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(8, 40), rng.integers(1, 6)
    common = rng.normal(size=n)
    closeness = 10.0 ** -rng.integers(0, 11 if style in ("float", ".15g") else 5)
    columns = [common + closeness * rng.normal(size=n) + rng.choice([0, 100]) for _ in range(p)]
    y = sum(columns) + rng.normal(size=n) * 10.0 ** rng.integers(-4, 3)
    assert_nearest_floats(
        saved(y, style), [saved(c, style) for c in columns], intercept=seed % 4 > 0
    )


@pytest.mark.parametrize("style", ["float", ".3f", ".15g"])
@pytest.mark.parametrize(("degree", "offset"), [(2, 0), (3, 1.7e9), (6, 2000), (10, -7), (15, 1)])
def test_polynomials_far_from_the_origin(degree, offset, style):
    rng = np.random.default_rng(degree)
    x = offset + rng.uniform(0, 3, 30)
    assert_nearest_floats(saved(rng.normal(size=30), style), [saved(x, style)], degree=degree)


@pytest.mark.parametrize(
    ("y_power", "x_power"), [(170, 170), (-170, -170), (0, 170), (-170, 0), (300, 299)]
)
def test_values_whose_squares_no_float_can_hold(y_power, x_power):
    y, x = ([float(f"{v}e{power}") for v in c] for c, power in ((Y, y_power), (X, x_power)))
    fit = xlregress.fit(y, x)
    assert fit.coefficients == (float(f"2.2e{y_power}"), float(f"0.6e{y_power - x_power}"))
    assert (fit.r_squared, fit.f) == (0.6, 4.5)
    assert_nearest_floats(y, [x])


def test_tiny_values_beside_huge_ones_are_not_lost():
    assert_nearest_floats([1e-100, 2e-100, 1e100], [[0, 0, 1]])


@pytest.mark.parametrize("offset", [1e9, 1.7e12, 1.7e15])
def test_timestamps(offset):
    assert_nearest_floats(Y, [[offset + x for x in X]])


def test_dates_with_times_are_whole_seconds():
    x = [dt.datetime(2024, 1, 1, 9, 0, second) for second in X]
    fit = xlregress.fit(Y, x)
    assert (fit.coefficients[1], fit.r_squared) == (0.6 * 86400, 0.6)
    assert fit.coefficients[0] == float(Fraction("2.2") - 51840 * Fraction("45292.375"))


numbers = st.one_of(
    st.integers(-(2**53) + 1, 2**53 - 1).map(float),
    st.decimals(-1000, 1000, places=3).map(float),
    st.floats(-1e30, 1e30, allow_subnormal=False).filter(lambda v: v == 0 or abs(v) > 1e-40),
    st.builds(lambda m, e: float(f"{m}e{e}"), st.integers(-(10**15), 10**15), st.integers(-40, 30)),
)


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=6), st.integers(1, 3))
def test_cross_products_are_exact(pairs, degree):
    y, x = np.array(pairs).T
    products = cross_products(y, x[None], degree)
    columns = [[v**k for v in exactly(x)] for k in range(degree + 1)] + [exactly(y)]
    units = [
        Fraction(2) ** unit.twos * Fraction(10) ** unit.tens * Fraction(3) ** unit.threes
        for unit in products.units
    ]
    for i, left in enumerate(columns):
        for j, right in enumerate(columns):
            expected = sum(a * b for a, b in zip(left, right, strict=True))
            assert products.sums[i][j] * units[i] * units[j] == expected


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=8))
def test_small_whole_numbers_including_exact_zeros(pairs):
    y, x = zip(*pairs, strict=True)
    assume(len(set(x)) > 1 and len(set(y)) > 1)
    assert_nearest_floats(y, [x])


def test_many_blocks_of_rows_in_any_order():
    rng = np.random.default_rng(0)
    x = np.concatenate([rng.integers(-(2**40), 2**40, 9000), rng.normal(size=9000)])
    y = np.concatenate([np.full(9000, 2.0**21 - 1), rng.normal(size=9000).round(2)])
    assert_nearest_floats(y, [x])
    order = rng.permutation(len(y))
    assert xlregress.fit(y[order], x[order]) == xlregress.fit(y, x)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(12, 40), st.booleans(), st.sampled_from([2, 17]))
def test_the_short_cut_for_many_terms_changes_no_digit(seed, count, intercept, places):
    rng = np.random.default_rng(seed)
    scales = 10.0 ** rng.integers(-1, 6, (count, 1))
    x = ((rng.normal(size=(count, 3 * count)) + rng.uniform(0, 9)) * scales).round(places)
    y = (rng.normal(size=count) @ (x / scales) + rng.normal(size=3 * count)).round(places)
    quick = least_squares(Sample(y, x), "y", [""] * count, intercept=intercept)
    with mock.patch("xlregress.stats.refinement.LEAST_TERMS", 999):
        exact = least_squares(Sample(y, x), "y", [""] * count, intercept=intercept)
    assert type(quick.estimates) is not type(exact.estimates)
    assert (quick, quick.ss_error, quick.ss_regression) == (
        exact,
        exact.ss_error,
        exact.ss_regression,
    )


def test_many_terms_may_still_be_collinear_perfect_or_zero():
    x = np.random.default_rng(0).integers(0, 9, (15, 60)) * 1.0
    noise, names = np.random.default_rng(1).integers(0, 9, 60), [""] * 16
    assert least_squares(Sample(x.sum(axis=0), x), "y", names[1:]).is_perfect
    assert np.isnan(least_squares(Sample(noise, np.vstack([x, x[0]])), "y", names).coefficients[-1])
    paired = np.vstack([np.tile(x, 2), np.repeat([0, 1], 60)])
    assert least_squares(Sample(np.tile(noise, 2), paired), "y", names).coefficients[-1] == 0
