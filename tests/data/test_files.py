import datetime as dt
import io
import struct
import tracemalloc
import zipfile

import openpyxl
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from tests.samples import ABSENCES, GRADE, GRADES_CSV
from xlregress import DataError
from xlregress.data.request import Request
from xlregress.data.source import read_source

TABLE = [["Subject", "Absences", "Grade"], *zip("ABCDEFG", ABSENCES, GRADE, strict=True)]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=TABLE, **cells):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(saved)
    return saved.getvalue()


def rewritten(data, name, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", 8) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return saved.getvalue()


@pytest.fixture(scope="module", params=["xlsx", "xlsm", "xls", "ods"])
def resaved(request, libreoffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    rows = [
        ["Title"],
        [None, "Day", "Time", "Share", "Bad"],
        [None, dt.date(2024, 1, 5), dt.timedelta(hours=30), "=1/4", 1],
        [None, dt.date(2024, 1, 6), dt.timedelta(hours=6), '=""', "=1/0"],
        [None, dt.datetime(2024, 2, 13, 12), dt.timedelta(hours=12), 0.5, 3],
    ]
    (folder / "data.xlsx").write_bytes(workbook(rows))
    return libreoffice.convert([folder / "data.xlsx"], folder / "out", request.param)[0]


def test_every_kind_of_workbook(resaved):
    data = read_source(Request(resaved, "Share", ["Day", "Time"])).data
    assert (data.y.tolist(), data.x.tolist()) == ([0.25, 0.5], [[45296, 45335.5], [1.25, 0.5]])
    assert tuple(data.left_out.items()) == ((4, "no value for Share"),)
    with pytest.raises(DataError, match=r"E4 .* #DIV/0!"):
        read_source(Request(resaved, "Bad", ["Day"]))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_merged_cells_and_formulas_that_sum_up(kind, libreoffice, tmp_path):
    book = openpyxl.Workbook()
    for row in [("x", "y"), (1, 2), (None, "=AVERAGE(D3:D4)", None, 4), (3, 7, None, 2), (None, 8)]:
        book.active.append(row)
    for cells in ("A2:A3", "A4:A5"):
        book.active.merge_cells(cells)
    if kind != "xls":  # whose formulas cannot be seen
        book.active.append(["=STDEV(A2:A5)", "=STDEV(B$2:B$5)"])
    book.save(tmp_path / "data.xlsx")
    (path,) = libreoffice.convert([tmp_path / "data.xlsx"], tmp_path / "out", kind)
    data = read_source(Request(path, "y", ["x"])).data
    assert (data.x.tolist(), data.y.tolist()) == ([[1, 1, 3, 3]], [2, 3, 7, 8])


def test_an_ods_is_checked_before_it_is_opened(libreoffice, tmp_path, read):
    (tmp_path / "data.xlsx").write_bytes(workbook())
    ods = libreoffice.convert([tmp_path / "data.xlsx"], tmp_path, "ods")[0].read_bytes()
    cell = b'<table:table-cell office:value-type="float" office:value="86"'

    def with_cell(new):
        return rewritten(ods, "content.xml", lambda xml: xml.replace(cell, new))

    with pytest.raises(DataError, match=r"C3 .* never been calculated"):
        read(with_cell(b'<table:table-cell table:formula="of:=1+1"/>' + cell), y="C", x=["B"])
    with pytest.raises(DataError, match="over the limit of 30,000,000 cells"):
        read(with_cell(cell + b' table:number-columns-repeated="9000000"'))


@pytest.mark.parametrize(
    ("value", "reason"), [("=1+1", "never been calculated"), ("#REF!", "#REF!")]
)
def test_a_cell_with_no_value_is_not_a_gap(read, value, reason):
    with pytest.raises(DataError, match=f"C4 .*{reason}"):
        read(workbook(C4=value))


def test_the_zero_that_stands_in_for_a_formulas_result_is_not_data(read):
    with pytest.raises(DataError, match=r"B3 .* never been calculated"):
        read({"Sheet": [["x", "y"], [1, 2], [2, "=B2*2"], [3, 7]]})


def test_an_uncalculated_formula_elsewhere_does_not_matter(read):
    assert read(workbook(E2="=1+1"), y="Grade", x=["Absences"]).y.tolist() == GRADE


def test_a_password(read):
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO(workbook())).encrypt("secret", locked)
    with pytest.raises(DataError, match="has a password"):
        read(locked.getvalue())


@pytest.mark.parametrize("kind", ["MS Excel 97", "calc8"])
def test_a_password_on_an_xls_or_an_ods(libreoffice, tmp_path, kind):
    (tmp_path / "data.xlsx").write_bytes(workbook())
    basic = f"""Dim p(1) As New com.sun.star.beans.PropertyValue
        p(0).Name = "FilterName" : p(0).Value = "{kind}"
        p(1).Name = "Password" : p(1).Value = "secret"
        book.storeToURL("{(tmp_path / "locked").as_uri()}", p())"""
    libreoffice.edit(tmp_path / "data.xlsx", basic, tmp_path / "out")
    with pytest.raises(DataError, match="has a password"):
        read_source(Request(tmp_path / "locked"))


def test_damage_anywhere_in_a_workbook_gives_a_message(read):
    whole = workbook(C9="=1+1")
    for start in range(4, len(whole), 37):
        with pytest.raises(DataError, match=r"damaged|unpacks to|never been calculated"):
            read(whole[:start] + b"junk" + whole[start + 4 :])


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "utf-16-le"])
def test_an_encoding_can_be_named(read, encoding):
    content = GRADES_CSV.replace("Grade", "Балл").encode(encoding)
    assert read(content, y="Балл", encoding=encoding).y.tolist() == GRADE
    with pytest.raises(DataError, match="--encoding"):
        read(content, y="Балл")


