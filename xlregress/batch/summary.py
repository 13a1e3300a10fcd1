"""One sheet that says what became of each report."""

import math
from collections.abc import Sequence
from dataclasses import replace

from xlregress.batch.jobs import SUMMARY, Outcome
from xlregress.batch.plan import Plan
from xlregress.report.paper import number_formats, theme
from xlregress.report.working.inference import TINY_P
from xlregress.report.working.steps import UNDEFINED
from xlregress.stats import figures, glossary
from xlregress.xlsx.model import Alert, Book, Cell, Row, Sheet, Style, Value
from xlregress.xlsx.output import save

_COLUMNS = {
    "Data": 24,
    "Group": 14,
    "Report": 28,
    "Status": 10,
    glossary.N: 10,
    glossary.LEFT_OUT: 10,
    "R²": 13,
    glossary.P: 12,
    "Equation, or what went wrong": 56,
}
_FIRST_ROW = 4
_LONGEST_TEXT = 1000
_TEXT = replace(theme.LABEL, wrap=True)


def write(plan: Plan, outcomes: Sequence[Outcome], *, force: bool) -> None:
    failures = sum(bool(outcome.problem) for outcome in outcomes)
    count = f"{len(outcomes) - failures:,} written, {failures:,} failed. These numbers are fixed."
    heads = [
        (head, theme.COLUMN_HEAD if 4 <= j < 8 else theme.LABEL_HEAD)
        for j, head in enumerate(_COLUMNS)
    ]
    rows = [
        Row([Cell(1, f"Reports from {plan.path.name}", theme.TITLE, span=len(_COLUMNS))], 24),
        Row([Cell(1, count, theme.NOTE, span=len(_COLUMNS))], 22),
        _row(heads),
        *(_row(_cells(outcome)) for outcome in outcomes),
    ]
    sheet = Sheet(
        "Summary",
        list(_COLUMNS.values()),
        [*rows],
        alerts=[Alert(f"D{_FIRST_ROW}:D{len(rows)}", f'D{_FIRST_ROW}="Failed"')],
        heading_rows=range(_FIRST_ROW - 1, _FIRST_ROW),
        is_landscape=True,
    )
    save(Book("Summary of reports", [sheet], {}), plan.summary, SUMMARY, force=force)


def _cells(outcome: Outcome) -> list[tuple[Value, Style]]:
    texts = (
        outcome.data,
        outcome.group,
        outcome.report,
        "Failed" if outcome.problem else "Written",
    )
    numbers: list[tuple[Value, Style]] = [(None, theme.WORKED)] * 4
    if outcome.numbers:
        n, left_out, share, p = outcome.numbers
        numbers = [(float(n), theme.WORKED), (float(left_out), theme.WORKED), _share(share), _p(p)]
    words = outcome.problem or f"{outcome.equation}\n{outcome.variables}"
    words = words if len(words) <= _LONGEST_TEXT else f"{words[:_LONGEST_TEXT]}…"
    return [*((text or None, _TEXT) for text in texts), *numbers, (words, _TEXT)]


def _share(value: float) -> tuple[Value, Style]:
    if math.isnan(value):
        return UNDEFINED, theme.WORKED
    return _number(value, min(9, figures.correlation_places(value, 4)))


def _p(p: float) -> tuple[Value, Style]:
    if math.isnan(p) or p < 1e-300:
        return UNDEFINED if math.isnan(p) else TINY_P, theme.WORKED
    return _number(p, 3 - figures.decade(p))


def _number(value: float, places: int) -> tuple[Value, Style]:
    return value, replace(theme.WORKED, number_format=number_formats.for_result(value, places))


def _row(cells: Sequence[tuple[Value, Style]]) -> Row:
    sized = zip(cells, _COLUMNS.values(), strict=True)
    height = max(theme.height(str(value), style, width) for (value, style), width in sized)
    return Row([Cell(j, *cell) for j, cell in enumerate(cells, start=1)], height)
