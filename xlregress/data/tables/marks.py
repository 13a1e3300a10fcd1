"""The decimal mark that a table as a whole uses, for any column that does not settle its own."""

from collections.abc import Container, Iterable, Sequence

from xlregress.data.cells import Cells
from xlregress.data.numerals import Mark, Numeral, read_numeral
from xlregress.data.tables.table import SAMPLE_ROWS, Table

Sample = dict[str, Numeral]  # of one column


def decimal_marks(
    table: Table, chosen: Sequence[int], not_data: Container[int] = ()
) -> tuple[Mark, ...]:
    """With both, 1.234 is taken at face value. With neither, it is in doubt too."""
    columns = table.grid.columns({*chosen, *table.numeric}, table.rows[:SAMPLE_ROWS])
    data = {
        j: [c for i, c in enumerate(cells) if i not in not_data] for j, cells in columns.items()
    }
    samples = {j: _numerals(cells) for j, cells in data.items()}
    own, separator = [samples[j] for j in chosen], table.grid.separator
    if proven := _proven(own):
        return proven if len(proven) == 1 else ()
    # Other columns may hold times such as 8.30, so only their commas count.
    if Mark.COMMA in _proven(samples.values()):
        return (Mark.COMMA,) if separator == ";" else ()
    # Semicolons separate values where the comma is the decimal mark.
    if separator == ";" or any(_may_have_thousands_points(data[j]) for j in chosen):
        return ()
    return (Mark.POINT,) if separator == "," else tuple(Mark)


def _numerals(cells: Iterable[object]) -> Sample:
    texts = {cell for cell in cells if isinstance(cell, str)}
    return {text: numeral for text in texts if (numeral := read_numeral(text))}


def _proven(samples: Iterable[Sample]) -> tuple[Mark, ...]:
    proven = {numeral.proves for sample in samples for numeral in sample.values()}
    return tuple(mark for mark in Mark if mark in proven)


def _may_have_thousands_points(cells: Cells) -> bool:
    """1.200 beside 950 or 1160, or 1.200 €, is unlikely to have three decimals."""
    numerals = _numerals(cells)
    sizes = {text: abs(n.read([text], n.marks[0])[0]) for text, n in numerals.items()}
    dotted = [text for text in numerals if "." in text]
    whole = [size for text, size in sizes.items() if "." not in text]
    whole += [abs(cell) for cell in cells if type(cell) is float]
    if any(numerals[text].unit not in ("", "%") for text in dotted):
        return True
    return (
        bool(dotted and whole)
        and max(whole) >= 100
        and any(text.endswith("0") or 5 * sizes[text] < min(whole) for text in dotted)
    )
