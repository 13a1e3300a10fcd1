"""A plan of papers. Every setting has a default."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from xlregress.batch.plan import in_plan_words
from xlregress.batch.settings import (
    NUMBER,
    TEXT,
    TEXTS,
    WHOLE,
    YES_OR_NO,
    check_keys,
    check_version,
    listed,
    load,
    within,
)
from xlregress.coursework.records import Assignment, Recipe, Scale
from xlregress.coursework.topics import TOPICS
from xlregress.data import DataSet
from xlregress.data.cells import as_text, quoted
from xlregress.data.request import Request
from xlregress.data.source import read_source
from xlregress.errors import DataError, PlanError
from xlregress.report.options import DEFAULT_ALPHA, Method, Notation, course_from

VERSION = 1
ROWS = range(4, 101)
MOST_POOLED = 100_000

_PAIR = ("two numbers in brackets, the least and the most", (list,))
_KEYS = {
    **dict.fromkeys(("title", "story", "method", "notation", "data", "sheet", "range"), TEXT),
    **dict.fromkeys(("formulas", "practice"), YES_OR_NO),
    **{name: (f"a table that starts with [{name}]", (dict,)) for name in ("x", "y", "marks")},
    **{"version": WHOLE, "n": WHOLE, "r": _PAIR, "alpha": NUMBER, "questions": TEXTS},
}
_VARIABLE_KEYS = {"name": TEXT, "unit": TEXT, "column": TEXT, "range": _PAIR, "decimals": WHOLE}
_OTHER_WORDS = {"units": "unit", "rows": "n", "correlation": "r", "topics": "questions"}
_STORY = "A tutor recorded how long {n} students studied for a test, and the score of each."
_USUAL = {"x": ("Hours studied", [1, 15]), "y": ("Test score", [35, 98])}
_USUAL_R = [0.75, 0.95]
_LONGEST = {"title": 100, "story": 1500, "name": 60, "unit": 30}
_MOST_DECIMALS, _MOST_DIGITS = 4, 6


def read_plan(path: Path | None) -> tuple[Assignment, Recipe]:
    if path is None:
        return _plan({}, Path())
    with within(str(path)):
        check_version(table := load(path), VERSION)
        return _plan(table, path.parent)


def _plan(table: Mapping[str, Any], folder: Path) -> tuple[Assignment, Recipe]:
    _check(table, _KEYS)
    variables = {axis: table.get(axis, {}) for axis in "xy"}
    for axis, own in variables.items():
        with within(f"[{axis}]"):
            for key in (key for key in own if key in _KEYS and key not in _VARIABLE_KEYS):
                raise PlanError(f"{key} is for the whole plan. Move it above the first [heading].")
            _check(own, _VARIABLE_KEYS)
    if (n := table.get("n", 8)) not in ROWS:
        raise PlanError(f"n must be from {ROWS[0]} to {ROWS[-1]}, not {n}.")
    r = _r(table["r"]) if "r" in table else None
    if "data" in table:
        data = _pool(table, variables, folder, n)
        recipe = Recipe(n, r, None, None, np.column_stack([data.x[0], data.y]).tolist())
        names = {"x": data.x_names[0], "y": data.y_name}
    else:
        x, y = (_scale(axis, own) for axis, own in variables.items())
        recipe, names = Recipe(n, r or _USUAL_R, x, y, None), {a: _USUAL[a][0] for a in "xy"}
    is_usual = "data" not in table and not any("name" in own for own in variables.values())
    course = course_from(
        table.get("method", Method.SUMS),
        table.get("notation", Notation.A_BX),
        table.get("alpha", DEFAULT_ALPHA),
        (),
    )
    assignment = Assignment(
        table.get("title", "Correlation and regression"),
        table.get("story", _STORY if is_usual else "").replace("{n}", str(n)).strip(),
        _name(variables["x"], names["x"]),
        _name(variables["y"], names["y"]),
        course.method.value,
        course.notation.value,
        course.alpha,
        _marks(table),
        table.get("formulas", True),
        table.get("practice", False),
    )
    return assignment, recipe


def _check(table: Mapping[str, Any], keys: Mapping[str, Any]) -> None:
    check_keys(table, keys, _OTHER_WORDS)
    for key, longest in _LONGEST.items():
        if len(table.get(key, "")) > longest:
            raise PlanError(f"{key} can have at most {longest:,} characters.")


def _pair(name: str, value: list[Any]) -> list[float]:
    is_numbers = all(type(each) in (int, float) and math.isfinite(each) for each in value)
    if not (is_numbers and len(value) == 2 and value[0] != value[1]):
        raise PlanError(f"{name} must be two different numbers in brackets, such as [0.7, 0.9].")
    return sorted(map(float, value))


def _r(value: list[Any]) -> list[float]:
    if max(map(abs, r := _pair("r", value))) > 1:
        raise PlanError("r must lie between −1 and 1.")
    return r


def _scale(axis: str, table: Mapping[str, Any]) -> Scale:
    with within(f"[{axis}]"):
        if "column" in table:
            raise PlanError('column needs a file to read, such as data = "survey.csv", at the top.')
        low, high = _pair("range", table.get("range", _USUAL[axis][1]))
        if not 0 <= (decimals := table.get("decimals", 0)) <= _MOST_DECIMALS:
            raise PlanError(f"decimals must be from 0 to {_MOST_DECIMALS}.")
        if max(-low, high) * 10**decimals >= 10**_MOST_DIGITS:
            raise PlanError(f"For work by hand, values can have at most {_MOST_DIGITS} digits.")
        if (high - low) * 10**decimals < 3:
            raise PlanError("range is too narrow for so few decimals. Widen it, or add a decimal.")
        return Scale(low, high, decimals)


def _pool(table: Mapping[str, Any], variables: Mapping[str, Any], folder: Path, n: int) -> DataSet:
    if any(key in own for own in variables.values() for key in ("range", "decimals")):
        raise PlanError("With data, values are used as they are. Leave out range and decimals.")
    x, y = (variables[axis].get("column", variables[axis].get("name")) for axis in "xy")
    request = Request(
        folder / table["data"], y, [x] if x else [], table.get("sheet"), table.get("range")
    )
    try:
        data = read_source(request).data
    except DataError as error:
        advice = in_plan_words(error.reason.replace("--y and --x", "a name under [y] and [x]"))
        raise PlanError(f"{table['data']}: {advice}") from None
    if len(data.x) > 1 or data.levels or any(data.date_orders):
        raise PlanError("A paper takes one x and one y, of plain numbers: not words or dates.")
    if not n < len(data.y) <= MOST_POOLED:
        raise PlanError(
            f"data must have more than n complete rows, and at most {MOST_POOLED:,}. "
            f"It has {len(data.y):,}."
        )
    return data


def _name(table: Mapping[str, Any], otherwise: str) -> str:
    name, unit = as_text(table.get("name")) or otherwise[: _LONGEST["name"]], table.get("unit")
    return f"{name} ({as_text(unit)})" if unit else name


def _marks(table: Mapping[str, Any]) -> dict[str, float | None]:
    asked, marks = listed(table.get("questions", [*TOPICS])), table.get("marks", {})
    for topic in (topic for topic in (*asked, *marks) if topic not in TOPICS):
        raise PlanError(f"There is no question {quoted(topic)}. They are {', '.join(TOPICS)}.")
    for topic, points in marks.items():
        if type(points) not in (int, float) or not 0 <= points <= 1000:
            raise PlanError(f"The marks for {topic} must be a number from 0 to 1000.")
        if topic not in asked:
            raise PlanError(f"{topic} has marks, but is not among the questions.")
    if not any(marks.get(topic, 1) for topic in asked):
        raise PlanError("At least one question must be asked, and carry marks.")
    return {topic: marks.get(topic) for topic in TOPICS if topic in asked}
