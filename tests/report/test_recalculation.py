"""Real spreadsheet programs recalculate the reports, as written and after edits."""

import math
import re
import zipfile

import openpyxl
import pytest
from pytest import approx

from tests.engines import Shown, differences, named_cell, printed
from tests.rational import rational_fit
from tests.report.cases import CASES, COMPUTED
from tests.samples import ABSENCES, GRADE, HOURS, changed
from xlregress import fit, write_report


@pytest.fixture(scope="module")
def in_libreoffice(reports, libreoffice, tmp_path_factory):
    paths = libreoffice.recalculate(reports.values(), tmp_path_factory.mktemp("recalculated"))
    return dict(zip(reports, paths, strict=True))


@pytest.mark.parametrize("case", CASES)
def test_libreoffice_reproduces_every_cached_value(case, reports, in_libreoffice):
    assert differences(reports[case], in_libreoffice[case]) == []


@pytest.mark.parametrize("case", [case for case in CASES if case not in COMPUTED])
def test_gnumeric_reproduces_every_cached_value(case, reports, gnumeric, tmp_path):
    (recalculated,) = gnumeric.recalculate([reports[case]], tmp_path)
    assert differences(reports[case], recalculated) == []


@pytest.mark.parametrize("engine", ["libreoffice", "gnumeric"])
def test_nists_sets_recalculate_to_their_certified_values(engine, nist_reports, request, tmp_path):
    paths = [path for path, _ in nist_reports.values()]
    recalculated = request.getfixturevalue(engine).recalculate(paths, tmp_path)
    for (path, certified), fresh in zip(nist_reports.values(), recalculated, strict=True):
        assert differences(path, fresh) == [], path.stem
        rows = Shown(fresh).rows("ToolPak")[16 + (not certified["intercept"]) :]
        for row, *expected in zip(
            rows, certified["coefficients"], certified["standard_errors"], strict=False
        ):
            assert list(row[1:3]) == approx(list(map(float, expected)), rel=3e-7, abs=0), path.stem


