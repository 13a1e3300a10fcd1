import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from pytest import approx

from tests.engines import Shown
from tests.samples import GRADE_LINE, GRADES_CSV
from xlregress.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("marks.csv").write_text(GRADES_CSV)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_fit_prints_the_reference_example_and_says_which_columns_it_took():
    result = run("fit", "marks.csv")
    assert "y′ = 102.493 − 3.622x" in result.stdout
    assert "Σx = 57   Σy = 511   Σxy = 3745   Σx² = 579   Σy² = 38993" in result.stdout
    assert "y = Grade and x = Absences" in result.stderr


def test_json_is_alone_on_standard_output():
    Path("marks.csv").write_text(GRADES_CSV + ",57,511\n")
    result = run("fit", "marks.csv", "--json")
    fit = strict_json(result.stdout)
    assert (fit["n"], fit["y"], fit["left_out"]) == (
        7,
        "Grade",
        [{"row": 9, "reason": "totals row"}],
    )
    assert [term["coefficient"] for term in fit["terms"]] == approx(GRADE_LINE, rel=1e-11)
    assert {"name", "std_error", "t", "p"} < set(fit["terms"][0])
    assert {"r_squared", "f", "f_p_value", "residual_sd"} < set(fit)
    assert "Left out row 9: totals row" in result.stderr


def test_json_has_null_for_what_is_undefined():
    Path("a.csv").write_text("x1,x2,y\n1,2,2e200\n2,4,4e200\n3,6,6e200\n")
    fit = strict_json(run("fit", "a.csv", "--json").stdout)
    assert (fit["f"], fit["ss_total"], fit["perfect_fit"]) == (None, None, True)
    assert [term["coefficient"] for term in fit["terms"]] == [0, 2e200, None]


def test_a_polynomial_through_the_origin():
    Path("a.csv").write_text("t,s\n1,5\n2,14\n3,27\n4,44\n")
    assert "y′ = 3x + 2x²" in run("fit", "a.csv", "--degree", "2", "--no-intercept").stdout


def test_report_writes_beside_the_user_and_can_be_rerun_on_new_data():
    assert run("report", "marks.csv").stdout == "y′ = 102.493 − 3.622x\nWrote marks-report.xlsx\n"
    Path("marks.csv").write_text(GRADES_CSV + "H,1,99\n")
    assert run("report", "marks.csv", "--predict", "-2").exit_code == 0
    sheet = Shown("marks-report.xlsx")
    assert (sheet["n"], sheet["new_x_1"]) == (8, -2)
    assert {"Subject", "H", "Absences", "Grade"} < set(sheet.texts())


def test_a_report_from_another_file_of_the_same_name_is_not_replaced():
    Path("other").mkdir()
    Path("other/marks.csv").write_text(GRADES_CSV)
    run("report", "marks.csv")
    assert "--force" in run("report", "other/marks.csv").stderr
    assert run("report", "other/marks.csv", "--force").exit_code == 0


