"""A table with a row for each row of data: its heading, its body and the rows at its foot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from xlregress.report.algebra.errors import trusted_places
from xlregress.report.algebra.expression import Column, Expr, Quantity
from xlregress.report.paper import number_formats, theme, widths
from xlregress.report.paper.blocks import Block, Body, Line, Slot, Strip, gap
from xlregress.report.paper.number_formats import Format
from xlregress.report.sheets.writer import Writer, mention
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.steps import SHOWN_DIGITS
from xlregress.stats.figures import decade
from xlregress.xlsx.model import Style

LABEL_WIDTHS = (13, 36)
_NAME_WIDTH = 22  # a longer name wraps


@dataclass(frozen=True)
class Entry:
    """One column of numbers."""

    column: Column
    shown: Format
    above: Expr | str | None = None  # what stands above its symbol
    total: Quantity | None = None
    style: Style = theme.WORKED
    feet: Mapping[str, Quantity] = field(default_factory=dict)


def variable_entry(writer: Writer, each: Coordinate, total: Quantity | None = None) -> Entry:
    """The data's own column, which holds the variable's name."""
    shown = exact_format(writer, each.data, total)
    if total is None:
        shown = number_formats.for_typed(each.data.given, as_dates=each.holds_dates)
    name = each.name if isinstance(each.name, Quantity) else None
    if each.derivation:
        entry = Entry(each.data, shown, name, total)
        return (
            entry
            if each.derivation.level
            else replace(rounded_entry(writer, each.data, total), above=name)
        )
    return Entry(each.data, shown, name, total, _typed_style(writer))


def _typed_style(writer: Writer) -> Style:
    return theme.WORKED if writer.fit.is_fixed else theme.INPUT


def working_entry(
    writer: Writer, each: Coordinate, column: Column, total: Quantity | None = None
) -> Entry:
    """A variable's coded values, or a copy of its working column on another sheet."""
    above: Expr | str | None
    above = f"{each.data.symbol} − {each.origin.symbol}" if each.origin else None
    if isinstance(each.name, Quantity):
        above = above or mention(each.name)
    return Entry(column, exact_format(writer, column, total), above, total)


def exact_format(writer: Writer, column: Column, total: Quantity | None = None) -> Format:
    numbers = writer.values[column]
    return number_formats.for_numbers(
        np.append(numbers, writer.values[total]) if total else numbers
    )


def rounded_entry(
    writer: Writer,
    column: Column,
    total: Quantity | None = None,
    *,
    places: int | None = None,
    above: str | None = None,
) -> Entry:
    """By default, the largest of its values shows six digits."""
    numbers = writer.values[column]
    numbers = numbers if numbers.dtype.kind == "f" else np.zeros(1)
    if places is None:
        places = SHOWN_DIGITS - 1 - decade(float(np.abs(numbers).max()))
        places = max(0, places) if places > -SHOWN_DIGITS else places
    shown = number_formats.for_rounded(
        np.append(numbers, writer.values[total]) if total else numbers, places
    )
    return Entry(column, shown, above, total)


def residual_places(writer: Writer) -> int:
    """Five digits of the largest residual, as far as the fitted values have them right."""
    fit, values = writer.fit, writer.values
    scatter = (values[fit.ss_error] / values[fit.n]) ** 0.5
    places = SHOWN_DIGITS - 2 - decade(scatter or values[fit.y_spread])
    return min(
        max(0, places) if places > -SHOWN_DIGITS else places,
        int(values[trusted_places(fit.row_error)]),
    )


def label_strip(labels: Column, texts: Sequence[str]) -> tuple[Strip, float]:
    """With the width that it needs."""
    longest = sorted(set(texts), key=lambda label: len(label.encode(errors="replace")))[-20:]
    need = max(theme.text_width(text, theme.LABEL) for text in longest) + theme.padding(theme.LABEL)
    style = replace(
        theme.CAPTION if labels.definition else theme.LABEL, wrap=need > LABEL_WIDTHS[1]
    )
    return Strip(labels, style), min(max(need, LABEL_WIDTHS[0]), LABEL_WIDTHS[1])


def data_table(writer: Writer, entries: Sequence[Entry]) -> tuple[Block, list[float]]:
    """The first sheet's, whose rows are labelled as the data's were."""
    labels, count = writer.options.labels, len(writer.data.y)
    if labels:
        first = (writer.options.label_name, *label_strip(writer.labels, labels))
    else:
        first = (
            "No.",
            Strip(Column(given=np.arange(1.0, count + 1)), theme.CAPTION),
            LABEL_WIDTHS[0],
        )
    leading, typed = [first], []
    derivations = (each.derivation for each in (*writer.fit.xs, writer.fit.y) if each.derivation)
    for source in dict.fromkeys(derivation.source for derivation in derivations):
        style = _typed_style(writer)
        if source.levels:
            cells, width = label_strip(source.column, source.levels)
            style = replace(cells.style, colour=style.colour, fill=style.fill)
            leading.append((source.name, cells._replace(style=style), width))
        else:
            shown = number_formats.for_typed(source.column.given, as_dates=source.holds_dates)
            typed.append(Entry(source.column, shown, source.name, style=style))
    return table(writer, leading, [*typed, *entries])


