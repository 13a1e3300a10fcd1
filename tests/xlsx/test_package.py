import json
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import xlregress
from tests.samples import X, Y
from xlregress import OutputError
from xlregress.xlsx import text
from xlregress.xlsx.model import Band, Book, Cell, Row, Sheet, Strip, Style
from xlregress.xlsx.output import save


def round_trip(folder, values):
    rows = [Row([Cell(1, values[0], Style())], 15), Band([Strip(1, values, Style())], len(values))]
    save(Book("", [Sheet("S", [9], rows)], {}), folder / "a.xlsx", "", force=True)
    with CalamineWorkbook.from_path(folder / "a.xlsx") as book:
        return [row[0] for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()][
            1:
        ]


def test_every_digit_of_a_number_is_kept(tmp_path):
    values = [0.1 + 0.2, 1 / 3, 1e22, -1.7e-300, 2.0**53 - 1]
    assert round_trip(tmp_path, values) == values


def test_text_stays_text(tmp_path):
    values = ["=1+1", " <a> & {0} ", "a\x07\x00b", "_x0041_", "李明🙂", "#N/A", "007", "a\r\nb"]
    assert round_trip(tmp_path, values) == values


@given(st.text())
def test_any_text_is_writable_as_xml(value):
    assert not re.search("[\x00-\x08\x0b-\x1f<\ufffe\uffff]", text.cell_text(value))


def test_a_name_that_looks_like_a_formula_is_not_one(reports):
    sheet = openpyxl.load_workbook(reports["odd_text"]).worksheets[0]
    cells = [c for row in sheet.iter_rows() for c in row if c.value in ("=1+1", '=cmd|"<&>')]
    assert [(cell.data_type, cell.number_format) for cell in cells] == [("s", "@")] * 2


def test_excels_limits_are_enforced(tmp_path):
    with pytest.raises(OutputError, match="32,767"):
        round_trip(tmp_path, ["a" * 32768])
    for check, bad in [
        (text.formula_text, f'"{"a" * 256}"'),
        (text.formula_text, "1+" * 4097),
        (text.sheet_name, "s" * 32),
        *((text.defined_name, name) for name in ("R2", "b0", "r", "C", "rc", "a b")),
    ]:
        with pytest.raises(ValueError, match=r"Excel|sheet"):
            check(bad)


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for name in "ab":
        xlregress.write_report(Y, X, tmp_path / f"{name}.xlsx")
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}


def test_the_stated_size_is_true(reports):
    book = openpyxl.load_workbook(reports["long"], read_only=True)
    assert sum(row[0] == 2100 for row in book.worksheets[0].values) == 1
    book.close()


def test_the_chart_has_what_excel_needs_to_draw_it(reports):
    with zipfile.ZipFile(reports["reference"]) as archive:
        chart = archive.read("xl/charts/chart1.xml").decode().replace(" />", "/>")
        assert b'descr="Scatter plot of Grade against Absences' in archive.read(
            "xl/drawings/drawing1.xml"
        )
    counts = {
        '<delete val="0"/>': 2,
        '<overlay val="0"/>': 3,
        '<varyColors val="0"/>': 1,
        '<smooth val="0"/>': 2,
        '<scatterStyle val="lineMarker"/>': 1,
        '<tickLblPos val="low"/>': 2,
        '<roundedCorners val="0"/>': 1,
        '<ptCount val="7"/>': 2,
        '<ptCount val="2"/>': 2,
        "<f>'Worked table'!$B$9:$B$15</f>": 1,
    }
    assert {part: chart.count(part) for part in counts} == counts


@pytest.mark.parametrize(("case", "count"), [("reference", 5), ("long", 5), ("quadratic", 3)])
def test_every_chart_has_axis_titles_and_alternative_text(case, count, reports):
    with zipfile.ZipFile(reports[case]) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    charts = [xml for name, xml in parts.items() if name.startswith("xl/charts/")]
    drawings = "".join(xml for name, xml in parts.items() if name.startswith("xl/drawings/"))
    assert [chart.count("<title>") for chart in charts] == [2] * count
    assert len(re.findall('descr="[^"]{20,}"', drawings)) == count


def test_microsofts_validator_finds_no_fault(reports, nist_reports, ooxml_validator):
    def faults(path):
        result = subprocess.run([ooxml_validator, path], capture_output=True, check=False)
        return [(path.stem, fault) for fault in json.loads(result.stdout)["errors"]]

    paths = [*reports.values(), *(path for path, _ in nist_reports.values())]
    with ThreadPoolExecutor(2) as pool:
        assert [found for found in pool.map(faults, paths) if found] == []
