"""Every sheet's numbers, against statsmodels, R's printed values and a calculator."""

import re

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.outliers_influence import variance_inflation_factor

import xlregress
from tests.engines import Shown
from tests.report.cases import CASES, EVERY_SHEET
from tests.samples import ABSENCES, GRADE, X, Y, Z, rows
from xlregress.cli import main
from xlregress.data import from_ranges
from xlregress.data.request import Request
from xlregress.data.source import read_source

METHODS = ("sums", "deviations", "z-scores")
FROM_R = {
    "intercept": 102.49253731343,
    "slope": -3.62189054726,
    "se_intercept": 5.138067740449,
    "se_slope": 0.564949415771,
    "correlation": -0.944215170688,
    "correlation_again": -0.944215170688,
    "r_squared": 0.891542288557,
    "lower_r": -0.991949025,
    "upper_r": -0.661555037,
    "sd_x": 4.375255094604,
    "sd_y": 16.782927833565,
    "ss_regression": 1506.7064677,
    "ss_error": 183.2935323,
    "ss_total": 1690,
    "f_statistic": 41.100917,
    "f_from_r": 41.100917,
    "t_slope": -6.41099972167,
    "t_from_r": -6.41099972167,
    "p_slope": 0.00136974676556,
    "f_critical": 6.6078909737,
    "t_critical": 2.57058183564,
    "predicted_y_1": 66.2736318408,
    "lower_mean_1": 59.802215,
    "upper_mean_1": 72.745049,
    "lower_single_1": 49.417892,
    "upper_single_1": 83.129372,
    "intercept_x_on_y": 26.112087912,
    "slope_x_on_y": -0.246153846,
}


@pytest.mark.parametrize("method", METHODS)
def test_the_reference_example_by_each_method(method, reports):
    sheet = Shown(reports[f"reference_by_{method}"])
    assert {name: sheet[name] for name in FROM_R} == approx(FROM_R, rel=2e-8)


def test_the_lectures_covariance(tmp_path):
    xlregress.write_report(
        [3, 2, 4, 0, 6], [0, 2, 3, 4, 6], tmp_path / "a.xlsx", method="deviations"
    )
    assert Shown(tmp_path / "a.xlsx")["covariance"] == 1.75


@pytest.mark.parametrize(
    ("method", "texts"),
    [
        ("sums", {"Slope, a", "Intercept, b", "ŷ = ax + b", "ŷ = −3.622x + 102.493"}),
        ("deviations", {"Slope, b₁", "ŷ = b₀ + b₁x", "ŷ = 102.493 − 3.622x", "e²"}),
        ("z-scores", {"Slope, b", "y′ = a + bx", "x′ = 26.112 − 0.24615y", "d²"}),
    ],
)
def test_each_notation(method, texts, reports):
    assert texts < set(Shown(reports[f"reference_by_{method}"]).texts())


def design_matrix(x, intercept=True, degree=1, **_):
    columns = np.column_stack([x**power for power in range(1, degree + 1)])
    return sm.add_constant(columns, has_constant="add") if intercept else columns


@pytest.mark.parametrize(
    "case",
    [
        *(f"{name}_by_{method}" for name in ("decimals", "years", "dates") for method in METHODS),
        *("through_origin", "two_predictors", "twenty_predictors", "plane_through_origin"),
        *("factorial", "dated", "quadratic"),
    ],
)
def test_agreement_with_statsmodels(case, tmp_path):
    y, x, options = CASES[case]
    options = options | {"include": EVERY_SHEET, "alpha": 0.1}
    xlregress.write_report(y, x, tmp_path / "a.xlsx", **options)
    sheet, data = Shown(tmp_path / "a.xlsx"), from_ranges(y, x)
    fit = sm.OLS(data.y, design_matrix(data.x.T, **options)).fit()

    table = sheet.rows("ToolPak")
    summary = [fit.rsquared**0.5, fit.rsquared, fit.rsquared_adj, fit.scale**0.5, fit.nobs]
    assert [row[1] for row in table[3:8]] == approx(summary)
    assert table[11][1:6] == approx(
        (fit.df_model, fit.ess, fit.mse_model, fit.fvalue, fit.f_pvalue), rel=1e-9, abs=0
    )
    terms = table[16 + (not fit.k_constant) :][: len(fit.params)]
    expected = [
        fit.params,
        fit.bse,
        fit.tvalues,
        fit.pvalues,
        *fit.conf_int().T,
        *fit.conf_int(0.1).T,
    ]
    assert np.array([row[1:9] for row in terms]) == approx(np.array(expected).T)
    assert (
        approx(np.array([fit.fittedvalues, fit.resid]), abs=1e-7)
        == np.array([row[1:3] for row in table[-len(data.y) :]]).T
    )

    keys = ["x"] if len(data.x) == 1 else [f"x{j + 1}" for j in range(len(data.x))]
    cells = [[sheet[f"new_{key}_1"]] for key in keys]
    point = [openpyxl.utils.datetime.to_excel(c) if hasattr(c, "year") else c for (c,) in cells]
    frame = fit.get_prediction(design_matrix(np.array([point]), **options)).summary_frame(0.1)
    names = ("predicted_y_1", "lower_mean_1", "upper_mean_1", "lower_single_1", "upper_single_1")
    assert [sheet[name] for name in names] == approx(frame.drop(columns="mean_se").iloc[0].tolist())


