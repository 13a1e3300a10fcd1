"""A two-way table of counts, and the chi-square test of independence."""

import math
from dataclasses import dataclass

import numpy as np

from xlregress.stats import distributions
from xlregress.stats.arrays import Floats
from xlregress.stats.sample import Sample


@dataclass(frozen=True)
class TwoWayTable:
    counts: Floats  # a row for each y and a column for each x, each with its total at the end
    expected: Floats
    chi_square: float  # with no continuity correction
    df: int
    p: float
    cramers_v: float


def two_way_table(sample: Sample) -> TwoWayTable:
    """y and x number their categories from 0, and skip none."""
    rows, columns = sample.y.astype(np.intp), sample.x[0].astype(np.intp)
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    inner = np.bincount(rows * width + columns, sample.counts, height * width).reshape(-1, width)
    counts = np.vstack([inner, inner.sum(axis=0)])
    counts = np.column_stack([counts, counts.sum(axis=1)])
    n, whole = sample.n, counts.astype(np.int64).astype(object)
    margins = np.outer(whole[:, -1], whole[-1])
    df = (height - 1) * (width - 1)
    terms = (n * whole - margins) ** 2 / (n * margins)
    chi_square = math.fsum(terms.ravel()) if df else math.nan
    return TwoWayTable(
        counts,
        (margins / n).astype(float),
        chi_square,
        df,
        distributions.chi_square_p_value(chi_square, df),
        math.sqrt(chi_square / n / max(1, min(height, width) - 1)),
    )
