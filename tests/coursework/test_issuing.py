import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from pytest import approx

from tests.coursework.conftest import Class
from tests.coursework.students import answer_cells, hand_in, run, stored, work
from tests.engines import Shown
from xlregress import DataError
from xlregress.coursework.roster import read_roster

ODD = [
    ("007", "=cmd"),
    ("../x", "O'Neil"),
    ("7", "李明"),
    ("a/b", "Lee, Ann"),
    ("a_b", "Lee, Ann"),
    ("CON", ""),
]
PLAN = 'n = 6\nr = [-0.7, -0.65]\n[x]\nname = "Dose"\nunit = "mg"\nrange = [0.5, 4]\ndecimals = 1'


def files(folder):
    return {path: path.read_bytes() for path in folder.glob("*/*.xlsx")}


def test_the_plans_conditions_hold_after_rounding_and_no_two_papers_share_answers(issue):
    students = issue(40, PLAN).students
    for x, y, new_x in ((np.array(s["x"]), np.array(s["y"]), s["new_x"]) for s in students):
        assert -0.7 < np.corrcoef(x, y)[0, 1] < -0.65
        assert (len(x), 0.5 <= x.min() <= new_x <= x.max() <= 4, 35 <= y.min() < y.max() <= 98) == (
            6,
            True,
            True,
        )
        assert [*x * 10, *y, x.mean() * 10, y.mean()] == approx(
            np.round([*x * 10, *y, x.mean() * 10, y.mean()])
        )
    assert len({tuple(sorted(zip(s["x"], s["y"], strict=True))) for s in students}) == 40


def test_a_key_and_the_master_sheet_have_the_answers(issue):
    course = issue(2)
    heads, *rows = Shown(course.folder / "answers.xlsx").rows()[2:]
    for student, row in zip(course.students, rows, strict=True):
        wanted = work(student) | {"Reject H₀?": "yes"}
        key = answer_cells(openpyxl.load_workbook(course.key(student)).active)
        for symbol, cell in key.items():
            found = [c.value for c in cell] if isinstance(cell, list) else cell.value
            assert found == (
                wanted[symbol] if isinstance(found, str) else approx(wanted[symbol], rel=1e-9)
            )
        assert dict(zip(heads, row, strict=True))["1.  b"] == approx(wanted["b"])
        assert f" × {wanted['Σxy']:g} − " in " ".join(Shown(course.key(student)).texts())


@pytest.mark.parametrize("method", ["sums", "deviations", "z-scores"])
def test_papers_differ_in_nothing_but_whose_they_are_and_their_data(issue, method):
    """So no part of the file, not even a width or a format, can depend on an answer."""
    course = issue(6, f'method = "{method}"\nr = [-0.99, 0.99]\n[x]\nrange = [10, 40]')
    skeletons = set()
    for student in course.students:
        with zipfile.ZipFile(course.paper(student)) as archive:
            text = "".join(archive.read(name).decode() for name in archive.namelist())
            assert [name for name in archive.namelist() if "sheet" in name or "chart" in name] == [
                "xl/worksheets/sheet1.xml"
            ]
        rows = zip(range(1, 9), student["x"], student["y"], strict=True)
        assert list(map(float, re.findall(r"<v>(.*?)</v>", text))) == [
            n for row in rows for n in row
        ]
        assert "<f>" not in text
        for own in (student["name"], student["id"], student["code"], f"is {student['new_x']:g}."):
            text = text.replace(own, "")
        skeletons.add(re.sub(r"<v>.*?</v>", "", text))
    assert len(skeletons) == 1


def test_each_class_has_a_secret_of_its_own(tmp_path):
    folders = [tmp_path / name for name in "ab"]
    first, second = (folder.mkdir() or Class(folder, 1) for folder in folders)
    assert first.students[0]["y"] != second.students[0]["y"]
    assert len(stored(first.folder)["secret"]) == 64


def test_a_late_enrolment_changes_nobody_elses_paper(issue):
    course = issue(3, PLAN)
    before, (first, second, _) = files(course.folder), course.students
    course.paper(second).unlink()
    result = course.assign([("new", "Late"), ("S000", "Renamed"), (second["id"], second["name"])])
    assert "keep their papers: s002" in result.output
    assert before.items() < files(course.folder).items()
    assert course.students[0] == first | {"name": "Renamed"}
    assert len(course.students[3]["x"]) == 6


def test_papers_that_may_have_been_handed_out_are_never_replaced(issue):
    course = issue(2, PLAN)
    before = files(course.folder)
    assert course.assign([("s000", "Student 0")], PLAN).exit_code == 0
    assert (
        "What differs: n." in course.assign([("s000", "")], PLAN.replace("n = 6", "n = 7")).output
    )
    (course.folder / "keys" / "class.json").write_text('{"version": 2}')
    assert "a later xlregress" in course.assign([("s000", "")]).output
    (course.folder / "keys" / "class.json").write_text("{")
    assert "damaged" in course.assign([("s000", "")]).output
    (course.folder / "keys" / "class.json").unlink()
    assert "is missing" in course.assign([("s000", "")]).output
    assert files(course.folder) == before


