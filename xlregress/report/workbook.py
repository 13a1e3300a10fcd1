"""A whole report, from a data set."""

from collections.abc import Callable, Iterator, Sequence

from xlregress.data import DataSet
from xlregress.errors import DataError
from xlregress.report.algebra.expression import Quantity, call, variables_behind, when
from xlregress.report.options import Method, Options, Topic
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import REST, Line, Page, Slot, contents, quantities_in
from xlregress.report.paper.layout import lay_out
from xlregress.report.paper.places import places_on
from xlregress.report.paper.widths import widened
from xlregress.report.sheets import checks as checks_sheet
from xlregress.report.sheets import (
    left_out,
    matrices,
    predictions,
    predictors,
    residuals,
    tests,
    toolpak,
    try_a_line,
    worked_line,
    worked_model,
)
from xlregress.report.sheets.writer import Draft, Writer
from xlregress.report.working import checks
from xlregress.report.working.coding import work_line, work_model
from xlregress.report.working.derived import Variables, variables_of
from xlregress.report.working.model import Model
from xlregress.stats import Fit
from xlregress.stats.basis import Basis
from xlregress.stats.curves import Shape
from xlregress.xlsx.model import Book

MAX_ROWS = 1_000_000  # leaves room on the sheet for the working
MAX_NUMBERS = 10_000_000
MAX_PREDICTIONS = 50

_SHEETS: dict[Topic, Callable[[Writer], list[Draft]]] = {
    Topic.RESIDUALS: residuals.drafts,
    Topic.TESTS: tests.drafts,
    Topic.PREDICTORS: predictors.drafts,
    Topic.PREDICTIONS: predictions.drafts,
    Topic.TRY_A_LINE: try_a_line.drafts,
    Topic.TOOLPAK: toolpak.drafts,
}


def build_report(data: DataSet, fit: Fit, options: Options) -> Book:
    _check_limits(fit, options)
    variables = variables_of(data, fit, options.predict)
    if options.predict:
        _check_points(variables, fit)
    if fit.is_line:
        line, values = work_line(variables, fit, options.course)
        writer = Writer(line, values, variables, options)
        drafts = worked_line.drafts(writer, line, fit.curve.shape if fit.curve else Shape.LINEAR)
        title = f"Least-squares line of {data.y_name} on {data.x_names[0]}"
    else:
        model, values = work_model(variables, fit, options.course)
        writer = Writer(model, values, variables, options)
        drafts = worked_model.drafts(writer, model)
        title = f"Regression of {data.y_name} on {', '.join(data.x_names)}"
    drafts += [draft for topic in _topics(fit, options) for draft in _SHEETS[topic](writer)]
    return lay_out(title, _pages(writer, drafts), values)


def _check_limits(fit: Fit, options: Options) -> None:
    advice = "Use xlregress fit, which has no such limit."
    if fit.n > MAX_ROWS:
        raise DataError(
            f"A worked table holds up to {MAX_ROWS:,} rows, and the data have {fit.n:,}. {advice}"
        )
    if (count := fit.n * len(fit.terms)) > MAX_NUMBERS:
        raise DataError(
            f"A report holds up to {MAX_NUMBERS:,} rows × terms, not {count:,}. {advice}"
        )
    if len(options.predict) > MAX_PREDICTIONS:
        raise DataError(f"A report holds up to {MAX_PREDICTIONS} predictions.")
    if any(abs(x) ** (1 / 90) > 10 ** (1 / fit.degree) for point in options.predict for x in point):
        raise DataError(f"A value to predict at is too large: the limit is 1E{90 // fit.degree}.")
    method = options.course.method
    if method is not Method.SUMS and fit.is_line and not fit.intercept:
        raise DataError(
            f"The {method} method needs an intercept, since its line goes through the means."
        )


def _check_points(variables: Variables, fit: Fit) -> None:
    for column, strays in Basis(fit).strays(variables.points).items():
        if strays.any():
            raise DataError(
                f"In the data, {fit.terms[column - 1 + fit.intercept]} can be worked out from the "
                "other predictors. The values to predict at break that rule, so there is no "
                "prediction. Leave out that term."
            )


def _topics(fit: Fit, options: Options) -> list[Topic]:
    """One that does not apply is passed over, so that one choice can serve a whole batch."""
    unsuited = Topic.PREDICTORS if fit.is_line else Topic.TRY_A_LINE
    usual = [topic for topic in _SHEETS if not (fit.is_line and topic is Topic.TOOLPAK)]
    wanted = {*(options.course.include or usual), *([Topic.PREDICTIONS] if options.predict else [])}
    return [topic for topic in _SHEETS if topic in wanted and topic is not unsuited]


def _pages(writer: Writer, drafts: Sequence[Draft]) -> list[Page]:
    """Each draft under its live check, then the sheets that they depend on."""
    fit = writer.fit
    shared = [*fit.checks, *_results_checks(writer, drafts)]
    status = Quantity(definition=checks.verdict(shared, fit.all_well), name="check")
    pages = [_page(writer, draft, _status(writer, draft, status, shared)) for draft in drafts]
    pages += left_out.left_out_pages(writer.data)
    extra = [matrices.page(fit)] if isinstance(fit, Model) else []
    placed = {
        variable
        for page in (*pages, *extra, Page("", [1], writer.behind))
        for variable, _ in places_on(page)
    }
    blocks = [*(block for page in (*pages, *extra) for block in page.blocks), *writer.behind]
    homeless = [cell for cell in reversed(variables_behind(contents(blocks))) if cell not in placed]
    own = dict.fromkeys(check for draft in drafts for check in draft.checks)
    return [*pages, checks_sheet.page(writer, [*shared, *own], homeless), *extra]


def _results_checks(writer: Writer, drafts: Sequence[Draft]) -> Iterator[checks.Check]:
    for draft in drafts:
        cells = (cell for cell in quantities_in(draft.blocks) if cell.definition)
        slips = checks.tally("Results typed over", map(checks.typed_over, cells))
        yield checks.check(
            f"No result on “{draft.name}” has been typed over",
            slips.equals(0),
            f"A result on the sheet “{draft.name}” was typed over, and is wrong. Undo that.",
        )
    if writer.fit.agreements:
        yield checks.check(
            "The results agree with another way of working them",
            call("AND", *writer.fit.agreements),
            "A formula was typed over or changed, and a result is wrong. Undo that.",
        )


def _status(
    writer: Writer, draft: Draft, status: Quantity, shared: Sequence[checks.Check]
) -> Quantity:
    if not draft.checks:
        return writer.cell(status)
    is_sound = call("AND", *(check.holds for check in shared))
    return Quantity(
        definition=when(is_sound, checks.verdict(draft.checks, writer.fit.all_well), status)
    )


def _page(writer: Writer, draft: Draft, status: Quantity) -> Page:
    style = theme.WARNING if writer.fit.is_fixed else theme.PASSED
    banner = Line([Slot(status, style, REST, alert=checks.PASS)], least_height=28)
    blocks = [[*draft.opening, banner], *draft.blocks]
    return Page(draft.name, widened(draft.widths, blocks, writer.values), blocks, draft.is_long)
