"""A column of cells as numbers, with NaN for its gaps."""

import math
import re
import struct
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.categories import Levels, read_categories
from xlregress.data.cells import (
    Cells,
    Kind,
    Uncalculated,
    by_shape,
    error_in,
    kind,
    listed,
    plain_value,
    quoted,
)
from xlregress.data.column import Advice, Column
from xlregress.data.date_columns import read_dates
from xlregress.data.dates import Order, as_date, serial_day, written_date
from xlregress.data.numerals import Mark, Numeral, is_accounting_style, is_dash, read_numeral
from xlregress.errors import CellError, DataError
from xlregress.stats.arrays import Floats, Integers

_DATE_LIKE = re.compile(r"\s*(\d{1,4}[-/]\w+|\d{1,4}([. ])(\d\d?|[A-Za-z]{3,9})\2\d{1,4}\b)")
_WHOLE_NUMBER_LIMIT = 2.0**53
_LEAST_SPREAD = 1e-5  # as a share of the values: their differences then keep 11 digits
_DECADE_OF_DAYS = 3653
_WORDS_SEEN = 5
_STRETCH = 8192  # rows
_GAPS = frozenset((None, "", "NA", CellError.NA))

Numerals = list[tuple[Numeral, Integers]]  # each way of writing a number, and its rows


class Reading(NamedTuple):
    numbers: Floats
    order: Order | None = None  # None unless they are dates
    levels: Levels = ()  # if the numbers stand for categories


def read_columns(columns: Sequence[Column]) -> tuple[Floats, list[Reading]]:
    """With their numbers as one table, which has a row for each."""
    readings = list(map(_read, columns))
    table = np.empty((len(columns), len(readings[0].numbers)))
    # A stretch at a time, so that the columns of one array are fetched from memory only once.
    for start in range(0, table.shape[1], _STRETCH):
        rows = slice(start, start + _STRETCH)
        for numbers, reading in zip(table, readings, strict=True):
            numbers[rows] = reading.numbers[rows]
    if may_have_lost_digits(table):
        for column, numbers in zip(columns, table, strict=True):
            if may_have_lost_digits(numbers):
                _check_large_numbers(column, numbers)
    return table, readings


def read_column(column: Column) -> Reading:
    return read_columns([column])[1][0]


def _read(column: Column) -> Reading:
    if column.baselines is not None and (categories := read_categories(column)):
        return Reading(categories.codes, levels=categories.levels)
    values = _all_at_once(column)
    return _shape_by_shape(column) if values is None else Reading(values)


def option_column(name: str, cell: Any) -> Column:
    advice = Advice(
        "Write it without the comma.", "Write it as year-month-day.", "", unit="leave it out"
    )
    return Column(name, [cell], lambda _: name, advice)


def read_option(name: str, cell: Any) -> Reading:
    """One value of an option, by the same rules as data, but not a gap."""
    column = option_column(name, cell)
    reading = read_column(column)
    if math.isnan(reading.numbers[0]):
        raise column.refusal(0, "which is not a number.")
    return reading


def _all_at_once(column: Column) -> Floats | None:
    """The usual cases, at numpy's speed."""
    cells = column.cells
    if isinstance(cells, np.ndarray):
        if cells.dtype.kind in "fiub":
            return cells.astype(np.float64, copy=False)
        cells = listed(cells)
    first = next((cell for cell in cells if cell is not None), None)
    if isinstance(first, float | int):
        # Packing refuses text, which numpy would read by Python's rules and not ours.
        pack = struct.Struct(f"{len(cells)}d").pack
        with suppress(struct.error):
            return np.frombuffer(pack(*cells))
        with suppress(struct.error):
            return np.frombuffer(pack(*[math.nan if cell is None else cell for cell in cells]))
        with suppress(struct.error, TypeError):  # for a cell that cannot be hashed
            return np.frombuffer(pack(*[math.nan if cell in _GAPS else cell for cell in cells]))
    elif Mark.POINT in column.marks:
        with suppress(TypeError, ValueError):
            if "_" not in "".join(cells):  # Python reads 1_000 as a number, and nobody else does
                texts = ["nan" if cell in ("", "NA") else cell for cell in cells]
                return np.fromiter(map(float, texts), np.float64, len(texts))
    return None


def _shape_by_shape(column: Column) -> Reading:
    cells, numbers = column.cells, np.full(len(column.cells), np.nan)
    numerals: Numerals = []
    written: list[int] = []
    dates: list[int] = []
    dashes = []
    for rows in by_shape(cells):
        first = cells[rows[0]]
        if isinstance(first, str) and (numeral := read_numeral(first)):
            numerals.append((numeral, rows))
        elif isinstance(first, str) and is_dash(first):
            dashes.append(rows)
        elif plain_value(first) is None and written_date(first):
            written += rows.tolist()
        else:
            numbers[rows] = _plain_values(column, rows)
            dates += rows.tolist() if as_date(first) else []
    mark = _decimal_mark(column, numerals)
    for numeral, rows in numerals:
        numbers[rows] = numeral.read(_at(cells, rows), mark)
    examples = (cells[rows[0]] for rows in (*dashes, *(rows for _, rows in numerals)))
    for rows in dashes if dashes and any(map(is_accounting_style, examples)) else ():
        numbers[rows] = 0
    order = Order.YEAR_FIRST if dates else None
    if written:
        written.sort()
        numbers[written], order = read_dates(column, written)
    _check_units(column, numbers, numerals)
    _check_midnight(column, numbers)
    _check_one_kind(column, numbers, dates + written, "dates", reach=_DECADE_OF_DAYS)
    return Reading(numbers, order)


def _at(cells: Cells, rows: Integers) -> Sequence[Any]:
    return listed(cells[rows]) if isinstance(cells, np.ndarray) else [cells[i] for i in rows]


