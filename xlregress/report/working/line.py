"""A straight line in one x: its results, its sums of squares, and its equation."""

from collections.abc import Callable, Sequence
from functools import cached_property

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import (
    Column,
    Expr,
    Operand,
    Quantity,
    call,
    expr,
    join,
    when,
)
from xlregress.report.algebra.numerals import decade
from xlregress.report.algebra.quoting import Figure, Quotes
from xlregress.report.options import Method
from xlregress.report.working import checks
from xlregress.report.working.coordinates import Coordinate, largest
from xlregress.report.working.methods import INTERCEPT, SLOPE, TABLES, ColumnSums
from xlregress.report.working.regression import Forecast, Regression, Term, sum_of
from xlregress.report.working.steps import Need, Section, Steps
from xlregress.report.working.symbols import Symbols
from xlregress.stats import figures, glossary

MOST_CANCELLATION = 2e-7  # the rounding error that n·Σx² − (Σx)² may have, as a share of itself
_SLACK = 100  # times a result's error bound: a built-in function has errors of its own
_EXTRA_PLACES = 3  # a result's cell shows this many more than the equation
_ENOUGH_DIGITS = 9  # unless the equation has more
_LEAST_SCATTER = 30  # times the residuals' rounding error; any less is a perfect fit


class FittedLine(Regression):
    """With no intercept, the line through the origin."""

    def __init__(
        self, x: Coordinate, y: Coordinate, method: Method, symbols: Symbols, *, intercept: bool
    ) -> None:
        self.x, self.xs, self.y, self.symbols, self.has_intercept = x, [x], y, symbols, intercept
        self.quotes = Quotes()
        self.table = TABLES[method](x, y, self.quotes.bounds)
        self.n = self.table.n
        self.checks = self._data_checks()
        self.steps = Steps(
            checks.all_hold(self.checks, "Results can be shown", "data_ok"), self.quotes
        )
        self.intercept: Quantity | None = None
        self.coded_intercept: Quantity | None = None
        if intercept:
            self._work_line()
        else:
            self._work_line_through_origin()
        self._partition()
        self.terms = self._terms()
        for term in self.terms:
            places = self.coefficient_places(term.coefficient, term.size)
            most = call("MAX", places, self.steps.places_for(term.coefficient, _ENOUGH_DIGITS))
            self.steps[term.coefficient].places = call("MIN", places + _EXTRA_PLACES, most)
        self.steps[self.strength].places = self._strength_places + _EXTRA_PLACES

    def _data_checks(self) -> list[checks.Check]:
        t = self.table
        feet = [t.n, *t.sums.values(), *(q for row in t.footers.values() for q in row.values())]
        direction = checks.check(
            "The x values give the line a direction",
            self.x.varies if self.has_intercept else self.x.largest > 0,
            "Every x is the same, so there is no line to find.",
        )
        digits = checks.check(
            "The sums keep enough digits when they are subtracted",
            self.keeps_digits(MOST_CANCELLATION, MOST_CANCELLATION),
            "The values are now so close together, for their size, that these sums lose their "
            "digits. Run xlregress report on the new data, and it will code them.",
        )
        return [
            *checks.input_checks([self.x, self.y]),
            checks.table_check([self.x, self.y], t.columns, feet),
            direction,
            *([digits] if self.has_intercept else []),
        ]

    def keeps_digits(self, x_share: float, y_share: float) -> Expr:
        x, y = (self.quotes.bounds[v] for v in (self.table.x_variation, self.table.y_variation))
        y_is_fine = call("OR", y.error < y_share * y.value, call("NOT", self.y.varies))
        return call("AND", x.error < x_share * x.value, y_is_fine)

    def _work_line(self) -> None:
        t, symbol = self.table, self.symbols.intercept
        coded = (f"{symbol}′", "coded_intercept") if t.coded else (symbol, "intercept")
        self.worked = worked = t.work(self.steps, self.symbols, coded)
        self.slope, self.strength = worked.slope, worked.r
        self.intercept = self.coded_intercept = worked.intercept
        if t.coded:
            height = self.y.decoded(worked.intercept)
            height = height - self.slope * self.x.origin if self.x.origin else height
            self.intercept = self.steps.add(symbol, "intercept", height, in_full=True)
        coding = "Worked in the coded values, and then changed back. " if t.coded else ""
        at_zero = Section(
            "Intercept", coding + INTERCEPT, [*dict.fromkeys([worked.intercept, self.intercept])]
        )
        self.sections = [*worked.sections, at_zero, *worked.afterwards]
        u, v = self.x.working, self.y.working
        self._compare_with_built_in(
            "SLOPE, INTERCEPT and CORREL",
            when(self.y.varies, self._agrees(self.slope, call("SLOPE", v, u)), True),
            when(self.y.varies, self._agrees(worked.intercept, call("INTERCEPT", v, u)), True),
            when(self.y.varies, self._agrees(self.strength, call("CORREL", v, u)), True),
        )

    def _work_line_through_origin(self) -> None:
        t, add = self.table, self.steps.add
        assert isinstance(t, ColumnSums)
        self.slope = add(self.symbols.slope, "slope", t.sum_xy / t.sum_xx, in_full=True)
        share = self.slope * t.sum_xy / t.sum_yy
        varies = Need(self.y_varies, "does not exist, since every y is 0")
        self.strength = add("R²", "r_squared", share, varies, in_full=True)
        purpose = (
            "The share of Σy² that the line accounts for. It cannot be compared with the usual R²."
        )
        self.sections = [
            Section("Slope", SLOPE, [self.slope]),
            Section("Uncentred coefficient of determination", purpose, [self.strength]),
        ]
        built_in = call("SUMPRODUCT", self.x.data * self.y.data) / call("SUMSQ", self.x.data)
        self._compare_with_built_in("SUMPRODUCT and SUMSQ", self._agrees(self.slope, built_in))

    def _agrees(self, result: Quantity, other: Expr) -> Expr:
        return call("ABS", result - other) <= _SLACK * self.steps.error(result)

    def _compare_with_built_in(self, functions: str, *agreements: Expr) -> None:
        self.all_well = f"The results agree with the spreadsheet’s own {functions}."
        self.agreements = list(agreements)

    def _variation(self, each: Coordinate, mean: Quantity, symbol: str, name: str) -> Quantity:
        letter = each.working.symbol
        about = f"({letter} − {mean.symbol})" if self.has_intercept else letter
        function = "DEVSQ" if self.has_intercept else "SUMSQ"
        value = call(function, each.working)
        flat = call("NOT", each.varies) if self.has_intercept else None
        error = 3 * each.grain * call("SQRT", self.n * value)
        return self.steps.add(symbol, name, value, zero_if=flat, symbols=f"Σ{about}²", error=error)

    def _partition(self) -> None:
        """Straight from the data, so that it needs no other sheet's table, and follows new rows."""
        t, steps, u, v = self.table, self.steps, self.x.working, self.y.working
        self.sxx = self._variation(self.x, t.mean_x, "Sxx", "ss_x")
        self.ss_total = self._variation(self.y, t.mean_y, "SST", "ss_total")
        self.is_flat = steps.is_zero(self.slope)
        explained = self.slope**2 * self.sxx
        self.ss_regression = steps.add("SSR", "ss_regression", explained, zero_if=self.is_flat)
        # Measured from the means, the residuals owe nothing to the intercept's rounding error.
        du, dv = (u - t.mean_x, v - t.mean_y) if self.has_intercept else (u, v)
        squares = call("SUMPRODUCT", (dv - self.slope * du) ** 2)
        raw = Quantity("Σ of squared residuals", when(self.ok, squares), name="residual_squares")
        noise = call("SQRT", self.n) * (self.y.grain + call("ABS", self.slope) * self.x.grain)
        blur = self.y.blur + call("ABS", self.slope) * self.x.blur
        noise += 8 * blur  # a spreadsheet takes a value this near to its origin to be on it
        tilt = steps.error(self.slope) * call("SQRT", self.sxx)
        is_scattered = (
            call("SQRT", raw) > _LEAST_SCATTER * (noise + tilt) + call("SQRT", self.n) * blur
        )
        self.has_scatter = steps.flag(
            "Whether any point is off the line", "has_scatter", is_scattered
        )
        self.ss_error = steps.add(
            "SSE",
            "ss_error",
            raw,
            Need(self.has_scatter, 0),
            symbols=f"Σ{self.symbols.residual}²",
            error=when(self.has_scatter, 2 * noise * call("SQRT", raw) + tilt**2, 0),
        )
        at_zero = steps.error(self.coded_intercept) if self.coded_intercept else expr(0)
        self.row_error = at_zero + steps.error(self.slope) * largest(u) + EPSILON * self.y.largest

    def _terms(self) -> list[Term]:
        size = call("SQRT", call("SUMSQ", self.x.data) / self.n)
        slope = Term(self.x.name, "slope", self.slope, size, lambda s: s / call("SQRT", self.sxx))
        if self.intercept is None:
            return [slope]
        at_zero = 1 / self.n + self.mean_x**2 / self.sxx
        name = glossary.INTERCEPT
        return [
            Term(name, "intercept", self.intercept, expr(1), lambda s: s * call("SQRT", at_zero)),
            slope,
        ]

    @cached_property
    def mean_x(self) -> Quantity:
        return self._decoded_mean(self.x, self.table.mean_x, "x̄")

    @cached_property
    def mean_y(self) -> Quantity:
        return self._decoded_mean(self.y, self.table.mean_y, "ȳ")

    def _decoded_mean(self, each: Coordinate, mean: Quantity, symbol: str) -> Quantity:
        if each.origin:
            mean = self.steps.add(symbol, f"mean_{each.key}", each.decoded(mean))
            self.steps.show_more(mean, each.telling_places)
        return mean

    def coded_height_at(self, u: Expr) -> Expr:
        """In coded values the terms are small, and nothing cancels."""
        if self.coded_intercept is None:
            return self.slope * u
        if self.symbols.slope_first:
            return self.slope * u + self.coded_intercept
        return self.coded_intercept + self.slope * u

    def at_rows(self, pick: Callable[[Column], Expr]) -> tuple[Expr, Expr]:
        height = self.coded_height_at(pick(self.x.working))
        return height, when(self.has_scatter, pick(self.y.working) - height, 0)

    def forecast(self, point: Sequence[Quantity], number: int, given: Need) -> Forecast:
        u, coded = point[0], []
        if self.x.origin:
            letter, meaning = self.x.working.symbol, f"x − {self.x.origin.symbol}"
            distance, error = (
                self.x.distance(u),
                self.x.grain + EPSILON * call("ABS", u - self.x.origin),
            )
            u = self.steps.add(
                letter, f"new_{letter}_{number}", distance, given, symbols=meaning, error=error
            )
            coded = [u]
        height = self.y.decoded(self.coded_height_at(u))
        fitted = self.steps.add(self.symbols.fitted, f"predicted_y_{number}", height, given)
        self.steps[fitted].places = self.coefficient_places(fitted, 1) + 1
        leverage = u**2 / self.sxx
        if self.has_intercept:
            leverage = 1 / self.n + (u - self.table.mean_x) ** 2 / self.sxx
        return Forecast(fitted, self.steps.add("h", f"leverage_{number}", leverage, given), coded)

    @property
    def _strength_places(self) -> Expr:
        return call("MAX", figures.LEAST_PLACES, 1 - decade(1 - call("ABS", self.strength)))

    @cached_property
    def rounded_strength(self) -> Figure:
        return self.quotes.rounded(self.strength, self._strength_places)

    def equation(self, y: Operand = "", x: Operand = "x") -> Expr:
        at_zero = [self.rounded[self.intercept]] if self.intercept else []
        return self.written(y or self.symbols.fitted, at_zero, self.rounded[self.slope], x)

    def coded_equation(self) -> Expr:
        """The same line in a form that needs no long numbers multiplied."""
        assert self.coded_intercept is not None
        x, y = (self.quotes.figure(c.origin) if c.origin else None for c in (self.x, self.y))
        at_zero = self.quotes.rounded(
            self.coded_intercept, self.coefficient_places(self.coded_intercept, 1)
        )
        u = join("(x − ", x.operand, ")") if x else "x"
        constants = [*filter(None, [y]), at_zero]
        return self.written(self.symbols.fitted, constants, self.rounded[self.slope], u)

    def written(self, y: Operand, constants: Sequence[Figure], slope: Figure, x: Operand) -> Expr:
        terms: list[tuple[Figure, Operand]] = [(constant, "") for constant in constants]
        terms.insert(0 if self.symbols.slope_first else len(terms), (slope, x))
        return join(y, " = ", sum_of(terms))
