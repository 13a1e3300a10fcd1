"""A sheet's cells as XML.

openpyxl cannot write a formula together with its value, and writes only 16 digits of a number.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from openpyxl.utils import get_column_letter

from xlregress.xlsx import text
from xlregress.xlsx.model import ROW, Band, Cell, Row, Sheet, Style, Value

StyleIndex = Callable[[Style], int]

_CHUNK_ROWS = 2000
_SHIFTED_ROW = re.compile("\1(-?\\d+)\1")


def sheet_data(sheet: Sheet, style_index: StyleIndex) -> Iterator[str]:
    yield "<sheetData>"
    number = 1
    for part in sheet.rows:
        if isinstance(part, Band):
            yield from _band(part, number, style_index)
            number += part.count
        else:
            yield _row(part, number, style_index)
            number += 1
    yield "</sheetData>"


def _row(row: Row, number: int, style_index: StyleIndex) -> str:
    cells = []
    for cell in row.cells:
        style = style_index(cell.style)
        cells.append(_cell(cell, str(number), style, _encoded(cell.value)))
        # The rest of a merged cell carries its fill and rules.
        rest = (Cell(cell.column + k, None, cell.style) for k in range(1, cell.span))
        cells += [_cell(blank, str(number), style, "") for blank in rest]
    return f'<row r="{number}" ht="{row.height:g}" customHeight="1">{"".join(cells)}</row>'


def _band(band: Band, first: int, style_index: StyleIndex) -> Iterator[str]:
    cells = []
    for position, strip in enumerate(band.strips, start=1):
        formula = strip.formula and strip.formula.replace("{", "{{").replace("}", "}}")
        sample = Cell(strip.column, strip.values[0], strip.style, formula)
        cells.append(_cell(sample, ROW, style_index(strip.style), f"{{{position}}}"))
    values = [*(strip.values for strip in band.strips), *filter(None, [band.heights])]
    height = f' ht="{{{len(values)}}}" customHeight="1"' if band.heights else ""
    template = f'<row r="{ROW}"{height}>{"".join(cells)}</row>'.replace(ROW, "{0}")
    shifts = list(map(int, _SHIFTED_ROW.findall(template)[:1]))
    template = _SHIFTED_ROW.sub(f"{{{len(values) + 1}}}", template)
    values += [range(first + shift, first + shift + band.count) for shift in shifts]
    for start in range(0, band.count, _CHUNK_ROWS):
        stop = min(start + _CHUNK_ROWS, band.count)
        columns = (_all_encoded(column[start:stop]) for column in values)
        yield "".join(map(template.format, map(str, range(first + start, first + stop)), *columns))


def _cell(cell: Cell, row: str, style: int, content: str) -> str:
    opening = f'<c r="{get_column_letter(cell.column)}{row}" s="{style}"'
    opening += ' cm="1"' * cell.spills
    if cell.value is None:
        return f"{opening}/>"
    if cell.formula is None and not cell.array and isinstance(cell.value, str):
        return f'{opening} t="inlineStr"><is><t xml:space="preserve">{content}</t></is></c>'
    kind = ' t="b"' if isinstance(cell.value, bool) else ""
    kind = ' t="str"' if isinstance(cell.value, str) else kind
    if cell.array and cell.formula and cell.span > 1:
        raise ValueError("Excel allows no array formula in merged cells")
    array = f' t="array" ref="{cell.array}"' if cell.array else ""
    formula = f"<f{array}>{text.formula_text(cell.formula)}</f>" if cell.formula else ""
    return f"{opening}{kind}>{formula}<v>{content}</v></c>"


def _all_encoded(values: Any) -> Iterator[str]:
    if isinstance(values, range):
        return map(str, values)
    if not (isinstance(values, np.ndarray) and values.dtype.kind == "f"):
        return map(_encoded, values)
    if not np.isfinite(values).all():
        raise ValueError("A cell cannot hold infinity or NaN")
    is_whole = (np.abs(values) < 2**53).all() and not (values % 1).any()
    return map(repr, (values.astype(np.int64) if is_whole else values).tolist())


def _encoded(value: Value) -> str:
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"A cell cannot hold {value}")
        return repr(value).removesuffix(".0")
    if isinstance(value, str):
        return text.cell_text(value)
    return "" if value is None else str(int(value))
