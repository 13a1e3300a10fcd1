"""A whole report, from a data set."""

from xlregress.data import DataSet
from xlregress.errors import DataError
from xlregress.report.checks import LARGEST
from xlregress.report.checks_sheet import checks_page
from xlregress.report.coding import work_line
from xlregress.report.layout import lay_out
from xlregress.report.left_out_sheet import left_out_pages
from xlregress.report.worked_sheet import Options, worked_page
from xlregress.stats import Fit
from xlregress.xlsx.model import Book

MAX_ROWS = 1_000_000  # leaves room on the sheet for the working
MAX_PREDICTIONS = 50  # one formula checks them all, and has a limit on its length


def build_report(data: DataSet, fit: Fit, options: Options) -> Book:
    if not fit.is_line:
        raise DataError(
            "The worked table is for a straight line with one x. "
            "For several predictors or a polynomial, use xlregress fit."
        )
    if fit.n > MAX_ROWS:
        raise DataError(
            f"A worked table holds up to {MAX_ROWS:,} rows, and the data have {fit.n:,}. "
            "Use xlregress fit, which has no such limit."
        )
    if len(options.predict) > MAX_PREDICTIONS:
        raise DataError(f"A report holds up to {MAX_PREDICTIONS} predictions.")
    if any(abs(x) > LARGEST for x in options.predict):
        raise DataError(f"A value to predict at is too large: the limit is {LARGEST:g}.")
    line, values = work_line(data, fit)
    worked, chart_cells = worked_page(line, values, data, options)
    title = f"Least-squares line of {data.y_name} on {data.x_names[0]}"
    return lay_out(title, [worked, *left_out_pages(data), checks_page(line, chart_cells)], values)
