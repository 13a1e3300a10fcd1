"""What a user may call each term of a model."""

import re
from collections import defaultdict

from xlregress.data.cells import Kind, first_few, kind
from xlregress.errors import DataError
from xlregress.functions.fitting import Fitted

BASELINE = -1  # the place of a category that has no term, since its coefficient is 0
_MOST_LISTED = 8


class TermNames:
    def __init__(self, fitted: Fitted) -> None:
        data, fit = fitted
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for i, name in enumerate(fit.terms):
            self._places[name].add(i)
        for i, term in enumerate(data.terms(intercept=fit.intercept), start=fit.intercept):
            for level, place in ((term.level, i), (term.baseline, BASELINE)):
                if level:
                    self._places[f"{data.x_names[term.predictor]}: {level}"].add(place)
                if kind(level) is Kind.WORDS:
                    self._places[level].add(place)
        if fit.is_line:
            self._places.setdefault("slope", {len(fit.terms) - 1})

    @property
    def pattern(self) -> str:
        return "|".join(map(re.escape, sorted(self._places, key=len, reverse=True)))

    def place(self, name: str) -> int | None:
        """In the fit; or None unless just one term has that name. Capitals count only in a tie."""
        alike = (places for own, places in self._places.items() if own.lower() == name.lower())
        places = self._places.get(name) or set[int]().union(*alike)
        return next(iter(places)) if len(places) == 1 else None


def about_terms(fitted: Fitted, problem: str) -> DataError:
    return DataError(f"{problem} The terms are {first_few(fitted.fit.terms, _MOST_LISTED)}.")
