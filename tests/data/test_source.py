import datetime as dt
import json

import openpyxl
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.samples import ABSENCES, GRADE, GRADES_CSV
from xlregress import DataError
from xlregress.data.numerals import Mark
from xlregress.data.source import Request, read_source

TABLE = [["Subject", "Absences", "Grade"], *zip("ABCDEFG", ABSENCES, GRADE, strict=True)]


@pytest.fixture
def read(tmp_path):
    def read(content, **choices):
        path = tmp_path / "data"
        if isinstance(content, dict):
            with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
                for name, rows in content.items():
                    sheet = book.add_worksheet(name)
                    for i, row in enumerate(rows):
                        sheet.write_row(i, 0, row)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(Request(path, **choices)).data

    return read


@pytest.mark.parametrize(
    "content",
    [
        GRADES_CSV,
        GRADES_CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        GRADES_CSV.replace("\n", "\r"),
        GRADES_CSV.replace(",", "\t").encode("utf-16"),
        GRADES_CSV.replace(",", ";").replace("A;", "Zoë;").encode("cp1252"),
        GRADES_CSV.replace(",", " "),
        GRADES_CSV.replace(",", " ").removeprefix("Subject "),
        GRADES_CSV.replace(",", " , ").replace("\n", ",,\n"),
        "sep=;\n" + GRADES_CSV.replace(",", ";"),
        "Class of 2024\n\n" + GRADES_CSV.replace("D,", "\nD,") + "\n\n",
        GRADES_CSV + "Total,57,511\nMean,8.14,73\nSD,4.4,16.8\n",
        GRADES_CSV + ",57,511\n",
        GRADES_CSV + "Class average,8.14,73\nStd Error,1.65,6.34\nHighest,15,90\nLowest,2,43\n",
        GRADES_CSV + "Sum of squares,579,38993\n平均,8.1,73\n",
        GRADES_CSV + "\n,8.14,73\n",
        GRADES_CSV.replace("A,", "All students,57,511\nA,"),
        GRADES_CSV.replace("D,", "Group 1 subtotal,23,211\nD,") + "Group 2 subtotal,34,300\n",
        GRADES_CSV.replace("A,", ",(days),(%)\nA,"),
        GRADES_CSV.replace("Grade\n", "Grade,,\n").replace("86\n", "86,,Mean\n"),
        GRADES_CSV + ",Total,511\n",
        GRADES_CSV.replace("D,", "Subtotal,23,211\nD,") + "Subtotal,34,300\nGrand total,57,511\n",
        GRADES_CSV.replace("G,", "Max,").replace("B,", "Average,"),
        GRADES_CSV + "\n,Source: the register\n",
        "Absences,6,2,15,9,12,5,8\nGrade,82,86,43,74,58,90,78\n",
        {"Notes": [["Read me"]], "Marks": [[], ["Title"], *([None, *row] for row in TABLE)]},
    ],
    ids=lambda content: ascii(content)[-28:],
)
@pytest.mark.parametrize(
    "choices", [{}, {"y": " GRADE", "x": ["absences"]}], ids=["unasked", "named"]
)
def test_the_same_table_however_it_was_saved(read, content, choices):
    data = read(content, **choices)
    assert (data.y_name, data.y.tolist(), data.x.tolist()) == ("Grade", GRADE, [ABSENCES])


@pytest.mark.parametrize(
    ("content", "choices", "names"),
    [
        ("y,a\n1,2\n3,5\n", {}, ["y", "a"]),
        ("Score (y),Hours (x)\n1,2\n3,5\n", {}, ["Score (y)", "Hours (x)"]),
        ("x,y,xy,x2\n1,2,2,1\n3,5,15,9\n", {}, ["y", "x"]),
        ("Sample,280,260\nA,2,3\nB,5,7\n", {}, ["260", "280"]),
        ("Who,2024-01-05,2024-02-05\nA,2,3\nB,5,7\n", {}, ["2024-02-05", "2024-01-05"]),
        ("a,x\n1,2\n3,5\n", {}, ["a", "x"]),
        ("id,x1,x2,y\n1,2,3,4\n2,5,7,9\n", {}, ["y", "x1", "x2"]),
        ("1,2\n3,5\n", {}, ["Column B", "Column A"]),
        ("b,a\n1,2\n3,5\n", {"y": "a", "x": ["b"]}, ["a", "b"]),
        ("p,q,r\n1,2,3\n3,5,4\n", {"y": "a", "x": ["C"]}, ["p", "r"]),
        ("Land,2019,2020\nA,2,3\nB,5,7\n", {}, ["2020", "2019"]),
        ("9,9,9\n9,p,q\n9,1,2\n9,3,5\n", {"cell_range": "b2:$C$4", "y": "B"}, ["p", "q"]),
    ],
)
def test_which_columns_are_taken(read, content, choices, names):
    data = read(content, **choices)
    assert [data.y_name, *data.x_names, len(data.y)] == [*names, 2]


