"""The rows of a text file, split into cells only when they are asked for.

A million rows as Python lists would take ten times the file's size, and most of the run's time.
"""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from xlregress.errors import DataError
from xlregress.stats.arrays import Integers

_MOST_REMEMBERED = 1000
_BLOCK = 1 << 15
_SWAP_MARKS = bytes.maketrans(b".,", b",.")


def split(lines: Any, separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def lines_of(data: bytes, start: int, stop: int) -> Iterator[str]:
    """With their ends. A block at a time is twice as quick as a text stream."""

    def blocks(start: int) -> Iterator[io.StringIO]:
        while start < stop:
            end = data.find(b"\n", start + _BLOCK, stop) + 1 or stop
            yield io.StringIO(data[start:end].decode())
            start = end

    return chain.from_iterable(blocks(start))


@dataclass(frozen=True, eq=False)
class Records(Sequence[list[str]]):
    data: bytes  # in UTF-8
    bounds: Integers  # where each row starts, and where the last one ends
    separator: str
    left: int = 0  # the columns that a range keeps
    right: int | None = None
    _recent: dict[int, list[str]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @overload
    def __getitem__(self, index: int) -> list[str]: ...
    @overload
    def __getitem__(self, index: slice) -> "Records": ...
    def __getitem__(self, index: int | slice) -> "list[str] | Records":
        if isinstance(index, slice):
            start, stop, _ = index.indices(len(self))
            return replace(self, bounds=self.bounds[start : max(start, stop) + 1])
        if index not in self._recent:
            if len(self._recent) > _MOST_REMEMBERED:
                self._recent.clear()
            text = self.data[self.bounds[index] : self.bounds[index + 1]].decode()
            self._recent[index] = next(self._rows([text]))
        return self._recent[index]

    def __iter__(self) -> Iterator[list[str]]:
        return self._rows(lines_of(self.data, *self.bounds[[0, -1]].tolist()))

    def _rows(self, lines: Any) -> Iterator[list[str]]:
        rows = split(lines, self.separator)
        try:
            yield from (row[self.left : self.right] for row in rows) if self.right else rows
        except csv.Error:
            raise DataError("A cell is too long. Look for an unclosed quotation mark.") from None

    def load(
        self, types: Mapping[int, type], *, decimal_comma: bool
    ) -> dict[int, NDArray[Any]] | None:
        """Some columns, each as `float` or as `object` for text, at numpy's speed.

        None unless the rows are all of one length, and the floats are all plain numbers or gaps.
        """
        width = len(replace(self, left=0, right=None)[0])
        if max(types) + self.left >= width:
            return None
        fields = [(str(j), types.get(j - self.left, "U0")) for j in range(width)]
        data = self.data.translate(_SWAP_MARKS) if decimal_comma else self.data
        start, stop = self.bounds[[0, -1]].tolist()
        table = self._load(data, start, stop, fields)
        if table is None:
            data = self._gaps_as_nan(data[start:stop])
            table = self._load(data, 0, len(data), fields)
        # Blank lines are skipped, which would shift the rows' numbers.
        if table is None or len(table) != len(self):
            return None
        return {j: table[str(j + self.left)] for j in types}

    def _load(self, data: bytes, start: int, stop: int, fields: Any) -> NDArray[Any] | None:
        separator = None if self.separator == " " else self.separator
        with suppress(ValueError):
            lines = lines_of(data, start, stop)
            return np.loadtxt(lines, fields, None, separator, quotechar='"', ndmin=1)
        return None

    def _gaps_as_nan(self, data: bytes) -> bytes:
        """Those that R and pandas write."""
        mark = self.separator.encode()
        sides = ((mark, mark), (mark, mark), (mark, b"\n"), (b"\n", mark))  # gaps can be adjacent
        for gap in ([b"NA"] if b"NA" in data else []) + ([b""] if mark != b" " else []):
            for left, right in sides:
                data = data.replace(left + gap + right, left + b"nan" + right)
        return data
