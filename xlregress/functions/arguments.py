"""The arguments that the functions share: their help, and how a cell's contents are read.

Wherever they appear, the options keep this order: intercept, alpha, weights, frequencies, robust,
baseline.
"""

import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from xlregress.data.blocks import as_block
from xlregress.data.cells import as_text, error_in, is_blank, listed, plain_value, quoted
from xlregress.data.reading import read_option
from xlregress.errors import CellError, DataError
from xlregress.functions.registry import ROWS
from xlregress.stats.distributions import checked

Y = Annotated[Any, "The values to explain: one column or row, with or without a heading.", ROWS]
Ys = Annotated[
    Any,
    "The values to explain, with or without a heading. Several columns are fitted in turn.",
    ROWS,
]
OneX = Annotated[Any, "The values to explain them by: one column or row, as long as y.", ROWS]
X = Annotated[
    Any, "The predictors: one column or several, each as long as y. Words are categories.", ROWS
]
Intercept = Annotated[Any, "FALSE to force the fit through the origin. TRUE if omitted."]
Alpha = Annotated[Any, "The significance level. 0.05 if omitted, which is 95% confidence."]
Weights = Annotated[Any, "A weight for each row, in proportion to 1 / its variance.", ROWS]
Frequencies = Annotated[Any, "For grouped data: how many cases each row stands for.", ROWS]
Robust = Annotated[Any, "TRUE for standard errors and tests that allow unequal scatter (HC3)."]
Baseline = Annotated[
    Any,
    'The category to compare the others with, if not the first alphabetically: "Control". To '
    'make numbers categories, name their column: "Dose=0". For several, give a range.',
]

_Choice = TypeVar("_Choice")


def single(value: Any, name: str) -> Any:
    """The one cell of an option, or None if it is blank."""
    if value is None:
        return None
    while isinstance(value, list | tuple):
        if len(value) != 1:
            raise DataError(f"{name} must be a single value. Put all the predictors in x.")
        value = value[0]
    if error := error_in(value):
        raise DataError(f"{name} holds the error {error}. Put that right first.", error)
    return None if is_blank(value) else value


def flag(value: Any, name: str, *, default: bool = False) -> bool:
    if (cell := single(value, name)) is None:
        return default
    truth = {"0": 0.0, "1": 1.0}.get(str(cell), plain_value(cell))
    if truth not in (0, 1):
        raise DataError(f"{name} must be TRUE or FALSE, not {quoted(cell)}.")
    return bool(truth)


def significance(value: Alpha) -> float:
    cell = single(value, "alpha")
    return 0.05 if cell is None else checked(float(read_option("alpha", cell).numbers[0]))


def decimal(value: Any, name: str) -> Fraction:
    """A number that must be given, as it was typed."""
    if (cell := single(value, name)) is None:
        raise DataError(f"{name} is empty. Give it a number.")
    return Fraction(f"{read_option(name, cell).numbers[0]:.15g}")


def whole_number(value: Any, name: str, least: int) -> int:
    number = decimal(value, name)
    if number.denominator > 1 or number < least:
        reason = f"{name} must be a whole number, {least} or more, not {float(number):.15g}."
        raise DataError(reason, CellError.NUM)
    return int(number)


def texts(value: Any, name: str) -> list[str]:
    """The cells of an option that may have several, less any blanks."""
    if value is None:
        return []
    cells = (single(c, name) for column in as_block(value, name).columns for c in listed(column))
    return [as_text(cell) for cell in cells if cell is not None]


def key(name: object) -> str:
    """So that R², r2 and R^2 are one name."""
    text = unicodedata.normalize("NFKC", as_text(name)).lower()
    return "".join(filter(str.isalnum, text)).replace("squared", "2").replace("square", "2")


def choice(value: Any, name: str, choices: Mapping[str, _Choice], listing: str) -> _Choice | None:
    if (cell := single(value, name)) is None:
        return None
    known = {key(word): meaning for word, meaning in choices.items()}
    if key(cell) not in known:
        raise DataError(f"{name} must be {listing}, not {quoted(cell)}.")
    return known[key(cell)]
