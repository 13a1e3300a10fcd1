"""Give every block its cells, and every expression its formula and value."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from xlregress.report.algebra.evaluation import FormulaError, Values
from xlregress.report.algebra.expression import (
    Call,
    Constant,
    Cut,
    Expr,
    Operation,
    Quantity,
    Variable,
)
from xlregress.report.algebra.formulas import formula
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Body, Line, Page, Plot, Scatter, Slot
from xlregress.report.paper.pagination import paginate
from xlregress.report.paper.places import Place, References, places_on, positions, spans
from xlregress.xlsx import model

_ARRAY_FUNCTION = re.compile(r"MMULT\(|TRANSPOSE\(")  # these need array entry, even in one cell
_SCIENTIFIC = "0.000E+00"
_MOST_VALIDATED = 2000  # rows: Gnumeric takes minutes to open more that also have a format rule
_ANY_NUMBER = "−0.0000000"  # the room to leave for one that an edit may bring into being


def lay_out(title: str, pages: Sequence[Page], values: Values) -> model.Book:
    places = {variable: place for page in pages for variable, place in places_on(page)}
    names = {v.name: p.reference() for v, p in places.items() if v.name}
    return model.Book(title, [_Renderer(page, places, values).render() for page in pages], names)


class _Renderer:
    def __init__(self, page: Page, places: dict[Variable, Place], values: Values) -> None:
        self.page, self.places, self.values = page, places, values
        self.sheet = model.Sheet(page.name, page.widths)

    def render(self) -> model.Sheet:
        heights: list[float] = []
        for part, rows in positions(self.page):
            if isinstance(part, Line):
                self.sheet.rows.append(row := self._row(part, rows))
                heights.append(row.height)
            elif isinstance(part, Body):
                self.sheet.rows.append(band := self._band(part, rows))
                heights.append(sum(band.heights or [theme.LINE_HEIGHT * part.count]))
            else:
                self.sheet.charts.append(self._chart(part, rows))
                self.sheet.rows += [model.Row((), theme.LINE_HEIGHT)] * part.count
                heights.append(theme.LINE_HEIGHT * part.count)
        paginate(self.sheet, self.page, heights)
        return self.sheet

    def _formula(self, content: Expr, table_rows: range | None = None) -> str | None:
        definition = content.definition if isinstance(content, Variable) else content
        references = References(self.places, self.page.name, table_rows)
        return formula(definition, references) if definition else None

    def _local(self, place: Place) -> str:
        return place.reference(self.page.name, fixed="")

    def _row(self, line: Line, rows: range) -> model.Row:
        cells, height = [], line.least_height
        for slot, column, span in spans(line, self.page):
            place = Place(self.page.name, range(column, column + 1), rows)
            cells.append(cell := self._cell(slot, place, span))
            if slot.style.wrap and isinstance(cell.value, str):
                width = sum(self.page.widths[column - 1 : column - 1 + span])
                shown = (
                    self._longest(slot.content) if isinstance(slot.content, Expr) else cell.value
                )
                room = width * theme.ROOM_FOR_EDITS if cell.formula else width
                height = max(height, theme.height(shown, slot.style, room))
            else:
                height = max(height, theme.height("", slot.style, 1))
            self._guard(slot, place)
        return model.Row(cells, height)

    def _cell(self, slot: Slot, place: Place, span: int) -> model.Cell:
        content, column = slot.content, place.columns.start
        if not isinstance(content, Expr):
            return model.Cell(column, content, slot.style, span=span)
        value = self.values[content]
        if isinstance(content, Cut) and slot.holds_matrix:
            # One formula, in the first cell, fills a whole matrix.
            text = None if content.row or content.column else self._formula(content.matrix)
            array = self._local(self.places[content.matrix])
            return model.Cell(column, value, slot.style, text, span, array)
        text = self._formula(content)
        array = self._local(place) if text and _ARRAY_FUNCTION.search(text) else ""
        return model.Cell(column, value, slot.style, text, span, array)

    def _longest(self, text: Expr) -> str:
        """A row is made tall enough for whatever its sentence may come to say."""
        match text:
            case Call("IF", (_, then, otherwise)):
                return max(self._longest(then), self._longest(otherwise), key=len)
            case Operation("&", left, right):
                return self._longest(left) + self._longest(right)
            case Constant(value):
                return str(value)
        try:
            return str(self.values[text]) or _ANY_NUMBER
        except FormulaError:
            return _ANY_NUMBER

    def _guard(self, slot: Slot, place: Place) -> None:
        if slot.alert:
            here = self._local(place)
            self.sheet.alerts.append(model.Alert(here, f'LEFT({here})<>"{slot.alert}"'))
        self._reformat_if(slot.scientific_if, place, _SCIENTIFIC)
        self._reformat_if(slot.general_if, place, "General")
        cell = slot.content
        if isinstance(cell, Quantity) and isinstance(cell.given, float) and not cell.definition:
            self.sheet.numbers_only.append(self._local(place))

    def _reformat_if(self, condition: Expr | None, place: Place, code: str) -> None:
        if condition:
            text = formula(condition, References(self.places, self.page.name))
            self.sheet.alerts.append(model.Alert(self._local(place), text, code))

    def _band(self, body: Body, rows: range) -> model.Band:
        strips = []
        for column, (variable, style, general_if) in enumerate(body.strips, start=1):
            cells: Any = self.values[variable]
            is_data = variable.symbol and variable.definition is None and cells[0] is not None
            if is_data and body.count <= _MOST_VALIDATED:
                self.sheet.numbers_only.append(self._local(self.places[variable]))
            self._reformat_if(general_if, self.places[variable], "General")
            strips.append(model.Strip(column, cells, style, self._formula(variable, rows)))
        labels = next((strip for strip in strips if strip.style.wrap), None)
        if labels is None:
            return model.Band(strips, body.count)
        width = self.page.widths[labels.column - 1]
        heights = {
            text: theme.height(str(text), labels.style, width) for text in set(labels.values)
        }
        return model.Band(strips, body.count, [heights[text] for text in labels.values])

    def _chart(self, scatter: Scatter, rows: range) -> model.ScatterChart:
        series = [self._series(plot) for plot in scatter.plots]
        axes = scatter.x_axis, scatter.y_axis
        return model.ScatterChart(scatter.description, *axes, series, rows, self.page.text_columns)

    def _series(self, plot: Plot) -> model.Series:
        x, y = (
            model.Numbers(self.places[cells].reference(), np.ravel(self.values[cells]).tolist())
            for cells in (plot.x, plot.y)
        )
        return model.Series(plot.name, x, y, plot.colour, plot.look)