@pytest.mark.parametrize("engine", ["libreoffice", "gnumeric"])
def test_a_planted_wrong_value_is_caught(engine, reports, request, tmp_path):
    planted = tmp_path / "planted.xlsx"
    with zipfile.ZipFile(reports["reference"]) as old, zipfile.ZipFile(planted, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v>492</v>", b"<v>999</v>"))
    (tmp_path / "out").mkdir()
    (recalculated,) = request.getfixturevalue(engine).recalculate([planted], tmp_path / "out")
    assert differences(planted, recalculated) == [("Worked table", "D9", 999, 492)]


def put(sheet="Worked table", **cells):
    def edit(book):
        for address, value in cells.items():
            book[sheet][address] = value

    return edit


def put_x(values):
    return put(**{f"B{9 + i}": value for i, value in enumerate(values)})


def overtype(name, value=5):
    return lambda book: setattr(named_cell(book, name), "value", value)


NEW_X = {
    "whole": changed(ABSENCES, 0, 20),
    "decimal": changed(ABSENCES, 2, -6.125),
    "rescaled": [float(f"{x}e-9") for x in ABSENCES],
}
BREAKAGES = {
    "cleared": (put(C10=None), "is empty, or is not a number"),
    "text": (put(B10="two"), "is empty, or is not a number"),
    "column": (put(D10=5), "typed over"),
    "sum": (overtype("sum_xy"), "typed over"),
    "constant": (put_x([0.1] * 7), "Every x is the same"),
    "timestamps": (put_x([1.7e9 + x for x in ABSENCES]), "lose their digits"),
    "overflow": (put(B9=1e200), "too large or too small"),
    "underflow": (put_x([x * 1e-170 for x in ABSENCES]), "too large or too small"),
}
SAME_INPUTS = ("Worked table", "Residuals", "Tests", "Predictions")
EDITS = {
    **{name: ("reference", put_x(x)) for name, x in NEW_X.items()},
    **{name: ("reference", edit) for name, (edit, _) in BREAKAGES.items()},
    "result": ("reference", overtype("slope")),
    "prediction": ("reference", overtype("predicted_y_2")),
    "stretched": ("reference", put_x([x * 1e9 for x in ABSENCES])),
    "coded": ("offset", put(B9=1000000000.1)),
    "coded_column": ("offset", put(D9=2)),
    "no_new_x": ("reference", overtype("new_x_1", None)),
    "test": ("reference", overtype("f_statistic")),
    "deviation": ("reference_by_deviations", put(D10=5)),
    "z_score": ("reference_by_z-scores", put(G10=5)),
    "residual": ("reference", put("Residuals", F9=5)),
    "strict": ("reference", overtype("alpha", 0.001)),
    "no_alpha": ("reference", overtype("alpha", 5)),
    "now_perfect": ("reference", put(**{f"C{9 + i}": 0.1 * x for i, x in enumerate(ABSENCES)})),
    "own_line": ("reference", overtype("my_slope", -3)),
    "model": ("two_predictors", put(C9=20)),
    "model_collinear": (
        "two_predictors",
        put(**{f"D{9 + i}": 3 * x for i, x in enumerate(ABSENCES)}),
    ),
    "model_text": ("two_predictors", put(D10="two")),
    "model_fitted": ("two_predictors", put(F10=80)),
    "correlation": ("two_predictors", put("Predictors", B10=0.1)),
    "freed": ("collinear", put(B9=9)),
    "shrunk": ("reference", put_x([x / 1e6 for x in ABSENCES])),
    "fixed": ("ill_conditioned", put(C12=1)),
    "regrouped": ("ancova", put(B9="evening")),
    "new_group": ("ancova", put(B9="Weekend")),
    "indicator": ("ancova", put(E9=1)),
    "unseen": ("ancova", overtype("typed_x2_1", "Weekend")),
    "regrown": ("exponential", put(B9=2.5)),
    "no_logarithm": ("exponential", put(B9=0)),
    "logarithm": ("exponential", put(D9=2.5)),
}


@pytest.fixture(scope="module")
def edited(reports, libreoffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    for name, (case, edit) in EDITS.items():
        book = openpyxl.load_workbook(reports[case])
        edit(book)
        book.save(folder / f"{name}.xlsx")
    paths = libreoffice.recalculate([folder / f"{name}.xlsx" for name in EDITS], folder / "out")
    return dict(zip(EDITS, map(Shown, paths), strict=True))


@pytest.mark.parametrize("name", NEW_X)
def test_after_an_edit_the_sheet_matches_a_fresh_fit(name, edited, tmp_path):
    sheet, exact = edited[name], rational_fit(GRADE, [NEW_X[name]])
    assert [sheet["intercept"], sheet["slope"]] == approx(exact.coefficients, rel=1e-12)
    y, _, options = CASES["reference"]
    write_report(y, {"Absences": NEW_X[name]}, tmp_path / "fresh.xlsx", **options)
    live, fresh = (
        [t.split() for t in s.texts(*SAME_INPUTS) if t]
        for s in (sheet, Shown(tmp_path / "fresh.xlsx"))
    )
    assert live == fresh


def test_a_coded_sheet_takes_a_decimal_edit_exactly(edited):
    exact = rational_fit(CASES["offset"][0], [changed(CASES["offset"][1], 0, 1000000000.1)])
    assert [edited["coded"]["intercept"], edited["coded"]["slope"]] == approx(
        exact.coefficients, 1e-13
    )


@pytest.mark.parametrize("name", BREAKAGES)
def test_a_breaking_edit_is_explained_and_no_result_is_shown(name, edited):
    sheet = edited[name]
    assert sheet["check"].startswith("✗")
    assert BREAKAGES[name][1] in sheet["check"]
    assert not any(
        sheet[result]
        for result in (
            "slope",
            "intercept",
            "correlation",
            "predicted_y_1",
            "ss_error",
            "f_p_value",
        )
    )
    assert not [text for text in sheet.texts() if re.search(r"\d ×|y′ = 1|[Rr]eject H", text)]
    assert all(sheet["check"] in sheet.texts(name) for name in SAME_INPUTS)


@pytest.mark.parametrize(
    "name",
    [
        "result",
        "prediction",
        "coded_column",
        "test",
        "deviation",
        "z_score",
        "model_fitted",
        "indicator",
        "logarithm",
        "correlation",
    ],
)
def test_typing_over_a_formula_is_noticed(name, edited):
    assert "typed over" in edited[name]["check"]


def test_a_result_that_shrinks_is_not_shown_as_zero(edited, libreoffice, tmp_path):
    (text,) = libreoffice.convert([edited["stretched"].path], tmp_path, "pdf")
    assert "-3.622E-09" in printed(text)
    (text,) = libreoffice.convert([edited["shrunk"].path], tmp_path, "pdf")
    assert re.search(r"5\.79E-10|0\.000000000579", printed(text).partition("Slope")[0])


def test_categories_and_logarithms_follow_what_is_typed(edited):
    y, x, _ = CASES["ancova"]
    exact = fit(y, x | {"Class": changed(x["Class"], 0, "Evening")}).coefficients
    assert [edited["regrouped"][f"coefficient_{j}"] for j in (1, 2, 3)] == approx(exact[1:])
    y, x, _ = CASES["exponential"]
    curve = fit(changed(y["Cells"], 0, 2.5), x, curve="exponential").curve
    found = [
        edited["regrown"][f"curve_{name}"] for name in ("factor", "r_squared", "predicted_y_1")
    ]
    assert found == approx([curve.a, curve.r_squared, curve.a * math.exp(6 * curve.b)])


def test_what_has_no_category_or_logarithm_has_no_result(edited):
    assert "is empty or mistyped" in edited["new_group"]["check"]
    assert "above 0" in edited["no_logarithm"]["check"]
    assert not any(
        edited[name]["predicted_y_1"] for name in ("new_group", "no_logarithm", "unseen")
    )


def test_a_cleared_question_has_no_answer(edited):
    assert not edited["no_new_x"]["predicted_y_1"]
    assert edited["no_new_x"]["check"].startswith("✓")


def test_a_slip_in_the_residuals_is_noticed_there(edited):
    assert "typed over" in edited["residual"].texts("Residuals")[2]


def test_the_decision_follows_the_significance_level(edited):
    strict = edited["strict"]
    assert strict["t_critical"] == approx(6.868826626)  # from R
    assert sum("not below α = 0.001. Do not reject H₀." in text for text in strict.texts()) == 2
    assert any(text.startswith("With 99.9% confidence") for text in strict.texts("Predictions"))
    assert edited["no_alpha"]["lower_slope"] == "needs α"
    assert not [text for text in edited["no_alpha"].texts() if "eject H₀." in text]


def test_an_edit_that_makes_the_fit_perfect_gets_words(edited):
    sheet = edited["now_perfect"]
    assert (sheet["ss_error"], sheet["se_slope"], sheet["t_slope"]) == (0, 0, "perfect fit")


def test_the_users_own_line(edited):
    sheet = edited["own_line"]
    errors = (y - sheet["my_intercept"] + 3 * x for x, y in zip(ABSENCES, GRADE, strict=True))
    assert sheet["my_ss_error"] == approx(sum(error**2 for error in errors))


def test_a_model_follows_an_edit(edited):
    exact = rational_fit(GRADE, [changed(ABSENCES, 0, 20), HOURS])
    names = ("intercept", "coefficient_1", "coefficient_2")
    assert [edited["model"][name] for name in names] == approx(exact.coefficients, rel=1e-11)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("model_collinear", "mixture"),
        ("model_text", "not a number"),
        ("fixed", "have changed"),
        ("freed", "can now be estimated"),
    ],
)
def test_a_model_that_cannot_follow_an_edit_shows_no_result(name, reason, edited):
    assert reason in edited[name]["check"]
    assert not any(edited[name][result] for result in ("intercept", "r_squared", "predicted_y_1"))


