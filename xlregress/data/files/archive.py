"""What calamine does not tell of a zipped workbook: its size, and what its formulas show."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from xml.etree import ElementTree

from xlregress.data.grid import column_index
from xlregress.errors import DataError

MAX_UNPACKED_BYTES = 10**9
MAX_CELLS = 30_000_000
_MOST_PACKED = 200  # times; real sheets pack 5 to 60 times
_ALWAYS_SAFE_BYTES = 50 * 10**6
_BLOCK = 1 << 20

_PREFIX = rb"(?:\w+:)?"
_CELL = rb"<%sc [^>]*?\br=.([A-Z]+)(\d+)[^>]*(?<!/)>\s*" % _PREFIX
_FORMULA = rb"<%sf\b[^>]*(?:/>|(?<!/)>[^<]*</[^>]*>)\s*" % _PREFIX
_NO_VALUE = rb"(?:<%sv\s*/>|<%sv></%sv>)?\s*</%sc>" % ((_PREFIX,) * 4)
_DIMENSION = re.compile(rb"dimension ref=.\w+:([A-Z]+)(\d+)")
_ADDRESS = re.compile(rb"r=.([A-Z]+)(\d+)")
_FILLED_CELL = re.compile(_CELL + rb"<(?!/)")
_FORMULA_CELL = re.compile(_CELL + _FORMULA + rb"(?:<%sv>([^<]*))?" % _PREFIX)
_MAY_LACK_VALUE = re.compile(rb"f(?:>| [^>]*/>)\s*" + _NO_VALUE)
_SUMMARY = (
    rb"(?:_xlfn\.)?(?:SUM|SUBTOTAL|AVERAGE|MEDIAN|MIN|MAX|COUNT|STDEV|VAR|DEVSQ|SLOPE|INTERCEPT|CORREL"
    rb"|PEARSON|RSQ|COVAR|STEYX|QUARTILE|PERCENTILE)[\w.]*\(([^<\"]*)"
)
_SUMMARY_FORMULA = re.compile(rb"f(?: [^>]*?(?:ref=.\w+:([A-Z]+)[^>]*)?)?>" + _SUMMARY)
_ODS_SUMMARY = re.compile(rb":formula=.of:=" + _SUMMARY)
_ONE_COLUMN = re.compile(rb"(?<![\w!])([A-Z]{1,3})(\d+):\1(\d+)")
_MERGED_DOWN = re.compile(rb"mergeCell ref=.([A-Z]+)(\d+):\1(\d+)")
_ODS_SPAN = re.compile(rb"rows-spanned=.(\d+)")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^>]*)?>")
_ODS_REPEATS = re.compile(rb"-repeated=.(\d+)")


@dataclass
class Survey:
    """Places are a row and a column, from 0."""

    corner: tuple[int, int] = (0, 0)  # needed only where it may be past the limit
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    summaries: list[tuple[int, int]] = field(default_factory=list)
    merged: list[tuple[int, range]] = field(default_factory=list)  # a column and its rows

    def reach(self, row: int, column: int) -> None:
        self.corner = (max(self.corner[0], row), max(self.corner[1], column))


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.lower().replace("\\", "/"): name for name in self._zip.namelist()}
        self._check_size(len(data))
        self.is_ods = "content.xml" in self._names
        self.is_apples = "index/document.iwa" in self._names

    def _check_size(self, packed: int) -> None:
        size = sum(part.file_size for part in self._zip.infolist())
        if size > min(MAX_UNPACKED_BYTES, max(_ALWAYS_SAFE_BYTES, _MOST_PACKED * packed)):
            raise DataError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED_BYTES // 10**9} GB, or {_MOST_PACKED} times its own size. "
                "Save the table alone, as CSV."
            )
        for part in self._zip.infolist():
            part.file_size += 1  # calamine would read on past a size that is understated
            with self._zip.open(part) as stream:
                while stream.read(_BLOCK):
                    pass
                if stream.tell() == part.file_size:
                    raise zipfile.BadZipFile

    def is_encrypted(self) -> bool:
        """Only an ods stays a zip when it is given a password."""
        manifest = "meta-inf/manifest.xml"
        return manifest in self._names and b"encryption-data" in self._read(manifest)

    def _read(self, name: str) -> bytes:
        return self._zip.read(self._names[name.lower()])

    def survey(self, sheet: str) -> Survey:
        """One sheet of an xlsx or xlsm."""
        survey = Survey()
        if "xl/workbook.xml" not in self._names:
            return survey
        book = self._read("xl/workbook.xml")
        xml = self._read(self._part_of(book, sheet))
        declared = _DIMENSION.search(xml, 0, _BLOCK)
        row, column = _place(declared) if declared else (MAX_CELLS, 0)
        if (row + 1) * (column + 1) > MAX_CELLS:  # formatting alone can make it so
            for cell in _FILLED_CELL.finditer(xml):
                survey.reach(*_place(cell))
        survey.uncalculated = _uncalculated(xml, is_stale=b"fullCalcOnLoad" in book)
        survey.summaries = list(_summaries(xml))
        for letters, first, last in _MERGED_DOWN.findall(xml, xml.rfind(b"sheetData>")):
            survey.merged.append((column_index(letters.decode()), range(int(first) - 1, int(last))))
        for place in survey.uncalculated:
            survey.reach(*place)
        return survey

    def _part_of(self, book: bytes, sheet: str) -> str:
        sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
        entry = next(entry for entry in sheets if entry.get("name") == sheet)
        key = next(value for name, value in entry.items() if name.endswith("}id"))
        links = ElementTree.fromstring(self._read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        return posixpath.normpath(posixpath.join("/xl", target))[1:]

    def survey_all(self) -> dict[str, Survey]:
        """Every sheet of an ods, where one tag can stand for any number of rows or cells."""
        surveys, survey = {}, Survey()
        row = next_row = column = 0
        for tag in _ODS_TAG.finditer(self._read("content.xml")):
            name, attributes = tag[1], tag[2] or b""
            count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
            if name == b"table":
                title = re.search(r"table:name=(.)(.*?)\1", attributes.decode())
                survey = surveys[unescape(title[2]) if title else ""] = Survey()
                next_row = 0
            elif name == b"table-row":
                row, next_row, column = next_row, next_row + count, 0
            else:
                _note_ods_cell(
                    survey, attributes, range(row, next_row), range(column, column + count)
                )
                column += count
        return surveys


def _note_ods_cell(survey: Survey, attributes: bytes, rows: range, columns: range) -> None:
    has_value, place = b"value-type" in attributes, (rows.start, columns.start)
    if has_value or b":formula" in attributes:
        survey.reach(rows.stop - 1, columns.stop - 1)
        if not has_value and attributes.endswith(b"/"):
            survey.uncalculated.append(place)
        if (summary := _ODS_SUMMARY.search(attributes)) and _looks_up(summary[1], *place):
            survey.summaries.append(place)
        if span := _ODS_SPAN.search(attributes):
            survey.merged.append((columns.start, range(rows.start, rows.start + int(span[1]))))


def _summaries(xml: bytes) -> Iterator[tuple[int, int]]:
    for formula in _SUMMARY_FORMULA.finditer(xml) if _has_formulas(xml) else ():
        if cell := _ADDRESS.search(xml, xml.rfind(b"c r=", 0, formula.start()), formula.start()):
            row, column = _place(cell)
            last = (
                column_index(formula[1].decode()) if formula[1] else column
            )  # if it was copied across
            if _looks_up(formula[2], row, column):
                yield from ((row, each) for each in range(column, last + 1))


def _looks_up(arguments: bytes, row: int, column: int) -> bool:
    """Whether a formula takes a range above it in its own column, as a moving average does not."""
    ranges = _ONE_COLUMN.findall(arguments.translate(None, b"$[]."))
    return any(column_index(c.decode()) == column and int(a) < int(b) <= row for c, a, b in ranges)


def _has_formulas(xml: bytes) -> bool:
    return b"<f" in xml or b":f>" in xml


def _place(cell: re.Match[bytes]) -> tuple[int, int]:
    return int(cell[2]) - 1, column_index(cell[1].decode())


def _uncalculated(xml: bytes, *, is_stale: bool) -> list[tuple[int, int]]:
    """Formulas with no result; or with 0 for all, in a file that asks to be calculated on opening.

    openpyxl writes the first kind, and XlsxWriter the second.
    """
    if not _has_formulas(xml):
        return []
    if is_stale and all(cell[3] == b"0" for cell in _FORMULA_CELL.finditer(xml)):
        return list(map(_place, _FORMULA_CELL.finditer(xml)))
    cells = _FORMULA_CELL.finditer(xml) if _MAY_LACK_VALUE.search(xml) else ()
    return [_place(cell) for cell in cells if not cell[3] and b't="str"' not in cell[0]]
