import json

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from pytest import approx

import xlregress
from tests.samples import changed, column
from xlregress import DataError
from xlregress.cli import main
from xlregress.data.request import Request
from xlregress.data.source import read_source
from xlregress.functions import CROSSTAB, MULTIREG, REG_PREDICT

Y = [3, 5, 7, 9, 14, 18]
GROUP = ["Low", "Low", "Mid", "Mid", "High", "High"]
FILE = "Trial 3\n\nGroup,Dose,Yield,Plots\n" + "".join(
    f"{group},{10 * (i // 2)},{y},{i + 1}\n"
    for i, (group, y) in enumerate(zip(GROUP, Y, strict=True))
)


def terms(x, **options):
    fit = xlregress.fit(Y, x, **options)
    return dict(zip(fit.terms, fit.coefficients, strict=True))


def test_the_baseline_is_named_and_can_be_chosen():
    assert terms(GROUP) == {"Intercept": 16, "x: Low (vs High)": -12, "x: Mid (vs High)": -8}
    wanted = {"Intercept": 4, "x: High (vs Low)": 12, "x: Mid (vs Low)": 4}
    assert terms(GROUP, baseline="low") == terms(GROUP, baseline={"x": "Low"}) == wanted
    assert terms(pd.Categorical(GROUP, ["Unused", "Low", "Mid", "High"])) == wanted


def test_numbers_are_categories_only_when_declared():
    doses, wanted = [0, 0, 10, 10, 5, 5], ["Intercept", "x: 5 (vs 0)", "x: 10 (vs 0)"]
    assert list(terms(doses)) == ["Intercept", "x"]
    assert list(terms(doses, baseline="x = 0")) == list(terms(pd.Categorical(doses))) == wanted


@pytest.mark.parametrize(
    "x",
    [
        ["Low ", "low", "MID", "Mid", "High", " high"],
        ["Ló", "Lo\u0301", "Mid\0", "Mid", "\u200bHigh", "High"],
    ],
)
def test_spaces_and_capitals_make_no_new_category(x):
    assert list(terms(x).values()) == [16, -12, -8]


def test_gaps_among_categories():
    assert xlregress.fit(Y, changed(GROUP, 1, "")).left_out == ((2, "no value for x"),)
    assert xlregress.fit(Y, changed(GROUP, 1, "NA")).left_out == (
        (2, "no value for x (to keep NA, name it as the baseline)"),
    )
    assert xlregress.fit(Y, ["NA", "Europe", "Asia"] * 2).n == 6
    assert xlregress.fit(Y, ["NA", "Europe", "North America"] * 2).n == 4
    assert xlregress.fit(Y, changed(GROUP, 0, float("nan"))).n == 5
    for names in (["NA", "EMEA", "APAC"], ["K", "Na", "Mg"], ["+", "-", "++"]):
        assert xlregress.fit(Y, names * 2).n == 6
    unsure = ["A", "B", "?"] * 2
    assert (
        xlregress.fit(Y, unsure, baseline="?").n == xlregress.fit(Y, pd.Categorical(unsure)).n == 6
    )
    without = xlregress.fit([*Y[:4], None, None], GROUP)
    assert without.terms == ("Intercept", "x: Mid (vs Low)")


@pytest.mark.parametrize(
    ("x", "options", "reason"),
    [
        ([1, 2, "l", 2, 1, 2], {}, 'Row 3 of x holds "l"'),
        (["l", 2, 1, 2, 1, 2], {}, 'Row 1 of x holds "l"'),
        (changed(GROUP, 3, 2), {}, 'Row 4 of x holds "2", but most of the others are words'),
        (["5 kg", "5 kg", "7 kg", "7 kg", "9 kg", "9 kg"], {}, 'unit.*baseline, such as "x=5 kg"'),
        (list("ABCDEF"), {}, "most of its words come only once"),
        (["AA", "AA", "Aa", "Aa", "aa", "aa"], {}, "give them longer names"),
        (changed(GROUP, 2, "#REF!"), {}, "Row 3 of x holds the error #REF!"),
        (changed(GROUP, 5, "Mean"), {}, 'Row 6 of the data looks like a summary, labelled "Mean"'),
        (GROUP, {"baseline": "Lo"}, 'not a category. The categories are "High", "Low", "Mid"'),
        (GROUP, {"baseline": "x=Lo"}, 'x has no "Lo"'),
        ([1, 1, 2, 2, 3, 3], {"baseline": "1"}, "name the column too"),
        (GROUP, {"degree": 2}, "of numbers"),
        (GROUP, {"curve": "power"}, "of numbers"),
    ],
)
def test_what_is_not_categories_is_an_error(x, options, reason):
    with pytest.raises(DataError, match=reason):
        xlregress.fit(Y, x, **options)


