"""What the report says, read from its cached values as a previewer would."""

import re

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import xlregress
from tests.engines import Shown, named_cell, printed
from tests.report.cases import CASES, DERIVED, LINES, MODELS
from tests.samples import X, Y, Z, changed, rows
from xlregress import DataError
from xlregress.data import from_ranges
from xlregress.report.options import Course
from xlregress.report.working.coding import work_line
from xlregress.report.working.derived import variables_of


def test_reference_example(reports):
    sheet = Shown(reports["reference"])
    sums = [sheet[name] for name in ("n", "sum_x", "sum_y", "sum_xy", "sum_x_sq", "sum_y_sq")]
    assert sums == [7, 57, 511, 3745, 579, 38993]
    assert ("C", 15, 43, 645, 225, 1849) in sheet.book.worksheets[0].values
    assert sheet["predicted_y_1"] == approx(66.2736318408, rel=1e-11)
    assert set(sheet.texts()) >= {
        "(n·Σxy − Σx·Σy) / (n·Σx² − (Σx)²)",
        "(7 × 3745 − 57 × 511) / (7 × 579 − 57²)",
        "−2912 / 804",
        "(511 × 579 − 57 × 3745) / (7 × 579 − 57²)",
        "−2912 / [√804 × √11830]",
        "y′ = 102.493 − 3.622x",
    }
    assert sum("Outside the range" in text for text in sheet.texts()) == 1


def test_only_the_data_are_typed_and_the_formulas_are_readable(reports):
    book = openpyxl.load_workbook(reports["years"])
    typed = [
        c for s in book for row in s.iter_rows() for c in row if isinstance(c.value, int | float)
    ]
    # Row numbers, x and y; then α, an x to predict at, and the user's own line.
    assert [cell.column_letter for cell in typed] == list("ABC") * 5 + list("BBBB")
    inputs = [
        c for s in book for row in s.iter_rows() for c in row if c.fill.fgColor.rgb == "FFFFF9E3"
    ]
    assert inputs == [cell for cell in typed if cell.column > 1]
    slope = '=IF(data_ok,(n*sum_xy-sum_x*sum_y)/(n*sum_x_sq-sum_x^2),"")'
    assert named_cell(book, "slope").value == slope


@pytest.mark.parametrize("case", LINES)
def test_results_are_right_to_every_digit_that_is_shown(case, reports):
    y, x, options = CASES[case]
    data, sheet, intercept = from_ranges(y, x), Shown(reports[case]), options.get("intercept", True)
    exact = data.fit(intercept=intercept).coefficients  # which test_accuracy.py vouches for
    for name, value in zip(["intercept"] * intercept + ["slope"], exact, strict=True):
        cell = named_cell(sheet.book, name)
        places = len(re.match(r"0\.?([0#]*)", cell.number_format)[1])
        unit = 10.0**-places * (abs(value) / 10 if "E" in cell.number_format else 1)
        assert cell.value == approx(value, rel=0, abs=unit / 2)
        assert cell.value == approx(value, rel=1e-10, abs=1e-15)
    assert sheet["check"].startswith("✓")


@pytest.mark.parametrize(("case", "coded"), [("years", ""), ("offset", "x"), ("both_offset", "xy")])
def test_values_are_coded_only_where_sums_would_cancel(case, coded, reports):
    texts = " ".join(Shown(reports[case]).texts())
    assert "".join(re.findall(r"coded values [uv] = ([xy])", texts)) == coded


def test_coded_equation_needs_no_long_multiplication(reports):
    assert "y′ = 2.2 + 0.6(x − 1000000000)" in Shown(reports["offset"]).texts()


def test_constant_y_gets_words(reports):
    sheet = Shown(reports["constant_y"])
    assert (sheet["slope"], sheet["correlation"]) == (
        0,
        "does not exist, since every y is the same",
    )


