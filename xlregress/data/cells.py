"""What one cell holds: a number, a gap, an error or words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data.dates import as_days, written_date
from xlregress.data.numerals import is_dash, read_numeral
from xlregress.errors import CellError

_GAP_MARKERS = {"na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "nat", "null", "missing"}
_GAP_SIGNS = "-–—.…*? "  # any run of these, such as -- or ***
_TRUTH = {"true": 1.0, "false": 0.0}
_ERRORS = {error.value: error for error in CellError}
_NUMBER_TYPES = (float, Real, Decimal, np.bool_)
_ALL_ONES = bytes.maketrans(b"23456789", b"11111111")
_LONGEST_QUOTE = 40

Cells = Sequence[Any] | NDArray[Any]


class Uncalculated(Enum):
    """A formula that was saved without its result."""

    FORMULA = "formula"


class Kind(Enum):
    NUMBER = "number"
    GAP = "gap"
    ERROR = "error"
    WORDS = "words"


def kind(cell: object) -> Kind:
    if cell is Uncalculated.FORMULA:
        return Kind.ERROR
    if (value := plain_value(cell)) is not None:
        return Kind.GAP if math.isnan(value) else Kind.NUMBER
    if error_in(cell):
        return Kind.ERROR
    if read_numeral(str(cell)) or written_date(cell):
        return Kind.NUMBER
    return Kind.GAP if is_dash(str(cell)) else Kind.WORDS


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def error_in(cell: object) -> CellError | None:
    return _ERRORS.get(str(cell).strip())


def plain_value(cell: object) -> float | None:
    """A cell's number, or NaN for a gap, where that does not depend on the rest of its column."""
    if cell is None:
        return math.nan
    if type(cell) is not str and isinstance(cell, _NUMBER_TYPES):
        try:
            return float(cell)
        except OverflowError:
            return math.inf
    text = str(cell).strip().lower()
    if text in _GAP_MARKERS or not text.strip(_GAP_SIGNS):
        return math.nan
    return _TRUTH[text] if text in _TRUTH else as_days(cell)


def by_shape(cells: Cells) -> Iterable[list[int]]:
    """The rows of each group of cells that are written alike, such as $1.50 and $7.20.

    A million cells have only a few shapes, and what a cell is need be asked once for each.
    """
    groups: defaultdict[object, list[int]] = defaultdict(list)
    for row, cell in enumerate(cells):
        if isinstance(cell, str):
            groups[cell.encode(errors="replace").translate(_ALL_ONES)].append(row)
        else:
            groups[type(cell)].append(row)
    return groups.values()


def as_text(cell: object) -> str:
    """A cell as a name or a label, on one line."""
    if cell is None or cell is Uncalculated.FORMULA:
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def quoted(cell: object) -> str:
    """A cell as a message quotes it: short, and with nothing that a terminal would obey."""
    text = "".join(c if c.isprintable() else "?" for c in as_text(cell)[: _LONGEST_QUOTE + 1])
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:-1]}…"'
