"""Columns wide enough that no number shows as ####."""

from collections.abc import Sequence

from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import Expr
from xlregress.report.paper import number_formats, theme
from xlregress.report.paper.blocks import Block, Line

ROOM_TO_GROW = 3  # digits that an edit can add


def for_characters(count: int) -> float:
    return theme.padding(theme.TOTAL) + theme.text_width("0" * (count + ROOM_TO_GROW), theme.TOTAL)


def widened(widths: Sequence[float], blocks: Sequence[Block], values: Values) -> list[float]:
    needs = list(widths)
    for line in (part for block in blocks for part in block if isinstance(part, Line)):
        column = 0
        for slot in line.slots:
            needs += needs[-1:] * (column + slot.span - len(needs))
            if slot.span == 1 and isinstance(slot.content, Expr):
                value = values[slot.content]
                if isinstance(value, float):
                    count = number_formats.length(value, slot.style.number_format)
                    needs[column] = max(needs[column], for_characters(count))
            column += slot.span
    return [round(width, 1) for width in needs]