def test_every_row_left_out_has_its_number_and_reason(read):
    data = read("Title\n" + GRADES_CSV + "H,,70\n\nI,3,NA\n,60,581\n")
    reasons = ((10, "no value for Absences"), (12, "no value for Grade"), (13, "totals row"))
    assert data.left_out == reasons


def test_a_gap_in_another_column_does_not_matter(read):
    assert len(read("x,y,z\n1,2,\n2,5,oops\n4,6,1\n").y) == 3


def test_one_columns_decimal_commas_settle_anothers_thousands(read):
    assert read("x;y\n1,5;1.200\n2,5;1.350\n").y.tolist() == [1200, 1350]
    assert read("x;y\n1;1.200\n2;1.350\n", decimal=Mark.POINT).y.tolist() == [1.2, 1.35]


def test_a_workbooks_dates_and_booleans(read):
    data = read({"S": [["x", "y"], [dt.date(2024, 1, 1), True], [dt.date(2024, 3, 1), False]]})
    assert (data.x.tolist(), data.y.tolist()) == ([[45292, 45352]], [1, 0])


@pytest.mark.parametrize(
    ("content", "choices", "reason"),
    [
        (GRADES_CSV.replace("86", "8O"), {}, r'Cell C3 \(Grade\) holds "8O"'),
        (GRADES_CSV.replace("82", "8O"), {}, r'Cell C2 \(Grade\) holds "8O"'),
        (GRADES_CSV.replace("8,78", "B,7B"), {}, "Cell C8"),
        (GRADES_CSV.replace("86", "#DIV/0!"), {}, "Cell C3 .* the error #DIV/0!"),
        (GRADES_CSV.replace("6,82", "absent,absent"), {}, 'Cell C2 .* "absent"'),
        (GRADES_CSV.replace("6,82", "off,ill"), {"y": "Grade", "x": ["Absences"]}, "Cell C2"),
        ("x,y\n<0.1,<5\n1,7\n2,9\n", {}, "Cell B2"),
        ("x,y\n1,7\n2,9\n3,8\n9;88\n", {}, 'Cell A5 .* "9;88"'),
        ("x,y\n1,55 pts\n2,61 pts\n", {}, 'Cell B2 .* "55 pts"'),
        ("at;x;y\n8.30;10;1.200\n9.30;12;950\n", {}, "--decimal"),
        (GRADES_CSV + ",57,521\n", {}, "Row 9 nearly holds .* --all-rows"),
        (GRADES_CSV.replace("86", "max"), {}, 'Cell C3 .* "max"'),
        (GRADES_CSV, {"y": "Grades"}, 'Did you mean "Grade"'),
        (GRADES_CSV, {"y": "Grade", "x": ["C"]}, "chosen twice"),
        (GRADES_CSV, {"y": "Grade", "x": ["Subject"]}, r'Cell A2 \(Subject\) holds "A"'),
        (GRADES_CSV, {"cell_range": "A1-C9"}, "not a range"),
        (GRADES_CSV, {"sheet": "S"}, "no sheets"),
        (GRADES_CSV + "Total,99,999\n", {}, "Row 9 is labelled .* --range"),
        (GRADES_CSV + ",57,511\n\n,1,2\n", {}, "Row 9 holds the totals .* --range"),
        (GRADES_CSV.replace("C,", '"C,'), {}, "Row 4 opens a quotation mark"),
        ("x,y\n1,900\n2,1,200\n3,950\n", {}, "Row 3 has 3 values where 2"),
        ("x y z\n1 2 3\n4 5\n6 7 9\n", {}, "Row 3 has 2 values where 3"),
        ("x;y\n1;1.200\n2;1.350\n", {}, "--decimal"),
        ("d,y\n03/01/2024,1\n05/02/2024,2\n", {"x": ["d"], "y": "y"}, "--dates day-first"),
        ("a,b,c\n1,2,3\n4,5,7\n", {}, 'with --y and --x. .* "a", "b", "c"'),
        ("a,a,b\n1,2,3\n4,5,7\n", {"y": "b", "x": ["a"]}, "Columns A and B are each called"),
        ("x,y\n,1\n,2\n", {"y": "y", "x": ["x"]}, "x has none at all"),
        ("", {}, "empty"),
        ("just words\n", {}, "two columns of numbers"),
        (b"PK\x03\x04 broken", {}, "damaged"),
        ({"One": TABLE, "Two": TABLE}, {}, '--sheet. .* "One", "Two"'),
        ({"One": TABLE}, {"sheet": "Two"}, 'no sheet called "Two"'),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refusal_names_the_cause(read, content, choices, reason):
    with pytest.raises(DataError, match=reason):
        read(content, **choices)


@pytest.mark.parametrize(
    ("value", "reason"), [("=1+1", "never been calculated"), ("#REF!", "#REF!")]
)
def test_a_workbook_cell_with_no_value_is_not_a_gap(tmp_path, value, reason):
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    book.active["C4"] = value
    book.save(tmp_path / "data.xlsx")
    with pytest.raises(DataError, match=f"C4 .*{reason}"):
        read_source(Request(tmp_path / "data.xlsx"))


WORDS = ["", "1", "2", "3.5", "4,5", "x", "y", "NA", "Total", "Mean", '"', "-", "$", "1e999", "\0"]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary(max_size=60)
    | st.builds(
        lambda rows, separator: "\n".join(map(separator.join, rows)),
        st.lists(st.lists(st.sampled_from(WORDS), max_size=4), max_size=7),
        st.sampled_from(",;\t "),
    ),
    st.sampled_from([{}, {"y": "y", "x": ["x"]}, {"y": "B", "x": ["A"]}, {"cell_range": "B2:D9"}]),
)
def test_any_file_gives_finite_numbers_or_a_message(read, content, choices):
    try:
        data = read(content, **choices)
    except DataError as failure:
        assert failure.reason.endswith(".")  # noqa: PT017
    else:
        assert (abs(data.y) < 1e9).all()
        assert data.x.shape[1] == len(data.y) > 0


def test_files_from_the_wild_give_their_stated_results(reference_data):
    folder = reference_data / "data-files"
    for case in json.loads((folder / "cases.json").read_text(encoding="utf-8")):
        request = Request(folder / case["file"], case["y"], case["x"], case.get("sheet"))
        if "message_with" in case:
            with pytest.raises(DataError, match=case["message_with"]):
                read_source(request)
        else:
            fit = read_source(request).data.fit()
            expected = [case["n"], case["r_squared"], *case["coefficients"]]
            assert [fit.n, fit.r_squared, *fit.coefficients] == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_signs_in_names_survive_each_encoding(read, encoding):
    data = read("Zoë,Size m²,€/m²\nA,–78.125,1\nB,5,2\nC,3,4\n".encode(encoding))
    assert (data.x_names, data.y_name) == (["Size m²"], "€/m²")


@pytest.mark.parametrize("row", [",57,511", ",57,521", "Total,99,999"])
def test_a_row_that_looks_like_totals_can_be_kept(read, row):
    assert len(read(f"{GRADES_CSV}{row}\n", all_rows=True).y) == 8


def test_a_second_row_of_headings_is_reported(read):
    assert read("Length,Period\ncm,s\n1,2\n3,5\n").left_out == ((2, "second row of headings"),)


def test_damage_anywhere_in_a_workbook_gives_a_message(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "data.xlsx"
    for row in [*TABLE, ["H", 1, "=1+1"]]:
        book.active.append(row)
    book.save(path)
    whole = path.read_bytes()
    for start in range(4, len(whole), 37):
        path.write_bytes(whole[:start] + b"junk" + whole[start + 4 :])
        with pytest.raises(DataError, match=r"damaged|unpacks to|never been calculated"):
            read_source(Request(path))