def _plain_values(column: Column, rows: Integers) -> Sequence[float | None]:
    cells = _at(column.cells, rows)
    if type(cells[0]) is float:
        return cells
    if as_date(cells[0]):
        with suppress(ValueError):
            return [serial_day(datetime.fromisoformat(str(cell))) for cell in cells]
    values = list(map(plain_value, cells))
    if None in values:
        raise _not_a_number(column, rows[values.index(None)])
    return values


def _check_units(column: Column, numbers: Floats, numerals: Numerals) -> None:
    units = {numeral.unit: rows[0] for numeral, rows in reversed(numerals) if numeral.unit}
    if len(units) > 1:
        first, second, *_ = sorted(units.values())
        why = f"but an earlier cell holds {quoted(column.cells[first])}. Use one unit for them all."
        raise column.refusal(second, why)
    percents = [row for numeral, rows in numerals if numeral.unit == "%" for row in rows.tolist()]
    _check_one_kind(column, numbers, percents, "percentages", reach=1)


def _check_midnight(column: Column, numbers: Floats) -> None:
    """Times of day that run on past midnight would go back to 0."""
    rows = np.flatnonzero(~np.isnan(numbers))
    if len(rows) > 2 and re.match(r"\s*\d\d?:", str(column.cells[rows[0]])):
        steps = np.diff(numbers[rows])
        if (steps < 0).sum() == 1 and steps.min() < -0.75:
            why = "which seems to be on the next day. Give each time its date too."
            raise column.refusal(rows[steps.argmin() + 1], why)


def _check_one_kind(
    column: Column, numbers: Floats, marked: list[int], kind: str, reach: float
) -> None:
    """50 among percentages, or a 3.5 that became 3 May, would be far from what was meant."""
    if not marked:
        return
    low, high = numbers[marked].min() - reach, numbers[marked].max() + reach
    strays = np.flatnonzero((numbers < low) | (numbers > high)).tolist()
    if len(strays) > len(marked):
        raise column.refusal(marked[0], f"but most of the others are not {kind}. Correct it.")
    if strays:
        raise column.refusal(strays[0], f"but the others are {kind}. Correct it.")


def _check_large_numbers(column: Column, values: Floats) -> None:
    """Infinity; or nanosecond timestamps, say, which differ in digits that a float drops."""
    if (infinite := np.isinf(values)).any():
        index = int(infinite.argmax())
        raise column.refusal(index, "which is not a finite number.", CellError.NUM)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if high - low > _LEAST_SPREAD * max(-low, high):
        return
    for i, (cell, value) in enumerate(zip(column.cells, values.tolist(), strict=True)):
        text = str(cell).strip().lstrip("-")
        if text.isdecimal() and int(text) not in (abs(value), abs(Decimal(f"{value:.15g}"))):
            why = "which has more digits than a spreadsheet keeps. Subtract a constant from each."
            raise column.refusal(i, why, CellError.NUM)


def may_have_lost_digits(values: Floats) -> bool:
    """Whether these must be checked against their text."""
    ends = np.fmax.reduce(values, None, initial=0), -np.fmin.reduce(values, None, initial=0)
    return bool(max(ends) >= _WHOLE_NUMBER_LIMIT)


def _decimal_mark(column: Column, numerals: Numerals) -> Mark:
    """One mark for the whole column, never one for each cell."""
    proof = {numeral.proves: rows[0] for numeral, rows in reversed(numerals) if numeral.proves}
    if len(proof) == 2:
        first, second = sorted(proof.values())
        clash = f"but an earlier cell holds {quoted(column.cells[first])}."
        raise column.refusal(second, f"{clash} Use decimal points or decimal commas, not both.")
    if proof or len(column.marks) == 1:
        return next(iter(proof or column.marks))
    for numeral, rows in numerals:
        text = column.cells[row := rows[0]]
        point, comma = (numeral.read([text], mark)[0] for mark in Mark)
        # Where both marks are allowed, 1.234 is taken at face value and only 1,234 is in doubt.
        if point != comma and (not column.marks or "," in text):
            readings = f"which could mean {point:.15g} or {comma:.15g}."
            raise column.refusal(row, f"{readings} {column.advice.mark}")
    return Mark.POINT


def _not_a_number(column: Column, index: int) -> DataError:
    cell = column.cells[index]
    if cell is Uncalculated.FORMULA or error_in(cell):
        return column.error_at(index)
    text = str(cell)
    if text.strip().lower().lstrip("+-−") in ("inf", "infinity", "∞"):
        return column.refusal(index, "which is not a finite number.", CellError.NUM)
    advice = column.advice.typo
    words = [each for each in column.cells[index : index + _WORDS_SEEN] if kind(each) is Kind.WORDS]
    if (
        column.baselines is None
        and index == 0
        and len(words) == min(len(column.cells), _WORDS_SEEN) > 2
    ):
        advice = (
            "Nor are the cells below it. Only a model's x can be categories, and y comes first."
        )
    if _DATE_LIKE.match(text):
        advice = "If it is a date, write it in full, such as 2024-01-31."
    elif re.fullmatch(r"\s*\d+:\d\d\s*", text):
        advice = "If it is a time, write hours, minutes and seconds, such as 0:22:30."
    elif re.fullmatch(r"\s*-?[\d.,]+ ?(?![Ol]+$)[a-zA-Z°µ/²³]{1,6}\s*", text):
        if column.baselines is not None and index == 0:
            advice = column.declaring(cell)
        advice = f"If that is a unit, {column.advice.unit}. {advice}"
    elif re.fullmatch(r"\s*##+\s*", text):
        advice = "Its column was too narrow to show it. Widen that, and save the file again."
    return column.refusal(index, f"which is not a number. {advice}".strip())
