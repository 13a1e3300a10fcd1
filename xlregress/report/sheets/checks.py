"""The sheet behind the others: the live checks, and every cell that has no other place."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from xlregress.report.algebra.expression import Quantity, Variable
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    Block,
    Line,
    Page,
    Slot,
    column_heads,
    heading,
    quantities_in,
)
from xlregress.report.sheets.writer import Writer, opening
from xlregress.report.working.checks import PASS, Check
from xlregress.xlsx.model import Style

NAME = "Checks"
_WIDTHS = (26, 14, 14, 18, 14, 20, 22)
_YES_OR_NO = replace(theme.WORKED, number_format='"TRUE";"TRUE";"FALSE"')  # not 1 and 0
_WHOLE = replace(theme.WORKED, number_format="0")
_ERROR = replace(theme.WORKED, number_format="0E+00")


def page(writer: Writer, checks: Sequence[Check], homeless: Sequence[Variable]) -> Page:
    """`homeless` is what the other sheets depend on, and do not hold."""
    note = (
        "The other sheets use this one to check themselves, to write their numbers into sentences, "
        "and to draw their charts. There is nothing to change here, or to hand in."
    )
    needed = set(homeless)
    blocks: list[Block] = [
        opening("Checks", note),
        [
            *heading("Is the working sound?"),
            *(_row(c.claim, Slot(c.mark, theme.WORKED, alert=PASS)) for c in checks),
        ],
        [*heading("How far rounding may have moved each number"), *_bounds(writer, needed)],
        [
            *heading("Numbers as the text quotes them: only the digits that are right"),
            *_figures(writer, needed),
        ],
    ]
    needed -= set(quantities_in(blocks))
    others = [cell for cell in homeless if cell in needed and isinstance(cell, Quantity)]
    rows = (_row(cell.symbol, Slot(cell, _style(writer.values[cell]))) for cell in others)
    blocks.insert(2, [*heading("Other working"), *rows])
    return Page(NAME, _WIDTHS, [*blocks, *writer.behind], printed_blocks=2)


def _style(value: object) -> Style:
    return _YES_OR_NO if isinstance(value, bool) else theme.ANY_SIZE


def _row(label: str, slot: Slot) -> Line:
    return Line([Slot(label, theme.CAPTION, len(_WIDTHS) - 1), slot])


def _used(
    label: str, needed: Collection[Variable], *cells: tuple[Quantity, Style]
) -> Iterator[Line]:
    if any(cell in needed for cell, _ in cells):
        slots = (Slot(cell if cell in needed else None, style) for cell, style in cells)
        yield Line([Slot(label, theme.CAPTION), *slots])


def _bounds(writer: Writer, needed: Collection[Variable]) -> Iterator[Line]:
    yield column_heads("Quantity", ["Value", "Error, up to"])
    for bound in writer.quotes.bounds.all.values():
        yield from _used(bound.label, needed, (bound.value, theme.ANY_SIZE), (bound.error, _ERROR))


def _figures(writer: Writer, needed: Collection[Variable]) -> Iterator[Line]:
    yield column_heads(
        "Quantity", ["Power", "Places", "Digits", "Zeros", "As text", "In a formula"]
    )
    for figure in writer.quotes.figures.values():
        shown = figure.numeral
        parts = ((cell, _WHOLE) for cell in (shown.power, shown.places, shown.digits, shown.zeros))
        yield from _used(
            figure.label,
            needed,
            *parts,
            (figure.text, theme.WORKED),
            (figure.operand, theme.WORKED),
        )
