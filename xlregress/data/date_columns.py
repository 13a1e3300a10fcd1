"""A column of dates that are written as text. One order is settled for them all."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from operator import add
from typing import Any

import numpy as np

from xlregress.data.cells import as_text, listed, quoted
from xlregress.data.column import Column
from xlregress.data.dates import DOUBTFUL_YEARS, Order, Written, serial_day, written_date
from xlregress.data.numerals import Mark
from xlregress.stats.arrays import Floats

_DATE_HEADING = re.compile(
    r"(?i)date|datum|fecha|day|month|monat|period|^time$|yyyy|年月|日期|日付"
)
_YEAR, _MONTH, _TWO = r"((?:19|20)\d\d)", r"(0[1-9]|1[0-3])", r"([0-3]\d)"
_DISGUISES = {  # each with the way to write it plainly
    re.compile(_YEAR + _MONTH + _TWO): r"\1-\2-\3",
    re.compile(rf"{_YEAR}\.?{_MONTH}"): r"\1-\2",
    re.compile(rf"{_MONTH}\.{_YEAR}"): r"\1/\2",
    re.compile(rf"([0-3]?\d){_TWO}{_YEAR}"): r"\1/\2/\3",
    re.compile(rf"(\d\d){_TWO}(\d\d)"): r"\1/\2/\3",
    re.compile(rf"{_TWO}\.(0[1-9]|1[0-2])"): r"\1/\2",
}
_SURE_DISGUISES = 3  # the rest need a heading with Date or Day as a word

Days = dict[Written, int]  # each different day, and the first row that has it


def _disguises(heading: str) -> list[re.Pattern[str]]:
    if re.search(r"(?i)\b(date|datum|fecha|day)\b", heading):
        return list(_DISGUISES)
    return list(_DISGUISES)[:_SURE_DISGUISES] if _DATE_HEADING.search(heading) else []


def may_be_disguised(heading: str, cell: Any) -> bool:
    """Under a heading such as Date, 20240131 and 01.2024 are not numbers."""
    return any(form.fullmatch(as_text(cell)) for form in _disguises(heading))


def undisguised(column: Column) -> Column:
    """With its dates written plainly, if every cell with a digit in it has the same disguise."""
    cells = listed(column.cells)
    texts = {cell: text for cell in set(cells) if re.search(r"\d", text := as_text(cell))}
    for form in _disguises(column.name):
        if all(map(form.fullmatch, texts.values())):
            plain = {cell: form.sub(_DISGUISES[form], text) for cell, text in texts.items()}
            return replace(
                column, cells=[plain.get(cell, cell) for cell in cells], as_written=cells
            )
    return column


def read_dates(column: Column, rows: Sequence[int]) -> tuple[Floats, Order]:
    """The serial days of the cells in these rows, and the order that they were read in."""
    days: Days = {}
    own_days, own_times = [], []
    for row in rows:
        if not (parts := written_date(column.cells[row])):
            raise column.refusal(row, "which is not a date. Correct it.")
        days.setdefault(parts[0], row)
        own_days.append(parts[0])
        own_times.append(parts[1])
    _check_conversions(column, days)
    _check_months(column, days)
    order, *alike = _settle_order(column, days)
    for day, row in days.items():
        if (year := day.ordered(order).year) in DOUBTFUL_YEARS:
            why = f"which could be in 19{year} or 20{year}. Write the years with four digits."
            raise column.refusal(row, why)
    midnights = {day: _moment(day, order) for day in days}
    moments = map(add, map(midnights.__getitem__, own_days), own_times)
    return np.fromiter(map(serial_day, moments), float), (Order.YEAR_FIRST if alike else order)


def _moment(day: Written, order: Order) -> datetime:
    return day.under(order) or datetime.min


def _settle_order(column: Column, days: Days) -> list[Order]:
    """The orders that fit, which must all give the same dates."""
    tried = [column.order] if column.order else list(Order)
    misfits = {order: [row for day, row in days.items() if not day.under(order)] for order in tried}
    orders = [order for order in tried if not misfits[order]]
    if not column.order:
        orders = _likely(orders, column, days)
    if not orders:
        likeliest = min(tried[:2], key=lambda order: len(misfits[order]))
        is_open = any(day.open_mark for day in days)
        how = f" when the column is read {likeliest}" if is_open else ""
        raise column.refusal(misfits[likeliest][0], f"which is not a date{how}. Correct it.")
    for day, row in days.items():
        readings = dict.fromkeys(_moment(day, order) for order in orders)
        if len(readings) > 1:
            either = " or ".join(f"{moment.day} {moment:%B %Y}" for moment in readings)
            raise column.refusal(row, f"which could be {either}. {column.advice.order}")
    return orders


def _likely(orders: list[Order], column: Column, days: Days) -> list[Order]:
    """Less the orders that the figures allow, but that nobody would have meant."""
    if Order.YEAR_FIRST in orders and len(orders) > 1:
        # Most dates with short years can be read backwards, but are then strewn over decades.
        spans = [np.ptp([_moment(day, order).toordinal() for day in days]) for order in orders]
        if spans[-1] >= min(spans[:-1]):
            orders = orders[:-1]
    is_continental = Mark.POINT not in column.marks and all(day.open_mark == "." for day in days)
    if is_continental and Order.DAY_FIRST in orders:
        return [order for order in orders if order is not Order.MONTH_FIRST]
    return orders


def _check_conversions(column: Column, days: Days) -> None:
    """Given dates in the other order, Excel swaps those it can and leaves the rest as text."""
    texts = [
        row for day, row in days.items() if day.open_mark and max(day.month, day.day or 0) > 12
    ]
    stored = [cell for cell in column.cells if isinstance(cell, date)] if texts else []
    if all(cell.day <= 12 for cell in stored) and any(cell.day != cell.month for cell in stored):
        raise column.refusal(
            texts[0],
            "as text, among true dates. The spreadsheet has probably swapped their days and "
            "months. Use the original CSV file, or enter the dates again.",
        )


def _check_months(column: Column, days: Days) -> None:
    """Jan-24 may be a day and not a year, and 2010-11 a season and not a month."""
    months = [day for day in days if day.day is None]
    if len(months) > 1 and all(day.month == (day.year + 1) % 100 for day in months):
        raise column.refusal(days[months[0]], "which looks like two years. Keep only one of them.")
    short = [day for day in months if day.year < 100]
    figures = {day.year for day in short}
    if len(figures) < 2 or not figures <= set(range(1, 32)):
        return
    if not _in_order([(d.year, d.month) for d in short]) or _in_order(
        [(d.month, d.year) for d in short]
    ):
        why = f"where {quoted(short[0].year)} could be a day or a year. Write the year in full."
        raise column.refusal(days[short[0]], why)


def _in_order(pairs: list[tuple[int, int]]) -> bool:
    return sorted(pairs) in (pairs, pairs[::-1])
