"""The one description of each worksheet function, from which every host and document works."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

CATEGORY = "Regression"  # in Insert Function

ROWS = "has a cell for each row of data"  # marks such an argument, after its help

Cell = float | str  # a `CellError` is a str
Rows = list[list[Cell]]

_Function = TypeVar("_Function", bound=Callable[..., Cell | Rows])


@dataclass(frozen=True)
class Argument:
    name: str
    help: str
    optional: bool
    has_rows: bool  # of the data, which line up with those of the other such arguments


@dataclass(frozen=True)
class WorksheetFunction:
    call: Callable[..., Cell | Rows]
    name: str
    description: str
    arguments: tuple[Argument, ...]
    example: tuple[Any, ...]  # arguments

    @property
    def may_spill(self) -> bool:
        return self.call.__annotations__["return"] is not float

    @property
    def usage(self) -> str:
        names = (f"[{a.name}]" if a.optional else a.name for a in self.arguments)
        return f"{self.name}({', '.join(names)})"


REGISTRY: dict[str, WorksheetFunction] = {}


def worksheet_function(*example: Any) -> Callable[[_Function], _Function]:
    """Register a function. Its docstring describes it, and each argument is `Annotated` with help.

    An optional argument defaults to None, which is also what a blank cell or an omitted one gives.
    """

    def register(function: _Function) -> _Function:
        arguments = tuple(map(_argument, inspect.signature(function).parameters.values()))
        description = " ".join((function.__doc__ or "").split())
        name = function.__name__
        REGISTRY[name] = WorksheetFunction(function, name, description, arguments, example)
        return function

    return register


def _argument(parameter: inspect.Parameter) -> Argument:
    _, description, *marks = get_args(parameter.annotation)
    return Argument(parameter.name, description, parameter.default is None, ROWS in marks)
