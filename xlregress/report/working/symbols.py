"""Courses disagree on their letters, so a report also says slope and intercept in words."""

from dataclasses import dataclass

from xlregress.report.options import Notation

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Symbols:
    intercept: str
    slope: str
    true_slope: str
    fitted: str
    residual: str
    slope_first: bool = False

    def fitted_of(self, letter: str) -> str:
        """Such as x′, for the line of x on y."""
        return f"{letter}′" if "′" in self.fitted else f"{letter}\u0302"


SYMBOLS = {
    Notation.A_BX: Symbols("a", "b", "β", "y′", "d"),
    Notation.YHAT_A_BX: Symbols("a", "b", "β", "ŷ", "e"),
    Notation.AX_B: Symbols("b", "a", "β", "ŷ", "e", slope_first=True),
    Notation.MX_B: Symbols("b", "m", "β", "ŷ", "e", slope_first=True),
    Notation.MX_C: Symbols("c", "m", "β", "ŷ", "e", slope_first=True),
    Notation.B0_B1X: Symbols("b₀", "b₁", "β₁", "ŷ", "e"),
}


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def power(symbol: str, exponent: int) -> str:
    return symbol + str(exponent).translate(_SUPERSCRIPTS) if exponent > 1 else symbol


def bar(letter: str) -> str:
    return {"y": "ȳ", "u": "ū"}.get(letter, f"{letter}\u0304")