@pytest.mark.parametrize("case", ["twenty_predictors", "quadratic"])
def test_overlap(case, reports):
    y, x, options = CASES[case]
    sheet, data = Shown(reports[case]), from_ranges(y, x)
    design = design_matrix(data.x.T, **options)
    whole = sm.OLS(data.y, design).fit().rsquared
    for j in range(1, design.shape[1]):
        assert sheet[f"vif_{j}"] == approx(variance_inflation_factor(design, j))
        without = sm.OLS(data.y, np.delete(design, j, axis=1)).fit().rsquared
        assert sheet[f"own_share_{j}"] == approx(whole - without)
    last = next(row for row in sheet.rows("Predictors")[::-1] if re.match(r"x\S*: ", str(row[0])))
    correlations = np.corrcoef(np.column_stack([data.y, design[:, 1:]]).T)[-1]
    assert last[1 : len(correlations) + 1] == approx(tuple(correlations))


def test_the_toolpaks_own_output_is_matched_cell_for_cell(reference_data, tmp_path):
    source = reference_data / "data-files" / "transit_demand.xlsx"
    choices = ["--sheet", "Transit demand_data", "--y", "B", *(f"--x={x}" for x in "CDEF")]
    main(["report", str(source), *choices, "-o", str(tmp_path / "a.xlsx")], standalone_mode=False)
    ours = Shown(tmp_path / "a.xlsx").book["ToolPak"]
    cells = [
        cell for row in Shown(source).book["second_transitdemand"] for cell in row if cell.value
    ]
    assert len(cells) > 240
    for cell in cells:
        expected = (
            cell.value.replace("95.0%", "95%")
            if cell.data_type == "s"
            else approx(cell.value, rel=1e-9)
        )
        assert ours[cell.coordinate].value == expected, cell.coordinate


def on_a_calculator(text, **letters):
    text = re.sub(r"√([\d.]+)", r"√(\1)", text.replace("\n", ""))
    for sign, python in zip("−×[]²√", ["-", "*", "(", ")", "**2", "sqrt"], strict=True):
        text = text.replace(sign, python)
    return eval(text, {"sqrt": np.sqrt, **letters})


def steps(book):
    """Each line of numbers, with the result's cell below it."""
    for sheet in book:
        texts = []
        for left, right in sheet.iter_rows(max_col=2):
            if not str(left.value).endswith(" ="):
                texts = []
            elif isinstance(right.value, int | float):
                yield from ((text, right) for text in texts)
            elif re.fullmatch(
                r"[\d\s.E()\[\]+−×/²√-]+", numbers := str(right.value).rpartition("=")[2]
            ):
                texts.append(numbers.strip())


@pytest.mark.parametrize("case", CASES)
def test_each_line_of_numbers_gives_the_result_as_shown(case, reports):
    found = list(steps(Shown(reports[case]).book))
    assert found
    for text, result in found:
        shown = re.match(r"0\.?([0#]*)(E?)", result.number_format)
        unit = 10.0 ** -len(shown[1]) * (abs(result.value) if shown[2] else 1)
        assert on_a_calculator(text) == approx(result.value, rel=1e-11, abs=1.5 * unit), text


@pytest.mark.parametrize(
    "case", ["two_predictors", "twenty_predictors", "cubic_in_years", "timestamps"]
)
def test_the_printed_equation_gives_the_fitted_values(case, reports):
    y, x, options = CASES[case]
    lines, data = Shown(reports[case]).rows(), from_ranges(y, x)
    start = next(i for i, row in enumerate(lines) if row[0] == "In numbers")
    rest = [row[1] for row in lines[start + 1 : start + 4] if str(row[1]).startswith((" +", " −"))]
    text = "".join([lines[start][1], *rest]).partition("=")[2]
    text = re.sub(
        r"x([₀-₉]*)",
        lambda m: f"*x[{int(m[1].translate(str.maketrans('₀₁₂₃₄₅₆₇₈₉', '0123456789')) or 1) - 1}]",
        text,
    )
    printed = eval(text.replace("−", "-").replace("²", "**2").replace("³", "**3"), {"x": data.x})
    centred = design_matrix((data.x - data.x.mean(axis=1, keepdims=True)).T, **options)
    assert printed == approx(
        sm.OLS(data.y, centred).fit().fittedvalues, rel=0, abs=data.y.std() / 200
    )


@pytest.mark.parametrize("case", CASES)
def test_every_sheet_passes_its_check_and_shows_no_error(case, reports):
    texts = Shown(reports[case]).texts()
    assert not [text for text in texts if text.startswith(("✗", "#"))]


