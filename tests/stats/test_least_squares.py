import dataclasses
import math

import mpmath
import numpy as np
import pytest
from pytest import approx

import xlregress
from tests.samples import ABSENCES, GRADE, GRADE_LINE, X, Y, Z, rows
from xlregress import DataError
from xlregress.stats import distributions


def test_reference_example():
    fit = xlregress.fit(GRADE, ABSENCES)
    assert fit.sums == (57, 511, 3745, 579, 38993)
    assert fit.equation == "y′ = 102.493 − 3.622x"
    assert fit.coefficients == approx(GRADE_LINE, rel=1e-11)
    assert fit.std_errors == approx((5.138067740449, 0.564949415771), rel=1e-11)
    assert (fit.r, fit.r_squared) == approx((-0.944215170688, 0.891542288557), rel=1e-11)
    assert (fit.ss_regression, fit.ss_error, fit.ss_total) == approx(
        (1506.7064677, 183.2935323, 1690)
    )
    assert (fit.f, fit.t_values[1]) == approx((41.100917, -6.41099972167))
    assert (fit.p_values[1], fit.f_p_value) == approx((0.00136974676556,) * 2, rel=1e-10)
    assert fit.f_critical() == approx(6.6078909737, rel=1e-10)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("n", "p"), [(5, 1), (40, 3), (200, 17), (300, 60)])
def test_every_statistic_agrees_with_statsmodels(n, p, intercept):
    import statsmodels.api as sm

    rng = np.random.default_rng(n)
    x = rng.normal(size=(n, p))
    y = x.sum(axis=1) + 3 * rng.normal(size=n) + 1
    fit = xlregress.fit(y, x, intercept=intercept)
    peer = sm.OLS(y, sm.add_constant(x) if intercept else x).fit()
    pairs = {
        "coefficients": peer.params,
        "std_errors": peer.bse,
        "t_values": peer.tvalues,
        "p_values": peer.pvalues,
        "r_squared": peer.rsquared,
        "adjusted_r_squared": peer.rsquared_adj,
        "f": peer.fvalue,
        "f_p_value": peer.f_pvalue,
        "residual_sd": math.sqrt(peer.scale),
        "ss_regression": peer.ess,
        "ss_error": peer.ssr,
        "df_regression": peer.df_model,
        "df_error": peer.df_resid,
    }
    for name, expected in pairs.items():
        assert getattr(fit, name) == approx(expected, rel=1e-9, abs=0), name
    assert np.array(fit.confidence_limits(0.01)) == approx(peer.conf_int(0.01), rel=1e-9)


@pytest.mark.parametrize("df", [1, 2, 5, 30, 1000])
def test_tail_areas_and_critical_values_agree_with_mpmath(df):
    def upper_tail(f, top):
        with mpmath.workdps(50):
            share = df / (df + top * mpmath.mpf(f))
            return float(mpmath.betainc(df / 2, top / 2, 0, share, regularized=True))

    for t in (1e-5, 0.3, 2.0, 25.0):
        assert distributions.t_p_values([t], df)[0] == approx(
            upper_tail(t * t, 1), rel=1e-12, abs=0
        )
        assert distributions.f_p_value(t, 3, df) == approx(upper_tail(t, 3), rel=1e-12, abs=0)
    for alpha in (0.5, 0.05, 1e-12):
        assert upper_tail(distributions.t_critical(alpha, df) ** 2, 1) == approx(alpha, 1e-12, 0)
        assert upper_tail(distributions.f_critical(alpha, 3, df), 3) == approx(alpha, 1e-12, 0)


@pytest.mark.parametrize(
    ("y", "x"),
    [
        ([2, 4, 6, 8], [1, 2, 3, 4]),
        ([0.1, 0.2, 0.3, 0.4], [1, 2, 3, 4]),
        ([0.1 * x + 0.3 for x in X], X),
        ([x / 3 for x in X], X),
        ([1.8 * x + 32 for x in (36.6, 37.1, 38.45, 39.9)], [36.6, 37.1, 38.45, 39.9]),
    ],
)
def test_perfect_fit_typed_or_computed(y, x):
    fit = xlregress.fit(y, x)
    assert (fit.std_errors, fit.r, fit.residual_sd) == ((0, 0), 1, 0)
    assert all(map(math.isnan, (*fit.t_values, *fit.p_values, fit.f, fit.f_p_value)))
    assert "perfect fit" in str(fit)


