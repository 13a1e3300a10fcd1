"""Curves that logarithms make straight."""

import math
from dataclasses import dataclass
from enum import StrEnum

from xlregress.stats import figures


class Shape(StrEnum):
    LINEAR = "linear"
    LOGARITHMIC = "logarithmic"
    EXPONENTIAL = "exponential"
    POWER = "power"

    @property
    def logs_x(self) -> bool:
        return self in (Shape.LOGARITHMIC, Shape.POWER)

    @property
    def logs_y(self) -> bool:
        return self in (Shape.EXPONENTIAL, Shape.POWER)

    def written(self, a: str = "a", b: str = "b") -> str:
        """The right-hand side of its equation."""
        if self is Shape.POWER:
            return f"{a}·x^{f'({b})' if b[0] == '−' or 'E' in b else b}"
        if self is Shape.EXPONENTIAL:
            return f"{a}·e^({b}·x)"
        return f"{a} + {b}·{'ln(x)' if self.logs_x else 'x'}".replace("+ −", "− ")


@dataclass(frozen=True)
class Curve:
    """On y's own scale. `a` is NaN if no float can hold it, as may happen where x is a date."""

    shape: Shape
    a: float
    b: float
    r_squared: float  # 1 − SS error / SS total, which can be below 0
    residual_sd: float
    digits: tuple[int, int]  # that a and b need, to give the fitted values on a calculator
    log_a: float

    def equation(self, fitted: str = "y′") -> str:
        a, b = map(figures.to_digits, (self.a if self.a == self.a else 1, self.b), self.digits)
        if math.isnan(self.a):
            a = f"e^({figures.to_places(self.log_a, self.digits[0])})"
        return f"{fitted} = {self.shape.written(a, b)}"
