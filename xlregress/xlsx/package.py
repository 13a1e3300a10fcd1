"""A described workbook as an xlsx package: openpyxl's, with our cells streamed into it.

This is the only module that touches openpyxl's private attributes.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from xlregress.xlsx import rows, spilling, text, worksheets
from xlregress.xlsx.model import Book, Sheet, Style

_FIXED_TIME = (2000, 1, 1, 0, 0, 0)  # so that the same input gives the same bytes
_EMPTY_SHEET_DATA = re.compile(rb"<sheetData\s*/>|<sheetData></sheetData>")
_FONT = re.compile(rb"<font>(.*?)</font>")
_FONT_ORDER = (b"b", b"i", b"sz", b"color", b"name", b"family", b"scheme")


class Archive(zipfile.ZipFile):
    """A zip file that does not record when it was made."""

    def __init__(self, file: IO[bytes]) -> None:
        # The quickest compression takes half the time of the default, for a quarter more bytes.
        super().__init__(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self.additions: Mapping[str, str] = {}  # to the end of the root of some of openpyxl's parts

    def writestr(self, name: str, data: str | bytes) -> None:  # type: ignore[override]
        data = data.encode() if isinstance(data, str) else data
        if name in self.additions:
            end = data.rindex(b"</")
            data = data[:end] + self.additions[name].encode() + data[end:]
        with self.open(name, "w") as part:
            part.write(_FONT.sub(_in_schema_order, data) if name == "xl/styles.xml" else data)


def write(book: Book, archive: Archive) -> None:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    properties = workbook.properties
    properties.title, properties.creator = text.caption(book.title), "xlregress"
    properties.created = properties.modified = datetime(*_FIXED_TIME)
    for sheet in book.sheets:
        worksheets.set_up(workbook.create_sheet(text.sheet_name(sheet.name)), sheet)
    for name, reference in book.names.items():
        entry = DefinedName(text.defined_name(name), book.comments.get(name), attr_text=reference)
        workbook.defined_names.add(entry)
    if book.spills:
        archive.additions = spilling.ADDITIONS
        archive.writestr(spilling.PART, spilling.METADATA)
    _Writer(workbook, archive, book).write_data()


def _in_schema_order(font: re.Match[bytes]) -> bytes:
    """Microsoft's validator rejects the order in which openpyxl writes a font's properties."""
    children = re.findall(rb"(<(\w+)[^>]*/>)", font[1])
    children.sort(key=lambda child: _FONT_ORDER.index(child[1]))
    return b"<font>" + b"".join(xml for xml, _ in children) + b"</font>"


class _Drawing(SpreadsheetDrawing):
    """Adds each chart's alternative text."""

    def __init__(self, sheet: Sheet, charts: list[Any]) -> None:
        super().__init__()
        self.charts = charts
        self._descriptions = [text.caption(chart.description) for chart in sheet.charts]

    __hash__ = SpreadsheetDrawing.__hash__
    __elements__ = SpreadsheetDrawing.__elements__

    def _chart_frame(self, idx: int) -> Any:
        frame = super()._chart_frame(idx)  # type: ignore[misc]
        frame.nvGraphicFramePr.cNvPr.descr = self._descriptions[idx - 1]
        return frame


class _Writer(ExcelWriter):
    def __init__(self, workbook: Workbook, archive: Archive, book: Book) -> None:
        super().__init__(workbook, archive)
        self.archive = archive
        self.style_index = cache(self._style_index)
        self.sheets = {sheet.name: sheet for sheet in book.sheets}

    def _style_index(self, style: Style) -> int:
        cell = Cell(self.workbook.worksheets[0], 1, 1)
        worksheets.apply_style(cell, style)
        return cell.style_id

    def write_worksheet(self, ws: Any) -> None:
        sheet = self.sheets[ws.title]
        ws._drawing = _Drawing(sheet, ws._charts)
        # Readers that stream a sheet trust its stated size.
        ws.calculate_dimension = lambda: f"A1:{get_column_letter(len(sheet.widths))}{sheet.height}"
        shell: Any = WorksheetWriter(ws, io.BytesIO())
        shell.write()
        ws._rels = shell._rels
        head, tail = _EMPTY_SHEET_DATA.split(shell.read())
        with self.archive.open(ws.path[1:], "w") as part:
            part.write(head)
            for xml in rows.sheet_data(sheet, self.style_index):
                part.write(xml.encode())
            part.write(tail)
        self.manifest.append(ws)
