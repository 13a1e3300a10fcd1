"""Other right ways to work a step, and the usual wrong ones."""

from collections.abc import Callable, Iterator, Mapping

from xlregress.coursework.exercise import Exercise
from xlregress.coursework.tolerance import FIGURES
from xlregress.report.algebra.expression import (
    Constant,
    Expr,
    Operation,
    Variable,
    call,
    expr,
    rewritten,
    when,
)
from xlregress.report.sheets.tests import f_from_r
from xlregress.stats.figures import decade

SWAPPED = "x and y are swapped."
SQUARE_OF_SUM = "The square of a sum, such as (Σx)², is used for a sum of squares, such as Σx²."
SUM_OF_SQUARES = "A sum of squares, such as Σx², is used for the square of a sum, such as (Σx)²."
PRODUCT_OF_SUMS = "Σx·Σy is used for Σxy."
N_FOR_N_LESS_ONE = "n is used for n − 1."
WRONG_DF = "The degrees of freedom for error are n − 2."
SIGN = "The sign is wrong."
NO_ROOT = "The square root was not taken."
NOT_SQUARED = "This is r. It must be squared."
EXCHANGED = "The slope and the intercept are in each other’s places."
ONE_TAIL = "This is for one tail. A two-sided test has α/2 in each."
ADDED = "The intercept is ȳ less the slope times x̄, not plus."
DOUBLED = "This is doubled. It must be multiplied by itself."
NO_MEAN = "The mean must be taken from each value before it is squared."
TIMES_N = "This is n times too large."
PERCENTAGE = "This is a percentage. Give it as a share of 1."
DF_EXCHANGED = "The two degrees of freedom are in each other’s places."
HALF_ALPHA = "The F test has all of α in one tail."
NORMAL = "This is from the normal table. Use t, with n − 2 degrees of freedom."
MISPRINTED_F = "This follows a misprint, with (n − 2)². F is r²(n − 2) / (1 − r²)."
MISPRINTED_T = "This follows a misprint, with n − 2 outside the root. t is r·√(n − 2) / √(1 − r²)."
REGRESSION_DF = "The regression has 1 degree of freedom, not n − 1."
RESIDUAL_VARIANCE = "MSE is SSE over n − 2. This uses SSE over n − 1, which is sy²(1 − r²)."

_Rule = Callable[[Expr], Expr | None]


def other_ways(exercise: Exercise) -> dict[str, list[Expr]]:
    line, tests, known = exercise.line, exercise.inference, exercise.results
    table, n, r, b = line.table, line.n, line.strength, line.slope
    sx, sy, sst = line.worked.sd_x, line.worked.sd_y, line.ss_total
    ways = {
        "intercept": [table.mean_y - b * table.mean_x],
        "predicted_y_1": [table.mean_y + b * (exercise.new_x - table.mean_x)],
        "ss_x": [(n - 1) * sx**2],
        "ss_total": [(n - 1) * sy**2],
        "ss_regression": [r**2 * sst],
        "ss_error": [sst - line.ss_regression, (1 - r**2) * sst, *_squared_residuals(exercise)],
        "r_squared": [r**2, 1 - line.ss_error / sst],
        "f_statistic": [f_from_r(line), tests.r_squared * (n - 2) / (1 - tests.r_squared)],
        "t_from_r": [
            when(r < 0, -1, 1) * call("SQRT", tests.f),
            b * call("SQRT", line.sxx / tests.ms_error),
            r * call("SQRT", (n - 2) / (1 - tests.r_squared)),
        ],
    }
    if "sum_xy" in known:
        ways["correlation"] = [b * sx / sy]
        ways["ss_regression"].append(b * (known["sum_xy"] - table.sum_x * table.sum_y / n))
    for key, name in (("x", "ss_x"), ("y", "ss_total")):
        squares = known.get(f"sum_{key}_sq")
        ways[name].append(
            squares - known[f"sum_{key}"] ** 2 / n if squares else known[f"sum_{key}_dev_sq"]
        )
    return ways


def _squared_residuals(exercise: Exercise) -> Iterator[Expr]:
    """From the student's own a and b, with each fitted value as it is or rounded."""
    line = exercise.line
    fitted = line.coded_height_at(line.x.data)
    fewest = FIGURES - 1 - decade(max(map(abs, exercise.student.y)))
    for own in (fitted, *(call("ROUND", fitted, fewest + more) for more in (0, 1))):
        yield call("SUMPRODUCT", (line.y.data - own) ** 2)


def slips(exercise: Exercise, name: str) -> Iterator[tuple[str, Expr]]:
    """Each with what it would give for a step. The more particular come first."""
    result = exercise.results[name]
    working = exercise.working(result)
    yield from _particular(exercise).get(name, ())
    for words, rule in _rules(exercise):
        yield words, rule(result) or rewritten(working, rule)
    yield SIGN, 0 - working