def table(
    writer: Writer, labels: Sequence[tuple[str, Strip, float]], entries: Sequence[Entry]
) -> tuple[Block, list[float]]:
    """`labels` gives each leading column's heading, cells and width. Returns all the widths too."""
    blank = [Slot(None, theme.LABEL_HEAD)] * len(labels)
    heads = [
        [*blank, *(Slot(entry.above, _name_style(entry)) for entry in entries)],
        [
            *(Slot(head, theme.LABEL_HEAD) for head, _, _ in labels),
            *(Slot(entry.column.symbol, theme.COLUMN_HEAD) for entry in entries),
        ],
    ]
    lines = [
        Line(slots, is_heading=True) for slots in heads[0 if any(e.above for e in entries) else 1 :]
    ]
    body = Body(
        [*(cells for _, cells, _ in labels), *(strip(writer, entry) for entry in entries)],
        len(writer.data.y),
    )
    block: Block = [gap(6), *lines, body, *_foot(writer, entries, len(labels))]
    return block, _widths(writer, [width for _, _, width in labels], entries)


def strip(writer: Writer, entry: Entry) -> Strip:
    is_dates = "yy" in entry.shown.code
    return Strip(
        entry.column, _styled(entry.style, entry), None if is_dates else writer.is_rescaled
    )


def _name_style(entry: Entry) -> Style:
    """A formula in a cell that is formatted as text turns into text when it is edited."""
    is_formula = isinstance(entry.above, Expr) and not isinstance(entry.above, Quantity)
    return replace(theme.COLUMN_NAME, number_format="General") if is_formula else theme.COLUMN_NAME


def _styled(style: Style, entry: Entry) -> Style:
    return replace(style, number_format=entry.shown.code)


def _foot(writer: Writer, entries: Sequence[Entry], span: int) -> list[Line]:
    count_style = replace(theme.TOTAL, align="left", indent=1, number_format='"n = "0')
    totals = [
        Slot(
            e.total and writer.cell(e.total),
            _styled(theme.TOTAL, e),
            general_if=e.total and writer.is_rescaled,
        )
        for e in entries
    ]
    lines = [Line([Slot(writer.cell(writer.fit.n), count_style, span), *totals])]
    if any(entry.total for entry in entries):
        symbols = (
            Slot(entry.total and entry.total.symbol, theme.TOTAL_SYMBOL) for entry in entries
        )
        lines.append(Line([Slot(None, theme.TOTAL_SYMBOL, span), *symbols]))
    for label in dict.fromkeys(label for entry in entries for label in entry.feet):
        cells = (_foot_cell(writer, entry, entry.feet.get(label)) for entry in entries)
        lines.append(Line([Slot(label, theme.CAPTION, span), *cells]))
    return lines


def _foot_cell(writer: Writer, entry: Entry, statistic: Quantity | None) -> Slot:
    if statistic is None:
        return Slot(None, theme.WORKED)
    numbers = writer.values[entry.column]
    places = SHOWN_DIGITS - 1 - decade(float(np.ptp(numbers) or abs(numbers[0])))
    shown = number_formats.for_rounded(np.array([writer.values[statistic]]), places)
    style = replace(theme.WORKED, number_format=shown.code)
    return Slot(writer.cell(statistic), style, general_if=writer.is_rescaled)


def _widths(writer: Writer, leading: list[float], entries: Sequence[Entry]) -> list[float]:
    def need(entry: Entry) -> float:
        above = writer.values[entry.above] if isinstance(entry.above, Expr) else entry.above or ""
        symbol = entry.total.symbol if entry.total else entry.column.symbol
        name = min(_NAME_WIDTH, theme.text_width(above, theme.COLUMN_NAME) / theme.ROOM_FOR_EDITS)
        words = max(name, theme.text_width(symbol, theme.COLUMN_HEAD), len("undefined"))
        return max(
            widths.for_characters(entry.shown.characters), words + theme.padding(theme.TOTAL)
        )

    needs = list(map(need, entries))
    spare = max(0.0, theme.SHEET_WIDTH - sum(leading) - sum(needs)) / len(needs)
    return [*leading, *(width + spare for width in needs)]