@pytest.mark.parametrize(
    ("content", "choices", "reason"),
    [
        (GRADES_CSV, {"encoding": "greek8859"}, "no encoding called"),
        (GRADES_CSV, {"encoding": "zip"}, "no encoding called"),
        (b"x,y\n1,\xe9\n", {"encoding": "utf-8"}, "not saved in the encoding"),
        ("<html><table><tr><td>1</td><td>2</td>", {}, "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "not a workbook or readable text"),
    ],
)
def test_what_is_not_a_table_says_so(read, content, choices, reason):
    with pytest.raises(DataError, match=reason):
        read(content, **choices)


def bomb():
    return rewritten(workbook(), SHEET, lambda xml: xml + b" " * 60_000_000)


def understated_bomb():
    data = bytearray(bomb())
    struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, 1000)
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (bomb, "unpacks to 60 MB"),
        (understated_bomb, "damaged"),
        (lambda: workbook(XFD1048576=1), "row 1,048,576 and column XFD"),
        (lambda: workbook(CV900000=1), "row 900,000 and column CV"),
        (lambda: b"\n" * 10_000_001, "limit of 10,000,000 rows"),
        (lambda: b"1,2\n" * 30_000 + b"1," * 600_000, "Row 30001 is over the limit"),
    ],
)
def test_past_a_limit_the_refusal_takes_little_memory(read, make, reason):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match=reason):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 30e6
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "data.csv").open("wb") as file:
        file.truncate(2 * 10**9 + 1)
    with pytest.raises(DataError, match="limit of 2 GB"):
        read_source(Request(tmp_path / "data.csv"))


def test_formatting_that_reaches_far_is_no_reason_to_refuse(read):
    def stretch(xml):
        far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
        return xml.replace(b"A1:C8", b"A1:XFD1048576").replace(b"</sheetData>", far)

    assert read(rewritten(workbook(), SHEET, stretch)).y.tolist() == GRADE


def test_a_full_sheet_of_rows_and_250_predictors_are_within_the_limits(read):
    assert len(read("x,y\n" + "1,2\n3,5\n" * 524_288).y) == 1_048_576
    heading = ",".join(["y", *(f"x{j}" for j in range(250))])
    rows = (",".join(str(i * j % 251) for j in range(251)) for i in range(1, 261))
    assert read("\n".join([heading, *rows])).x.shape == (250, 260)
