"""Where printed pages break, so that no step or chart is cut in two."""

from collections.abc import Sequence
from itertools import islice

from xlregress.report.paper.blocks import Line, Page
from xlregress.report.paper.places import positions
from xlregress.xlsx.model import Sheet

# In points, inside the margins: the less of A4 and of Letter paper, each way.
_PORTRAIT, _LANDSCAPE = (526, 690), (734, 495)
_POINTS_PER_CHARACTER = 5.25
_LEAST_SCALE = 0.72  # a sheet is shrunk this far to get it on to one page, or across one
_MOST_FROZEN = 290  # points: a laptop shows about 400
_LEAST_WIDE_SCALE = 0.55


def paginate(sheet: Sheet, page: Page, part_heights: Sequence[float]) -> None:
    printed = [part for block in page.blocks[: page.printed_blocks] for part in block]
    sheet.printed_rows = sum(part.count for part in printed)
    part_heights = part_heights[: len(printed)]
    width = sum(sheet.widths) * _POINTS_PER_CHARACTER
    sheet.is_landscape = width * _LEAST_SCALE > _PORTRAIT[0]
    paper_width, paper_height = _LANDSCAPE if sheet.is_landscape else _PORTRAIT
    sheet.fits_across = width * _LEAST_WIDE_SCALE <= paper_width
    # A sheet that is shrunk to fit across has more rows to the page.
    room = paper_height * (max(1, width / paper_width) if sheet.fits_across else 1)
    if sheet.fits_across and sum(part_heights) <= max(room, paper_height / _LEAST_SCALE):
        sheet.on_one_page = True
    elif not page.is_long:
        _break_between_blocks(sheet, page, part_heights, room)
    if page.is_long:
        heads = [
            rows for part, rows in positions(page) if isinstance(part, Line) and part.is_heading
        ]
        sheet.heading_rows = range(heads[0].start, heads[-1].stop)
        sheet.is_frozen = sum(part_heights[: heads[-1].start]) <= _MOST_FROZEN


def _break_between_blocks(
    sheet: Sheet, page: Page, part_heights: Sequence[float], room: float
) -> None:
    heights = iter(part_heights)
    row, used = 0, 0.0
    for block in page.blocks[: page.printed_blocks]:
        height = sum(islice(heights, len(block)))
        if used + height > room and used > room / 4:
            sheet.page_breaks.append(row)
            used = 0
        used += height
        row += sum(part.count for part in block)
