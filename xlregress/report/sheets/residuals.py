"""Fitted values, residuals, the partition of the sums of squares, and charts to check the fit."""

from xlregress.report.algebra.expression import Column, Expr, Quantity, call, phrase, when
from xlregress.report.algebra.numerals import decade
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Plot, Strip
from xlregress.report.sheets import charts, table
from xlregress.report.sheets.listing import MOST_IN_FULL, Listing
from xlregress.report.sheets.wording import predictors_in_words
from xlregress.report.sheets.writer import PLAIN_WIDTHS, Draft, Writer, opening, with_table
from xlregress.report.working.line import FittedLine
from xlregress.report.working.model import Model
from xlregress.report.working.steps import Section
from xlregress.report.working.symbols import bar
from xlregress.xlsx.model import Axis, Look

NAME, SECOND_NAME = "Residuals", "Variation"
_MOST_QUANTILES = 200  # each takes a pass through the residuals


def drafts(writer: Writer) -> list[Draft]:
    fit, s = writer.fit, writer.fit.symbols
    note = f"A residual, {s.residual} = y − {s.fitted}, is how far a point lies above the fit."
    top = opening(phrase("How well does the fit describe {y}?", y=fit.y.name), note)
    if isinstance(fit, Model):
        along = charts.axis(writer, f"Fitted value ({fit.fitted.symbol})", fit.fitted)
        blocks = [*_steps(writer), *_charts(writer, along, fit.fitted, fit.residual, fit.ok)]
        return [Draft(NAME, PLAIN_WIDTHS, top, blocks)]
    assert isinstance(fit, FittedLine)
    listing = Listing(writer, "residuals")
    u, v = listing.pull(fit.x.working), listing.pull(fit.y.working)
    fitted = listing.worked(s.fitted_of("v") if fit.y.origin else s.fitted, fit.coded_height_at(u))
    residual = listing.worked(s.residual, when(fit.has_scatter, v - fitted, 0))
    places = table.residual_places(writer)
    entries = [
        table.working_entry(writer, fit.x, u),
        table.working_entry(writer, fit.y, v),
        table.rounded_entry(writer, fitted, places=places, above="Fitted"),
        table.rounded_entry(writer, residual, places=places, above="Residual"),
        *_squares(writer, fit, listing, v, fitted, residual),
    ]
    block, widths = table.table(writer, _labels(writer, listing), entries)
    along = charts.variable_axis(writer, fit.x, u)
    blocks = [*_steps(writer), *_charts(writer, along, u, residual, listing.ok)]
    draft = Draft(NAME, widths, top, blocks, listing.own_checks())
    return with_table(draft, block, listing.count, SECOND_NAME)


def _labels(writer: Writer, listing: Listing) -> list[tuple[str, Strip, float]]:
    numbers, texts = Strip(listing.numbers, theme.CAPTION), writer.options.labels
    if not texts or listing.count > MOST_IN_FULL:
        return [("No.", numbers, table.LABEL_WIDTHS[0])]
    labels = listing.unchecked("", call("T", call("INDEX", writer.labels, listing.numbers)))
    return [
        ("No.", numbers, table.LABEL_WIDTHS[0]),
        (writer.options.label_name, *table.label_strip(labels, texts)),
    ]


def _squares(
    writer: Writer, line: FittedLine, listing: Listing, v: Column, fitted: Column, residual: Column
) -> list[table.Entry]:
    squares: list[tuple[str, Expr, str]] = [(f"{residual.symbol}²", residual**2, "Left over")]
    for column, meaning in (
        ((fitted, "Accounted for"), (v, "Total")) if listing.count <= MOST_IN_FULL else ()
    ):
        if line.has_intercept:
            symbol = f"({column.symbol} − {bar(v.symbol)})²"
            deviation = (column - line.table.mean_y) ** 2
            squares.append(
                (
                    symbol,
                    when(line.is_flat, 0, deviation) if column is fitted else deviation,
                    meaning,
                )
            )
        else:
            squares.append((f"{column.symbol}²", column**2, meaning))
    entries = []
    for (symbol, working, meaning), name in zip(squares, ("SSE", "SSR", "SST"), strict=False):
        column = listing.worked(symbol, working)
        total = Quantity(name, when(listing.ok, call("SUM", column)))
        entries.append(table.rounded_entry(writer, column, total, above=meaning))
    return entries


