"""What the user can choose about a report. This module is light, so that --help can load it."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from xlregress.errors import DataError

DEFAULT_ALPHA = 0.05
Choice = TypeVar("Choice", bound=StrEnum)


class Method(StrEnum):
    SUMS = "sums"
    DEVIATIONS = "deviations"
    Z_SCORES = "z-scores"


class Notation(StrEnum):
    A_BX = "a+bx"
    YHAT_A_BX = "yhat=a+bx"
    AX_B = "ax+b"
    MX_B = "mx+b"
    MX_C = "mx+c"
    B0_B1X = "b0+b1x"


class Topic(StrEnum):
    """A sheet that can be chosen. The worked table is always there."""

    TABLE = "table"
    RESIDUALS = "residuals"
    TESTS = "tests"
    PREDICTORS = "predictors"
    PREDICTIONS = "predictions"
    TRY_A_LINE = "try-a-line"
    TOOLPAK = "toolpak"


@dataclass(frozen=True)
class Course:
    """How the course does things."""

    method: Method = Method.SUMS
    notation: Notation = Notation.A_BX
    alpha: float = DEFAULT_ALPHA
    include: Sequence[Topic] = ()  # none means the usual ones


@dataclass(frozen=True)
class Options:
    """What a report says besides the data."""

    source: str = ""  # where the data came from, in words
    labels: list[str] | None = None
    label_name: str = ""
    predict: Sequence[Sequence[float]] = ()  # each has a value for every predictor
    course: Course = field(default_factory=Course)


def course_from(method: str, notation: str, alpha: float, include: str | Sequence[str]) -> Course:
    """From words, as a command, a plan or a program gives them."""
    if isinstance(alpha, bool) or not isinstance(alpha, int | float) or not 1e-10 <= alpha <= 0.5:
        raise DataError(
            f"alpha must be from 1E-10 to 0.5, not {alpha!r}. For 95% confidence, use 0.05."
        )
    lists = [include] if isinstance(include, str) else include
    topics = [one_of(Topic, "include", word) for words in lists for word in str(words).split(",")]
    return Course(
        one_of(Method, "method", method),
        one_of(Notation, "notation", notation),
        float(alpha),
        tuple(topics),
    )


def one_of(choices: type[Choice], setting: str, word: str) -> Choice:
    def plain(text: str) -> str:
        return "".join(text.lower().translate(str.maketrans("₀₁_-", "01  ")).split())

    known = {plain(choice): choice for choice in choices}
    if plain(str(word)) not in known:
        guess = difflib.get_close_matches(plain(str(word)), known, n=1)
        hint = f' Did you mean "{known[guess[0]]}"?' if guess else ""
        raise DataError(f'{setting} cannot be "{word}".{hint} The choice is {", ".join(choices)}.')
    return known[plain(str(word))]
