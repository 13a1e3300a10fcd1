"""What one cell holds: a number, a gap, an error or words."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from itertools import chain, count, pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data.dates import as_days, written_date
from xlregress.data.numerals import is_dash, read_numeral
from xlregress.errors import CellError
from xlregress.stats.arrays import Integers

_GAP_MARKERS = {"na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "nat", "null", "missing"}
_GAP_SIGNS = "-–—.…*?: "  # any run of these, such as -- or ***
_TRUTH = {"true": 1.0, "false": 0.0}
_ERRORS = {error.value: error for error in CellError}
_NUMBER_TYPES = (float, Real, Decimal, np.bool_)
_ALL_ONES = bytes.maketrans(b"23456789", b"11111111")
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff"))
_BATCH = 4096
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


def by_shape(cells: Cells) -> list[Integers]:
    """The rows of each group of cells that are written alike, such as $1.50 and $7.20.

    A million cells have only a few shapes, and what a cell is need be asked once for each.
    """
    ids: defaultdict[object, int] = defaultdict(count().__next__)
    batches = (listed(cells[start : start + _BATCH]) for start in range(0, len(cells), _BATCH))
    shapes = chain.from_iterable(map(_shapes, batches))
    groups = np.fromiter(map(ids.__getitem__, shapes), np.int32, len(cells))
    rows = groups.astype(np.min_scalar_type(len(ids))).argsort(kind="stable")
    ends = np.bincount(groups).cumsum().tolist()
    return [rows[start:stop] for start, stop in pairwise([0, *ends])]


def _shapes(cells: Sequence[Any]) -> Sequence[object]:
    with suppress(TypeError):  # all at once, if they are all text
        if len(shapes := _shape("\0".join(cells)).split(b"\0")) == len(cells):
            return shapes
    return [_shape(cell) if isinstance(cell, str) else type(cell) for cell in cells]


def _shape(text: str) -> bytes:
    return text.encode(errors="replace").translate(_ALL_ONES)


def listed(cells: Cells) -> Sequence[Any]:
    """Python goes through a list much faster than through an array."""
    return cells.tolist() if isinstance(cells, np.ndarray) else cells


def as_text(cell: object) -> str:
    """A cell as a name or a label, on one line."""
    if cell is None or cell is Uncalculated.FORMULA:
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    text = str(cell)
    if not (text.isascii() and text.isprintable()):  # texts that look alike must be equal
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def quoted(cell: object) -> str:
    """A cell as a message quotes it: short, and with nothing that a terminal would obey."""
    text = "".join(c if c.isprintable() else "?" for c in as_text(cell)[: _LONGEST_QUOTE + 1])
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:-1]}…"'


def first_few(names: Sequence[object], most: int) -> str:
    """A list for a message."""
    return ", ".join(map(str, names[:most])) + (" and more" if len(names) > most else "")
