"""A workbook that checks, in the user's own Excel, what cannot be checked without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from xlregress.functions import LSQ_SLOPE, MULTIREG, REGISTRY, examples
from xlregress.functions.registry import Cell as Value
from xlregress.functions.registry import Rows, WorksheetFunction
from xlregress.report.paper import theme
from xlregress.xlsx.model import Alert, Book, Cell, Row, Sheet, Style

_PASS = "pass"
_FIRST_ROW = 6
_WIDTHS = (38, 82, 27, 27, 9)
_DIV0, _NA = 2.0, 7.0  # as ERROR.TYPE numbers them
_HEIGHT = theme.LINE_HEIGHT + 1
_WITH_GAP: Rows = [["Gap"], *examples.GRADE[1:3], [""], *examples.GRADE[4:]]
_PENNIES: Rows = [["Currency"], [3e-5], [1e-5], [4e-5], [1e-5], [5e-5], [9e-5], [2e-5]]


@dataclass(frozen=True)
class Case:
    purpose: str
    formula: str
    expected: Value


def cases() -> list[Case]:
    examples_first = (case for function in REGISTRY.values() for case in _example(function))
    return [*_links(), *examples_first]


def _example(function: WorksheetFunction) -> Iterator[Case]:
    """One case for each cell of the result, but for sentences."""
    ranges = ",".join(examples.typed(argument, "Data!{}") for argument in function.example)
    formula, result = f"{function.name}({ranges})", function.call(*function.example)
    if not isinstance(result, list):
        yield Case(function.name, formula, result)
        return
    for i, row in enumerate(result, start=1):
        for j, value in enumerate(row, start=1):
            if not isinstance(value, str) or 0 < len(value) <= _WIDTHS[2] - 1:
                yield Case(
                    f"{function.name}, row {i}, column {j}", f"INDEX({formula},{i},{j})", value
                )


def _links() -> list[Case]:
    """What passes between Excel and VBA."""
    y, x = examples.GRADE, examples.ABSENCES
    hours = MULTIREG(y, examples.ABSENCES_AND_HOURS)[3][1]
    return [
        Case("Whole columns", "LSQ_SLOPE(Data!A:A,Data!B:B)", LSQ_SLOPE(y, x)),
        Case("Separate ranges", "INDEX(MULTIREG(Data!A1:A8,(Data!B1:B8,Data!C1:C8)),4,2)", hours),
        Case("Arrays as arguments", "LSQ_SLOPE({2;4;5;4;5},{1;2;3;4;5})", 0.6),
        Case("An omitted argument", 'REG_FTEST({2;4;5;4;5},{1;2;3;4;5},"F",,0.1)', 4.5),
        Case("#N/A is a gap", "LSQ_SLOPE(Data!F1:F8,Data!B1:B8)", LSQ_SLOPE(_WITH_GAP, x)),
        Case(
            "Currency keeps its digits", "LSQ_SLOPE(Data!G1:G8,Data!B1:B8)", LSQ_SLOPE(_PENNIES, x)
        ),
        Case("A true #N/A", "ERROR.TYPE(LSQ_SLOPE(Data!A1:A8,Data!B1:B7))", _NA),
        Case("A true #DIV/0! in a table", "ERROR.TYPE(INDEX(MULTIREG({1;3},{2;6}),2,3))", _DIV0),
    ]


def self_test() -> Book:
    """No result is cached, so it cannot seem to have passed before it has been run."""
    tests = cases()
    marks = f"E{_FIRST_ROW}:E{_FIRST_ROW + len(tests) - 1}"
    failures = f'ROWS({marks})-COUNTIF({marks},"{_PASS}")'
    verdict = (
        f'IF({failures}=0,"All {len(tests)} checks pass.",'
        f'({failures})&" of {len(tests)} checks fail. In a terminal, run: xlregress doctor")'
    )
    note = (
        "Each formula runs through the add-in. If you see #NAME?, press Self-test on the Data tab."
    )
    heads = ("Check", "Formula", "Expected", "Found", "Result")
    rows = [
        _wide("xlregress self-test", theme.TITLE, 24),
        _wide(note, theme.NOTE, _HEIGHT),
        _wide("Not run yet. Open this in Excel, and enable editing.", theme.ANSWER, 28, verdict),
        Row((), 8),
        Row([Cell(j, head, theme.LABEL_HEAD) for j, head in enumerate(heads, start=1)], _HEIGHT),
        *(_case_row(case, number) for number, case in enumerate(tests, start=_FIRST_ROW)),
    ]
    alerts = [Alert("A3", 'LEFT(A3,3)<>"All"'), Alert(marks, f'E{_FIRST_ROW}<>"{_PASS}"')]
    heading = range(_FIRST_ROW - 1, _FIRST_ROW)
    sheet = Sheet("Self-test", _WIDTHS, [*rows], alerts=alerts, heading_rows=heading)
    found = f"'Self-test'!$D${_FIRST_ROW}:$D${_FIRST_ROW + len(tests) - 1}"
    names = {"verdict": "'Self-test'!$A$3", "found": found}  # Buttons.bas uses the second
    return Book("xlregress self-test", [sheet, _data_sheet()], names)


def _wide(text: str, style: Style, height: float, formula: str | None = None) -> Row:
    return Row([Cell(1, text, style, formula, span=len(_WIDTHS))], height)


def _case_row(case: Case, row: int) -> Row:
    agrees = f"ABS(D{row}-C{row})<=1E-12*ABS(C{row})"
    agrees = f"EXACT(C{row},D{row})" if isinstance(case.expected, str) else agrees
    cells = [
        Cell(1, case.purpose, theme.CAPTION),
        Cell(2, f"={case.formula}", theme.LABEL),
        Cell(3, case.expected, theme.CAPTION),
        Cell(4, "", theme.CAPTION, case.formula),
        Cell(5, "", theme.CAPTION, f'IFERROR(IF({agrees},"{_PASS}","FAIL"),"FAIL")'),
    ]
    return Row(cells, _HEIGHT)


def _data_sheet() -> Sheet:
    money = replace(theme.WORKED, number_format='"$"0.00000')
    rows = []
    for i, parts in enumerate(zip(examples.TABLE, _WITH_GAP, _PENNIES, strict=True)):
        values = [value for part in parts for value in part]
        styles = (
            [*[theme.WORKED] * (len(values) - 1), money] if i else [theme.COLUMN_HEAD] * len(values)
        )
        cells = [
            Cell(j, value, style, "NA()" if value == "" else None)
            for j, (value, style) in enumerate(zip(values, styles, strict=True), start=1)
        ]
        rows.append(Row(cells, _HEIGHT))
    return Sheet("Data", [12] * len(values), [*rows], on_one_page=True)