def test_rounding_error_is_not_quoted_as_a_number(reports):
    assert "y′ = 0 + 2x" in Shown(reports["perfect"]).texts()
    assert "(5 × 1.47 − 0 × 0) / (5 × 2.56 − 0²)" in Shown(reports["zero_sums"]).texts()


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(*[st.decimals(-500, 500, places=2)] * 2),
        min_size=3,
        max_size=6,
        unique_by=(lambda p: p[0], lambda p: p[1]),
    )
)
def test_the_sheet_and_the_terminal_print_the_same_equation(pairs):
    data = from_ranges(*zip(*pairs, strict=True))
    line, values = work_line(variables_of(data, data.fit(), ()), data.fit(), Course())
    assert values[line.equation()] == data.fit().equation


def test_rows_left_out_are_listed(tmp_path):
    xlregress.write_report(changed(Y, 2, None), X, tmp_path / "a.xlsx", labels="abcde")
    texts = Shown(tmp_path / "a.xlsx").texts("Worked table")
    assert "Left out: row 3 of the source (no value for y)." in texts
    assert [text for text in texts if text in set("abcde")] == list("abde")


def test_many_rows_left_out_get_a_sheet(tmp_path):
    y = [None if i % 3 == 2 else i % 7 for i in range(300)]
    xlregress.write_report(y, range(300), tmp_path / "a.xlsx")
    listed = list(Shown(tmp_path / "a.xlsx").book["Left out"].values)[2:]
    assert listed == [(str(row), "no value for y") for row in range(3, 301, 3)]


@pytest.mark.parametrize(
    ("y", "x", "options", "reason"),
    [
        (Y, [x * 1e170 for x in X], {}, "x are too large"),
        ([y * 1e-170 for y in Y], X, {}, "y are too small"),
        ([0.3, 0.1 + 0.2, 0.3, 0.3, 0.3], X, {}, "last digits"),
        (Y, rows(X, Z), {"predict": 3}, "a value for each x"),
        (Y, X, {"method": "deviation"}, 'Did you mean "deviations"'),
        (Y, X, {"method": "z-scores", "intercept": False}, "needs an intercept"),
        (Y, rows(X, [2 * x for x in X]), {"predict": [2, 5]}, "break that rule"),
        (Y, [x * 1e40 for x in X], {"degree": 3}, "x are too large"),
        (Y, X, {"alpha": 5}, "use 0.05"),
        (Y, X, {"labels": "ab"}, "2 labels for 5 rows"),
        (Y, X, {"predict": "2024-01-01"}, "must be a number"),
        (*CASES["dates"][:2], {"predict": 5}, "must be a date"),
        (Y, X, {"predict": ["soon"]}, "not a number"),
        (Y, X, {"predict": [1e300]}, "too large"),
        (np.arange(1_000_001.0), np.arange(1_000_001.0) % 7, {}, "up to 1,000,000 rows"),
    ],
)
def test_refusals_write_nothing(y, x, options, reason, tmp_path):
    with pytest.raises(DataError, match=reason):
        xlregress.write_report(y, x, tmp_path / "a.xlsx", **options)
    assert list(tmp_path.iterdir()) == []


def test_printed_pages_have_no_overflowing_cell_or_divided_step(reports, libreoffice, tmp_path):
    for pdf in libreoffice.convert(
        [reports[case] for case in (*LINES, *MODELS, *DERIVED)], tmp_path, "pdf"
    ):
        text = printed(pdf)
        assert "##" not in text, pdf.stem
        for page in text.split("\f"):
            heading = re.search(r"(Slope|Intercept), b", page)  # in ax + b it is the intercept
            answer = re.search(r"^ *b *= +[−-]? ?[\d.E+-]+$", page, re.M)
            assert bool(heading) == bool(answer), pdf.stem


def test_a_table_wider_than_the_page_prints_whole_and_cuts_no_sentence(libreoffice, tmp_path):
    y, *x = np.random.default_rng(1).integers(1000, 9999, (25, 30)).tolist()
    path = tmp_path / "wide.xlsx"
    xlregress.write_report(y, {f"v{j}": own for j, own in enumerate(x)}, path)
    pages = printed(*libreoffice.convert([path], tmp_path, "pdf")).split("\f")
    text = "".join(page for page in pages if "Worked table, page" in page)
    assert text.count("Multi") == text.count("Multiple regression of y on the 24 predictors") == 1
    assert all(str(value) in text for own in x for value in own)
