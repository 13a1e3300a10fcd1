"""Which rows above a table's numbers are its heading, and which are data with typos in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, takewhile
from typing import Any

from xlregress.data.cells import Kind, as_text, is_blank, kind
from xlregress.data.dataset import is_heading
from xlregress.data.dates import is_date
from xlregress.data.grid import Grid

_YEARS = {str(year) for year in range(1800, 2101)}
_VALUE_LIKE = re.compile(r"\s*[<>~≈]?\s*\d")
_BRACKETED = re.compile(r"\s*[(\[].*[)\]]\s*")
_LABEL_HEADING = re.compile(
    r"(name|sample|id|student|subject|participant|country|region|city|item|product|group)s?", re.I
)
_UNIT = re.compile(
    r"(?i).{1,3}|[(\[].*[)\]]|in .*|\S{1,5}/\S{1,5}"
    r"|(kilo|centi|milli)?(gram|met(re|er)|lit(re|er)|second)s?"
    r"|(minute|hour|day|week|month|year|point|dollar|euro|pound|mile|inche|degree)s|percent|feet"
)
_SYMBOL = re.compile(r"y|x[₀-₉]*|")  # a name above one of these says more
_TRIMMINGS = re.compile(r"^#|[(\[][^()]*[)\]]$")
_MOST_ROWS_ABOVE = 2  # that are part of a heading


def normal(name: Any) -> str:
    """A name, without the differences that do not matter."""
    return unicodedata.normalize("NFC", as_text(name)).casefold()


def count_numbers(cells: Iterable[Any]) -> int:
    return sum(kind(cell) is Kind.NUMBER for cell in cells)


def is_names(row: Sequence[Any]) -> bool:
    """Two or more different words, and no numbers."""
    cells = [cell for cell in row if not is_blank(cell)]
    return len(set(cells)) >= 2 and is_heading(cells) and not all(map(_VALUE_LIKE.match, cells))


@dataclass(frozen=True)
class Headings:
    grid: Grid
    numeric: Sequence[int]
    labels: Sequence[int]  # the columns that hold words

    def name_row(self, first_numbers: int) -> int | None:
        """The nearest row of names above the first numbers, or their own row if it is a heading."""
        rows = [row for row in range(first_numbers) if self._is_words(row)]
        if not rows:
            return first_numbers if self.is_numbered(first_numbers) else None
        row = rows[-1]
        if self._are_details(range(row + 1, first_numbers)):
            return None
        while row - 1 in rows and not self._could_be_names(row):
            row -= 1
        return row

    def _are_details(self, rows: range) -> bool:
        """Lines such as "Points, 40" and then a blank: the words above them are no heading."""
        kinds = ({*map(kind, self._cells(row))} for row in rows)
        is_apart = len(rows) > 1 and self.grid.is_blank_row(rows[-1])
        return is_apart and {Kind.WORDS, Kind.NUMBER} in kinds

    def names(self, heading: range, width: int) -> tuple[list[str], list[set[str]]]:
        """Each column's name; and its other names, made with the rows above and below that."""
        if not heading:
            return [""] * width, [set() for _ in range(width)]
        earlier = range(heading.start - 1, max(-1, heading.start - 1 - _MOST_ROWS_ABOVE), -1)
        rows = [*reversed(list(takewhile(self._may_be_heading, earlier))), *heading]
        texts = [[as_text(self.grid.cell(row, j)) for j in range(width)] for row in rows]
        level = rows.index(heading.start)
        own, upper = texts[level], texts[level - 1] if level else [""] * width
        groups, counts = _spread(upper), Counter(own[j] for j in self.numeric)
        # Groups tell repeated names apart. One name alone that comes twice is only a copy.
        is_grouped = len(counts) == 1 or sum(count > 1 for count in counts.values()) > 1
        names = [
            f"{group} {name}".strip()
            if name and is_grouped and counts[name] > 1
            else (over or name if _SYMBOL.fullmatch(name) else name)
            for name, over, group in zip(own, upper, groups, strict=True)
        ]
        if level:
            texts[level - 1] = groups
        return names, [_joinings(parts) for parts in zip(*texts, strict=True)]

    def _may_be_heading(self, row: int) -> bool:
        """Unlike a title, which stands alone at the left."""
        cells = self.grid.rows[row]
        return is_names(cells) or (is_heading(self._cells(row)) and is_blank(cells[0]))

    def is_subheading(self, row: int) -> bool:
        """Units, say. A row with a label or with digits is data, whose typos must be reported."""
        cells = self._cells(row)
        if self._counts_columns(row):
            return True
        if not self._is_words(row):  # one unit, in brackets, may stand alone
            return is_heading(cells) and all(map(_BRACKETED.fullmatch, cells))
        labels = [as_text(self.grid.cell(row, j)) for j in self.labels]
        is_labelled = any(label and not re.search("unit", label, re.I) for label in labels)
        is_bracketed = all(_BRACKETED.fullmatch(cell) for cell in cells)
        return is_bracketed or not (is_labelled or any(map(_VALUE_LIKE.match, cells)))

    def _counts_columns(self, row: int) -> bool:
        """As statistics offices print (1), (2), (3) under a heading."""
        texts = [as_text(cell) for cell in self.grid.rows[row] if not is_blank(cell)]
        counts = [str(number) for number in range(1, len(texts) + 1)]
        is_bracketed = len(texts) > 1 and texts == [f"({count})" for count in counts]
        return is_bracketed or (texts == counts and len(self.numeric) < len(texts) > 2)

    def _cells(self, row: int) -> list[Any]:
        """A column may lack a heading, as an index does."""
        return [cell for j in self.numeric if not is_blank(cell := self.grid.cell(row, j))]

    def _is_words(self, row: int) -> bool:
        cells = self._cells(row)
        below = self._cells(row + 1) if row + 1 < len(self.grid.rows) else []
        is_aligned = len(below) == len(cells)
        return len(cells) >= min(2, len(self.numeric)) and is_heading(cells, below * is_aligned)

    def _could_be_names(self, row: int) -> bool:
        cells = self._cells(row)
        is_units = all(_UNIT.fullmatch(cell.strip()) for cell in cells)
        is_values = len(set(cells)) == 1 or all(map(_VALUE_LIKE.match, cells))
        return not (is_values or (is_units and self.is_subheading(row)))

    def is_numbered(self, row: int) -> bool:
        """Columns headed 2019 and 2020, or by dates, or by any numbers beside the word Name."""
        if len(self.numeric) < 2 or row + 1 >= len(self.grid.rows):
            return False
        heads, below = self._cells(row), self._cells(row + 1)
        if any(_LABEL_HEADING.fullmatch(as_text(self.grid.cell(row, j))) for j in self.labels):
            return all(self.grid.cell(row, j) != self.grid.cell(row + 1, j) for j in self.labels)
        if len(heads) > 1 and list(map(as_text, self.grid.rows[row])) == [
            "",
            *map(str, range(len(heads))),
        ]:
            return True  # pandas' own names, beside its index
        if all(map(is_date, heads)):
            return not any(map(is_date, below))
        years = sorted(set(map(as_text, heads)))
        if len(years) < len(self.numeric) or not _YEARS.issuperset(years):
            return False
        near = (abs(int(t) - int(years[0])) <= 500 for t in map(as_text, below) if t.isdecimal())
        return int(years[1]) - int(years[0]) in (1, 2, 5, 10) and not any(near)


def _spread(texts: Sequence[str]) -> list[str]:
    """Each text, also over the blanks to its right, as a merged cell lies."""
    spread = [""]
    for text in texts:
        spread.append(text or spread[-1])
    return spread[1:]


def _joinings(parts: Sequence[str]) -> set[str]:
    """Each run of a heading's parts, such as Length, cm, Length cm and Length (cm)."""
    names = {" ".join(parts[start:stop]) for start, stop in combinations(range(len(parts) + 1), 2)}
    names |= {f"{upper} ({lower})" for upper, lower in pairwise(parts)}
    return {normal(text) for name in names for text in (name, _TRIMMINGS.sub("", name))}
