"""Where floats, or other tools, give a plausible wrong number."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.rational import dot, exactly, invert, rational_fit
from tests.samples import ABSENCES, GRADE, X, Y, Z, changed, column, rows
from xlregress import CellError, DataError
from xlregress import functions as f

GROUP = list("AABBC")


def by_label(table):
    return {row[0]: row[1] for row in table}


def refusal(function, *arguments, **options):
    with pytest.raises(DataError) as failure:
        function(*arguments, **options)
    return f"{failure.value.error} {failure.value.reason}"


def test_the_courses_reference_values():
    assert f.COVAR_XY([3, 2, 4, 0, 6], [0, 2, 3, 4, 6]) == 1.75
    assert f.SPEARMAN_R(Y, X) == approx(0.737865, abs=1e-6)
    limits = [66.2736318408, 59.802215, 72.745049, 49.417892, 83.129372]
    assert f.REG_PREDICT(GRADE, ABSENCES, 10)[1][:5] == approx(limits, abs=1e-6)
    assert [row[1] for row in f.CORR_TEST(GRADE, ABSENCES)[4:6]] == approx(
        [-0.991949025, -0.661555037]
    )


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([0, 1e6, 1e12]), st.sampled_from([1, 1e-7]))
def test_rows_and_robust_errors_keep_their_digits_however_terms_cancel(seed, offset, apart):
    rng = np.random.default_rng(seed)
    a = rng.normal(size=9) + offset
    b, w = a + rng.normal(size=9) * max(apart, offset * 1e-11), rng.uniform(0.1, 9, 9).round(2)
    y = a - 3 * b + rng.normal(size=9)
    design, ys, ws = [[Fraction(1)] * 9, exactly(a), exactly(b)], exactly(y), exactly(w)
    weighted = [[v * k for v, k in zip(own, ws, strict=True)] for own in design]
    inverse = invert([[dot(p, q) for q in design] for p in weighted])
    pulls = [[dot(row, point) for row in inverse] for point in zip(*weighted, strict=True)]
    coefficients = [dot(own, ys) for own in zip(*pulls, strict=True)]
    points = list(zip(*design, strict=True))
    residuals = [v - dot(coefficients, point) for v, point in zip(ys, points, strict=True)]
    leverage = list(map(dot, pulls, points))
    scores = [
        [p * e / (1 - h) for p in own] for own, e, h in zip(pulls, residuals, leverage, strict=True)
    ]
    errors = [float(dot(own, own)) ** 0.5 for own in zip(*scores, strict=True)]

    table = np.array(f.REG_RESIDUALS(y, rows(a, b), weights=w))
    assert table[:, 1] == approx(np.array(residuals, float), rel=1e-15, abs=0)
    assert table[:, 3] == approx(np.array(leverage, float), rel=1e-14, abs=0)
    terms = f.MULTIREG(y, rows(a, b), weights=w, robust=True)[1:4]
    assert [row[1] for row in terms] == list(map(float, coefficients))
    assert [row[2] for row in terms] == approx(errors, rel=1e-11, abs=0)


def test_a_residual_of_zero_is_zero():
    assert f.REG_RESIDUALS([1.1, 2, 2.2, 1.7], [1, 2, 3, 2])[0][1] == -0.1
    assert f.REG_RESIDUALS([0.1, 0.5, 0.3, 0.4, 0.2], [0.1, 0.1, 0.2, 0.3, 0.3])[2][1] == 0


@pytest.mark.parametrize(("y", "x"), [(changed(Y, 4, 1e9), X), (Y, changed(X, 4, 1e6))])
def test_a_wild_row_is_studentised_by_the_others(y, x):
    rest = rational_fit(y[:4], [x[:4]])
    (a, b), variance = rest.coefficients, rest.ss_error / 2
    spread = (variance * (1 + Fraction(1, 4) + (Fraction(x[4]) - Fraction(5, 2)) ** 2 / 5)) ** 0.5
    assert f.REG_RESIDUALS(y, x)[4][2] == approx((y[4] - a - b * x[4]) / spread, rel=1e-10)


def test_a_row_that_alone_decides_a_coefficient():
    assert f.REG_RESIDUALS(Y, GROUP)[4] == [5, 0, CellError.DIV0, 1, CellError.DIV0]
    assert "single row" in refusal(f.MULTIREG, Y, GROUP, robust=True)


def test_a_perfect_fit_in_every_table():
    y = [0.3 * x for x in (10, 20, 30, 40, 50)]
    assert f.REG_RESIDUALS(y, X)[0] == [3, 0, "perfect fit", approx(0.6), "perfect fit"]
    assert f.REG_ANOVA(y, X)[1][4:6] == f.REG_CONTRAST(y, X, "x")[1][3:5] == ["perfect fit"] * 2
    assert {row[1] for row in f.REG_DIAGNOSTICS(y, X)[2:5]} == {"perfect fit"}
    assert f.MULTIREG(y, X, robust=True)[2][1:4] == [3, 0, "perfect fit"]
    assert by_label(f.CORR_TEST(y, X))["t"] == f.CORR_MATRIX(rows(y, X), "p")[1][2] == "perfect fit"


def test_groups_with_no_scatter_have_no_robust_t():
    table = f.MULTIREG([1, 1, 1, 2, 4, 9], list("AAABBB"), robust=True)
    assert table[1][1:4] == [1, 0, CellError.DIV0]


def test_residuals_lie_beside_their_rows():
    down = f.REG_RESIDUALS(column([None, "y", *changed(Y, 1, "")]), column([None, "x", *X]))
    assert [type(row[0]) for row in down] == [str, str, float, str, float, float, float]
    across = f.REG_RESIDUALS([[None, "y", *changed(Y, 1, "")]], [[None, "x", *X]])
    assert across == rows(*down)


def test_what_collinear_predictors_leave_unknown_is_an_error():
    x = rows(X, [2 * v for v in X], Z)
    _, known, unknown = f.REG_PREDICT(Y, x, [[1.5, 3, 2], [1.5, 4, 2]])
    assert known == f.REG_PREDICT(Y, rows(X, Z), [[1.5, 2]])[1]
    assert unknown[:5] == [CellError.NUM] * 5
    assert '#NUM! "x1 = 0" is not estimable' in refusal(f.REG_CONTRAST, Y, x, "x1")
    assert f.REG_CONTRAST(Y, x, "x1 + 2*x2")[1][1:] == approx(f.MULTIREG(Y, rows(X, Z))[2][1:])
    assert [row[1] for row in f.REG_ANOVA(Y, x)[5:8]] == ["not estimable", "not estimable", 1]
    assert "not estimable" in refusal(f.REG_STAT, Y, x, "b x2")


def test_every_pair_of_groups_together_is_the_anova():
    y, group = [*Y, 9], list("AABBCC")
    together = by_label(f.REG_CONTRAST(y, group, column(["A - B", "B - C", "A = C"])))
    assert (together["df1"], together["F"]) == (2, approx(f.REG_FTEST(y, group, "F"), rel=1e-15))
    assert "contradict" in refusal(f.REG_CONTRAST, y, group, column(["B = 1", "B = 2"]))


@pytest.mark.parametrize(
    "text", ["A * B", "D - A", "B / 0", "__import__('os')", "B = C = 1", "(" * 999, "1e999*B"]
)
def test_a_contrast_that_is_not_a_sum_of_terms(text):
    assert "The terms are Intercept, x: B (vs A), x: C (vs A)" in refusal(
        f.REG_CONTRAST, Y, GROUP, text
    )


def test_a_name_that_could_mean_two_terms_is_not_guessed_at():
    y, x = [*Y, 9], {"b": [*Z, 1], "g": list("AABBCC")}
    slope, group = (f.MULTIREG(y, x)[i][1] for i in (2, 3))
    assert [row[1] for row in f.REG_CONTRAST(y, x, column("bB"))[1:3]] == [slope, group]
    assert "No one term" in refusal(
        f.REG_STAT, y, {"g": list("AABBCC"), "h": list("ABABAB")}, "t B"
    )


def test_a_contrast_says_what_it_tested():
    assert f.REG_CONTRAST(Y, GROUP, "B = 70")[1][0] == "x: B (vs A) = 70"
    y, doses = [*Y, 9], [10, 20, "None"] * 2
    assert '"x: 20"' in refusal(f.REG_CONTRAST, y, doses, "None - 20", baseline="x=10")
    assert f.REG_CONTRAST(y, doses, "None - x: 20", baseline="x=10")[1][1] == 2.5


def test_a_table_of_counts_is_not_taken_for_cases():
    assert "as frequencies" in refusal(f.CROSSTAB, ["Men", 10, 20, 30], ["Women", 30, 15, 5])


def test_models_are_compared_on_the_same_rows_and_must_be_nested():
    y, x, z = [*Y, 7], [*X, 9], [*Z, None]
    assert f.REG_COMPARE(y, x, rows(x, z))[:-1] == f.REG_COMPARE(Y, X, rows(X, Z))[:-1]
    assert "must include" in refusal(f.REG_COMPARE, Y, X, Z)
    assert "adds nothing" in refusal(f.REG_COMPARE, Y, X, rows(X, [2 * v for v in X]))
    # A straight line is a special case of a mean for each x.
    lack_of_fit = f.REG_COMPARE([*Y, 9], [1, 1, 2, 2, 3, 3], list("AABBCC"))
    assert by_label(lack_of_fit)["df1"] == 1


@pytest.mark.parametrize(
    ("y", "x"),
    [
        ([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]),
        ([0, 0, 0, 1, 1, 1], [1, 2, 3, 3, 5, 6]),
        ([0, 1, 0, 1, 1, 1], list("AABBCC")),
        ([0, 1, 0, 1, 0, 1], rows([1, 2, 3, 4, 5, 6], [2, 1, 4, 3, 6, 5])),
        ([0, 1] * 5000 + [1], ["A"] * 10000 + ["B"]),
        ([0] * 3000 + [1] * 3000, [1e9 + k for k in range(6000)]),
    ],
)
def test_separation_is_reported(y, x):
    assert refusal(f.LOGITREG, y, x).startswith("#NUM! Separation")


def test_a_far_point_or_a_narrow_overlap_is_not_separation():
    y, x = [0, 0, 1, 0, 1, 0, 1, 1], list(range(8))
    assert f.LOGITREG([*y, 1], [*x, 1e9])[2][1:3] == approx(f.LOGITREG(y, x)[2][1:3], rel=1e-7)
    y = [0] * 2999 + [1, 0] + [1] * 2999
    assert f.LOGITREG(y, list(range(6000)))[2][1] == approx(
        f.LOGITREG(y[2900:3100], list(range(200)))[2][1]
    )


def test_an_odds_ratio_is_that_of_the_two_way_table():
    y, x = ["ill", "well"] * 2, ["drug", "drug", "none", "none"]
    table = f.LOGITREG(y, x, frequencies=[3, 17, 9, 11], baseline=["well", "none"])
    assert table[2][5] == approx(3 / 17 / (9 / 11), rel=1e-14)
    assert table[2][2] == approx((1 / 3 + 1 / 17 + 1 / 9 + 1 / 11) ** 0.5, rel=1e-9)
    assert table[3][:2] == ["Odds of", "y = ill"]
    assert "0s and 1s" in refusal(f.LOGITREG, [1, 2, 1, 2, 2], X)


def test_ridge_takes_more_predictors_than_rows_and_with_no_penalty_is_least_squares():
    x = np.random.default_rng(0).normal(size=(5, 9))
    z, y = (x - x.mean(axis=0)) / x.std(axis=0), np.array(Y) - 4
    wanted = np.linalg.solve(z.T @ z + 2 * np.eye(9), z.T @ y)
    assert [row[2] for row in f.RIDGEREG(Y, x, 2)[2:11]] == approx(wanted, rel=1e-12)
    assert [row[1] for row in f.RIDGEREG(Y, rows(X, [7] * 5), 0)[1:4]] == [
        2.2,
        0.6,
        "not estimable",
    ]


@pytest.mark.parametrize(
    ("function", "arguments", "why"),
    [
        (f.LSQ_FROM_SUMS, (7, 511, 57, 3745, 38993, 57), "n·Σx² is less than (Σx)²"),
        (f.LSQ_FROM_SUMS, (7, 511, 57, 3745, 3899, 579), "n·Σy² is less than (Σy)²"),
        (f.LSQ_FROM_SUMS, (7, 511, 57, 4745, 38993, 579), "r larger than 1"),
        (f.LSQ_FROM_SUMS, (2, 3, 3, 4.9, 5, 5), "two points lie on a line"),
        (f.LSQ_FROM_SUMS, (6.5, 511, 57, 3745, 38993, 579), "whole number"),
        (f.LSQ_FROM_SUMS, (2, 3, 4, 6, 5, 8), "every x is the same"),
        (f.LSQ_FROM_SUMS, (7, None, 57, 3745, 38993, 579), "sum_y is empty"),
        (f.LSQ_FROM_SUMMARY, (1.2, 1, 1, 1, 1), "from −1 to 1"),
        (f.LSQ_FROM_SUMMARY, (0.5, 1, 1, -1, 1), "cannot be negative"),
        (f.LSQ_FROM_SUMMARY, (0.5, 1, 1, 0, 1), "r does not exist"),
    ],
)
def test_an_impossible_problem_is_refused(function, arguments, why):
    assert why in refusal(function, *arguments)


def test_a_problem_gives_only_what_its_figures_decide():
    assert f.LSQ_FROM_SUMS(5, 20, 15, 66, "", 55)[:3] == [
        ["Slope", 0.6],
        ["Intercept", 2.2],
        ["Given n", 5],
    ]
    assert "p" not in by_label(f.LSQ_FROM_SUMMARY(0.3, 10, 5, 2, 1))
    assert by_label(f.LSQ_FROM_SUMS(3, 0.6, 0.6, 0.14, 0.14, 0.14))["t"] == "perfect fit"


def test_the_worked_table_is_as_it_would_be_by_hand():
    assert f.LSQ_TABLE([0.1, 0.7, 0.2], [0.1, 1.1, 3])[2] == [2, 1.1, 0.7, 0.77, 1.21, 0.49]
    head, first, *_, total, n, _ = f.LSQ_TABLE([3, 4], [1, 5], [2, 3])
    assert head[3:] == ["f", "fx", "fy", "fxy", "fx²", "fy²"]
    assert (first[3:], total[3:], n[1]) == ([2, 2, 6, 6, 2, 18], [5, 17, 18, 66, 77, 66], 5)


def test_ranks_tie_where_the_cells_look_equal():
    assert f.SPEARMAN_R(Y, [0.1, 0.3, 0.1 + 0.2, 0.4, 0.5]) == f.SPEARMAN_R(Y, [1, 2, 2, 3, 4])


def test_a_curve_never_drops_rows_to_take_a_logarithm():
    _, linear, logarithmic, exponential, power, n, _ = f.CURVEFIT([3, 6, 12, 24], [0, 1, 2, 3])
    assert logarithmic[2:] == power[2:] == [*[CellError.NUM] * 5, "needs every x above 0"]
    assert exponential[2:] == [approx(3), approx(np.log(2)), 1, 0, 1, "best"]
    assert (linear[-1], n[1]) == ("", 4)


def test_a_constant_has_no_correlation():
    assert f.CORR_MATRIX(rows(Y, [0.3, 0.1 + 0.2, 0.3, 0.3, 0.3]))[2][1:] == [CellError.DIV0] * 2
    assert "worked out from the controls" in refusal(f.PARTIAL_R, Y, X, [2 * x for x in X])
    assert "worked out from the controls" in refusal(f.PARTIAL_R, Z, X, Z)


@pytest.mark.parametrize(
    ("y", "x", "words"),
    [
        (changed(Y, 1, None), X, "Left out Row 2: no value for y."),
        (changed(Y, 1, "4"), X, "stored as text are used as numbers: 1 in y"),
        ([*GRADE, 73], [*ABSENCES, 8.14], "Row 8 holds the mean of each column"),
        ([*GRADE, -999], [*ABSENCES, 3], "Row 8 of y holds -999"),
        ([*GRADE, 800], [*ABSENCES, 8], "Row 8 is an outlier"),
        ([1, 2, 3, 9, 5, 6], [1, 2, 3, 4, 5, 6], "Row 4 is an outlier"),
        ([1, 4, 9, 16, 25], X, "follows a curve"),
        (Y, rows(X, [2 * x for x in X]), "x2 is not estimable"),
        (Y, ["Male", "Male", "Female", "Female", "Femle"], 'a typo for "Female"'),
        ([*GRADE, 511], [*"AABBBAA", "Total"], "Row 8 of the data looks like a totals row"),
        ([2, 3, 5, 4, 6, 8, 7], [1, 3, 2, 4, 6, 5, 7], "nothing looks suspect"),
    ],
)
def test_reg_check_says_what_is_there(y, x, words):
    assert words in " ".join(cell for row in f.REG_CHECK(y, x) for cell in row if cell)
