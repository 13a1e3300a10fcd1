"""Two-way tables of counts."""

from typing import Annotated, Any

import numpy as np

from xlregress.data import DataSet
from xlregress.data.ranges import read_ranges
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import Frequencies
from xlregress.functions.examples import CLASS, JOB
from xlregress.functions.fitting import one_x
from xlregress.functions.registry import ROWS, Rows, worksheet_function
from xlregress.functions.results import cell, left_out, rectangle
from xlregress.stats import MAX_TERMS, glossary
from xlregress.stats.arrays import Floats
from xlregress.stats.contingency import two_way_table
from xlregress.stats.sample import Sample

_LEAST_EXPECTED = 5


@worksheet_function(JOB, CLASS)
def CROSSTAB(
    y: Annotated[Any, "Each case's category, for the rows of the table: words or numbers.", ROWS],
    x: Annotated[Any, "Each case's category, for its columns.", ROWS],
    frequencies: Frequencies = None,
) -> Rows:
    """A two-way table of counts; its joint, marginal and conditional distributions; and the
    chi-square test of independence, with no continuity correction.
    """
    ranges = read_ranges({"y": y, "x": x}, frequencies=frequencies, categories=["y", "x"])
    data = one_x(ranges.data, "A table has two ways.")
    (down, rows), (across, columns) = _numbered(data, 0, data.y), _numbered(data, 1, data.x[0])
    if not data.weights and len(down) == len(across) == len(rows) > 1:
        raise DataError(
            "Every value comes only once. CROSSTAB needs a row for each case, with its two "
            "categories. If you have counts, give a row for each pair of categories, and the "
            "counts as frequencies."
        )
    table = two_way_table(Sample(rows, columns[None], data.weights))
    counts, (y_name, x_name) = table.counts, data.names

    def block(title: str, numbers: Floats, last_row: str, last_column: str) -> Rows:
        lines = zip([*down, last_row], numbers.tolist(), strict=True)
        return [[title, *across, last_column], *([name, *line] for name, line in lines), []]

    least = float(table.expected.min())
    caution = f"under {_LEAST_EXPECTED}, so p is rough" if least < _LEAST_EXPECTED else ""
    return rectangle(
        [
            *block(f"Counts of {y_name} by {x_name}", counts, "Total", "Total"),
            *block("Joint distribution", counts / counts[-1, -1], "Marginal", "Marginal"),
            *block(f"{y_name}, given {x_name}", counts / counts[-1], "Total", "All"),
            *block(f"{x_name}, given {y_name}", counts / counts[:, -1:], "All", "Total"),
            *block("Expected, if independent", table.expected, "Total", "Total"),
            ["Chi-square", cell(table.chi_square)],
            ["df", float(table.df)],
            [glossary.P, cell(table.p)],
            ["Cramér’s V", cell(table.cramers_v)],
            ["Least expected count", least, caution],
            [glossary.N, float(counts[-1, -1])],
            left_out(data.left_out),
        ]
    )


def _numbered(data: DataSet, variable: int, values: Floats) -> tuple[list[str], Floats]:
    """The categories that occur, and each row's place among them."""
    found = np.unique(values)
    if len(found) > MAX_TERMS + 1:
        raise DataError(
            f"{data.names[variable]} has {len(found):,} different values, and the limit is "
            f"{MAX_TERMS + 1}. Group them first.",
            CellError.NUM,
        )
    labels = [data.label(variable, value) for value in found.tolist()]
    return labels, found.searchsorted(values).astype(float)
