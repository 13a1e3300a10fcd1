"""Where a table's data end: at notes, at side calculations, or at another table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import Cells, Kind, by_shape, is_blank, kind, quoted
from xlregress.data.tables.headings import Headings, count_numbers, is_names, normal
from xlregress.data.tables.labels import is_label, plainly
from xlregress.data.tables.table import Table
from xlregress.errors import DataError

_MISTYPED_NUMBER = re.compile(r"[\W\d]*\d[\W\d]*|\W?\d\S{0,7}")
_MOST_BREAKS = 100  # looked at for a heading of years


class Ending(NamedTuple):
    length: int  # how many of the table's rows are its own
    others: dict[int, str]  # rows, within that length or past it, that are not data


class Body:
    """Rows are counted from the table's first."""

    def __init__(self, table: Table, cells: Mapping[int, Cells], *, all_rows: bool) -> None:
        self.table, self.cells, self.all_rows = table, cells, all_rows
        self.block = table.columns_with(list(cells))
        kinds = np.array([_kinds(column) for column in cells.values()])
        self.has_number = kinds.max(axis=0) > 0
        self.is_complete = kinds.min(axis=0) > 0
        self.has_words = kinds.min(axis=0) < 0
        self.last_data = self._last_data(len(self.has_number))

    def ending(self) -> Ending:
        others: dict[int, str] = {}
        length = len(self.has_number)
        for count, run in enumerate(self._breaks()):
            if self._starts_another_table(run, look_for_years=count < _MOST_BREAKS):
                self._check_is_main_table(run)
                length = run.start
                break
            others |= self._interruptions(run)
        others |= self._notes(length)
        others |= dict.fromkeys(range(length, len(self.has_number)), "below the table")
        return Ending(length, others)

    def _row(self, index: int) -> Sequence[Any]:
        return self.table.grid.rows[self.table.rows[index]][self.block.start : self.block.stop]

    def _is_blank(self, index: int) -> bool:
        return all(map(is_blank, self._row(index)))

    def _is_summary(self, index: int) -> bool:
        return index >= 0 and any(map(is_label, self._row(index)))

    def _breaks(self) -> Iterator[range]:
        """Each run of rows with no number in the chosen columns, that has numbers on both sides."""
        numbered = np.flatnonzero(self.has_number)
        for before in np.flatnonzero(np.diff(numbered) > 1).tolist():
            yield range(numbered[before] + 1, numbered[before + 1])

    def _starts_another_table(self, run: range, *, look_for_years: bool) -> bool:
        """A heading does, if a blank row, a title or a row of totals sets it apart."""
        if headings := [i for i in run if self.has_words[i] and self._is_new_heading(i)]:
            return headings[-1] > run.start or self._is_summary(run.start - 1)
        if not (look_for_years and any(map(self._is_blank, run))):
            return False
        table = self.table
        labels = [j for j in table.filled if j not in table.numeric]
        return Headings(table.grid, table.numeric, labels).is_numbered(table.rows[run.stop])

    def _check_is_main_table(self, run: range) -> None:
        """With no names to go by, the first table is meant only if it is the longest."""
        next_length = np.append(self.has_number[run.stop :], False).argmin()
        is_longest = self.has_number[: run.start].sum() >= next_length
        if not (self.table.is_named or is_longest):
            raise self._doubt(run, "There is a longer table from {row} on.", merge=False)

    def _is_new_heading(self, index: int) -> bool:
        if self._is_repeated(index):
            return False
        # Over all the chosen columns, or over some of them if no more data follow.
        chosen = [column[index] for column in self.cells.values()]
        return is_names(chosen) or (index > self.last_data and is_names(self._row(index)))

    def _is_repeated(self, index: int) -> bool:
        return all(normal(c[index]) == normal(self.table.names[j]) for j, c in self.cells.items())

    def _interruptions(self, run: range) -> dict[int, str]:
        """A heading that a new page repeats; or a title, which leaves the rest in doubt."""
        repeated = [i for i in run if self.has_words[i] and self._is_repeated(i)]
        if len(run) == 1 and not (repeated and self._is_summary(run.start - 1)):
            return dict.fromkeys(repeated, "repeated heading")
        blank = next((i for i in run if self._is_blank(i)), run.stop)
        titles = [i for i in range(blank, run.stop) if self._is_title(i)]
        if not (repeated or titles) or run.stop > self.last_data:
            return {}
        if self.all_rows:
            return dict.fromkeys([*repeated, *titles], "heading within the table")
        if repeated:
            raise self._doubt(run, "A second table with the same headings starts at {row}.")
        title = next(cell for cell in self._row(titles[0]) if not is_blank(cell))
        raise self._doubt(run, f"{quoted(title)} may start a second table at {{row}}.")

    def _is_title(self, index: int) -> bool:
        cells = [cell for cell in self._row(index) if not is_blank(cell)]
        is_typo = any(_MISTYPED_NUMBER.fullmatch(str(cell)) for cell in cells)
        return len(cells) == 1 and not count_numbers(cells) and not is_typo

    def _last_data(self, length: int) -> int:
        complete = map(int, np.flatnonzero(self.is_complete[:length])[::-1])
        return next((index for index in complete if not self._is_summary(index)), length)

    def _notes(self, length: int) -> dict[int, str]:
        """After the data: results such as a slope, and words that are set apart and no typos."""
        notes, is_apart = {}, False
        for index in range(self._last_data(length) + 1, length):
            results = [c for c in self._row(index) if is_label(c) and plainly(c) == "result"]
            if results and not self.all_rows:
                notes[index] = f"row labelled {quoted(results[0])}"
            elif self.has_words[index]:
                cells = [column[index] for column in self.cells.values()]
                words = [str(cell) for cell in cells if kind(cell) is Kind.WORDS]
                is_alone = not self.has_number[index] and any(map(is_blank, cells))
                is_note = is_apart or is_alone
                if is_note and not any(map(_MISTYPED_NUMBER.fullmatch, words)):
                    notes[index] = "note below the table"
            is_apart = is_apart or self._is_blank(index) or self._is_summary(index)
        return notes

    def _doubt(self, run: range, why: str, *, merge: bool = True) -> DataError:
        grid, rows = self.table.grid, self.table.rows
        second = next((i for i in run if not self._is_blank(i)), run.stop)
        why = why.replace("{row}", grid.row_name(grid.row_number(rows[second])))
        if grid.selected:
            return DataError(f"{why} Select only one table.")
        corners = self.table.corners(list(self.cells), run.start)
        together = " To fit them together, add --all-rows." if merge else ""
        return DataError(f"{why} Choose one with --range, such as --range {corners}.{together}")


def _kinds(cells: Cells) -> NDArray[np.int8]:
    """1 for a number or an error, 0 for a gap, and -1 for words."""
    kinds = np.zeros(len(cells), np.int8)
    for rows in by_shape(cells):
        kinds[rows] = {Kind.GAP: 0, Kind.WORDS: -1}.get(kind(cells[rows[0]]), 1)
    return kinds
