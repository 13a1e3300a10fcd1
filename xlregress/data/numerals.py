"""Numbers written as text, such as 1,234.50 or (12 %) or 1.015,50 €."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats


class Mark(StrEnum):
    """What separates whole numbers from decimals."""

    POINT = "point"
    COMMA = "comma"


_CURRENCY = (
    r"(?:US|NZ|HK|[RACS])?\$|[€£¥₹₩₽₺₪₱₫₦₴฿円元]|USD|EUR|GBP|CHF|JPY|CNY|INR|[CA][AU]D|[SND][EOK]K"
    r"|PLN|CZK|BRL|ZAR|MXN|(?:[kK]r|Fr|Rs)\.?|zł|Kč|Ft|lei|RM|Rp"
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLAIN_SIGNS = str.maketrans(
    "−–\u2010\u2011\u00a0\u202f\u2009’￥\u200b\u200e\u200f\ufeff", "----   '¥    "
)
_PLAIN_SIGNS |= _FULL_WIDTH
_SHAPE = re.compile(
    rf"""\s*+(?P<sign>[-+(]?)\ *+(?:(?P<before>{_CURRENCY})\ *+(?P<inner_sign>[-+(]?)\ *+)?
    (?P<figures>(?P<body>[0-9.,](?:[0-9.,'\ ]*[0-9.])?)(?:[eE][-+]?[0-9]{{1,4}}(?!\W*%))?)
    \ *+(?P<close>\)?)\ *+(?P<after>%|{_CURRENCY})?\ *+(?P<last_close>\)?)(?P<last_sign>-?)\s*""",
    re.VERBOSE,
)
_ACCOUNTING = re.compile(rf"{_CURRENCY}|^\s*\(|-   $")  # Excel pads an accounting dash so
_DASH = re.compile(rf"\s*+(?:{_CURRENCY})?\s*+[-–—]\s*+(?:{_CURRENCY})?\s*")
_BODY = re.compile(
    r"(?:[1-9]\d{0,2}(?P<group>[, '])(?:\d{3}(?P=group))*\d{3}"
    r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakhs and crores
    r"|\d+|(?=\.\d))(?:\.\d*)?"
)
_SWAP_MARKS = str.maketrans(".,", ",.")
_TO_PYTHON = {Mark.POINT: str.maketrans("", "", ", '"), Mark.COMMA: str.maketrans(",", ".", ". '")}


class Numeral(NamedTuple):
    """How a number is written. It serves for every text that differs only in the digits 1 to 9."""

    marks: tuple[Mark, ...]  # those under which it is a number
    figures: slice
    is_negative: bool
    unit: str  # % or a currency, if any

    @property
    def proves(self) -> Mark | None:
        """The decimal mark, if only one makes this a number."""
        return self.marks[0] if len(self.marks) == 1 else None

    def read(self, texts: Iterable[str], mark: Mark) -> Floats:
        joined = "\n".join([text[self.figures] for text in texts])
        joined = joined if joined.isascii() else joined.translate(_PLAIN_SIGNS)
        # Shifting the exponent keeps 0.7% exact, where dividing by 100 would not.
        ending = "e-2 " if self.unit == "%" else " "
        figures = f"{joined}\n".translate(_TO_PYTHON[mark]).replace("\n", ending).split()
        values = np.fromiter(map(float, figures), np.float64, len(figures))
        return -values if self.is_negative else values


def read_numeral(text: str) -> Numeral | None:
    """None if the text is no number at all."""
    shape = _SHAPE.fullmatch(text.translate(_PLAIN_SIGNS))
    if not shape:
        return None
    sign = shape["sign"] + (shape["inner_sign"] or "") + shape["last_sign"]
    if len(sign) > 1 or shape["close"] + shape["last_close"] != (")" if sign == "(" else ""):
        return None
    bodies = {Mark.POINT: shape["body"], Mark.COMMA: shape["body"].translate(_SWAP_MARKS)}
    marks = tuple(mark for mark, body in bodies.items() if _BODY.fullmatch(body))
    unit = shape["after"] or shape["before"] or ""
    figures = slice(*shape.span("figures"))
    return Numeral(marks, figures, sign in ("-", "("), unit) if marks else None


def is_accounting_style(numeral: str) -> bool:
    return bool(_ACCOUNTING.search(numeral))


def is_dash(text: str) -> bool:
    """A lone dash, with or without a currency sign."""
    return bool(_DASH.fullmatch(text))
