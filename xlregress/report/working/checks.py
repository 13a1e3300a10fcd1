"""Live checks that an edit has not broken the working. While one fails, no result is shown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from xlregress.data.cells import quoted
from xlregress.report.algebra.expression import (
    Call,
    Column,
    Expr,
    Quantity,
    StrayRows,
    call,
    expr,
    join,
    total,
    when,
)
from xlregress.report.working.coordinates import Coordinate, largest
from xlregress.report.working.derived import Derivation, E
from xlregress.stats.decimals import DIGITS

PASS, FAIL = "✓", "✗"
LARGEST = 1e90  # the intercept multiplies three values, and a cell holds up to 1e308
RERUN = "Run xlregress report on the new data."
_LEAST_SLIP = 1e-9  # of a column's largest value; programs round a range and a cell differently
_TERMS_TO_A_CELL = 12  # keeps a formula well under Excel's limit on its length


@dataclass(frozen=True)
class Check:
    claim: str
    mark: Quantity
    advice: str  # for when it fails

    @property
    def holds(self) -> Expr:
        return self.mark.equals(PASS)


def check(claim: str, condition: Expr, advice: str) -> Check:
    mark = Quantity(definition=call("IFERROR", when(condition, PASS, FAIL), FAIL))
    return Check(claim, mark, advice)


def all_hold(checks: Sequence[Check], meaning: str, name: str) -> Quantity:
    return Quantity(meaning, call("AND", *(each.holds for each in checks)), name=name)


def verdict(checks: Sequence[Check], all_well: str) -> Expr:
    """The advice of the first check that fails."""
    message = expr(f"{PASS} {all_well}")
    for each in reversed(checks):
        message = when(each.holds, message, join(f"{FAIL} ", each.advice))
    return message


def input_checks(variables: Sequence[Coordinate]) -> list[Check]:
    """In the order in which their advice should be given."""
    rows = call("ROWS", variables[0].data)
    return [
        check(
            "Every row of the table is inside its sums",
            StrayRows(variables[0].data).equals(0),
            "A row was inserted at the very top or bottom of the table, where the sums miss it. "
            "Delete it, and insert it between two rows of data.",
        ),
        *_source_checks(variables),
        check(
            "Every x and y is a number",
            tally("Gaps", (rows - call("COUNT", each.data) for each in variables)).equals(0),
            "An x or a y is empty, or is not a number. Type a number, or delete its whole row.",
        ),
        check(
            "The numbers are neither too large nor too small to multiply",
            tally("Out of range", (when(is_in_range(each), 0, 1) for each in variables)).equals(0),
            "The numbers are too large or too small to multiply in a cell. Use other units.",
        ),
    ]


def _source_checks(variables: Sequence[Coordinate]) -> Iterator[Check]:
    derivations = (each.derivation for each in variables if each.derivation)
    for source in dict.fromkeys(derivation.source for derivation in derivations):
        column = source.column
        if source.levels:
            counts = (call("SUMPRODUCT", 1 * column.equals(level)) for level in source.levels)
            name = quoted(source.name)
            yield check(
                f"Every row has one of the categories of {name}",
                tally("Rows in a category", counts).equals(call("ROWS", column)),
                f"A row of {name} is empty or mistyped. If it has a new category: {RERUN}",
            )
        else:
            yield check(
                f"Every {column.symbol} is above 0",
                call(
                    "AND",
                    call("COUNT", column).equals(call("ROWS", column)),
                    call("MIN", column) > 0,
                ),
                f"Every {column.symbol} must be a number above 0, or it has no logarithm.",
            )


def is_in_range(coordinate: Coordinate, degree: int = 1) -> Expr:
    size, limit = coordinate.largest, LARGEST ** (1 / degree)
    return call("OR", size.equals(0), call("AND", size >= 1 / limit, size <= limit))


def table_check(
    variables: Sequence[Coordinate], columns: Iterable[Column], cells: Iterable[Quantity]
) -> Check:
    counts = [*(_miscoded(each) for each in variables if each.origin), *map(slips, columns)]
    counts += [_misderived(each.data, each.derivation) for each in variables if each.derivation]
    return check(
        "Every worked column and sum follows from the data",
        tally("Slips", [*counts, *map(typed_over, cells)]).equals(0),
        "A formula in the table is missing or was typed over. Undo that, or for a new row, "
        "copy the formulas down from the row above.",
    )


def tally(meaning: str, counts: Iterable[Expr]) -> Expr:
    """Their total, by way of other cells if there are many."""
    terms = list(counts)
    if len(terms) <= _TERMS_TO_A_CELL:
        return total(terms) if terms else expr(0)
    groups = (terms[i : i + _TERMS_TO_A_CELL] for i in range(0, len(terms), _TERMS_TO_A_CELL))
    return tally(meaning, (Quantity(f"{meaning}, counted", total(group)) for group in groups))


def typed_over(cell: Quantity) -> Expr:
    assert cell.definition is not None
    return 1 * cell.differs_from(cell.definition)


def slips(column: Column, working: Expr | None = None, slack: Expr | None = None) -> Expr:
    """How many cells differ from what the column's formula, or this working, should give."""
    working = working or column.definition
    assert working is not None
    if isinstance(working, Call) and working.function == "IF":
        return when(working.arguments[0], slips(column, working.arguments[1], slack), 0)
    slip, slack = column - working, slack or _LEAST_SLIP * largest(column)
    return call("SUMPRODUCT", (slip > slack) + (slip < 0 - slack))


def _misderived(column: Column, derivation: Derivation) -> Expr:
    if derivation.level:
        return call("SUMPRODUCT", 1 * column.differs_from(derivation.of(derivation.source.column)))
    return call(
        "SUMPRODUCT", 1 * ((E**column / derivation.source.column - 1) ** 2 > _LEAST_SLIP**2)
    )


def _miscoded(each: Coordinate) -> Expr:
    """By tolerance, since Gnumeric does not apply ROUND to a whole range."""
    slip = each.working - each.coded(each.data)
    return call("SUMPRODUCT", 1 * (slip**2 > (each.largest / 10 ** (DIGITS - 1)) ** 2))
