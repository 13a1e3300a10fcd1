"""Tail areas and critical values of t, F and chi-square.

scipy.special is imported on first use: it takes longer to load than a report takes to build.
"""

from collections.abc import Sequence

import numpy as np

from xlregress.errors import CellError, DataError


def checked(alpha: float) -> float:
    if not 0 < alpha <= 0.5:
        raise DataError(
            f"alpha must be above 0 and at most 0.5, not {alpha:g}. For 95% confidence, use 0.05.",
            CellError.NUM,
        )
    return alpha


def t_p_values(t_values: Sequence[float], df: int) -> tuple[float, ...]:
    """Two-sided."""
    from scipy.special import stdtr

    return tuple((2 * stdtr(df, -np.abs(t_values))).tolist())


def t_critical(alpha: float, df: int) -> float:
    """Two-sided."""
    from scipy.special import stdtrit

    return -float(stdtrit(df, checked(alpha) / 2))


def chi_square_p_value(statistic: float, df: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(df, statistic))


def f_p_value(f: float, df_regression: int, df_error: float) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(df_regression, df_error, f))


def f_critical(alpha: float, df_regression: int, df_error: int) -> float:
    from scipy.special import fdtri

    # By way of 1/F's lower tail, since 1 − alpha would lose a small alpha's digits.
    return 1 / float(fdtri(df_error, df_regression, checked(alpha)))