def _particular(exercise: Exercise) -> Mapping[str, list[tuple[str, Expr]]]:
    line, tests = exercise.line, exercise.inference
    n, r, alpha, table = line.n, line.strength, tests.alpha, line.table
    leftover = line.worked.sd_y**2 * (1 - r**2)
    assert line.intercept
    return {
        "slope": [(EXCHANGED, line.intercept)],
        "intercept": [(EXCHANGED, line.slope), (ADDED, table.mean_y + line.slope * table.mean_x)],
        "each_x_sq": [(DOUBLED, 2 * line.x.data)],
        "each_y_sq": [(DOUBLED, 2 * line.y.data)],
        "ss_x": [(NO_MEAN, call("SUMSQ", line.x.data)), (TIMES_N, n * line.sxx)],
        "ss_total": [(NO_MEAN, call("SUMSQ", line.y.data)), (TIMES_N, n * line.ss_total)],
        "predicted_y_1": [(EXCHANGED, line.slope + line.intercept * exercise.new_x)],
        "sd_x": [(NO_ROOT, line.worked.sd_x**2)],
        "sd_y": [(NO_ROOT, line.worked.sd_y**2)],
        "r_squared": [(NOT_SQUARED, r), (PERCENTAGE, 100 * tests.r_squared)],
        "ms_regression": [(REGRESSION_DF, line.ss_regression / (n - 1))],
        "ms_error": [(RESIDUAL_VARIANCE, leftover), (RESIDUAL_VARIANCE, line.ss_error / (n - 1))],
        "f_statistic": [
            (MISPRINTED_F, f_from_r(line) * (n - 2)),
            (REGRESSION_DF, line.ss_regression / (n - 1) / tests.ms_error),
            (RESIDUAL_VARIANCE, tests.ms_regression / leftover),
        ],
        "f_critical": [
            (REGRESSION_DF, call("FINV", alpha, n - 1, n - 2)),
            (DF_EXCHANGED, call("FINV", alpha, n - 2, 1)),
            (HALF_ALPHA, call("FINV", alpha / 2, 1, n - 2)),
        ],
        "t_from_r": [(MISPRINTED_T, r * (n - 2) / call("SQRT", 1 - r**2))],
        "t_critical": [
            (ONE_TAIL, call("TINV", 2 * alpha, n - 2)),
            (NORMAL, call("NORMSINV", 1 - alpha / 2)),
        ],
    }


def _rules(exercise: Exercise) -> Iterator[tuple[str, _Rule]]:
    line, known, n = exercise.line, exercise.results, exercise.line.n
    yield SWAPPED, _mirror(exercise).get
    if "sum_xy" in known:
        pairs = [(known[f"sum_{key}_sq"], known[f"sum_{key}"]) for key in "xy"]
        for chosen in (pairs, pairs[:1], pairs[1:]):
            yield SQUARE_OF_SUM, dict[Expr, Expr]((squares, own**2) for squares, own in chosen).get
        yield SUM_OF_SQUARES, _unsquared({own: squares for squares, own in pairs})
        yield (
            PRODUCT_OF_SUMS,
            dict[Expr, Expr]({known["sum_xy"]: known["sum_x"] * known["sum_y"]}).get,
        )
    yield N_FOR_N_LESS_ONE, _in_place_of(n, 1, n)
    for wrong in (n - 1, expr(n)):
        yield WRONG_DF, dict[Expr, Expr]({exercise.inference.df_error: wrong}).get
        yield WRONG_DF, _in_place_of(line.n, 2, wrong)


def _unsquared(wrong: Mapping[Expr, Expr]) -> _Rule:
    def rule(part: Expr) -> Expr | None:
        return (
            wrong.get(part.left) if isinstance(part, Operation) and part.operator == "^" else None
        )

    return rule


def _in_place_of(n: Variable, less: int, wrong: Expr) -> _Rule:
    def rule(part: Expr) -> Expr | None:
        match part:
            case Operation("-", left, Constant(number)) if left is n and number == less:
                return wrong
        return None

    return rule


def _mirror(exercise: Exercise) -> dict[Expr, Expr]:
    """Each of x's quantities with y's, and y's with x's."""
    line, known = exercise.line, exercise.results
    pairs: list[tuple[Expr, Expr]] = [(line.x.data, line.y.data), (line.sxx, line.ss_total)]
    for name, own in known.items():
        if (other := known.get(name.replace("x", "y"))) and other is not own:
            pairs += [(own, other), (exercise.twin(own), exercise.twin(other))]
    pairs.append((line.table.mean_x, line.table.mean_y))
    return dict(pairs) | {y: x for x, y in pairs}
