"""Two formula engines that have LAMBDA, each given the workbook as it is shipped."""

from pathlib import Path

import ironcalc
from pyopenvba.apps.excel import ExcelApplication

from tests.hosts.vba_host import as_typed, in_cells, to_python
from xlregress import CellError

WORKBOOK = Path(__file__).parents[2] / "workbooks" / "lambdas.xlsx"
_COLUMN, _MOST_ROWS, _MOST_COLUMNS = 40, 20, 7


class IronCalc:
    def calculate(self, cells, formula):
        """`cells` are by row and column. An error comes back as its name in a tuple."""
        model = ironcalc.load_from_xlsx(str(WORKBOOK), "en", "UTC", "en")
        model.add_sheet("Trial")
        for (row, column), value in cells.items():
            if type(value) is CellError:
                model.set_user_input(1, row, column, f"={value}")
            else:
                kind = {bool: "bool", str: "text"}.get(type(value), "number")
                getattr(model, f"update_cell_with_{kind}")(1, row, column, value)
        model.set_user_input(1, 1, _COLUMN, formula)
        model.evaluate()
        return _spilled(lambda i, j: self._value(model, i, j))

    @staticmethod
    def _value(model, row, column):
        value = model.get_cell_value(1, row, column)
        return (value,) if isinstance(value, str) and value.startswith("#") else value


class PyOpenVBA:
    def calculate(self, cells, formula):
        app = ExcelApplication.open(WORKBOOK)
        sheet = app.evaluate("Worksheets.Add")
        for place, value in cells.items():
            sheet.vba_get("Cells", list(place)).vba_set("Value", as_typed(value))
        sheet.vba_get("Cells", [1, _COLUMN]).vba_set("Formula2", formula)

        def value(*place):
            raw = sheet.vba_get("Cells", list(place)).vba_get("Value2")
            return in_cells(raw) if isinstance(in_cells(raw), tuple) else to_python(raw)

        return _spilled(value)


def _spilled(value):
    rows = (
        [cell for j in range(_MOST_COLUMNS) if (cell := value(i + 1, _COLUMN + j)) is not None]
        for i in range(_MOST_ROWS)
    )
    return [row for row in rows if row]
