"""Three ways to work a line by hand: from column sums, from deviations, and from z-scores."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from xlregress.report.algebra.errors import EPSILON, Bounds
from xlregress.report.algebra.expression import Column, Expr, Quantity, call, when
from xlregress.report.options import Method
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.steps import UNDEFINED, Need, Section, Steps
from xlregress.report.working.symbols import Symbols, bar

NO_CORRELATION = "does not exist, since every y is the same"
SLOPE = "How much y changes, on average, when x goes up by 1."
INTERCEPT = "The height of the line where x is 0."
CORRELATION = "How closely the points follow a straight line, from −1 to 1. It has no units."
SPREAD = "How far the values typically lie from their mean. A sample’s are worked over n − 1."


class Worked(NamedTuple):
    """In the working columns, which may be coded."""

    slope: Quantity
    intercept: Quantity
    r: Quantity
    sd_x: Quantity
    sd_y: Quantity
    sections: list[Section]
    afterwards: list[Section]  # these follow the intercept, once that is changed back


class Table(ABC):
    """The worked table's columns, and the rows at its foot."""

    x_variation: Expr  # in proportion to the variance; where digits are lost first
    y_variation: Expr
    rounded: tuple[Column, ...] = ()  # columns whose decimals may never end

    def __init__(self, x: Coordinate, y: Coordinate, bounds: Bounds) -> None:
        self.x, self.y, self.bounds = x, y, bounds
        self.n = Quantity("n", call("COUNT", x.data), name="n")
        self.sums: dict[Column, Quantity] = {}
        self.footers: dict[str, dict[Column, Quantity]] = {}
        self.sum_x, self.sum_y = (self._sum(c.working, c.working.symbol) for c in (x, y))
        self.mean_x, self.mean_y = self._mean(x, self.sum_x), self._mean(y, self.sum_y)
        self._worked_means: list[Quantity] = []
        self.columns = self._columns()

    @abstractmethod
    def _columns(self) -> list[Column]: ...

    @abstractmethod
    def work(self, steps: Steps, symbols: Symbols, intercept: tuple[str, str]) -> Worked:
        """`intercept` is its symbol and its name, which differ if the values are coded."""

    @property
    def coded(self) -> list[Coordinate]:
        return [each for each in (self.x, self.y) if each.origin]

    def worked_means(self, steps: Steps) -> list[Quantity]:
        """As steps, which unlike the means that the table uses are blank while a check fails."""
        if not self._worked_means:
            for each, mean in ((self.x, self.mean_x), (self.y, self.mean_y)):
                working = self.sums[each.working] / self.n
                self._worked_means.append(steps.add(mean.symbol, f"worked_{mean.name}", working))
                steps.show_more(self._worked_means[-1], each.telling_places)
        return self._worked_means

    def _sum(self, column: Column, key: str, symbol: str = "") -> Quantity:
        total = Quantity(symbol or f"Σ{column.symbol}", call("SUM", column), name=f"sum_{key}")
        self.sums[column] = total
        return total

    def _mean(self, each: Coordinate, total: Quantity) -> Quantity:
        letter = each.working.symbol
        mean = Quantity(bar(letter), each.mean(total, self.n), name=f"mean_{letter}")
        self.bounds.state(mean, each.grain)
        return mean


class ColumnSums(Table):
    def _columns(self) -> list[Column]:
        u, v, n = self.x.working, self.y.working, self.n
        uv = Column(f"{u.symbol}{v.symbol}", u * v)
        uu, vv = (Column(f"{each.symbol}²", each**2) for each in (u, v))
        self.sum_xy, self.sum_xx, self.sum_yy = (
            self._sum(column, column.symbol.replace("²", "_sq")) for column in (uv, uu, vv)
        )
        self.covariation = n * self.sum_xy - self.sum_x * self.sum_y
        self.x_variation = n * self.sum_xx - self.sum_x**2
        self.y_variation = n * self.sum_yy - self.sum_y**2
        return [uv, uu, vv]

    def work(self, steps: Steps, symbols: Symbols, intercept: tuple[str, str]) -> Worked:
        slope = steps.add(symbols.slope, "slope", self.covariation / self.x_variation, in_full=True)
        height = (self.sum_y * self.sum_xx - self.sum_x * self.sum_xy) / self.x_variation
        at_zero = steps.add(*intercept, height, in_full=True)
        roots = call("SQRT", self.x_variation) * call("SQRT", self.y_variation)
        varies = Need(self.y.varies, NO_CORRELATION)
        r = steps.add("r", "correlation", self.covariation / roots, varies, in_full=True)
        sd_x, sd_y = (
            steps.add(
                f"s{each.key}",
                f"sd_{each.key}",
                call("SQRT", variation / (self.n * (self.n - 1))),
                zero_if=call("NOT", each.varies),
                in_full=True,
            )
            for each, variation in ((self.x, self.x_variation), (self.y, self.y_variation))
        )
        afterwards = [Section("Correlation coefficient", CORRELATION, [r])]
        return Worked(slope, at_zero, r, sd_x, sd_y, [Section("Slope", SLOPE, [slope])], afterwards)


class _Centred(Table):
    """What the deviations and the z-scores share."""

    def _square(self, each: Coordinate, mean: Quantity, deviation: Expr) -> tuple[Column, Quantity]:
        letter = each.working.symbol
        column = Column(f"({letter} − {mean.symbol})²", deviation**2)
        total = self._sum(column, f"{letter}_dev_sq")
        self.bounds.state(total, 2 * each.grain * call("SQRT", self.n * total) + EPSILON * total)
        self.footers["Mean"] = self.footers.get("Mean", {}) | {each.working: mean}
        return column, total

    def _means(self, steps: Steps) -> Section:
        means = self.worked_means(steps)
        return Section("Means", "The centre of the data. The line goes through this point.", means)

    def _line(
        self, steps: Steps, symbols: Symbols, intercept: tuple[str, str], *known: Quantity
    ) -> tuple[Quantity, Quantity]:
        r, sd_x, sd_y = known
        slope = steps.add(symbols.slope, "slope", r * sd_y / sd_x, Need(self.y.varies, 0))
        return slope, steps.add(*intercept, self.mean_y - slope * self.mean_x)


