"""A straightened curve, taken back to the data's own scale."""

from dataclasses import replace

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import Column, Expr, Operand, Quantity, call, join, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Line, Plot, labelled
from xlregress.report.sheets import charts
from xlregress.report.sheets.writer import Writer
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.derived import E, Source
from xlregress.report.working.inference import Interval
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Need, Section
from xlregress.stats import figures
from xlregress.stats.curves import Shape
from xlregress.xlsx.model import Look

_LARGEST_POWER = 200  # of e: well within a cell, and its error bounds with it
_BEYOND = "too large or small for a cell"


class OwnScale:
    def __init__(self, writer: Writer, line: FittedLine, shape: Shape) -> None:
        self.writer, self.line, self.shape = writer, line, shape
        self.x, self.y = map(_source, (line.x, line.y))
        self.x, self.y = (replace(s, name=charts.shortened(s.name)) for s in (self.x, self.y))
        self.results: list[Quantity] = []
        if shape.logs_y:
            self.equation, self.share = self._equation(), self._share()
        else:
            self.equation, self.share = line.equation(x="·ln(X)"), writer.inference.r_squared

    @property
    def answer(self) -> Expr:
        share = join("      R² on the data’s own scale = ", self.writer.text(self.share))
        return join(self.equation, when(self.line.y.varies, share))

    def blocks(self) -> list[Block]:
        purpose = "The curve is a straight line in x = ln(X), which the other sheets test."
        if self.shape.logs_y:
            curve = self.shape.written("A", self.line.symbols.slope)
            purpose = (
                f"Y = {curve.replace('x', 'X') if self.shape.logs_x else curve} is a straight line "
                f"in y = ln(Y){' and x = ln(X)' if self.shape.logs_x else ''}, "
                "whose intercept is ln(A). The other sheets test that line. "
                "To compare curves, use this R², on Y’s own scale."
            )
        answer = labelled(
            "The curve", when(self.line.ok, self.equation), replace(theme.WORKING, bold=True)
        )
        section = Section(f"The {self.shape} curve", purpose, self.results)
        return [self.writer.section(section, answer), self._chart()]

    def _equation(self) -> Expr:
        line, quotes, at_zero = self.line, self.writer.quotes, self.line.intercept
        assert at_zero is not None
        fits = Need(call("ABS", at_zero) < _LARGEST_POWER, _BEYOND)
        factor = raised(self.writer, "A", "curve_factor", at_zero, fits)
        self.results.append(factor)
        digits = call("MAX", figures.LEAST_DIGITS, line.coefficient_places(at_zero, 1) + 1)
        slope, x = line.rounded[line.slope], "·ln(X)" if self.shape.logs_x else "x"
        growth: Operand = join("·X^", slope.operand)
        if not self.shape.logs_x:
            growth = join("·e^(", slope.text, "·x)")
        left = line.symbols.fitted_of("Y")
        power = call("SUBSTITUTE", line.equation("y", x), "y = ", "")
        usual = join(quotes.figure(factor, digits).text, growth)
        return join(f"{left} = ", when(fits.condition, usual, join("e^(", power, ")")))

    def _share(self) -> Quantity:
        line, steps, y = self.line, self.writer.steps, self.y.column
        # Measured from the means, the fitted values owe nothing to the intercept's rounding error.
        means, u = line.table, line.x.working
        fitted = E ** line.y.decoded(means.mean_y + line.slope * (u - means.mean_x))
        slip = steps.error(line.slope) * (call("MAX", u) - call("MIN", u))
        slip += call("ABS", line.slope) * line.x.grain + EPSILON * (1 + line.y.largest)
        squares = call("SUMPRODUCT", (y - fitted) ** 2)
        noise = slip * call("SQRT", call("SUMSQ", y))
        error = steps.add(
            "SSE",
            "curve_ss_error",
            squares,
            Need(line.has_scatter, 0),
            symbols=f"Σ(Y − {line.symbols.fitted_of('Y')})²",
            error=when(line.has_scatter, 2 * noise * call("SQRT", squares), 0),
        )
        spread = call("DEVSQ", y)
        total = steps.add(
            "SST",
            "curve_ss_total",
            spread,
            symbols="Σ(Y − Ȳ)²",
            error=2 * EPSILON * call("SQRT", call("SUMSQ", y)) * call("SQRT", spread),
        )
        share = steps.add("R²", "curve_r_squared", 1 - error / total, Need(line.y.varies))
        steps.show_short_of_one(share)
        self.results += [error, total, share]
        return share

    def _chart(self) -> Block:
        writer, line, name = self.writer, self.line, f"{self.shape} curve"
        numbers, along = charts.across(self.x.column, charts.CURVE_POINTS)
        x = call("LN", along) if self.shape.logs_x else along
        height = line.y.decoded(line.coded_height_at(line.x.coded(x)))
        height = call("EXP", height) if self.shape.logs_y else height
        curve = Column("Curve", charts.or_missing(line.ok, height))
        charts.behind(writer, f"The {name}", numbers, along, curve)
        plots = [
            charts.points(writer, "Data", self.x.column, self.y.column),
            Plot(name.capitalize(), along, curve, theme.ORANGE, Look.LINE),
        ]
        x_axis, y_axis = (
            charts.data_axis(writer, s.name, s.column, holds_dates=s.holds_dates)
            for s in (self.x, self.y)
        )
        description = f"Scatter plot of {self.y.name} against {self.x.name}, with the {name}."
        purpose = "The same fit, before any logarithm is taken."
        return charts.chart(
            writer, "On the data’s own scale", purpose, description, (x_axis, y_axis), plots
        )


def _source(each: Coordinate) -> Source:
    return (
        each.derivation.source
        if each.derivation
        else Source(each.plain_name, each.data, (), each.holds_dates)
    )


def raised(writer: Writer, symbol: str, name: str, power: Quantity, *needs: Need) -> Quantity:
    """e to the power of a result."""
    value = call("EXP", power)
    error = value * (writer.steps.error(power) + EPSILON)
    symbols = f"e^{power.symbol}" if len(power.symbol) < 3 else f"e^({power.symbol})"
    return writer.steps.add(symbol, name, value, *needs, symbols=symbols, error=error)


def on_own_scale(writer: Writer, results: dict[str, Quantity]) -> list[Quantity]:
    """Results in ln(Y), by the symbol that each has in Y. There are none unless y is such."""
    return [
        raised(writer, symbol, f"curve_{result.name}", result, *_exists(result))
        for symbol, result in results.items()
        if writer.fit.y.derivation
    ]


def limits_on_own_scale(writer: Writer, interval: Interval, which: str) -> list[Line]:
    ends = on_own_scale(writer, {"Lower Y": interval.lower, "Upper Y": interval.upper})
    if not ends:
        return []
    lower, upper = map(writer.text, ends)
    subject = which.replace("mean", "median") + charts.shortened(_source(writer.fit.y).name)
    words = join(f"That is, {subject} is between ", lower, " and ", upper, ".")
    return [*writer.working(ends), *writer.conclusion(when(call("COUNT", *ends).equals(2), words))]


def _exists(result: Quantity) -> list[Need]:
    return [
        Need(call("COUNT", result) > 0, ""),
        Need(call("ABS", result) < _LARGEST_POWER, _BEYOND),
    ]
