"""Who is in the class, from a text file or a workbook."""

import re
from collections.abc import Sequence
from pathlib import Path

from xlregress.data.cells import as_text, quoted
from xlregress.data.files import read_grids
from xlregress.errors import DataError

MOST_STUDENTS = 20_000
_LONGEST = 200
_SEARCHED_ROWS = 20
_IDS = (  # the first that is there is taken
    r"(student|candidate|sisuser|matric\w*|roll|registration)(id|number|no)|idnumber",
    r"(user)?id|identifier|matrikelnummer",
    r"username|login|number|no|email(address)?",
)
_WHOLE_NAME = r"(student|full|candidate)?name|student"
_NAME_PARTS = (r"(first|given)names?|forenames?", r"(last|family)name|surname")
_NOT_STUDENTS = {"points possible", "student, test"}  # rows that a course platform adds


def read_roster(path: Path) -> dict[str, str]:
    """Each name, by its id. Both are text, as written."""
    try:
        grids = [grid for grid in read_grids(path, None, None) if len(grid.rows)]
        if any(len(grid.rows) > MOST_STUDENTS + _SEARCHED_ROWS for grid in grids):
            raise DataError(f"This is over the limit of {MOST_STUDENTS:,} students.")
        sheets = [[list(map(as_text, row)) for row in grid.rows] for grid in grids]
        headed = [(rows, found) for rows in sheets if (found := _heading(rows))]
        if len(headed) != 1:
            raise DataError("A roster needs one table, with columns headed id and name.")
        return _students(headed[0][0], *headed[0][1])
    except DataError as error:
        reason = re.sub(r",? or name its encoding with --encoding", "", error.reason)
        raise DataError(f"{path}: {reason}") from None


def _heading(rows: Sequence[list[str]]) -> tuple[int, int, list[int]] | None:
    """The row that follows it, the column of ids, and those of the name."""
    for i, row in enumerate(rows[:_SEARCHED_ROWS]):
        words = ["".join(filter(str.isalpha, cell.lower())) for cell in row]
        ids = [j for pattern in _IDS for j in _columns(words, pattern)]
        parts = [j for pattern in _NAME_PARTS for j in _columns(words, pattern)]
        names = parts if len(parts) == len(_NAME_PARTS) else _columns(words, _WHOLE_NAME) or parts
        if ids and names:
            filled = (j for j in ids if any(j < len(own) and own[j] for own in rows[i + 1 :]))
            return i + 1, next(filled, ids[0]), names
    return None


def _columns(words: Sequence[str], pattern: str) -> list[int]:
    return [j for j, word in enumerate(words) if re.fullmatch(pattern, word)][:1]


def _students(rows: Sequence[list[str]], start: int, ids: int, names: list[int]) -> dict[str, str]:
    students, seen, width = {}, dict[str, int](), len(rows[start - 1])
    for number, row in enumerate(rows[start:], start=start + 1):
        cells = row + [""] * (width - len(row))
        own, name = cells[ids], " ".join(filter(None, (cells[j] for j in names)))
        if not any(map(str.isalnum, "".join(cells))) or name.lower() in _NOT_STUDENTS:
            continue
        if any(cells[width:]):
            why = 'has more cells than the heading. Put a name with a comma in quotes: "Lee, Ann".'
            raise DataError(f"Row {number} {why}")
        _check(own, name, f"Row {number}", rows[start - 1][ids])
        if (first := seen.setdefault(own.casefold(), number)) != number:
            raise DataError(f"Rows {first} and {number} both have the id {quoted(own)}.")
        students[own] = name
    if not students:
        raise DataError("There are no students under the heading.")
    return students


def _check(own: str, name: str, row: str, heading: str) -> None:
    if not own:
        raise DataError(f"{row} needs an id, under {quoted(heading)}.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", own, re.IGNORECASE):
        raise DataError(f"{row} has the id {own}, which has lost digits. Store the ids as text.")
    if max(len(own), len(name)) > _LONGEST:
        raise DataError(f"{row} has an id or a name of over {_LONGEST} characters.")