def test_not_even_force_replaces_the_data():
    run("report", "marks.csv", "-o", "a.xlsx")
    os.link("a.xlsx", "b.xlsx")
    before = Path("a.xlsx").read_bytes()
    assert "This is the data file" in run("report", "a.xlsx", "-o", "b.xlsx", "--force").stderr
    assert Path("a.xlsx").read_bytes() == Path("b.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit", "none.csv"], "none.csv: There is no such file"),
        (["fit", "."], "cannot be read"),
        (["fit", "marks.csv", "--x", "A", "--y", "C"], 'marks.csv: Cell A2 (Subject) holds "A"'),
        (["fit", "marks.csv", "--degree", "9"], "marks.csv: This fit needs at least 10"),
        (["report", "marks.csv", "--include", "test"], 'Did you mean "tests"'),
        (["report", "marks.csv", "--predict", "ten"], '--predict holds "ten"'),
    ],
)
def test_a_mistake_gets_a_message_and_a_failing_status(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_standard_input():
    def piped(*arguments):
        return CliRunner().invoke(main, arguments, input=GRADES_CSV.encode("utf-16"))

    assert "y′ = 102.493 − 3.622x" in piped("fit", "-").stdout
    assert "Wrote report.xlsx" in piped("report", "-").stdout
    assert "Standard input: There is no column" in piped("fit", "-", "--y", "Marks").stderr


def test_rows_left_out_are_listed_in_runs():
    rows = (f"{i},{'' if i in (4, 9, 10, 11, 20) else i % 7}\n" for i in range(2, 30))
    Path("a.csv").write_text("x,y\n" + "".join(rows))
    assert "Left out rows 4, 9 to 11 and 20: no value for y." in run("fit", "a.csv").stderr


def test_a_prediction_at_a_date_is_read_as_the_columns_dates_are():
    Path("a.csv").write_text("Day,y\n01/02/2024,1\n03/04/2024,3\n05/06/2024,4\n")
    result = run("report", "a.csv", "--dates", "day-first", "--predict", "02/03/2024")
    assert "Day holds day-first dates" in result.stderr
    assert str(Shown("a-report.xlsx")["new_x_1"]) == "2024-03-02 00:00:00"


@pytest.mark.parametrize("lock", ["~$marks-report.xlsx", ".~lock.marks-report.xlsx#"])
def test_a_report_that_is_open_is_not_replaced(lock):
    run("report", "marks.csv")
    Path(lock).touch()
    assert "This is open in Excel" in run("report", "marks.csv").stderr


def test_output_survives_a_console_that_has_no_sigma():
    command = [sys.executable, "-m", "xlregress", "fit", "marks.csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "Σx = 57" in result.stdout.decode()


def test_heavy_modules_load_only_when_they_are_needed():
    code = "import sys, xlregress.cli; print(*{m.split('.')[0] for m in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    assert "numpy" in loaded.stdout.split()
    assert not {"openpyxl", "xlwings", "scipy"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["report", "marks.csv", "--predict", "7,8"], "could be one number or several"),
        (["report", "marks.csv", "--predict", "100,200,300"], "could be one number or several"),
        (["report", "marks.csv", "--predict", "8 days"], "If that is a unit, leave it out."),
        (["report", "marks"], 'Did you mean "marks.csv"?'),
        (["report", "marks.csv", "--y", "Exam", "score"], "spaces in quotes"),
        (["report", "marks.numbers"], "In Numbers, choose File > Export To > Excel"),
        (["fit", "marks.csv", "--predict", "4"], "It is for xlregress report."),
        (["fit", "marks.csv", "--x", "Absences,Grade"], "repeat --x"),
    ],
)
def test_a_beginners_slip_is_told_the_way_out(arguments, message):
    with zipfile.ZipFile("marks.numbers", "w") as archive:
        archive.writestr("Index/Document.iwa", "")
    result = run(*arguments)
    assert result.exit_code
    assert message in result.stderr
    assert not list(Path().glob("*.xlsx"))


def test_options_take_percentages_and_the_files_own_decimal_comma():
    Path("noten.csv").write_text("x;y\n1,5;2\n2,5;4,1\n4;7\n5;9,5\n")
    run("report", "noten.csv", "--predict", "4,5", "--alpha", "1%")
    sheet = Shown("noten-report.xlsx")
    assert (sheet["new_x_1"], sheet["alpha"]) == (4.5, 0.01)


@pytest.mark.parametrize(
    ("notation", "equation"),
    [("yhat=a+bx", "ŷ = 102.493 − 3.622x"), ("mx+c", "ŷ = −3.622x + 102.493")],
)
def test_the_equation_is_in_the_courses_notation(notation, equation):
    assert equation in run("report", "marks.csv", "--notation", notation).stdout
    assert any(equation in text for text in Shown("marks-report.xlsx").texts())
