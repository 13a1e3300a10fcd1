"""One variable's cells, and how to point at one of them in a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from xlregress.data.cells import Cells, Uncalculated, as_text, error_in, quoted
from xlregress.data.dates import Order
from xlregress.data.numerals import Mark
from xlregress.errors import CellError, DataError


@dataclass(frozen=True)
class Advice:
    """The way out of each kind of doubt, which depends on where the cells came from."""

    mark: str = "Store it as a number, not as text."
    order: str = "Store it as a date, not as text."
    typo: str = "Correct it, or clear it to leave the row out."
    baseline: str = 'give a baseline, such as "{}"'
    unit: str = "take it out of every cell"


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
    baselines: Sequence[str] | None = None  # that the user named; None if it cannot be categories

    def declaring(self, level: object) -> str:
        entry = f"{self.name}={as_text(level)[:20]}"
        return f"If these are categories, {self.advice.baseline.format(entry)}."

    def error_at(self, index: int) -> DataError:
        """For a cell that holds an error, or no value yet."""
        if self.cells[index] is Uncalculated.FORMULA:
            return DataError(
                f"{self.where(index)} holds a formula that has never been calculated. "
                "Open the file in Excel, or in LibreOffice and press Ctrl+Shift+F9, and save it."
            )
        error = error_in(self.cells[index]) or CellError.VALUE
        return DataError(
            f"{self.where(index)} holds the error {error}. Put that right first.", error
        )

    def refusal(self, index: int, why: str, error: CellError = CellError.VALUE) -> DataError:
        cell = (self.cells if self.as_written is None else self.as_written)[index]
        return DataError(f"{self.where(index)} holds {quoted(cell)}, {why}", error)
