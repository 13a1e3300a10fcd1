"""Data from what worksheet ranges hold, or from Python lists, arrays and data frames."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from xlregress.data.blocks import Block, as_block, check_same_index, extent
from xlregress.data.categories import check_baselines
from xlregress.data.cells import Cells, Kind, as_text, kind
from xlregress.data.column import Advice, Column
from xlregress.data.dataset import DataSet, clean, is_heading
from xlregress.data.weights import FREQUENCIES, WEIGHTS, only_one
from xlregress.errors import CellError, DataError

_ADVICE = Advice(typo="Correct it or clear it. Headings count only if y and every x have one.")


class Ranges(NamedTuple):
    """Arguments whose rows belong together."""

    data: DataSet  # of all their variables, with the first as y
    spans: dict[str, range]  # each argument's variables
    columns: list[Column]
    first_row: int  # of the data, as the sheet numbers it
    above: int  # how many of their rows come before the data
    across: bool  # whether their variables lie in rows

    def repeats(self, variable: int, argument: str) -> bool:
        """Whether an argument has the very same column."""
        x, levels = self.data.x, self.data.levels
        return any(
            (x[j - 1] == x[variable - 1]).all() and levels.get(j) == levels.get(variable)
            for j in self.spans[argument]
        )

    def select(self, y: int, *arguments: str) -> DataSet:
        return self.data.select(y, [j for name in arguments for j in self.spans[name]])


def from_ranges(y: Any, x: Any, *, frequencies: Any = None) -> DataSet:
    """Of numbers alone."""
    return read_ranges({"y": y, "x": x}, frequencies=frequencies).data


def read_ranges(
    arguments: Mapping[str, Any],
    *,
    weights: Any = None,
    frequencies: Any = None,
    categories: Collection[str] = (),
    baselines: Sequence[str] = (),
    several: bool = False,
) -> Ranges:
    """Each argument is rows of cells, a single cell, or anything array-like.

    Those named in `categories` may hold words. With `several`, the first may have many columns.
    """
    only_one(weights, frequencies)
    weighing = {k: v for k, v in ((WEIGHTS, weights), (FREQUENCIES, frequencies)) if v is not None}
    given = {**arguments, **weighing}
    check_same_index(*given.values())
    blocks, across = _oriented({k: as_block(v, k) for k, v in given.items()}, several)
    cells = [column for block in blocks.values() for column in block.columns]
    start, stop = extent(cells)
    is_unnamed = not any(block.names for block in blocks.values())
    is_headed = start < stop and is_unnamed and _has_heading(cells, start)
    columns: list[Column] = []
    spans = {}
    for argument, block in blocks.items():
        own = _columns(argument, block, range(start + is_headed, stop), is_headed)
        if argument in categories:
            for j, column in enumerate(own):
                column.baselines = _baselines(column.name, baselines, block.categories.get(j, ()))
        if argument in weighing and len(own) > 1:
            raise DataError(f"{argument} must be one column, not {len(own)}.")
        spans[argument] = range(len(columns), len(columns) + len(own))
        columns += own
    first_row = next(iter(blocks.values())).first_row + start + is_headed
    data = clean(columns, first_row, weighing=next(iter(weighing), None))
    if baselines:
        names = [column.name for column in columns if column.baselines is not None]
        check_baselines(baselines, names, data.levels.values())
    return Ranges(data, spans, columns, first_row, start + is_headed, across)


def _columns(argument: str, block: Block, rows: range, is_headed: bool) -> list[Column]:
    count, top = len(block.columns), block.first_row + rows.start
    names = block.names or [f"{argument}{j + 1}" if count > 1 else argument for j in range(count)]
    if is_headed:
        names = [as_text(cells[rows.start - 1]) for cells in block.columns]
    return [
        Column(
            name,
            cells if len(rows) == len(cells) else cells[rows.start : rows.stop],
            partial(_where, name, top),
            _ADVICE,
        )
        for name, cells in zip(names, block.columns, strict=True)
    ]


def _baselines(name: str, chosen: Sequence[str], listed: Sequence[str]) -> Sequence[str]:
    """A data frame may list a column's categories. They are then categories even if numbers."""
    if not listed:
        return chosen
    first = next((b for b in chosen if b.casefold() in map(str.casefold, listed)), listed[0])
    return [*chosen, f"{name}={first}", *listed]


def _has_heading(columns: list[Cells], start: int) -> bool:
    first = [cells[start] for cells in columns]
    below = [cells[min(start + 1, len(cells) - 1)] for cells in columns]
    if not (isinstance(first[0], str) and is_heading(first, below)):
        return False
    over_numbers = [
        cell for cell, next_cell in zip(first, below, strict=True) if kind(next_cell) is Kind.NUMBER
    ]
    if any(kind(cell) is Kind.WORDS and not any(map(str.isdigit, cell)) for cell in over_numbers):
        return True
    # Otherwise a word that comes again is a category, and not the name of its column.
    return not any(
        kind(next_cell) is not Kind.NUMBER
        and kind(cell) is Kind.WORDS
        and any(type(each) is str and each == cell for each in islice(cells, start + 1, None))
        for cell, next_cell, cells in zip(first, below, columns, strict=True)
    )


def _where(name: str, first_row: int, index: int) -> str:
    return f"Row {first_row + index} of {name}"


def _oriented(blocks: dict[str, Block], several: bool) -> tuple[dict[str, Block], bool]:
    """Turn variables that lie in rows into columns. The first argument tells which way they lie."""
    (name, y), *others = blocks.items()
    across = len(y.columns) > 1
    if across and y.height != 1:
        if not several:
            raise DataError(
                f"y must be one column or one row, but it is {y.height} rows by {len(y.columns)} "
                "columns. y comes first, then x."
            )
        across = _lies_across(y) and all(len(x.columns) == len(y.columns) for _, x in others)
    y = y.transposed() if across else y
    return {name: y} | {own: _beside(y, x, own, across) for own, x in others}, across


def _lies_across(block: Block) -> bool:
    """By its names, or else by its shape."""
    if block.names or is_heading([cells[0] for cells in block.columns]):
        return False
    return is_heading(list(block.columns[0])) or len(block.columns) > block.height


def _beside(y: Block, x: Block, argument: str, across: bool) -> Block:
    n = y.height
    may_turn = len(x.columns) == n and not x.names
    if may_turn and (across or (x.height != n and (x.height == 1 or y.flat))):
        x = x.transposed()
    if x.height != n or (across and not may_turn and len(x.columns) > 1):
        length = len(x.columns) if (across and len(x.columns) > 1) or x.height == 1 else x.height
        raise DataError(
            f"y has {n:,} cells and {argument} has {length:,}. They must be the same length.",
            CellError.NA,
        )
    return x
