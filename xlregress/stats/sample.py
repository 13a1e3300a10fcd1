"""The numbers that a fit is made from."""

from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats


class Weights(NamedTuple):
    """Each is above 0. A weight is 1 over a row's variance; a frequency repeats the row."""

    values: Floats
    are_counts: bool = False


class Sample(NamedTuple):
    y: Floats
    x: Floats  # a row for each predictor
    weights: Weights | None = None

    @property
    def n(self) -> int:
        return int(self.counts.sum()) if self.weights and self.weights.are_counts else len(self.y)

    @property
    def counts(self) -> Floats:
        """How many cases each row stands for."""
        return self._weights_if(are_counts=True)

    @property
    def precisions(self) -> Floats:
        return self._weights_if(are_counts=False)

    def _weights_if(self, *, are_counts: bool) -> Floats:
        if self.weights and self.weights.are_counts == are_counts:
            return self.weights.values
        return np.ones(len(self.y))


NO_SAMPLE = Sample(np.empty(0), np.empty((0, 0)))
