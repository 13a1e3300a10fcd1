"""The mathematics: arrays in, frozen results out.

decimals -> digits (in limbs) -> cross_products -> factor (or refinement) -> least_squares -> result

`basis` takes a result back to the rows, for residuals, predictions, tests and robust errors.
"""

from xlregress.stats.least_squares import MAX_DEGREE, MAX_TERMS, least_squares
from xlregress.stats.result import Fit, Sums

__all__ = ["MAX_DEGREE", "MAX_TERMS", "Fit", "Sums", "least_squares"]
