"""What to read from a file, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xlregress.data.dates import Order
from xlregress.data.numerals import Mark


@dataclass(frozen=True)
class Request:
    path: Path
    y: str | None = None
    x: Sequence[str] = ()
    sheet: str | None = None
    cell_range: str | None = None
    encoding: str | None = None
    decimal: Mark | None = None
    dates: Order | None = None
    all_rows: bool = False
    by: str | None = None  # a column whose values name groups, and which is no variable
    missing: Sequence[str] = ()  # codes for a missing value
    baseline: Sequence[str] = ()  # each a category, or a column and its category: Dose=0
    weights: str | None = None
    frequencies: str | None = None
