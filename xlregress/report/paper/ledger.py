"""A sheet of fixed values under a title: a row for each report, student or answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from xlregress.report.paper import theme
from xlregress.xlsx.model import PAGE_WIDTH, Cell, Row, Sheet, Style, Value

TEXT = replace(theme.LABEL, wrap=True)

_ONE_PAGE_WIDE = 200  # characters: the most that are shrunk to fit


class Heading(NamedTuple):
    text: str
    width: float
    is_numbers: bool = False


def ledger(
    name: str,
    title: str,
    notes: Sequence[str],
    headings: Sequence[Heading],
    rows: Iterable[Sequence[tuple[Value, Style]]],
) -> Sheet:
    widths = [heading.width for heading in headings]
    fits_across = sum(widths) <= _ONE_PAGE_WIDE
    room = theme.SCREEN_WIDTH if fits_across else PAGE_WIDTH
    span = max(i for i in range(1, len(widths) + 1) if sum(widths[:i]) <= room)

    def sentence(text: str, style: Style) -> Row:
        return Row(
            [Cell(1, text, style, span=span)], theme.height(text, style, sum(widths[:span])) + 6
        )

    def row(cells: Sequence[tuple[Value, Style]]) -> Row:
        sized = zip(cells, widths, strict=True)
        heights = (theme.height(v, style, w) for (v, style), w in sized if isinstance(v, str))
        return Row([Cell(j, *cell) for j, cell in enumerate(cells, 1)], max(heights, default=16))

    top = [sentence(title, theme.TITLE), *(sentence(note, theme.BODY) for note in notes)]
    heads = [(h.text, theme.COLUMN_HEAD if h.is_numbers else theme.LABEL_HEAD) for h in headings]
    return Sheet(
        name,
        widths,
        [*top, row(heads), *map(row, rows)],
        heading_rows=range(len(top) + 1, len(top) + 2),
        fits_across=fits_across,
        is_landscape=sum(widths) > 1.3 * theme.SHEET_WIDTH,
    )
