"""The workbook that carries the LAMBDAs, with an example of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from openpyxl.utils import get_column_letter

from xlregress.functions import REGISTRY, examples
from xlregress.functions.registry import Cell as Value
from xlregress.functions.registry import WorksheetFunction
from xlregress.hosts.lambdas.formulas import BODIES, HELPERS
from xlregress.hosts.lambdas.storage import stored
from xlregress.report.paper import theme
from xlregress.xlsx.model import Book, Cell, Row, Sheet, Style

SHEET = "xlregress"

_WIDTHS = (27, *[13.5] * 6)
_HEIGHT = theme.LINE_HEIGHT + 1
_RESULT = replace(theme.WORKED, number_format="General")
_NOTES = (
    "These five functions work in Excel 365 and 2024, on Windows, Mac and the web, with nothing "
    "installed. Change a blue number to try them. In an older Excel, or in LibreOffice, they "
    "show errors.",
    "To use them on your own data, add a sheet to this workbook. Or, on a desktop, carry them: "
    "with both open, right-click this sheet’s tab, choose Move or Copy, pick the other workbook, "
    "and tick Create a copy.",
    "Include the headings in both ranges, or in neither. A row with a blank is left out. Other "
    "text, a row of totals or collinear predictors give an error. So do weights, frequencies, "
    "robust and baseline, which need the full xlregress.",
)
_ABOVE_DATA = len(_NOTES) + 2  # rows


def lambda_workbook() -> Book:
    """Its examples hold the core's results, for previews. Excel works them again."""
    functions = [REGISTRY[name] for name in BODIES]
    rows = [_text("xlregress, with no installation", theme.TITLE)]
    rows += [*(_text(note, theme.BODY) for note in _NOTES), Row((), 8)]
    for i, values in enumerate(examples.NUMBERS):
        style = theme.INPUT if i else theme.COLUMN_HEAD
        rows.append(Row([Cell(j, value, style) for j, value in enumerate(values, 1)], _HEIGHT))
    for function in functions:
        rows += _example(function, len(rows))
    names = {function.name: _definition(function) for function in functions}
    names |= {name: stored(h.parameters.split(", "), (), h.body) for name, h in HELPERS.items()}
    comments = {
        function.name: function.description.partition(" Several")[0] for function in functions
    }
    comments |= {name: f"Used by xlregress. {helper.purpose}" for name, helper in HELPERS.items()}
    return Book(
        "xlregress LAMBDAs", [Sheet(SHEET, _WIDTHS, [*rows], on_one_page=True)], names, comments
    )


def _definition(function: WorksheetFunction) -> str:
    required, optional = (
        [a.name for a in function.arguments if a.optional == o] for o in (False, True)
    )
    return stored(required, optional, BODIES[function.name])


def _text(text: str, style: Style) -> Row:
    height = theme.height(text, style, sum(_WIDTHS)) + 4
    return Row([Cell(1, text, style, span=len(_WIDTHS))], height)


def _example(function: WorksheetFunction, rows_above: int) -> Iterator[Row]:
    ranges = ",".join(map(examples.typed, function.example))
    ranges = re.sub(r"\d+", lambda row: str(int(row[0]) + _ABOVE_DATA), ranges)
    formula = f"{function.name}({ranges})"
    opening = [Row((), 8), _text(f"={formula.replace(',', ', ')}", theme.HEADING)]
    yield from opening
    result = function.call(*function.example)
    table: Sequence[Sequence[Value]] = result if isinstance(result, list) else [[result]]
    top = rows_above + len(opening) + 1
    corner = f"{get_column_letter(len(table[0]))}{top + len(table) - 1}"
    array = ":".join(dict.fromkeys((f"A{top}", corner)))
    for i, values in enumerate(table):
        styles = [theme.CAPTION, *[_RESULT] * (len(values) - 1)]
        cells = [Cell(j + 1, value, styles[j], array=array) for j, value in enumerate(values)]
        if i == 0:
            cells[0] = replace(cells[0], formula=formula, spills=True)
        yield Row(cells, _HEIGHT)
