"""The arguments that the functions share: their help, and how a cell's contents are read."""

from typing import Annotated, Any

from xlregress.data.cells import error_in, is_blank, plain_value, quoted
from xlregress.data.reading import read_option
from xlregress.errors import DataError

Y = Annotated[Any, "The values to explain: one column or row, with or without a heading."]
OneX = Annotated[Any, "The values to explain them by: one column or row, as long as y."]
X = Annotated[Any, "The predictors: one column or several, each as long as y."]
Intercept = Annotated[Any, "FALSE to force the fit through the origin. TRUE if omitted."]
Alpha = Annotated[Any, "The significance level. 0.05 if omitted, which is 95% confidence."]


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


def has_intercept(value: Intercept) -> bool:
    if (cell := single(value, "intercept")) is None:
        return True
    flag = {"0": 0.0, "1": 1.0}.get(str(cell), plain_value(cell))
    if flag not in (0, 1):
        raise DataError(f"intercept must be TRUE or FALSE, not {quoted(cell)}.")
    return bool(flag)


def significance(value: Alpha) -> float:
    cell = single(value, "alpha")
    return 0.05 if cell is None else float(read_option("alpha", cell).numbers[0])