@pytest.mark.parametrize(
    ("case", "statistic", "reason"),
    [
        ("perfect", "perfect fit", "This is a perfect fit"),
        ("perfect_plane", "perfect fit", "This is a perfect fit"),
        ("two_points", "undefined", "only as many rows"),
        ("saturated", "undefined", "only as many rows"),
        ("constant_y", "undefined", "is the same"),
        ("flat_plane", "undefined", "is the same"),
    ],
)
def test_what_does_not_exist_gets_words(case, statistic, reason, reports):
    sheet = Shown(reports[case])
    assert (sheet["f_statistic"], sheet["f_p_value"], sheet["ss_error"]) == (
        statistic,
        statistic,
        0,
    )
    assert any(reason in text for text in sheet.texts("Tests"))


def test_a_level_line_is_exactly_level_and_the_null_is_not_called_true(reports):
    sheet = Shown(reports["level"])
    assert (sheet["f_statistic"], sheet["t_slope"], sheet["p_slope"]) == (0, 0, 1)
    assert any(text.endswith("That does not show that there is none.") for text in sheet.texts())


def test_a_fit_through_the_origin_claims_no_relationship_in_flat_data(tmp_path):
    xlregress.write_report([104, 98, 101, 99, 103], X, tmp_path / "a.xlsx", intercept=False)
    texts = " ".join(Shown(tmp_path / "a.xlsx").texts("Tests"))
    assert ("evidence of" in texts, "merely far from 0" in texts) == (False, True)


def test_large_ordinary_numbers_are_written_out(tmp_path):
    xlregress.write_report([y * 1_234_567 for y in Y], X, tmp_path / "a.xlsx")
    assert (
        "A value of y typically lies about 1104230 from its fitted value."
        in Shown(tmp_path / "a.xlsx").texts()
    )


def test_a_collinear_predictor_keeps_its_row(reports):
    table = Shown(reports["collinear"]).rows("ToolPak")
    assert [row[1] for row in table[16:20]] == [
        approx(1.705882, 1e-6),
        approx(0.215686, 1e-5),
        "not estimable",
        approx(0.54902, 1e-5),
    ]
    assert table[12][1] == 2


def test_only_what_floats_cannot_reach_is_fixed(nist_reports, reports):
    fixed = {name for name, (path, _) in nist_reports.items() if "fixed" in Shown(path)["check"]}
    assert (
        {"Filip", "Wampler5"} <= fixed <= {"Filip", "Wampler1", "Wampler3", "Wampler4", "Wampler5"}
    )
    assert "fixed" not in Shown(reports["cubic_in_years"])["check"]


def test_fixed_residuals_and_intervals(reports):
    y, x, options = CASES["ill_conditioned"]
    sheet, basis = Shown(reports["ill_conditioned"]), np.polynomial.legendre.legvander
    fit = sm.OLS(y, basis(x / 5 - 1, options["degree"])).fit()
    assert [row[2] for row in sheet.rows("ToolPak")[-40:]] == approx(fit.resid, rel=1e-8)
    limits = fit.get_prediction(basis(sheet["new_x_1"] / 5 - 1, options["degree"])).conf_int()
    assert [sheet["lower_mean_1"], sheet["upper_mean_1"]] == approx(limits[0], rel=1e-9)


@pytest.mark.parametrize(
    ("y", "x", "include", "sheets"),
    [
        (Y, X, (), "Residuals, Tests, Predictions, Try a line, Checks"),
        (Y, X, "table", "Checks"),
        (Y, X, ["toolpak", "tests"], "Tests, ToolPak, Checks"),
        (GRADE * 4, ABSENCES * 4, "residuals", "Working, Residuals, Variation, Checks"),
        (Y, rows(X, Z), (), "Residuals, Tests, Predictors, Predictions, ToolPak, Checks, Matrices"),
    ],
)
def test_the_choice_of_sheets(y, x, include, sheets, tmp_path):
    xlregress.write_report(y, x, tmp_path / "a.xlsx", include=include)
    book = Shown(tmp_path / "a.xlsx").book
    assert book.sheetnames == ["Worked table", *sheets.split(", ")]
    assert bool(book.active.freeze_panes) == ("Working" in sheets)


@pytest.mark.parametrize(
    "case", ["reference", "reference_by_z-scores", "dates", "long", "two_predictors", "timestamps"]
)
def test_a_report_can_be_read_back_as_data(case, reports):
    data, given = read_source(Request(reports[case])).data, from_ranges(*CASES[case][:2])
    assert (data.y.tolist(), data.x.tolist()) == (given.y.tolist(), given.x.tolist())
    assert (data.names, list(data.left_out)[1:]) == (given.names, [])


def test_no_row_of_a_long_table_refers_to_a_whole_column(reports):
    book = openpyxl.load_workbook(reports["long"])
    formulas = [cell.value for name in ("Worked table", "Residuals") for cell in book[name][1000]]
    assert "=IF(residuals_listed,'Worked table'!B1001,\"\")" in formulas
    assert not [formula for formula in formulas if ":" in str(formula)]


def test_the_most_predictors_fit_in_excels_limits(tmp_path):
    x = np.random.default_rng(1).normal(size=(300, 250)).round(2)
    y = x.sum(axis=1).round(1)
    xlregress.write_report(y, x, tmp_path / "a.xlsx", include="predictions,tests")
    assert (tmp_path / "a.xlsx").stat().st_size > 1e6