def test_a_typo_beside_a_category_is_not_a_heading():
    with pytest.raises(DataError, match='Row 1 of y holds "3O"'):
        MULTIREG(column(changed(Y, 0, "3O")), column(GROUP))
    assert MULTIREG(["Score", *Y], ["Low", *GROUP])[2][0] == "Low: Low (vs High)"
    assert CROSSTAB(GROUP, list("PQPQPQ"))[-2][:2] == ["n", 6]
    assert CROSSTAB(["Level", *GROUP], ["Site", *"PQPQPQ"])[0][0] == "Counts of Level by Site"


def test_an_unseen_category_has_no_prediction():
    with pytest.raises(DataError, match='"Top", which no row of the fit has'):
        REG_PREDICT(Y, GROUP, "Top")


def run(text, *options):
    result = CliRunner().invoke(main, ["fit", "-", "--y", "Yield", "--json", *options], input=text)
    return json.loads(result.stdout) if result.exit_code == 0 else result.output


def coefficients(result):
    return [term["coefficient"] for term in result["terms"]]


@pytest.mark.parametrize(
    "foot",
    ["", "Total,,56,21\n", "Mean,,9.33,\nSD,,5.68,\n", "\nSource: a field trial\n", "All,,56,21\n"],
)
def test_a_files_categories_end_where_its_numbers_do(foot):
    result = run(FILE + foot, "--x", "Group", "--baseline", "Low")
    assert (coefficients(result), result["n"]) == ([4, 12, 4], 6)


def test_a_category_may_be_called_average():
    text = "Rating,Yield\nPoor,3\nGood,7\nAverage,5\nPoor,2\nGood,8\nAverage,7\n"
    assert coefficients(run(text, "--x", "Rating")) == [6, 1.5, -3.5]


@pytest.mark.parametrize("labels", [("Mean", "Mean"), ("A mean", "B mean"), ("Average", "Average")])
def test_each_groups_mean_is_no_category(labels):
    text = "Group,Yield\nA,8\nA,9\nA,7\n{},8\nB,3\nB,2\nB,4\n{},3\n".format(*labels)
    result = run(text, "--x", "Group")
    assert (coefficients(result), result["n"], len(result["left_out"])) == ([8, -5], 6, 2)


def test_a_file_with_one_column_of_numbers_has_its_headings():
    text = "Group,Yield\nA,8\nA,9\nB,3\nB,2\n"
    assert 'Did you mean "Group"?' in run(text, "--x", "Grop")
    assert run(text, "--x", "A")["n"] == 4
    assert "Give it once" in run(text, "--x", "Group", "--y", "Yield")


def test_a_category_merged_down_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Group", "Yield"), *zip(GROUP, Y, strict=True)]:
        book.active.append(row)
    for top in (2, 4, 6):
        book.active.merge_cells(f"A{top}:A{top + 1}")
    book.save(tmp_path / "merged.xlsx")
    data = read_source(Request(tmp_path / "merged.xlsx", "Yield", ["Group"])).data
    assert data.fit().coefficients == (16, -12, -8)


def test_the_commands_options_are_those_of_python():
    doses, plots = [0, 0, 10, 10, 20, 20], [1, 2, 3, 4, 5, 6]
    for options, own in (
        ("--baseline Dose=10", {"baseline": "x=10"}),
        ("--weights Plots --robust", {"weights": plots, "robust": True}),
        ("--frequencies Plots", {"frequencies": plots}),
        ("--curve exponential", {"curve": "exponential"}),
    ):
        result, fit = run(FILE, "--x", "Dose", *options.split()), xlregress.fit(Y, doses, **own)
        assert [term["std_error"] for term in result["terms"]] == list(fit.std_errors)
    best = run(FILE, "--x", "Dose", "--curve", "best")
    assert (best["curve"]["shape"], best["curve"]["a"]) == ("exponential", approx(3.89, abs=0.01))
    assert "Dose goes down to 0" in run(FILE, "--x", "Dose", "--curve", "power")
    assert 'Cell C6 (Yield) holds "7x"' in run(FILE.replace(",7,", ",7x,"), "--x", "Group")
