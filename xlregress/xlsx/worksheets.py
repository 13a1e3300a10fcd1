"""Everything about a sheet but its cells, set through openpyxl's public interface."""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from xlregress.xlsx import charts
from xlregress.xlsx.model import PAGE_WIDTH, Band, Row, Sheet, Style

FONT = "Calibri"
_SPARE_FORMAT_ID = 999
_LARGEST = "1E+307"
_MAX_PAGE_BREAKS = 1026


def set_up(worksheet: Any, sheet: Sheet) -> None:
    worksheet.sheet_view.showGridLines = False
    for column, width in enumerate(sheet.widths, start=1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    for chart in sheet.charts:
        worksheet.add_chart(charts.scatter(chart, sheet.widths))
    if sheet.heading_rows and sheet.is_frozen:
        worksheet.freeze_panes = f"A{sheet.heading_rows.stop}"
    _merge(worksheet, sheet)
    _guard(worksheet, sheet)
    _set_up_pages(worksheet, sheet)


def apply_style(cell: Any, style: Style) -> None:
    cell.font = Font(
        name=FONT, sz=style.size, b=style.bold, i=style.italic, color=f"FF{style.colour}"
    )
    if style.fill:
        cell.fill = PatternFill("solid", fgColor=f"FF{style.fill}")
    cell.alignment = Alignment(
        horizontal=style.align,
        vertical="top" if style.at_top else "center",
        wrap_text=style.wrap,
        indent=style.indent,
    )
    above, below = (
        Side("thin", f"FF{colour}") if colour else Side()
        for colour in (style.rule_above, style.rule_below)
    )
    cell.border = Border(left=Side(), right=Side(), top=above, bottom=below)
    cell.number_format = style.number_format


def _merge(worksheet: Any, sheet: Sheet) -> None:
    number = 1
    for part in sheet.rows:
        for cell in () if isinstance(part, Band) else part.cells:
            if cell.span > 1:
                first, last = map(get_column_letter, (cell.column, cell.column + cell.span - 1))
                worksheet.merged_cells.add(f"{first}{number}:{last}{number}")
        number += part.count if isinstance(part, Band) else 1


def _guard(worksheet: Any, sheet: Sheet) -> None:
    red = DifferentialStyle(Font(b=True, color="FF9C0006"), fill=PatternFill(bgColor="FFFFC7CE"))
    formatting: ConditionalFormattingList = worksheet.conditional_formatting
    for alert in sheet.alerts:
        look = red
        if code := alert.number_format:
            look = DifferentialStyle(
                numFmt=NumberFormat(0 if code == "General" else _SPARE_FORMAT_ID, code)
            )
        formatting.add(alert.reference, Rule("expression", formula=[alert.formula], dxf=look))
    for reference in sheet.numbers_only:
        worksheet.add_data_validation(
            DataValidation(
                type="decimal",
                formula1=f"-{_LARGEST}",
                formula2=_LARGEST,
                showErrorMessage=True,
                errorTitle="Not a number",
                error="The working depends on this cell, and it takes only a number.",
                sqref=reference,
            )
        )


def _set_up_pages(worksheet: Any, sheet: Sheet) -> None:
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=sheet.fits_across)
    worksheet.page_setup.orientation = "landscape" if sheet.is_landscape else "portrait"
    worksheet.page_setup.fitToHeight = 1 if sheet.on_one_page else 0
    worksheet.page_margins = PageMargins(0.6, 0.6, 0.6, 0.7, header=0.3, footer=0.35)
    worksheet.print_options.horizontalCentered = sheet.fits_across
    worksheet.print_area = list(_print_areas(sheet))
    worksheet.oddFooter.center.text = "&A, page &P of &N"
    if not sheet.fits_across:
        worksheet.print_title_cols = "A:A"
    if rows := sheet.heading_rows:
        worksheet.print_title_rows = f"{rows[0]}:{rows[-1]}"
    for row in sheet.page_breaks[:_MAX_PAGE_BREAKS]:
        worksheet.row_breaks.append(Break(id=row))


def _print_areas(sheet: Sheet) -> Iterator[str]:
    """Pages to the right repeat column A, and would cut its prose. So they have only the tables."""
    height, last = sheet.printed_rows or sheet.height, get_column_letter(len(sheet.widths))
    if sheet.fits_across:
        yield f"A1:{last}{height}"
        return
    columns = sum(width <= PAGE_WIDTH for width in accumulate(sheet.widths))
    yield f"A1:{get_column_letter(columns)}{height}"
    top = 1
    for is_wide, parts in groupby(sheet.rows, lambda part: _last_column(part) > columns):
        count = sum(part.count if isinstance(part, Band) else 1 for part in parts)
        if is_wide and top <= height:
            yield f"{get_column_letter(columns + 1)}{top}:{last}{min(top + count - 1, height)}"
        top += count


def _last_column(part: Row | Band) -> int:
    filled = part.strips if isinstance(part, Band) else part.cells
    return max((each.column for each in filled), default=0)
