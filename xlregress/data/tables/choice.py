"""Which columns are y and x."""

import difflib
import re
from collections.abc import Sequence

from xlregress.data.cells import is_blank, quoted
from xlregress.data.grid import column_index, column_letters
from xlregress.data.tables.headings import normal
from xlregress.data.tables.table import Table
from xlregress.errors import DataError

_MOST_LISTED = 12


def choose(table: Table, y: str | None, x: Sequence[str]) -> tuple[int, list[int]]:
    """The columns that were asked for; where none was, the only ones that make sense."""
    if len(table.numeric) < 2 and y is None and not x:
        has_words = len(table.filled) > len(table.numeric) > 0
        advice = " If x is categories, name it with --x." if has_words else ""
        raise DataError(
            f"A fit needs two columns of numbers, and this has {len(table.numeric)}.{advice}"
        )
    predictors = [find_column(table, name) for name in x]
    response = _default_y(table, predictors) if y is None else find_column(table, y)
    predictors = predictors or _default_x(table, response)
    for position, column in enumerate(predictors):
        if column in (response, *predictors[:position]):
            raise DataError(f"{quoted(table.name(column))} is chosen twice. Choose it once.")
    return response, predictors


def has_heading(table: Table, name: str) -> bool:
    return bool(_headed(table, name) or _also_called(table, name))


def is_letters(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{1,3}", name.strip().upper()))


def nearest(name: str, names: Sequence[str]) -> str:
    """A sentence that suggests a name, if any is like this one."""
    known = {normal(own): own for own in names if own}
    longer = [own for own in known if len(normal(name)) > 2 and normal(name) in own]
    guesses = difflib.get_close_matches(normal(name), known, n=1) or longer
    return f" Did you mean {quoted(known[guesses[0]])}?" if guesses else ""


def _headed(table: Table, name: str) -> list[int]:
    return [j for j, own in enumerate(table.names) if normal(own) == normal(name)]


def _also_called(table: Table, name: str) -> list[int]:
    return [j for j, others in enumerate(table.other_names) if normal(name) in others]


def _lettered(table: Table, name: str) -> list[int]:
    if table.grid.turned or not is_letters(name):
        return []
    column = column_index(name.strip().upper()) - table.grid.left
    return [column] if 0 <= column < len(table.names) else []


def find_column(table: Table, name: str) -> int:
    matches = _headed(table, name) or _lettered(table, name) or _also_called(table, name)
    if not matches:
        guess = nearest(name, table.names)
        is_garbled = table.grid.separator and not (name.isascii() or "".join(table.names).isascii())
        advice = ""
        if "," in name and all(_headed(table, part) for part in name.split(",")):
            guess, advice = "", " For several, repeat --x before each."
        elif is_garbled and not guess:
            advice = " If those look garbled, name the file's encoding with --encoding."
        raise DataError(
            f"There is no column called {quoted(name)}.{guess} {_listing(table)}{advice}"
        )
    if len(matches) > 1:
        first, *others = table.grid.columns(matches, table.rows).values()
        # A copy of a column may lack the totals at its foot.
        if not all(
            a == b or is_blank(b) for other in others for a, b in zip(first, other, strict=True)
        ):
            raise DataError(_namesakes(table, matches, name))
    return matches[0]


def _namesakes(table: Table, columns: list[int], name: str) -> str:
    places = [j + table.grid.left for j in columns]
    if table.grid.turned:
        rows = " and ".join(str(place + 1) for place in places)
        return f"Rows {rows} are each called {quoted(name)}. Choose with --range."
    letters = " and ".join(map(column_letters, places))
    return f"Columns {letters} are each called {quoted(name)}. Choose by letter."


def _default_y(table: Table, predictors: list[int]) -> int:
    free = [j for j in table.numeric if j not in predictors]
    named = _marked(table, free, "y")
    if len(named) == 1:
        return named[0]
    if len(free) == (1 if predictors else 2):
        return free[0] if _marked(table, free[-1:], "x") else free[-1]
    raise DataError(f"Say which column is y and which is x, with --y and --x. {_listing(table)}")


def _default_x(table: Table, response: int) -> list[int]:
    free = [j for j in table.numeric if j != response]
    named = _marked(table, free, "x") or _marked(table, free, r"x[\d₀-₉]+")
    if named or len(free) == 1:
        return named or free
    raise DataError(f"Say which column is x, with --x; repeat it for several. {_listing(table)}")


def _marked(table: Table, columns: list[int], symbol: str) -> list[int]:
    """The columns with a heading such as y, y (cm) or Score (y)."""
    pattern = rf"{symbol}(?: ?[(:=].*)?|.*(?:\({symbol}\)|, {symbol})"
    own = [j for j in columns if re.fullmatch(pattern, normal(table.names[j]))]
    pattern = f"{symbol}(?: variable)?"  # in another row of the heading
    return own or [
        j for j in columns if any(re.fullmatch(pattern, n) for n in table.other_names[j])
    ]


def _by_place(table: Table, column: int) -> str:
    """For one whose name is missing, or is not its own alone."""
    place = column + table.grid.left
    where = f"row {place + 1}" if table.grid.turned else column_letters(place)
    return f"{where} ({quoted(table.names[column])})" if table.names[column] else where


def _listing(table: Table) -> str:
    if not table.numeric:
        return "No column holds numbers."
    names = [
        quoted(table.names[j])
        if len(_headed(table, table.names[j])) == 1 and table.names[j]
        else _by_place(table, j)
        for j in table.numeric[:_MOST_LISTED]
    ]
    more = len(table.numeric) - len(names)
    listing = f"The columns of numbers are {', '.join(names)}{f' and {more} more' if more else ''}."
    words = [table.names[j] for j in table.filled if j not in table.numeric and table.names[j]]
    if words and len(names) < 2:
        listing += f" Those of words are {', '.join(map(quoted, words[:_MOST_LISTED]))}."
    return listing
