"""The tables of the analysis of variance and of the coefficients, which two sheets show."""

from collections.abc import Iterator, Sequence

from xlregress.report.algebra.expression import Expr, Operand, Quantity, join
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Line, Slot
from xlregress.report.sheets.writer import Writer, mention
from xlregress.report.working.inference import Estimate
from xlregress.report.working.model import Model
from xlregress.stats import glossary


def anova(writer: Writer, sources: Sequence[str]) -> list[Line]:
    """Under the headings df, SS, MS, F and p."""
    fit, i = writer.fit, writer.inference
    rows: list[list[Quantity]] = [
        [i.df_regression, fit.ss_regression, i.ms_regression, i.f, i.f_p],
        [i.df_error, fit.ss_error, i.ms_error],
        [i.df_total, fit.ss_total],
    ]
    return [
        Line(
            [
                Slot(source, theme.CAPTION),
                *map(writer.slot, row),
                *[Slot(None, theme.WORKED)] * (5 - len(row)),
            ]
        )
        for source, row in zip(sources, rows, strict=True)
    ]


def limit_heads(writer: Writer) -> list[Expr]:
    level = writer.quotes.figure(writer.inference.level).text
    return [join(f"{end} ", level, "%") for end in ("Lower", "Upper")]


def term_rows(writer: Writer) -> Iterator[tuple[Slot, Estimate | None]]:
    """Each term's name, in the data's order, with its estimate unless it is collinear."""
    fit, estimates = writer.fit, writer.inference.estimates
    rows: list[tuple[int, Operand, Estimate | None]] = [
        (j, e.term.name, e) for j, e in enumerate(estimates)
    ]
    if isinstance(fit, Model):
        rows = [(f.number, f.name, e) for f, e in zip(fit.design.factors, estimates, strict=True)]
        rows += [(factor.number, factor.name, None) for factor in fit.design.aliased]
    for _, name, estimate in sorted(rows, key=lambda row: row[0]):
        yield Slot(mention(name), theme.NAME), estimate


def not_estimable(span: int) -> Slot:
    return Slot(glossary.NOT_ESTIMABLE, theme.CAPTION, span)


def coefficients(writer: Writer) -> Iterator[list[Slot]]:
    """Under the headings coefficient, standard error, t, p, lower and upper."""
    for name, e in term_rows(writer):
        if e is None:
            yield [name, not_estimable(6)]
        else:
            results = (
                e.term.coefficient,
                e.std_error,
                e.t,
                e.p,
                e.interval.lower,
                e.interval.upper,
            )
            yield [name, *map(writer.slot, results)]
