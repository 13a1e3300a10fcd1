"""The UNO component: Calc's values to the worker, and its results back.

This runs in LibreOffice's Python, which may be as old as 3.8 and has only the standard library.
"""

from __future__ import annotations

import re
import struct
from typing import Any

import unohelper
import xlregress_link as link
from xlregress_settings import COMMAND, FOLDER, FUNCTIONS, PATH, SERVICE

_CODES = {"#NULL!": 521, "#DIV/0!": 532, "#VALUE!": 519, "#REF!": 524, "#NAME?": 525, "#NUM!": 503}
_CODES["#N/A"] = 0x7FFF
_NAMES = {code: name for name, code in _CODES.items()}
_NAMES.update({502: "#NUM!", 522: "#REF!", 523: "#REF!"})  # a bad argument; circular references
_LINK_FORMULA = re.compile(
    r"=(?:\$?(?:'(?P<quoted>(?:[^']|'')+)'|(?P<plain>\w+))\.)?\$?(?P<column>[A-Z]+)\$?(?P<row>\d+)"
)
_NUMERIC_RESULT = 1  # com.sun.star.sheet.FormulaResult.VALUE
_SHORT = 256  # rows: fewer are quicker to read than to trim
_STRIDE = 4096

_LINK = link.Link(COMMAND, FOLDER, PATH)


def _error(name: str) -> float:
    """Calc keeps an error's code in the low bits of a NaN."""
    bits = 0x7FF8 << 48 | _CODES.get(name, _CODES["#VALUE!"])
    return float(struct.unpack("<d", struct.pack("<Q", bits))[0])


def _packed(book: Any, argument: Any) -> tuple[int, int, int, Any]:
    """Its full height, first row and column, and values, as the worker takes them."""
    if hasattr(argument, "getRangeAddress"):
        return _reference(book, argument)
    if not isinstance(argument, tuple):
        return 0, 0, 0, argument
    # Calc has read an optional range in full, so only its values are left to trim.
    rows, blanks = len(argument), (("",) * len(argument[0]),) * _STRIDE
    while rows > _STRIDE and argument[rows - _STRIDE : rows] == blanks:
        rows -= _STRIDE
    return len(argument), 0, 0, argument[:rows]


def _reference(book: Any, cells: Any) -> tuple[int, int, int, Any]:
    if "." in cells.AbsoluteName.partition(":")[2]:  # across sheets, of which Calc gives only one
        return 0, 0, 0, "#VALUE!"
    place = cells.getRangeAddress()
    height = place.EndRow - place.StartRow + 1
    if height > _SHORT:
        cursor = cells.getSpreadsheet().createCursor()
        cursor.gotoEndOfUsedArea(False)
        last = min(place.EndRow, max(place.StartRow, cursor.getRangeAddress().EndRow))
        width = place.EndColumn - place.StartColumn
        cells = cells.getCellRangeByPosition(0, 0, width, last - place.StartRow)
    rows = tuple(
        _with_errors(cells, i, row) if None in row else row
        for i, row in enumerate(cells.getDataArray())
    )
    if any(0.0 in row for row in rows) and cells.queryFormulaCells(_NUMERIC_RESULT).Count:
        rows = _Links(book).blanked(cells, rows)
    return height, place.StartRow + 1, place.StartColumn + 1, rows


class _Links:
    """A link such as =A9 to an empty cell comes as 0, though Calc's own functions see a blank."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._read: dict[tuple[str, str, int], Any] = {}

    def blanked(self, cells: Any, rows: tuple[Any, ...]) -> tuple[Any, ...]:
        sheet = cells.getSpreadsheet().Name
        return tuple(
            tuple(
                "" if cell == 0 and self._leads_nowhere(sheet, text) else cell
                for cell, text in zip(row, texts)  # noqa: B905, which Python 3.8 lacks
            )
            for row, texts in zip(rows, cells.getFormulaArray())  # noqa: B905
        )

    def _leads_nowhere(self, sheet: str, text: str) -> bool:
        while found := _LINK_FORMULA.fullmatch(text):
            sheet = (found["quoted"] or "").replace("''", "'") or found["plain"] or sheet
            block, place = divmod(int(found["row"]) - 1, _STRIDE)
            text = self._formulas(sheet, found["column"], block)[place][0]
        return not text

    def _formulas(self, sheet: str, column: str, block: int) -> Any:
        if (sheet, column, block) not in self._read:
            address = f"{column}{block * _STRIDE + 1}:{column}{(block + 1) * _STRIDE}"
            cells = self._book.Sheets.getByName(sheet).getCellRangeByName(address)
            self._read[sheet, column, block] = cells.getFormulaArray()
        return self._read[sheet, column, block]


def _with_errors(cells: Any, row: int, values: tuple[Any, ...]) -> tuple[Any, ...]:
    """An error comes as None, and must be asked for its code."""
    return tuple(
        _NAMES.get(cells.getCellByPosition(j, row).getError(), "#VALUE!") if cell is None else cell
        for j, cell in enumerate(values)
    )


def _method(name: str, may_spill: bool) -> Any:
    def call(_: object, book: Any, *arguments: Any) -> Any:
        # Reading a range may calculate other formulas, so it is done before the worker is asked.
        request = name, [[_packed(book, argument)] for argument in arguments]
        try:
            rows, errors = _LINK.ask(request)
        except link.NoWorkerError:
            rows, errors = [["#NAME?"]], [(0, 0)]
        except link.NoAnswerError:
            rows, errors = [["#N/A"]], [(0, 0)]
        for i, j in errors:
            rows[i][j] = _error(rows[i][j])
        return tuple(map(tuple, rows)) if may_spill else rows[0][0]

    return call


def _create(_context: Any) -> Any:
    # The interface does not exist yet when the extension is first registered.
    from org.xlregress import XFunctions

    methods = {name: _method(name, may_spill) for name, may_spill in FUNCTIONS.items()}
    return type("Functions", (unohelper.Base, XFunctions), methods)()


g_ImplementationHelper = unohelper.ImplementationHelper()  # noqa: N816, the name that is looked for
g_ImplementationHelper.addImplementation(_create, SERVICE, (SERVICE, "com.sun.star.sheet.AddIn"))