def test_rows_are_drawn_from_a_real_data_set(issue, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "workbooks" / "study.csv", tmp_path)
    pool = {
        (row[2], row[1])
        for row in np.genfromtxt(tmp_path / "study.csv", delimiter=",", skip_header=1).tolist()
    }
    heads = (tmp_path / "study.csv").read_text().partition("\n")[0].split(",")
    course = issue(
        5,
        f'data = "study.csv"\nn = 5\nquestions = "line"\n'
        f'[x]\ncolumn = "{heads[2]}"\n[y]\ncolumn = "{heads[1]}"\nname = "Mark"',
    )
    assert all(set(zip(s["x"], s["y"], strict=True)) < pool for s in course.students)
    texts = Shown(course.paper(course.students[0])).texts()
    assert f"x is {heads[2]}, and y is Mark." in texts
    assert [text for text in texts if re.match(r"\d+\.  ", text)] == ["1.  b =", "2.  a ="]


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ("n = 4\nr = [0.9, 0.95]\n[x]\nrange = [1, 4]\n[y]\nrange = [1, 4]", "The plan allows"),
        ("r = [0.9999, 1]", "allows no paper"),
        ("r = [0.9, 1.2]", "between −1 and 1"),
        ("r = 0.9", "two numbers in brackets"),
        ("n = 2", "from 4 to 100"),
        ('questions = ["slope"]', 'no question "slope"'),
        ('questions = ["line"]\n[marks]\ntable = 2', "not among the questions"),
        ("[x]\nrange = [0, 1]", "too narrow"),
        ("[x]\nunits = 'kg'", "Did you mean unit?"),
        ("[y]\nrange = [999990, 999999]", "too close together"),
        ("data = 'none.csv'", "no such file"),
    ],
)
def test_an_impossible_plan_is_refused_and_nothing_is_written(issue, plan, words):
    course = issue(30, plan)
    assert (course.result.exit_code, course.folder.exists()) == (1, False)
    assert words in course.result.output


def test_odd_names_and_ids_are_safe_and_intact(issue, ooxml_validator):
    course = issue(1)
    course.assign(ODD)
    assert "dropped the zeros" in course.assign([("07", "=cmd")]).output
    students = course.students[1:]
    assert len(list((course.folder / "papers").iterdir())) == len(ODD) + 1
    assert sorted(path.name for path in course.place.iterdir()) == [
        "class",
        "plan.toml",
        "returned",
        "roster.csv",
    ]
    assert course.paper(students[0]).name == "007 =cmd.xlsx"
    for i, student in enumerate(students):
        assert student["name"] in Shown(course.paper(student)).texts()[1]
        hand_in(course.paper(student), course.returned / f"{i}.xlsx", work(student))
    rows = course.mark()[1:]
    assert [(row["ID"], row["Name"], row["Score"]) for row in rows] == [
        (i, n.replace("=", "'="), "26") for i, n in ODD
    ]
    books = [course.place / "out" / "grades.xlsx", course.folder / "answers.xlsx"]
    for path in books:
        cells = [row[:2] for row in openpyxl.load_workbook(path).active.iter_rows()][-len(ODD) :]
        assert [(i.value, n.value or "") for i, n in cells] == ODD
        assert "f" not in {cell.data_type for row in cells for cell in row}
    books += [
        course.paper(students[0]),
        course.key(students[0]),
        *(course.place / "out").glob("*/007*"),
    ]
    for path in books:
        assert (
            b'"errors": []' in subprocess.run([ooxml_validator, path], capture_output=True).stdout
        )


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Ann Lee\ns2,Bo; Li\n----\n",
        'Class list\n\nName;Student ID;Email\r\nAnn Lee;007;a@x\r\n;;\r\n"Bo; Li";s2;b@x\r\n',
        "\ufeffFirst name\tSurname\tID number\tUsername\nAnn\tLee\t007\tal\nBo;\tLi\ts2\tbl\n",
        "Student,ID,SIS User ID\n    Points Possible,,\nAnn Lee,41,007\nBo; Li,42,s2\n",
    ],
)
def test_a_roster_as_people_save_it(text, tmp_path):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    assert read_roster(tmp_path / "roster.csv") == {"007": "Ann Lee", "s2": "Bo; Li"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,Ann\n2,Bo\n", "headed id and name"),
        ("id,name\n", "no students"),
        ("id,name\na,Ann\nA,Bo\n", 'Rows 2 and 3 both have the id "A"'),
        ("id,name\n2.02301E+11,Ann\n", "has lost digits"),
        ("id,name\n1,Ann\n,Bo\n", "Row 3 needs an id"),
        ("id,name\n1,Ann\n2,Lee, Bo\n", "Row 3 has more cells"),
    ],
)
def test_a_roster_in_doubt_is_refused(text, words, tmp_path):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(DataError, match=words):
        read_roster(tmp_path / "roster.csv")
    assert run("assign", "--roster", tmp_path / "roster.csv", "-o", tmp_path / "out").exit_code == 1
