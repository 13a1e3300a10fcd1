"""The worksheet functions. Each takes what a range holds, and returns a number or rows of cells.

A failure raises `DataError`, which carries the spreadsheet's error and the reason in words.
"""

from xlregress.functions.beyond import LOGITREG, RIDGEREG
from xlregress.functions.by_row import REG_PREDICT, REG_RESIDUALS
from xlregress.functions.checking import REG_CHECK, REG_DIAGNOSTICS
from xlregress.functions.correlation import (
    CORR_MATRIX,
    CORR_TEST,
    COVAR_XY,
    PARTIAL_R,
    SEMIPARTIAL_R,
    SPEARMAN_R,
)
from xlregress.functions.curves import CURVEFIT, POLYREG
from xlregress.functions.hypotheses import REG_COMPARE, REG_CONTRAST
from xlregress.functions.line import LSQ_INTERCEPT, LSQ_SLOPE, PEARSON_R
from xlregress.functions.model import MULTIREG, REG_ANOVA, REG_FTEST
from xlregress.functions.one_number import REG_STAT
from xlregress.functions.registry import REGISTRY
from xlregress.functions.two_way import CROSSTAB
from xlregress.functions.working import LSQ_FROM_SUMMARY, LSQ_FROM_SUMS, LSQ_TABLE

__all__ = [
    "CORR_MATRIX",
    "CORR_TEST",
    "COVAR_XY",
    "CROSSTAB",
    "CURVEFIT",
    "LOGITREG",
    "LSQ_FROM_SUMMARY",
    "LSQ_FROM_SUMS",
    "LSQ_INTERCEPT",
    "LSQ_SLOPE",
    "LSQ_TABLE",
    "MULTIREG",
    "PARTIAL_R",
    "PEARSON_R",
    "POLYREG",
    "REGISTRY",
    "REG_ANOVA",
    "REG_CHECK",
    "REG_COMPARE",
    "REG_CONTRAST",
    "REG_DIAGNOSTICS",
    "REG_FTEST",
    "REG_PREDICT",
    "REG_RESIDUALS",
    "REG_STAT",
    "RIDGEREG",
    "SEMIPARTIAL_R",
    "SPEARMAN_R",
]
