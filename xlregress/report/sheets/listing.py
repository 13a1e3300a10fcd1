"""A table on a later sheet that has a row for each row of the worked table."""

from xlregress.report.algebra.expression import Alongside, Column, Expr, RowNumber, call, when
from xlregress.report.sheets.writer import Writer
from xlregress.report.working import checks

MOST_IN_FULL = 2000  # rows; a longer table has only what it must


class Listing:
    """It picks its rows by number, so that sorting or deleting the data breaks no reference."""

    def __init__(self, writer: Writer, name: str) -> None:
        self.count, self._slips = len(writer.data.y), list[Expr]()
        self.numbers = Column(definition=RowNumber(self.count))
        self._is_whole = checks.check(
            f"The table of {name} has a row for each row of data",
            call("ROWS", self.numbers).equals(writer.fit.n),
            "The data now have more or fewer rows than the table below. Delete rows from it, or "
            "insert them in its middle and copy the formulas down, until the two match.",
        )
        holds = call("AND", writer.fit.ok, self._is_whole.holds)
        self.name = name
        self.ok = writer.steps.flag(f"Whether the {name} can be listed", f"{name}_listed", holds)

    def unchecked(self, symbol: str, working: Expr) -> Column:
        return Column(symbol, when(self.ok, working), length=self.count)

    def pull(self, source: Column) -> Column:
        # A range in every row is slow to track. A long table must put up with #REF! on deleting.
        is_short = self.count <= MOST_IN_FULL
        cell = call("INDEX", source, self.numbers) if is_short else Alongside(source)
        copy = self.unchecked(source.symbol, cell)
        self._slips.append(checks.slips(copy, source))
        return copy

    def worked(self, symbol: str, working: Expr) -> Column:
        column = self.unchecked(symbol, working)
        self._slips.append(checks.slips(column))
        return column

    def confirm(self, column: Column, working: Expr, slack: Expr) -> None:
        """Check a column by another route, which agrees with it to within `slack`."""
        self._slips.append(checks.slips(column, working, slack))

    def own_checks(self) -> list[checks.Check]:
        """Ask once every column is made."""
        intact = checks.check(
            f"Every cell in the table of {self.name} follows from the data",
            checks.tally("Slips", self._slips).equals(0),
            "A formula in the table below is missing or was typed over. Undo that, or copy the "
            "formulas down from the row above.",
        )
        return [self._is_whole, intact]
