import datetime as dt
import json

import pytest

from tests.samples import ABSENCES, GRADE, GRADES_CSV
from xlregress import DataError
from xlregress.data.numerals import Mark
from xlregress.data.request import Request
from xlregress.data.source import read_source

TABLE = [["Subject", "Absences", "Grade"], *zip("ABCDEFG", ABSENCES, GRADE, strict=True)]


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
        "Run,3,2024-01-05\nRoom,12,B,4\n" + GRADES_CSV,
        GRADES_CSV.replace("D,", "Subject,Absences,Grade\nD,"),
        GRADES_CSV.replace("Subject,", '"Subject\n(initial)",'),
        GRADES_CSV.replace("\n", "\r\r\n"),
        GRADES_CSV + "\nTerm 2\nWho,Age,Height,Weight\nA,9,130,28\nB,10,141,33\n",
        GRADES_CSV + "Total,57,511\nWho,Age,Height\nA,9,130\nB,10,141\n",
        GRADES_CSV + "\nLand,2019,2020\nA,9,130\nB,10,141\n",
        GRADES_CSV + "\n,my slope,-3.6\n,r,-0.94\n",
        GRADES_CSV + "Slope,-3.62,0.56\nIntercept,102.5,5.1\n",
        GRADES_CSV + "\nSummary\nMean,8.14,73\n",
        "# "
        + "".join(line[line.index(",") + 1 :] for line in GRADES_CSV.splitlines(True)).replace(
            ",", " "
        ),
        '"Absences","Grade"\n' + "".join(f'"{i}",{x},{y}\n' for i, x, y in TABLE[1:]),
        GRADES_CSV + "Mean,8.14,73\nSD,4.38,17.9\nCV%,53.7,23\n",
        GRADES_CSV.replace("D,", ",23,211\nD,") + ",34,300\n,57,511\n",
        GRADES_CSV.replace("A,", "(1),(2),(3)\nA,"),
        GRADES_CSV.replace("A,", ",(days),\nA,"),
        ",Absences,Grade\n" + "".join(f"{i},{x},{y}\n" for i, (_, x, y) in enumerate(TABLE[1:])),
        "# Register\n# " + GRADES_CSV.replace(",", " "),
        GRADES_CSV.replace(",", "  ").replace("Subject", "Full name"),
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
        ("Ads,Q1 2024\n1,2\n3,5\n", {}, ["Q1 2024", "Ads"]),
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
    assert tuple(data.left_out.items()) == reasons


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
        (GRADES_CSV + ",57,511\n\n,1,2\n", {}, "Row 9 sums up .* --range"),
        (GRADES_CSV.replace("C,", '"C,'), {}, "Row 4 opens a quotation mark"),
        ("x,y\n1,900\n2,1,200\n3,950\n", {}, "Row 3 has 3 values where 2"),
        ("x y z\n1 2 3\n4 5\n6 7 9\n", {}, "Row 3 has 2 values where 3"),
        ("x;y\n1;1.200\n2;1.350\n", {}, "--decimal"),
        ("d,y\n03/01/2024,1\n05/02/2024,2\n", {"x": ["d"], "y": "y"}, "--dates day-first"),
        (f"{GRADES_CSV}\n{GRADES_CSV}", {}, "same headings starts at row 10.* --range A1:C8"),
        (GRADES_CSV + "\nClass B\nH,1,90\n", {}, '"Class B" may start a second table at row 10'),
        (f"p,q\n1,2\n3,5\n\n{GRADES_CSV}", {}, "longer table from row 5"),
        (GRADES_CSV + "\nH,1,9O\n", {}, 'Cell C10 .* "9O"'),
        ("x\ty\n1\t950\n2\t1.200\n", {}, "--decimal"),
        ("x,y\n1,$5\n2,6 €\n", {}, "Use one unit"),
        ("Mass,1,2,3,4\nTime,4,5,7,9\nLoad,2,2,3,1\n", {"y": "Tim", "x": ["Mass"]}, 'mean "Time"'),
        ({"One": TABLE, "Two": TABLE}, {"y": "Grde"}, 'No sheet has .* mean "Grade"'),
        ({"One": TABLE, "Two": [list("pqr"), [1, 2, 3], [4, 5, 7]]}, {}, "--sheet"),
        (GRADES_CSV + "Mean,8.14,73\nQ1,5.5,66\n", {}, "more numbers follow.* --range A1:C8"),
        (GRADES_CSV + "SD,4.9,12\n", {}, 'Row 9 is labelled "SD"'),
        (GRADES_CSV + "Class average,9.5,70\n", {}, "Row 9 is labelled"),
        (GRADES_CSV + ",56,521\n", {}, "Row 9 nearly holds"),
        (GRADES_CSV.replace("A,", "Points Possible,20,100\nA,"), {}, "Row 2 is labelled"),
        ("g,x,y\nE,5,12\na,2,5\nb,3,7\nW,5,9\nc,1,3\nd,4,6\nTotal,10,21\n", {}, "pivot table"),
        ("x\ty\n2\t58\t11\n5\t71\t12\n3\t60\t13\n", {}, "Give every column a heading"),
        ("id,x,y,z\n1,2,58,1\n3,60,3\n4,5,71,2\n", {}, "Row 3 has 3 values where 4"),
        (GRADES_CSV.replace("86", "-999"), {}, "C3 .* --missing=-999"),
        ("x,y\n2,1160\n5,1420\n3,1.205\n", {}, "--decimal"),
        ("t,y\n23:00:00,1\n23:30:00,2\n0:10:00,4\n", {}, "A4 .* next day"),
        ("x,y\n1,5 kg\n2,7 kg\n", {}, "If that is a unit"),
        (b"\x1f\x8b\x08", {}, "compressed"),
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
    assert read("Length,Period\ncm,s\n1,2\n3,5\n").left_out == {2: "second row of headings"}


