"""What calamine does not tell of a zipped workbook: its size, and its uncalculated formulas."""

import io
import posixpath
import re
import zipfile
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
_FILLED_CELL = re.compile(_CELL + rb"<(?!/)")
_FORMULA_CELL = re.compile(_CELL + _FORMULA + rb"(?:<%sv>([^<]*))?" % _PREFIX)
_MAY_LACK_VALUE = re.compile(rb"f(?:>| [^>]*/>)\s*" + _NO_VALUE)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^>]*)?>")
_ODS_REPEATS = re.compile(rb"-repeated=.(\d+)")


@dataclass
class Survey:
    """Places are a row and a column, from 0."""

    corner: tuple[int, int] = (0, 0)  # needed only where it may be past the limit
    uncalculated: list[tuple[int, int]] = field(default_factory=list)

    def reach(self, row: int, column: int) -> None:
        self.corner = (max(self.corner[0], row), max(self.corner[1], column))


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.lower().replace("\\", "/"): name for name in self._zip.namelist()}
        self._check_size(len(data))
        self.is_ods = "content.xml" in self._names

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
                has_value = b"value-type" in attributes
                if has_value or b":formula" in attributes:
                    survey.reach(next_row - 1, column + count - 1)
                    if not has_value and attributes.endswith(b"/"):
                        survey.uncalculated.append((row, column))
                column += count
        return surveys


def _place(cell: re.Match[bytes]) -> tuple[int, int]:
    return int(cell[2]) - 1, column_index(cell[1].decode())


def _uncalculated(xml: bytes, *, is_stale: bool) -> list[tuple[int, int]]:
    """Formulas with no result; or with 0 for all, in a file that asks to be calculated on opening.

    openpyxl writes the first kind, and XlsxWriter the second.
    """
    if not (b"<f" in xml or b":f>" in xml):
        return []
    if is_stale and all(cell[3] == b"0" for cell in _FORMULA_CELL.finditer(xml)):
        return list(map(_place, _FORMULA_CELL.finditer(xml)))
    cells = _FORMULA_CELL.finditer(xml) if _MAY_LACK_VALUE.search(xml) else ()
    return [_place(cell) for cell in cells if not cell[3] and b't="str"' not in cell[0]]
