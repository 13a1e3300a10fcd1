"""The sheet behind a larger model: its matrices, or if it is fixed, a copy of its data."""

from collections.abc import Sequence

from xlregress.report.algebra.expression import Column, Matrix, Quantity, RowNumber
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    Block,
    Body,
    Line,
    Page,
    Slot,
    Strip,
    column_heads,
    gap,
    heading,
    matrix_row,
)
from xlregress.report.sheets.writer import opening
from xlregress.report.working.fixed_model import FixedModel
from xlregress.report.working.live_model import LiveModel
from xlregress.report.working.model import Model

_LABEL_WIDTH, _WIDTH, _LEAST_COLUMNS = 24, 14, 5
_NOTE = "There is nothing to change here, or to hand in."


def page(model: Model) -> Page:
    if isinstance(model, FixedModel):
        return _copy_of_data(model)
    assert isinstance(model, LiveModel)
    solution, symbols = model.solution, [column.symbol for column in model.matrix]
    note = (
        "The normal equations are solved here. Each column of X is first centred and scaled, "
        f"which keeps far more digits than inverting XᵀX as it stands. {_NOTE}"
    )
    rows = {
        **solution.rows,
        **{f"Prediction {i}": row for i, row in enumerate(model.points, start=1)},
    }
    blocks: list[Block] = [
        opening("Matrices", note),
        [gap(), column_heads("Column of X", symbols), *(_row(*item) for item in rows.items())],
        *(_matrix(matrix, symbols) for matrix in solution.matrices),
    ]
    if solution.decoding:
        blocks.append([*heading("What undoes the coding"), *map(_row, symbols, solution.decoding)])
    return Page("Matrices", _widths(len(symbols)), blocks, printed_blocks=2)


def _widths(columns: int) -> list[float]:
    return [_LABEL_WIDTH, *[_WIDTH] * max(_LEAST_COLUMNS, columns)]


def _row(label: str, cells: Sequence[Quantity]) -> Line:
    return Line([Slot(label, theme.CAPTION), *(Slot(cell, theme.ANY_SIZE) for cell in cells)])


def _matrix(matrix: Matrix, symbols: Sequence[str]) -> Block:
    labels = symbols if matrix.shape[0] > 1 else [""]
    rows = (
        Line([Slot(label, theme.CAPTION), *matrix_row(matrix, i, theme.ANY_SIZE)])
        for i, label in enumerate(labels)
    )
    return [*heading(matrix.symbol), *rows]


def _copy_of_data(model: FixedModel) -> Page:
    count = model.design.count
    strips = [Strip(Column(definition=RowNumber(count)), theme.CAPTION)]
    strips += [Strip(copy, theme.ANY_SIZE) for copy in model.copies.values()]
    note = f"The data that the fixed results came from, so that a change can be noticed. {_NOTE}"
    heads = column_heads("No.", (each.data.symbol for each in model.copies))
    blocks: list[Block] = [[*opening("Data as given", note), gap(), heads, Body(strips, count)]]
    return Page("Data as given", _widths(len(model.copies)), blocks)