@pytest.mark.parametrize("between", ["\nClass B\n", "\nSubject,Absences,Grade\n"])
def test_sections_can_be_fitted_together(read, between):
    data = read(GRADES_CSV.replace("D,", f"{between}D,"), all_rows=True)
    assert (data.y.tolist(), data.left_out) == (GRADE, {6: "heading within the table"})


def test_names_find_a_table_among_others_and_the_rest_are_listed(read):
    data = read(f"p,q\n1,2\n\n{GRADES_CSV}\n,u,v\n,3,4\n", y="Grade", x=["Absences"])
    assert data.y.tolist() == GRADE
    assert tuple(data.left_out.items()) == (
        (2, "above the table"),
        *((n, "below the table") for n in (13, 14)),
    )


def test_a_table_beside_has_no_say_in_this_one(read):
    text = "Who,p,q,,x,y\nA,1,2,,1,5\nB,3,4,,2,7\nTotal,4,6,,4,8\n,,,,5,9\n"
    assert read(text, y="y", x=["x"]).y.tolist() == [5, 7, 8, 9]


TWO_ROWS = ",Control,,Treated,,Age\nWho,Mean,SD,Mean,SD,\nA,1,2,3,4,5\nB,6,7,8,9,10\n"


@pytest.mark.parametrize(
    ("content", "name", "first"),
    [
        (TWO_ROWS, "Treated Mean", 3),
        (TWO_ROWS, "Control (SD)", 2),
        (TWO_ROWS, "Age", 5),
        ("p,Length,Mass\nn,cm,g\n1,2,3\n4,5,7\n", "Mass (g)", 3),
        ("p,Cost,q,Cost\n1,2,3,2\n4,5,7,5\n", "Cost", 2),
        ("p,Gro\u0308ße\n1,2\n4,5\n", "Größe", 2),
    ],
)
def test_a_column_answers_to_any_part_of_its_heading(read, content, name, first):
    assert read(content, y=name, x=["B" if content == TWO_ROWS else "A"]).y[0] == first


def test_the_sheet_with_the_named_columns_is_taken(read):
    book = {"Other": [["p", "q"], [1, 2], [3, 5]], "Marks": TABLE}
    assert read(book, y="Grade", x=["Absences"]).y.tolist() == GRADE


def test_two_bare_rows_are_two_variables(read):
    assert read("1,2,3,4\n2,5,7,9\n").y.tolist() == [2, 5, 7, 9]


def test_codes_for_a_missing_value(read):
    data = read(GRADES_CSV.replace("86", "-999.0").replace("43", "MM"), missing=["-999", "mm"])
    assert tuple(data.left_out.items()) == ((3, "no value for Grade"), (4, "no value for Grade"))


def test_details_above_a_table_with_no_heading(read):
    assert read("Title,Run A\nPoints,3\n\n1,2\n2,5\n4,6\n").y.tolist() == [2, 5, 6]


def test_one_long_decimal_among_whole_numbers_is_a_decimal(read):
    assert read("x,y\n1,58\n2,601\n3,75.125\n").y.tolist() == [58, 601, 75.125]


def test_an_answer_of_n_is_not_a_count(read):
    assert len(read("Agrees,x,y\nY,0,1\nY,1,4\nN,2,2\nY,3,7\n").y) == 4
