"""The first sheet for several predictors or a polynomial: the design matrix, and the equation."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.data.tables.sheets import WORKED_TABLE
from xlregress.report.algebra.errors import trusted_places
from xlregress.report.algebra.expression import Expr, Operand, call, join, when
from xlregress.report.algebra.quoting import Figure
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Line, Slot, gap, heading, labelled, paragraph
from xlregress.report.sheets import charts, normal_equations, table, wording
from xlregress.report.sheets.left_out import left_out_note
from xlregress.report.sheets.writer import Draft, Writer, aside, with_table
from xlregress.report.working.checks import tally
from xlregress.report.working.live_model import LiveModel
from xlregress.report.working.model import Model
from xlregress.report.working.regression import sum_of
from xlregress.stats import glossary

_TERMS_TO_A_LINE = 6
_MOST_EXPLAINED = 12  # predictors that each get a sentence


def drafts(writer: Writer, model: Model) -> list[Draft]:
    design = model.design
    block, widths = table.data_table(writer, _entries(writer, model))
    closing = (
        "The fit is worked in the coded values, whose coefficients have a prime. Putting "
        "the codes back in and multiplying out gives those of the data’s own values."
    )
    blocks = [
        wording.coding(writer, design.coded, closing),
        *(normal_equations.blocks(writer, model) if isinstance(model, LiveModel) else []),
        _coefficients(writer, model),
        _equation(writer, model),
    ]
    if design.degree > 1:
        blocks.append(charts.fit_chart(writer, "fitted curve", model.curve, charts.CURVE_POINTS))
    top = wording.first_opening(writer, _title(writer, model), _answer(writer, model))
    notes = [gap(4), paragraph(_about_table(model), theme.NOTE), *left_out_note(writer.data)]
    draft = Draft(WORKED_TABLE, widths, top, blocks)
    return with_table(draft, [*block, *notes], design.count, wording.WORKING)


def _title(writer: Writer, model: Model) -> Expr:
    degree = model.design.degree
    kind = f"Polynomial of degree {degree} for " if degree > 1 else "Multiple regression of "
    return join(kind, model.y.name, " on ", wording.predictors_in_words(writer))


def _answer(writer: Writer, model: Model) -> Expr:
    share = writer.inference.r_squared
    label = f"{glossary.r_squared(model.has_intercept)} = "
    strength = when(model.y_varies, join(label, writer.text(share)))
    if len(model.terms) > _TERMS_TO_A_LINE:
        return when(model.y_varies, strength, "Every y is the same.")
    (equation,) = _own_form(model)
    return join(when(_has_digits(writer, model), join(equation, "      ")), strength)


def _entries(writer: Writer, model: Model) -> list[table.Entry]:
    variables = {each.data: each for each in (*model.xs, model.y)}
    coded = {each.working: each for each in model.design.coded}
    ends = list(dict.fromkeys([model.y.data, model.y.working]))
    beside = [
        c for x in model.xs for c in dict.fromkeys([x.data, x.working]) if c not in model.matrix
    ]
    entries = [
        table.variable_entry(writer, variables[column])
        if column in variables
        else table.working_entry(writer, coded[column], column)
        if column in coded
        else table.Entry(column, table.exact_format(writer, column))
        for column in (*beside, *model.matrix, *ends)
    ]
    places = table.residual_places(writer)
    return [
        *entries,
        table.rounded_entry(writer, model.fitted, places=places, above="Fitted"),
        table.rounded_entry(writer, model.residual, places=places, above="Residual"),
    ]


def _about_table(model: Model) -> str:
    if not model.matrix:
        return "The fitted values and residuals are fixed too."
    first, last = (model.matrix[end].symbol for end in (0, -1))
    ones = " The ones carry the intercept." if model.has_intercept else ""
    return f"The columns from {first} to {last} are the design matrix, X.{ones}"


def _coefficients(writer: Writer, model: Model) -> Block:
    rows = {
        factor.number: Line(
            [
                Slot(f"{factor.coefficient} =", replace(theme.LEFT_SIDE, bold=True)),
                writer.slot(term.coefficient, theme.RESULT, 2),
                aside(join("for ", factor.name) if factor.x else "the intercept"),
            ]
        )
        for factor, term in zip(model.design.factors, model.terms, strict=True)
    }
    for factor in model.design.aliased:
        why = join(
            f"{glossary.NOT_ESTIMABLE}. In the data as given, ",
            factor.name,
            " can be worked out from the terms before it, so it is not part of the fit.",
        )
        rows[factor.number] = labelled(f"{factor.coefficient}:", why)
    purpose = f"Of all their possible values, these give the least Σ(y − {model.symbols.fitted})²."
    return [*heading("Coefficients", purpose), *(rows[number] for number in sorted(rows))]


def _in_lines(left: str, terms: Sequence[tuple[Figure, Operand]]) -> list[Expr]:
    return [
        join(
            "" if start else f"{left} = ",
            sum_of(terms[start : start + _TERMS_TO_A_LINE], continued=start > 0),
        )
        for start in range(0, len(terms), _TERMS_TO_A_LINE)
    ]


def _own_form(model: Model) -> list[Expr]:
    pairs = zip(model.terms, model.design.factors, strict=True)
    return _in_lines(
        model.symbols.fitted, [(model.rounded[t.coefficient], f.symbol) for t, f in pairs]
    )


def _has_digits(writer: Writer, model: Model) -> Expr:
    """Whether the coefficients are right to the places that a calculator would need."""
    shortfalls = (
        1 * (trusted_places(writer.steps.error(t.coefficient)) < model.needed_places(t.size) - 1)
        for t in model.terms
    )
    return call(
        "OR", call("NOT", model.y_varies), tally("Coefficients too short", shortfalls).equals(0)
    )


def _equation(writer: Writer, model: Model) -> Block:
    bold, has_digits = replace(theme.WORKING, bold=True), _has_digits(writer, model)
    is_shown = writer.steps.flag("Whether the equation has its digits", "equation_ok", has_digits)
    too_long = when(
        model.ok,
        "The terms cancel too closely for this form to be given.",
    )
    lines = [
        labelled("" if i else "In numbers", when(is_shown, text, "" if i else too_long), bold)
        for i, text in enumerate(_own_form(model))
    ]
    if isinstance(model, LiveModel) and model.design.coded:
        terms = [
            (
                writer.quotes.rounded(
                    b, model.coefficient_places(b, model.design.size(f, model.n, coded=True))
                ),
                f.coded_symbol,
            )
            for b, f in zip(model.coded_coefficients, model.design.factors, strict=True)
        ]
        texts = _in_lines(model.fitted.symbol, terms)
        lines += [
            labelled("" if i else "Coded", when(model.ok, text)) for i, text in enumerate(texts)
        ]
    return [
        *heading("Equation", "It has enough digits to give the fitted values on a calculator."),
        *lines,
        *_meaning(writer, model),
    ]


def _meaning(writer: Writer, model: Model) -> list[Line]:
    if model.design.degree > 1:
        words = "The powers of x change together, so no one coefficient has a meaning on its own."
        return writer.conclusion(join(words))
    pairs = list(zip(model.terms, model.design.factors, strict=True))[
        : _MOST_EXPLAINED + model.has_intercept
    ]
    start = "With the other predictors held fixed, each"
    sentences = [
        wording.slope_in_words(writer, term, factor.x, start) for term, factor in pairs if factor.x
    ]
    more = "The other coefficients read likewise. " if len(sentences) < len(model.slopes) else ""
    sentences.append(join(f"{more}None of this shows that one thing causes another."))
    return [gap(4), *(paragraph(when(model.ok, text), theme.CONCLUSION) for text in sentences)]
