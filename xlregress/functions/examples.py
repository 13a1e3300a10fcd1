"""The ranges that the functions' examples use."""

from xlregress.functions.registry import Rows

TABLE: Rows = [
    ["Grade", "Absences", "Hours", "Class", "Job"],
    [82.0, 6.0, 10.0, "Day", "No"],
    [86.0, 2.0, 9.0, "Day", "No"],
    [43.0, 15.0, 4.0, "Evening", "Yes"],
    [74.0, 9.0, 9.0, "Evening", "No"],
    [58.0, 12.0, 5.0, "Day", "Yes"],
    [90.0, 5.0, 13.0, "Day", "No"],
    [78.0, 8.0, 8.0, "Evening", "Yes"],
]
_ADDRESSES: dict[int, str] = {}


def _cells(first: str, last: str) -> Rows:
    rows = [row[ord(first) - ord("A") : ord(last) - ord("A") + 1] for row in TABLE]
    _ADDRESSES[id(rows)] = f"{first}1:{last}{len(TABLE)}"
    return rows


GRADE, ABSENCES, HOURS, CLASS, JOB = (_cells(letter, letter) for letter in "ABCDE")
ABSENCES_AND_HOURS, HOURS_AND_CLASS, NUMBERS = _cells("B", "C"), _cells("C", "D"), _cells("A", "C")


def typed(argument: Rows | str | float, reference: str = "{}") -> str:
    """As in a formula, on a sheet that has the table at A1."""
    if isinstance(argument, list):
        return reference.format(_ADDRESSES[id(argument)])
    return f'"{argument}"' if isinstance(argument, str) else f"{argument:g}"
