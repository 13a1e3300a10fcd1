"""The decimal mark that a table as a whole uses, for any column that does not settle its own."""

from collections.abc import Container, Iterable, Sequence

from xlregress.data.numerals import Mark, Numeral, read_numeral
from xlregress.data.tables.table import SAMPLE_ROWS, Table

Sample = dict[str, Numeral]  # of one column


def decimal_marks(
    table: Table, chosen: Sequence[int], not_data: Container[int] = ()
) -> tuple[Mark, ...]:
    """With both, 1.234 is taken at face value. With neither, it is in doubt too."""
    columns = table.grid.columns({*chosen, *table.numeric}, table.rows[:SAMPLE_ROWS])
    samples = {
        j: _numerals(cell for i, cell in enumerate(cells) if i not in not_data)
        for j, cells in columns.items()
    }
    own, separator = [samples[j] for j in chosen], table.grid.separator
    if proven := _proven(own):
        return proven if len(proven) == 1 else ()
    # Other columns may hold times such as 8.30, so only their commas count.
    if Mark.COMMA in _proven(samples.values()):
        return (Mark.COMMA,) if separator == ";" else ()
    # Semicolons separate values where the comma is the decimal mark.
    if separator == ";" or any(map(_may_have_thousands_points, own)):
        return ()
    return (Mark.POINT,) if separator == "," else tuple(Mark)


def _numerals(cells: Iterable[object]) -> Sample:
    texts = {cell for cell in cells if isinstance(cell, str)}
    return {text: numeral for text in texts if (numeral := read_numeral(text))}


def _proven(samples: Iterable[Sample]) -> tuple[Mark, ...]:
    proven = {numeral.proves for sample in samples for numeral in sample.values()}
    return tuple(mark for mark in Mark if mark in proven)


def _may_have_thousands_points(sample: Sample) -> bool:
    """1.200 beside 950, or 1.200 €, is unlikely to have three decimals."""
    has_point = any("." in text for text in sample)
    has_hundreds = any(len(t[n.figures]) == 3 for t, n in sample.items())
    return has_point and (has_hundreds or any(n.unit not in ("", "%") for n in sample.values()))
