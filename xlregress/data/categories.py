"""A column of words as categories. A column of numbers with a typo is never one."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.cells import Kind, as_text, first_few, kind, listed, quoted
from xlregress.data.column import Column
from xlregress.errors import CellError, DataError
from xlregress.stats import MAX_TERMS
from xlregress.stats.arrays import Floats

Levels = tuple[str, ...]  # the baseline, then the rest in alphabetical order

_NUMBER_WITH_UNIT = re.compile(r"\W*\d[\d., ]*(\D*)")
_REGIONS = re.compile(
    r"AF|APAC|AS|EMEA|EU|LATAM|OC|SA|ROW|DACH|(?i:europe|asia.*|intl|international)"
)
_NORTH_AMERICA = re.compile(r"(?i:(north |the )?americas?|united states|canada)|USA?")
_MOST_LISTED = 8
_MOST_SPELLINGS = 20 * MAX_TERMS


class Categories(NamedTuple):
    codes: Floats  # each row's place among the levels, or NaN
    levels: Levels


def read_categories(column: Column) -> Categories | None:
    """None if the column is numbers, or is meant to be."""
    declared = declared_baseline(column.name, column.baselines or ())
    if declared is None and not starts_with_words(column.cells):
        return None
    cells = list(listed(column.cells))
    try:
        counts = Counter(cells)
    except TypeError:  # a list, say, in place of a cell
        return None
    if any(map(_is_nan, counts)):  # no two are equal
        counts = Counter(cells := [None if _is_nan(cell) else cell for cell in cells])
    if len(counts) > _MOST_SPELLINGS:
        raise _too_many(column)
    kinds = {cell: kind(cell) for cell in counts}
    kinds |= dict.fromkeys(_meant_markers(kinds, [declared, *(column.baselines or ())]), Kind.WORDS)
    for cell in (cell for cell in counts if kinds[cell] is Kind.ERROR):
        raise column.error_at(cells.index(cell))
    if declared is None and _is_numbers(column, cells, kinds, counts):
        return None
    labels = {cell: as_text(cell) for cell in counts if kinds[cell] is not Kind.GAP}
    levels = _levels(column, cells, labels, declared)
    places = {level.casefold(): float(i) for i, level in enumerate(levels)}
    code = dict.fromkeys(counts, math.nan) | {c: places[t.casefold()] for c, t in labels.items()}
    codes = np.fromiter(map(code.__getitem__, cells), np.float64, len(cells))
    if declared is None:
        _check_repeats(column, codes)
    return Categories(codes, levels)


def starts_with_words(cells: Iterable[Any]) -> bool:
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiub":
        return False
    for cell in cells:
        if cell is not None and (own := kind(cell)) is not Kind.GAP:
            return own is Kind.WORDS
    return False


def _meant_markers(kinds: Mapping[Any, Kind], named: Sequence[str | None]) -> list[str]:
    """Those that are categories here, and not gaps."""
    texts = {cell: cell.strip() for cell in kinds if type(cell) is str and cell.strip()}
    meant = {"Na", *named}  # sodium
    if _lacks_north_america(list(texts.values())):
        meant.add("NA")
    if "+" in texts.values():
        meant.update("-−–")
    return [cell for cell, text in texts.items() if kinds[cell] is Kind.GAP and text in meant]


def _lacks_north_america(labels: Sequence[str]) -> bool:
    """Whether these are regions of the world, with no other name for that one."""
    return any(map(_REGIONS.fullmatch, labels)) and not any(map(_NORTH_AMERICA.fullmatch, labels))


def _is_nan(cell: Any) -> bool:
    return isinstance(cell, float) and math.isnan(cell)


def declared_baseline(name: str, baselines: Sequence[str]) -> str | None:
    """An entry such as Dose=0 says that Dose is categories, whatever it holds."""
    start = re.compile(rf"\s*{re.escape(name)}\s*=", re.IGNORECASE) if baselines else None
    found = (start.match(entry) for entry in baselines if start)
    return next((match.string[match.end() :].strip() for match in found if match), None)


def _is_numbers(
    column: Column, cells: list[Any], kinds: Mapping[Any, Kind], counts: Mapping[Any, int]
) -> bool:
    numbers, words = ([c for c in kinds if kinds[c] is own] for own in (Kind.NUMBER, Kind.WORDS))
    if numbers and sum(map(counts.__getitem__, numbers)) < sum(map(counts.__getitem__, words)):
        why = f"but most of the others are words. Correct it. {column.declaring(words[0])}"
        raise column.refusal(cells.index(numbers[0]), why)
    units = {
        match and match[1].strip() for match in map(_NUMBER_WITH_UNIT.fullmatch, map(str, words))
    }
    return bool(numbers) or (len(units) == 1 and None not in units)


def _levels(
    column: Column, cells: list[Any], labels: Mapping[Any, str], declared: str | None
) -> Levels:
    spellings: dict[str, str] = {}
    for cell, label in labels.items():
        first = spellings.setdefault(label.casefold(), label)
        # Male and male are one category. Aa and aa are two to a geneticist.
        if first != label and len(label) <= 2 and label.lower() != "no":
            advice = "If they are one category, type them the same. If not, give them longer names."
            raise column.refusal(
                cells.index(cell), f"and an earlier cell {quoted(first)}. {advice}"
            )
    if len(spellings) > MAX_TERMS + 1:
        raise _too_many(column)
    levels = sorted(spellings.values(), key=_alphabetical)
    if declared and declared.casefold() not in spellings:
        raise DataError(f"{column.name} has no {quoted(declared)}. {listing(levels)}")
    wanted = [declared] if declared is not None else list(map(as_text, column.baselines or ()))
    named = [spellings[key] for key in map(str.casefold, wanted) if key in spellings]
    return tuple(dict.fromkeys([*named[:1], *levels]))


def _alphabetical(label: str) -> list[Any]:
    """Week 2 comes before Week 10."""
    parts = re.split(r"([0-9]{1,15}(?:\.[0-9]+)?)", label.casefold())
    return [float(part) if i % 2 else part for i, part in enumerate(parts)]


def _check_repeats(column: Column, codes: Floats) -> None:
    known = codes[~np.isnan(codes)].astype(np.intp)
    if 2 * np.count_nonzero(np.bincount(known) == 1) > len(known):
        raise column.refusal(
            int(np.isnan(codes).argmin()),
            "which is not a number. Nor can the column be categories, since most of its words "
            "come only once. Leave it out, or make it numbers.",
        )


def _too_many(column: Column) -> DataError:
    return DataError(
        f"{column.name} has too many different values to be categories: the limit is "
        f"{MAX_TERMS + 1}. Leave it out, or make it numbers.",
        CellError.NUM,
    )


def check_baselines(
    baselines: Sequence[str], names: Sequence[str], levels: Iterable[Levels]
) -> None:
    """One that was passed over would leave the user with a baseline that they did not mean."""
    known = list(chain.from_iterable(levels))
    for entry in baselines:
        is_level = as_text(entry).casefold() in map(str.casefold, known)
        if is_level or any(declared_baseline(name, [entry]) is not None for name in names):
            continue
        if "=" in entry:
            name = quoted(entry.partition("=")[0])
            raise DataError(f"The baseline is for {name}, but x is {', '.join(names[:9])}.")
        example = (
            f'For categories that are numbers, name the column too: "{names[-1]}={entry[:20]}".'
        )
        raise DataError(
            f"The baseline {quoted(entry)} is not a category. {listing(known) or example}"
        )


def listing(levels: Sequence[str]) -> str:
    names = first_few([quoted(level) for level in levels], _MOST_LISTED)
    return f"The categories are {names}." if levels else ""
