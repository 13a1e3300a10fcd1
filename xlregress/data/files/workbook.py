"""A workbook's sheets as grids. calamine reads xlsx, xlsm, xlsb, xls and ods."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlregress.data.cells import Uncalculated, quoted
from xlregress.data.files.archive import MAX_CELLS, Archive, Survey
from xlregress.data.grid import Grid, column_letters
from xlregress.errors import DataError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PASSWORD = "The workbook has a password. Save a copy without one."
_APPLES = "This is in Apple’s own format. In Numbers, choose File > Export To > Excel."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | None) -> list[Grid]:
    import python_calamine as calamine

    try:
        archive = Archive(data) if data.startswith(_ZIP) else None
        if archive and archive.is_encrypted():
            raise DataError(_PASSWORD)
        if archive and archive.is_apples:
            raise DataError(_APPLES)
        surveys = archive.survey_all() if archive and archive.is_ods else {}
        for name, survey in surveys.items():  # calamine reads every sheet of an ods on opening it
            _check_reach(name, survey.corner)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _read_sheet(
                book, name, surveys.get(name) or (archive.survey(name) if archive else None)
            )
            for name in _sheet_names(book, sheet)
        ]
    except (DataError, MemoryError):
        raise
    except Exception:  # zip and XML readers raise a dozen kinds of error on a damaged file
        if data.startswith(_OLD_EXCEL) and _has_password(data):
            raise DataError(_PASSWORD) from None
        raise DataError("The file is damaged, or is not a workbook. Save it again.") from None


def _has_password(data: bytes) -> bool:
    """calamine says so only of a file whose name tells it the format."""
    from python_calamine import CalamineWorkbook, PasswordError

    with TemporaryDirectory() as folder:
        for path in (Path(folder, "book.xlsx"), Path(folder, "book.xls")):
            path.write_bytes(data)
            try:
                CalamineWorkbook.from_path(path).close()
            except PasswordError:
                return True
            except Exception:
                continue
    return False


def _sheet_names(book: Any, wanted: str | None) -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if names := [s.name for s in sheets if s.name.strip().lower() == wanted.strip().lower()]:
        return names
    choices = ", ".join(quoted(sheet.name) for sheet in sheets)
    raise DataError(f"There is no sheet called {quoted(wanted)}. The sheets are {choices}.")


def _read_sheet(book: Any, name: str, survey: Survey | None) -> Grid:
    from python_calamine import CellError

    if survey:
        _check_reach(name, survey.corner)
    # An xls has no survey, and its merged cells cost calamine nothing more to find.
    sheet = book.get_sheet_by_name(name, load_merged_cells=survey is None)
    if survey is None:
        ranges = sheet.merged_cell_ranges
        survey = Survey(merged=[(j, range(i, k + 1)) for (i, j), (k, last) in ranges if j == last])
    _check_reach(name, sheet.end or (0, 0))
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    for i, cells in enumerate(rows):
        if CellError in map(type, cells):
            rows[i] = [cell.value if type(cell) is CellError else cell for cell in cells]
    _fill_merged(rows, survey)
    # calamine sees these as blanks or zeros, which would quietly change the result.
    for row, column in survey.uncalculated:
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([None] * (column + 1 - len(rows[row])))
        rows[row][column] = Uncalculated.FORMULA
    return Grid(rows, sheet=name, summaries=survey.summaries)


def _fill_merged(rows: list[list[Any]], survey: Survey) -> None:
    """A cell merged down rows of numbers, as a dose is over its replicates, is in each of them."""
    for column, span in survey.merged:
        merged = [cells for cells in rows[span.start : span.stop] if column < len(cells)]
        if merged and (not isinstance(merged[0][column], str) or float in map(type, merged[0])):
            for cells in merged[1:]:
                cells[column] = merged[0][column]


def _check_reach(name: str, corner: tuple[int, int]) -> None:
    """calamine holds every cell as far as the corner, whether or not it is empty."""
    row, column = corner
    if (row + 1) * (column + 1) > MAX_CELLS:
        raise DataError(
            f"The sheet {quoted(name)} reaches row {row + 1:,} and column "
            f"{column_letters(column)}, which is over the limit of {MAX_CELLS:,} cells. "
            "Delete any stray cell there, or copy the table to a new workbook."
        )