class Deviations(_Centred):
    def _columns(self) -> list[Column]:
        dx, dy = (
            Column(f"{each.working.symbol} − {mean.symbol}", each.working - mean)
            for each, mean in ((self.x, self.mean_x), (self.y, self.mean_y))
        )
        product = Column(f"({dx.symbol})({dy.symbol})", dx * dy)
        self.sum_products = self._sum(product, "dev_products")
        dxx, self.x_variation = self._square(self.x, self.mean_x, dx)
        dyy, self.y_variation = self._square(self.y, self.mean_y, dy)
        x_reach, y_reach = (call("SQRT", self.n * s) for s in (self.x_variation, self.y_variation))
        self.bounds.state(self.sum_products, 2 * (self.x.grain * y_reach + self.y.grain * x_reach))
        self.rounded = (dx, dy, product, dxx, dyy)
        return list(self.rounded)

    def work(self, steps: Steps, symbols: Symbols, intercept: tuple[str, str]) -> Worked:
        variances = [
            steps.add(f"s{key}²", f"variance_{key}", variation / (self.n - 1))
            for key, variation in (("x", self.x_variation), ("y", self.y_variation))
        ]
        sd_x, sd_y = (
            steps.add(f"s{key}", f"sd_{key}", call("SQRT", variance))
            for key, variance in zip("xy", variances, strict=True)
        )
        covariance = steps.add("cov", "covariance", self.sum_products / (self.n - 1))
        varies = Need(self.y.varies, NO_CORRELATION)
        r = steps.add("r", "correlation", covariance / (sd_x * sd_y), varies)
        slope, at_zero = self._line(steps, symbols, intercept, r, sd_x, sd_y)
        sections = [
            self._means(steps),
            Section(
                "Variances",
                "The average squared deviation: over n − 1 for a sample, as here, and over n for "
                "a whole population.",
                variances,
            ),
            Section("Standard deviations", "The spread, in the data’s own units.", [sd_x, sd_y]),
            Section(
                "Covariance",
                "Positive if x and y tend to rise together, and negative if one falls as the "
                "other rises. Its size depends on their units.",
                [covariance],
            ),
            Section("Correlation coefficient", CORRELATION, [r]),
            Section("Slope", SLOPE, [slope]),
        ]
        return Worked(slope, at_zero, r, sd_x, sd_y, sections, [])


class ZScores(_Centred):
    def _columns(self) -> list[Column]:
        dxx, self.x_variation = self._square(self.x, self.mean_x, self.x.working - self.mean_x)
        dyy, self.y_variation = self._square(self.y, self.mean_y, self.y.working - self.mean_y)
        self._sd_working: dict[Quantity, Expr] = {}
        self.sd_x, zx = self._standardised(self.x, self.mean_x, self.x_variation)
        self.sd_y, zy = self._standardised(self.y, self.mean_y, self.y_variation)
        both_vary = call("AND", self.x.varies, self.y.varies)
        product = Column("zx·zy", when(both_vary, zx * zy, UNDEFINED), length=zx.length)
        self.sum_products = self._sum(product, "z_products", "Σ(zx·zy)")
        shares = self.x.grain / self.sd_x + self.y.grain / self.sd_y
        self.bounds.state(self.sum_products, when(both_vary, 4 * self.n * shares, 0))
        self.footers["SD"] = {self.x.working: self.sd_x, self.y.working: self.sd_y}
        self.rounded = (dxx, dyy, zx, zy, product)
        return list(self.rounded)

    def _standardised(
        self, each: Coordinate, mean: Quantity, total: Expr
    ) -> tuple[Quantity, Column]:
        working = call("SQRT", total / (self.n - 1))
        # LibreOffice gives #VALUE! for 100 rows or more if this is worked from the column's total.
        value = when(each.varies, call("STDEV", each.working), 0)
        sd = Quantity(f"s{each.key}", value, name=f"sd_{each.key}")
        self._sd_working[sd] = working
        self.bounds.worked_by(sd, working)
        score = when(each.varies, (each.working - mean) / sd, UNDEFINED)
        return sd, Column(f"z{each.key}", score, length=len(each.data.given))

    def work(self, steps: Steps, symbols: Symbols, intercept: tuple[str, str]) -> Worked:
        sds = [
            steps.add(sd.symbol, f"worked_{sd.name}", working)
            for sd, working in self._sd_working.items()
        ]
        varies = Need(self.y.varies, NO_CORRELATION)
        r = steps.add("r", "correlation", self.sum_products / (self.n - 1), varies)
        slope, at_zero = self._line(steps, symbols, intercept, r, self.sd_x, self.sd_y)
        letter = self.x.working.symbol
        scores = (
            f" A z-score, such as zx = ({letter} − {self.mean_x.symbol}) / sx, counts how many of "
            "these a value lies above its mean."
        )
        sections = [
            self._means(steps),
            Section("Standard deviations", SPREAD + scores, sds),
            Section("Correlation coefficient", CORRELATION, [r]),
            Section("Slope", SLOPE, [slope]),
        ]
        return Worked(slope, at_zero, r, self.sd_x, self.sd_y, sections, [])


TABLES: dict[Method, type[Table]] = {
    Method.SUMS: ColumnSums,
    Method.DEVIATIONS: Deviations,
    Method.Z_SCORES: ZScores,
}