def test_microseconds_of_scatter_between_two_clocks_are_not_a_perfect_fit():
    rng = np.random.default_rng(0)
    x = 1.7e9 + rng.uniform(0, 100, 200)
    assert xlregress.fit(x + rng.normal(0, 5e-6, 200), x).residual_sd == approx(5e-6, rel=0.2)


@pytest.mark.parametrize("y", [[0.1] * 5, [0] * 5, [0.3, 0.1 + 0.2, 0.3, 0.3, 0.1 * 3]])
def test_constant_y(y):
    fit = xlregress.fit(y, X)
    assert fit.coefficients == (approx(y[0]), 0)
    assert math.isnan(fit.r)
    assert math.isnan(fit.r_squared)


@pytest.mark.parametrize("x", [[7] * 5, [0] * 5, [0.3, 0.1 + 0.2, 0.3, 0.3, 0.1 * 3]])
def test_constant_x(x):
    with pytest.raises(DataError, match="same value in every row") as failure:
        xlregress.fit(Y, x)
    assert failure.value.error == "#DIV/0!"


@pytest.mark.parametrize("seed", range(30))
def test_a_column_worked_out_from_others_and_saved_to_15_digits_is_collinear(seed):
    rng = np.random.default_rng(seed)
    a, b, y = (rng.normal(1000, 10.0 ** rng.integers(-1, 3), 20).round(2) for _ in range(3))
    derived = a - b if seed % 2 else [float(f"{v:.15g}") for v in a / 3 + b / 7]
    fit, without = xlregress.fit(y, rows(a, b, derived)), xlregress.fit(y, rows(a, b))
    assert math.isnan(fit.coefficients[3])
    assert (fit.coefficients[:3], fit.df_error) == (without.coefficients, 17)


def test_a_collinear_column_in_the_middle_keeps_its_place():
    fit = xlregress.fit(Y, rows(X, [7] * 5, Z))
    assert fit.coefficients == approx((1.705882, 0.215686, math.nan, 0.549020), 1e-5, nan_ok=True)
    assert "x2 is not estimable" in str(fit)


def test_saturated_fit_has_coefficients_but_no_errors():
    fit = xlregress.fit([1, 3], [2, 6])
    assert (fit.coefficients, fit.r, fit.is_perfect) == ((0, 0.5), 1, False)
    assert all(map(math.isnan, (*fit.std_errors, fit.residual_sd, fit.adjusted_r_squared)))


@pytest.mark.parametrize(
    ("y", "x", "options", "reason"),
    [
        ([1], [2], {}, "at least 2 complete rows"),
        (Y, X, {"degree": 5}, "at least 6 complete rows"),
        (Y, X, {"degree": 0}, "from 1 to 20"),
        (Y, X, {"degree": 1.5}, "whole number"),
        (Y, X, {"intercept": "no"}, "True or False"),
        ("Grade ~ Absences", rows(X, Y), {}, "not a formula"),
        (Y, "Absences", {}, "a column's name"),
        (Y, rows(X, Z), {"degree": 2}, "one x column"),
        (np.arange(300.0), np.eye(300)[:, :251], {}, "limit is 250"),
        ([y * 1e170 for y in Y], [x * 1e-170 for x in X], {}, "too large or too small"),
        ([y * 1e-170 for y in Y], [x * 1e170 for x in X], {}, "too large or too small"),
        (np.arange(40.0), np.pi ** -np.arange(0.0, 600, 15), {"degree": 20}, "powers of ten"),
    ],
)
def test_refusals(y, x, options, reason):
    with pytest.raises(DataError, match=reason):
        xlregress.fit(y, x, **options)


def test_the_result_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        xlregress.fit(Y, X).n = 6
