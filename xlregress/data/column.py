"""One variable's cells, and how to point at one of them in a message."""

from collections.abc import Callable
from dataclasses import dataclass, field

from xlregress.data.cells import Cells, quoted
from xlregress.data.dates import Order
from xlregress.data.numerals import Mark
from xlregress.errors import CellError, DataError


@dataclass(frozen=True)
class Advice:
    """The way out of each kind of doubt, which depends on where the cells came from."""

    mark: str = "Store it as a number, not as text."
    order: str = "Store it as a date, not as text."
    typo: str = "Correct it, or clear it to leave the row out."


@dataclass(slots=True)
class Column:
    name: str
    cells: Cells  # below any heading
    where: Callable[[int], str]  # names the cell at an index, as in "Cell B4"
    advice: Advice = field(default_factory=Advice)
    # Settles 1.234 or 1,234 when nothing else in the column does. With neither mark, we ask.
    marks: tuple[Mark, ...] = (Mark.POINT, Mark.COMMA)
    order: Order | None = None  # of its dates, if the user has said
    as_written: Cells | None = None  # if `cells` have been rewritten

    def refusal(self, index: int, why: str, error: CellError = CellError.VALUE) -> DataError:
        cell = (self.cells if self.as_written is None else self.as_written)[index]
        return DataError(f"{self.where(index)} holds {quoted(cell)}, {why}", error)
