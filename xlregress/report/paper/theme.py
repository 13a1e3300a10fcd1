"""How things look, and how much room they take."""

import math
import unicodedata
from dataclasses import replace
from functools import lru_cache

from xlregress.xlsx.model import Style

NAVY, GREY, RULE, ORANGE = "1F3A5F", "5F6B7A", "D9DEE5", "C8551B"

BODY = Style(wrap=True)
TITLE = replace(BODY, size=16, bold=True, colour=NAVY)
NOTE = replace(BODY, size=10, colour=GREY)
HEADING = replace(BODY, size=12, bold=True, colour=NAVY, rule_below=NAVY)
ANSWER = replace(BODY, size=13, bold=True, colour=NAVY, fill="E8EFF7", indent=1)
PASSED = replace(NOTE, colour="1B6E3C", indent=1)

WARNING = replace(NOTE, bold=True, colour="9A3F0B", indent=1)

COLUMN_HEAD = replace(BODY, bold=True, colour="FFFFFF", fill=NAVY, align="right")
LABEL_HEAD = replace(COLUMN_HEAD, align="left", indent=1, number_format="@")
COLUMN_NAME = replace(COLUMN_HEAD, size=10, bold=False, number_format="@")
CAPTION = Style(rule_below=RULE, indent=1)
LABEL = replace(CAPTION, number_format="@")  # the user's text: still text when it is edited
WORKED = Style(align="right", rule_below=RULE)
ANY_SIZE = replace(WORKED, number_format="0.00000E+00")
INPUT = replace(WORKED, colour="0B4FC4", fill="FFF9E3")
BESIDE = replace(WORKED, bold=True, fill="E8EFF7")
TOTAL = replace(WORKED, bold=True, fill="E8EFF7", rule_above=NAVY, rule_below=None)
TOTAL_SYMBOL = replace(TOTAL, size=10, bold=False, colour=GREY, rule_above=None, rule_below=NAVY)

LEFT_SIDE = Style(align="right", at_top=True)
WORKING = replace(BODY, at_top=True, indent=1)
RESULT = replace(WORKING, bold=True, wrap=False)
CONCLUSION = replace(BODY, colour=NAVY, fill="E8EFF7", indent=1)
QUESTION = replace(INPUT, align="left", indent=1)
NAME = replace(CAPTION, wrap=True)  # a formula that gives the user's text

SHEET_WIDTH = 92  # characters: a portrait page
SCREEN_WIDTH = 150
LINE_HEIGHT = 15.0  # points, for 11-point text
ROOM_FOR_EDITS = 0.92  # live text is laid out as if it had only this share of its cell
_EAST_ASIAN_PITCH = 1.2  # their fonts need taller lines
MAX_HEIGHT = 409.0  # Excel's limit


@lru_cache(maxsize=4096)
def text_width(text: str, style: Style) -> float:
    """In column-width units, which are digits of 11-point text. Errs on the wide side."""
    return sum(map(_character_width, text)) * style.size / 11 * (1.05 if style.bold else 1)


def _character_width(character: str) -> float:
    if character in " .,:;'’·ijl":
        return 0.5
    if character in "()[]-²₀′frt":
        return 0.7
    if character in "mwMW%@":
        return 1.7
    if character.isupper():
        return 1.25
    if unicodedata.east_asian_width(character) in "WF":
        return 2.1
    return 1.15 if character.isalpha() and not character.isascii() else 1.02


def padding(style: Style) -> float:
    return 1 + 1.5 * style.indent


def line_count(text: str, style: Style, width: float) -> int:
    room = max(1.0, width - padding(style))
    shares = (text_width(line, style) / room for line in text.split("\n"))
    # Lines break early, between words.
    return sum(1 if share <= 1 or not style.wrap else math.ceil(share * 1.15) for share in shares)


def height(text: str, style: Style, width: float) -> float:
    """Spreadsheets do not fit a row to a merged cell or a formula's text, so we must."""
    lines = line_count(text, style, width)
    is_tall = not text.isascii() and any(unicodedata.east_asian_width(c) == "W" for c in text)
    pitch = LINE_HEIGHT * style.size / 11 * (_EAST_ASIAN_PITCH if is_tall else 1)
    return min(MAX_HEIGHT, math.ceil(lines * pitch) + 1.0)
