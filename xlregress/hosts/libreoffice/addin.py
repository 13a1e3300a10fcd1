"""The UNO component: Calc's values to the worker, and its results back.

This runs in LibreOffice's Python, which may be as old as 3.8 and has only the standard library.
"""

from __future__ import annotations

import struct
from typing import Any

import unohelper
import xlregress_link as link
from xlregress_settings import COMMAND, FOLDER, FUNCTIONS, PATH, SERVICE

_CODES = {"#NULL!": 521, "#DIV/0!": 532, "#VALUE!": 519, "#REF!": 524, "#NAME?": 525, "#NUM!": 503}
_CODES["#N/A"] = 0x7FFF
_NAMES = {code: name for name, code in _CODES.items()}
_SHORT = 256  # rows: fewer are quicker to read than to trim
_STRIDE = 4096

_LINK = link.Link(COMMAND, FOLDER, PATH)


def _error(name: str) -> float:
    """Calc keeps an error's code in the low bits of a NaN."""
    bits = 0x7FF8 << 48 | _CODES.get(name, _CODES["#VALUE!"])
    return float(struct.unpack("<d", struct.pack("<Q", bits))[0])


def _packed(argument: Any) -> tuple[int, int, int, Any]:
    """Its full height, first row and column, and values, as the worker takes them."""
    if hasattr(argument, "getRangeAddress"):
        return _reference(argument)
    if not isinstance(argument, tuple):
        return 0, 0, 0, argument
    # Calc has read an optional range in full, so only its values are left to trim.
    rows, blanks = len(argument), (("",) * len(argument[0]),) * _STRIDE
    while rows > _STRIDE and argument[rows - _STRIDE : rows] == blanks:
        rows -= _STRIDE
    return len(argument), 0, 0, argument[:rows]


def _reference(cells: Any) -> tuple[int, int, int, Any]:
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
    return height, place.StartRow + 1, place.StartColumn + 1, rows


def _with_errors(cells: Any, row: int, values: tuple[Any, ...]) -> tuple[Any, ...]:
    """An error comes as None, and must be asked for its code."""
    return tuple(
        _NAMES.get(cells.getCellByPosition(j, row).getError(), "#VALUE!") if cell is None else cell
        for j, cell in enumerate(values)
    )


def _method(name: str, may_spill: bool) -> Any:
    def call(_: object, *arguments: Any) -> Any:
        # Reading a range may calculate other formulas, so it is done before the worker is asked.
        request = name, [[_packed(argument)] for argument in arguments]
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