def _steps(writer: Writer) -> list[Block]:
    fit, inference = writer.fit, writer.inference
    both = writer.steps.add("SST", "ss_both", fit.ss_regression + fit.ss_error)
    about = "its mean" if fit.has_intercept else "0"
    shares = [inference.r_squared, *([inference.adjusted] if len(fit.slopes) > 1 else [])]
    uncentred = "" if fit.has_intercept else ", uncentred"
    partition = Section(
        "The sums of squares",
        f"The total variation of y about {about} (SST) splits into the part that the fit accounts "
        f"for (SSR) and the error that is left (SSE).{_sxx(writer)}",
        [
            *([fit.sxx] if isinstance(fit, FittedLine) else []),
            fit.ss_total,
            fit.ss_regression,
            fit.ss_error,
            both,
        ],
    )
    share = Section(
        f"Coefficient of determination, {inference.r_squared.symbol}{uncentred}",
        "The share of the variation that the fit accounts for, from 0 to 1."
        + (" The adjusted one allows for the number of coefficients." if len(shares) > 1 else ""),
        shares,
    )
    scatter = Section(
        "Standard error of estimate, s",
        "The typical size of a residual, in the units of y. Each coefficient uses up one degree of "
        "freedom, df₂ is how many are left, and MSE is the mean square error.",
        [inference.df_error, inference.ms_error, inference.residual_sd],
    )
    return [
        writer.section(partition),
        writer.section(scatter, *writer.conclusion(_scatter_in_words(writer))),
        writer.section(share, *writer.conclusion(_share_in_words(writer))),
    ]


def _sxx(writer: Writer) -> str:
    return " Sxx is the variation of x." if isinstance(writer.fit, FittedLine) else ""


def _share_in_words(writer: Writer) -> Expr:
    fit, inference = writer.fit, writer.inference
    percent = writer.steps.add(
        "%", "percent_explained", 100 * inference.r_squared, inference.y_varies
    )
    nearest_end = call("MIN", percent, 100 - percent)
    text = writer.quotes.rounded(percent, call("MAX", 1, 0 - decade(nearest_end))).text
    what = "the variation in " if fit.has_intercept else "the sum of squares of "
    words = phrase(
        "The fit on {x} accounts for {text}% of {what}{y} in these data.",
        x=predictors_in_words(writer),
        text=text,
        what=what,
        y=fit.y.name,
    )
    return when(
        fit.y_varies,
        words,
        phrase(
            "Every value of {y} is the same, so there is no variation to share out.", y=fit.y.name
        ),
    )


def _scatter_in_words(writer: Writer) -> Expr:
    fit, inference = writer.fit, writer.inference
    size = writer.text(inference.residual_sd, 3)
    words = phrase(
        "A value of {y} typically lies about {size} from its fitted value.", y=fit.y.name, size=size
    )
    return when(fit.has_scatter, words, inference.obstacle)


def _charts(writer: Writer, along: Axis, x: Column, residual: Column, ok: Expr) -> list[Block]:
    up = charts.axis(writer, f"Residual ({residual.symbol})", residual)
    scatter = charts.chart(
        writer,
        "Residual plot",
        "The points should form an even band about 0. A bend means that the fit has the wrong "
        "shape, and a funnel that the scatter is not constant.",
        f"Scatter plot of the residuals against {along.title}.",
        (along, up),
        [charts.points(writer, "Residuals", x, residual)],
    )
    return [scatter, _quantiles(writer, residual, up, ok)]


def _quantiles(writer: Writer, residual: Column, up: Axis, ok: Expr) -> Block:
    fit = writer.fit
    numbers, ranks = charts.spaced_rows(writer, min(len(writer.data.y), _MOST_QUANTILES))
    z = Column("z", call("NORMSINV", (ranks - 0.375) / (fit.n + 0.25)))  # Blom's positions
    ordered = Column(residual.symbol, charts.or_missing(ok, call("SMALL", residual, ranks)))
    normal = Column("If normal", charts.or_missing(ok, z * call("SQRT", fit.ss_error / fit.n)))
    charts.behind(writer, "The residuals in order", numbers, ranks, z, ordered, normal)
    return charts.chart(
        writer,
        "Normal quantile plot",
        "The tests and intervals assume that the errors are normal. If they are, the residuals, in "
        "order, lie near the dashed line.",
        "The residuals in order, against the quantiles of the normal distribution.",
        (Axis("Normal quantile (z)"), up),
        [
            Plot("Residuals", z, ordered, theme.NAVY, is_rows=True),
            Plot("If exactly normal", z, normal, theme.ORANGE, Look.DASHES),
        ],
    )
