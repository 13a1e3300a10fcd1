import pytest
from pytest import approx

from tests.samples import ABSENCES, GRADE, X, Y, Z, rows
from xlregress import CellError, DataError
from xlregress.functions import LSQ_SLOPE, MULTIREG, REG_FTEST


def test_multireg_layout():
    table = MULTIREG(GRADE, ABSENCES)
    assert table[0] == ["Term", "Coefficient", "Standard error", "t", "p", "Lower 95%", "Upper 95%"]
    margin = 2.57058183564 * 0.564949415771
    slope = [-3.62189054726, 0.564949415771, -6.41099972167, 0.00136974676556]
    assert table[2][1:] == approx([*slope, slope[0] - margin, slope[0] + margin], rel=1e-10)
    labels = ["n", "R²", "Adjusted R²", "Standard error of estimate", "F", "p", "Rows left out"]
    assert [row[0] for row in table[3:]] == labels


def test_alpha_sets_the_limits_and_the_critical_value():
    assert MULTIREG(Y, X, None, 0.01)[0][-1] == "Upper 99%"
    assert REG_FTEST(GRADE, ABSENCES, "critical F", None, "1%") == approx(16.258177)


def test_two_points_have_a_line_but_no_errors():
    assert MULTIREG([1, 3], [2, 6])[2] == ["x", 0.5, *[CellError.DIV0] * 5]


@pytest.mark.parametrize("name", ["p", "P", " p-value ", [["p"]]])
def test_a_statistic_by_any_usual_spelling(name):
    assert REG_FTEST(Y, X, name) == approx(0.124027, abs=1e-6)


@pytest.mark.parametrize(
    ("function", "arguments", "reason"),
    [
        (REG_FTEST, (Y, X, "t"), "stat must be"),
        (REG_FTEST, ([1, 3], [2, 6], "F"), "as many rows as coefficients"),
        (MULTIREG, (Y, X, Z), "Put all the predictors in x"),
        (MULTIREG, (Y, X, 0.05), "TRUE or FALSE"),
        (MULTIREG, (Y, X, True, 0.95), "For 95% confidence, use 0.05"),
        (MULTIREG, (Y, X, CellError.REF), "#REF!"),
        (LSQ_SLOPE, (rows(X, Z), Y), "y comes first"),
        (LSQ_SLOPE, (Y, rows(X, Z)), "use MULTIREG"),
    ],
)
def test_a_misplaced_argument_is_explained(function, arguments, reason):
    with pytest.raises(DataError, match=reason):
        function(*arguments)
