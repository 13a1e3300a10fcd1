"""The normal equations and their solution, where they are small enough to read."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import Column, Cut, Quantity, call, join, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    Block,
    Line,
    Slot,
    column_heads,
    gap,
    heading,
    labelled,
    paragraph,
)
from xlregress.report.sheets.writer import Writer
from xlregress.report.working.live_model import LiveModel
from xlregress.report.working.matrices import length
from xlregress.report.working.regression import sum_of
from xlregress.xlsx.model import Style

_MOST_TERMS = 6
_DIGITS = 9  # multiplying by the inverse loses several


def blocks(writer: Writer, model: LiveModel) -> list[Block]:
    purpose = (
        "The sum of squared errors is least where its slope is 0 in every coefficient. That gives "
        "one equation for each, XᵀX b = Xᵀy. An entry is the sum of the products of two columns."
    )
    if len(model.matrix) > _MOST_TERMS:
        note = "These are too many to read, and are solved on the sheet “Matrices”."
        return [[*heading("The normal equations", purpose), paragraph(note)]]
    columns, b = [*model.matrix, model.y.working], model.coded_coefficients
    sums = [[_sum_of_products(writer, row, column) for column in columns] for row in model.matrix]
    equations = [
        join(
            sum_of([(writer.quotes.figure(s), c.symbol) for s, c in zip(row, b, strict=False)]),
            " = ",
            writer.quotes.figure(row[-1]).text,
        )
        for row in sums
    ]
    inverse = [[*(_entry(writer, model, i, j) for j in range(len(b))), b[i]] for i in range(len(b))]
    return [
        [
            *heading("The normal equations", purpose),
            *_matrix(writer, model, ("XᵀX", f"Xᵀ{model.y.working.symbol}"), sums),
            gap(4),
            *(
                labelled(f"({i})", when(model.ok, text))
                for i, text in enumerate(equations, start=1)
            ),
        ],
        [
            *heading(
                "Their solution",
                "b = (XᵀX)⁻¹Xᵀy: multiply each row of the inverse by the last column above.",
            ),
            *_matrix(
                writer, model, ("(XᵀX)⁻¹", "b" + ("′" if model.design.coded else "")), inverse
            ),
        ],
    ]


def _sum_of_products(writer: Writer, row: Column, column: Column) -> Quantity:
    working, error = call("SUMPRODUCT", row * column), EPSILON * length(row) * length(column)
    symbol = f"Σ({row.symbol}·{column.symbol})"
    result = writer.steps.add(
        symbol, "", working, zero_if=call("ABS", working) <= error, symbols=symbol, error=error
    )
    writer.steps[result].places = writer.steps.places_for(result, _DIGITS)
    return result


def _entry(writer: Writer, model: LiveModel, i: int, j: int) -> Quantity:
    inverse = model.solution.coded_inverse
    value = Cut(inverse, i, j)
    error = (
        model.solution.share_lost
        * call("SQRT", Cut(inverse, i, i))
        * call("SQRT", Cut(inverse, j, j))
    )
    result = writer.steps.add(
        "(XᵀX)⁻¹", "", value, zero_if=call("ABS", value) <= error, symbols="C", error=error
    )
    writer.steps[result].places = writer.steps.places_for(result, _DIGITS)
    return result


def _matrix(
    writer: Writer, model: LiveModel, titles: tuple[str, str], rows: Sequence[Sequence[Quantity]]
) -> list[Line]:
    symbols = [column.symbol for column in model.matrix]
    lines = [
        Line(
            [
                Slot(symbol, theme.CAPTION),
                *(_slot(writer, entry, theme.WORKED) for entry in row[:-1]),
                _slot(writer, row[-1], theme.BESIDE),
            ]
        )
        for symbol, row in zip(symbols, rows, strict=True)
    ]
    return [column_heads(titles[0], [*symbols, titles[1]]), *lines]


def _slot(writer: Writer, entry: Quantity, style: Style) -> Slot:
    """Sums of whole numbers read better with no point."""
    slot, value = writer.slot(entry, style), writer.values[entry]
    return replace(slot, style=style) if value % 1 == 0 and 0 < abs(value) < 10**_DIGITS else slot