def test_no_edit_leaves_an_error_in_the_working(edited):
    for name in set(EDITS) - {
        "text",
        "overflow",
        "underflow",
        "no_logarithm",
    }:  # these spoil their own row of the table
        assert not [text for text in edited[name].texts() if text.startswith("#")], name


def insert_row(row):
    """Basic that inserts a copy of the first row of data, with an x of 20, above a row."""
    return f"""sheet.Rows.insertByIndex({row - 1}, 1)
        target = sheet.getCellRangeByName("A{row}").CellAddress
        sheet.copyRange(target, sheet.getCellRangeByName("A9:F9").RangeAddress)
        sheet.getCellRangeByName("B{row}").Value = 20"""


@pytest.mark.parametrize(
    ("basic", "y", "x"),
    [
        (insert_row(12), [*GRADE, 82], [*ABSENCES, 20]),
        ("sheet.Rows.removeByIndex(8, 1)", GRADE[1:], ABSENCES[1:]),
    ],
    ids=["inserted", "deleted"],
)
def test_rows_can_be_inserted_and_deleted(basic, y, x, reports, libreoffice, tmp_path):
    sheet = Shown(libreoffice.edit(reports["reference"], basic, tmp_path))
    assert [sheet["intercept"], sheet["slope"]] == approx(rational_fit(y, [x]).coefficients, 1e-12)
    assert sheet["se_slope"] == approx(rational_fit(y, [x]).std_errors[1], 1e-12)
    assert sheet["check"].startswith("✓")
    assert "more or fewer rows" in sheet.texts("Residuals")[2]


def test_the_residuals_can_be_brought_into_line_with_a_new_row(reports, libreoffice, tmp_path):
    basic = f"""{insert_row(12)}
        sheet = book.Sheets(1) : sheet.Rows.insertByIndex(8, 1)
        target = sheet.getCellRangeByName("A9").CellAddress
        sheet.copyRange(target, sheet.getCellRangeByName("A8:I8").RangeAddress)"""
    sheet = Shown(libreoffice.edit(reports["reference"], basic, tmp_path))
    assert sheet.texts("Residuals")[2].startswith("✓")
    assert sheet.book["Residuals"]["G15"].value == approx(sheet["ss_error"])


def test_a_row_can_be_inserted_in_a_model(reports, libreoffice, tmp_path):
    basic = insert_row(12).replace("A9:F9", "A9:G9").replace('"B12"', '"C12"')
    sheet = Shown(libreoffice.edit(reports["two_predictors"], basic, tmp_path))
    exact = rational_fit([*GRADE, 82], [[*ABSENCES, 20], [*HOURS, 5]])
    assert (sheet["coefficient_2"], sheet["check"][0]) == (approx(exact.coefficients[2]), "✓")


def test_a_row_inserted_where_the_sums_miss_it_is_noticed(reports, libreoffice, tmp_path):
    sheet = Shown(libreoffice.edit(reports["reference"], insert_row(16), tmp_path))
    assert ("A row was inserted" in sheet["check"], sheet["slope"] or None) == (True, None)
