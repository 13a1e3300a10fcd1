"""Each student's data, drawn from the secret. The plan's conditions are checked after rounding."""

import hmac
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import StatisticsError, correlation, covariance, fmean, stdev, variance

from xlregress.batch.names import safe
from xlregress.coursework.records import ClassSet, Recipe, Scale, Student
from xlregress.errors import PlanError
from xlregress.stats.decimals import decimal_places

_TRIES = 4000
_TELLING = (0.05, 0.9995)  # beyond these sizes of r, the tests are a matter of rounding
_FILL = (0.75, 1.0)  # how much of y's range a paper uses
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # they spell no word


def with_students(issued: ClassSet, roster: Mapping[str, str]) -> ClassSet:
    """Those who have a paper keep it, even if they are no longer on the roster."""
    names = {own.casefold(): name for own, name in roster.items()}
    students = [replace(s, name=names.get(s.id.casefold(), s.name)) for s in issued.students]
    answers = {_answers(s.x, s.y) for s in students}
    ids, files = (
        {text.casefold() for text in own}
        for own in ([s.id for s in students], [s.file for s in students])
    )
    unlisted = {s.id.lstrip("0"): s.id for s in students if s.id.casefold() not in names}
    for own, name in roster.items():
        if own.casefold() in ids:
            continue
        if old := unlisted.get(own.lstrip("0")):
            raise PlanError(
                f"The roster has the id {own}, and a paper was issued to {old}. A spreadsheet may "
                "have dropped the zeros, so nothing was written. Give the ids as they were."
            )
        random = Random(hmac.digest(issued.secret.encode(), own.encode(errors="replace"), "sha256"))
        x, y = _new_data(issued.recipe, random, answers, len(students))
        code = "-".join("".join(random.choices(_LETTERS, k=4)) for _ in range(3))
        file = safe(f"{own} {name}".strip())
        file = f"{file} {code}" if file.casefold() in files else file
        files.add(file.casefold())
        students.append(Student(own, name, code, file, x, y, _new_x(x, issued.recipe, random)))
    return replace(issued, students=students)


def _answers(x: Sequence[float], y: Sequence[float]) -> str:
    """Papers that shared these would share their answers, even with other data."""
    figures = (fmean(x), fmean(y), covariance(x, x), covariance(x, y), covariance(y, y))
    return " ".join(f"{figure:.11g}" for figure in figures)


def _new_data(
    recipe: Recipe, random: Random, taken: set[str], count: int
) -> tuple[list[float], list[float]]:
    low, high = recipe.r or (-1, 1)
    for _ in range(_TRIES):
        try:
            x, y = _sampled(recipe, random) if recipe.pool else _made_up(recipe, random)
            r = correlation(x, y)
        except (StatisticsError, ZeroDivisionError):  # one of them is constant
            continue
        is_telling = _TELLING[0] < abs(r) < _TELLING[1] and max(map(abs, x)) < 1e4 * stdev(x)
        if low + 1e-12 < r < high - 1e-12 and is_telling and _answers(x, y) not in taken:
            taken.add(_answers(x, y))
            return x, y
    room = "give more rows of data" if recipe.pool else "widen the ranges or add a decimal"
    found = f"only {count:,} different papers" if count else "no paper"
    raise PlanError(
        f"The plan allows {found}, so nothing was written. Widen the range of r, change n, "
        f"or {room}. r must be from {_TELLING[0]} to {_TELLING[1]} in size."
    )


def _sampled(recipe: Recipe, random: Random) -> tuple[list[float], list[float]]:
    rows = random.sample(recipe.pool or [], recipe.n)
    return [x for x, _ in rows], [y for _, y in rows]


def _made_up(recipe: Recipe, random: Random) -> tuple[list[float], list[float]]:
    """Worked in units of the last decimal place. Both means come out whole in those."""
    assert recipe.x and recipe.y and recipe.r  # noqa: PT018
    across, up = _steps(recipe.x), _steps(recipe.y)
    draw = random.sample if len(across) > recipe.n else random.choices
    x = _with_whole_mean(draw(across, k=recipe.n), across, random)
    r, noise = random.uniform(*recipe.r), [random.gauss() for _ in x]
    slope = covariance(x, noise) / variance(map(float, x))
    parts = zip(
        _scores(x), _scores([e - slope * u for e, u in zip(noise, x, strict=True)]), strict=True
    )
    scores = [r * u + math.sqrt(1 - r * r) * e for u, e in parts]
    span = random.uniform(*_FILL) * (len(up) - 1)
    start, factor = (
        up[0] + random.uniform(0, len(up) - 1 - span),
        span / (max(scores) - min(scores)),
    )
    y = _with_whole_mean([round(start + (s - min(scores)) * factor) for s in scores], up, random)
    return [u / 10**recipe.x.decimals for u in x], [v / 10**recipe.y.decimals for v in y]


def _steps(scale: Scale) -> range:
    low, high = (round(end * 10**scale.decimals, 6) for end in (scale.low, scale.high))
    return range(math.ceil(low), math.floor(high) + 1)


def _scores(values: Sequence[float]) -> Iterator[float]:
    mean, spread = fmean(values), math.sqrt(covariance(values, values))
    return ((value - mean) / spread for value in values)


def _with_whole_mean(values: list[int], allowed: range, random: Random) -> list[int]:
    """By moving a few of them one step."""
    while excess := sum(values) - round(sum(values) / len(values)) * len(values):
        i, step = random.randrange(len(values)), -1 if excess > 0 else 1
        if values[i] + step in allowed:
            values[i] += step
    return values


def _new_x(x: Iterable[float], recipe: Recipe, random: Random) -> float:
    """Within the data; and if it can be, neither one of them nor their mean."""
    known = sorted(x)
    places = recipe.x.decimals if recipe.x else max(_places(value) for value in known)
    choices = [float(round(random.uniform(known[0], known[-1]), places)) for _ in range(50)]
    mean = fmean(known)
    return min(choices, key=lambda value: (math.isclose(value, mean), value in known)) + 0.0


def _places(value: float) -> int:
    places = decimal_places(value)
    return 6 if places is None else places
