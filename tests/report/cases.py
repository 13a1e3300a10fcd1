"""Data that put the sheet's arithmetic to the test: name -> (y, x, options)."""

import datetime as dt

import numpy as np

from tests.samples import ABSENCES, GRADE, HOURS, X, Y, Z, rows

_rng = np.random.default_rng(0)


def _noisy_line(n, places):
    x = _rng.normal(50, 10, n)
    return (2 * x + _rng.normal(0, 9, n)).round(places), x.round(places)


# Every program reads these as the same decimals.
TYPED = {
    "reference": (
        {"Grade": GRADE},
        {"Absences": ABSENCES},
        {"labels": "ABCDEFG", "predict": [10, 30]},
    ),
    "decimals": (*_noisy_line(40, 2), {}),
    "through_origin": (Y, X, {"intercept": False, "predict": [2.5]}),
    "offset": (Y, [x + 1e9 for x in X], {"predict": [1e9 + 2]}),
    "both_offset": ([1e8 + y / 10 for y in Y], [(17e9 + x) / 10 for x in X], {}),
    "microseconds": (Y, [1.7e15 + 3 * x for x in X], {}),
    "years": ([3.1, 3.7, 4.2, 4.1, 5.3], [2018 + x for x in X], {}),
    "dates": ([10, 12, 15, 16], [dt.date(2024, m, 1) for m in (1, 2, 3, 4)], {}),
    "perfect": ([0.2, 0.4, 0.6, 0.8], [0.1, 0.2, 0.3, 0.4], {}),
    "two_points": ([1, 3], [2, 5], {}),
    "constant_y": ([0.1] * 5, X, {}),
    "level": ([0.1, 0.7, 0.3, 0.7, 0.1], [x / 10 for x in X], {}),
    "zero_sums": ([0.1, 0.2, -0.3, 0.7, -0.7], [-0.3, 0.1, 0.2, 1.1, -1.1], {}),
    "huge": ([float(f"{y}e50") for y in Y], [float(f"{x}e20") for x in X], {}),
    "tiny": ([float(f"{y}e-50") for y in Y], [float(f"{x}e-30") for x in X], {}),
    "long": (*_noisy_line(2100, 1), {}),
    "odd_text": (Y, {'=cmd|"<&>': X}, {"labels": ["=1+1", "a\x07b", "_x0041_", "李明", "@x"]}),
}

# Gnumeric's 80-bit floats read 17 digits as slightly different numbers.
COMPUTED = {
    "full_floats": (_rng.normal(size=30), _rng.normal(size=30), {}),
    "offset_floats": (_rng.normal(size=30), 1e9 + _rng.normal(size=30), {}),
    "seconds": (Y, [dt.datetime(2024, 1, 1, 9, 0, 7 * x) for x in X], {}),
    "times": ([10, 12, 15, 16], [dt.datetime(2024, 1, 1, h, 7) for h in (1, 2, 3, 9)], {}),
}
LINES = TYPED | COMPUTED

EVERY_SHEET = "residuals,tests,predictors,predictions,try-a-line,toolpak"
_HARD = ("reference", "decimals", "both_offset", "years", "dates", "perfect", "two_points")
_HARD += ("constant_y", "level", "zero_sums", "tiny")
_NOTATIONS = ("ax+b", "b0+b1x", "a+bx", "mx+b", "yhat=a+bx", "mx+c")
STYLED = {
    f"{name}_by_{method}": (
        *LINES[name][:2],
        LINES[name][2]
        | {"method": method, "notation": _NOTATIONS[(i + j) % 6], "include": EVERY_SHEET},
    )
    for i, name in enumerate(_HARD)
    for j, method in enumerate(("sums", "deviations", "z-scores"))
}

_WIDE = _rng.normal(20, 5, (60, 20)).round(1)
_YEARS = list(range(2011, 2024))
MODELS = {
    "two_predictors": (
        {"Grade": GRADE},
        {"Absences": ABSENCES, "Hours": HOURS},
        {"labels": "ABCDEFG", "predict": [[10, 3], [30, 3]]},
    ),
    "twenty_predictors": ((_WIDE @ np.arange(20) + _rng.normal(0, 40, 60)).round(1), _WIDE, {}),
    "collinear": (Y, rows(X, [2 * x for x in X], Z), {"predict": [1.5, 3, 2]}),
    "plane_through_origin": (Y, rows(X, Z), {"intercept": False}),
    "perfect_plane": ([(x + 2 * z) / 10 for x, z in zip(X, Z, strict=True)], rows(X, Z), {}),
    "saturated": (Y[:3], rows(X[:3], Z[:3]), {}),
    "flat_plane": ([0.1] * 5, rows(X, Z), {}),
    "factorial": ([3, 5, 3, 5, 4, 6, 4.5, 6.5], rows([-1, 1] * 4, [-1, -1, 1, 1] * 2), {}),
    "timestamps": ([1e8 + y for y in Y], rows([1.7e9 + x / 10 for x in X], Z), {}),
    "dated": (Y, {"Day": [dt.date(2024, m, 1) for m in X], "Price": Z}, {}),
    "quadratic": ({"Grade": GRADE}, {"Absences": ABSENCES}, {"degree": 2, "predict": 10}),
    "cubic_in_years": (_rng.normal(50, 9, 13).round(1), _YEARS, {"degree": 3}),
    "ill_conditioned": (_rng.normal(50, 9, 40).round(1), np.arange(1, 41) / 4, {"degree": 16}),
}

# From 100 rows, LibreOffice works a column of formulas as one, and in another order.
_Y, _X = _noisy_line(110, 1)
_ALL = {"include": EVERY_SHEET}
MANY_ROWS = {
    **{f"many_by_{m}": (_Y, _X, _ALL | {"method": m}) for m in ("sums", "deviations", "z-scores")},
    "many_coded": ((_Y + 1e8).round(1), (_X + 1e9).round(1), _ALL | {"method": "z-scores"}),
    "many_in_a_plane": (_Y, rows(_X, np.arange(110) % 7), {}),
    "many_on_a_curve": (_Y, 2000 + np.arange(110) % 23, {"degree": 3}),
}

_CLASS = ["Day", 'Say "{hi}"', "Evening", "Evening", "Day", 'Say "{hi}"', "Day"]
_GROWTH = {"Cells": [3.1, 5.8, 13, 22.5, 51]}
DERIVED = {
    "two_groups": ({"Grade": GRADE}, {"Job": ["No", "No", "Yes", "No", "Yes", "No", "Yes"]}, _ALL),
    "ancova": (
        {"Grade": GRADE},
        {"Hours": HOURS, "Class": _CLASS},
        {"labels": "ABCDEFG", "predict": [3, "evening"]},
    ),
    "group_means": (GRADE, _CLASS, {"intercept": False}),
    "exponential": (_GROWTH, {"Hour": X}, _ALL | {"curve": "exponential", "predict": 6}),
    "power": (_GROWTH, {"Hour": X}, {"curve": "power", "method": "deviations", "notation": "ax+b"}),
    "logarithmic": ({"Grade": GRADE}, {"Hours": HOURS}, {"curve": "logarithmic", "predict": 3}),
    "doubling": ([3, 6, 12, 24, 48], X, {"curve": "exponential"}),
    "dated_growth": (_GROWTH, [dt.date(2024, 1, x) for x in X], {"curve": "exponential"}),
    "many_on_a_power": (_Y, _X, {"curve": "power"}),
    "many_in_groups": (_Y, {"x": _X, "Group": list("AB") * 55}, {}),
}

CASES = LINES | STYLED | MODELS | MANY_ROWS | DERIVED
