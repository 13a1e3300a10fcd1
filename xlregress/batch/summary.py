"""One sheet that says what became of each report."""

import math
from collections.abc import Sequence
from dataclasses import replace

from xlregress.batch.jobs import SUMMARY, Outcome
from xlregress.batch.plan import Plan
from xlregress.report.paper import number_formats, theme
from xlregress.report.paper.ledger import TEXT, Heading, ledger
from xlregress.report.working.inference import TINY_P
from xlregress.report.working.steps import UNDEFINED
from xlregress.stats import figures, glossary
from xlregress.xlsx.model import Alert, Book, Style, Value
from xlregress.xlsx.output import save

_COLUMNS = [
    *(Heading("Data", 24), Heading("Group", 14), Heading("Report", 28), Heading("Status", 10)),
    *(
        Heading(text, width, True)
        for text, width in ((glossary.N, 10), (glossary.LEFT_OUT, 10), ("R²", 13), (glossary.P, 12))
    ),
    Heading("Equation, or what went wrong", 56),
]
_LONGEST_TEXT = 1000


def write(plan: Plan, outcomes: Sequence[Outcome], *, force: bool) -> None:
    failures = sum(bool(outcome.problem) for outcome in outcomes)
    count = f"{len(outcomes) - failures:,} written, {failures:,} failed. These numbers are fixed."
    sheet = ledger(
        "Summary", f"Reports from {plan.path.name}", [count], _COLUMNS, map(_cells, outcomes)
    )
    first = sheet.height - len(outcomes) + 1
    sheet.alerts.append(Alert(f"D{first}:D{sheet.height}", f'D{first}="Failed"'))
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
    return [*((text or None, TEXT) for text in texts), *numbers, (words, TEXT)]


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
