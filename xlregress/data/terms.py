"""The columns that a fit uses: each number as it is, and a 0 or 1 for each category."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from xlregress.data.categories import Levels
from xlregress.errors import CellError, DataError
from xlregress.stats import MAX_TERMS
from xlregress.stats.arrays import Floats


class Term(NamedTuple):
    name: str
    predictor: int
    code: int | None = None  # of the category that it marks
    level: str = ""
    baseline: str = ""  # none if every category has a term


def terms_of(
    x: Floats, names: Sequence[str], levels: Mapping[int, Levels], *, intercept: bool
) -> list[Term]:
    """`levels` is by predictor. With no intercept, the first has a term for every category."""
    terms, has_constant = [], intercept
    for j, name in enumerate(names):
        if j not in levels:
            terms.append(Term(name, j))
            continue
        codes = np.flatnonzero(np.bincount(x[j].astype(np.intp))).tolist()
        baseline = levels[j][codes.pop(0)] if has_constant and len(codes) > 1 else ""
        against, has_constant = f" (vs {baseline})" if baseline else "", True
        terms += [
            Term(f"{name}: {levels[j][code]}{against}", j, code, levels[j][code], baseline)
            for code in codes
        ]
    if levels and len(terms) > MAX_TERMS:
        raise DataError(
            f"With one for each category there are {len(terms):,} terms, and the limit is "
            f"{MAX_TERMS}.",
            CellError.NUM,
        )
    return terms


def columns_of(terms: Sequence[Term], x: Floats) -> Floats:
    if all(term.code is None for term in terms):
        return x
    rows = [x[t.predictor] if t.code is None else x[t.predictor] == t.code for t in terms]
    return np.array(rows, np.float64)
