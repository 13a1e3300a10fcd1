"""From a function's arguments to its fits."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from xlregress.data import DataSet
from xlregress.data.ranges import Ranges, read_ranges
from xlregress.errors import DataError
from xlregress.functions.arguments import flag, texts
from xlregress.functions.registry import Rows
from xlregress.functions.results import rectangle
from xlregress.stats import Fit


class Fitted(NamedTuple):
    data: DataSet
    fit: Fit


class Options(NamedTuple):
    """As the cells gave them."""

    intercept: Any = None
    weights: Any = None
    frequencies: Any = None
    robust: Any = None
    baseline: Any = None

    def read(self, y: Any, *, several: bool = False, **predictors: Any) -> Ranges:
        return read_ranges(
            {"y": y, **predictors},
            weights=self.weights,
            frequencies=self.frequencies,
            categories=predictors,
            baselines=texts(self.baseline, "baseline"),
            several=several,
        )

    def fit(self, data: DataSet, degree: int = 1, *, is_part: bool = False) -> Fit:
        intercept = flag(self.intercept, "intercept", default=True)
        robust = flag(self.robust, "robust")
        return data.fit(intercept=intercept, degree=degree, robust=robust, is_part=is_part)

    def each(self, y: Any, x: Any) -> list[Fitted]:
        """One for each column of y, on the rows that are complete in them all."""
        ranges = self.read(y, x=x, several=True)
        return [Fitted(d := ranges.select(j, "x"), self.fit(d)) for j in ranges.spans["y"]]


def stacked(fits: list[Fitted], table: Callable[[Fitted], Rows]) -> Rows:
    """With several y, each one's table comes under its name."""

    def titled() -> Iterator[Rows]:
        for i, each in enumerate(fits):
            yield [*([[]] if i > 0 else []), [f"y = {each.fit.response}"], *table(each)]

    return rectangle(
        table(fits[0]) if len(fits) == 1 else [row for rows in titled() for row in rows]
    )


def one_x(data: DataSet, advice: str = "For several, use MULTIREG.") -> DataSet:
    if len(data.x) > 1:
        raise DataError(f"x must be one column, not {len(data.x)}. {advice}")
    return data
