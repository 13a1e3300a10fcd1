import os
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from pytest import approx

from tests.engines import Shown
from tests.samples import GRADE_LINE, GRADES_CSV
from xlregress.batch.workers import Workers
from xlregress.cli import main

CLASSES = "Class,x,y\n3,1,2\n4,1,9\n3,2,4\n4,2,7\n3,3,5\n4,,6\n3,4,4\n4,4,1\n3,5,5\n"

# Every setting of version 1. Later releases must go on reading it.
VERSION_1 = """version = 1
output = "out"
summary = "all"

[defaults]
method = "deviations"
notation = "ax+b"
alpha = 0.01

[[report]]
data = ["data/*.csv"]
name = "{folder}/{file}.xlsx"
y = "Grade"
x = "Absences"
predict = [10, 2.5]
include = ["tests"]

[[report]]
data = "classes.csv"
by = "Class"
range = "A1:C10"
encoding = "utf-8"
decimal = "point"
dates = "day-first"
all_rows = true
missing = ["-999"]
intercept = true
degree = 1

[[report]]
data = "book.xlsx"
sheet = "Sheet"
degree = 2
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    for name in "ab":
        Path(f"data/{name}.csv").write_text(GRADES_CSV)
    Path("classes.csv").write_text(CLASSES)
    book = openpyxl.Workbook()
    for row in [("x", "y"), (1, 1), (2, 4), (3, 8), (4, 17)]:
        book.active.append(row)
    book.save("book.xlsx")


def build(plan, *options):
    Path("plan.toml").write_text(plan, encoding="utf-8-sig")
    return CliRunner().invoke(main, ["build", "plan.toml", *options], catch_exceptions=False)


def simple(lines):
    return f"version = 1\n[[report]]\n{lines}\n"


def written(folder="reports"):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in Path(folder).rglob("*.*")}


def test_a_version_1_plan():
    result = build(VERSION_1)
    assert (result.exit_code, result.stdout[:20]) == (0, "Wrote 5 of 5 reports")
    assert set(written("out")) == {
        *("data/a.xlsx", "data/b.xlsx", "classes-3.xlsx", "classes-4.xlsx"),
        *("book-report.xlsx", "all.xlsx"),
    }
    sheet = Shown("out/data/a.xlsx")
    assert (sheet["intercept"], sheet["slope"]) == approx(GRADE_LINE)
    assert (sheet["alpha"], sheet["new_x_2"], sheet["covariance"]) == approx((0.01, 2.5, -208 / 3))


def test_each_group_has_its_own_rows_and_its_own_gaps():
    build(simple('data = "classes.csv"\nby = "class"'))
    third, fourth = Shown("reports/classes-3.xlsx"), Shown("reports/classes-4.xlsx")
    assert (third["n"], third["slope"], fourth["n"]) == (5, approx(0.6), 3)
    gap = "Left out: row 7 of the source (no value for x)."
    assert (gap in third.texts(), gap in fourth.texts()) == (False, True)


def test_the_same_input_gives_the_same_bytes_on_any_number_of_cores():
    build(VERSION_1, "--jobs", "1")
    first = written("out")
    assert build(VERSION_1, "--jobs", "3").exit_code == 0
    assert written("out") == first


def test_one_bad_file_does_not_stop_the_rest():
    plan = simple('data = ["data/*.csv", "lost/*.csv"]')
    build(plan)
    Path("data/a.csv").write_text(GRADES_CSV.replace("86", "8O"))
    result = build(plan)
    assert (result.exit_code, result.stdout[:20]) == (1, "Wrote 1 of 3 reports")
    assert 'Failed: data/a.csv: Cell C3 (Grade) holds "8O"' in result.stderr
    bad, good, lost = Shown("reports/summary.xlsx").rows()[3:]
    assert [row[3] for row in (bad, good, lost)] == ["Failed", "Written", "Failed"]
    assert bad[-1].endswith("is out of date.")
    assert "--range" not in bad[-1]
    assert good[4:8] == approx((7, 0, 0.891542288557, 0.00136974676556))


def test_a_group_that_cannot_be_fitted_and_rows_in_no_group_are_failures():
    Path("classes.csv").write_text(CLASSES + "5,1,1\n6,,2\n,7,3\n")
    result = build(simple('data = "classes.csv"\nby = "Class"'))
    assert result.stdout.startswith("Wrote 2 of 5")
    assert "are in no report: 13." in result.stderr


def test_groups_names_are_safe_in_file_names_and_stay_text():
    names = ["../x", "=1+1", "CON", "李明", "a:b?", "007", "w" * 300]
    lines = (f"{name},{x},{x * x}\n" for name in names for x in (1, 2, 5))
    Path("classes.csv").write_text("g,x,y\n" + "".join(lines), encoding="utf-8")
    assert (
        build(
            simple('data = "classes.csv"\nby = "g"\nname = "{group}"\ninclude = "table"')
        ).exit_code
        == 0
    )
    safe = ["_._x", "=1+1", "_CON", "李明", "a_b_", "007", "w" * 100, "summary"]
    assert set(written()) == {f"{name}.xlsx" for name in safe}
    cells = openpyxl.load_workbook("reports/summary.xlsx").active["B"][3:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]


def test_a_changed_report_is_kept_and_reports_are_not_taken_for_data():
    plan = 'version = 1\noutput = "."\n[[report]]\ndata = ["data/a.csv", "*.xlsx"]'
    assert (
        build(plan).stdout
        == build(plan).stdout
        == "Wrote 2 of 2 reports. The summary is summary.xlsx\n"
    )
    build(simple('data = "data/a.csv"'))
    Path("reports/a-report.xlsx").write_bytes(b"my work")
    assert "--force" in build(simple('data = "data/a.csv"')).stderr
    assert Path("reports/a-report.xlsx").read_bytes() == b"my work"


def test_a_changed_summary_stops_the_build_and_is_kept():
    Path("reports").mkdir()
    Path("reports/summary.xlsx").write_bytes(b"my notes")
    assert "nothing was built" in build(simple('data = "data/a.csv"')).stderr
    assert written() == {"summary.xlsx": b"my notes"}


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ('[[report]]\ndata = "a"', "must start with the line version = 1"),
        ("version = 2", "Upgrade xlregress"),
        ("version = 1", "nothing to build"),
        ('version = 1\n[report]\ndata = "a"', "in double brackets"),
        ('version = 1\ny = "a"', "y must come under [defaults]"),
        (
            'version = 1\n[defaults]\nmethod = "sum"\n[[report]]',
            '[defaults]: method cannot be "sum"',
        ),
        (simple("data = marks.csv"), "line 3"),
        (simple('y = "a"'), "number 1: It needs data"),
        (simple('data = "a"\nnotaton = "a+bx"'), "Did you mean notation?"),
        (simple('data = "a"\ndegree = "2"'), "degree must be a whole number"),
        (simple('data = "a"\nx = [1]'), "x must be text"),
        (simple('data = "a"\nname = "{stem}"'), "cannot have {stem}"),
        (simple('data = "a"\nname = "../a"'), "within the output folder"),
        (simple('data = "a"\nby = "g"\nname = "a"'), "must have {group}"),
        (simple('data = "data/*.csv"\nname = "one"'), "One is the report for data/a.csv."),
        (simple('data = "data/a.csv"\nname = "Summary"'), "One is the summary."),
        (
            'version = 1\noutput = "."\n[[report]]\ndata = "book.xlsx"\nname = "{file}"',
            "the data file",
        ),
    ],
)
def test_a_mistake_in_the_plan_is_named_and_nothing_is_built(plan, message):
    result = build(plan)
    assert (result.exit_code, Path("reports").exists()) == (1, False)
    assert message in result.stderr


@dataclass
class Square:
    number: int

    def __call__(self):
        if self.number == 3:
            os._exit(1)
        return self.number**2 // (self.number != 5)

    def failed(self, reason):
        return reason[:11]


def test_a_task_that_crashes_or_kills_its_process_fails_alone():
    results = Workers(2).run([Square(number) for number in range(8)])
    assert results == [0, 1, 4, "Its process", 16, "xlregress h", 36, 49]
